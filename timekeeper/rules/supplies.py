"""Counts that go down with days and with lights."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from timekeeper.rules.house import Rules
from timekeeper.rules.party import Party
from timekeeper.values import Value

MAX_SUPPLIES = 30
MAX_COUNT = 1_000_000
_LOW_DAYS = 2
_LOW_LIGHTS = 1

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Supply(Value, frozen=True, omit_defaults=True):
    name: str
    count: Count = 0
    # Used at the end of each working day: so many for each character who is present, or for the party.
    daily: Count = 0
    for_each: bool = True
    in_downtime: bool = False
    # The name of the light that takes one when it is lit.
    light: str = ""

    def need(self, party: Party, after: int = 0) -> int:
        """For one day, so many seconds from now."""
        return self.daily * (sum(each.is_present_after(after) for each in party) if self.for_each else 1)

    def days_left(self, party: Party) -> int | None:
        """For those who are present now. None if the days do not use it."""
        need = self.need(party)
        return self.count // need if need else None

    def is_low(self, party: Party) -> bool:
        days = self.days_left(party)
        return days <= _LOW_DAYS if days is not None else bool(self.light) and self.count <= _LOW_LIGHTS

    def after(self, party: Party, rules: Rules, start: int, seconds: int) -> "tuple[Supply, int]":
        """The supply once so much of now has passed, and the number of days on which it fell short."""
        # Whoever is back at a day's very end eats.
        returns = sorted({each.back_in - 1 for each in party if 0 < each.back_in <= seconds})
        count, short = self.count, 0
        for since, until in pairwise((0, *returns, seconds)):
            days = rules.day_ends_before(start + until) - rules.day_ends_before(start + since)
            if need := days and self.need(party, since + 1):
                short += max(0, days - count // need)
                count = max(0, count - days * need)
        return replace(self, count=count), short
