"""What happened, as data. The journal stamps each fact, and puts it into words when it is read."""

from typing import Literal

from timekeeper.rules.checks import Throw
from timekeeper.rules.dice import Faces, Sizes
from timekeeper.rules.pool import CAPACITY
from timekeeper.values import Value

What = Literal[
    # The pool
    "add", "roll", "hour", "travel_roll", "watch_roll", "reckless", "trouble",
    "danger", "place", "mode", "round", "downtime",
    # Overrules and rests
    "skip", "rest", "empty", "take_out", "resize", "set_date",
    # Tasks
    "began", "ready", "interrupted", "pressed_on", "paused", "resumed",
    "abandoned", "dismissed", "succeeded", "failed",
    # Timers
    "timer_set", "timer_ended", "timer_paused", "timer_resumed", "timer_edited", "timer_removed",
    # Everything else
    "session", "event", "note", "undated", "prepared", "lost",
]  # fmt: skip

POOL_ROLLS = frozenset({"roll", "hour", "travel_roll", "watch_roll", "reckless"})


class Fact(Value, frozen=True, omit_defaults=True, gc=False):
    what: What
    # The task, timer, event, place or mode, or the text of a note.
    name: str = ""
    who: str = ""
    # A length of time or another particular, in words, since units can change afterwards.
    detail: str = ""
    dice: Sizes = ()
    faces: Faces = ()
    kept: int = 0
    throw: Throw | None = None
    # A combat round, a task's failures, or how often something fell due.
    count: int = 0
    light: bool = False
    public_target: bool = False
    # The id of the timer, event or place whose secrecy this fact follows.
    subject: str = ""
    secret: bool = False

    def __post_init__(self) -> None:
        if self.faces and (len(self.faces) != len(self.dice) or self.ones > CAPACITY):
            raise ValueError("`faces` must have one face for each of `dice`")
        if self.kept and self.kept not in self.faces:
            raise ValueError("`kept` must be one of `faces`")

    @property
    def ones(self) -> int:
        return self.faces.count(1) if self.what in POOL_ROLLS else 0
