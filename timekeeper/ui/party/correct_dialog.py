"""Changes an open task's name, check or length."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from timekeeper.campaign.actions import tasks
from timekeeper.campaign.change import cleaned
from timekeeper.rules.tasks import Task
from timekeeper.rules.working import shortest_bonus, why_not_change_length
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.check_fields import CheckFields
from timekeeper.ui.kit.forms import Dialog, Field, TextField


class CorrectTaskDialog(Dialog):
    def __init__(self, controller: GameController, parent: QWidget, task: Task) -> None:
        super().__init__(parent, "Correct the task", 480)
        self._controller = controller
        self._task = task
        self.name = TextField("Task", task.plan.name)
        self.check = CheckFields("Check", task.plan.check or controller.campaign.house.default_check)
        self.no_roll = QCheckBox("No roll needed")
        self.no_roll.toggled.connect(self.check.setDisabled)
        self.no_roll.setChecked(task.plan.check is None)
        self.length = QComboBox()
        for part in (self.name, self._length_field(), self.check, self.no_roll):
            self.body.addWidget(part)
        self.add_buttons("Save")
        self.name.edit.selectAll()

    def submit(self) -> None:
        with self.name.reading():
            name = cleaned(self.name.text(), "task's name")
        check = None if self.no_roll.isChecked() else self.check.check()
        self._controller.apply(tasks.correct, self._task.id, name, check, self.length.currentData())

    def _length_field(self) -> Field:
        task = self._task
        if reason := why_not_change_length(task):
            self.length.addItem(task.length, task.plan.bonus)
            self.length.setEnabled(False)
            return Field("How long", self.length, reason)
        lengths = task.plan.lengths(self._controller.snapshot.rules)
        for bonus in range(min(shortest_bonus(task), task.plan.bonus), len(lengths)):
            self.length.addItem(lengths[bonus].words(), bonus)
        self.length.setCurrentIndex(self.length.findData(task.plan.bonus))
        return Field("How long", self.length, "The time already worked is kept." if task.worked else "")
