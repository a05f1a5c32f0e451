"""An open task in a few words."""

from timekeeper.campaign.wording import try_words
from timekeeper.rules.house import Rules
from timekeeper.rules.odds import percent
from timekeeper.rules.tasks import Task


def state_words(task: Task) -> str:
    if task.state == "failed":
        return {1: "failed", 2: "failed twice"}.get(task.plan.failures, f"failed {task.plan.failures} times")
    if task.state == "ready":
        return "ready"
    if task.state == "interrupted":
        return f"interrupted, {task.progress_words()}"
    return f"paused, {task.progress_words()}" if task.paused else task.progress_words()


def roll_words(task: Task, rules: Rules) -> str:
    """Such as "best of 3 · d20+2 against 15 · 78%"."""
    if task.state == "failed":
        return f"the next try is at −{task.plan.failures}"
    throw = task.throw(rules)
    parts = [try_words(task.plan.failures)] if task.plan.failures else []
    if throw is None:
        return " · ".join([*parts, "no roll needed"])
    if task.state == "interrupted":
        # Its dice and odds are on the button that hurries.
        return " · ".join([throw.check.words(), *parts])
    dice = "taking 20" if task.takes_best_face else throw.words()
    return " · ".join([dice, percent(task.chance(rules)), throw.check.words(), *parts])
