"""One day's events and what happened on it, in place of "coming up"."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from timekeeper.calendars import sky
from timekeeper.calendars.coverage import Occurrence
from timekeeper.calendars.definition import Date
from timekeeper.calendars.wording import format_date, format_day
from timekeeper.campaign import moments
from timekeeper.campaign.history import History
from timekeeper.campaign.journal import Entry, is_play
from timekeeper.campaign.secrets import is_secret
from timekeeper.campaign.state import Campaign
from timekeeper.campaign.wording import clock_words, is_routine, words
from timekeeper.rules.durations import counted
from timekeeper.ui.calendar.event_lines import gm_line, gm_notes_words
from timekeeper.ui.calendar.lines import LineList, ListLine
from timekeeper.ui.calendar.month import quiet_button
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.commands import CommandSet
from timekeeper.ui.kit.sky_art import phase_lines
from timekeeper.ui.kit.widgets import ElidedLabel, allow, button, column, one_line, row

_DayItem = ListLine | Entry | Occurrence


class DayView(QWidget):
    def __init__(
        self, controller: GameController, commands: CommandSet, on_close: Callable[[], None]
    ) -> None:
        super().__init__()
        self._controller = controller
        self.day = 0
        self._sealed_for: object = None
        self._sealed: tuple[list[Entry], int] = ([], 0)
        self.title = ElidedLabel(role="strong")
        self.list = LineList("This day")
        self.skip_button = button("Skip here", self._skip_here, size="small")
        self.add_button = quiet_button(
            "+ Event", commands.hint("event", "Add an event on this day"), commands["event"].trigger
        )
        self.close_button = quiet_button("×", "Back to what is coming up", on_close)
        top = row((self.title, 1), self.skip_button, self.add_button, self.close_button, spacing=2)
        self.setLayout(column(top, (self.list, 1), spacing=2))
        self.list.skip_wanted.connect(self._skip_to)

    def show_day(self, day: int, events: list[Occurrence]) -> None:
        snapshot = self._controller.snapshot
        if day != self.day:
            self.list.scrollToTop()
        self.day = day
        self.title.setText(format_day(snapshot.calendar, day))
        morning = moments.dawn_of(snapshot, day)
        why_not = moments.why_not_skip_to(snapshot, morning)
        allow(self.skip_button, why_not, "" if why_not else self._landing(morning))
        story, routine = self._story(snapshot.calendar.date_of(day))
        items: list[_DayItem] = []
        for start, event in events:
            items.append((start, event))
            if event.gm_notes:
                items.append(
                    ListLine(one_line(gm_notes_words(event)[:300]), detail=event.gm_notes, colour="secret")
                )
        items += story
        if routine:
            items.append(
                ListLine(f"{counted(routine, 'routine step')}, listed in the journal", colour="muted")
            )
        self.list.show_items([*items, *self._sky_lines()], self._line)

    def _story(self, date: Date) -> tuple[list[Entry], int]:
        """The day's entries that tell of something, and how many others it has."""
        campaign = self._controller.campaign
        key = (date, campaign.volumes, campaign.amendments.notes)
        if key != self._sealed_for:
            self._sealed_for, self._sealed = key, self._read(replace(campaign, tail=()), date)
        recent, routine = self._read(replace(campaign, volumes=()), date)
        return self._sealed[0] + recent, self._sealed[1] + routine

    def _read(self, part: Campaign, date: Date) -> tuple[list[Entry], int]:
        history = History(part, self._controller.game.archive)
        played = [e for e in history.of_dates({date}) if is_play(e.fact) or e.fact.what == "lost"]
        story = [entry for entry in played if not is_routine(entry.fact)]
        return story, len(played) - len(story)

    def _sky_lines(self) -> list[ListLine]:
        snapshot, calendar = self._controller.snapshot, self._controller.snapshot.calendar
        sunrise, sunset = map(snapshot.time_words, sky.daylight(calendar, self.day))
        season = sky.season(calendar, self.day)
        daylight = f"{season} · daylight" if season else "Daylight"
        return [
            ListLine(
                format_date(calendar, self.day), moments.days_away_words(snapshot, self.day), colour="muted"
            ),
            ListLine(f"{daylight} {sunrise} to {sunset}", colour="muted"),
            *(ListLine(text, colour="muted") for text in phase_lines(sky.moon_phases(calendar, self.day))),
        ]

    def _line(self, item: _DayItem) -> ListLine:
        snapshot = self._controller.snapshot
        if isinstance(item, ListLine):
            return item
        if isinstance(item, Entry):
            colour = "bad" if item.fact.ones or item.fact.what == "bad_stuff" else "text"
            secret = is_secret(snapshot, item)
            return ListLine(words(item.fact), clock_words(item, snapshot), colour=colour, secret=secret)
        start, event = item
        line = gm_line(
            snapshot.calendar.definition, event, moments.start_words(snapshot, event, start, self.day), start
        )
        if event.time is None or moments.why_not_skip_to(snapshot, start):
            return line
        return line._replace(skip_hint=f"Skip to it (Shift+Enter). {self._landing(start)}")

    def _landing(self, moment: int) -> str:
        return moments.landing_words(
            self._controller.snapshot, moment - self._controller.snapshot.now, "skip"
        )

    def _skip_here(self) -> None:
        self._controller.do(moments.skip_to, moments.dawn_of(self._controller.snapshot, self.day))

    def _skip_to(self, line: ListLine) -> None:
        if line.moment is not None:
            self._controller.do(moments.skip_to, line.moment)
