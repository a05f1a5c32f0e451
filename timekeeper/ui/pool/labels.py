"""What the pool's buttons will do, in words."""

from collections.abc import Sequence

from timekeeper.campaign.scene import Scene
from timekeeper.rules.dice import Sizes
from timekeeper.rules.odds import percent
from timekeeper.rules.passing import reckless_dice
from timekeeper.rules.pool import CAPACITY, bad_stuff_chance
from timekeeper.rules.table import Table


def due_roll(scene: Scene) -> Sizes:
    return scene.table.pool.due_roll(scene.table.danger, scene.rules) if scene.table.pool_runs else ()


def time_passes_words(scene: Scene) -> str:
    table, due = scene.table, due_roll(scene)
    if table.mode == "combat":
        return "Time passes: next round"
    if table.mode == "downtime":
        return "Time passes: one turn"
    if table.mode == "travel":
        return f"Travel a {scene.rules.travel_unit}: " + (
            f"roll, {_odds(due)}" if due else f"add a d{table.danger}"
        )
    return f"Roll the hour: {_odds(due)}" if due else f"Time passes: add a d{table.danger}"


def roll_words(table: Table, positions: Sequence[int], allowed: bool) -> str:
    if not allowed:
        return "Roll instead"
    odds = _odds(tuple(table.pool.dice[place] for place in positions))
    return f"Roll all: {odds}" if table.pool.is_full else f"Roll {len(positions)} instead: {odds}"


def reckless_words(table: Table) -> str:
    return f"Reckless: {percent(bad_stuff_chance(reckless_dice(table)))}"


def count_words(table: Table) -> str:
    count = f"{len(table.pool.dice)} of {CAPACITY}"
    if table.mode == "combat":
        return f"Round {table.round} · the pool waits"
    if table.mode == "downtime":
        return f"{count} · waits"
    return f"{count} · full" if table.pool.is_full else count


def _odds(sizes: Sizes) -> str:
    return f"{percent(bad_stuff_chance(sizes))} Bad Stuff"
