"""Deciding what the Bad Stuff is."""

from msgspec.structs import replace

from timekeeper.campaign.actions import timers
from timekeeper.campaign.change import MAX_TEXT, Change, cleaned
from timekeeper.campaign.state import BadStuff, Campaign
from timekeeper.campaign.wording import own_words
from timekeeper.errors import RefusedError
from timekeeper.rules import working
from timekeeper.rules.facts import Fact


def undecided(campaign: Campaign) -> BadStuff | None:
    return campaign.bad_stuff if campaign.bad_stuff and not campaign.bad_stuff.taken else None


def suggestion(campaign: Campaign) -> str:
    """A line from the table for where the party is. It is stored nowhere until it is taken."""
    bad_stuff = undecided(campaign)
    if bad_stuff is None:
        return ""
    table = campaign.library.table(campaign.library.place(campaign.place).table)
    return table.suggestion(bad_stuff.ones, f"{campaign.id} {bad_stuff.entry}", bad_stuff.draws)


def take(change: Change, text: str) -> str:
    _undecided(change)
    _take(change, Fact("bad_stuff", cleaned(text, "Bad Stuff", MAX_TEXT)))
    return "take the Bad Stuff"


def _take(change: Change, fact: Fact) -> None:
    bad_stuff = replace(
        _undecided(change), taken=own_words(fact), put_out_a_light=fact.variant == "light_out"
    )
    change.update(bad_stuff=bad_stuff)
    change.record(replace(fact, count=bad_stuff.ones))
    change.show_again(bad_stuff.entry)


def draw_another(change: Change) -> str:
    bad_stuff = _undecided(change)
    change.update(bad_stuff=replace(bad_stuff, draws=bad_stuff.draws + 1))
    return "draw other Bad Stuff"


def ignore(change: Change) -> str:
    _undecided(change)
    change.record(Fact("ignored", secret=True))
    let_go(change)
    return "ignore the Bad Stuff"


def let_go(change: Change) -> None:
    """Bad Stuff that the players do not hear of leaves everyone unaffected."""
    bad_stuff = change.campaign.bad_stuff
    change.drop_bad_stuff()
    for task in change.play.tasks:
        if bad_stuff and task.id in bad_stuff.interrupted and task.state != "failed":
            change.apply(working.undo_interruption(change.play, task.id, bad_stuff.interrupted[task.id]))


def put_out(change: Change, timer_id: str) -> str:
    # The next entry says which. Named here, it could never be renamed or hidden.
    _take(change, Fact("bad_stuff", variant="light_out"))
    timers.set_paused(change, timer_id, True)
    return "put out a light"


def _undecided(change: Change) -> BadStuff:
    bad_stuff = undecided(change.campaign)
    if bad_stuff is None:
        raise RefusedError("No Bad Stuff is waiting.")
    return bad_stuff
