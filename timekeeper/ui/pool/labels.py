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


def time_passes_words(scene: Scene) -> tuple[str, str]:
    """In full, and in brief."""
    table, due = scene.table, due_roll(scene)
    if not table.pool_runs:
        step = "next round" if table.mode == "combat" else "one turn"
    else:
        step = f"roll, {_odds(due)}" if due else f"add a d{table.danger}"
    brief = f"Roll six: {percent(bad_stuff_chance(due))}" if due else step.capitalize()
    if table.mode == "travel":
        return f"Travel a {scene.rules.travel_unit}: {step}", brief
    return f"Roll the hour: {_odds(due)}" if due else f"Time passes: {step}", brief


def roll_words(table: Table, positions: Sequence[int], allowed: bool) -> tuple[str, str]:
    """In full, and in brief."""
    if not allowed:
        return "Roll instead", "Roll"
    sizes = tuple(table.pool.dice[place] for place in positions)
    lead = "Roll all" if table.pool.is_full else f"Roll {len(sizes)} instead"
    return f"{lead}: {_odds(sizes)}", f"Roll {len(sizes)}: {percent(bad_stuff_chance(sizes))}"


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
