"""What the pool's buttons will do, in words."""

from collections.abc import Sequence

from timekeeper.campaign.snapshot import Snapshot
from timekeeper.rules.dice import Sizes
from timekeeper.rules.odds import percent
from timekeeper.rules.passing import reckless_dice
from timekeeper.rules.play_state import PlayState
from timekeeper.rules.pool import CAPACITY, bad_stuff_chance


def due_roll(snapshot: Snapshot) -> Sizes:
    return (
        snapshot.play.pool.due_roll(snapshot.play.danger, snapshot.rules) if snapshot.play.pool_runs else ()
    )


def time_passes_words(snapshot: Snapshot) -> tuple[str, str]:
    """In full, and in brief."""
    play, due = snapshot.play, due_roll(snapshot)
    if not play.pool_runs:
        step = "next round" if play.mode == "combat" else "one turn"
    else:
        step = f"roll, {_odds(due)}" if due else f"add a d{play.danger}"
    brief = f"Roll six: {percent(bad_stuff_chance(due))}" if due else step.capitalize()
    if play.mode == "travel":
        return f"Travel a {snapshot.rules.travel_unit}: {step}", brief
    return f"Roll the hour: {_odds(due)}" if due else f"Time passes: {step}", brief


def roll_words(play: PlayState, positions: Sequence[int], allowed: bool) -> tuple[str, str]:
    """In full, and in brief."""
    if not allowed:
        return "Roll instead", "Roll"
    sizes = tuple(play.pool.dice[index] for index in positions)
    lead = "Roll all" if play.pool.is_full else f"Roll {len(sizes)} instead"
    return f"{lead}: {_odds(sizes)}", f"Roll {len(sizes)}: {percent(bad_stuff_chance(sizes))}"


def reckless_words(play: PlayState) -> str:
    return f"Reckless: {percent(bad_stuff_chance(reckless_dice(play)))}"


def count_words(play: PlayState) -> str:
    count = f"{len(play.pool.dice)} of {CAPACITY}"
    if play.mode == "combat":
        return f"Round {play.round} · the pool waits"
    if play.mode == "downtime":
        return f"{count} · waits"
    return f"{count} · full" if play.pool.is_full else count


def _odds(sizes: Sizes) -> str:
    return f"{percent(bad_stuff_chance(sizes))} Bad Stuff"
