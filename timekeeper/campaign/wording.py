"""Puts journal facts into words. Nothing else does."""

from timekeeper.calendars.wording import format_time, parse_time
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.state import Campaign
from timekeeper.errors import RefusedError
from timekeeper.rules.dice import UNSEEN, dice_words, face_words
from timekeeper.rules.durations import counted
from timekeeper.rules.facts import POOL_ROLLS, Fact

_KINDS = {
    "travel": "travel_roll",
    "watch": "watch_roll watched",
    "time": "downtime skip waited",
    "overrule": "empty take_out resize set_date",
    "task": "began ready interrupted pressed_on carried_on unaffected paused resumed abandoned dismissed "
    "succeeded failed attempted",
    "trouble": "bad_stuff ignored",
    "timer": "timer_set timer_ended timer_paused timer_resumed timer_edited timer_removed",
    "note": "undated",
    "setup": "prepared",
}
_KIND_OF = {what: kind for kind, whats in _KINDS.items() for what in whats.split()}
_ROUTINE = frozenset(
    {
        "add",
        "round",
        "downtime",
        "waited",
        "watched",
        "danger",
        "mode",
        "take_out",
        "resize",
        "empty",
        "prepared",
    }
)
_COUNT_NAMES = ("no", "one", "two", "three", "four", "five", "six")
_TRY_NAMES = ("first", "second", "third", "fourth", "fifth")
_TASK_VERBS = {
    "ready": "finished working on",
    "interrupted": "was interrupted at",
    "pressed_on": "pressed on with",
    "carried_on": "carried on with",
    "unaffected": "was unaffected at",
    "paused": "paused",
    "resumed": "went back to",
    "abandoned": "abandoned",
    "dismissed": "moved on from",
}
_TIMER_VERBS = {
    "timer_set": ("set", "lit"),
    "timer_ended": ("ended", "went out"),
    "timer_paused": ("paused", "doused"),
    "timer_resumed": ("running again", "relit"),
    "timer_edited": ("changed", "changed"),
    "timer_removed": ("removed", "put away"),
}


def kind_of(fact: Fact) -> str:
    """The plain word by which entries are filtered and exported."""
    return _KIND_OF.get(fact.what, fact.what)


def is_routine(fact: Fact) -> bool:
    """Bookkeeping that a story can do without."""
    return fact.what in _ROUTINE or (fact.what in POOL_ROLLS and (fact.blind or not fact.ones))


def ones_words(ones: int) -> str:
    return f"{_COUNT_NAMES[ones]} {'1' if ones == 1 else '1s'}"


def bad_stuff_words(ones: int) -> str:
    return ("All quiet", "Bad Stuff", "Very Bad Stuff", "Terrible Stuff")[min(ones, 3)]


def try_words(failures: int) -> str:
    return f"{_TRY_NAMES[failures]} try" if failures < len(_TRY_NAMES) else f"try {failures + 1}"


def session_words(campaign: Campaign, number: int) -> str:
    title = campaign.session(number).title
    return f"Session {number}: {title}" if title else f"Session {number}"


def clock_words(entry: Entry, snapshot: Snapshot) -> str:
    """The time as written, on the campaign's 12- or 24-hour clock, with the estimate: "14:00 +30"."""
    time = entry.time
    if snapshot.campaign.options.twelve_hour:
        try:
            time = format_time(snapshot.calendar, parse_time(snapshot.calendar, time), twelve_hour=True)
        except RefusedError:
            time = entry.time  # Written under a calendar with a longer day.
    return f"{time} +{entry.estimate_minutes}" if entry.estimate_minutes else time


def words(fact: Fact) -> str:
    kind = kind_of(fact)
    if kind == "task":
        return _task_words(fact)
    if kind == "timer":
        return _timer_words(fact)
    dice = dice_words(fact.dice)
    match fact.what:
        case "add":
            return f"Travelled {fact.detail} and added a {dice}" if fact.detail else f"Added a {dice}"
        case "roll":
            return _roll_words(f"Travelled {fact.detail} and rolled" if fact.detail else "Rolled", fact)
        case "hour":
            return _roll_words("The hour turned. Rolled", fact)
        case "travel_roll":
            return _roll_words(f"Travelled {fact.detail} and rolled the full pool,", fact)
        case "watch_roll":
            return _roll_words(f"Kept watch for {fact.detail}. Rolled", fact)
        case "reckless":
            return _roll_words("A reckless act. Rolled", fact)
        case "bad_stuff":
            return f"{bad_stuff_words(fact.count)}: {fact.name}"
        case "ignored":
            return "The GM let the Bad Stuff go"
        case "watched":
            return f"Kept watch for {fact.detail}"
        case "waited":
            return "Time passed"
        case "danger":
            return f"The danger became {dice}"
        case "place":
            return f"Entered {fact.name}"
        case "mode":
            return f"Switched to {fact.name.capitalize()}"
        case "round":
            return f"Round {fact.count}"
        case "downtime":
            return f"{fact.detail} passed" if fact.detail else "The work went on"
        case "skip":
            return f"The GM skipped {fact.detail}"
        case "rest":
            manner = {"watch": "keeping watch", "pool": "through the pool"}.get(fact.name)
            return (
                f"Began a rest of {fact.detail}, {manner}" if manner else f"Rested safely for {fact.detail}"
            )
        case "empty":
            return "The GM emptied the pool" + (f" and put {fact.detail} on the clock" if fact.detail else "")
        case "take_out":
            return f"The GM took {dice} out of the pool"
        case "resize":
            return f"The GM resized {dice} to {fact.detail}"
        case "set_date":
            return "The GM set the date" + (f"; it had been {fact.detail}" if fact.detail else "")
        case "event":
            return fact.name + _times(fact)
        case "prepared":
            return f"{fact.detail}: {fact.name}" if fact.name else fact.detail
        case "lost":
            return "Entries are missing here" + (f": {fact.name} cannot be read" if fact.name else "")
        case _:
            return fact.name


def check_words(fact: Fact) -> str:
    """The particulars of a task's result: "rolled 4, 13, 9 and kept 13; needed 13 or more"."""
    parts = []
    if fact.faces:
        kept = f" and kept {fact.kept}" if len(fact.faces) > 1 else ""
        parts.append(f"rolled {_faces(fact)}{kept}")
    if throw := fact.throw:
        direction = " or more" if throw.check.kind == "high" else " or less" if throw.needed > 1 else ""
        parts.append(f"needed {throw.needed}{direction}".replace("-", "−"))
    return "; ".join(parts)


def _faces(fact: Fact) -> str:
    return ", ".join([face_words(face) for face in fact.faces])


def _times(fact: Fact) -> str:
    return f" ({counted(fact.count, 'time')})" if fact.count > 1 else ""


def _roll_words(lead: str, fact: Fact) -> str:
    faces = "" if UNSEEN in fact.faces or not fact.faces else f": {_faces(fact)}"
    if fact.blind:
        return f"{lead} {dice_words(fact.dice)}{faces}"
    verdict = bad_stuff_words(fact.ones) + (f", {ones_words(fact.ones)}" if fact.ones else "")
    return f"{lead} {dice_words(fact.dice)}{faces}. {verdict}"


def _task_words(fact: Fact) -> str:
    who, task = fact.who or "The party", f"“{fact.name}”"
    if fact.what == "began":
        return f"{who} began {task}: {fact.detail}" + (f", {try_words(fact.count)}" if fact.count else "")
    if fact.what in _TASK_VERBS:
        return f"{who} {_TASK_VERBS[fact.what]} {task}"
    particulars = check_words(fact)
    manner = f" {fact.detail}" if fact.detail else ""
    if fact.what == "attempted":
        return f"{who} finished {task}{manner}"
    return f"{who} {fact.what} at {task}{manner}" + (f" ({particulars})" if particulars else "")


def _timer_words(fact: Fact) -> str:
    title = f"{fact.name} ({fact.who})" if fact.who else fact.name
    detail = f": {fact.detail}" if fact.detail else ""
    return f"{title} {_TIMER_VERBS[fact.what][fact.light]}{_times(fact)}{detail}"
