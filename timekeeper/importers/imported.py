"""What reading a calendar file gives."""

from msgspec import Struct

from timekeeper.calendars.definition import Date, Definition, Event


class Leftover(Struct, frozen=True):
    """Something that could not be carried over exactly."""

    name: str
    reason: str
    text: str = ""


class Imported(Struct, frozen=True):
    source: str  # The tool that wrote the file.
    definition: Definition
    today: Date | None = None
    time: int | None = None  # Seconds into the day.
    events: tuple[Event, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
