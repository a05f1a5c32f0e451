"""The right-hand card: the clock, the month, and what is coming up."""

from PySide6.QtWidgets import QFrame

from timekeeper.ui.calendar import clock
from timekeeper.ui.desk import Desk
from timekeeper.ui.widgets import column


class CalendarPanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("role", "card")
        self.clock = clock.Clock(desk, self.setFocus)
        self.setLayout(column(self.clock, None, margins=(16, 10)))
        desk.changed.connect(self.clock.refresh)
        self.clock.refresh()

    def selected_day(self) -> int:
        return self._desk.scene.today

    def skip_hour(self) -> None:
        clock.HOUR.take(self._desk)

    def rest(self) -> None:
        clock.REST.take(self._desk)

    def to_dawn(self) -> None:
        clock.DAWN.take(self._desk)

    def to_dusk(self) -> None:
        clock.DUSK.take(self._desk)
