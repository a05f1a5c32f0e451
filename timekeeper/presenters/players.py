"""What the players are shown, made from their view and nothing else."""

from typing import NamedTuple

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.moments import day_of
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.views import PlayersView
from timekeeper.campaign.wording import words
from timekeeper.presenters.clock import estimate_words
from timekeeper.presenters.moments import days_away_words
from timekeeper.presenters.pool import count_words, due_roll, pool_title
from timekeeper.presenters.tasks import state_words
from timekeeper.presenters.timers import bar_of, left_words, lights_first
from timekeeper.presenters.verdict import Verdict, verdict_on_show
from timekeeper.rules.odds import percent
from timekeeper.rules.tasks import Task

_EVENTS_SHOWN = 4


class BoardLine(NamedTuple):
    name: str
    state: str
    colour: str = "accent"
    fraction: float | None = None
    segments: int = 1


class PlayersScreen(NamedTuple):
    # Both are empty while the clock is hidden.
    clock: str
    estimate: str
    date: str
    pool: str
    roll_is_due: bool
    verdict: Verdict | None
    notices: str
    timers: tuple[BoardLine, ...]
    tasks: tuple[BoardLine, ...]
    events: tuple[BoardLine, ...]


def players_screen(view: PlayersView) -> PlayersScreen:
    snapshot = view.snapshot
    play, rules, hides_clock = snapshot.play, snapshot.rules, snapshot.campaign.options.hide_clock
    return PlayersScreen(
        clock="" if hides_clock else snapshot.time_words(play.clock),
        estimate=estimate_words(snapshot),
        date=format_date(snapshot.calendar, snapshot.today),
        pool=f"{pool_title(play)} · {count_words(play)}",
        roll_is_due=bool(due_roll(snapshot)),
        verdict=verdict_on_show(snapshot),
        notices="  ·  ".join(words(entry.fact) for entry in snapshot.campaign.on_show.notices.entries),
        timers=tuple(
            BoardLine(timer.title, left_words(timer, rules), *bar_of(timer, rules))
            for timer in lights_first(play)
        ),
        tasks=tuple(_task_line(task, snapshot) for task in play.tasks),
        events=tuple(
            BoardLine(event.title, days_away_words(snapshot, day_of(snapshot, moment)))
            for moment, event in snapshot.agenda.upcoming(snapshot.now, _EVENTS_SHOWN)
        ),
    )


def _task_line(task: Task, snapshot: Snapshot) -> BoardLine:
    odds = (
        f" · {percent(task.chance(snapshot.rules))}"
        if task.plan.public_target and task.plan.check and task.state != "failed"
        else ""
    )
    return BoardLine(
        task.title,
        state_words(task) + odds,
        "good" if task.state == "ready" else "accent",
        task.worked / task.total,
    )
