"""A window that stands beside the GM's, such as the players' or the compact strip."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.feature import Shell

# These work from a companion too, so that a click on one does not strand the GM's keys.
_SHARED_COMMANDS = "time_passes roll reckless work perilous peaceful undo redo players strip"


class Companion(QWidget):
    """A window of its own, which remembers its place and does no work while it is closed."""

    closed = Signal()

    def __init__(self, controller: GameController, key: str) -> None:
        super().__init__()
        self.controller = controller
        self._key = key
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        controller.changed.connect(self._refresh_if_shown)
        controller.restyled.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def appear(self) -> None:
        self.refresh()
        self.restore_place()
        self.show()

    def restore_place(self) -> bool:
        return self.restoreGeometry(
            QByteArray.fromBase64(self.controller.settings.remembered.get(self._key, "").encode())
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.controller.settings.remembered[self._key] = self.saveGeometry().toBase64().toStdString()
            self.closed.emit()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()


class CompanionSwitch:
    """Makes a companion when it is first wanted, and opens and closes it."""

    def __init__(self, shell: Shell, make: Callable[[], Companion]) -> None:
        self._shell, self._make = shell, make
        self.window: Companion | None = None

    def is_shown(self) -> bool:
        return bool(self.window and self.window.isVisible())

    def toggle(self) -> None:
        if self.window is None:
            self.window, commands = self._make(), self._shell.commands
            self.window.addActions([commands[name] for name in _SHARED_COMMANDS.split()])
            self.window.closed.connect(commands.refresh)
            self._shell.window.destroyed.connect(self.window.deleteLater)
        if self.window.isVisible():
            self.window.close()
        else:
            self.window.appear()

    def close(self) -> None:
        if self.window:
            self.window.close()
