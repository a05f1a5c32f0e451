"""The latest roll: its faces and verdict stay on show until the next, or until they are stale."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from timekeeper.campaign.actions.bad_stuff import undecided
from timekeeper.campaign.wording import clock_words
from timekeeper.presenters.verdict import verdict_of
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.dice import DiceRow, rolled_dice
from timekeeper.ui.kit.widgets import ElidedLabel, column, label, row, set_role

if TYPE_CHECKING:
    from timekeeper.ui.pool.bad_stuff import BadStuffRow


class Result(QFrame):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__()
        self._controller, self._commands = controller, commands
        self._shown: object = ()
        self.bad_stuff: BadStuffRow | None = None
        self.dice = DiceRow(38)
        self.headline = label()
        self.detail = ElidedLabel()
        self._when = label(role="small")
        self._lines = column(
            row(self.dice, self.headline, (self.detail, 1), self._when, spacing=10),
            spacing=2,
            margins=(10, 2),
        )
        self.setLayout(self._lines)
        self.setAccessibleName("Latest roll")

    def take(self) -> None:
        if self.bad_stuff:
            self.bad_stuff.take()

    def refresh(self, landed: bool) -> None:
        campaign = self._controller.campaign
        if undecided(campaign) and self.bad_stuff is None:
            from timekeeper.ui.pool.bad_stuff import BadStuffRow  # Not needed to start.

            self.bad_stuff = BadStuffRow(self._controller, self._commands)
            self._lines.addWidget(self.bad_stuff)
            self.bad_stuff.show()
        shown = (campaign.on_show.verdict, campaign.bad_stuff, campaign.options)
        if shown == self._shown:
            return
        self._shown, entry = shown, campaign.on_show.verdict
        self.dice.show_dice(
            rolled_dice(entry.fact) if entry else [], landed and self._controller.settings.motion
        )
        self.headline.setVisible(entry is not None)
        if entry is None:
            set_role(self, "well")
            set_role(self.detail, "muted")
            self.detail.setText("Each slow action adds a die. When the pool is rolled, a 1 means Bad Stuff.")
            self._when.clear()
            return
        verdict = verdict_of(campaign, entry)
        set_role(self, verdict.frame_role)
        set_role(self.detail, "")
        set_role(self.headline, "verdict-good" if verdict.good else f"verdict-{verdict.loudness}")
        self.headline.setText(verdict.headline)
        self.detail.setText(verdict.detail)
        self._when.setText(clock_words(entry, self._controller.snapshot))
