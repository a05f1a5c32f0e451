"""`make screenshots`: retakes the manual's pictures from the sample campaign, in a real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest

from tests.screen import virtual_screen
from tests.ui.driver import Driver
from timekeeper.importers.sample import sample_campaign
from timekeeper.storage.home import Home
from timekeeper.ui.app import start_qt
from timekeeper.ui.campaigns.keeper import Keeper
from timekeeper.ui.theme import apply_theme
from timekeeper.ui.window import Window

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def take(widget, name):
    QTest.qWait(400)
    assert widget.grab().save(str(PICTURES / f"{name}.png"))


def take_all(data_dir):
    app, home = start_qt(), Home(data_dir)
    apply_theme(app, home.settings)
    keeper = Keeper(home)
    keeper.start(sample_campaign())
    window = Window(keeper)
    window.show()
    table = Driver(window)
    table.press("2 3")
    take(window, "table")
    table.press("T")
    table.type("Force the crypt door")
    table.fill(table.dialog.who, "Brother Ash")
    table.press("Down Down")
    take(table.dialog, "task")
    table.press("Esc P")
    take(window.companions.players, "players")
    table.discard()
    app.shutdown()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with virtual_screen() as environment, tempfile.TemporaryDirectory() as folder:
        os.environ.clear()
        os.environ.update(environment)
        take_all(Path(folder))
