"""Only the pool and the clock, always on top, to sit over a PDF or a virtual tabletop."""

from PySide6.QtCore import Qt

from timekeeper.rules.spans import amount_words
from timekeeper.ui.command_set import CommandSet
from timekeeper.ui.companions import Companion
from timekeeper.ui.desk import Desk
from timekeeper.ui.dice import DiceRow, Die
from timekeeper.ui.pool import labels
from timekeeper.ui.theme import px
from timekeeper.ui.verdict import verdict_of
from timekeeper.ui.widgets import ElidedLabel, column, label, row, set_role


class Strip(Companion):
    def __init__(self, desk: Desk, commands: CommandSet) -> None:
        super().__init__(desk, "strip")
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
        scene = self.desk.scene
        table, estimate = scene.table, scene.table.estimate(scene.rules)
        self.clock.setText(scene.time_words(table.clock))
        self._estimate.setText(f"+ {amount_words(estimate, scene.rules, 1)}" if estimate else "")
        self.dice.show_dice([Die(size, dimmed=not table.pool_runs) for size in table.pool.dice])
        self._time_passes.say(labels.time_passes_words(scene)[0])
        set_role(self._time_passes, "urgent" if labels.due_roll(scene) else "primary")
        if roll := scene.campaign.on_show.verdict:
            verdict = verdict_of(scene.campaign, roll)
            self.verdict.setText(f"Last roll: {verdict.headline} · {verdict.detail}")
            set_role(self.verdict, "good" if verdict.good else "bad")
        else:
            self.verdict.setText("")
