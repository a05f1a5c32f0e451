"""The windows that stand beside the GM's: the players' and the compact strip."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from timekeeper.ui.desk import Desk

if TYPE_CHECKING:
    from timekeeper.ui.window import Window

# These work from a companion too, so that a click on one does not strand the GM's keys.
_SHARED_COMMANDS = "time_passes roll reckless work perilous peaceful undo redo players strip"


class Companion(QWidget):
    """A window of its own, which remembers its place and does no work while it is closed."""

    closed = Signal()

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__()
        self.desk = desk
        self._key = key
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        desk.changed.connect(self._refresh_if_shown)
        desk.restyled.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def appear(self) -> None:
        self.refresh()
        self.restore_place()
        self.show()

    def restore_place(self) -> bool:
        return self.restoreGeometry(
            QByteArray.fromBase64(self.desk.settings.remembered.get(self._key, "").encode())
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.desk.settings.remembered[self._key] = self.saveGeometry().toBase64().toStdString()
            self.closed.emit()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()


class Companions:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.players: Companion | None = None
        self.strip: Companion | None = None

    def players_shown(self) -> bool:
        return bool(self.players and self.players.isVisible())

    def strip_shown(self) -> bool:
        return bool(self.strip and self.strip.isVisible())

    def toggle_players(self) -> None:
        from timekeeper.ui.players.window import PlayerWindow

        self.players = self.players or self._joined(PlayerWindow(self._window.desk, self._window))
        self._toggle(self.players)

    def toggle_strip(self) -> None:
        from timekeeper.ui.strip import Strip

        self.strip = self.strip or self._joined(Strip(self._window.desk, self._window.commands))
        self._toggle(self.strip)

    def close(self) -> None:
        for companion in filter(None, (self.players, self.strip)):
            companion.close()

    def _joined(self, companion: Companion) -> Companion:
        commands = self._window.commands
        companion.addActions([commands[name] for name in _SHARED_COMMANDS.split()])
        companion.closed.connect(commands.refresh)
        self._window.destroyed.connect(companion.deleteLater)
        return companion

    @staticmethod
    def _toggle(companion: Companion) -> None:
        if companion.isVisible():
            companion.close()
        else:
            companion.appear()
