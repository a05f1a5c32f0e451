"""The latest roll: its faces and verdict stay on show until the next, or until they are stale."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from timekeeper.campaign.actions.trouble import undecided
from timekeeper.campaign.wording import clock_words
from timekeeper.ui.desk import Desk
from timekeeper.ui.dice import DiceRow, rolled_dice
from timekeeper.ui.verdict import verdict_of
from timekeeper.ui.widgets import ElidedLabel, column, label, row, set_role

if TYPE_CHECKING:
    from timekeeper.ui.pool.trouble import TroubleRow


class Result(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: object = ()
        self.trouble: TroubleRow | None = None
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
        if self.trouble:
            self.trouble.take()

    def refresh(self, landed: bool) -> None:
        campaign = self._desk.campaign
        if undecided(campaign) and self.trouble is None:
            from timekeeper.ui.pool.trouble import TroubleRow  # Not needed to start.

            self.trouble = TroubleRow(self._desk)
            self._lines.addWidget(self.trouble)
            self.trouble.show()
        shown = (campaign.on_show.verdict, campaign.trouble, campaign.options)
        if shown == self._shown:
            return
        self._shown, entry = shown, campaign.on_show.verdict
        self.dice.show_dice(rolled_dice(entry.fact) if entry else [], landed and self._desk.settings.motion)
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
        self._when.setText(clock_words(entry, self._desk.scene))
