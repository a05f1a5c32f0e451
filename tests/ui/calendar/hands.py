"""What a GM does with keys and mouse, on the calendar's widgets."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QScrollBar, QWidget

from tests.support import new_game
from timekeeper.calendars.definition import Event
from timekeeper.calendars.wording import format_date
from timekeeper.campaign.actions.calendar import save_event

Key = Qt.Key
LEFT = Qt.MouseButton.LeftButton
SHIFT = Qt.KeyboardModifier.ShiftModifier


def click(widget):
    spot = widget.rect().center()
    if hasattr(widget, "checkState"):
        spot.setX(8)
    QTest.mouseClick(widget, LEFT, pos=spot)


def click_row(view, row, x=30):
    spot = view.visualRect(view.model().index(row, 0)).center()
    spot.setX(x)
    QTest.mouseClick(view.viewport(), LEFT, pos=spot)


def click_day(grid, day):
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.days.index_of(day)).center())
    QApplication.processEvents()


def press(widget, *keys, modifier=Qt.KeyboardModifier.NoModifier):
    for key in keys:
        QTest.keyClick(widget, key, modifier)


def retype(edit, text):
    edit.setFocus()
    press(edit, Key.Key_A, modifier=Qt.KeyboardModifier.ControlModifier)
    press(edit, Key.Key_Backspace)
    QTest.keyClicks(edit, text)


def choose(combo, text):
    """From the list that drops down."""
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(combo.findText(text, Qt.MatchFlag.MatchStartsWith), 0))
    press(combo.view(), Key.Key_Return)
    assert combo.currentText().startswith(text)


def dialog_of(parent):
    return next(dialog for dialog in parent.findChildren(QDialog) if dialog.isVisible())


def switch(controller, calendar, **fields):
    controller.switch_to(new_game(calendar, **fields))


def add_event(controller, title, days_ahead, **fields):
    date = controller.snapshot.calendar.date_of(controller.snapshot.today + days_ahead)
    controller.apply(save_event, Event("", title, date, **fields))
    return controller.campaign.events[-1]


def today(controller):
    return format_date(controller.snapshot.calendar, controller.snapshot.today)


def unnamed_controls(window):
    """Those that Tab reaches and a screen reader could not name."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (each.focusProxy() or isinstance(each, QScrollBar) or each.accessibleName())
        and not (isinstance(each, QAbstractButton) and len(each.text()) > 1)
    ]
