"""Questions about one event. For many events at once, use an Agenda."""

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import (
    Event,
    EveryDays,
    Monthly,
    NthWeekday,
    OnMoon,
    Repeat,
    Weekly,
    Yearly,
)
from timekeeper.calendars.festivals import Festival
from timekeeper.calendars.schedule import Schedule
from timekeeper.calendars.validation import check_event
from timekeeper.calendars.wording import day_label, format_date, format_day, ordinal
from timekeeper.errors import RefusedError

__all__ = [
    "Event",
    "EveryDays",
    "Monthly",
    "NthWeekday",
    "OnMoon",
    "Repeat",
    "Weekly",
    "Yearly",
    "count_between",
    "describe_repeat",
    "next_start",
    "starts_between",
    "validate_event",
]


def starts_between(calendar: Calendar, event: Event, after: int, until: int) -> list[int]:
    """The moments in (after, until] at which it starts. An all-day event starts with its day."""
    schedule = Schedule(calendar, event)
    return [schedule.moment_on(day) for day in schedule.days_starting(after, until)]


def count_between(calendar: Calendar, event: Event, after: int, until: int) -> int:
    return Schedule(calendar, event).count_starting(after, until)


def next_start(calendar: Calendar, event: Event, after: int) -> int | None:
    return Schedule(calendar, event).next_start(after)


def validate_event(calendar: Calendar, event: Event) -> None:
    check_event(calendar.definition, event)
    start = calendar.day_number(event.start)
    repeat = event.repeat
    if repeat is None:
        return
    if repeat.until and calendar.day_number(repeat.until) < start and not repeat.also_before:
        raise RefusedError("the repeat ends before the event starts.", "repeat", "until")
    year_month = calendar.month_of(start)
    if isinstance(repeat, Weekly) and year_month.column(start) is None:
        raise RefusedError(f"{format_day(calendar, start)} has no weekday, so it cannot be weekly.", "repeat")
    if isinstance(repeat, Monthly) and (
        year_month not in calendar.true_months(calendar.years.holding(start))
        or year_month.shape.numbers[start - year_month.first_day] is None
    ):
        raise RefusedError(
            f"{format_day(calendar, start)} is no month's day, so it cannot be monthly.", "repeat"
        )


def describe_repeat(calendar: Calendar, event: Event, mid_sentence: bool = False) -> str:
    """Such as "Once" or "Every Thursday until 3 May 2024"."""
    repeat = event.repeat
    if repeat is None:
        return "once" if mid_sentence else "Once"
    if isinstance(event, Festival):
        opening, rest = ("every", "year") if event.every_year else ("in", "the years that have it")
    else:
        opening, rest = _describe_rhythm(calendar, repeat, calendar.nearest_day(event.start))
    text = f"{opening if mid_sentence else opening.capitalize()} {rest}"
    if repeat.until:
        text += f" until {format_date(calendar, calendar.nearest_day(repeat.until), weekday=False)}"
    return text


def _describe_rhythm(calendar: Calendar, repeat: Repeat, start: int) -> tuple[str, str]:
    """The opening word, and the rest."""
    match repeat:
        case EveryDays(days=days):
            return "every", "day" if days == 1 else f"{days} days"
        case Weekly():
            return "every", calendar.weekday(start) or "week"
        case Monthly():
            return "every", f"month on day {day_label(calendar, start)}"
        case Yearly(every=every):
            return "every", f"{'year' if every == 1 else f'{every} years'} on {format_day(calendar, start)}"
        case NthWeekday(nth=nth, weekday=weekday, month=month):
            which = ordinal(nth) if nth > 0 else "last" if nth == -1 else f"{ordinal(-nth)} last"
            definition = calendar.definition
            week = next((m.weekdays for m in definition.months if m.id == month), ()) or definition.weekdays
            name = week[weekday] if weekday < len(week) else f"weekday {weekday + 1}"
            return "the", f"{which} {name} of {calendar.month_name(month) if month else 'every month'}"
        case OnMoon(moon=moon, phase=phase):
            return "whenever", f"{moon} is {phase if phase in ('new', 'full') else f'at its {phase}'}"
