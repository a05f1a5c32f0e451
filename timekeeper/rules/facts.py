"""What happened, as data. The journal stamps each fact, and puts it into words when it is read."""

from typing import Literal

from timekeeper.rules.checks import Throw
from timekeeper.rules.dice import Faces, Sizes
from timekeeper.rules.pool import CAPACITY
from timekeeper.values import Value

What = Literal[
    # The pool
    "add", "roll", "hour", "travel_roll", "watch_roll", "reckless", "bad_stuff",
    "ignored", "danger", "place", "mode", "round", "downtime",
    # Overrules and rests
    "skip", "rest", "watched", "empty", "take_out", "resize", "set_date",
    # Tasks
    "began", "ready", "interrupted", "pressed_on", "carried_on", "unaffected", "paused", "resumed",
    "abandoned", "dismissed", "succeeded", "failed",
    # Timers
    "timer_set", "timer_ended", "timer_paused", "timer_resumed", "timer_edited", "timer_removed",
    # Everything else
    "session", "event", "note", "undated", "prepared", "lost",
    # Only in the players' view: a task's end without its result, and time without what filled it
    "attempted", "waited",
]  # fmt: skip

POOL_ROLLS = frozenset({"roll", "hour", "travel_roll", "watch_roll", "reckless"})
RESULTS = frozenset({"succeeded", "failed"})

# Players see a blind thing happen, but not how it came out.
Visibility = Literal["public", "blind", "secret"]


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
    # The id of the task, timer, event or place whose words and secrecy this fact follows.
    subject: str = ""
    secret: bool = False
    blind: bool = False

    def __post_init__(self) -> None:
        if self.faces and (len(self.faces) != len(self.dice) or self.ones > CAPACITY):
            raise ValueError("`faces` must have one face for each of `dice`")
        if self.kept and self.kept not in self.faces:
            raise ValueError("`kept` must be one of `faces`")

    @property
    def ones(self) -> int:
        return self.faces.count(1) if self.what in POOL_ROLLS else 0

    @property
    def visibility(self) -> Visibility:
        """As it was when this was written."""
        return "secret" if self.secret else "blind" if self.blind else "public"
