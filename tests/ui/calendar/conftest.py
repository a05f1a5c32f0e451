import pytest
from PySide6.QtWidgets import QApplication

from timekeeper.ui.calendar.panel import CalendarPanel


@pytest.fixture
def show(qtbot):
    """Shows a widget, gives it the keyboard, and closes it after the test unless it has gone by itself."""
    kept = []

    def show(widget):
        kept.append(widget)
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
def panel(desk, show):
    made = CalendarPanel(desk)
    made.resize(395, 630)
    return show(made)
