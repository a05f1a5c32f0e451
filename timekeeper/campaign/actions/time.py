"""Skips, rests, working on, and setting the date: time in more than one step."""

from typing import Literal

from msgspec.structs import replace

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.change import Change
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.state import Offer
from timekeeper.campaign.stops import Stop, next_stop
from timekeeper.errors import RefusedError
from timekeeper.rules import overrules, passing, working
from timekeeper.rules.durations import check_length, in_clock_units
from timekeeper.rules.facts import Fact, FormerDate
from timekeeper.rules.tasks import Task

# A skip, or one of the three rests.
How = Literal["skip", "safe", "watch", "pool"]
MAX_ROLLED_REST_DAYS = 366


def why_not_pass(snapshot: Snapshot, seconds: int, how: How) -> str | None:
    try:
        check_length(seconds, snapshot.rules)
        snapshot.check_reachable(snapshot.now + seconds)
    except RefusedError as refusal:
        return str(refusal)
    if how == "pool" and snapshot.play.mode != "explore":
        return f"The pool waits in {snapshot.play.mode.capitalize()}. Switch to Explore to rest through it."
    if how in ("watch", "pool") and seconds > MAX_ROLLED_REST_DAYS * snapshot.rules.day:
        return f"A rest with rolls can be {MAX_ROLLED_REST_DAYS} days at most."
    return None


def pass_time(change: Change, seconds: int, how: How = "skip") -> str:
    """Moves now by so much. To land on a moment, pass `moment - snapshot.now`."""
    if reason := why_not_pass(change.snapshot, seconds, how):
        raise RefusedError(reason)
    change.update(offer=None)
    length = in_clock_units(seconds, change.rules)
    if how == "skip":
        change.apply(
            passing.straight_on_clock(change.play, change.rules, seconds, Fact("skip", length=length))
        )
        return f"skip {length.brief_words()}"
    rest = Fact("rest", how, length=length)
    if how == "safe":
        _empty_for_rest(change)
        change.apply(passing.straight_on_clock(change.play, change.rules, seconds, rest, resting=True))
    else:
        change.record(rest)
        _rest_with_rolls(change, Offer(how, seconds))
    return f"rest {length.brief_words()}"


def _empty_for_rest(change: Change) -> None:
    if change.play.explore_pool.peak:
        change.apply(overrules.empty_explore_pool(change.play, change.rules))


def _rest_with_rolls(change: Change, rest: Offer) -> None:
    began = change.snapshot.now - rest.rested
    end = change.snapshot.now + rest.seconds
    if rest.how == "watch":
        _keep_watch(change, began, end)
    else:
        stopped = False
        while not stopped and change.snapshot.now < end:
            stopped = change.apply(passing.time_passes(change.play, change.rules, change.dice, resting=True))
    if (now := change.snapshot.now) < end:
        change.update(offer=Offer(rest.how, end - now, now - began))


def _keep_watch(change: Change, began: int, end: int) -> None:
    _empty_for_rest(change)
    now, rules = change.snapshot.now, change.rules
    stop = next_stop(change.snapshot, end)
    play = change.play
    workers = (task for task in play.tasks if task.is_under_way and play.works_in_a_rest(task, rules))
    done = [now + play.time_to_finish(task, rules) for task in workers]
    last = min(stop.moment if stop else end, *filter(now.__lt__, done), end)
    while now < last:
        until = min(last, now + rules.watch - (now - began) % rules.watch)
        outcome = passing.keep_watch(change.play, rules, change.dice, now - began, until - began, end - began)
        change.apply(outcome)
        now = until
        if outcome.bad_stuff:
            break
    _remind_at(change, stop)


def _remind_at(change: Change, stop: Stop | None) -> None:
    if stop and stop.moment == change.snapshot.now:
        for event in stop.events:
            change.remind_of(event)


def why_not_work(snapshot: Snapshot) -> str | None:
    if offer := snapshot.campaign.offer:
        return None if offer.how == "night" else why_not_pass(snapshot, offer.seconds, offer.how)
    if _being_worked(snapshot):
        return None
    if any(task.is_under_way for task in snapshot.play.tasks):
        return "These tasks wait until the fight is over."
    return "Nobody is working on a task."


def work_on(change: Change) -> str:
    """Takes the standing offer, or else works until something needs the GM."""
    if reason := why_not_work(change.snapshot):
        raise RefusedError(reason)
    if offer := change.campaign.offer:
        if offer.how == "night":
            return pass_time(change, offer.seconds, "safe")
        # With no entry of its own, which would show the players that something had stopped the rest.
        change.update(offer=None)
        _rest_with_rolls(change, offer)
        return "resume the rest"
    _work(change)
    return "work on"


def decline_offer(change: Change) -> str:
    offer = change.campaign.offer
    change.update(offer=None)
    if offer and offer.how == "night" and _being_worked(change.snapshot):
        change.update(play=replace(change.play, overtime=offer.seconds))
        _work(change)
        return "work through the night"
    return "end the rest"


def _being_worked(snapshot: Snapshot) -> list[Task]:
    in_combat = snapshot.play.mode == "combat"
    tasks = snapshot.play.tasks
    return [
        task
        for task in tasks
        if task.is_under_way and (not in_combat or task.moves_in_combat(snapshot.rules))
    ]


def _work(change: Change) -> None:
    stopped = False
    for task in _being_worked(change.snapshot):
        if task.state == "interrupted":
            stopped |= change.apply(working.carry_on(change.play, task.id))
    if stopped:
        return
    if change.play.mode == "downtime":
        _work_in_downtime(change)
    elif change.play.mode == "combat":
        _work_in_combat(change)
    else:
        while not stopped:
            stopped = change.apply(passing.time_passes(change.play, change.rules, change.dice))


def _work_in_combat(change: Change) -> None:
    """All the rounds at once: nothing is rolled in them, and there may be millions."""
    ends = [task.left for task in _being_worked(change.snapshot)]
    ends += [timer.left for timer in change.play.timers if timer.measure == "play" and not timer.paused]
    rounds = max(1, -(-min(ends) // change.rules.seconds("round")))
    change.apply(passing.fight(change.play, change.rules, rounds))


def _work_in_downtime(change: Change) -> None:
    snapshot, rules = change.snapshot, change.rules
    work_left = _work_left_today(snapshot)
    seconds = min(task.left for task in _being_worked(snapshot))
    seconds = seconds if work_left is None else min(seconds, work_left)
    stop = next_stop(snapshot, snapshot.now + seconds)
    if stop and stop.moment < snapshot.now + seconds:
        # A timer or event writes its own entry. A second one here would give away the time of a secret.
        outcome = passing.straight_on_clock(change.play, rules, stop.moment - snapshot.now, Fact("downtime"))
        change.apply(outcome._replace(facts=()))
    elif seconds:
        change.apply(passing.straight_on_clock(change.play, rules, seconds, Fact("downtime")))
    _remind_at(change, stop)
    if _work_left_today(change.snapshot) == 0:
        change.update(offer=Offer("night", rules.next_morning(change.snapshot.now) - change.snapshot.now))


def _work_left_today(snapshot: Snapshot) -> int | None:
    """None unless someone is at work that stops for the night."""
    if not any(task.stops_for_the_night(snapshot.rules) for task in _being_worked(snapshot)):
        return None
    overtime = snapshot.play.overtime
    left = snapshot.rules.work_left_today(snapshot.now + overtime)
    return None if left is None else overtime + left


def set_date(change: Change, clock: int) -> str:
    """A correction: it may go backwards, moves no timer or task, and announces nothing."""
    before = change.snapshot
    if clock != before.play.clock:
        change.correct_clock(clock)
        was = FormerDate(format_date(before.calendar, before.today), before.time_words(before.play.clock))
        change.record(Fact("set_date", was=was))
    return "set the date"
