"""What the GM decides outright: the mode, the danger and the pool's contents."""

from collections.abc import Collection

from msgspec.structs import replace

from timekeeper.errors import RefusedError
from timekeeper.rules.facts import Fact
from timekeeper.rules.house import Rules
from timekeeper.rules.pool import DANGERS, Danger, Pool
from timekeeper.rules.spans import amount_words
from timekeeper.rules.table import Mode, Outcome, Table


def set_mode(table: Table, mode: Mode) -> Outcome:
    if mode == table.mode:
        return Outcome(table)
    return Outcome(replace(table, mode=mode, round=int(mode == "combat"), overtime=0), (Fact("mode", mode),))


def why_not_die(die: int, rules: Rules) -> str | None:
    if die not in DANGERS:
        return "A pool die is a d4, d6, d8, d10 or d12."
    return "The house rules make every pool die a d6." if rules.house.d6_only and die != 6 else None


def set_danger(table: Table, rules: Rules, die: Danger) -> Outcome:
    if reason := why_not_die(die, rules):
        raise RefusedError(reason)
    if die == table.danger:
        return Outcome(table)
    return Outcome(replace(table, danger=die), (Fact("danger", dice=(die,)),))


def empty_explore_pool(table: Table, rules: Rules) -> Outcome:
    """The dice leave unrolled and the estimate goes on the clock, so now stays where it is."""
    estimate = table.estimate(rules)
    fact = Fact(
        "empty", detail=amount_words(estimate, rules) if estimate else "", dice=table.explore_pool.dice
    )
    return Outcome(replace(table, explore_pool=Pool(), clock=table.clock + estimate), (fact,))


def empty_pool(table: Table, rules: Rules) -> Outcome:
    if table.mode == "travel":
        return Outcome(table.with_pool(Pool()), (Fact("empty", dice=table.pool.dice),))
    return empty_explore_pool(table, rules)


def take_out(table: Table, positions: Collection[int]) -> Outcome:
    fact = Fact("take_out", dice=_chosen(table, positions))
    return Outcome(table.with_pool(table.pool.without(set(positions))), (fact,))


def resize(table: Table, rules: Rules, positions: Collection[int], die: Danger) -> Outcome:
    if reason := why_not_die(die, rules):
        raise RefusedError(reason)
    fact = Fact("resize", detail=f"d{die}", dice=_chosen(table, positions))
    dice = tuple(die if place in positions else size for place, size in enumerate(table.pool.dice))
    return Outcome(table.with_pool(replace(table.pool, dice=dice)), (fact,))


def _chosen(table: Table, positions: Collection[int]) -> tuple[int, ...]:
    chosen = tuple(die for place, die in enumerate(table.pool.dice) if place in positions)
    if not chosen:
        raise RefusedError("Select one or more dice first.")
    return chosen
