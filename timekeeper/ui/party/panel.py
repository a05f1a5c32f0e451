"""The open tasks, each with the buttons for what it waits for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from timekeeper.campaign.actions import tasks
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.presenters.tasks import VISIBILITY_CHOICES, left_words, roll_words, state_words
from timekeeper.rules.odds import percent
from timekeeper.rules.passing import task_fact
from timekeeper.rules.tasks import Plan, Task
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.rows import CardRow, RowsCard
from timekeeper.ui.kit.widgets import (
    Bar,
    ChevronButton,
    ElidedLabel,
    add_choice,
    button,
    column,
    label,
    row,
    set_role,
)

_BUTTONS = 3
_TONES = {"working": "muted", "interrupted": "bad", "ready": "good", "failed": "bad"}


class _Choice(NamedTuple):
    text: str
    choose: Callable[[], object]
    primary: bool = False


class TaskRow(CardRow[Task]):
    def __init__(self, panel: "TasksPanel", controller: GameController) -> None:
        super().__init__()
        self._panel = panel
        self._controller = controller
        self._shown: object = None
        self._choices: list[_Choice] = []
        self._others: list[_Choice] = []
        self.title = ElidedLabel(role="strong")
        self.state = label()
        self._tag = label(role="secret")
        self.detail = ElidedLabel(role="small")
        self.bar = Bar(4)
        self.buttons = [button("", partial(self._choose, index), size="small") for index in range(_BUTTONS)]
        self.more = ChevronButton("", "More", self._fill_menu, "quiet")
        controls = row(
            (column(self.detail, self.bar, spacing=2, margins=(0, 1)), 1),
            *self.buttons,
            self.more,
            spacing=5,
        )
        self.setLayout(column(row((self.title, 1), self._tag, self.state), controls, spacing=1))

    def present(self, thing: Task) -> None:
        task, rules = thing, self._controller.snapshot.rules
        self._task = task
        waits = task.is_under_way and not _moves_now(task, self._controller.snapshot)
        shown = (task, rules.house, waits, self._panel.next_waiting() is task)
        if shown == self._shown:
            return
        self._shown = shown
        self.title.setText(task.title)
        self.state.setText(state_words(task) + (" · waits" if waits and task.state == "working" else ""))
        self._tag.setText("" if task.plan.visibility == "public" else task.plan.visibility)
        set_role(self.state, _TONES[task.state])
        self.detail.setText(roll_words(task, rules))
        colour = {"working": "faint" if task.paused else "accent"}.get(task.state, _TONES[task.state])
        self.bar.show_fraction(task.worked / task.total, colour)
        self._choices, self._others = self._choices_for(task)
        for index, each in enumerate(self.buttons):
            if index < len(self._choices):
                each.setText(self._choices[index].text)
                each.setAccessibleName(f"{self._choices[index].text}: {task.title}")
                set_role(each, "primary" if self._choices[index].primary else "")
            each.setVisible(index < len(self._choices))
        self.more.setAccessibleName(f"More for {task.title}")

    def _choices_for(self, task: Task) -> tuple[list[_Choice], list[_Choice]]:
        """Those on buttons, and those in the menu."""
        do, rules = self._controller.do, self._controller.snapshot.rules
        abandon = _Choice("Abandon", partial(do, tasks.abandon, task.id))
        roll, carry_on = partial(do, tasks.resolve, task.id), partial(do, tasks.carry_on, task.id)
        succeeded, failed = partial(do, tasks.rule, task.id, True), partial(do, tasks.rule, task.id, False)
        key = self._panel.commands.with_key("", "finish") if self._panel.next_waiting() is task else ""
        throw = task.throw(rules)
        if task.state == "failed":
            again = _Choice("Try again…", partial(self._panel.declare, task.plan))
            return [again, abandon._replace(text="Dismiss")], []
        if task.state == "interrupted":
            hurry = f"Hurry: {throw.words()}, {percent(task.chance(rules))}" if throw else "Hurry: done"
            rulings = [_Choice("Succeeded in a hurry", succeeded), _Choice("Failed in a hurry", failed)]
            unaffected = _Choice("Unaffected: loses nothing", partial(do, tasks.rule_unaffected, task.id))
            onwards = _Choice(f"Carry on: {left_words(task.carried_on(), rules)}", carry_on)
            return [_Choice(hurry + key, roll, True), onwards], [unaffected, abandon, *rulings]
        if task.state == "ready" and throw is None:
            return [_Choice("Done" + key, roll, True), _Choice("Failed", failed)], [abandon]
        if task.state == "ready":
            first = _Choice(("Take 20" if task.takes_best_face else "Roll") + key, roll, True)
            return [first, _Choice("Succeeded", succeeded), _Choice("Failed", failed)], [abandon]
        interrupt = _Choice("Interrupt", partial(do, tasks.interrupt, task.id))
        if task.paused:
            return [_Choice("Resume", carry_on)], [interrupt, abandon]
        return [interrupt], [_Choice("Pause", partial(do, tasks.pause, task.id)), abandon]

    def _choose(self, index: int) -> None:
        self._choices[index].choose()

    def _fill_menu(self, menu: QMenu) -> None:
        for choice in self._others:
            add_choice(menu, choice.text, choice.choose)
        menu.addSeparator()
        for visibility, text in VISIBILITY_CHOICES.items():
            choose = partial(
                self._controller.do, tasks.set_visibility, task_fact("began", self._task), visibility
            )
            add_choice(menu, text, choose, visibility == self._task.plan.visibility)


def _moves_now(task: Task, snapshot: Snapshot) -> bool:
    play, rules = snapshot.play, snapshot.rules
    if play.mode == "downtime" and task.stops_for_the_night(rules):
        return bool(rules.work_within(snapshot.now, 1, play.overtime))
    return play.mode != "combat" or task.moves_in_combat(rules)


class TasksPanel(RowsCard[Task]):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        empty = f"Nobody is taking their time. Press {commands.key('task')} to start a task."
        super().__init__(
            "Tasks", empty, lambda: TaskRow(self, controller), commands.button("work", size="small")
        )
        self._controller = controller
        self.commands = commands
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Failed tasks sink to the bottom."""
        self.present(sorted(self._controller.snapshot.play.tasks, key=lambda task: task.state == "failed"))

    def next_waiting(self) -> Task | None:
        """A ready task before an interrupted one, whose player may yet carry on."""
        listed = self._controller.snapshot.play.tasks
        return next(
            (task for state in ("ready", "interrupted") for task in listed if task.state == state), None
        )

    def finish_next(self) -> None:
        if task := self.next_waiting():
            self._controller.do(tasks.resolve, task.id)

    def declare(self, again: Plan | None = None) -> None:
        from timekeeper.ui.party.task_dialog import TaskDialog  # Not needed to start.

        TaskDialog(self._controller, self.window(), again).open()
