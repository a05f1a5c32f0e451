"""Format 1 to format 2. Each step takes plain JSON data, may change it in place, and returns it."""

from collections.abc import Callable
from typing import Any


def own_fields(campaign: dict[str, Any]) -> dict[str, Any]:
    """Without `tail` and the parts. The entries in `last_roll` and `notices` have had their own step."""
    return campaign


def entry(entry: dict[str, Any]) -> dict[str, Any]:
    return entry


def events(events: list[Any]) -> list[Any]:
    return events


def library(library: dict[str, Any]) -> dict[str, Any]:
    return library


def sessions(sessions: list[Any]) -> list[Any]:
    return sessions


def amendments(amendments: dict[str, Any]) -> dict[str, Any]:
    return amendments


def volumes(volumes: list[Any]) -> list[Any]:
    return volumes


PARTS: dict[str, Callable[[Any], Any]] = {
    "events": events,
    "library": library,
    "sessions": sessions,
    "amendments": amendments,
    "volumes": volumes,
}
