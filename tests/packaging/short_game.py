"""Run by an installed copy's Python: starts the app as its launcher does, and presses the keys given."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import timekeeper.ui.app

data_dir, *keys = sys.argv[1:]
start_qt = timekeeper.ui.app.start_qt


def play():
    try:
        window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
        QTest.qWaitForWindowActive(window)
        for key in keys:
            QTest.keySequence(window, QKeySequence(key))
    finally:
        QApplication.exit()


def start_qt_and_play():
    app = start_qt()
    QTimer.singleShot(0, play)
    return app


timekeeper.ui.app.start_qt = start_qt_and_play
(launcher,) = entry_points(group="gui_scripts", name="timekeeper-app")
# As on Windows, where this launcher has no console.
with redirect_stdout(None), redirect_stderr(None):
    status = launcher.load()(["--data-dir", data_dir])
sys.exit(status)
