"""Preparing a campaign: its name, house rules, options and library."""

from msgspec.structs import asdict, replace

from timekeeper.campaign.change import Change, cleaned
from timekeeper.campaign.library import Library
from timekeeper.campaign.state import Campaign
from timekeeper.rules import overrules
from timekeeper.rules.facts import Fact
from timekeeper.rules.house import HouseRules

_OPTION_NAMES = {
    "real_dice": "real dice",
    "twelve_hour": "the 12-hour clock",
    "hide_rolls": "hiding rolls from the players",
    "hide_clock": "hiding the clock from the players",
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
        change.record(Fact("prepared", detail="Changed the house rules"))
        if house.d6_only:
            change.update(play=overrules.set_danger(change.play, change.rules, 6).play)
    return "house rules"


def set_option(change: Change, option: str, on: bool) -> str:
    name = f"{'on' if on else 'off'} {_OPTION_NAMES[option]}"
    if getattr(change.campaign.options, option) != on:
        change.update(options=replace(change.campaign.options, **{option: on}))
        change.record(Fact("prepared", detail=f"Turned {name}", secret=True))
    return f"turn {name}"


def set_library(change: Change, library: Library, what: str) -> str:
    if library != change.campaign.library:
        change.update(library=library)
        change.record(Fact("prepared", detail=f"Edited the {what}", secret=True))
    return f"edit the {what}"
