import pytest

from tests.support import new_game
from timekeeper.storage.settings import Settings
from timekeeper.ui.desk import Desk
from timekeeper.ui.theme import apply_theme


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    qapp.setStyle("Fusion")
    apply_theme(qapp, Settings())


@pytest.fixture
def desk(qtbot):
    """A Gregorian game at 08:00, with loaded dice."""
    return Desk(new_game(), Settings())
