"""The suggested Bad Stuff: take it, draw another, write over it or ignore it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from timekeeper.campaign.actions import bad_stuff
from timekeeper.presenters.bad_stuff import BadStuffChoice, bad_stuff_choice
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.widgets import add_choice, button, column, label, literal, pop_up, row, tip


class BadStuffRow(QWidget):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__()
        self._controller = controller
        # Kept once it is decided, so that undo brings back what the GM wrote.
        self._choice: BadStuffChoice | None = None
        self.edit = QLineEdit()
        self.edit.setAccessibleName("Suggested Bad Stuff")
        self.edit.setPlaceholderText("Write what happens")
        self.edit.returnPressed.connect(self.take)
        self._put_out = button("", self._choose_light, size="small")
        buttons = row(
            button(commands.with_key("Take it", "take"), self.take, "primary", "small"),
            button("Draw another", lambda: controller.do(bad_stuff.draw_another), size="small"),
            self._put_out,
            button("Ignore", lambda: controller.do(bad_stuff.ignore), size="small"),
            None,
            label("secret until taken", "small"),
            spacing=6,
        )
        lines = column(self.edit, buttons, spacing=4)
        lines.setContentsMargins(0, 0, 0, 4)
        self.setLayout(lines)
        controller.changed.connect(self._refresh)
        self._refresh()

    def take(self) -> None:
        self._controller.do(bad_stuff.take, self.edit.text())

    def _lights(self) -> tuple[tuple[str, str], ...]:
        return self._choice.lights if self._choice else ()

    def _choose_light(self) -> None:
        lights = self._lights()
        if len(lights) == 1:
            self._controller.do(bad_stuff.put_out, lights[0][0])
        else:
            pop_up(self, self._put_out.mapToGlobal(self._put_out.rect().bottomLeft()), self._fill_lights)

    def _fill_lights(self, menu: QMenu) -> None:
        for light_id, title in self._lights():
            add_choice(menu, title, partial(self._controller.do, bad_stuff.put_out, light_id))

    def _refresh(self) -> None:
        choice = bad_stuff_choice(self._controller.snapshot)
        if choice:
            before, self._choice = self._choice, choice
            if before is None or choice.suggestion != before.suggestion:
                self.edit.setText(choice.suggestion.text)
                self.edit.setCursorPosition(0)
                self.edit.setToolTip(tip(choice.suggestion.text))
            self._put_out.setText(literal(choice.put_out, 28))
            self._put_out.setVisible(bool(choice.lights))
        elif self.edit.hasFocus():
            self.window().setFocus()
        if self.parent():
            self.setVisible(choice is not None)
