"""The suggested Bad Stuff: take it, draw another, write over it or ignore it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from timekeeper.campaign.actions import bad_stuff
from timekeeper.rules.timers import Timer
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.widgets import add_choice, button, column, label, literal, pop_up, row, tip


class BadStuffRow(QWidget):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__()
        self._controller = controller
        self._suggested: object = None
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

    def _lights(self) -> list[Timer]:
        return [timer for timer in self._controller.snapshot.play.timers if timer.light and not timer.paused]

    def _choose_light(self) -> None:
        lights = self._lights()
        if len(lights) == 1:
            self._controller.do(bad_stuff.put_out, lights[0].id)
        else:
            pop_up(self, self._put_out.mapToGlobal(self._put_out.rect().bottomLeft()), self._fill_lights)

    def _fill_lights(self, menu: QMenu) -> None:
        for light in self._lights():
            add_choice(menu, light.title, partial(self._controller.do, bad_stuff.put_out, light.id))

    def _refresh(self) -> None:
        campaign = self._controller.campaign
        waiting = bad_stuff.undecided(campaign)
        if waiting:
            suggestion = bad_stuff.suggestion(campaign)
            if (waiting, suggestion) != self._suggested:
                self._suggested = (waiting, suggestion)
                self.edit.setText(suggestion)
                self.edit.setCursorPosition(0)
                self.edit.setToolTip(tip(suggestion))
            lights = self._lights()
            self._put_out.setText(
                literal(f"Put out {lights[0].title}", 28) if len(lights) == 1 else "Put out a light…"
            )
            self._put_out.setVisible(bool(lights))
        elif self.edit.hasFocus():
            self.window().setFocus()
        if self.parent():
            self.setVisible(waiting is not None)
