"""The latest roll in a few words, for each window that shows it."""

from typing import NamedTuple

from timekeeper.campaign.journal import Entry
from timekeeper.campaign.state import Campaign
from timekeeper.campaign.wording import bad_stuff_words, check_words, ones_words
from timekeeper.rules.facts import RESULTS


class Verdict(NamedTuple):
    headline: str
    detail: str
    # 0 for anything but Bad Stuff; up to 3 as that gets worse.
    loudness: int
    good: bool

    @property
    def frame_role(self) -> str:
        return ("well", "warning", "alarm", "alarm")[self.loudness]


def verdict_of(campaign: Campaign, entry: Entry) -> Verdict:
    fact = entry.fact
    if fact.what in RESULTS:
        task = f"{fact.who}: {fact.name}" if fact.who else fact.name
        return Verdict(
            fact.what.capitalize(),
            " · ".join(filter(None, (task, check_words(fact)))),
            0,
            fact.what == "succeeded",
        )
    if not fact.ones:
        return Verdict(bad_stuff_words(0), "the hour turns" if fact.what == "hour" else "no 1s", 0, True)
    bad_stuff = campaign.bad_stuff
    taken = f" · {bad_stuff.taken}" if bad_stuff and bad_stuff.entry == entry.id and bad_stuff.taken else ""
    headline = bad_stuff_words(fact.ones) + "!" * (fact.ones - 1)
    return Verdict(
        headline.upper() if fact.ones > 2 else headline,
        ones_words(fact.ones) + taken,
        min(fact.ones, 3),
        False,
    )


class RollWatcher:
    """Tells a roll that has just landed from one that undo, or opening a campaign, has brought into view."""

    def __init__(self) -> None:
        self._seen: tuple[str, int] = ("", 0)

    def new_roll(self, campaign: Campaign, entry_count: int) -> Entry | None:
        (seen_id, seen_count), self._seen = self._seen, (campaign.id, entry_count)
        roll = campaign.on_show.verdict
        return roll if roll and campaign.id == seen_id and roll.id > seen_count else None
