"""Moments ahead of now in words: how far off they are, and what passing time to them would do."""

from functools import lru_cache

from timekeeper.calendars.definition import Event
from timekeeper.calendars.wording import format_date
from timekeeper.campaign.actions.time import How
from timekeeper.campaign.moments import day_of, pool_words
from timekeeper.campaign.snapshot import Snapshot

# The same few dates are worded again after every key.
date_words = lru_cache(maxsize=64)(format_date)


def landing_words(snapshot: Snapshot, seconds: int, how: How) -> str:
    """All that the GM should know before a click that passes time."""
    lines = [f"Lands at {snapshot.moment_words(snapshot.now + seconds)}.", pool_words(snapshot, seconds, how)]
    for moment, event in snapshot.agenda.upcoming(snapshot.now, 1):
        if moment <= snapshot.now + seconds:
            lines.append(f"First on the way: {event.title}, {snapshot.moment_words(moment)}.")
    return "\n".join(lines)


def start_words(snapshot: Snapshot, event: Event, start: int, day: int) -> str:
    """When an occurrence falls, as seen from one of the days that it covers."""
    first = day_of(snapshot, start)
    days = day_of(snapshot, start + max(event.length, 1) - 1) - first + 1
    if day == first and event.time is not None:
        return snapshot.time_words(start)
    return f"day {day - first + 1} of {days}" if days > 1 else "all day"
