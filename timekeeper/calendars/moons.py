"""Where a moon is in its cycle. Each quarter belongs to the one day that is closest to it."""

from math import ceil, floor

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import QUARTERS, Moon, Quarter
from timekeeper.calendars.years import Year

# Keeps a quarter that falls exactly between two days from wandering with rounding error.
_NUDGE = 1e-6


def fraction_on(calendar: Calendar, moon: Moon, day: int) -> float:
    """0 is new and 0.5 full."""
    age = day - _origin(calendar, moon, calendar.years.holding(day))
    if moon.daily_phases:
        return moon.daily_phases[floor(age) % len(moon.daily_phases)] % 1
    return age / moon.cycle % 1


def quarter_days(
    calendar: Calendar,
    moon: Moon,
    quarter: Quarter,
    year: Year,
    days: range | None = None,
    whole: bool = False,
) -> list[int]:
    """The days of `year` (or just of its `days`) on which the moon reaches `quarter`.

    With `whole`, every day for which it stays there.
    """
    days = range(year.first_day, year.end) if days is None else days
    origin = _origin(calendar, moon, year)
    place = QUARTERS.index(quarter)
    if moon.daily_phases:
        phases = moon.daily_phases

        def is_there(day: int) -> bool:
            return phases[floor(day - origin) % len(phases)] % 1 == place / 4

        return [day for day in days if is_there(day) and (whole or not is_there(day - 1))]
    width = moon.full_days if whole and quarter == "full" else 1
    opens = origin + moon.cycle * place / 4 - width / 2 - _NUDGE
    found: list[int] = []
    for cycle in range(floor((days.start - opens) / moon.cycle) - 1, ceil((days.stop - opens) / moon.cycle)):
        start = opens + cycle * moon.cycle
        found += range(max(ceil(start), days.start), min(ceil(start + width), days.stop))
    return found


def _origin(calendar: Calendar, moon: Moon, year: Year) -> float:
    """The new moon that this year counts from, as a fractional day number."""
    if moon.restart_years:
        years_in = year.index % moon.restart_years
        if years_in or not moon.restart_late:
            opening = calendar.years.at(year.index - years_in)
            day = calendar.nearest_day_in(opening, moon.new_moon.month, moon.new_moon.day)
            return day + moon.shift - years_in / moon.restart_years
    return calendar.nearest_day(moon.new_moon) + moon.shift
