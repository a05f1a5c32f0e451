"""Tells which format a text or a file is in, and reads its tables."""

from pathlib import Path
from typing import NamedTuple

from timekeeper.errors import RefusedError
from timekeeper.importers.bad_stuff_lists import Sorted, parse_list, read_list
from timekeeper.rules.tables import BadStuffTable, TableLine, Tier


class FoundTable(NamedTuple):
    table: BadStuffTable
    # What was mended, guessed or left out.
    notes: tuple[str, ...] = ()


def tables_in_text(text: str, name: str = "") -> list[FoundTable]:
    return _found(parse_list(text), name)


def tables_in_file(path: Path) -> list[FoundTable]:
    return _found(read_list(path), path.stem)


def _found(lines: Sorted, name: str) -> list[FoundTable]:
    if not lines:
        raise RefusedError("There is no table in that.")
    tiers = (
        Tier(tuple(map(TableLine, texts)), ones=0 if severity is None else severity + 1)
        for severity, texts in lines.items()
    )
    return [FoundTable(BadStuffTable("", name, tuple(tiers)))]
