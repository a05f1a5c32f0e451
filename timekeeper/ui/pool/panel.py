"""The pool's card: danger, dice, the buttons that spend a step, and what came of it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu

from timekeeper.campaign.actions import pool, time, timers
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.moments import rest_risk
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.wording import words
from timekeeper.rules.facts import POOL_ROLLS
from timekeeper.rules.odds import percent
from timekeeper.rules.overrules import why_not_die
from timekeeper.rules.passing import why_not_roll
from timekeeper.rules.pool import DANGERS
from timekeeper.rules.spans import amount_words
from timekeeper.ui.banner import Banner
from timekeeper.ui.command_set import CommandSet
from timekeeper.ui.desk import Desk
from timekeeper.ui.pool import labels
from timekeeper.ui.pool.result import Result
from timekeeper.ui.pool.tray import Tray
from timekeeper.ui.verdict import RollWatcher
from timekeeper.ui.widgets import (
    ChevronButton,
    ElidedLabel,
    Segmented,
    add_choice,
    allow,
    column,
    label,
    literal,
    one_line,
    pop_up,
    row,
    set_role,
)

if TYPE_CHECKING:
    from timekeeper.ui.pool.question import FacesPrompt


_NOTICE_LETTERS = 260


def _notice(scene: Scene, entry: Entry, most_letters: int) -> str:
    """An event comes with its notes, which are what the GM must now act on."""
    event = scene.event(entry.fact.subject) if entry.fact.what == "event" else None
    notes = one_line(f"{event.notes} {event.gm_notes}") if event else ""
    text = f"{words(entry.fact)}: {notes}" if notes else one_line(words(entry.fact))
    return text if len(text) <= most_letters else text[: most_letters - 1].rstrip() + "…"


class PoolPanel(QFrame):
    def __init__(self, desk: Desk, commands: CommandSet) -> None:
        super().__init__()
        self._desk = desk
        self._commands = commands
        self._rolls = RollWatcher()
        self._d6_only = False
        set_role(self, "card")
        self.prompt: FacesPrompt | None = None
        self._title = label("Time pool", "heading")
        self.count = ElidedLabel(role="strong")
        self.place = ChevronButton("Place", "Where the party is", self.fill_places, "quiet")
        self.danger = Segmented("Danger", {die: f"d{die}" for die in DANGERS})
        self.danger.chosen.connect(self._set_danger)
        self.tray = Tray()
        self.time_passes = commands.button("time_passes", "primary", "large")
        self.roll = commands.button("roll", size="large")
        self._reckless = commands.button("reckless", size="large")
        self.result = Result(desk)
        self.notices = Banner(wrapped=True)
        self.offer = Banner()
        header = row(self._title, (self.count, 1), self.place, label("Danger", "muted"), self.danger)
        buttons = row(
            (self.time_passes, 4), (self.roll, 4), self._reckless, commands.button("task", size="large")
        )
        self._lines = column(
            header, (self.tray, 1), buttons, self.result, self.notices, self.offer, spacing=7, margins=(14, 9)
        )
        self.setLayout(self._lines)
        self.tray.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tray.customContextMenuRequested.connect(self._offer_overrules)
        self.tray.selection_changed.connect(self._on_selection)
        desk.changed.connect(self.refresh)
        desk.question_changed.connect(self._ask)

    def to_roll(self) -> list[int]:
        """The selected dice, or all of them."""
        return self.tray.selected() or list(range(len(self._desk.scene.table.pool.dice)))

    def passing_height(self) -> int:
        """The height of what comes and goes: notices, offers and Bad Stuff to decide."""
        parts = (self.notices, self.offer, self.result.trouble)
        shown = [part for part in parts if part and part.isVisibleTo(self)]
        asking = (
            self.prompt.sizeHint().height() - self.result.sizeHint().height()
            if self.prompt and self._desk.question
            else 0
        )
        return asking + sum(part.sizeHint().height() + self._lines.spacing() for part in shown)

    def shift_danger(self, by: int) -> None:
        place = DANGERS.index(self._desk.scene.table.danger) + by
        if 0 <= place < len(DANGERS):
            self._desk.do(pool.set_danger, DANGERS[place])

    def refresh(self) -> None:
        scene = self._desk.scene
        table, campaign = scene.table, scene.campaign
        landed = self._rolls.new_roll(campaign, campaign.entry_count)
        from_tray = landed.fact if landed and landed.fact.what in POOL_ROLLS - {"watch_roll"} else None
        self.tray.show_pool(table.pool.dice, not table.pool_runs, from_tray, self._desk.settings.motion)
        self._title.setText("TRAVEL POOL" if table.mode == "travel" else "TIME POOL")
        self.count.setText(labels.count_words(table))
        self.place.setText(literal(campaign.library.place(campaign.place).name, 20))
        self.danger.set_value(table.danger)
        if scene.rules.house.d6_only != self._d6_only:
            self._d6_only = scene.rules.house.d6_only
            for die, segment in self.danger.buttons.items():
                allow(segment, why_not_die(die, scene.rules))
        self.time_passes.say(*labels.time_passes_words(scene))
        set_role(self.time_passes, "urgent" if labels.due_roll(scene) else "primary")
        self._reckless.setVisible(scene.rules.house.reckless_acts)
        self._reckless.say(labels.reckless_words(table))
        self._name_the_roll()
        self.result.refresh(landed is not None)
        self._announce(scene)
        self._make_offer(scene)

    def fill_places(self, menu: QMenu) -> None:
        campaign = self._desk.campaign
        here = campaign.library.place(campaign.place)
        for place in campaign.library.places:
            enter = partial(self._desk.do, pool.enter_place, place.id)
            add_choice(menu, f"{place.name} · d{place.danger}", enter, place is here)
        menu.addSeparator()
        menu.addAction(self._commands["places"])

    def _set_danger(self, die: int) -> None:
        self._desk.do(pool.set_danger, DANGERS[DANGERS.index(die)])

    def _on_selection(self) -> None:
        self._name_the_roll()
        self._commands.refresh()

    def _name_the_roll(self) -> None:
        table, positions = self._desk.scene.table, self.to_roll()
        self.roll.say(*labels.roll_words(table, positions, why_not_roll(table, positions) is None))

    def _announce(self, scene: Scene) -> None:
        notices = scene.campaign.on_show.notices
        lines = [_notice(scene, entry, _NOTICE_LETTERS // len(notices.entries)) for entry in notices.entries]
        if notices.count > len(lines):
            lines.append(f"and {notices.count - len(lines):,} more in the journal")
        lead = f"{notices.count:,} things fell due: " if notices.count > 3 else ""
        self.notices.say(
            lead + "  ·  ".join(lines), {"Dismiss": lambda: self._desk.do(timers.dismiss_notices)}
        )

    def _make_offer(self, scene: Scene) -> None:
        offer = scene.campaign.offer
        if offer is None:
            self.offer.say("")
            return
        accept, decline = partial(self._desk.do, time.work_on), partial(self._desk.do, time.decline_offer)
        if offer.how == "night":
            rest = f"Rest until {scene.time_words(scene.now + offer.seconds)}   W"
            self.offer.say("The working day is over.", {rest: accept, "Work through the night": decline})
        else:
            left = amount_words(offer.seconds, scene.rules)
            resume = f"Resume: {percent(rest_risk(scene, offer))} Bad Stuff   W"
            self.offer.say(f"The rest stopped with {left} left.", {resume: accept, "End the rest": decline})

    def _ask(self) -> None:
        question = self._desk.question
        if question and self.prompt is None:
            from timekeeper.ui.pool.question import FacesPrompt  # Only real dice need it.

            self.prompt = FacesPrompt(self._desk)
            self._lines.insertWidget(self._lines.indexOf(self.result), self.prompt)
            self._lines.insertWidget(self._lines.indexOf(self.tray), self.prompt.dice_row, 1)
        if not self.prompt:
            return
        self.result.setVisible(question is None)
        self.tray.setVisible(question is None or question.is_check)
        # A click on the dice must not take Enter away from the answer.
        self.tray.setFocusProxy(self.prompt.edit if question else None)  # type: ignore[arg-type]
        if question:
            self.window().activateWindow()
            self.prompt.ask(question)
        else:
            self.tray.setFocus()
            self.prompt.hide()
            self.prompt.dice_row.hide()

    def _offer_overrules(self, where: QPoint) -> None:
        clicked = self.tray.indexAt(where)
        if clicked.isValid() and clicked.row() not in self.tray.selected():
            self.tray.select([clicked.row()])
        names = ["take_out", *(f"resize_{die}" for die in DANGERS), "empty"]
        pop_up(
            self,
            self.tray.mapToGlobal(where),
            lambda menu: menu.addActions([self._commands[name] for name in names]),
        )
