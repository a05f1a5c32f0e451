"""One row of the party: a task with the buttons for what it waits for, or a character who has none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from timekeeper.campaign.actions import party, tasks
from timekeeper.presenters.party import PartyLine
from timekeeper.presenters.tasks import VISIBILITY_CHOICES, TaskAction, TaskLine
from timekeeper.rules.party import Character
from timekeeper.rules.passing import task_fact
from timekeeper.rules.tasks import Task
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.rows import CardRow
from timekeeper.ui.kit.theme import px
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

_WIDEST_NAME = 84
_GAP = 6
# In a narrower row, the buttons need the room under the name.
_ROOMY = 500
_BUTTONS = 3
_ACTIONS: dict[TaskAction, Callable[..., str]] = {
    "roll": tasks.resolve,
    "carry_on": tasks.carry_on,
    "unaffected": tasks.rule_unaffected,
    "interrupt": tasks.interrupt,
    "pause": tasks.pause,
    "abandon": tasks.abandon,
}


class PartyRow(CardRow[PartyLine]):
    def __init__(
        self, controller: GameController, commands: CommandSet, start_task: Callable[[str, str], object]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._commands = commands
        self._start_task = start_task
        self.who = ElidedLabel(role="strong")
        self.who.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.title = ElidedLabel()
        self.state = label()
        self._tag = label(role="secret")
        self.detail = ElidedLabel(role="small")
        self.bar = Bar(4)
        self.buttons = [button("", partial(self._choose, index), size="small") for index in range(_BUTTONS)]
        self.more = ChevronButton("", "More", self._fill_menu, "slim")
        self._controls = QWidget()
        gauge = column(self.detail, self.bar, spacing=2, margins=(0, 1))
        self._controls.setLayout(row((gauge, 1), *self.buttons, spacing=5))
        words = row(self.who, (self.title, 1), self._tag, self.state, spacing=_GAP)
        layout = row((column(words, self._controls, spacing=0), 1), spacing=2)
        layout.addWidget(self.more, 0, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout)

    def present(self, thing: PartyLine) -> None:
        self.is_slim = thing.work is None
        self.who.setText(thing.who)
        self.who.setVisible(bool(thing.name_letters))
        self._fit()
        self.title.setText(thing.title)
        set_role(self.title, "muted" if self.is_slim else "" if thing.name_letters else "strong")
        self.state.setText(thing.work.state if thing.work else "")
        self._tag.setText(thing.work.tag if thing.work else "")
        self._controls.setVisible(not self.is_slim)
        self.setCursor(Qt.CursorShape.PointingHandCursor if self.is_slim else Qt.CursorShape.ArrowCursor)
        self.more.setAccessibleName(f"More for {thing.work.title if thing.work else thing.who}")
        if thing.work:
            self._present_work(thing.work)
        else:
            self.bar.show_fraction(0, "accent")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        letters = self.line.name_letters if self.line else 0
        width = px(min(_WIDEST_NAME, 12 + 9 * letters))
        self.who.setFixedWidth(width)
        indent = width + _GAP if letters and self.width() >= px(_ROOMY) else 0
        self._controls.setContentsMargins(indent, 0, 0, 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_slim and self.line and event.button() == Qt.MouseButton.LeftButton:
            self._start_task(self.line.who, "")

    def _present_work(self, work: TaskLine) -> None:
        set_role(self.state, work.tone)
        self.detail.setText(work.detail)
        self.bar.show_fraction(work.fraction, work.colour)
        for each, choice in zip(self.buttons, work.buttons, strict=False):
            is_keyed = work.is_next and choice.action == "roll"
            text = self._commands.with_key(choice.text, "finish") if is_keyed else choice.text
            each.setText(text)
            each.setAccessibleName(f"{text}: {work.title}")
            set_role(each, "primary" if choice.action == "roll" else "")
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(work.buttons))

    def _choose(self, index: int) -> None:
        assert self.line
        assert self.line.work
        self._take(self.line.work.task, self.line.work.buttons[index].action)

    def _take(self, task: Task, action: TaskAction) -> None:
        if action == "try_again":
            from timekeeper.ui.party.task_dialog import TaskDialog  # Not needed to start.

            TaskDialog(self._controller, self.window(), task.plan).open()
        elif action in ("succeed", "fail"):
            self._controller.do(tasks.rule, task.id, action == "succeed")
        else:
            self._controller.do(_ACTIONS[action], task.id)

    def _fill_menu(self, menu: QMenu) -> None:
        assert self.line
        if self.line.work:
            self._offer_for_task(menu, self.line.work)
            menu.addSeparator()
        if self.line.character:
            self._offer_for_character(menu, self.line.character)

    def _offer_for_task(self, menu: QMenu, work: TaskLine) -> None:
        task = work.task
        for choice in work.menu:
            add_choice(menu, choice.text, partial(self._take, task, choice.action))
        add_choice(menu, "Correct…", partial(self._correct, task))
        menu.addSeparator()
        for visibility, text in VISIBILITY_CHOICES.items():
            choose = partial(self._controller.do, tasks.set_visibility, task_fact("began", task), visibility)
            add_choice(menu, text, choose, visibility == task.plan.visibility)

    def _offer_for_character(self, menu: QMenu, character: Character) -> None:
        name, do = character.name, self._controller.do
        add_choice(menu, "Start a task…", partial(self._start_task, name, ""))
        if character.away:
            add_choice(menu, "Bring back", partial(do, party.bring_back, name))
        add_choice(menu, "Away until…" if character.away else "Send away…", partial(self._send_away, name))

    def _correct(self, task: Task) -> None:
        from timekeeper.ui.party.correct_dialog import CorrectTaskDialog

        CorrectTaskDialog(self._controller, self.window(), task).open()

    def _send_away(self, name: str) -> None:
        from timekeeper.ui.party.away_dialog import AwayDialog

        AwayDialog(self._controller, self.window(), name).open()
