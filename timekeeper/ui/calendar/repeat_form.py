"""How an event repeats."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import (
    MAX_EVENT_DAYS,
    MAX_YEAR,
    QUARTERS,
    EveryDays,
    Monthly,
    NthWeekday,
    OnMoon,
    Repeat,
    Weekly,
    Yearly,
)
from timekeeper.calendars.wording import ordinal
from timekeeper.campaign.moments import nth_weekday_of
from timekeeper.errors import RefusedError
from timekeeper.ui.calendar.fields import Choice, DateField
from timekeeper.ui.kit.forms import Field, NumberField
from timekeeper.ui.kit.widgets import column, row

_KINDS: dict[type | None, str] = {
    None: "Once",
    EveryDays: "Every few days",
    Weekly: "Weekly",
    Monthly: "Monthly",
    Yearly: "Yearly",
    NthWeekday: "On the nth weekday",
    OnMoon: "On a moon's phase",
}
_IF_MISSING = {"skip": "Leave it out", "before": "The day before", "after": "The day after"}
_IF_SHORT = {False: "On its last day", True: "Leave it out"}


class RepeatForm(QWidget):
    edited = Signal()

    def __init__(self, calendar: Calendar, start: DateField, repeat: Repeat | None) -> None:
        super().__init__()
        self._calendar, self._start = calendar, start
        definition = calendar.definition
        kinds = [(kind, name) for kind, name in _KINDS.items() if kind is not OnMoon or definition.moons]
        self.kind = Choice("Repeats", kinds, letters=15)
        months = [("", "Every month"), *((month.id, month.name) for month in definition.months)]
        self.nth = Choice("Which", [*((nth, ordinal(nth)) for nth in range(1, 6)), (-1, "Last")], letters=2)
        self.weekday, self.month = Choice("Weekday", letters=6), Choice("Of", months)
        self.phase = Choice("Phase", ((phase, phase.capitalize()) for phase in QUARTERS))
        # For each kind of repeat, the control behind each of its fields.
        self.controls: dict[type, dict[str, NumberField | Choice]] = {
            EveryDays: {"days": NumberField("Days apart", calendar.week_days, 1, MAX_EVENT_DAYS)},
            Weekly: {},
            Monthly: {"skip_short": Choice("In a month too short for it", _IF_SHORT.items())},
            Yearly: {
                "every": NumberField("Years apart", 1, 1, MAX_YEAR),
                "if_missing": Choice("In a year without that day", _IF_MISSING.items()),
            },
            NthWeekday: {"nth": self.nth, "weekday": self.weekday, "month": self.month},
            OnMoon: {
                "moon": Choice("Moon", ((moon.name, moon.name) for moon in definition.moons)),
                "phase": self.phase,
            },
        }
        self.also_before, self.ends = QCheckBox("Also before this date"), QCheckBox("Stops")
        last = calendar.nearest_day(repeat.until) if repeat and repeat.until else start.peek()
        self.until = DateField("Last day", calendar, last)
        self._fields = {
            kind: [self._field(each) for each in named.values()] for kind, named in self.controls.items()
        }
        particulars = [(field, 1) for fields in self._fields.values() for field in fields]
        self._bounds = QWidget()
        self._bounds.setLayout(row(self.also_before, self.ends, (self.until, 1), spacing=14))
        self.setLayout(column(row(Field("Repeats", self.kind), *particulars), self._bounds))
        self._show(repeat)
        self.kind.activated.connect(self._kind_chosen)
        self.month.activated.connect(self._offer_weekdays)
        for signal in (self.also_before.toggled, self.ends.toggled, self.until.edited):
            signal.connect(self._tell)

    def value(self, complain: bool = True) -> Repeat | None:
        kind = self.kind.value()
        if kind is None:
            return None
        fields: dict[str, Any] = {name: control.value() for name, control in self.controls[kind].items()}
        if self.ends.isChecked():
            fields["until"] = self._calendar.date_of(self.until.value() if complain else self.until.peek())
        repeat: Repeat = kind(also_before=self.also_before.isChecked(), **fields)
        return repeat

    def _field(self, control: NumberField | Choice) -> Field:
        if isinstance(control, NumberField):
            control.edit.textChanged.connect(self._tell)
            return control
        control.activated.connect(self._tell)
        return Field(control.accessibleName(), control)

    def _show(self, repeat: Repeat | None) -> None:
        self.phase.set_value("full")
        if isinstance(repeat, NthWeekday):
            self.month.set_value(repeat.month)
        self._offer_weekdays()
        if repeat:
            self.kind.set_value(type(repeat), _KINDS[type(repeat)])
            for name, control in self.controls[type(repeat)].items():
                control.set_value(getattr(repeat, name))
            self.also_before.setChecked(repeat.also_before)
            self.ends.setChecked(repeat.until is not None)
        self._tell()

    def _kind_chosen(self) -> None:
        # The date, if it can be read, is the best guess at which weekday is meant.
        with suppress(RefusedError):
            if self.kind.value() is NthWeekday and (
                index := nth_weekday_of(self._calendar, self._start.peek())
            ):
                self.nth.set_value(index[0], ordinal(index[0]))
                self.weekday.set_value(index[1], f"Weekday {index[1] + 1}")
        self._tell()

    def _offer_weekdays(self) -> None:
        definition, chosen = self._calendar.definition, max(0, self.weekday.currentIndex())
        own = next((month.weekdays for month in definition.months if month.id == self.month.value()), ())
        self.weekday.offer(enumerate(own or definition.weekdays))
        self.weekday.setCurrentIndex(min(chosen, self.weekday.count() - 1))
        self.edited.emit()

    def _tell(self) -> None:
        for kind, fields in self._fields.items():
            for field in fields:
                field.setVisible(kind is self.kind.value())
        self._bounds.setVisible(self.kind.value() is not None)
        self.until.setEnabled(self.ends.isChecked())
        self.edited.emit()
