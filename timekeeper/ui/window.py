"""The GM's window: it lays out the panels and remembers how."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from timekeeper.errors import RefusedError
from timekeeper.ui import dialogs
from timekeeper.ui.banner import Banner
from timekeeper.ui.calendar.panel import CalendarPanel
from timekeeper.ui.campaigns.keeper import Keeper
from timekeeper.ui.columns import Split, Squeezable, TableColumn
from timekeeper.ui.command_set import CommandSet
from timekeeper.ui.commands import commands
from timekeeper.ui.companions import Companions
from timekeeper.ui.header import Header, Toast
from timekeeper.ui.journal.panel import JournalPanel
from timekeeper.ui.pool.panel import PoolPanel
from timekeeper.ui.tasks.panel import TasksPanel
from timekeeper.ui.theme import apply_theme
from timekeeper.ui.timers.panel import TimersPanel
from timekeeper.ui.widgets import column, one_line, scrolling

_TITLE_BAR = QSize(0, 28)


class Window(QMainWindow):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self.keeper = keeper
        self.desk = desk = keeper.desk
        self._remembered = desk.settings.remembered
        self._may_lose = False
        self.companions = Companions(self)
        self.commands = CommandSet(self, commands(self))
        self.header = Header(self)
        self.save_warning = Banner("warning", wrapped=True)
        self.warning = Banner("warning", wrapped=True)
        self.pool = PoolPanel(desk, self.commands)
        self.tasks = TasksPanel(desk, self.commands)
        self.timers = TimersPanel(desk, self.commands)
        self.journal = JournalPanel(desk, self.commands)
        self.calendar = CalendarPanel(desk)
        self._lay_out()
        self.toast = Toast(self)
        self.setAcceptDrops(True)
        desk.changed.connect(self._refresh)
        desk.told.connect(self.toast.tell)
        keeper.problem_changed.connect(self._warn_of_saving)
        keeper.damage_found.connect(self._warn_of_damage)
        keeper.caught_up.connect(self._tell_caught_up)
        self._show_folds()
        for panel in (self.pool, self.tasks, self.timers):
            panel.refresh()
        self._refresh()
        self._warn_of_saving()
        self._warn_of_damage()
        self.pool.tray.setFocus()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A refusal inside the block stays on show until it is dismissed."""
        try:
            yield
        except RefusedError as refusal:
            self.warning.say(str(refusal))

    def escape(self) -> None:
        if self.desk.question:
            self.desk.drop_question()
        elif self.focusWidget() is self.journal.search:
            self.journal.search.clear()
        elif not isinstance(self.focusWidget(), QLineEdit):
            self.pool.tray.select(())
            self.calendar.grid.go_to_today()
        self.setFocus()

    def is_folded(self, panel: str) -> bool:
        return f"{panel} folded" in self._remembered

    def fold(self, panel: str) -> None:
        if self._remembered.pop(f"{panel} folded", None) is None:
            self._remembered[f"{panel} folded"] = "yes"
        self._show_folds()
        self.commands.refresh()

    def restyle(self, **settings: object) -> None:
        for name, value in settings.items():
            setattr(self.desk.settings, name, value)
        self.keeper.home.save_settings()
        apply_theme(cast(QApplication, QApplication.instance()), self.desk.settings)
        self.desk.restyled.emit()
        self._refresh()
        self.column.balance()

    def close_unsaved(self) -> None:
        self._may_lose = True
        self.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A panel that is done with the focus gives it to the window, and so to the dice."""
        self.pool.tray.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        # A note that was typed and never entered is kept.
        self.journal.write_note()
        if not self.keeper.flush() and not self._may_lose:
            event.ignore()
            dialogs.unsaved(self)
            return
        if not self._may_lose and not self._make_spare_copy():
            event.ignore()
            return
        self.companions.close()
        self._remembered["window"] = self.saveGeometry().toBase64().toStdString()
        self.keeper.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if len(files) == 1:
            dialogs.dropped(self, Path(files[0]))
        else:
            self.desk.told.emit("Drop one file at a time.")

    def _lay_out(self) -> None:
        across, remembered = Qt.Orientation.Horizontal, self._remembered
        self.column = TableColumn(self.pool, self.tasks, self.timers, self.journal, remembered)
        whole = Split(across, {self.column: 850, self.calendar: 395}, remembered, "whole")
        content = Squeezable()
        layout = column(self.header, self.save_warning, self.warning, (whole, 1), spacing=6)
        layout.setContentsMargins(10, 2, 10, 10)
        content.setLayout(layout)
        # Large text on a small screen scrolls, where it would otherwise push the window off the edge.
        self.setCentralWidget(scrolling(content, "Table"))
        if not self.restoreGeometry(QByteArray.fromBase64(remembered.get("window", "").encode())):
            self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(QSize(1280, 720)))

    def _show_folds(self) -> None:
        self.calendar.set_month_folded(self.is_folded("month"))
        self.journal.set_folded(self.is_folded("journal"))
        self.column.rebalance()

    def _refresh(self) -> None:
        self.setWindowTitle(f"{one_line(self.desk.campaign.name).replace('[*]', '[*][*]')} – Timekeeper")
        self.commands.refresh()
        self.header.refresh()
        self.column.rebalance()

    def _make_spare_copy(self) -> bool:
        """Returns whether there is nothing to tell the GM before quitting."""
        try:
            trouble, is_made = self.keeper.make_spare_copy(), True
        except RefusedError as refusal:
            trouble, is_made = str(refusal), False
        if trouble:
            dialogs.spare_trouble(self, trouble, is_made)
        return not trouble

    def _tell_caught_up(self) -> None:
        self.warning.say("This campaign was changed elsewhere, and you now have the latest.", role="notice")

    def _warn_of_saving(self) -> None:
        say, news = self.save_warning.say, self.keeper.news
        if problem := self.keeper.problem_words():
            say(problem, {"Save a copy…": partial(dialogs.save_copy, self)})
        elif news.others:
            say(
                "This campaign was also changed elsewhere, so there is another version. Nothing is lost.",
                {"Choose a version…": partial(dialogs.versions, self)},
            )
        elif news.is_arriving:
            say("Play from another computer is still arriving. It opens by itself when it is all here.")
        elif news.is_deleted:
            say(
                "This campaign has been deleted outside this window. Playing on puts it back whole.",
                {"Put it back": self.keeper.save_again},
            )
        else:
            say("")

    def _warn_of_damage(self) -> None:
        if found := self.keeper.take_damage():
            self.warning.say(
                " ".join(found[:3]) + (f" And {len(found) - 3} more like this." if found[3:] else "")
            )
