"""Deciding what the Bad Stuff is."""

from msgspec.structs import replace

from timekeeper.campaign.actions import timers
from timekeeper.campaign.change import MAX_TEXT, Change, cleaned
from timekeeper.campaign.state import Campaign, Trouble
from timekeeper.errors import RefusedError
from timekeeper.rules import working
from timekeeper.rules.facts import Fact


def undecided(campaign: Campaign) -> Trouble | None:
    return campaign.trouble if campaign.trouble and not campaign.trouble.taken else None


def suggestion(campaign: Campaign) -> str:
    """A line from the table for where the party is. It is stored nowhere until it is taken."""
    trouble = undecided(campaign)
    if trouble is None:
        return ""
    table = campaign.library.table(campaign.library.place(campaign.place).table)
    return table.suggestion(trouble.ones, f"{campaign.id} {trouble.entry}", trouble.draws)


def take(change: Change, text: str) -> str:
    trouble = replace(_undecided(change), taken=cleaned(text, "Bad Stuff", MAX_TEXT))
    change.update(trouble=trouble)
    change.record(Fact("trouble", trouble.taken, count=trouble.ones))
    return "take the Bad Stuff"


def draw_another(change: Change) -> str:
    trouble = _undecided(change)
    change.update(trouble=replace(trouble, draws=trouble.draws + 1))
    return "draw other Bad Stuff"


def ignore(change: Change) -> str:
    _undecided(change)
    change.record(Fact("ignored", secret=True))
    let_go(change)
    return "ignore the Bad Stuff"


def let_go(change: Change) -> None:
    """Bad Stuff that the players do not hear of leaves everyone unaffected."""
    trouble = change.campaign.trouble
    change.drop_trouble()
    for task in change.table.tasks:
        if trouble and task.id in trouble.interrupted and task.state == "interrupted":
            change.apply(working.rule_unaffected(change.table, task.id))


def put_out(change: Change, timer_id: str) -> str:
    # The next entry says which. Named here, it could never be renamed or hidden.
    change.update(trouble=replace(_undecided(change), put_out_a_light=True))
    take(change, "A light goes out")
    timers.set_paused(change, timer_id, True)
    return "put out a light"


def _undecided(change: Change) -> Trouble:
    trouble = undecided(change.campaign)
    if trouble is None:
        raise RefusedError("No Bad Stuff is waiting.")
    return trouble
