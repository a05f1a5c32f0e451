"""Recognises the real Gregorian calendar by its structure, whatever it and its months are called."""

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.year_rules import GREGORIAN, parse_rule, weights_of

MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_gregorian(calendar: Calendar) -> bool:
    """If so, day number `n` from year 1 on is `datetime.date.fromordinal(n + 1)`, on the same weekday."""
    definition = calendar.definition
    months, leaps = definition.months, definition.leap_days
    if tuple(month.days for month in months) != MONTH_DAYS or len(leaps) != 1:
        return False
    leap = leaps[0]
    clock = (definition.hours_in_day, definition.minutes_in_hour, definition.seconds_in_minute)
    return (
        all(
            m.in_week and not (m.years or m.weekdays or m.day_offset) and m.first_weekday is None
            for m in months
        )
        and (leap.month, leap.days, leap.in_week, leap.adds_weekday) == (months[1].id, 1, True, "")
        and leap.after in (None, MONTH_DAYS[1])
        and weights_of(parse_rule(leap.years)) == weights_of(parse_rule(GREGORIAN))
        and (calendar.week_days, *clock) == (7, 24, 60, 60)
        and not (definition.week_restarts or definition.short_years)
        # Day 0 was a Monday, and a week opens on Monday or on Sunday.
        and calendar.month_of(0).column(0) in (0, 1)
    )
