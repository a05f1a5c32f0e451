"""An open task in a few words."""

from timekeeper.campaign.wording import try_words
from timekeeper.rules.durations import amount_words, counted
from timekeeper.rules.facts import Visibility
from timekeeper.rules.house import Rules
from timekeeper.rules.odds import percent
from timekeeper.rules.tasks import Task

VISIBILITY_CHOICES: dict[Visibility, str] = {
    "public": "Public: players see it and its result",
    "blind": "Blind: players see it, but not its result",
    "secret": "Secret: players see nothing of it",
}


def state_words(task: Task) -> str:
    if task.state == "failed":
        return {1: "failed", 2: "failed twice"}.get(task.plan.failures, f"failed {task.plan.failures} times")
    if task.state == "ready":
        return "ready"
    if task.state == "interrupted":
        return f"interrupted, {task.progress_words()}"
    return f"paused, {task.progress_words()}" if task.paused else task.progress_words()


def left_words(task: Task, rules: Rules) -> str:
    """In the task's own unit where that comes out whole: "2 turns"."""
    (count, unit), *others = task.plan.base.parts
    units, rest = divmod(task.left, task.marks[0])
    if others or count != 1 or rest:
        return amount_words(task.left, rules, 2)
    return counted(units, unit)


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
