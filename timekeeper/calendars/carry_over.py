"""Keeps dates as written when a calendar is edited or replaced."""

from msgspec.structs import replace

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Date, Event, NthWeekday
from timekeeper.calendars.events import validate_event
from timekeeper.errors import RefusedError


def carry_over(old: Calendar, new: Calendar, date: Date) -> tuple[Date, bool]:
    """The same date in the new calendar, or the nearest, and whether it still reads as it was written.

    A month that could be matched only by its position has another name, so the date is not exact.
    """
    month, same_month = _matching_month(old, new, date.month)
    wanted = Date(date.year, month, date.day)
    found = new.nearest(wanted)
    return found, same_month and found == wanted


def carry_time(old: Calendar, new: Calendar, seconds_into_day: int) -> tuple[int, bool]:
    """The same reading of the clock, or the latest that the new clock has, and whether it is the same."""
    hour, rest = divmod(seconds_into_day, old.hour_seconds)
    minute, second = divmod(rest, old.minute_seconds)
    new_hour = min(hour, new.definition.hours_in_day - 1)
    new_minute = min(minute, new.definition.minutes_in_hour - 1)
    time = new_hour * new.hour_seconds + new_minute * new.minute_seconds + min(second, new.minute_seconds - 1)
    return time, (new_hour, new_minute) == (hour, minute)


def carry_event(old: Calendar, new: Calendar, event: Event) -> tuple[Event, bool]:
    """The event in the new calendar, and whether it is unchanged. A repeat that cannot hold is dropped."""
    start, exact = carry_over(old, new, event.start)
    days, rest = divmod(event.length, old.day_seconds)
    hours, rest = divmod(rest, old.hour_seconds)
    length = days * new.day_seconds + hours * new.hour_seconds + carry_time(old, new, rest)[0]
    time, repeat = event.time, event.repeat
    if time is not None:
        time, same = carry_time(old, new, time)
        exact &= same
    if repeat and repeat.until:
        until, same = carry_over(old, new, repeat.until)
        repeat, exact = replace(repeat, until=until), exact and same
    if isinstance(repeat, NthWeekday) and repeat.month:
        month, same = _matching_month(old, new, repeat.month)
        repeat, exact = replace(repeat, month=month), exact and same
    carried = replace(event, start=start, time=time, length=length, repeat=repeat)
    try:
        validate_event(new, carried)
    except RefusedError:
        return replace(carried, repeat=None), False
    return carried, exact


def _matching_month(old: Calendar, new: Calendar, month_id: str) -> tuple[str, bool]:
    """By id, then name, then position among the true months."""
    months = new.definition.months
    name = old.month_name(month_id).casefold()
    same = [month for month in months if month.id == month_id]
    same += [month for month in months if month.name.casefold() == name]
    if same:
        return same[0].id, True
    position = -1
    for month in old.definition.months:
        position += not month.festival
        if month.id == month_id:
            break
    candidates = [month for month in months if not month.festival] or list(months)
    return candidates[max(0, min(position, len(candidates) - 1))].id, False
