"""Finds a day in the month grid from a few typed words. No time passes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from timekeeper.calendars.wording import format_date, format_day
from timekeeper.campaign.time_parsing import parse_day
from timekeeper.errors import RefusedError
from timekeeper.presenters.moments import days_away_words
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.forms import Dialog, TextField
from timekeeper.ui.kit.widgets import ElidedLabel


class GoToDialog(Dialog):
    # A day number, which can be too large for Qt's int.
    found = Signal(object)

    def __init__(self, controller: GameController, parent: QWidget | None) -> None:
        super().__init__(parent, "Go to a date", 420)
        self._snapshot = snapshot = controller.snapshot
        calendar, today = snapshot.calendar, snapshot.today
        example = f"{format_day(calendar, today)} {calendar.date_of(today).year}"
        hint = "A date, a month, a year, a weekday or an event. No time passes."
        self.date = TextField("Date", placeholder=example, hint=hint)
        self.reading = ElidedLabel(role="strong")
        self.body.addWidget(self.date)
        self.body.addWidget(self.reading)
        self.add_buttons("Go")
        self.date.edit.textChanged.connect(self._preview)

    def submit(self) -> None:
        with self.date.reading():
            if not self.date.text():
                raise RefusedError("Type a date.")
            day = parse_day(self._snapshot, self.date.text())
        self.found.emit(day)

    def _preview(self) -> None:
        self.date.complain("")
        try:
            day = parse_day(self._snapshot, self.date.text())
        except RefusedError:
            self.reading.setText("")
        else:
            self.reading.setText(
                f"{format_date(self._snapshot.calendar, day)} · {days_away_words(self._snapshot, day)}"
            )
