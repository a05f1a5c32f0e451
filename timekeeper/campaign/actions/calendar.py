"""Events, and putting the campaign on an edited, ready-made or imported calendar."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from timekeeper.calendars.definition import Definition, Event
from timekeeper.calendars.events import validate_event
from timekeeper.campaign.calendar_move import Move, plan_move, with_month_ids
from timekeeper.campaign.change import MAX_TEXT, Change, cleaned
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.secrets import without_secret_feasts
from timekeeper.campaign.state import Campaign, new_campaign
from timekeeper.errors import RefusedError
from timekeeper.rules.dice import RandomDice
from timekeeper.rules.facts import Fact


def save_event(change: Change, event: Event) -> str:
    """Adds the event if it has no id, or else replaces the event or feast that has its id."""
    event = replace(
        event,
        title=cleaned(event.title, "title"),
        notes=cleaned(event.notes, "text of the notes", MAX_TEXT, required=False),
    )
    validate_event(change.scene.calendar, event)
    if not event.id:
        event = replace(event, id=change.new_id("event"))
        change.update(events=(*change.campaign.events, event))
        change.record(_event_fact("Added an event", event))
        return "add an event"
    before = _find(change.scene, event.id)
    if event.secret != before.secret:
        change.set_secrecy(event.id, event.title, event.secret)
    if event != before:
        _put(change, before, event)
        change.record(_event_fact("Changed an event", event))
    return "edit an event"


def delete_event(change: Change, event_id: str) -> str:
    event = _find(change.scene, event_id)
    _put(change, event, None)
    change.record(_event_fact("Deleted an event", event))
    return "delete an event"


def _find(scene: Scene, event_id: str) -> Event:
    for event in reversed(scene.agenda.events):
        if event.id == event_id:
            return event
    raise RefusedError("That event is no longer in the calendar.")


def _put(change: Change, before: Event, after: Event | None) -> None:
    definition, events = change.campaign.calendar, change.campaign.events
    if not any(feast is before for feast in definition.feasts):
        change.update(events=_swapped(events, before, after))
    elif after and after.secret:
        # The definition is shared with the players, so a secret cannot stay in it.
        feasts = _swapped(definition.feasts, before, None)
        change.update(calendar=replace(definition, feasts=feasts), events=(*events, after))
    else:
        change.update(calendar=replace(definition, feasts=_swapped(definition.feasts, before, after)))


def _swapped(events: tuple[Event, ...], before: Event, after: Event | None) -> tuple[Event, ...]:
    return tuple(filter(None, [after if event.id == before.id else event for event in events]))


def _event_fact(detail: str, event: Event) -> Fact:
    return Fact("prepared", name=event.title, detail=detail, subject=event.id, secret=event.secret)


def change_calendar(change: Change, move: Move) -> str:
    """Carries out a move, whose warnings the GM has seen."""
    verb, done = ("edit", "Edited") if move.edited else ("change", "Changed")
    if (move.definition, move.clock) != (change.campaign.calendar, change.table.clock):
        _adopt(change, move, f"{done} the calendar")
    return f"{verb} the calendar"


def import_calendar(change: Change, move: Move, events: Sequence[Event], notes: Iterable[str]) -> str:
    """`notes` tell of what could not be carried over. Events that are here already are not doubled."""
    feasts = move.definition.feasts
    # The definition is shared with the players, so its secret feasts come in as events.
    public = without_secret_feasts(move.definition)
    offered = (*with_month_ids(tuple(events), move.month_ids), *(feast for feast in feasts if feast.secret))
    _adopt(change, move._replace(definition=public), "Imported a calendar")
    known = {replace(event, id="") for event in change.campaign.events}
    arriving = [
        replace(event, id=change.new_id("event")) for event in offered if replace(event, id="") not in known
    ]
    change.update(events=(*change.campaign.events, *arriving))
    for note in notes:
        change.record(Fact("undated", note, secret=True))
    return "import a calendar"


def imported_campaign(
    definition: Definition, clock: int | None, events: Sequence[Event], notes: Iterable[str], created_at: int
) -> Campaign:
    """A new campaign, named after its calendar."""
    scene = Scene(new_campaign(definition.name, definition, created_at))
    change = Change(scene, RandomDice(), created_at)
    if clock is not None:
        # So that the session opens on the file's own day.
        change.correct_clock(clock)
    import_calendar(change, plan_move(scene, definition, clock), events, notes)
    return change.finished()


def _adopt(change: Change, move: Move, detail: str) -> None:
    change.update(events=())
    change.correct_clock(move.clock, move.definition)
    change.update(events=move.events)
    change.record(Fact("prepared", name=move.definition.name, detail=detail))
