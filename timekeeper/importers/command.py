"""The output of `timekeeper calendar`."""

import json
from pathlib import Path

from timekeeper.calendars.calendar import Calendar
from timekeeper.calendars.definition import Definition
from timekeeper.calendars.report import year_data, year_text
from timekeeper.errors import RefusedError
from timekeeper.importers import ready_made
from timekeeper.importers.files import read_first_calendar


def describe(name_or_file: str | None, year: int | None, as_json: bool) -> str:
    """With no calendar, the ready-made names; with no year, the calendar's own. There is no final newline."""
    if name_or_file is None:
        return json.dumps(ready_made.names()) if as_json else "\n".join(ready_made.names())
    calendar = Calendar(_definition(name_or_file))
    year = calendar.start.year if year is None else year
    return json.dumps(year_data(calendar, year)) if as_json else year_text(calendar, year)


def _definition(name_or_file: str) -> Definition:
    names = ready_made.names()
    if name_or_file.lower() in names:
        return ready_made.load(name_or_file.lower())
    try:
        exists = Path(name_or_file).exists()
    except OSError as error:
        raise RefusedError(f"{name_or_file[:200]}: it cannot be read ({error.strerror}).") from error
    if not exists:
        raise RefusedError(
            f"“{name_or_file}” is neither a file nor a ready-made calendar: {', '.join(names)}."
        )
    return read_first_calendar(name_or_file).definition
