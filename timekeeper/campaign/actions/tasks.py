"""Taking Your Time."""

from msgspec.structs import replace

from timekeeper.campaign.actions import pool
from timekeeper.campaign.change import Change, cleaned
from timekeeper.rules import working
from timekeeper.rules.facts import Fact, Visibility
from timekeeper.rules.tasks import Plan

_PLANS_REMEMBERED = 60


def declare(change: Change, plan: Plan, in_downtime: bool = False) -> str:
    if in_downtime:
        pool.set_mode(change, "downtime")
    plan = replace(
        plan, name=cleaned(plan.name, "task's name"), who=cleaned(plan.who, "name", required=False)
    )
    # Its attempts are one task, so that hiding it hides them all.
    failed = next(
        (
            task
            for task in change.play.tasks
            if task.state == "failed" and task.plan.is_for(plan.name, plan.who)
        ),
        None,
    )
    task_id = failed.id if failed else change.new_id("task")
    if failed and failed.plan.visibility != plan.visibility:
        change.set_visibility(task_id, plan.visibility)
    change.apply(working.declare(change.play, change.rules, plan, task_id))
    change.update(recent_plans=_remembering(plan, change.campaign.recent_plans))
    if change.play.mode != "combat":
        change.update(offer=None)
    return "start a task"


def _remembering(plan: Plan, plans: tuple[Plan, ...]) -> tuple[Plan, ...]:
    """The latest plans, and however old it is, each character's last one with a check."""
    kept = [plan]
    recalled = {plan.who.casefold()} if plan.check else set()
    for earlier in plans:
        holds_last_check = earlier.check is not None and earlier.who.casefold() not in recalled
        if holds_last_check:
            recalled.add(earlier.who.casefold())
        if holds_last_check or (len(kept) < _PLANS_REMEMBERED and not earlier.is_for(plan.name, plan.who)):
            kept.append(earlier)
    return tuple(kept)


def interrupt(change: Change, task_id: str) -> str:
    change.apply(working.interrupt(change.play, task_id))
    return "interrupt"


def carry_on(change: Change, task_id: str) -> str:
    change.apply(working.carry_on(change.play, task_id))
    return "carry on"


def rule_unaffected(change: Change, task_id: str) -> str:
    change.apply(working.rule_unaffected(change.play, task_id))
    return "unaffected"


def set_visibility(change: Change, about: Fact, visibility: Visibility) -> str:
    """Of the task that a fact is about, open or over. The dialog then offers the same for its next time."""
    change.set_visibility(about.subject, visibility)
    listed = tuple(
        replace(task, plan=replace(task.plan, visibility=visibility)) if task.id == about.subject else task
        for task in change.play.tasks
    )
    recent = tuple(
        replace(plan, visibility=visibility) if plan.is_for(about.name, about.who) else plan
        for plan in change.campaign.recent_plans
    )
    change.update(play=replace(change.play, tasks=listed), recent_plans=recent)
    return f"make a task {visibility}"


def pause(change: Change, task_id: str) -> str:
    change.apply(working.pause(change.play, task_id))
    return "pause a task"


def abandon(change: Change, task_id: str) -> str:
    verb = "dismiss" if change.play.task(task_id).state == "failed" else "abandon"
    change.apply(working.abandon(change.play, task_id))
    return f"{verb} a task"


def resolve(change: Change, task_id: str) -> str:
    change.apply(working.resolve(change.play, change.rules, change.dice, task_id))
    return "roll for a task"


def rule(change: Change, task_id: str, success: bool) -> str:
    change.apply(working.rule(change.play, change.rules, task_id, success))
    return "task succeeded" if success else "task failed"
