"""The window's top line, and the passing message at its foot."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from timekeeper.campaign.actions import pool
from timekeeper.campaign.wording import session_words
from timekeeper.rules.table import Mode
from timekeeper.ui import dialogs
from timekeeper.ui.commands import MODE_KEYS
from timekeeper.ui.theme import px
from timekeeper.ui.widgets import (
    ChevronButton,
    ElidedLabel,
    Segmented,
    add_choice,
    literal,
    row,
    set_role,
    size_saying,
)

if TYPE_CHECKING:
    from timekeeper.ui.window import Window

_CAMPAIGNS_IN_MENU = 12
_UNDO_WIDTH = 180
_BESIDE_NAME = 790
_NARROWEST_NAME = 70
# The window's margins and scroll bar, and the spaces along the line.
_GAPS = 76
_TOAST_MS = 5000


def _fitted(widget: QWidget, text: str, width: int) -> str:
    return widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


class Header(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self._desk = window.desk
        commands = window.commands
        self.campaign = ChevronButton("Campaign", "Campaigns", self._fill_campaigns, "title")
        self.session = ElidedLabel(role="muted")
        self.modes = Segmented("Mode", {mode: mode.capitalize() for mode in MODE_KEYS})
        for mode, key in MODE_KEYS.items():
            self.modes.buttons[mode].setToolTip(f"{mode.capitalize()} ({key})")
        self.modes.chosen.connect(self._set_mode)
        self.undo = commands.button("undo")
        self._others = others = commands.button("players", text="Players"), commands.button("export")
        left = row(self.campaign, (self.session, 1))
        self.setLayout(row((left, 1), self.modes, (row(None, self.undo, *others, spacing=6), 1)))

    def refresh(self) -> None:
        game, commands = self._desk.game, self._window.commands
        room = self._window.width()
        name_width = max(px(_NARROWEST_NAME), min(px(300), room - px(_BESIDE_NAME)))
        self.campaign.setText(literal(_fitted(self.campaign, game.campaign.name, name_width)))
        self.session.setText(session_words(game.campaign, game.campaign.session_number))
        self.modes.set_value(game.scene.table.mode)
        taken = sum(part.minimumSizeHint().width() for part in (self.campaign, self.modes, *self._others))
        bare = size_saying(self.undo, "Undo").width()
        undo_width = max(bare, min(px(_UNDO_WIDTH), room // 6, room - taken - _GAPS))
        self.undo.setFixedWidth(undo_width)
        undo = f"Undo: {game.undo_name}" if game.undo_name else "Undo"
        commands["undo"].setText(undo)
        commands["redo"].setText(f"Redo: {game.redo_name}" if game.redo_name else "Redo")
        for_words = undo_width - size_saying(self.undo, "").width()
        self.undo.say(_fitted(self.undo, undo, for_words) if undo_width > bare + px(40) else "Undo")

    def _set_mode(self, mode: Mode) -> None:
        self._desk.do(pool.set_mode, mode)

    def _fill_campaigns(self, menu: QMenu) -> None:
        window, keeper = self._window, self._window.keeper
        for listing in keeper.campaigns()[:_CAMPAIGNS_IN_MENU]:
            switch = partial(dialogs.switch_to, window, listing.folder)
            add_choice(menu, listing.name, switch, listing.folder == keeper.folder.path)
        menu.addSeparator()
        menu.addActions([window.commands[name] for name in ("new", "campaigns", "recap")])


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer: QTimer | None = None
        set_role(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def tell(self, text: str) -> None:
        window = self.window()
        self.setText(text)
        self.setWordWrap(False)
        self.ensurePolished()
        width = min(self.sizeHint().width() + 4, window.width() - 40)
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        self.move((window.width() - width) // 2, window.height() - self.height() - 24)
        self.show()
        self.raise_()
        if self._timer is None:
            self._timer = QTimer(self)
            self._timer.setSingleShot(True)
            self._timer.timeout.connect(self.hide)
        self._timer.start(_TOAST_MS)
