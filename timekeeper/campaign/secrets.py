"""What the players may see. The player window and every export go through here."""

from msgspec.structs import replace

from timekeeper.calendars.definition import Definition
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.library import Library
from timekeeper.campaign.state import Campaign, Notices
from timekeeper.rules.tasks import Task


def subject_of(entry: Entry) -> str:
    return entry.fact.subject or f"entry-{entry.id}"


def is_secret(campaign: Campaign, entry: Entry) -> bool:
    """An entry is as secret as its subject is today."""
    fact, secrecy = entry.fact, campaign.amendments.secrecy
    subject = subject_of(entry)
    if subject not in secrecy:
        return fact.secret
    public_name = secrecy[subject]
    # A thing that was renamed before it was revealed keeps its earlier name to itself.
    return public_name is None or (fact.secret and bool(fact.subject) and fact.name != public_name)


def entry_for_players(campaign: Campaign, entry: Entry) -> Entry | None:
    if is_secret(campaign, entry):
        return None
    if entry.fact.throw and not entry.fact.public_target:
        return replace(entry, fact=replace(entry.fact, throw=None))
    return entry


def for_players(campaign: Campaign) -> Campaign:
    """The present with every secret cut out. Its journal is read through `entry_for_players`."""
    table = campaign.table
    notices = tuple(filter(None, (entry_for_players(campaign, entry) for entry in campaign.notices.entries)))
    place = campaign.library.place(campaign.place)
    return Campaign(
        id=campaign.id,
        name=campaign.name,
        created_at=campaign.created_at,
        calendar=without_secret_feasts(campaign.calendar),
        table=replace(
            table,
            timers=tuple(timer for timer in table.timers if not timer.secret),
            tasks=tuple(map(_without_target, table.tasks)),
        ),
        first_moment=campaign.first_moment,
        first_day=campaign.first_day,
        house=campaign.house,
        options=campaign.options,
        place="" if place.secret else place.id,
        library=Library() if place.secret else Library(places=(replace(place, table=""),)),
        last_roll=entry_for_players(campaign, campaign.last_roll) if campaign.last_roll else None,
        trouble=campaign.trouble if campaign.trouble and campaign.trouble.taken else None,
        notices=Notices(notices, len(notices)),
        events=tuple([event for event in campaign.events if not event.secret]),
        sessions=campaign.sessions,
    )


def _without_target(task: Task) -> Task:
    return (
        task if task.plan.public_target else replace(task, plan=replace(task.plan, check=None, advantage=0))
    )


def without_secret_feasts(calendar: Definition) -> Definition:
    public = tuple(feast for feast in calendar.feasts if not feast.secret)
    return calendar if len(public) == len(calendar.feasts) else replace(calendar, feasts=public)
