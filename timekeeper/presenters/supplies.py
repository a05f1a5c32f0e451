"""What is left of each supply."""

from typing import NamedTuple

from timekeeper.campaign.snapshot import Snapshot
from timekeeper.rules.durations import counted
from timekeeper.rules.party import Party
from timekeeper.rules.supplies import Supply


class SupplyLine(NamedTuple):
    supply: Supply
    name: str
    # Such as "14 · 3 days" or "1 · low".
    amount: str
    is_low: bool


def supply_lines(snapshot: Snapshot) -> list[SupplyLine]:
    party = snapshot.play.party
    return [
        SupplyLine(supply, supply.name, _amount_words(supply, party), supply.is_low(party))
        for supply in snapshot.play.supplies
    ]


def _amount_words(supply: Supply, party: Party) -> str:
    if not supply.count:
        return "none left"
    parts = [f"{supply.count:,}"]
    if (days := supply.days_left(party)) is not None:
        parts.append(counted(days, "day") if days else "under a day")
    return " · ".join([*parts, "low"] if supply.is_low(party) else parts)
