"""Lights, timers and countdowns."""

from msgspec.structs import replace

from timekeeper.campaign.change import Change, cleaned
from timekeeper.campaign.library import Preset
from timekeeper.campaign.on_show import Notices
from timekeeper.errors import RefusedError
from timekeeper.rules.durations import check_length
from timekeeper.rules.facts import Fact, What
from timekeeper.rules.house import Rules
from timekeeper.rules.passing import timer_fact
from timekeeper.rules.timers import Timer, measure_of

MAX_SEGMENTS = 100


def from_preset(preset: Preset, rules: Rules) -> Timer:
    """Lights are public and other timers secret, until the GM says otherwise."""
    seconds = preset.duration.seconds(rules)
    measure = measure_of(preset.duration, rules, preset.light)
    return Timer(
        "",
        preset.name,
        seconds,
        seconds,
        measure,
        preset.light,
        repeats=preset.repeats,
        secret=not preset.light,
    )


def start(change: Change, timer: Timer) -> str:
    timer = replace(_checked(change, timer), id=change.new_id("timer"))
    change.update(play=replace(change.play, timers=(*change.play.timers, timer)))
    fact = _with_amount(timer_fact("timer_set", timer), timer, timer.total, change.rules)
    change.record(replace(fact, variant="repeating" if timer.repeats else ""))
    _relit(change, timer)
    return "new light" if timer.light else "new timer"


def light_torch(change: Change) -> str:
    start(change, from_preset(change.campaign.library.torch, change.rules))
    return "light a torch"


def edit(change: Change, timer: Timer) -> str:
    before = change.play.timer(timer.id)
    timer = _checked(change, timer)
    if not timer.repeats:
        timer = replace(timer, total=max(timer.total, timer.left))
    if timer.secret != before.secret:
        change.set_visibility(timer.id, "secret" if timer.secret else "public")
    if timer != before:
        _put(change, timer, "timer_edited")
    return "edit a timer"


def set_paused(change: Change, timer_id: str, paused: bool) -> str:
    timer = replace(change.play.timer(timer_id), paused=paused)
    _put(change, timer, "timer_paused" if paused else "timer_resumed")
    _relit(change, timer)
    if timer.light:
        return "douse" if paused else "relight"
    return "pause a timer" if paused else "resume a timer"


def remove(change: Change, timer_id: str) -> str:
    timer = change.play.timer(timer_id)
    timers = tuple(other for other in change.play.timers if other.id != timer_id)
    change.update(play=replace(change.play, timers=timers))
    change.record(timer_fact("timer_removed", timer))
    return "remove a timer"


def dismiss_notices(change: Change) -> str:
    mine, theirs = change.campaign.on_show, change.campaign.on_show_to_players
    change.update(
        on_show=replace(mine, notices=Notices()), on_show_to_players=replace(theirs, notices=Notices())
    )
    return "dismiss the notice"


def _relit(change: Change, timer: Timer) -> None:
    bad_stuff = change.campaign.bad_stuff
    if timer.light and not timer.paused and not timer.secret and bad_stuff and bad_stuff.put_out_a_light:
        change.drop_bad_stuff()


def _put(change: Change, timer: Timer, what: What) -> None:
    timers = tuple(timer if other.id == timer.id else other for other in change.play.timers)
    change.update(play=replace(change.play, timers=timers))
    change.record(_with_amount(timer_fact(what, timer), timer, timer.left, change.rules))


def _with_amount(fact: Fact, timer: Timer, amount: int, rules: Rules) -> Fact:
    if timer.measure == "ones":
        return replace(fact, segments=amount)
    return replace(fact, length=timer.duration(amount, rules))


def _checked(change: Change, timer: Timer) -> Timer:
    for amount in (timer.total, timer.left):
        if timer.measure != "ones":
            check_length(amount, change.rules)
        elif not 1 <= amount <= MAX_SEGMENTS:
            raise RefusedError(f"A countdown has 1 to {MAX_SEGMENTS} segments.")
    return replace(
        timer, name=cleaned(timer.name, "name"), who=cleaned(timer.who, "carrier's name", required=False)
    )
