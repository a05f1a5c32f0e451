"""The one door: every change is applied, recorded for undo, and told to the listeners here."""

import time
from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from timekeeper.campaign.change import Change
from timekeeper.campaign.journal import Archive
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.state import Campaign
from timekeeper.errors import RefusedError
from timekeeper.rules.dice import Dice, RandomDice

Arguments = ParamSpec("Arguments")
Action = Callable[Concatenate[Change, Arguments], str]


class UndoStep(Struct, frozen=True):
    name: str
    # What undoing or redoing it leads to.
    campaign: Campaign


class Steps(NamedTuple):
    """Each list starts with the step nearest the present."""

    undo: list[UndoStep]
    redo: list[UndoStep]


class EarlierSteps(NamedTuple):
    """Those of the last sitting. Only the nearest are named until `read` is called, which may find none."""

    undo_name: str | None
    redo_name: str | None
    read: Callable[[], Steps]


class WorkedOut(NamedTuple):
    """An action that is ready to be carried out."""

    name: str
    before: Campaign
    after: Campaign
    # What the action derived, for the next snapshot to take over.
    latest: Snapshot


def with_options_of(present: Campaign, other: Campaign) -> Campaign:
    """Options are preferences, which going back in time must not flip."""
    return other if other.options == present.options else replace(other, options=present.options)


class Game:
    def __init__(
        self,
        campaign: Campaign,
        archive: Archive | None = None,
        dice: Dice | None = None,
        real_time: Callable[[], float] = time.time,
        earlier: EarlierSteps | None = None,
    ) -> None:
        self.snapshot = Snapshot(campaign)
        self.archive = archive or Archive()
        self.dice = dice or RandomDice()
        self.real_time = real_time
        # Saving is the first listener.
        self.listeners: list[Callable[[Campaign], None]] = []
        self._undo: list[UndoStep] = []
        self._redo: list[UndoStep] = []
        self._earlier = earlier

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    @property
    def undo_name(self) -> str | None:
        if self._undo:
            return self._undo[-1].name
        return self._earlier.undo_name if self._earlier else None

    @property
    def redo_name(self) -> str | None:
        if self._redo:
            return self._redo[-1].name
        return self._earlier.redo_name if self._earlier else None

    def steps(self) -> Steps:
        self._read_earlier()
        return Steps(self._undo[::-1], self._redo[::-1])

    def do(self, action: Action[Arguments], *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        self.do_with(self.dice, lambda change: action(change, *args, **kwargs))

    def do_with(self, dice: Dice, action: Callable[[Change], str]) -> None:
        """If the action raises anything at all, the campaign is as it was. Options alone make no step."""
        self.carry_out(self.work_out(dice, action, self.snapshot))

    def work_out(self, dice: Dice, action: Callable[[Change], str], present: Snapshot) -> WorkedOut:
        """Changes nothing yet, so another thread may do it, with a snapshot of its own."""
        change = Change(present, dice, int(self.real_time()))
        name = action(change)
        return WorkedOut(name, present.campaign, change.finished(), change.snapshot)

    def carry_out(self, outcome: WorkedOut) -> None:
        name, before, campaign, latest = outcome
        if before is not self.campaign:
            raise RefusedError("The campaign has changed meanwhile. Try again.")
        if with_options_of(before, campaign) != before:
            self._undo.append(UndoStep(name, before))
            self._redo.clear()
            self._earlier = self._earlier and self._earlier._replace(redo_name=None)
        elif campaign.options == before.options:
            return
        self._adopt(Snapshot(campaign.sealed(self.archive), latest))

    def undo(self, count: int = 1) -> None:
        if count > len(self._undo):
            self._read_earlier()
        self._travel(self._undo, self._redo, count)

    def redo(self, count: int = 1) -> None:
        if count > len(self._redo):
            self._read_earlier()
        self._travel(self._redo, self._undo, count)

    def _read_earlier(self) -> None:
        if earlier := self._earlier:
            self._earlier = None
            undo, redo = earlier.read()
            self._undo[:0] = undo[::-1]
            if earlier.redo_name:
                self._redo[:0] = redo[::-1]

    def _travel(self, source: list[UndoStep], destination: list[UndoStep], count: int) -> None:
        """However far it goes, the listeners hear of it once."""
        campaign = self.campaign
        for _ in range(min(count, len(source))):
            step = source.pop()
            destination.append(UndoStep(step.name, campaign))
            campaign = step.campaign
        if campaign is not self.campaign:
            self._adopt(Snapshot(with_options_of(self.campaign, campaign), self.snapshot))

    def _adopt(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        for listener in self.listeners:
            listener(snapshot.campaign)
