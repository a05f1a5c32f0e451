"""Skips, rests, working on, and setting the date: time in more than one step."""

from typing import Literal

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.change import Change
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.state import Offer
from timekeeper.errors import RefusedError
from timekeeper.rules import overrules, passing, working
from timekeeper.rules.facts import Fact
from timekeeper.rules.spans import amount_words, check_length
from timekeeper.rules.tasks import Task

# A skip, or one of the three rests.
How = Literal["skip", "safe", "watch", "pool"]
MAX_ROLLED_REST_DAYS = 366


def why_not_pass(scene: Scene, seconds: int, how: How) -> str | None:
    try:
        check_length(seconds, scene.rules)
        scene.check_reachable(scene.now + seconds)
    except RefusedError as refusal:
        return str(refusal)
    if how == "pool" and scene.table.mode != "explore":
        return f"The pool waits in {scene.table.mode.capitalize()}. Switch to Explore to rest through it."
    if how in ("watch", "pool") and seconds > MAX_ROLLED_REST_DAYS * scene.rules.day:
        return f"A rest with rolls can be {MAX_ROLLED_REST_DAYS} days at most."
    return None


def pass_time(change: Change, seconds: int, how: How = "skip") -> str:
    """Moves now by so much. To land on a moment, pass `moment - scene.now`."""
    if reason := why_not_pass(change.scene, seconds, how):
        raise RefusedError(reason)
    change.update(offer=None)
    length = amount_words(seconds, change.rules)
    if how == "skip":
        change.apply(
            passing.straight_on_clock(change.table, change.rules, seconds, Fact("skip", detail=length))
        )
        return f"skip {length}"
    rest = Fact("rest", how, detail=length)
    if how == "safe":
        _empty_for_rest(change)
        change.apply(passing.straight_on_clock(change.table, change.rules, seconds, rest, resting=True))
    else:
        change.record(rest)
        _rest_with_rolls(change, seconds, how)
    return f"rest {length}"


def _empty_for_rest(change: Change) -> None:
    if change.table.explore_pool.peak:
        change.apply(overrules.empty_explore_pool(change.table, change.rules))


def _rest_with_rolls(change: Change, seconds: int, how: Literal["watch", "pool"]) -> None:
    if how == "watch":
        _empty_for_rest(change)
    end = change.scene.now + seconds
    stopped = False
    while not stopped and change.scene.now < end:
        if how == "pool":
            stopped = change.apply(passing.time_passes(change.table, change.rules, change.dice, resting=True))
        else:
            # A watch is skipped whole, so only its roll can stop the rest.
            watch = min(change.rules.watch, end - change.scene.now)
            outcome = passing.keep_watch(change.table, change.rules, change.dice, watch)
            change.apply(outcome)
            stopped = outcome.bad_stuff
    if change.scene.now < end:
        change.update(offer=Offer(how, end - change.scene.now))


def why_not_work(scene: Scene) -> str | None:
    if offer := scene.campaign.offer:
        return None if offer.how == "night" else why_not_pass(scene, offer.seconds, offer.how)
    if _being_worked(scene):
        return None
    if any(task.is_under_way for task in scene.table.tasks):
        return "These tasks wait until the fight is over."
    return "Nobody is working on a task."


def work_on(change: Change) -> str:
    """Takes the standing offer, or else works until something needs the GM."""
    if reason := why_not_work(change.scene):
        raise RefusedError(reason)
    if offer := change.campaign.offer:
        if offer.how == "night":
            return pass_time(change, offer.seconds, "safe")
        # With no entry of its own, which would show the players that something had stopped the rest.
        change.update(offer=None)
        _rest_with_rolls(change, offer.seconds, offer.how)
        return "resume the rest"
    _work(change, through_the_night=False)
    return "work on"


def decline_offer(change: Change) -> str:
    offer = change.campaign.offer
    change.update(offer=None)
    if offer and offer.how == "night" and _being_worked(change.scene):
        _work(change, through_the_night=True)
        return "work through the night"
    return "end the rest"


def _being_worked(scene: Scene) -> list[Task]:
    in_combat = scene.table.mode == "combat"
    tasks = scene.table.tasks
    return [
        task for task in tasks if task.is_under_way and (not in_combat or task.moves_in_combat(scene.rules))
    ]


def _work(change: Change, through_the_night: bool) -> None:
    stopped = False
    for task in _being_worked(change.scene):
        if task.state == "interrupted":
            stopped |= change.apply(working.press_on(change.table, task.id))
    if not stopped and change.table.mode == "downtime":
        _work_in_downtime(change, through_the_night)
        return
    while not stopped:
        stopped = change.apply(passing.time_passes(change.table, change.rules, change.dice))


def _work_in_downtime(change: Change, through_the_night: bool) -> None:
    scene, rules = change.scene, change.rules
    stops = [task.left for task in _being_worked(scene)]
    work_left = _work_left_today(scene)
    if work_left is not None:
        if through_the_night and not work_left:
            morning = rules.next_morning(scene.now)
            work_left = morning - scene.now + (rules.work_left_today(morning) or 0)
        stops.append(work_left)
    due = [timer.left for timer in scene.table.timers if timer.measure != "ones" and not timer.paused]
    due += [moment - scene.now for moment, _ in scene.agenda.upcoming(scene.now, 1)]
    if seconds := min(stops + due):
        # A timer or event writes its own entry. A second one here would give away the time of a secret.
        outcome = passing.straight_on_clock(change.table, rules, seconds, Fact("downtime"))
        change.apply(outcome if seconds in stops else outcome._replace(facts=()))
    if seconds == work_left and _work_left_today(change.scene) == 0:
        change.update(offer=Offer("night", rules.next_morning(change.scene.now) - change.scene.now))


def _work_left_today(scene: Scene) -> int | None:
    """None unless someone is at work that stops for the night."""
    if any(task.stops_for_the_night(scene.rules) for task in _being_worked(scene)):
        return scene.rules.work_left_today(scene.now)
    return None


def set_date(change: Change, clock: int) -> str:
    """A correction: it may go backwards, moves no timer or task, and announces nothing."""
    before = change.scene
    if clock != before.table.clock:
        change.correct_clock(clock)
        was = f"{format_date(before.calendar, before.today)}, {before.time_words(before.table.clock)}"
        change.record(Fact("set_date", detail=was))
    return "set the date"
