"""The calculated odds against every way that the dice can fall."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from tests.support import HOUR, LoadedDice, new_game
from timekeeper.campaign.actions import pool, tasks, time
from timekeeper.rules import passing, working
from timekeeper.rules.checks import Check
from timekeeper.rules.dice import FacesNeededError, GivenDice
from timekeeper.rules.house import HouseRules, Rules
from timekeeper.rules.odds import Forecast, percent
from timekeeper.rules.pool import Pool
from timekeeper.rules.spans import Span
from timekeeper.rules.table import Table
from timekeeper.rules.tasks import Plan, planned

HIGH, IN_6 = Check("high", 4, 1, 4), Check("under", 3, 0, 1)


def every_fall(sizes):
    return list(product(*(range(1, size + 1) for size in sizes)))


@cache
def share_with_a_one(sizes):
    falls = every_fall(sizes)
    return Fraction(sum(1 in faces for faces in falls), len(falls))


def share_that_succeeds(table, rules):
    def succeeds(faces):
        return working.resolve(table, rules, GivenDice([faces]), "task").facts[0].what == "succeeded"

    try:
        working.resolve(table, rules, GivenDice(), "task")
    except FacesNeededError as needed:
        falls = every_fall(needed.sizes)
        return Fraction(sum(map(succeeds, falls)), len(falls))
    return Fraction(succeeds(()))


def enumerated(table, rules, plan):
    """Plays the task by the real rules, branching at each roll of the pool."""
    table = working.declare(table, rules, plan, "task").table
    untroubled, hurried = Fraction(1), Fraction(0)
    while table.task("task").state != "ready":
        calm = passing.time_passes(table, rules, LoadedDice())
        if calm.facts[0].faces:
            chance = share_with_a_one(calm.facts[0].dice)
            troubled = passing.time_passes(table, rules, LoadedDice(1)).table
            hurried += untroubled * chance * share_that_succeeds(troubled, rules)
            untroubled *= 1 - chance
        table = calm.table
    success = share_that_succeeds(table, rules)
    return success, 1 - untroubled, hurried + untroubled * success


PLANS = [
    Plan("a", bonus=3, check=HIGH),
    Plan("a", bonus=2, check=IN_6, failures=3),
    Plan("a", base=Span.of("hour"), bonus=1, check=IN_6, advantage=1),
    Plan("a", base=Span.of("minute", 25), bonus=3, check=HIGH, advantage=-1),
    Plan("a", base=Span.of("round"), bonus=2, check=HIGH),
    Plan("a", base=Span.of("round"), method="scales", bonus=2, check=HIGH, failures=1),
    Plan("a", base=Span.of("minute"), method="take20", check=Check("high", 2, 0, 2), failures=12),
]
TABLES = [
    Table(danger=4),
    Table(danger=4, explore_pool=Pool((4, 6, 4, 4, 4), 5)),
    Table(danger=4, explore_pool=Pool((4,), 5)),
    Table(danger=4, explore_pool=Pool((4,) * 6, 6)),
    Table(mode="travel", danger=4, travel_pool=Pool((4,) * 5, 5)),
    Table(mode="downtime", explore_pool=Pool((4,) * 6, 6)),
]


@pytest.mark.parametrize("house", [HouseRules(), HouseRules(roll_on_sixth=True, flat_bonus=True)])
@pytest.mark.parametrize("table", TABLES)
def test_odds_match_enumeration(house, table):
    rules = Rules(house)
    for plan in PLANS:
        odds = Forecast(table, rules).odds(planned(plan, rules))
        assert odds[:3] == pytest.approx(
            [float(chance) for chance in enumerated(table, rules, plan)], abs=1e-12
        ), plan


@pytest.mark.parametrize("mode", ["explore", "downtime", "travel"])
@pytest.mark.parametrize("base", [Span.of("turn"), Span.of("minute", 75), Span.of("watch"), Span.of("day")])
@pytest.mark.parametrize("head_start", [0, 3 * HOUR, 14 * HOUR])
def test_a_task_ends_when_the_forecast_said(mode, base, head_start):
    game = new_game(calendar="simple")
    if head_start:
        game.do(time.pass_time, head_start)
        game.do(pool.time_passes)
    game.do(pool.set_mode, mode)
    plan = Plan("Saddle", base=base, bonus=1 if base == Span.of("day") else 7)
    expected = Forecast(game.scene.table, game.scene.rules).ends_at(planned(plan, game.scene.rules))
    game.do(tasks.declare, plan)
    while game.scene.table.tasks[0].state != "ready":
        game.do(time.work_on)
    assert game.scene.now == expected


def test_net_stays_within_nineteen():
    plan = Plan("a", bonus=40, check=Check())
    assert len(planned(plan, Rules()).throw(Rules()).sizes) == 20
    assert planned(replace(plan, bonus=0, failures=30), Rules()).net == -19


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.125, 0.999, 1)] == ["0%", "<1%", "13%", ">99%", "100%"]
