"""`make screenshots`: retakes the manual's pictures from the sample campaign, in a real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest

from tests.screen import virtual_screen
from tests.ui.driver import Driver
from timekeeper.importers.demo import demo_campaign
from timekeeper.storage.data_folder import DataFolder
from timekeeper.ui.app import start_qt
from timekeeper.ui.campaigns.manager import CampaignManager
from timekeeper.ui.kit.theme import apply_theme
from timekeeper.ui.main_window.window import MainWindow

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def take(widget, name):
    QTest.qWait(400)
    assert widget.grab().save(str(PICTURES / f"{name}.png"))


def take_all(data_dir):
    app, data_folder = start_qt(), DataFolder(data_dir)
    apply_theme(app, data_folder.settings)
    manager = CampaignManager(data_folder)
    manager.start(demo_campaign())
    window = MainWindow(manager)
    window.show()
    table = Driver(window, manager)
    table.press("2 3")
    take(window, "table")
    table.press("T 3 3 3")
    take(table.dialog, "task")
    table.press("Esc P")
    take(table.players, "players")
    table.discard()
    app.shutdown()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with virtual_screen() as environment, tempfile.TemporaryDirectory() as folder:
        os.environ.clear()
        os.environ.update(environment)
        take_all(Path(folder))
