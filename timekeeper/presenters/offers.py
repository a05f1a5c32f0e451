"""The offer to go on with a rest, or to begin one."""

from typing import NamedTuple

from timekeeper.campaign.moments import rest_risk
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.rules.durations import amount_words
from timekeeper.rules.odds import percent


class OfferText(NamedTuple):
    text: str
    accept: str
    decline: str


def offer_text(snapshot: Snapshot) -> OfferText | None:
    offer = snapshot.campaign.offer
    if offer is None:
        return None
    if offer.how == "night":
        morning = snapshot.time_words(snapshot.now + offer.seconds)
        return OfferText("The working day is over.", f"Rest until {morning}", "Work through the night")
    return OfferText(
        f"The rest stopped with {amount_words(offer.seconds, snapshot.rules)} left.",
        f"Resume: {percent(rest_risk(snapshot, offer))} Bad Stuff",
        "End the rest",
    )
