"""What lies ahead, with countdowns."""

from bisect import bisect_right
from itertools import islice
from operator import itemgetter

from PySide6.QtWidgets import QPushButton, QWidget

from timekeeper.calendars import sky
from timekeeper.calendars.wording import format_date
from timekeeper.campaign import moments
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.ui.calendar.lines import LineList, ListLine, event_line
from timekeeper.ui.kit.widgets import column, label, row

_MOST_AHEAD = 12
_MOST_UNDER_WAY = 2


class ComingUp(QWidget):
    def __init__(self, empty: str, *buttons: QPushButton) -> None:
        super().__init__()
        self._shown: object = None
        self._moon_for: object = None
        self._moon: list[ListLine] = []
        self.list = LineList("Coming up", empty)
        top = row(label("Coming up", "heading"), None, *buttons, spacing=0)
        self.setLayout(column(top, (self.list, 1), spacing=0))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        shown = (snapshot.agenda, snapshot.now, snapshot.today, snapshot.campaign.options.twelve_hour)
        if shown == self._shown:
            return
        self._shown = shown
        ahead = [
            event_line(
                event, moments.countdown_words(snapshot, start), start, _when(snapshot, start, event.time)
            )
            for start, event in snapshot.agenda.upcoming(snapshot.now, _MOST_AHEAD)
        ]
        ahead = sorted(ahead + self._full_moon(snapshot), key=lambda line: line.moment or 0)
        self.list.show_items(_under_way(snapshot) + ahead)

    def _full_moon(self, snapshot: Snapshot) -> list[ListLine]:
        calendar, moons = snapshot.calendar, snapshot.calendar.definition.moons
        if (calendar, snapshot.today) != self._moon_for:
            self._moon_for, self._moon = (calendar, snapshot.today), []
            day = sky.next_phase(calendar, moons[0].name, "full", snapshot.today) if moons else None
            if day is not None and day <= calendar.last_day:
                name = "Full moon" if len(moons) == 1 else f"{moons[0].name} is full"
                away, moment = moments.days_away_words(snapshot, day), moments.dawn_of(snapshot, day)
                self._moon = [ListLine(name, away, None, moment, format_date(calendar, day), full_moon=True)]
        return self._moon


def _under_way(snapshot: Snapshot) -> list[ListLine]:
    today = snapshot.agenda.on_days(snapshot.today, snapshot.today).get(snapshot.today, [])
    begun = bisect_right(today, snapshot.now, key=itemgetter(0))
    latest_first = (
        event_line(event, "today" if event.time is None else "now", snapshot.play.clock)
        for start, event in reversed(today[:begun])
        if (event.length or event.time is None) and moments.is_under_way(snapshot, event, start)
    )
    return list(islice(latest_first, _MOST_UNDER_WAY))[::-1]


def _when(snapshot: Snapshot, start: int, time: int | None) -> str:
    if time is None:
        return format_date(snapshot.calendar, moments.day_of(snapshot, start))
    return moments.in_full(snapshot, start)
