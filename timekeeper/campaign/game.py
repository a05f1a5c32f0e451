"""The one door: every change is applied, recorded for undo, and told to the listeners here."""

import time
from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from timekeeper.campaign.change import Change
from timekeeper.campaign.journal import Archive
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.state import Campaign
from timekeeper.rules.dice import Dice, RandomDice

Arguments = ParamSpec("Arguments")
Action = Callable[Concatenate[Change, Arguments], str]


class _Step(NamedTuple):
    name: str
    campaign: Campaign


class Game:
    def __init__(
        self,
        campaign: Campaign,
        archive: Archive | None = None,
        dice: Dice | None = None,
        real_time: Callable[[], float] = time.time,
    ) -> None:
        self.snapshot = Snapshot(campaign)
        self.archive = archive or Archive()
        self.dice = dice or RandomDice()
        self.real_time = real_time
        # Saving is the first listener.
        self.listeners: list[Callable[[Campaign], None]] = []
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    @property
    def undo_name(self) -> str | None:
        return self._undo[-1].name if self._undo else None

    @property
    def redo_name(self) -> str | None:
        return self._redo[-1].name if self._redo else None

    def do(self, action: Action[Arguments], *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        self.do_with(self.dice, lambda change: action(change, *args, **kwargs))

    def do_with(self, dice: Dice, action: Callable[[Change], str]) -> None:
        """If the action raises anything at all, the campaign is as it was."""
        change = Change(self.snapshot, dice, int(self.real_time()))
        name = action(change)
        campaign = change.finished()
        if campaign != self.campaign:
            self._undo.append(_Step(name, self.campaign))
            self._redo.clear()
            self._adopt(Snapshot(campaign.sealed(self.archive), change.snapshot))

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Step], destination: list[_Step]) -> None:
        if source:
            name, campaign = source.pop()
            destination.append(_Step(name, self.campaign))
            self._adopt(Snapshot(campaign, self.snapshot))

    def _adopt(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        for listener in self.listeners:
            listener(snapshot.campaign)
