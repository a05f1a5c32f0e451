"""Turns the English that format 1 stored into data. What fits no pattern was typed by hand, and is kept."""

import re
from functools import lru_cache
from typing import Any

_OPTIONS = {
    "real dice": "real_dice",
    "the 12-hour clock": "twelve_hour",
    "hiding rolls from the players": "hide_rolls",
    "hiding the clock from the players": "hide_clock",
}
_VARIANTS = {
    "in a hurry": "hurried",
    "taking 20": "take20",
    "Added an event": "added_event",
    "Changed an event": "changed_event",
    "Deleted an event": "deleted_event",
    "Edited the calendar": "edited_calendar",
    "Changed the calendar": "changed_calendar",
    "Imported a calendar": "imported_calendar",
    "Changed the house rules": "changed_house_rules",
    "Edited the timer presets": "edited_presets",
    "Edited the places": "edited_places",
    "Edited the places and tables": "edited_places_and_tables",
}
_PHRASES = {words: {"variant": variant} for words, variant in _VARIANTS.items()} | {
    f"Turned {state} {words}": {"variant": f"turned_{state}", "name": option}
    for words, option in _OPTIONS.items()
    for state in ("on", "off")
}
_UNITS = {"h": "hour", "min": "minute", "s": "second", "watches": "watch"} | {
    unit + ending: unit
    for unit in ("second", "round", "minute", "turn", "hour", "watch", "day", "week", "month", "year")
    for ending in ("", "s")
}
_PART = r"(\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?) ([a-z]+)"
_LEADS = {"every ": "repeating", "taking 20, ": "take20"}


@lru_cache(maxsize=4096)
def detail_as_fields(what: str, detail: str) -> dict[str, Any]:
    """The result is shared, and must not be changed."""
    if what == "set_date":
        date_words, _, time = detail.rpartition(", ")
        return {"was": {"date_words": date_words, "time": time}}
    if detail in _PHRASES:
        return _PHRASES[detail]
    if die := re.fullmatch(r"d(\d+)", detail):
        return {"new_die": int(die[1])}
    fields, amount = {}, detail.removesuffix(" left")
    for lead, variant in _LEADS.items():
        if amount.startswith(lead):
            fields, amount = {"variant": variant}, amount.removeprefix(lead)
    if segments := re.fullmatch(r"(\d+) segments?", amount):
        return {**fields, "segments": int(segments[1])}
    return fields | (length_as_fields(amount) or {"as_written": amount})


def length_as_fields(words: str) -> dict[str, Any]:
    """Of such as "2 days 4 h" or "3 times 1 hour 30 minutes". Empty if it is no length."""
    fields: dict[str, Any] = {}
    parts = re.findall(_PART, words)
    if " ".join(map(" ".join, parts)) != words:
        return {}
    if parts and parts[0][1] == "times" and parts[0][0].isdecimal():
        fields["times"] = int(parts.pop(0)[0])
    if not parts or any(unit not in _UNITS for _, unit in parts):
        return {}
    amounts = [(float(count.replace(",", "")), _UNITS[unit]) for count, unit in parts]
    return fields | {"length": {"parts": amounts}}


@lru_cache(maxsize=4096)
def time_as_fields(time: str) -> dict[str, int]:
    found = re.fullmatch(r"(\d+):(\d+)", time)
    return {"hour": int(found[1]), "minute": int(found[2])} if found else {}
