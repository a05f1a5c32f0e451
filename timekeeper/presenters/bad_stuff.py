"""The Bad Stuff that waits for the GM's word."""

from typing import NamedTuple

from timekeeper.campaign.actions.bad_stuff import drawn, undecided
from timekeeper.campaign.snapshot import Snapshot


class Suggestion(NamedTuple):
    text: str
    # Another roll or draw is another suggestion, even in the same words.
    entry: int
    draw: int


class BadStuffChoice(NamedTuple):
    suggestion: Suggestion
    # The id and title of each light that could be put out.
    lights: tuple[tuple[str, str], ...]

    @property
    def put_out(self) -> str:
        return f"Put out {self.lights[0][1]}" if len(self.lights) == 1 else "Put out a light…"


def bad_stuff_choice(snapshot: Snapshot) -> BadStuffChoice | None:
    waiting = undecided(snapshot.campaign)
    if waiting is None:
        return None
    return BadStuffChoice(
        Suggestion(drawn(snapshot.campaign).text, waiting.entry, waiting.draws),
        tuple((timer.id, timer.title) for timer in snapshot.play.timers if timer.light and not timer.paused),
    )
