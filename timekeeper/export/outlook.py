"""What lies ahead of the party: work in hand, running timers and the next events."""

from typing import NamedTuple

from timekeeper.calendars.definition import Event
from timekeeper.calendars.public import is_secret
from timekeeper.calendars.wording import format_date
from timekeeper.campaign.moments import countdown_words, days_away_words
from timekeeper.campaign.scene import Scene
from timekeeper.export.sheets import time_words
from timekeeper.export.text import dotted, notes_of
from timekeeper.rules.spans import amount_words
from timekeeper.rules.tasks import Task

_EVENTS_AHEAD = 8


class Coming(NamedTuple):
    when: str
    title: str
    date: str = ""
    notes: str = ""
    secret: bool = False


def next_events(scene: Scene) -> list[tuple[int, Event]]:
    return scene.agenda.upcoming(scene.now, _EVENTS_AHEAD)


def coming_up(scene: Scene) -> list[Coming]:
    tasks = [
        Coming(_task_state(scene, task), task.title, secret=task.plan.visibility == "secret")
        for task in scene.table.tasks
        if task.state != "failed"
    ]
    timers = [
        Coming(
            f"{timer.words(timer.left, scene.rules)} left",
            timer.title,
            ("doused" if timer.light else "paused") if timer.paused else "",
            secret=timer.secret,
        )
        for timer in scene.table.timers
    ]
    return [*tasks, *timers, *(_event(scene, start, event) for start, event in next_events(scene))]


def _task_state(scene: Scene, task: Task) -> str:
    if task.state != "working":
        return task.state
    return "paused" if task.paused else f"{amount_words(task.left, scene.rules, 2)} to go"


def _event(scene: Scene, start: int, event: Event) -> Coming:
    day = start // scene.calendar.day_seconds
    return Coming(
        days_away_words(scene, day) if scene.campaign.options.hide_clock else countdown_words(scene, start),
        event.title,
        dotted(format_date(scene.calendar, day), time_words(scene, start, event)),
        notes_of(event),
        is_secret(scene.campaign.calendar, event),
    )
