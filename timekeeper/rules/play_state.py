"""The state of play: mode, pools, clock, timers and tasks."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from timekeeper.errors import RefusedError
from timekeeper.rules.facts import Fact
from timekeeper.rules.house import Rules
from timekeeper.rules.pool import Danger, Pool
from timekeeper.rules.tasks import Task
from timekeeper.rules.timers import Timer
from timekeeper.values import Value

Mode = Literal["explore", "combat", "downtime", "travel"]


class PlayState(Value, frozen=True):
    mode: Mode = "explore"
    danger: Danger = 8
    explore_pool: Pool = Pool()
    travel_pool: Pool = Pool()
    # Seconds since the start of the calendar's day 0.
    clock: int = 0
    play_time: int = 0
    round: int = 0
    # In Downtime: seconds of the clock for which work goes on, night or not.
    overtime: int = 0
    timers: tuple[Timer, ...] = ()
    tasks: tuple[Task, ...] = ()

    @property
    def pool(self) -> Pool:
        """The pool on show."""
        return self.travel_pool if self.mode == "travel" else self.explore_pool

    @property
    def pool_runs(self) -> bool:
        return self.mode in ("explore", "travel")

    def with_pool(self, pool: Pool) -> "PlayState":
        return replace(self, travel_pool=pool) if self.mode == "travel" else replace(self, explore_pool=pool)

    def estimate(self, rules: Rules) -> int:
        return self.explore_pool.estimate(rules)

    def now(self, rules: Rules) -> int:
        return self.clock + self.estimate(rules)

    def task(self, task_id: str) -> Task:
        for task in self.tasks:
            if task.id == task_id:
                return task
        raise RefusedError("That task is no longer listed.")

    def timer(self, timer_id: str) -> Timer:
        for timer in self.timers:
            if timer.id == timer_id:
                return timer
        raise RefusedError("That timer has ended.")


class Outcome(NamedTuple):
    play: PlayState
    facts: tuple[Fact, ...] = ()
    # What fell due meanwhile, each with how many seconds of the clock before the end.
    due: tuple[tuple[int, Fact], ...] = ()

    @property
    def bad_stuff(self) -> bool:
        return any(fact.ones for fact in self.facts)
