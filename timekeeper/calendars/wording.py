"""Dates and times in words, and times as people type them."""

from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Era
from timekeeper.errors import RefusedError


def format_date(calendar: Calendar, day: int, weekday: bool = True) -> str:
    text = f"{format_day(calendar, day)} {format_year(calendar, day)}"
    name = calendar.weekday(day) if weekday else None
    return f"{name}, {text}" if name else text


def format_day(calendar: Calendar, day: int) -> str:
    """Such as "29 February" or "Midsummer"."""
    year_month = calendar.month_of(day)
    position = day - year_month.first_day
    leap = year_month.shape.leaps[position]
    if leap and leap.name and (year_month.festival or year_month.column(day) is None or not leap.numbered):
        return (
            leap.name
            if leap.days == 1
            else f"{position - year_month.shape.leaps.index(leap) + 1} {leap.name}"
        )
    if (
        year_month.shape.month.days <= 1
        and year_month.shape.numbers[position] == 1
        and (year_month.festival or year_month.days == 1)
    ):
        return year_month.name
    text = f"{day_label(calendar, day)} {year_month.name}"
    return f"{text} ({leap.name})" if leap and leap.name else text


def day_label(calendar: Calendar, day: int) -> str:
    """The day's number as it is shown, or the name of a day that has none."""
    year_month = calendar.month_of(day)
    number = year_month.shape.numbers[day - year_month.first_day]
    return format_day(calendar, day) if number is None else str(number + year_month.shape.month.day_offset)


def format_year(calendar: Calendar, day: int, named: bool = True) -> str:
    """Such as "1492 DR", with the era and, if `named`, the year's own name."""
    definition = calendar.definition
    year = calendar.years.holding(day)
    era = era_of(calendar, day)
    number = year.number
    if era and era.restart and era.start:
        number = year.index - calendar.years.index_of(era.start.year) + 1
    words = (definition.year_prefix, str(number), definition.year_suffix, era.name if era else "")
    text = " ".join(word.strip() for word in words if word.strip())
    name = year_name(calendar, year.number) if named else ""
    return f"{text} ({name})" if name else text


def era_of(calendar: Calendar, day: int) -> Era | None:
    """Of the eras that have begun and not ended, the one that began last."""
    eras = _eras_by_start(calendar)
    begun = eras[: bisect_right(eras, day, key=itemgetter(0))]
    return next((era for _, end, era in reversed(begun) if end is None or day <= end), None)


@lru_cache(maxsize=4)
def _eras_by_start(calendar: Calendar) -> list[tuple[int, int | None, Era]]:
    eras = (
        (
            calendar.nearest_day(era.start) if era.start else calendar.first_day,
            calendar.nearest_day(era.end) if era.end else None,
            era,
        )
        for era in calendar.definition.eras
    )
    return sorted(eras, key=itemgetter(0))


def year_name(calendar: Calendar, year: int) -> str:
    definition = calendar.definition
    names = definition.year_names
    index = calendar.years.index_of(year) - calendar.years.index_of(definition.year_names_from)
    if names and definition.year_names_repeat:
        index %= len(names)
    elif definition.year_names_carry_on:
        index = min(index, len(names) - 1)
    return names[index] if 0 <= index < len(names) else ""


def format_time(calendar: Calendar, seconds_into_day: int, twelve_hour: bool = False) -> str:
    digits, half = time_parts(calendar, seconds_into_day, twelve_hour)
    return f"{digits} {half}" if half else digits


def time_parts(calendar: Calendar, seconds_into_day: int, twelve_hour: bool) -> tuple[str, str]:
    """The digits, and "am", "pm" or nothing. Only a day with an even number of hours has halves."""
    hour, rest = divmod(seconds_into_day, calendar.hour_seconds)
    minute = f"{rest // calendar.minute_seconds:0{_minute_digits(calendar)}}"
    half, odd = divmod(calendar.definition.hours_in_day, 2)
    if twelve_hour and not odd:
        return f"{hour % half or half}:{minute}", "pm" if half <= hour < 2 * half else "am"
    return f"{hour:02}:{minute}", ""


def parse_time(calendar: Calendar, text: str) -> int:
    """Seconds into the day, from such as "14:00", "2pm", "9", "0930", "9.30", "9h30" or "noon"."""
    hours = calendar.definition.hours_in_day
    typed = "".join(text.lower().split()).replace("a.m.", "am").replace("p.m.", "pm")
    if typed in ("noon", "midday", "midnight"):
        return 0 if typed == "midnight" else calendar.day_seconds // 2
    half = next((suffix for suffix in ("am", "pm", "a", "p") if typed.endswith(suffix)), "")
    parts = typed.removesuffix(half).removesuffix("h").translate(str.maketrans(".,h", ":::")).split(":")
    if len(parts) > 3 or not all(part.isdecimal() and len(part) <= 6 for part in parts):
        raise RefusedError(f"“{text.strip()[:40]}” is not a time. Try 14:00, 2pm or 0930.")
    digits = _minute_digits(calendar)
    if len(parts) == 1 and len(parts[0]) > max(digits, len(str(hours - 1))):
        parts = [parts[0][:-digits], parts[0][-digits:]]
    hour, minute, second = (int(part) for part in (*parts, "0", "0")[:3])
    if half:
        if hours % 2 or hour > hours // 2:
            raise RefusedError(f"There is no {hour} {half[0]}m in a day of {hours} hours.")
        hour = hour % (hours // 2) + (hours // 2 if half[0] == "p" else 0)
    limits = (
        ("hours", hour, hours),
        ("minutes", minute, calendar.definition.minutes_in_hour),
        ("seconds", second, calendar.minute_seconds),
    )
    for unit, value, limit in limits:
        if value >= limit:
            raise RefusedError(f"The {unit} run from 0 to {limit - 1}, not {value}.")
    return hour * calendar.hour_seconds + minute * calendar.minute_seconds + second


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _minute_digits(calendar: Calendar) -> int:
    return max(2, len(str(calendar.definition.minutes_in_hour - 1)))
