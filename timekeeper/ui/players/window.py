"""One more view of the game. All that it shows comes from the players' view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QMouseEvent, QScreen
from PySide6.QtWidgets import QSizePolicy, QWidget

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.moments import day_of, days_away_words
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.campaign.views import PlayersView
from timekeeper.campaign.wording import words
from timekeeper.presenters.pool import count_words, due_roll
from timekeeper.presenters.tasks import state_words
from timekeeper.presenters.timers import bar_of, left_words, lights_first
from timekeeper.presenters.verdict import RollWatcher, verdict_of
from timekeeper.rules.durations import amount_words
from timekeeper.rules.odds import percent
from timekeeper.rules.pool import CAPACITY
from timekeeper.rules.tasks import Task
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.companion import Companion
from timekeeper.ui.kit.dice import DiceRow, Die, rolled_dice
from timekeeper.ui.kit.sky_art import DaylightStrip, MoonRow
from timekeeper.ui.kit.theme import colours
from timekeeper.ui.kit.widgets import column, frame, row, set_role
from timekeeper.ui.players.board import Board, BoardLine, Headline

_EVENTS_SHOWN = 4
_WINDOWED = (960, 540)


class PlayerWindow(Companion):
    def __init__(self, controller: GameController, gm_window: QWidget) -> None:
        super().__init__(controller, "players")
        self._gm_window = gm_window
        self._view: PlayersView | None = None
        self._rolls = RollWatcher()
        self._roll_shown: Entry | None = None
        self.setWindowTitle("Players – Timekeeper")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.clock, self.date, self._count, self.notice = Headline(0.36), Headline(), Headline(), Headline()
        self._daylight, self._moons = DaylightStrip(), MoonRow()
        self.pool, self.faces = DiceRow(90, slots=CAPACITY), DiceRow(60)
        self._verdict, self._detail = Headline(), Headline(1)
        for scaled in (self._daylight, self._moons, self.faces):
            scaled.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._tray = frame(column((self._count, 1), (self.pool, 7), spacing=0, margins=(14, 8)), "well")
        verdict = column((self._verdict, 3), (self._detail, 2), spacing=0)
        self._roll_row = row(self.faces, (verdict, 9), spacing=16, margins=(14, 6))
        self.roll = frame(self._roll_row, "well")
        self.timers, self.tasks, self.events = Board("Lights and timers"), Board("Tasks"), Board("Coming up")
        self._boards = frame(row((self.timers, 4), (self.tasks, 5), (self.events, 4), spacing=12))
        sky = column((self.date, 3), (row((self._daylight, 4), (self._moons, 1), spacing=14), 2), spacing=6)
        top = row((self.clock, 1), (sky, 1), spacing=20)
        parts = (top, 16), (self._tray, 32), (self.roll, 15), (self.notice, 6), (self._boards, 30)
        self.setLayout(column(*parts, spacing=10, margins=(20, 14)))
        self.setMinimumSize(560, 380)
        self.resize(*_WINDOWED)
        full_screen = QAction("Full screen", self)
        keys = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)
        full_screen.setShortcuts(list(dict.fromkeys([*keys, QKeySequence("F11")])))
        full_screen.triggered.connect(self._toggle_full_screen)
        self.addAction(full_screen)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._leave_lost_screen)

    def appear(self) -> None:
        """Where it last was; the first time, filling another display if there is one."""
        self.refresh()
        others = [screen for screen in QGuiApplication.screens() if screen is not self._gm_window.screen()]
        was_placed = self.restore_place()
        if others and not was_placed:
            self.setScreen(others[0])
            self.move(others[0].geometry().topLeft())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        elif not others and self.isFullScreen():
            self._come_home()
        self.show()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def refresh(self) -> None:
        self._view = PlayersView(self.controller.history, self._view)
        self._present(self._view)

    def _present(self, view: PlayersView) -> None:
        snapshot = view.snapshot
        play, theme = snapshot.play, colours()
        self._show_time(snapshot)
        title = "Travel pool" if play.mode == "travel" else "Time pool"
        self._count.say(f"{title} · {count_words(play)}", theme.muted)
        self.pool.show_dice([Die(size, dimmed=not play.pool_runs) for size in play.pool.dice])
        set_role(self._tray, "alarm" if due_roll(snapshot) else "well")
        self._show_roll(view)
        notices = "  ·  ".join(words(entry.fact) for entry in snapshot.campaign.on_show.notices.entries)
        self.notice.say(notices, theme.accent_text)
        self.notice.setVisible(bool(notices))
        self.timers.show_lines(
            [
                BoardLine(timer.title, left_words(timer, snapshot.rules), *bar_of(timer, snapshot.rules))
                for timer in lights_first(play)
            ]
        )
        self.tasks.show_lines([_task_line(task, snapshot) for task in play.tasks])
        coming = snapshot.agenda.upcoming(snapshot.now, _EVENTS_SHOWN)
        self.events.show_lines(
            [
                BoardLine(event.title, days_away_words(snapshot, day_of(snapshot, moment)))
                for moment, event in coming
            ]
        )
        self._boards.setVisible(bool(play.timers or play.tasks or coming))

    def _show_time(self, snapshot: Snapshot) -> None:
        theme, hidden = colours(), snapshot.campaign.options.hide_clock
        estimate = snapshot.play.estimate(snapshot.rules)
        about = f"+ about {amount_words(estimate, snapshot.rules, 1)}" if estimate else ""
        self.clock.say(
            *(
                ("", "")
                if hidden
                else (snapshot.time_words(snapshot.play.clock), theme.text, about, theme.accent_text)
            )
        )
        self.clock.setVisible(not hidden)
        self.date.say(format_date(snapshot.calendar, snapshot.today), theme.text)
        self._moons.show_snapshot(snapshot)
        self._daylight.setVisible(not hidden)
        if not hidden:
            self._daylight.show_snapshot(snapshot)

    def _show_roll(self, view: PlayersView) -> None:
        campaign = view.snapshot.campaign
        landed = self._rolls.new_roll(campaign, view.entry_count)
        entry = campaign.on_show.verdict
        if entry != self._roll_shown:
            self._roll_shown = entry
            self.faces.show_dice(
                rolled_dice(entry.fact) if entry else [], bool(landed) and self.controller.settings.motion
            )
        self.roll.setVisible(entry is not None)
        if entry:
            verdict = verdict_of(campaign, entry)
            self._roll_row.setStretch(0, min(len(entry.fact.dice), 7))
            set_role(self.roll, verdict.frame_role)
            self._verdict.say(verdict.headline, colours().good if verdict.good else colours().bad)
            self._detail.say("", "", verdict.detail, colours().text)
        else:
            self._verdict.say("", "")
            self._detail.say("", "")

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _leave_lost_screen(self, lost: QScreen) -> None:
        """Qt would otherwise move it, still full screen, over the GM's window."""
        if self.isVisible() and self.screen() in (lost, self._gm_window.screen()) and self.isFullScreen():
            self._come_home()
            self._gm_window.raise_()
            self._gm_window.activateWindow()

    def _come_home(self) -> None:
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(*_WINDOWED)
        self.move(self._gm_window.screen().availableGeometry().topLeft())


def _task_line(task: Task, snapshot: Snapshot) -> BoardLine:
    odds = f" · {percent(task.chance(snapshot.rules))}" if task.plan.check and task.state != "failed" else ""
    return BoardLine(
        task.title,
        state_words(task) + odds,
        "good" if task.state == "ready" else "accent",
        task.worked / task.total,
    )
