"""When one event starts, in one calendar."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from timekeeper.calendars import patterns
from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Event, EveryDays, Monthly, NthWeekday, Repeat, Weekly, Yearly
from timekeeper.calendars.festivals import Festival, first_days
from timekeeper.calendars.patterns import Pattern
from timekeeper.calendars.years import Kinds, Year

SharedPatterns = dict[Hashable, Pattern]

_EVERY_DAY = patterns.StepPattern(1, 0)


class Schedule:
    """A date that the calendar lacks, as after an edit, stands for the nearest one that it has."""

    __slots__ = ("_day_seconds", "event", "extra_days", "first", "last", "pattern", "time")

    def __init__(self, calendar: Calendar, event: Event, shared: SharedPatterns | None = None) -> None:
        self.event = event
        self._day_seconds = day_seconds = calendar.day_seconds
        self.time = min(event.time, day_seconds - 1) if event.time else 0
        # How many days after its first an occurrence covers.
        self.extra_days = (self.time + event.length - 1) // day_seconds if event.length else 0
        self.first = self.last = start = calendar.nearest_day(event.start)
        self.pattern: Pattern = _EVERY_DAY
        repeat = event.repeat
        if repeat and (key := _pattern_key(calendar, event, repeat, start)):
            shared = {} if shared is None else shared
            self.pattern = shared.get(key) or shared.setdefault(key, key[0](*key[1:]))
            self.first = calendar.first_day if repeat.also_before else start
            self.last = calendar.nearest_day(repeat.until) if repeat.until else calendar.last_day

    def days_between(self, first: int, last: int) -> Sequence[int]:
        first, last = max(first, self.first), min(last, self.last)
        return self.pattern.between(first, last) if first <= last else ()

    def count_between(self, first: int, last: int) -> int:
        first, last = max(first, self.first), min(last, self.last)
        return self.pattern.count(first, last) if first <= last else 0

    def days_starting(self, after: int, until: int) -> Sequence[int]:
        """The days of the starts later than the moment `after`, up to and including `until`."""
        return self.days_between(*self._days_within(after, until))

    def count_starting(self, after: int, until: int) -> int:
        return self.count_between(*self._days_within(after, until))

    def carried_into(self, first: int, last: int) -> range:
        """The days of an occurrence that began before `first` and covers it, as far as `last`."""
        earliest, latest = max(first - self.extra_days, self.first), min(first - 1, self.last)
        start = self.pattern.last_between(earliest, latest) if earliest <= latest else None
        if start is None:
            return range(0)
        last = min(start + self.extra_days, last)
        following = self.days_between(first, last)
        stop = following[0] if following else last + 1
        return range(start, stop) if stop > first else range(0)

    def _days_within(self, after: int, until: int) -> tuple[int, int]:
        return (after - self.time) // self._day_seconds + 1, (until - self.time) // self._day_seconds

    def moment_on(self, day: int) -> int:
        return day * self._day_seconds + self.time

    def next_start(self, after: int) -> int | None:
        earliest = (after - self.time) // self._day_seconds + 1
        if earliest > self.last:
            return None
        day = self.pattern.first_from(max(earliest, self.first))
        return None if day is None or day > self.last else day * self._day_seconds + self.time


class _FestivalPattern(patterns.YearPattern):
    def __init__(self, calendar: Calendar, festival: Festival) -> None:
        super().__init__(calendar)
        self._month, self._leaps = festival.start.month, festival.leaps

    def _days_in(self, year: Year) -> list[int]:
        return first_days(year, self._month, self._leaps)

    def _kinds(self, indexes: range) -> Kinds:
        return self._calendar.years.kinds(indexes, self._month)


class _GivingWay(Pattern):
    """A festival's days, but for those that one of its twins covers."""

    def __init__(self, calendar: Calendar, festival: Festival) -> None:
        self._all = _FestivalPattern(calendar, festival)
        self._twins = [Schedule(calendar, twin) for twin in festival.twins]

    def between(self, first: int, last: int) -> list[int]:
        return [day for day in self._all.between(first, last) if not self._is_taken(day)]

    def count(self, first: int, last: int) -> int:
        shared_first = max(first, min(twin.first for twin in self._twins))
        shared_last = min(last, max(twin.last + twin.extra_days for twin in self._twins))
        shared = self._all.between(shared_first, shared_last) if shared_first <= shared_last else ()
        return self._all.count(first, last) - sum(map(self._is_taken, shared))

    def first_from(self, day: int) -> int | None:
        for _ in range(patterns.SEARCH_YEARS):
            found = self._all.first_from(day)
            if found is None or not self._is_taken(found):
                return found
            day = found + 1
        return None

    def last_between(self, first: int, last: int) -> int | None:
        return max(self.between(first, last), default=None)

    def _is_taken(self, day: int) -> bool:
        return any(twin.count_between(day - twin.extra_days, day) for twin in self._twins)


def _pattern_key(
    calendar: Calendar, event: Event, repeat: Repeat, start: int
) -> tuple[Callable[..., Pattern], *tuple[Any, ...]] | None:
    """A pattern's class and arguments; None if the start date gives the repeat nothing to follow."""
    if isinstance(event, Festival):
        return _GivingWay if event.twins else _FestivalPattern, calendar, event
    if isinstance(repeat, EveryDays):
        return patterns.StepPattern, repeat.days, start % repeat.days
    if isinstance(repeat, NthWeekday):
        return patterns.NthWeekdayPattern, calendar, repeat.nth, repeat.weekday, repeat.month
    if not isinstance(repeat, (Weekly, Monthly, Yearly)):
        return patterns.MoonPattern, calendar, repeat.moon, repeat.phase
    year_month = calendar.month_of(start)
    if isinstance(repeat, Weekly):
        column = year_month.column(start)
        return None if column is None else (patterns.WeekdayPattern, calendar, year_month.week, column)
    position = start - year_month.first_day
    number = year_month.shape.numbers[position]
    if isinstance(repeat, Monthly):
        return None if number is None else (patterns.MonthlyPattern, calendar, number, repeat.skip_short)
    leap = year_month.shape.leaps[position]
    which = (leap, position - year_month.shape.leap_starts[leap]) if leap and leap.name else number
    remainder = calendar.years.index_of(year_month.year) % repeat.every
    return patterns.YearlyPattern, calendar, year_month.id, which, repeat.every, remainder, repeat.if_missing
