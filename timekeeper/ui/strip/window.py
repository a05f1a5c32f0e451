"""Only the pool and the clock, always on top, to sit over a PDF or a virtual tabletop."""

from PySide6.QtCore import Qt

from timekeeper.presenters import pool as labels
from timekeeper.presenters.verdict import verdict_of
from timekeeper.rules.durations import amount_words
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.companion import Companion
from timekeeper.ui.kit.dice import DiceRow, Die
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import ElidedLabel, column, label, row, set_role


class Strip(Companion):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__(controller, "strip")
        self.setWindowTitle("Timekeeper strip")
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
        self.clock = label(role="strip-clock")
        self._estimate = label(role="accent")
        self.dice = DiceRow(44, slots=6)
        self._time_passes = commands.button("time_passes", "primary", "small")
        self.verdict = ElidedLabel()
        clock = column(self.clock, self._estimate, spacing=0)
        self.setLayout(
            row(
                clock,
                (self.dice, 1),
                (column(self._time_passes, self.verdict, spacing=2), 1),
                margins=(10, 4),
            )
        )
        self.resize(px(640), px(60))

    def refresh(self) -> None:
        snapshot = self.controller.snapshot
        play, estimate = snapshot.play, snapshot.play.estimate(snapshot.rules)
        self.clock.setText(snapshot.time_words(play.clock))
        self._estimate.setText(f"+ {amount_words(estimate, snapshot.rules, 1)}" if estimate else "")
        self.dice.show_dice([Die(size, dimmed=not play.pool_runs) for size in play.pool.dice])
        self._time_passes.say(labels.time_passes_words(snapshot)[0])
        set_role(self._time_passes, "urgent" if labels.due_roll(snapshot) else "primary")
        if roll := snapshot.campaign.on_show.verdict:
            verdict = verdict_of(snapshot.campaign, roll)
            self.verdict.setText(f"Last roll: {verdict.headline} · {verdict.detail}")
            set_role(self.verdict, "good" if verdict.good else "bad")
        else:
            self.verdict.setText("")
