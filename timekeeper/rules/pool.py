"""A pool of up to six dice."""

from math import prod
from typing import Annotated, Literal, get_args

from msgspec import Meta

from timekeeper.rules.dice import Sizes
from timekeeper.rules.house import Rules
from timekeeper.values import Value

CAPACITY = 6
Danger = Literal[4, 6, 8, 10, 12]
DANGERS: tuple[Danger, ...] = get_args(Danger)


class Pool(Value, frozen=True):
    dice: Annotated[tuple[Danger, ...], Meta(max_length=CAPACITY)] = ()
    # The most dice held since the pool was last emptied.
    peak: Annotated[int, Meta(ge=0, le=CAPACITY)] = 0

    @property
    def is_full(self) -> bool:
        return len(self.dice) == CAPACITY

    def estimate(self, rules: Rules) -> int:
        return min(self.peak, CAPACITY - 1) * rules.turn

    def plus(self, die: Danger) -> "Pool":
        return Pool((*self.dice, die), max(self.peak, len(self.dice) + 1))

    def without(self, positions: set[int]) -> "Pool":
        return Pool(tuple(die for index, die in enumerate(self.dice) if index not in positions), self.peak)

    def due_roll(self, danger: Danger, rules: Rules) -> Sizes:
        """The six dice that the next step must roll, or none if it adds a die."""
        if self.is_full:
            return self.dice
        if rules.house.roll_on_sixth and len(self.dice) == CAPACITY - 1:
            return (*self.dice, danger)
        return ()


def bad_stuff_chance(sizes: Sizes) -> float:
    return 1 - prod(1 - 1 / size for size in sizes)
