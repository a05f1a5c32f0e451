"""The chances of a task that has not been started, calculated from the pool as it stands."""

from collections.abc import Iterator
from itertools import count
from math import prod
from typing import NamedTuple

from timekeeper.rules.house import Rules
from timekeeper.rules.play_state import PlayState
from timekeeper.rules.pool import Pool, bad_stuff_chance
from timekeeper.rules.tasks import Task

# Once getting this far untroubled is less likely than a float can tell, later rolls change nothing.
_NEGLIGIBLE = 1e-18


class Odds(NamedTuple):
    success: float
    risk: float
    overall: float
    # The time worked when the pool is first rolled, if that comes before the end.
    first_roll: int | None = None


class _Roll(NamedTuple):
    worked_before: int
    worked_after: int
    chance: float


class Forecast:
    """The rolls ahead if the GM only adds dice at today's danger. One serves every length of a task."""

    def __init__(self, play: PlayState, rules: Rules) -> None:
        self._play = play
        self._rules = rules
        self._rolls: dict[bool, list[_Roll]] = {}

    def odds(self, task: Task) -> Odds:
        rules = self._rules
        success = task.chance(rules)
        if not self.goes_through_pool(task) or self._play.is_away(task.plan.who):
            return Odds(success, 0.0, success)
        untroubled, hurried, first_roll = 1.0, 0.0, None
        for before, after, chance in self._rolls_ahead(task.counts_play_time(rules)):
            if before >= task.total:
                break
            first_roll = first_roll or min(after, task.total)
            throw = task.plan.throw(task.hurried_bonus(after), rules)
            hurried += untroubled * chance * (throw.chance() if throw else 1.0)
            untroubled *= 1 - chance
        return Odds(success, 1 - untroubled, hurried + untroubled * success, first_roll)

    def risk_within(self, seconds: int) -> float:
        """Of Bad Stuff before now has moved so far."""
        rolls = self._rolls_ahead(in_play_time=False)
        return 1 - prod(1 - roll.chance for roll in rolls if roll.worked_before < seconds)

    def goes_through_pool(self, task: Task) -> bool:
        if self._play.mode == "combat":
            return not task.moves_in_combat(self._rules)
        return self._play.pool_runs and not task.is_quick(self._rules)

    def ends_at(self, task: Task) -> int:
        """Now, when the task is done undisturbed, with a rest each night that it stops for."""
        play, rules = self._play, self._rules
        now = play.now(rules)
        if play.mode == "downtime" and not task.is_quick(rules):
            return now + play.time_to_finish(task, rules)
        if not self.goes_through_pool(task):
            return now
        if play.mode != "travel" and task.counts_play_time(rules):
            return now + next(moved for played, moved, _ in self._steps() if played >= task.total)
        step = rules.seconds(rules.travel_unit) if play.mode == "travel" else rules.turn
        return now + -(-task.total // step) * step

    def _rolls_ahead(self, in_play_time: bool) -> list[_Roll]:
        if in_play_time not in self._rolls:
            rolls = self._rolls[in_play_time] = []
            untroubled, before = 1.0, 0
            for played, now, chance in self._steps():
                after = played if in_play_time else now
                if chance:
                    rolls.append(_Roll(before, max(after, before + 1), chance))
                    untroubled *= 1 - chance
                    if untroubled < _NEGLIGIBLE:
                        break
                before = after
        return self._rolls[in_play_time]

    def _steps(self) -> Iterator[tuple[int, int, float]]:
        """After each step: the play time and the now that have passed, and the step's chance of Bad Stuff."""
        play, rules = self._play, self._rules
        pool, clock = play.pool, -play.pool.estimate(rules)
        for step in count(1):
            sizes = pool.due_roll(play.danger, rules)
            pool = Pool() if sizes else pool.plus(play.danger)
            clock += rules.hour if sizes else 0
            chance = bad_stuff_chance(sizes) if sizes else 0.0
            if play.mode == "travel":
                travelled = rules.seconds(rules.travel_unit, step)
                yield travelled, travelled, chance
            else:
                yield step * rules.turn, clock + pool.estimate(rules), chance


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + 0.5)}%"
