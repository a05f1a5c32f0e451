"""The days that a kind of repeat falls on, whatever the event's start and end. Events share patterns."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import ceil

from timekeeper.calendars.calendar import Calendar, YearMonth
from timekeeper.calendars.definition import LeapDay, Quarter
from timekeeper.calendars.moons import QuarterDays, phase_starts
from timekeeper.calendars.years import Kinds, Year

# A repeat that finds no day in this many of its years is taken never to happen again.
SEARCH_YEARS = 4_000
# So few years are quicker to go through one by one than to sort into kinds.
_FEW_YEARS = 8
_CACHED_YEARS = 32


class Pattern(ABC):
    """Each range is from `first` to `last`, both included, and is never empty."""

    @abstractmethod
    def between(self, first: int, last: int) -> Sequence[int]:
        """Its days, in order."""

    @abstractmethod
    def count(self, first: int, last: int) -> int: ...

    @abstractmethod
    def first_from(self, day: int) -> int | None: ...

    @abstractmethod
    def last_between(self, first: int, last: int) -> int | None: ...


class StepPattern(Pattern):
    def __init__(self, step: int, remainder: int) -> None:
        self._step, self._remainder = step, remainder

    def between(self, first: int, last: int) -> range:
        return range(self.first_from(first), last + 1, self._step)

    def count(self, first: int, last: int) -> int:
        return len(self.between(first, last))

    def first_from(self, day: int) -> int:
        return day + (self._remainder - day) % self._step

    def last_between(self, first: int, last: int) -> int | None:
        day = last - (last - self._remainder) % self._step
        return day if day >= first else None


class YearPattern(Pattern):
    """Worked out a year at a time, in the years whose index leaves `remainder` when divided by `every`.

    Over many years, only one year of each kind is worked out.
    """

    def __init__(self, calendar: Calendar, every: int = 1, remainder: int = 0) -> None:
        self._calendar = calendar
        self._indexes = StepPattern(every, remainder)
        self._every = every
        self._cache: dict[int, Sequence[int]] = {}
        # Events that share the pattern tend to ask the same question in turn.
        self._last_range: tuple[int, int, list[int]] = (1, 0, [])
        self._last_search: tuple[int, int | None] | None = None
        self._last_count = (1, 0, 0)
        self._last_whole_years = (range(0), 0)

    @abstractmethod
    def _days_in(self, year: Year) -> Sequence[int]: ...

    def _kinds(self, indexes: range) -> Kinds:
        """Years of one kind must have the same number of its days."""
        return self._calendar.years.kinds(indexes)

    def _total_in(self, indexes: range) -> int:
        return sum(len(self._days_at(index)) * count for index, count in self._kinds(indexes))

    def between(self, first: int, last: int) -> Sequence[int]:
        known_first, known_last, days = self._last_range
        if not known_first <= first <= last <= known_last:
            days = []
            for index in self._indexes_for(first, last):
                whole = self._days_at(index)
                days += whole[bisect_left(whole, first) : bisect_right(whole, last)]
            self._last_range = (first, last, days)
        return days[bisect_left(days, first) : bisect_right(days, last)]

    def count(self, first: int, last: int) -> int:
        if self._last_count[:2] != (first, last):
            indexes, total = self._indexes_for(first, last), 0
            cut_short: Sequence[int] = indexes
            if len(indexes) > _FEW_YEARS:
                cut_short, total = (*indexes[:2], indexes[-1]), self._count_in(indexes[2:-1])
            for days in map(self._days_at, cut_short):
                total += bisect_right(days, last) - bisect_left(days, first)
            self._last_count = (first, last, total)
        return self._last_count[2]

    def first_from(self, day: int) -> int | None:
        if self._last_search:
            asked, found = self._last_search
            if asked <= day and (found is None or day <= found):
                return found
        self._last_search = (day, self._search_from(day))
        return self._last_search[1]

    def last_between(self, first: int, last: int) -> int | None:
        indexes = self._indexes_for(first, last)
        for tried, index in enumerate(reversed(indexes)):
            days = self._days_at(index)
            if before := bisect_right(days, last):
                return days[before - 1] if days[before - 1] >= first else None
            if tried == _FEW_YEARS and not self.count(first, last):
                break
        return None

    def _search_from(self, day: int) -> int | None:
        start = self._indexes.first_from(self._calendar.years.holding(day - 1).index)
        indexes = range(start, start + SEARCH_YEARS * self._every, self._every)
        for days in map(self._days_at, indexes[:_FEW_YEARS]):
            if days and days[-1] >= day:
                return days[bisect_left(days, day)]
        if not self._count_in(indexes[_FEW_YEARS:]):
            return None
        later = (self._days_at(index) for index, _ in self._kinds(indexes[_FEW_YEARS:]))
        return next((days[0] for days in later if days), None)

    def _count_in(self, indexes: range) -> int:
        if self._last_whole_years[0] != indexes:
            self._last_whole_years = (indexes, self._total_in(indexes))
        return self._last_whole_years[1]

    def _indexes_for(self, first: int, last: int) -> range:
        # A stand-in for a missing last day of the year falls in the year after.
        years = self._calendar.years
        return self._indexes.between(years.holding(first - 1).index, years.holding(last).index)

    def _days_at(self, index: int) -> Sequence[int]:
        days = self._cache.get(index)
        if days is None:
            if len(self._cache) >= _CACHED_YEARS:
                self._cache.clear()
            days = self._cache[index] = self._days_in(self._calendar.years.at(index))
        return days


class _MonthPattern(YearPattern):
    """Worked out a month at a time. Months have far fewer kinds than years have, so those are counted."""

    @abstractmethod
    def _positions_in(self, year_month: YearMonth, is_true_month: bool) -> Sequence[int]:
        """Its days in the month or festival, from 0."""

    def _days_in(self, year: Year) -> list[int]:
        true_months = {year_month.id for year_month in self._calendar.true_months(year)}
        return [
            year_month.first_day + position
            for year_month in self._calendar.months_in(year)
            for position in self._positions_in(year_month, year_month.id in true_months)
        ]

    def _kinds(self, indexes: range) -> Kinds:
        return self._calendar.years.kinds(indexes, by_weekday=True)

    def _total_in(self, indexes: range) -> int:
        kinds = self._calendar.year_month_kinds(indexes)
        return sum(
            len(self._positions_in(year_month, is_true)) * count for year_month, is_true, count in kinds
        )


def _weekdays_in(year_month: YearMonth, column: int) -> Sequence[int]:
    length = len(year_month.week)
    if column >= length:
        return ()
    return year_month.shape.week_positions[(column - year_month.first_column) % length :: length]


class WeekdayPattern(_MonthPattern):
    """Follows the weekday into months whose week differs, where it has the same name."""

    def __init__(self, calendar: Calendar, week: tuple[str, ...], column: int) -> None:
        super().__init__(calendar)
        self._week, self._column = week, column

    def _positions_in(self, year_month: YearMonth, is_true_month: bool) -> Sequence[int]:
        if year_month.week == self._week:
            return _weekdays_in(year_month, self._column)
        name = self._week[self._column]
        return _weekdays_in(year_month, year_month.week.index(name)) if name in year_month.week else ()


class NthWeekdayPattern(_MonthPattern):
    def __init__(self, calendar: Calendar, nth: int, column: int, month: str) -> None:
        super().__init__(calendar)
        self._nth, self._column, self._month = nth, column, month

    def _positions_in(self, year_month: YearMonth, is_true_month: bool) -> Sequence[int]:
        if not (year_month.id == self._month if self._month else is_true_month):
            return ()
        positions, nth = _weekdays_in(year_month, self._column), self._nth
        return (positions[nth - 1 if nth > 0 else nth],) if len(positions) >= abs(nth) else ()


class MonthlyPattern(_MonthPattern):
    def __init__(self, calendar: Calendar, number: int, skip_short: bool) -> None:
        super().__init__(calendar)
        self._number, self._skip_short = number, skip_short

    def _positions_in(self, year_month: YearMonth, is_true_month: bool) -> Sequence[int]:
        position = year_month.shape.position_of(self._number)
        if not is_true_month or (position is None and self._skip_short):
            return ()
        return (year_month.days - 1 if position is None else position,)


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

    def _kinds(self, indexes: range) -> Kinds:
        return self._calendar.years.kinds(indexes, self._month)

    def _days_in(self, year: Year) -> tuple[int, ...]:
        layout, which = year.layout, self._which
        index = layout.indexes.get(self._month)
        if index is not None:
            shape, first_day = layout.shapes[index], year.first_day + layout.offsets[index]
            if isinstance(which, int):
                if (position := shape.position_of(which)) is not None:
                    return (first_day + position,)
            elif (position := shape.leap_starts.get(which[0])) is not None:
                return (first_day + position + which[1],)
        if self._if_missing == "skip":
            return ()
        after = None if isinstance(which, int) else which[0].after
        before = self._calendar.nearest_day_in(year, self._month, layout.days if after is None else after)
        return (before + (self._if_missing == "after"),)


class MoonPattern(YearPattern):
    def __init__(self, calendar: Calendar, moon: str, quarter: Quarter) -> None:
        super().__init__(calendar)
        self._moon = found = next((each for each in calendar.definition.moons if each.name == moon), None)
        self._quarter = quarter
        self._starts = phase_starts(found, quarter) if found else []
        self._restart_years = found.restart_years if found else 0
        self._restarts_late = bool(found and found.restart_late)
        if self._restarts_late and self._restart_years == 1:
            self._restart_years = 0

    def count(self, first: int, last: int) -> int:
        return super().count(first, last) if self._restart_years else len(self._days(range(first, last + 1)))

    def _search_from(self, day: int) -> int | None:
        if self._restart_years or not self._moon:
            return super()._search_from(day)
        cycle = len(self._moon.daily_phases) or ceil(self._moon.cycle)
        days = self._days(range(day, day + cycle + 1))
        return days[0] if days else None

    def _kinds(self, indexes: range) -> Kinds:
        if self._restart_years and self._restarts_late:
            return [(index, 1) for index in indexes]
        return self._calendar.years.kinds_in_rounds(indexes, self._restart_years or 1)

    def _days_in(self, year: Year) -> Sequence[int]:
        return self._days(range(year.first_day, year.end))

    def _days(self, days: range) -> Sequence[int]:
        """They lie within one year, unless the moon never restarts."""
        return (
            QuarterDays(self._calendar, self._moon, self._quarter, self._starts, days) if self._moon else ()
        )
