"""One day's events and what happened on it, in place of "coming up"."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from timekeeper.calendars import sky
from timekeeper.calendars.definition import Date
from timekeeper.calendars.wording import format_date, format_day
from timekeeper.campaign import moments
from timekeeper.campaign.history import History
from timekeeper.campaign.journal import Entry, is_play
from timekeeper.campaign.secrets import is_secret
from timekeeper.campaign.state import Campaign
from timekeeper.campaign.wording import clock_words, is_routine, words
from timekeeper.rules.spans import counted
from timekeeper.ui.calendar.event_lines import gm_line, gm_notes_words
from timekeeper.ui.calendar.lines import Line, LineList
from timekeeper.ui.calendar.month import quiet_button
from timekeeper.ui.calendar.sky_art import phase_lines
from timekeeper.ui.desk import Desk
from timekeeper.ui.widgets import ElidedLabel, allow, button, column, one_line, row

Item = Line | Entry | moments.Occurrence


class DayView(QWidget):
    def __init__(self, desk: Desk, on_add: Callable[[], None], on_close: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self.day = 0
        self._sealed_for: object = None
        self._sealed: tuple[list[Entry], int] = ([], 0)
        self.title = ElidedLabel(role="strong")
        self.list = LineList("This day")
        self.skip_button = button("Skip here", self._skip_here, size="small")
        self.add_button = quiet_button("+ Event", "Add an event on this day (A)", on_add)
        self.close_button = quiet_button("×", "Back to what is coming up", on_close)
        top = row((self.title, 1), self.skip_button, self.add_button, self.close_button, spacing=2)
        self.setLayout(column(top, (self.list, 1), spacing=2))
        self.list.skip_wanted.connect(self._skip_to)

    def show_day(self, day: int, events: list[moments.Occurrence]) -> None:
        scene = self._desk.scene
        if day != self.day:
            self.list.scrollToTop()
        self.day = day
        self.title.setText(format_day(scene.calendar, day))
        morning = moments.morning_of(scene, day)
        why_not = moments.why_not_skip_to(scene, morning)
        allow(self.skip_button, why_not, "" if why_not else self._landing(morning))
        story, routine = self._story(scene.calendar.date_of(day))
        items: list[Item] = []
        for start, event in events:
            items.append((start, event))
            if event.gm_notes:
                items.append(
                    Line(one_line(gm_notes_words(event)[:300]), detail=event.gm_notes, colour="secret")
                )
        items += story
        if routine:
            items.append(Line(f"{counted(routine, 'routine step')}, listed in the journal", colour="muted"))
        self.list.show_items([*items, *self._sky_lines()], self._line)

    def _story(self, date: Date) -> tuple[list[Entry], int]:
        """The day's entries that tell of something, and how many others it has."""
        campaign = self._desk.campaign
        key = (date, campaign.volumes, campaign.amendments.notes)
        if key != self._sealed_for:
            self._sealed_for, self._sealed = key, self._read(replace(campaign, tail=()), date)
        recent, routine = self._read(replace(campaign, volumes=()), date)
        return self._sealed[0] + recent, self._sealed[1] + routine

    def _read(self, part: Campaign, date: Date) -> tuple[list[Entry], int]:
        history = History(part, self._desk.game.archive)
        played = [e for e in history.of_dates({date}) if is_play(e.fact) or e.fact.what == "lost"]
        story = [entry for entry in played if not is_routine(entry.fact)]
        return story, len(played) - len(story)

    def _sky_lines(self) -> list[Line]:
        scene, calendar = self._desk.scene, self._desk.scene.calendar
        sunrise, sunset = map(scene.time_words, sky.daylight(calendar, self.day))
        season = sky.season(calendar, self.day)
        daylight = f"{season} · daylight" if season else "Daylight"
        return [
            Line(format_date(calendar, self.day), moments.days_away_words(scene, self.day), colour="muted"),
            Line(f"{daylight} {sunrise} to {sunset}", colour="muted"),
            *(Line(text, colour="muted") for text in phase_lines(sky.moon_phases(calendar, self.day))),
        ]

    def _line(self, item: Item) -> Line:
        scene = self._desk.scene
        if isinstance(item, Line):
            return item
        if isinstance(item, Entry):
            colour = "bad" if item.fact.ones or item.fact.what == "trouble" else "text"
            secret = is_secret(scene, item)
            return Line(words(item.fact), clock_words(item, scene), colour=colour, secret=secret)
        start, event = item
        line = gm_line(
            scene.calendar.definition, event, moments.start_words(scene, event, start, self.day), start
        )
        if event.time is None or moments.why_not_skip_to(scene, start):
            return line
        return line._replace(skip_hint=f"Skip to it (Shift+Enter). {self._landing(start)}")

    def _landing(self, moment: int) -> str:
        return moments.landing_words(self._desk.scene, moment - self._desk.scene.now, "skip")

    def _skip_here(self) -> None:
        self._desk.do(moments.skip_to, moments.morning_of(self._desk.scene, self.day))

    def _skip_to(self, line: Line) -> None:
        if line.moment is not None:
            self._desk.do(moments.skip_to, line.moment)
