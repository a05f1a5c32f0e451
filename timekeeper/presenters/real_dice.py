"""How the GM is asked what real dice showed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from timekeeper.campaign.change import Change
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.phrases import cut_short, one_line
from timekeeper.rules.dice import Answer, FacesNeededError, GivenDice, Sizes, dice_words

_LONGEST_NAME = 40
_ALL = {2: "both", 3: "all three", 4: "all four", 5: "all five", 6: "all six"}


class FacesRequest(NamedTuple):
    message: str
    example: str
    # The dice that can be marked as 1s in place of typing.
    clickable: Sizes


def check_request(snapshot: Snapshot, task_id: str) -> FacesRequest:
    task = snapshot.play.task(task_id)
    throw = task.throw(snapshot.rules)
    assert throw
    count, die = len(throw.sizes), throw.check.die
    whose = ": ".join(_brief(name) for name in (task.plan.who, task.plan.name) if name)
    stop = "" if whose.endswith((".", "!", "?", "…")) else "."
    if count == 1:
        how = "type the face"
    else:
        keep = "highest" if throw.keeps_highest else "lowest"
        how = f"keep the {keep}. Type that face, or {_ALL.get(count, f'all {count}')}"
    return FacesRequest(f"{whose}{stop} Roll {count}d{die} and {how}.", f"such as {die // 2 + 1}", ())


def _brief(name: str) -> str:
    return cut_short(one_line(name), _LONGEST_NAME)


def time_of_roll(snapshot: Snapshot, action: Callable[[Change], str], answers: Iterable[Answer]) -> str:
    """How far an action has got when it wants more faces, if that is a watch or more from now."""
    change = Change(snapshot, GivenDice(answers), snapshot.campaign.last_played_at)
    with suppress(FacesNeededError):
        action(change)
    moment = change.snapshot.now
    return snapshot.moment_words(moment) if moment - snapshot.now >= snapshot.rules.watch else ""


def pool_request(sizes: Sizes, is_first: bool, when: str = "") -> FacesRequest:
    """A long rest asks again at each roll."""
    example = "such as " + " ".join(str(2 + index % (size - 1)) for index, size in enumerate(sizes))
    lead = ("" if is_first else "No trouble so far. ") + (when and f"It is {when}. ")
    message = f"{lead}Roll {dice_words(sizes)}. Click those that show 1, or type the faces."
    return FacesRequest(message, example, sizes)


def confirm_words(is_check: bool, is_blank: bool) -> str:
    return "No 1s" if is_blank and not is_check else "Enter"
