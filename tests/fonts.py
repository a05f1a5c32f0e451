import pytest
from PySide6.QtGui import QFontDatabase


def need_font(family):
    """On Debian and Ubuntu, `make test` installs the fonts that tests ask for."""
    if not QFontDatabase.hasFamily(family):
        pytest.skip(f"{family} is not installed")
