"""One line of a calendar's list, and an event as such a line."""

from typing import NamedTuple

from timekeeper.calendars.definition import Definition, Event
from timekeeper.calendars.festivals import Festival
from timekeeper.calendars.public import is_secret


class ListLine(NamedTuple):
    text: str
    aside: str = ""
    # What choosing the line would edit.
    event: Event | None = None
    moment: int | None = None
    # More for the tooltip.
    detail: str = ""
    # The name of one of the theme's colours.
    colour: str = "text"
    secret: bool = False
    full_moon: bool = False
    # If there is one, the line ends in a button that skips to its moment.
    skip_hint: str = ""
    # The event whose mark comes before it.
    marked: Event | None = None

    def words(self) -> str:
        return ", ".join(filter(None, (self.text, "secret" if self.secret else "", self.aside)))


def event_line(
    definition: Definition, event: Event, aside: str, moment: int | None = None, detail: str = ""
) -> ListLine:
    editable = None if isinstance(event, Festival) else event
    about = event.notes if editable else "One of the calendar's own days. To change it, edit the calendar."
    detail = "\n".join(filter(None, (detail, event.gm_notes and gm_notes_words(event), about)))
    return ListLine(
        event.title, aside, editable, moment, detail, secret=is_secret(definition, event), marked=event
    )


def gm_notes_words(event: Event) -> str:
    return f"GM: {event.gm_notes}"
