"""Everything that makes time pass, and what passing time does to timers and tasks."""

from collections.abc import Collection

from msgspec.structs import replace

from timekeeper.errors import RefusedError
from timekeeper.rules.dice import Dice, Sizes
from timekeeper.rules.durations import Duration, check_length, in_clock_units
from timekeeper.rules.facts import Fact, Variant, What
from timekeeper.rules.house import Rules
from timekeeper.rules.play_state import Outcome, PlayState
from timekeeper.rules.pool import CAPACITY, Pool
from timekeeper.rules.tasks import Task
from timekeeper.rules.timers import Timer


def time_passes(play: PlayState, rules: Rules, dice: Dice, resting: bool = False) -> Outcome:
    if play.mode == "combat":
        return fight(play, rules, 1)
    if play.mode == "downtime":
        return straight_on_clock(play, rules, rules.turn, Fact("downtime", length=Duration.of("turn")))
    sizes = play.pool.due_roll(play.danger, rules)
    if sizes:
        fact = _rolled("travel_roll" if play.mode == "travel" else "hour", sizes, dice)
        return _step(play, rules, Pool(), fact, resting)
    return _step(play, rules, play.pool.plus(play.danger), Fact("add", dice=(play.danger,)), resting)


def fight(play: PlayState, rules: Rules, rounds: int) -> Outcome:
    after = replace(play, round=play.round + rounds)
    workers = [task for task in play.tasks if task.moves_in_combat(rules)]
    return elapse(after, rules, Fact("round", count=after.round), rules.seconds("round", rounds), 0, workers)


def why_not_roll(play: PlayState, positions: Collection[int]) -> str | None:
    if not play.pool_runs:
        return f"The pool waits in {play.mode.capitalize()}: it cannot be rolled."
    if not play.pool.dice:
        return "The pool is empty: there is nothing to roll."
    if not positions or not set(positions) <= set(range(len(play.pool.dice))):
        return "Choose one or more of the dice in the pool."
    if play.pool.is_full and len(set(positions)) < CAPACITY:
        return "Part of a full pool cannot be rolled: all six roll together."
    return None


def roll(play: PlayState, rules: Rules, dice: Dice, positions: Collection[int]) -> Outcome:
    """Spends a step on rolling some of the pool, in place of adding to it."""
    if reason := why_not_roll(play, positions):
        raise RefusedError(reason)
    if play.pool.is_full:
        return time_passes(play, rules, dice)
    chosen = sorted(set(positions))
    fact = _rolled("roll", tuple(play.pool.dice[index] for index in chosen), dice)
    ones = {index for index, face in zip(chosen, fact.faces, strict=True) if face == 1}
    return _step(play, rules, play.pool.without(ones), fact)


def why_not_reckless(play: PlayState, rules: Rules) -> str | None:
    if not rules.house.reckless_acts:
        return "Reckless acts are a house rule, and it is off."
    return None if play.pool_runs else why_not_roll(play, ())


def reckless_dice(play: PlayState) -> Sizes:
    return play.pool.dice or (play.danger,)


def reckless_act(play: PlayState, rules: Rules, dice: Dice) -> Outcome:
    if reason := why_not_reckless(play, rules):
        raise RefusedError(reason)
    fact = _rolled("reckless", reckless_dice(play), dice)
    workers = [task for task in play.tasks if fact.ones and task.state == "working"]
    return elapse(play, rules, fact, 0, 0, workers)


def watch_dice(play: PlayState, rules: Rules) -> Sizes:
    return (play.danger,) * rules.house.watch_dice


def watch_rolls(total: int, rules: Rules) -> int:
    """One for each watch. Less than half a watch is not rolled, unless it is the whole rest."""
    return max(1, (2 * total + rules.watch) // (2 * rules.watch))


def keep_watch(play: PlayState, rules: Rules, dice: Dice, rested: int, until: int, total: int) -> Outcome:
    """Rests from `rested` to `until` seconds into a rest of `total`, within one watch, whose roll ends it."""
    watch = rested // rules.watch
    begins, ends = watch * rules.watch, min(total, (watch + 1) * rules.watch)
    rolls = until == ends and watch < watch_rolls(total, rules)
    fact = _rolled("watch_roll", watch_dice(play, rules), dice) if rolls else Fact("watched")
    fact = replace(fact, length=in_clock_units(ends - begins, rules))
    outcome = straight_on_clock(play, rules, until - rested, fact, resting=True)
    # What cuts a watch short writes its own entry. A second one would give away the time of a secret.
    return outcome if until == ends else outcome._replace(facts=())


def straight_on_clock(
    play: PlayState, rules: Rules, seconds: int, fact: Fact, resting: bool = False
) -> Outcome:
    check_length(seconds, rules)
    after = replace(play, clock=play.clock + seconds)
    return elapse(after, rules, fact, seconds, seconds, _workers(play, rules, resting), on_clock=True)


def _rolled(what: What, sizes: Sizes, dice: Dice) -> Fact:
    return Fact(what, dice=sizes, faces=dice.roll(sizes))


def _workers(play: PlayState, rules: Rules, resting: bool) -> list[Task]:
    return [task for task in play.tasks if not resting or play.works_in_a_rest(task, rules)]


def _step(play: PlayState, rules: Rules, pool: Pool, fact: Fact, resting: bool = False) -> Outcome:
    after = play.with_pool(pool)
    if play.mode == "travel":
        leg = replace(fact, length=Duration.of(rules.travel_unit))
        return straight_on_clock(after, rules, rules.seconds(rules.travel_unit), leg, resting)
    if fact.what == "hour":
        after = replace(after, clock=after.clock + rules.hour)
    moved = after.now(rules) - play.now(rules)
    return elapse(after, rules, fact, rules.turn, moved, _workers(play, rules, resting))


def elapse(
    play: PlayState,
    rules: Rules,
    fact: Fact,
    played: int,
    now: int,
    workers: list[Task],
    on_clock: bool = False,
) -> Outcome:
    """Runs every timer, and works those of `workers` that are under way, for so much play time and now."""
    due: list[tuple[int, Fact]] = []
    amounts = {"play": played, "now": now, "ones": fact.ones}
    timers = []
    for timer in play.timers:
        running, ends = timer.run(amounts[timer.measure])
        if running:
            timers.append(running)
        if ends:
            ago = now - timer.left if on_clock and timer.measure != "ones" else 0
            due.append((ago, timer_fact("timer_ended", timer, count=ends)))
    worked = {}
    start = play.now(rules) - now
    for task in workers:
        if not task.is_under_way:
            continue
        seconds, left = played if task.counts_play_time(rules) else now, task.carried_on().left
        if play.mode == "downtime" and task.stops_for_the_night(rules):
            seconds = rules.work_within(start, now, play.overtime)
            left = rules.end_of_work(start, left, play.overtime) - start
            if not seconds:
                continue
        after = worked[task.id] = task.after(
            seconds, bad_stuff=fact.ones > 0 and not play.is_away(task.plan.who)
        )
        if after.state == "ready":
            due.append((now - left if on_clock else 0, task_fact("ready", task)))
        elif after.state == "interrupted":
            due.append((0, task_fact("interrupted", task)))
    play = _party_after(play, rules, start, now, due) if now else play
    play = replace(
        play,
        play_time=play.play_time + played,
        overtime=max(0, play.overtime - now),
        timers=tuple(timers),
        tasks=tuple(worked.get(task.id, task) for task in play.tasks),
    )
    return Outcome(play, (fact,), tuple(due))


def _party_after(
    play: PlayState, rules: Rules, start: int, seconds: int, due: list[tuple[int, Fact]]
) -> PlayState:
    """Uses the days' supplies, and brings back whoever is due. What is to be announced is added to `due`."""
    party = tuple(each.after(seconds) for each in play.party)
    due += [
        (seconds - each.back_in, Fact("came_back", who=each.name))
        for each in play.party
        if 0 < each.back_in <= seconds
    ]
    supplies = list(play.supplies)
    for index, before in enumerate(play.supplies):
        if before.daily and (before.in_downtime or play.mode != "downtime"):
            supplies[index], short = before.after(play.party, rules, start, seconds)
            if short:
                due.append((0, Fact("supply_short", before.name, count=short)))
            elif supplies[index].is_low(party) and not before.is_low(play.party):
                due.append((0, Fact("supply_low", before.name, count=supplies[index].days_left(party) or 0)))
    return replace(play, party=party, supplies=tuple(supplies))


def timer_fact(what: What, timer: Timer, count: int = 0) -> Fact:
    return Fact(
        what,
        timer.name,
        timer.who,
        count=count,
        light=timer.light,
        subject=timer.id,
        secret=timer.secret,
    )


def task_fact(what: What, task: Task, variant: Variant = "") -> Fact:
    plan = task.plan
    secret, blind = plan.visibility == "secret", plan.visibility == "blind"
    skill = plan.skill if plan.obstacle else None
    return Fact(what, plan.name, plan.who, variant, skill=skill, subject=task.id, secret=secret, blind=blind)
