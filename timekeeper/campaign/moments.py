"""Moments ahead of now: how far off they are, and what passing time to them would do."""

from bisect import bisect_right
from operator import itemgetter

from msgspec.structs import replace

from timekeeper.calendars import sky
from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Event
from timekeeper.calendars.events import count_between
from timekeeper.calendars.festivals import Festival
from timekeeper.calendars.wording import format_date
from timekeeper.campaign.actions.time import How, pass_time, why_not_pass
from timekeeper.campaign.change import Change
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.state import Offer
from timekeeper.rules.odds import Forecast
from timekeeper.rules.passing import watch_dice, watch_rolls
from timekeeper.rules.pool import bad_stuff_chance
from timekeeper.rules.spans import amount_words, counted, parse_span
from timekeeper.rules.table import Table
from timekeeper.rules.timers import Timer

# An event with the moment at which it starts.
Occurrence = tuple[int, Event]


def day_of(scene: Scene, moment: int) -> int:
    return moment // scene.calendar.day_seconds


def in_full(scene: Scene, moment: int) -> str:
    return f"{format_date(scene.calendar, day_of(scene, moment))}, {scene.time_words(moment)}"


def rest_seconds(scene: Scene) -> int:
    """A night's sleep is a third of the day, in whole hours."""
    return max(scene.rules.hour, scene.rules.morning)


def seconds_to_dawn(scene: Scene) -> int:
    return sky.next_dawn(scene.calendar, scene.now) - scene.now


def seconds_to_dusk(scene: Scene) -> int:
    return sky.next_dusk(scene.calendar, scene.now) - scene.now


def morning_of(scene: Scene, day: int) -> int:
    """Where a skip to a day lands: at its dawn."""
    calendar = scene.calendar
    return day * calendar.day_seconds + min(sky.daylight(calendar, day)[0], calendar.day_seconds - 1)


def sun_words(scene: Scene) -> str:
    """Such as "sunset in about 3 h"."""
    rules = scene.rules
    day, seconds = divmod(scene.now, rules.day)
    sunrise, sunset = sky.daylight(scene.calendar, day)
    if sunset - sunrise in (0, rules.day):
        return "no night" if sunset > sunrise else "no daylight"
    name, left = (
        ("sunset", sunset - seconds) if sunrise <= seconds < sunset else ("sunrise", seconds_to_dawn(scene))
    )
    unit = rules.hour if left > rules.hour else rules.minute
    rounded = max(1, round(left / unit)) * unit
    return f"{name} in {'' if rounded == left else 'about '}{amount_words(rounded, rules)}"


def countdown_words(scene: Scene, moment: int) -> str:
    """Such as "in 2 h 10 min", "tomorrow" or "in 13 days"."""
    day = day_of(scene, moment)
    if day > scene.today or moment <= scene.now:
        return days_away_words(scene, day)
    minute = scene.rules.minute
    return f"in {amount_words(-((scene.now - moment) // minute) * minute, scene.rules)}"


def days_away_words(scene: Scene, day: int) -> str:
    days = day - scene.today
    if abs(days) <= 1:
        return ("yesterday", "today", "tomorrow")[days + 1]
    return f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"


def pool_words(scene: Scene, seconds: int, how: How) -> str:
    """What that way of passing time does to the pool."""
    table = scene.table
    if how == "skip":
        return "Not through the pool: its dice stay, and nothing is rolled."
    if how == "pool":
        return "Through the pool, step by step. Bad Stuff, a timer or an event stops the rest."
    if table.mode != "travel":
        emptied = "The pool is emptied"
    elif table.explore_pool.peak:
        emptied = "The travel pool stays as it is, the Explore pool is emptied"
    else:
        emptied = "The travel pool stays as it is"
    if how == "safe":
        return f"{emptied}, and nothing is rolled."
    rolls, dice = counted(watch_rolls(seconds, scene.rules), "roll"), watch_dice(table, scene.rules)
    return f"{emptied}; then {rolls} of {len(dice)}d{dice[0]}. It stops for whatever needs you."


def rest_risk(scene: Scene, rest: Offer) -> float:
    """The chance of Bad Stuff in what is left of a rest with rolls."""
    table, rules = scene.table, scene.rules
    if rest.how == "pool":
        return Forecast(table, rules).risk_within(rest.seconds)
    rolls = watch_rolls(rest.rested + rest.seconds, rules) - rest.rested // rules.watch
    return 1 - (1 - bad_stuff_chance(watch_dice(table, rules))) ** rolls


def events_on_the_way(scene: Scene, seconds: int) -> list[Occurrence]:
    """Each once, with its first start."""
    ahead = scene.agenda.upcoming(scene.now, len(scene.agenda.events))
    return ahead[: bisect_right(ahead, scene.now + seconds, key=itemgetter(0))]


def times_words(scene: Scene, event: Event, seconds: int) -> str:
    """How often an event on the way falls; nothing if only once."""
    times = count_between(scene.calendar, event, scene.now, scene.now + seconds)
    return counted(times, "time") if times > 1 else ""


def timers_ending(scene: Scene, seconds: int) -> list[Timer]:
    ending = (timer for timer in scene.table.timers if timer.measure != "ones" and timer.run(seconds)[1])
    return sorted(ending, key=lambda timer: timer.left)


def length_from(scene: Scene, day: int, text: str) -> int:
    """A typed span in seconds, where months and years count from that day and not from today."""
    rules = Scene(replace(scene.campaign, table=Table(clock=day * scene.rules.day)), scene).rules
    return parse_span(text, rules).seconds(rules)


def landing_words(scene: Scene, seconds: int, how: How) -> str:
    """All that the GM should know before a click that passes time."""
    lines = [f"Lands at {scene.moment_words(scene.now + seconds)}.", pool_words(scene, seconds, how)]
    for moment, event in scene.agenda.upcoming(scene.now, 1):
        if moment <= scene.now + seconds:
            lines.append(f"First on the way: {event.title}, {scene.moment_words(moment)}.")
    return "\n".join(lines)


def why_not_skip_to(scene: Scene, moment: int) -> str | None:
    if moment <= scene.now:
        return "Time only runs forwards. To go back, undo or set the date."
    return why_not_pass(scene, moment - scene.now, "skip")


def skip_to(change: Change, moment: int) -> str:
    return pass_time(change, moment - change.scene.now)


def start_words(scene: Scene, event: Event, start: int, day: int) -> str:
    """When an occurrence falls, as seen from one of the days that it covers."""
    first = day_of(scene, start)
    days = day_of(scene, start + max(event.length, 1) - 1) - first + 1
    if day == first and event.time is not None:
        return scene.time_words(start)
    return f"day {day - first + 1} of {days}" if days > 1 else "all day"


def is_under_way(scene: Scene, event: Event, start: int) -> bool:
    length = event.length or (scene.rules.day if event.time is None else 0)
    return start <= scene.now < start + length


def place_in_month(calendar: Calendar, day: int) -> tuple[int, int] | None:
    """For the second Tuesday of a month: 2, and Tuesday's place in the week. None outside the week."""
    span = calendar.span_of(day)
    column = span.column(day)
    if column is None:
        return None
    return sum(span.column(each) == column for each in range(span.first_day, day + 1)), column


def first_start(scene: Scene, event: Event) -> int:
    return scene.calendar.nearest_day(event.start) * scene.calendar.day_seconds + (event.time or 0)


def every_event(scene: Scene) -> list[Occurrence]:
    """Those to come, soonest first, at their next start; then the others, latest first, at their first."""
    agenda = scene.agenda
    ahead = agenda.upcoming(scene.now, len(agenda.events))
    coming = {id(event) for _, event in ahead}
    over = [(first_start(scene, event), event) for event in agenda.events if id(event) not in coming]
    found = ahead + sorted(over, key=itemgetter(0), reverse=True)
    # A festival is changed with its month, in the calendar's editor.
    return [each for each in found if not isinstance(each[1], Festival)]
