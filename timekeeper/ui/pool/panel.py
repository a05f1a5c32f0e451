"""The pool's card: danger, dice, the buttons that spend a step, and what came of it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu

from timekeeper.campaign.actions import pool, time, timers
from timekeeper.campaign.moments import rest_risk
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.presenters import pool as labels
from timekeeper.presenters.notices import notice_text
from timekeeper.presenters.verdict import RollWatcher
from timekeeper.rules.durations import amount_words
from timekeeper.rules.facts import POOL_ROLLS
from timekeeper.rules.odds import percent
from timekeeper.rules.overrules import why_not_die
from timekeeper.rules.passing import why_not_roll
from timekeeper.rules.pool import DANGERS
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.banner import Banner
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.feature import Panel
from timekeeper.ui.kit.widgets import (
    ChevronButton,
    ElidedLabel,
    Segmented,
    add_choice,
    allow,
    column,
    label,
    literal,
    pop_up,
    row,
    set_role,
)
from timekeeper.ui.pool.result import Result
from timekeeper.ui.pool.tray import Tray

if TYPE_CHECKING:
    from timekeeper.ui.pool.question import FacesPrompt


class PoolPanel(Panel):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__()
        self._controller = controller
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
        self.result = Result(controller, commands)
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
        controller.changed.connect(self.refresh)
        controller.question_changed.connect(self._ask)
        self.refresh()

    def to_roll(self) -> list[int]:
        """The selected dice, or all of them."""
        return self.tray.selected() or list(range(len(self._controller.snapshot.play.pool.dice)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # As a focus proxy, the tray would hide the controls before it from Tab.
        self.tray.setFocus()

    def passing_height(self) -> int:
        """Notices, offers, a question and Bad Stuff to decide."""
        parts = (self.notices, self.offer, self.result.bad_stuff)
        shown = [part for part in parts if part and part.isVisibleTo(self)]
        asking = (
            self.prompt.sizeHint().height() - self.result.sizeHint().height()
            if self.prompt and self._controller.question
            else 0
        )
        return asking + sum(part.sizeHint().height() + self._lines.spacing() for part in shown)

    def refresh(self) -> None:
        snapshot = self._controller.snapshot
        play, campaign = snapshot.play, snapshot.campaign
        landed = self._rolls.new_roll(campaign, campaign.entry_count)
        from_tray = landed.fact if landed and landed.fact.what in POOL_ROLLS - {"watch_roll"} else None
        self.tray.show_pool(play.pool.dice, not play.pool_runs, from_tray, self._controller.settings.motion)
        self._title.setText("TRAVEL POOL" if play.mode == "travel" else "TIME POOL")
        self.count.setText(labels.count_words(play))
        self.place.setText(literal(campaign.library.place(campaign.place).name, 20))
        self.danger.set_value(play.danger)
        if snapshot.rules.house.d6_only != self._d6_only:
            self._d6_only = snapshot.rules.house.d6_only
            for die, segment in self.danger.buttons.items():
                allow(segment, why_not_die(die, snapshot.rules))
        self.time_passes.say(*labels.time_passes_words(snapshot))
        set_role(self.time_passes, "urgent" if labels.due_roll(snapshot) else "primary")
        self._reckless.setVisible(snapshot.rules.house.reckless_acts)
        self._reckless.say(labels.reckless_words(play))
        self._name_the_roll()
        self.result.refresh(landed is not None)
        self._announce(snapshot)
        self._make_offer(snapshot)

    def fill_places(self, menu: QMenu) -> None:
        campaign = self._controller.campaign
        here = campaign.library.place(campaign.place)
        for place in campaign.library.places:
            enter = partial(self._controller.do, pool.enter_place, place.id)
            add_choice(menu, f"{place.name} · d{place.danger}", enter, place is here)
        menu.addSeparator()
        menu.addAction(self._commands["places"])

    def _set_danger(self, die: int) -> None:
        self._controller.do(pool.set_danger, DANGERS[DANGERS.index(die)])

    def _on_selection(self) -> None:
        self._name_the_roll()
        self._commands.refresh()

    def _name_the_roll(self) -> None:
        play, positions = self._controller.snapshot.play, self.to_roll()
        self.roll.say(*labels.roll_words(play, positions, why_not_roll(play, positions) is None))

    def _announce(self, snapshot: Snapshot) -> None:
        brief, whole = notice_text(snapshot)
        read = {"Read it all…": partial(self._read, whole)} if whole != brief else {}
        self.notices.say(brief, read | {"Dismiss": partial(self._controller.do, timers.dismiss_notices)})

    def _read(self, text: str) -> None:
        from timekeeper.ui.kit.reading import ReadingDialog

        ReadingDialog(self.window(), "What fell due", text).open()

    def _make_offer(self, snapshot: Snapshot) -> None:
        offer = snapshot.campaign.offer
        if offer is None:
            self.offer.say("")
            return
        accept, decline = (
            partial(self._controller.do, time.work_on),
            partial(self._controller.do, time.decline_offer),
        )
        if offer.how == "night":
            rest = self._commands.with_key(
                f"Rest until {snapshot.time_words(snapshot.now + offer.seconds)}", "work"
            )
            self.offer.say("The working day is over.", {rest: accept, "Work through the night": decline})
        else:
            left = amount_words(offer.seconds, snapshot.rules)
            resume = self._commands.with_key(
                f"Resume: {percent(rest_risk(snapshot, offer))} Bad Stuff", "work"
            )
            self.offer.say(f"The rest stopped with {left} left.", {resume: accept, "End the rest": decline})

    def _ask(self) -> None:
        question = self._controller.question
        if question and self.prompt is None:
            from timekeeper.ui.pool.question import FacesPrompt  # Only real dice need it.

            self.prompt = FacesPrompt(self._controller)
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
