"""Format 1 to format 2. Each step takes plain JSON data, may change it in place, and returns it."""

from collections.abc import Callable
from typing import Any

_ABOUT_TASKS = frozenset(
    {
        "began",
        "ready",
        "interrupted",
        "pressed_on",
        "paused",
        "resumed",
        "abandoned",
        "dismissed",
        "succeeded",
        "failed",
    }
)


def own_fields(campaign: dict[str, Any]) -> dict[str, Any]:
    """Without `tail` and the parts. The entries in `last_roll` and `notices` have had their own step."""
    campaign["play"], campaign["bad_stuff"] = campaign.pop("table"), campaign.pop("trouble", None)
    return _on_show(_tasks_by_name(campaign))


def _tasks_by_name(campaign: dict[str, Any]) -> dict[str, Any]:
    """Entries did not say which task they were about, so an open one takes the id that `entry` gives them."""
    ids = set()
    tasks = campaign["play"].get("tasks", [])
    for task in tasks:
        if (task_id := _task_id(task["plan"])) not in ids:
            task["id"] = task_id
            ids.add(task_id)
    if bad_stuff := campaign["bad_stuff"]:
        bad_stuff["interrupted"] = [task["id"] for task in tasks if task.get("state") == "interrupted"]
    return campaign


def _on_show(campaign: dict[str, Any]) -> dict[str, Any]:
    """The players' view leaves out whatever of this is secret."""
    shown = {"verdict": campaign.pop("last_roll", None), "notices": campaign.pop("notices", {})}
    return campaign | {"on_show": shown, "on_show_to_players": shown}


def entry(entry: dict[str, Any]) -> dict[str, Any]:
    fact = entry["fact"]
    if fact["what"] in _ABOUT_TASKS:
        fact["subject"] = _task_id(fact)
    return entry


def _task_id(named: dict[str, Any]) -> str:
    return f"task {named.get('who', '')}: {named.get('name', '')}".casefold()


def events(events: list[Any]) -> list[Any]:
    return events


def library(library: dict[str, Any]) -> dict[str, Any]:
    for preset in library.get("presets", []):
        preset["duration"] = preset.pop("span")
    return library


def sessions(sessions: list[Any]) -> list[Any]:
    return sessions


def amendments(amendments: dict[str, Any]) -> dict[str, Any]:
    """Each subject had the name under which it was public, or null."""
    secrecy = amendments.pop("secrecy", {})
    return amendments | {
        "visibility": {key: "secret" if name is None else "public" for key, name in secrecy.items()}
    }


def volumes(volumes: list[Any]) -> list[Any]:
    return volumes


PARTS: dict[str, Callable[[Any], Any]] = {
    "events": events,
    "library": library,
    "sessions": sessions,
    "amendments": amendments,
    "volumes": volumes,
}
