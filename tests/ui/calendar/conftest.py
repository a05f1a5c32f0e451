import pytest
from PySide6.QtWidgets import QApplication, QMainWindow

from timekeeper.ui.calendar.feature import CalendarFeature
from timekeeper.ui.kit.feature import Shell
from timekeeper.ui.kit.theme import keep_styled


@pytest.fixture
def show(qtbot):
    """Shows a widget, gives it the keyboard, and closes it after the test unless it has gone by itself."""
    kept = []

    def show(widget):
        kept.append(widget)
        if widget.parent() is None:
            keep_styled(widget)
        widget.show()
        widget.activateWindow()
        qtbot.waitUntil(widget.isActiveWindow)
        return widget

    yield show
    for widget in QApplication.topLevelWidgets():
        if widget.isVisible():
            widget.hide()
            widget.deleteLater()


@pytest.fixture
def commands(controller):
    shell = Shell(QMainWindow(), controller)
    shell.commands.install(CalendarFeature(shell, start_campaign=None).commands())
    yield shell.commands
    shell.window.deleteLater()


@pytest.fixture
def open_panel(commands, show):
    def opened():
        feature = commands.parent().findChild(CalendarFeature)
        made = feature.widgets()["side"]
        feature.begin()
        made.resize(395, 630)
        return show(made)

    return opened


@pytest.fixture
def panel(open_panel):
    return open_panel()
