"""The chances of a task that has not been started, calculated from the pool as it stands."""

from collections.abc import Iterator
from itertools import count
from math import prod
from typing import NamedTuple

from timekeeper.rules.dice import Sizes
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


class _Step(NamedTuple):
    """The play time and the now passed by its end, its chance of Bad Stuff, and the pool after it."""

    played: int
    moved: int
    chance: float
    dice: Sizes


class Forecast:
    """The rolls ahead if the GM only adds dice at today's danger. One serves every length of a task."""

    def __init__(self, play: PlayState, rules: Rules) -> None:
        self._play = play
        self._rules = rules
        self._rolls: dict[tuple[bool, int], list[_Roll]] = {}

    def odds(self, task: Task) -> Odds:
        rules = self._rules
        success = task.chance(rules)
        character = self._play.character(task.plan.who)
        # Now is never an hour ahead of the time worked.
        stays_away = character is not None and not character.is_present_after(task.total + rules.hour)
        if stays_away or not self.goes_through_pool(task):
            return Odds(success, 0.0, success)
        untroubled, hurried, first_roll = 1.0, 0.0, None
        back_in = character.back_in if character else 0
        for before, after, chance in self._rolls_ahead(task.counts_play_time(rules), back_in):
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
            return now + next(step.moved for step in self._steps() if step.played >= task.total)
        step = rules.seconds(rules.travel_unit) if play.mode == "travel" else rules.turn
        return now + -(-task.total // step) * step

    def pool_after(self, task: Task) -> Sizes:
        """The dice that the pool holds when the task is done undisturbed."""
        if not self.goes_through_pool(task):
            return self._play.pool.dice
        in_play_time, total = task.counts_play_time(self._rules), task.total
        steps, emptied_at = self._steps(), None
        while True:
            step = next(steps)
            worked = step.played if in_play_time else step.moved
            if step.chance:
                # From one emptying to the next the pool fills alike, so whole cycles can be left out.
                if emptied_at is not None and total > worked:
                    total = worked + (total - worked) % (worked - emptied_at)
                emptied_at = worked
            if worked >= total:
                return step.dice

    def _rolls_ahead(self, in_play_time: bool, back_in: int = 0) -> list[_Roll]:
        """Those that begin once now has moved by `back_in`: until then, the character is away."""
        key = (in_play_time, back_in)
        if key not in self._rolls:
            rolls = self._rolls[key] = []
            untroubled, before, moved_before = 1.0, 0, 0
            for played, moved, chance, _ in self._steps():
                after = played if in_play_time else moved
                if chance and moved_before >= back_in:
                    rolls.append(_Roll(before, max(after, before + 1), chance))
                    untroubled *= 1 - chance
                    if untroubled < _NEGLIGIBLE:
                        break
                before, moved_before = after, moved
        return self._rolls[key]

    def _steps(self) -> Iterator[_Step]:
        play, rules = self._play, self._rules
        pool, clock = play.pool, -play.pool.estimate(rules)
        for step in count(1):
            sizes = pool.due_roll(play.danger, rules)
            pool = Pool() if sizes else pool.plus(play.danger)
            clock += rules.hour if sizes else 0
            chance = bad_stuff_chance(sizes) if sizes else 0.0
            if play.mode == "travel":
                travelled = rules.seconds(rules.travel_unit, step)
                yield _Step(travelled, travelled, chance, pool.dice)
            else:
                yield _Step(step * rules.turn, clock + pool.estimate(rules), chance, pool.dice)


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + 0.5)}%"
