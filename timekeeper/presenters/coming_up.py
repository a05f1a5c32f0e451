"""What is under way and what lies ahead, with countdowns."""

from bisect import bisect_right
from itertools import islice
from operator import itemgetter

from timekeeper.calendars import sky
from timekeeper.calendars.calendar import Calendar
from timekeeper.campaign import moments
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.presenters.lines import ListLine, event_line
from timekeeper.presenters.memo import keeps_last
from timekeeper.presenters.moments import countdown_words, date_words, days_away_words, in_full

_MOST_AHEAD = 12
_MOST_UNDER_WAY = 2


def coming_lines(snapshot: Snapshot) -> list[ListLine]:
    ahead = [
        event_line(
            snapshot.calendar.definition,
            event,
            countdown_words(snapshot, start),
            start,
            _when(snapshot, start, event.time),
        )
        for start, event in snapshot.agenda.upcoming(snapshot.now, _MOST_AHEAD)
    ]
    return _under_way(snapshot) + sorted(ahead + _full_moon(snapshot), key=lambda line: line.moment or 0)


def _full_moon(snapshot: Snapshot) -> list[ListLine]:
    calendar, moons = snapshot.calendar, snapshot.calendar.definition.moons
    day = _next_full_moon(calendar, snapshot.today)
    if day is None or day > calendar.last_day:
        return []
    name = "Full moon" if len(moons) == 1 else f"{moons[0].name} is full"
    away, moment = days_away_words(snapshot, day), moments.dawn_of(snapshot, day)
    return [ListLine(name, away, None, moment, date_words(calendar, day), full_moon=True)]


@keeps_last
def _next_full_moon(calendar: Calendar, today: int) -> int | None:
    moons = calendar.definition.moons
    return sky.next_phase(calendar, moons[0].name, "full", today) if moons else None


def _under_way(snapshot: Snapshot) -> list[ListLine]:
    today = snapshot.agenda.on_days(snapshot.today, snapshot.today).get(snapshot.today, [])
    begun = bisect_right(today, snapshot.now, key=itemgetter(0))
    latest_first = (
        event_line(
            snapshot.calendar.definition, event, "today" if event.time is None else "now", snapshot.play.clock
        )
        for start, event in reversed(today[:begun])
        if (event.length or event.time is None) and moments.is_under_way(snapshot, event, start)
    )
    return list(islice(latest_first, _MOST_UNDER_WAY))[::-1]


def _when(snapshot: Snapshot, start: int, time: int | None) -> str:
    if time is None:
        return date_words(snapshot.calendar, moments.day_of(snapshot, start))
    return in_full(snapshot, start)
