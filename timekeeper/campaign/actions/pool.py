"""The pool, the modes and the GM's overrules."""

from collections.abc import Collection

from timekeeper.campaign.change import Change
from timekeeper.rules import overrules, passing
from timekeeper.rules.durations import counted
from timekeeper.rules.facts import Fact
from timekeeper.rules.play_state import Mode
from timekeeper.rules.pool import Danger


def time_passes(change: Change) -> str:
    outcome = passing.time_passes(change.play, change.rules, change.dice)
    change.apply(outcome)
    return _step_name(outcome.facts[0])


def roll(change: Change, positions: Collection[int]) -> str:
    outcome = passing.roll(change.play, change.rules, change.dice, positions)
    change.apply(outcome)
    return _step_name(outcome.facts[0])


def reckless_act(change: Change) -> str:
    change.apply(passing.reckless_act(change.play, change.rules, change.dice))
    return "reckless act"


def set_mode(change: Change, mode: Mode) -> str:
    if change.campaign.offer and change.campaign.offer.how == "night" and mode != change.play.mode:
        change.update(offer=None)
    change.apply(overrules.set_mode(change.play, mode))
    return f"switch to {mode.capitalize()}"


def set_danger(change: Change, die: Danger) -> str:
    change.apply(overrules.set_danger(change.play, change.rules, die))
    return f"danger d{die}"


def empty(change: Change) -> str:
    change.apply(overrules.empty_pool(change.play, change.rules))
    return "empty the pool"


def take_out(change: Change, positions: Collection[int]) -> str:
    change.apply(overrules.take_out(change.play, positions))
    return f"take out {counted(len(positions), 'die')}"


def resize(change: Change, positions: Collection[int], die: Danger) -> str:
    change.apply(overrules.resize(change.play, change.rules, positions, die))
    return f"resize {counted(len(positions), 'die')}"


def _step_name(fact: Fact) -> str:
    match fact.what:
        case "add":
            return f"add a d{fact.dice[0]}"
        case "hour":
            return "roll the hour"
        case "round":
            return "next round"
        case "downtime":
            return "pass a turn"
        case _:
            return f"roll {counted(len(fact.dice), 'die')}"
