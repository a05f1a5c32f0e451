"""Timekeeper's own calendar files."""

from collections.abc import Callable
from functools import partial

import msgspec

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Definition
from timekeeper.errors import RefusedError
from timekeeper.importers.document import Node
from timekeeper.importers.imported import Imported, Leftover

SOURCE = "Timekeeper"


def recognises(root: Node) -> bool:
    return "months" in root or "weekdays" in root


def calendars(root: Node) -> list[Callable[[], Imported]]:
    return [partial(_read, root)]


def _read(root: Node) -> Imported:
    try:
        definition = msgspec.convert(root.value, Definition, strict=False)
        encode(definition)  # What cannot be saved must not get in.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RefusedError(f"{str(error).replace('`$.', '`')}.") from error
    Calendar(definition)
    unknown = [Node(key).text() for key in root.value if key not in Definition.__struct_fields__]
    leftovers = tuple(Leftover(key, "A calendar has no such field.") for key in unknown)
    return Imported(SOURCE, definition, leftovers=leftovers)


def encode(definition: Definition) -> bytes:
    return msgspec.json.format(msgspec.json.encode(definition), indent=2) + b"\n"
