"""Lights and timers, each with a bar that drains."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from timekeeper.campaign.actions import timers
from timekeeper.presenters.timers import TimerLine, timer_lines
from timekeeper.rules.timers import Timer
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.rows import CardRow, RowsCard
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import (
    Bar,
    ChevronButton,
    ElidedLabel,
    add_choice,
    column,
    label,
    row,
    set_role,
)


class TimerRow(CardRow[TimerLine]):
    def __init__(self, panel: "TimersPanel", controller: GameController) -> None:
        super().__init__()
        self._panel = panel
        self._controller = controller
        self.title = ElidedLabel()
        self._tags = label(role="secret")
        self.left = label(role="muted")
        self.left.setMinimumWidth(px(66))
        self.left.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.bar = Bar()
        self.more = ChevronButton("", "More", self._fill_menu, "quiet")
        words = row((self.title, 1), self._tags, spacing=6)
        gauge = row((self.bar, 1), self.left, spacing=6)
        self.setLayout(row((column(words, gauge, spacing=0), 1), self.more, spacing=2))

    def present(self, thing: TimerLine) -> None:
        self.title.setText(thing.title)
        self._tags.setText(thing.tag)
        self.left.setText(thing.left)
        set_role(self.left, "bad" if thing.colour == "bad" else "muted")
        self.bar.show_fraction(thing.fraction, thing.colour, thing.segments)
        self.more.setAccessibleName(f"Change {thing.timer.title}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        assert self.line
        self._panel.edit(self.line.timer)

    def _fill_menu(self, menu: QMenu) -> None:
        assert self.line
        timer, do = self.line.timer, self._controller.do
        add_choice(menu, self.line.pause_verb, partial(do, timers.set_paused, timer.id, not timer.paused))
        add_choice(menu, "Edit…", partial(self._panel.edit, timer))
        flipped = replace(timer, secret=not timer.secret)
        add_choice(menu, "Make public" if timer.secret else "Make secret", partial(do, timers.edit, flipped))
        add_choice(menu, "Remove", partial(do, timers.remove, timer.id))


class TimersPanel(RowsCard[TimerLine]):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        buttons = (
            commands.button("torch", size="small", text="Torch"),
            commands.button("timer", size="small", text="Add…"),
        )
        super().__init__(
            "Timers", "Nothing is burning or running out.", lambda: TimerRow(self, controller), *buttons
        )
        self._controller = controller
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.present(timer_lines(self._controller.snapshot))

    def edit(self, timer: Timer | None) -> None:
        from timekeeper.ui.timers.dialog import TimerDialog  # Not needed to start.

        TimerDialog(self._controller, self.window(), timer).open()
