"""Makes the one-key commands safe, and within reach, on every keyboard layout."""

import sys
from collections.abc import Iterable

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

Modifier = Qt.KeyboardModifier
_CTRL_ALT = Modifier.ControlModifier | Modifier.AltModifier
# Each system's codes for the keys 1 to 6 of the top row, whatever a layout prints on them.
_DIGIT_ROWS = {"win32": (2, 3, 4, 5, 6, 7), "darwin": (18, 19, 20, 21, 23, 22)}
_XKB_DIGIT_ROW = (10, 11, 12, 13, 14, 15)


class Keyboard(QObject):
    """Before Qt fires a shortcut, it offers the key to the focus and then to each parent, up to `window`."""

    def __init__(self, window: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(window)
        self._by_key = {action.shortcut().toString(): action for action in actions}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and isinstance(watched, QWidget) and self.takes(watched, event)

    def takes(self, watched: QWidget, event: QKeyEvent) -> bool:
        """The window passes on each key that reaches it."""
        focus = watched.window().focusWidget() or watched
        is_typing = _takes_text(focus)
        action = None if is_typing else self._by_key.get(_digit_under(event) or "no key")
        if event.type() == QEvent.Type.ShortcutOverride and (action or (is_typing and _is_for_text(event))):
            if action:
                # The press comes next, and a list would keep it for its own search.
                focus.installEventFilter(self)
            event.accept()
            return True
        if event.type() == QEvent.Type.KeyPress and action:
            if not focus.isWindow():
                focus.removeEventFilter(self)
            if not event.isAutoRepeat():
                action.trigger()
            return True
        return False


def _takes_text(widget: QWidget) -> bool:
    # Not imported by name, since PySide6 would build each class at start-up.
    if isinstance(widget, QtWidgets.QComboBox):
        return widget.isEditable()
    fields = (QtWidgets.QLineEdit, QtWidgets.QPlainTextEdit, QtWidgets.QTextEdit, QtWidgets.QAbstractSpinBox)
    return isinstance(widget, fields)


def _is_for_text(event: QKeyEvent) -> bool:
    """Qt's fields claim only plain and shifted keys, and so miss what is typed with AltGr or Option."""
    if event.key() == Qt.Key.Key_Escape or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35:
        return False
    held = event.modifiers() & (_CTRL_ALT | Modifier.MetaModifier)
    # Windows reports AltGr as Ctrl+Alt. A Mac's Alt is Option; elsewhere Alt opens the menus.
    return not held or held == (Modifier.AltModifier if sys.platform == "darwin" else _CTRL_ALT)


def _digit_under(event: QKeyEvent) -> str | None:
    """The digit on a bare key that types something else, as the top row does in France or Czechia."""
    codes = _DIGIT_ROWS.get(sys.platform, _XKB_DIGIT_ROW)
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if code not in codes or event.modifiers() or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    return str(codes.index(code) + 1)
