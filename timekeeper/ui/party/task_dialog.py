"""Declares a task: who does what, by which check, and for how long."""

from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from timekeeper.campaign.actions import tasks
from timekeeper.campaign.change import cleaned
from timekeeper.errors import RefusedError
from timekeeper.presenters.odds import length_summary, lengths_of
from timekeeper.rules.checks import MAX_NET
from timekeeper.rules.durations import Duration, counted, parse_duration
from timekeeper.rules.facts import Visibility
from timekeeper.rules.house import Unit
from timekeeper.rules.tasks import MAX_UNITS, Plan, same_name
from timekeeper.rules.working import earlier_failures
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.check_fields import CheckFields
from timekeeper.ui.kit.dice import DiceRow, Die, advantage_colour
from timekeeper.ui.kit.forms import Dialog, Field, FieldError, NumberField, TextField
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import ENTER_KEYS, ElidedLabel, Segmented, button, column, frame, row
from timekeeper.ui.party.odds_table import OddsTable

_BASES: tuple[Unit, ...] = ("round", "turn", "watch", "day")
# By the task's visibility, and whether its target is public.
_PLAYERS_SEE: dict[tuple[Visibility, bool], str] = {
    ("public", False): "Task and result",
    ("public", True): "The target too",
    ("blind", False): "Blind: no result",
    ("secret", False): "Secret: nothing",
}


class TaskDialog(Dialog):
    def __init__(
        self,
        controller: GameController,
        parent: QWidget,
        again: Plan | None = None,
        who: str = "",
        obstacle_id: str = "",
    ) -> None:
        super().__init__(parent, "Take your time", 780)
        self._controller = controller
        # What the GM has set by hand, which recalling a name must then leave alone.
        self._touched: set[str] = set()
        self._filling = False
        self._likely_who = ""
        self._build()
        self._connect()
        self._begin(again)
        self.resize(self.minimumWidth(), self.sizeHint().height())

    def submit(self) -> None:
        self._start(with_roll=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In any field, Up and Down pick the length, and Enter starts even over a completion."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.odds_table.choose(self.odds_table.chosen + (1 if event.key() == Qt.Key.Key_Down else -1))
                return True
            if event.key() in ENTER_KEYS:
                self.keyPressEvent(event)
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if shifted and event.key() in ENTER_KEYS:
            self._start_another()
        else:
            super().keyPressEvent(event)

    def _build(self) -> None:
        self.name = TextField("Task", placeholder="Search the vestry")
        self.who = TextField("Who", placeholder="The party")
        self.base = Segmented(
            "Least time it takes", {**{unit: unit.capitalize() for unit in _BASES}, "other": "Other"}
        )
        self.other = TextField("Which is", "1 hour")
        self.check = CheckFields("Check", self._controller.campaign.house.default_check)
        self.method = Segmented(
            "Method", {"units": "More units", "scales": "Shifting scales", "take20": "Take 20"}
        )
        self.failures = NumberField("Earlier failures", 0, 0, MAX_UNITS)
        self.advantage = NumberField("Extra advantage", 0, -MAX_NET, MAX_NET)
        self.players_see = QComboBox()
        self.players_see.addItems(list(_PLAYERS_SEE.values()))
        self.odds_table = OddsTable()
        self.dice = DiceRow(54)
        self.dice.setMaximumWidth(px(240))
        self.summary, self.reasons, self.ending = (
            ElidedLabel(role="strong"),
            ElidedLabel(role="muted"),
            ElidedLabel(),
        )
        self.downtime = QCheckBox("Do it in &Downtime")
        self.downtime.setToolTip("The time goes straight on the clock, and the pool waits")
        words = column(self.summary, self.reasons, self.ending, spacing=1)
        base = row(Field("Least time it takes", self.base), (self.other, 1), spacing=6)
        method = row(Field("How to spend longer", self.method))
        extras = row(
            (self.failures, 1), (self.advantage, 1), Field("Players see", self.players_see), spacing=6
        )
        for line in ((self.name, self.who), (base, self.check), (method, extras)):
            self.body.addLayout(row((line[0], 1), (line[1], 1), spacing=14))
        self.body.addWidget(self.odds_table, 1)
        self.body.addWidget(
            frame(row(self.dice, (words, 1), self.downtime, spacing=12, margins=(12, 6)), "well")
        )
        self.body.setSpacing(7)
        self.no_roll = button("No roll needed", self._start_without_roll)
        self.no_roll.setToolTip("The time passes, and you rule on the result")
        self.another = button("Start and add another", self._start_another)
        self.another.setToolTip("Shift+Enter")
        self.add_buttons("Start", self.no_roll)
        self.button_row.insertWidget(self.button_row.count() - 1, self.another)
        self.setTabOrder(self.name.edit, self.who.edit)
        self.setTabOrder(self.who.edit, self.odds_table)

    def _connect(self) -> None:
        typed: TextField
        for typed in self.findChildren(TextField):
            typed.edit.installEventFilter(self)
        for field in (self.name, self.who):
            field.edit.textChanged.connect(self._recall)
        self.who.edit.textEdited.connect(lambda: self._touched.add("who"))
        self.base.chosen.connect(self._on_base)
        self.players_see.currentIndexChanged.connect(lambda: self._touch("players"))
        self.other.edit.textChanged.connect(lambda: self._touch("base"))
        self.method.chosen.connect(lambda: self._touch("base"))
        self.check.edited.connect(lambda: self._touch("check"))
        self.failures.edit.textChanged.connect(lambda: self._touch("failures"))
        self.advantage.edit.textChanged.connect(lambda: self._touch("advantage"))
        self.downtime.toggled.connect(lambda: self._touch("downtime"))
        self.odds_table.selectionModel().currentRowChanged.connect(self._describe)
        self.odds_table.doubleClicked.connect(self.accept)

    def _begin(self, again: Plan | None, keep_who: bool = True) -> None:
        campaign = self._controller.campaign
        self._filling = True
        self.name.complete_from(plan.name for plan in campaign.recent_plans)
        self.who.complete_from(plan.who for plan in campaign.recent_plans)
        last = campaign.recent_plans[0].who if campaign.recent_plans and keep_who else ""
        is_busy = any(
            task.state != "failed" and same_name(task.plan.who, last) for task in campaign.play.tasks
        )
        self.name.edit.setText(again.name if again else "")
        self._likely_who = again.who if again else "" if is_busy else last
        self.who.edit.setText(self._likely_who)
        self.advantage.set_value(again.advantage if again else 0)
        self._filling = False
        self._touched.clear()
        self._recall(again=again)
        self.odds_table.choose(again.bonus if again else 0)
        (self.odds_table if again else self.name).setFocus()

    def _recall(self, _text: str = "", again: Plan | None = None) -> None:
        """Fills in what is known of this task and this character."""
        if self._filling:
            return
        campaign, name = self._controller.campaign, self.name.text()
        self._filling = True
        if self.name.edit.hasFocus() and "who" not in self._touched:
            failed = (task.plan for task in campaign.play.tasks if task.state == "failed")
            self.who.edit.setText(
                next((plan.who for plan in failed if same_name(plan.name, name)), self._likely_who)
            )
        who = self.who.text()
        plans = (again, *campaign.recent_plans) if again else campaign.recent_plans
        same_task = next((plan for plan in plans if same_name(plan.name, name)), None)
        theirs = [plan for plan in plans if plan.check and same_name(plan.who, who)]
        checks = [plan.check for plan in theirs if same_name(plan.name, name)] or [
            plan.check for plan in theirs
        ]
        if "base" not in self._touched:
            self._set_base(
                same_task.base
                if same_task
                else Duration.of("round" if campaign.play.mode == "combat" else "turn")
            )
            self.method.set_value(same_task.method if same_task else "units")
        if "players" not in self._touched:
            # A task that was hidden last time is hidden again, whoever tries it.
            seen = same_task.visibility if same_task else "public"
            target = seen == "public" and bool(again and again.public_target)
            self.players_see.setCurrentText(_PLAYERS_SEE[seen, target])
        if "check" not in self._touched:
            self.check.set_check(next(filter(None, checks), campaign.house.default_check))
        if "failures" not in self._touched:
            self.failures.set_value(min(MAX_UNITS, earlier_failures(campaign.play, name, who)))
        self._filling = False
        self.name.complain("")
        self._tabulate()

    def _set_base(self, base: Duration) -> None:
        unit = next((unit for unit in _BASES if base == Duration.of(unit)), None)
        self.base.set_value(unit or "other")
        if unit is None:
            self.other.edit.setText(base.as_typed())

    def _on_base(self) -> None:
        self._touch("base")
        if self.base.value == "other":
            self.other.setFocus()
            self.other.edit.selectAll()

    def _touch(self, what: str) -> None:
        if not self._filling:
            self._touched.add(what)
            self._tabulate()

    def _plan(self) -> Plan:
        """Without its names or length, which the odds do not depend on."""
        if self.base.value == "other":
            with self.other.reading():
                base = parse_duration(self.other.text(), self._controller.snapshot.rules)
        else:
            base = Duration.of(cast(Unit, self.base.value))
        check, failures, advantage = self.check.check(), self.failures.value(), self.advantage.value()
        return Plan("", "", base, self.method.value, 0, check, failures, advantage)

    def _tabulate(self) -> None:
        self.other.setVisible(self.base.value == "other")
        snapshot, chosen = self._controller.snapshot, self.odds_table.chosen
        play = replace(snapshot.play, mode="downtime") if self.downtime.isChecked() else snapshot.play
        self.complain("")
        try:
            self.odds_table.odds.show_lengths(lengths_of(snapshot, play, self._plan()))
            self.odds_table.choose(chosen)
        except RefusedError as refusal:
            self.complain("" if isinstance(refusal, FieldError) else str(refusal))
        self._describe()

    def _describe(self) -> None:
        if not self.odds_table.odds.rowCount():
            return
        snapshot, length = self._controller.snapshot, self.odds_table.odds.length(self.odds_table.chosen)
        task, throw = length.task, length.task.throw(snapshot.rules)
        if throw is None or task.takes_best_face:
            self.dice.show_dice(
                [Die(throw.check.die, throw.check.best_face, advantage_colour(1))] if throw else []
            )
        else:
            self.dice.show_dice([Die(size, colour=advantage_colour(throw.net)) for size in throw.sizes])
        summary = length_summary(snapshot, length)
        self.summary.setText(summary.roll)
        self.reasons.setText(summary.reasons)
        self.ending.setText(summary.ending)
        self.downtime.setVisible(summary.offers_downtime)
        if not summary.offers_downtime:
            self.downtime.setChecked(False)

    def _start(self, with_roll: bool) -> None:
        with self.name.reading():
            name = cleaned(self.name.text(), "task's name")
        plan = self._plan()
        visibility, public_target = list(_PLAYERS_SEE)[self.players_see.currentIndex()]
        plan = replace(
            plan,
            name=name,
            who=self.who.text(),
            bonus=self.odds_table.chosen,
            public_target=public_target,
            visibility=visibility,
        )
        self._controller.apply(
            tasks.declare, plan if with_roll else replace(plan, check=None), self.downtime.isChecked()
        )

    def _start_without_roll(self) -> None:
        if self.attempt(lambda: self._start(with_roll=False)):
            self.done(Dialog.DialogCode.Accepted)

    def _start_another(self) -> None:
        if self.attempt(self.submit):
            self.heading.setText(
                f"Take your time · {counted(len(self._controller.snapshot.play.tasks), 'task')} listed"
            )
            self._begin(None, keep_who=False)
