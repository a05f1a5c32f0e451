"""The top of the panel: time, date and sky, and the buttons that pass time."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from timekeeper.calendars.wording import format_date
from timekeeper.campaign import moments
from timekeeper.campaign.actions import time
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.rules.durations import amount_words
from timekeeper.ui.calendar.fitted import FittedLabel
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.sky_art import DaylightStrip, MoonRow, sky_words
from timekeeper.ui.kit.theme import colours, font, px
from timekeeper.ui.kit.widgets import ElidedLabel, allow, button, column, row, size_saying, tip


class Jump(NamedTuple):
    """A way to pass time in one click. `{}` in its names stands for its length."""

    name: str
    short_name: str
    seconds: Callable[[Snapshot], int]
    how: time.How = "skip"

    def take(self, controller: GameController) -> None:
        controller.do(time.pass_time, self.seconds(controller.snapshot), self.how)


HOUR = Jump("+1 hour", "+1 h", lambda snapshot: snapshot.rules.hour)
REST = Jump("Rest {}", "Rest", moments.rest_seconds, "safe")
DAWN = Jump("Dawn", "Dawn", moments.seconds_to_dawn)
DUSK = Jump("Dusk", "Dusk", moments.seconds_to_dusk)

_PASS_TIME = "Pass time…"
_BUTTON_GAP = 4


class ClockFace(QWidget):
    """The time, as large as its height allows, with the estimate beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.time = self.estimate = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_time(self, time: str, estimate: str) -> None:
        if (time, estimate) != (self.time, self.estimate):
            self.time, self.estimate = time, estimate
            self.setAccessibleName(f"Clock: {time} {estimate}".strip())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(48))

    def paintEvent(self, event: QPaintEvent) -> None:
        digits, _, half = self.time.partition(" ")
        large, small = font(50, bold=True), font(14)
        # Room is kept for an estimate, so that the digits hold their size when one comes.
        aside = QFontMetrics(small).horizontalAdvance("+ about 00 min") + px(10)
        wanted = QFontMetrics(large).horizontalAdvance("0" * (len(digits) - 1) + ":")
        share = max(0.5, min(1.0, (self.width() - aside) / wanted))
        large.setPixelSize(round(large.pixelSize() * share))
        metrics = QFontMetrics(large)
        baseline = (self.height() + metrics.capHeight()) / 2
        left = metrics.horizontalAdvance(digits) + px(8)
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().text))
            painter.setFont(large)
            painter.drawText(QPointF(-1, baseline), digits)
            painter.setFont(font(16, bold=True))
            painter.drawText(QPointF(left, baseline - px(20) if self.estimate else baseline), half)
            painter.setPen(QColor(colours().accent_text))
            painter.setFont(small)
            painter.drawText(QPointF(left, baseline), self.estimate)


class Clock(QWidget):
    def __init__(self, controller: GameController, commands: CommandSet) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self.face, self.moons, self.daylight = ClockFace(), MoonRow(), DaylightStrip()
        self.date, self.sky = FittedLabel(16, 13), ElidedLabel(role="small")
        self.buttons = {jump: self._jump_button(jump) for jump in (HOUR, REST, DAWN, DUSK)}
        self.pass_button = button(_PASS_TIME, commands["pass_time"].trigger, size="small")
        self.pass_button.setAccessibleName(_PASS_TIME)
        self.pass_button.setToolTip(
            tip(commands.hint("pass_time", "Skip or rest for any span, or until any moment"))
        )
        self.moons.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        top = row((self.face, 1), self.moons, spacing=4)
        top.setAlignment(self.moons, Qt.AlignmentFlag.AlignVCenter)
        words = column(top, self.date, self.sky, spacing=1)
        buttons = row(*self.buttons.values(), self.pass_button, spacing=_BUTTON_GAP)
        self.setLayout(column(words, self.daylight, buttons, spacing=6))

    def refresh(self) -> None:
        snapshot = self._controller.snapshot
        shown = (
            snapshot.agenda,
            snapshot.play.clock,
            snapshot.now,
            snapshot.campaign.options.twelve_hour,
            snapshot.play.mode,
        )
        if shown == self._shown:
            return
        self._shown = shown
        estimate = snapshot.play.estimate(snapshot.rules)
        self.face.show_time(
            snapshot.time_words(snapshot.play.clock),
            f"+ about {amount_words(estimate, snapshot.rules, most_parts=1)}" if estimate else "",
        )
        self.date.show_text(format_date(snapshot.calendar, snapshot.today))
        self.sky.setText(sky_words(snapshot))
        self.moons.show_snapshot(snapshot)
        self.daylight.show_snapshot(snapshot)
        if self.isVisible():
            self._name_buttons()
        for jump, each in self.buttons.items():
            seconds = jump.seconds(snapshot)
            why_not = time.why_not_pass(snapshot, seconds, jump.how)
            words = why_not or moments.landing_words(snapshot, seconds, jump.how)
            allow(each, why_not, words)
            each.setAccessibleDescription(words)

    def restyle(self) -> None:
        self.date.fit()
        for part in (self.face, self.moons, self.daylight):
            part.updateGeometry()
        self._name_buttons()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width_for(self._namings()[-1]), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_buttons()

    def _jump_button(self, jump: Jump) -> QPushButton:
        return button(jump.short_name, lambda: jump.take(self._controller), size="small")

    def _name_buttons(self) -> None:
        *longer, shortest = self._namings()
        fitting = (names for names in longer if self._width_for(names) <= self.width())
        for each, name in next(fitting, shortest).items():
            each.setText(name)

    def _namings(self) -> list[dict[QPushButton, str]]:
        """Longest first."""
        snapshot = self._controller.snapshot
        rest = amount_words(REST.seconds(snapshot), snapshot.rules)
        long = {each: jump.name.format(rest) for jump, each in self.buttons.items()}
        short = {each: jump.short_name for jump, each in self.buttons.items()}
        namings = ((long, _PASS_TIME), (short, _PASS_TIME), (short, "Pass…"))
        return [jumps | {self.pass_button: words} for jumps, words in namings]

    def _width_for(self, names: dict[QPushButton, str]) -> int:
        return (
            sum(size_saying(each, name).width() + _BUTTON_GAP for each, name in names.items()) - _BUTTON_GAP
        )
