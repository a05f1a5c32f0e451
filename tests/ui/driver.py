"""Plays the real window with key and mouse events, as the system would deliver them."""

import shiboken6
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tests.support import LoadedDice
from timekeeper.storage.home import Home
from timekeeper.ui.app import open_first
from timekeeper.ui.campaigns.keeper import Keeper
from timekeeper.ui.window import Window

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def open_window(qtbot, data_dir):
    keeper = Keeper(Home(data_dir))
    assert open_first(keeper)
    keeper.desk.game.dice = LoadedDice()
    window = Window(keeper)
    window.resize(1280, 720)
    window.show()
    qtbot.waitUntil(window.isActiveWindow)
    return Driver(window)


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def texts_in(widget, visible_only=False):
    """Everything that a widget or its children could show or tell: text, tooltips and accessible text."""
    texts = [widget.windowTitle()]
    for part in [widget, *widget.findChildren(QWidget)]:
        if part.isVisible() or not visible_only:
            texts += [part.toolTip(), part.accessibleName(), part.accessibleDescription()]
            texts += [part.text()] if isinstance(part, QLabel | QAbstractButton) else []
    return "\n".join(filter(None, texts))


class Driver:
    def __init__(self, window):
        self.window = window
        self.desk = window.desk
        self.keeper = window.keeper

    @property
    def state(self):
        return self.desk.scene.table

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def front(self):
        """Where keys go. With no window manager, nothing else would give the focus back."""
        front = QApplication.activePopupWidget() or self.dialog or self.window
        if not QApplication.activePopupWidget() and not front.isActiveWindow():
            front.activateWindow()
            assert QTest.qWaitForWindowActive(front)
            settle()
        return front

    def load_dice(self, *faces):
        self.desk.game.dice.next = list(faces)

    def press(self, keys):
        for key in keys.split():
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.front.windowHandle(), combination.key(), combination.keyboardModifiers())
            settle()

    def type(self, text):
        QTest.keyClicks(self.front.focusWidget(), text)
        settle()

    def fill(self, field, text):
        field.setFocus()
        self.press("Ctrl+A Backspace")
        self.type(text)

    def click(self, widget, where=None):
        QTest.mouseClick(widget, LEFT, PLAIN, where or widget.rect().center())
        settle()

    def click_button(self, text, within=None):
        buttons = (within or self.front).findChildren(QAbstractButton)
        self.click(next(each for each in buttons if each.isVisible() and each.text().startswith(text)))

    def choose(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        self.click(
            menu, menu.actionGeometry(next(each for each in menu.actions() if text in each.text())).center()
        )

    def command(self, command_id):
        self.window.commands[command_id].trigger()
        settle()
        return self.dialog

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, PLAIN, start)
        for step in range(1, 6):
            QTest.mouseMove(
                widget, start + QPoint((end - start).x() * step // 5, (end - start).y() * step // 5)
            )
        QTest.mouseRelease(widget, LEFT, PLAIN, end)
        settle()

    def start_task(self, name, who="", units=1):
        self.press("T")
        self.type(name)
        self.fill(self.dialog.who, who)
        self.press("Down " * (units - 1) + "Return")

    def journal(self):
        model = self.window.journal.model
        return [model.text(model.entry(row)) for row in range(model.rowCount())]

    def shown(self, widget=None):
        return texts_in(widget or self.window, visible_only=True)

    def discard(self):
        if shiboken6.isValid(self.window):
            while top := QApplication.activePopupWidget() or self.dialog:
                top.close()
            self.window.close_unsaved()
            self.window.deleteLater()
            settle()
            settle()
