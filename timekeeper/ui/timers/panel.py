"""Lights and timers, each with a bar that drains."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from timekeeper.campaign.actions import timers
from timekeeper.rules.house import Rules
from timekeeper.rules.table import Table
from timekeeper.rules.timers import Timer
from timekeeper.ui.command_set import CommandSet
from timekeeper.ui.desk import Desk
from timekeeper.ui.rows import Row, RowsCard
from timekeeper.ui.theme import px
from timekeeper.ui.widgets import Bar, ChevronButton, ElidedLabel, add_choice, column, label, row, set_role


def lights_first(table: Table) -> list[Timer]:
    """They are what the players ask about."""
    return sorted(table.timers, key=lambda timer: not timer.light)


def left_words(timer: Timer, rules: Rules) -> str:
    left = (
        f"{timer.left} of {timer.total} left" if timer.measure == "ones" else timer.words(timer.left, rules)
    )
    if timer.paused:
        return f"{'doused' if timer.light else 'paused'} · {left}"
    if timer.is_low(rules):
        return f"{'guttering' if timer.light else 'soon'} · {left}"
    return left


def bar_of(timer: Timer, rules: Rules) -> tuple[str, float, int]:
    """Its colour, how full it is, and its segments."""
    colour = (
        "faint" if timer.paused else "bad" if timer.is_low(rules) else "secret" if timer.secret else "accent"
    )
    return colour, min(1.0, timer.left / timer.total), timer.total if timer.measure == "ones" else 1


class TimerRow(Row[Timer]):
    def __init__(self, panel: "TimersPanel", desk: Desk) -> None:
        super().__init__()
        self._panel = panel
        self._desk = desk
        self._shown: object = None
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

    def present(self, thing: Timer) -> None:
        timer, rules = thing, self._desk.scene.rules
        self._timer = timer
        if (timer, rules.house, rules.hour) == self._shown:
            return
        self._shown = (timer, rules.house, rules.hour)
        self.title.setText(f"{timer.title}, repeats" if timer.repeats else timer.title)
        self._tags.setText("secret" if timer.secret else "")
        self.left.setText(left_words(timer, rules))
        colour, fraction, segments = bar_of(timer, rules)
        set_role(self.left, "bad" if colour == "bad" else "muted")
        self.bar.show_fraction(fraction, colour, segments)
        self.more.setAccessibleName(f"Change {timer.title}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._panel.edit(self._timer)

    def _fill_menu(self, menu: QMenu) -> None:
        timer, do = self._timer, self._desk.do
        verb = (("Pause", "Resume"), ("Douse", "Relight"))[timer.light][timer.paused]
        add_choice(menu, verb, partial(do, timers.set_paused, timer.id, not timer.paused))
        add_choice(menu, "Edit…", partial(self._panel.edit, timer))
        flipped = replace(timer, secret=not timer.secret)
        add_choice(menu, "Make public" if timer.secret else "Make secret", partial(do, timers.edit, flipped))
        add_choice(menu, "Remove", partial(do, timers.remove, timer.id))


class TimersPanel(RowsCard[Timer]):
    def __init__(self, desk: Desk, commands: CommandSet) -> None:
        buttons = (
            commands.button("torch", size="small", text="Torch"),
            commands.button("timer", size="small", text="Add…"),
        )
        super().__init__(
            "Timers", "Nothing is burning or running out.", lambda: TimerRow(self, desk), *buttons
        )
        self._desk = desk
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.present(lights_first(self._desk.scene.table))

    def edit(self, timer: Timer | None) -> None:
        from timekeeper.ui.timers.dialog import TimerDialog  # Not needed to start.

        TimerDialog(self._desk, self.window(), timer).open()
