"""An event as a line of the GM's lists."""

from timekeeper.calendars.definition import Definition, Event
from timekeeper.calendars.public import is_secret
from timekeeper.ui.calendar.lines import ListLine, event_line


def gm_line(
    definition: Definition, event: Event, aside: str, moment: int | None = None, detail: str = ""
) -> ListLine:
    """Marked secret if its moon is, too. The GM's own notes lead its tooltip."""
    detail = "\n".join(filter(None, (detail, event.gm_notes and gm_notes_words(event))))
    return event_line(event, aside, moment, detail)._replace(secret=is_secret(definition, event))


def gm_notes_words(event: Event) -> str:
    return f"GM: {event.gm_notes}"
