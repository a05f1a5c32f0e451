"""The open tasks, each with the buttons for what it waits for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from timekeeper.campaign.actions import tasks
from timekeeper.presenters.tasks import (
    VISIBILITY_CHOICES,
    TaskAction,
    TaskLine,
    next_waiting,
    task_lines,
)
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
_ACTIONS: dict[TaskAction, Callable[..., str]] = {
    "roll": tasks.resolve,
    "carry_on": tasks.carry_on,
    "unaffected": tasks.rule_unaffected,
    "interrupt": tasks.interrupt,
    "pause": tasks.pause,
    "abandon": tasks.abandon,
}


class TaskRow(CardRow[TaskLine]):
    def __init__(self, panel: "TasksPanel", controller: GameController) -> None:
        super().__init__()
        self._panel = panel
        self._controller = controller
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

    def present(self, thing: TaskLine) -> None:
        self.title.setText(thing.title)
        self.state.setText(thing.state)
        self._tag.setText(thing.tag)
        set_role(self.state, thing.tone)
        self.detail.setText(thing.detail)
        self.bar.show_fraction(thing.fraction, thing.colour)
        for each, choice in zip(self.buttons, thing.buttons, strict=False):
            is_keyed = thing.is_next and choice.action == "roll"
            text = self._panel.commands.with_key(choice.text, "finish") if is_keyed else choice.text
            each.setText(text)
            each.setAccessibleName(f"{text}: {thing.title}")
            set_role(each, "primary" if choice.action == "roll" else "")
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(thing.buttons))
        self.more.setAccessibleName(f"More for {thing.title}")

    def _choose(self, index: int) -> None:
        assert self.line
        self._take(self.line.task, self.line.buttons[index].action)

    def _take(self, task: Task, action: TaskAction) -> None:
        if action == "try_again":
            self._panel.declare(task.plan)
        elif action in ("succeed", "fail"):
            self._controller.do(tasks.rule, task.id, action == "succeed")
        else:
            self._controller.do(_ACTIONS[action], task.id)

    def _fill_menu(self, menu: QMenu) -> None:
        assert self.line
        task = self.line.task
        for choice in self.line.menu:
            add_choice(menu, choice.text, partial(self._take, task, choice.action))
        menu.addSeparator()
        for visibility, text in VISIBILITY_CHOICES.items():
            choose = partial(self._controller.do, tasks.set_visibility, task_fact("began", task), visibility)
            add_choice(menu, text, choose, visibility == task.plan.visibility)


class TasksPanel(RowsCard[TaskLine]):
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
        self.present(task_lines(self._controller.snapshot))

    def next_waiting(self) -> Task | None:
        return next_waiting(self._controller.snapshot.play)

    def finish_next(self) -> None:
        if task := self.next_waiting():
            self._controller.do(tasks.resolve, task.id)

    def declare(self, again: Plan | None = None) -> None:
        from timekeeper.ui.party.task_dialog import TaskDialog  # Not needed to start.

        TaskDialog(self._controller, self.window(), again).open()
