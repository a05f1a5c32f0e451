"""Preparing a campaign: its name, house rules, options and library."""

from typing import Literal

from msgspec.structs import asdict, replace

from timekeeper.campaign.change import Change, cleaned
from timekeeper.campaign.library import Library
from timekeeper.campaign.state import Campaign
from timekeeper.campaign.wording import OPTION_NAMES
from timekeeper.rules import overrules
from timekeeper.rules.facts import Fact, Variant
from timekeeper.rules.house import HouseRules

LibraryPart = Literal["timer presets", "places", "places and tables"]
_EDITS: dict[LibraryPart, Variant] = {
    "timer presets": "edited_presets",
    "places": "edited_places",
    "places and tables": "edited_places_and_tables",
}


def rename(change: Change, name: str) -> str:
    change.update(name=cleaned(name, "campaign's name"))
    return "rename the campaign"


def restore(change: Change, campaign: Campaign) -> str:
    change.update(**asdict(campaign))
    return "restore a backup"


def set_house_rules(change: Change, house: HouseRules) -> str:
    if house != change.campaign.house:
        change.update(house=house, offer=None)
        change.record(Fact("prepared", variant="changed_house_rules"))
        if house.d6_only:
            change.update(play=overrules.set_danger(change.play, change.rules, 6).play)
    return "house rules"


def set_option(change: Change, option: str, on: bool) -> str:
    name = f"{'on' if on else 'off'} {OPTION_NAMES[option]}"
    if getattr(change.campaign.options, option) != on:
        change.update(options=replace(change.campaign.options, **{option: on}))
        change.record(Fact("prepared", option, variant="turned_on" if on else "turned_off", secret=True))
    return f"turn {name}"


def set_library(change: Change, library: Library, what: LibraryPart) -> str:
    if library != change.campaign.library:
        change.update(library=library)
        change.record(Fact("prepared", variant=_EDITS[what], secret=True))
    return f"edit the {what}"
