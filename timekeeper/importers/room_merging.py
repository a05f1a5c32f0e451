"""Adds pasted rooms to the places that a campaign has, so that pasting a list again doubles nothing."""

import os
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import asdict, replace

from timekeeper.campaign.library import Obstacle, Place
from timekeeper.importers.keyed_rooms import Room
from timekeeper.rules.tasks import same_name

_UNSAID = Obstacle("", "")


class Merged(NamedTuple):
    places: tuple[Place, ...]
    # For each room: the place that it was, if any, and the place that it is now.
    changes: list[tuple[Place | None, Place]]


def fresh_id(kind: str) -> str:
    return f"{kind}-{os.urandom(6).hex()}"


def merge_rooms(places: tuple[Place, ...], rooms: list[Room], pattern: Place) -> Merged:
    """New places have the danger, tables and darkness of `pattern`. Known ones keep their own."""
    known = _known(places, rooms)
    runs = [[place] for place in places]
    changes: list[tuple[Place | None, Place]] = []
    # A new room goes after the room before it in the list.
    run: list[Place] = []
    opening = run
    for room, index in zip(rooms, known, strict=True):
        old = None if index is None else places[index]
        base = old or pattern.neighbour(fresh_id("place"), "")
        obstacles = _merged_obstacles(base.obstacles, room.obstacles)
        # Notes that the GM has only added to are kept.
        notes = base.notes if room.notes in base.notes else room.notes
        place = replace(base, name=room.name, notes=notes, obstacles=obstacles)
        if index is not None:
            run = runs[index] = []
        run.append(place)
        changes.append((old, place))
    # Never first: a campaign that has entered no place yet is in its first.
    runs.insert(next((max(1, index) for index in known if index is not None), len(runs)), opening)
    return Merged(tuple(place for run in runs for place in run), changes)


def _known(places: tuple[Place, ...], rooms: list[Room]) -> list[int | None]:
    """Another dungeon may have a “1 Entrance” too, so a name alone counts only in a mostly known list."""
    by_key: dict[str, list[int]] = defaultdict(list)
    for index, place in enumerate(places):
        by_key[_key(place.name)].append(index)
    names = {place.name.casefold() for place in places}
    is_known_list = 2 * sum(room.name.casefold() in names for room in rooms) > len(rooms) > 1
    found: list[int | None] = []
    for room in rooms:
        free, scored = by_key[_key(room.name)], []
        for index in free:
            place = places[index]
            shared, is_next = _shared(place.notes, room.notes), bool(found) and found[-1] == index - 1
            if same_name(place.name, room.name):
                if is_known_list or shared >= 0.5 or not (place.notes or place.obstacles):
                    scored.append((1 + shared, is_next, -index))
            elif is_known_list and room.notes and shared >= 0.8:
                scored.append((shared, is_next, -index))
        found.append(-max(scored)[2] if scored else None)
        if scored:
            free.remove(-max(scored)[2])
    return found


def _key(name: str) -> str:
    return name.partition(" ")[0].casefold()


def _shared(one: str, other: str) -> float:
    """How much of the shorter text's wording is in the other."""
    ours, theirs = set(one.casefold().split()), set(other.casefold().split())
    return len(ours & theirs) / min(len(ours), len(theirs)) if ours and theirs else float(ours == theirs)


def _merged_obstacles(old: tuple[Obstacle, ...], pasted: tuple[Obstacle, ...]) -> tuple[Obstacle, ...]:
    """Failures and successes hang on an obstacle's id. What the list does not say is kept."""
    merged, free = list(old), list(range(len(old)))
    for obstacle in pasted:
        index = next((index for index in free if same_name(old[index].name, obstacle.name)), None)
        if index is None:
            merged.append(replace(obstacle, id=fresh_id("obstacle")))
        else:
            free.remove(index)
            said = {key: value for key, value in asdict(obstacle).items() if value != getattr(_UNSAID, key)}
            merged[index] = replace(old[index], **said | {"target": obstacle.target})
    return tuple(merged)
