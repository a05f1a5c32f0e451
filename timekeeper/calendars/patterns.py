"""The days that a kind of repeat falls on, whatever the event's start and end. Events share patterns."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from timekeeper.calendars.calendar import Calendar, Span
from timekeeper.calendars.definition import LeapDay, Quarter
from timekeeper.calendars.moons import quarter_days
from timekeeper.calendars.years import Year

# A repeat that finds no day in this many of its years is taken never to happen again.
_SEARCH_YEARS = 4_000
_CACHED_YEARS = 256


class Pattern(ABC):
    @abstractmethod
    def between(self, first: int, last: int) -> Sequence[int]:
        """Its days from `first` to `last`, in order."""

    @abstractmethod
    def first_from(self, day: int) -> int | None: ...


class StepPattern(Pattern):
    def __init__(self, step: int, remainder: int) -> None:
        self._step, self._remainder = step, remainder

    def between(self, first: int, last: int) -> range:
        return range(self.first_from(first), last + 1, self._step)

    def first_from(self, day: int) -> int:
        return day + (self._remainder - day) % self._step


class YearPattern(Pattern):
    """Worked out a year at a time, in the years whose index leaves `remainder` when divided by `every`."""

    def __init__(self, calendar: Calendar, every: int = 1, remainder: int = 0) -> None:
        self._calendar = calendar
        self._indexes = StepPattern(every, remainder)
        self._every = every
        self._cache: dict[int, Sequence[int]] = {}
        # Events that share the pattern tend to ask the same question in turn.
        self._last_range: tuple[int, int, list[int]] = (1, 0, [])
        self._last_search: tuple[int, int | None] | None = None

    @abstractmethod
    def _days_in(self, year: Year) -> Sequence[int]: ...

    def _days_at(self, index: int) -> Sequence[int]:
        days = self._cache.get(index)
        if days is None:
            if len(self._cache) >= _CACHED_YEARS:
                self._cache.clear()
            days = self._cache[index] = self._days_in(self._calendar.years.at(index))
        return days

    def between(self, first: int, last: int) -> Sequence[int]:
        known_first, known_last, days = self._last_range
        if not known_first <= first <= last <= known_last:
            # A stand-in for a missing last day of the year falls in the year after.
            years = self._calendar.years
            indexes = self._indexes.between(years.holding(first - 1).index, years.holding(last).index)
            days = [day for index in indexes for day in self._days_at(index)]
            self._last_range = (first, last, days)
        return days[bisect_left(days, first) : bisect_right(days, last)]

    def first_from(self, day: int) -> int | None:
        if self._last_search:
            asked, found = self._last_search
            if asked <= day and (found is None or day <= found):
                return found
        found = None
        start = self._indexes.first_from(self._calendar.years.holding(day - 1).index)
        for index in range(start, start + _SEARCH_YEARS * self._every, self._every):
            days = self._days_at(index)
            if days and days[-1] >= day:
                found = days[bisect_left(days, day)]
                break
        self._last_search = (day, found)
        return found


def _weekdays_in(span: Span, column: int) -> Sequence[int]:
    length = len(span.week)
    if column >= length:
        return ()
    if span.shape.days_in_week == span.days:
        return range(span.first_day + (column - span.first_column) % length, span.last_day + 1, length)
    return [day for day in range(span.first_day, span.last_day + 1) if span.column(day) == column]


class WeekdayPattern(YearPattern):
    """Follows the weekday into months whose week differs, where it has the same name."""

    def __init__(self, calendar: Calendar, week: tuple[str, ...], column: int) -> None:
        super().__init__(calendar)
        self._week, self._column = week, column

    def _days_in(self, year: Year) -> list[int]:
        name = self._week[self._column]
        days: list[int] = []
        for span in self._calendar.spans_in(year):
            if span.week == self._week:
                days += _weekdays_in(span, self._column)
            elif name in span.week:
                days += _weekdays_in(span, span.week.index(name))
        return days


class NthWeekdayPattern(YearPattern):
    def __init__(self, calendar: Calendar, nth: int, column: int, month: str) -> None:
        super().__init__(calendar)
        self._nth, self._column, self._month = nth, column, month

    def _days_in(self, year: Year) -> list[int]:
        if self._month:
            spans = [span for span in self._calendar.spans_in(year) if span.id == self._month]
        else:
            spans = self._calendar.true_months(year)
        place = self._nth - 1 if self._nth > 0 else self._nth
        candidates = (_weekdays_in(span, self._column) for span in spans)
        return [days[place] for days in candidates if len(days) >= abs(self._nth)]


class MonthlyPattern(YearPattern):
    def __init__(self, calendar: Calendar, number: int, skip_short: bool) -> None:
        super().__init__(calendar)
        self._number, self._skip_short = number, skip_short

    def _days_in(self, year: Year) -> list[int]:
        days = []
        for span in self._calendar.true_months(year):
            day = span.day_numbered(self._number)
            if day is not None or not self._skip_short:
                days.append(span.last_day if day is None else day)
        return days


class YearlyPattern(YearPattern):
    """`which` is a day's number, or a named leap day and how far into it."""

    def __init__(
        self,
        calendar: Calendar,
        month: str,
        which: int | tuple[LeapDay, int],
        every: int,
        remainder: int,
        if_missing: str,
    ) -> None:
        super().__init__(calendar, every, remainder)
        self._month, self._which, self._if_missing = month, which, if_missing

    def _days_in(self, year: Year) -> tuple[int, ...]:
        layout, which = year.layout, self._which
        place = layout.places.get(self._month)
        if place is not None:
            shape, first_day = layout.shapes[place], year.first_day + layout.offsets[place]
            if isinstance(which, int):
                if which in shape.numbers:
                    return (first_day + shape.numbers.index(which),)
            elif which[0] in shape.leaps:
                return (first_day + shape.leaps.index(which[0]) + which[1],)
        if self._if_missing == "skip":
            return ()
        after = None if isinstance(which, int) else which[0].after
        before = self._calendar.nearest_day_in(year, self._month, layout.days if after is None else after)
        return (before + (self._if_missing == "after"),)


class MoonPattern(YearPattern):
    def __init__(self, calendar: Calendar, moon: str, quarter: Quarter) -> None:
        super().__init__(calendar)
        self._moon = next((each for each in calendar.definition.moons if each.name == moon), None)
        self._quarter = quarter

    def _days_in(self, year: Year) -> list[int]:
        return quarter_days(self._calendar, self._moon, self._quarter, year) if self._moon else []
