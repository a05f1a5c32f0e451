"""What lies ahead, with countdowns."""

from bisect import bisect_right
from itertools import islice
from operator import itemgetter

from PySide6.QtWidgets import QPushButton, QWidget

from timekeeper.calendars import sky
from timekeeper.calendars.wording import format_date
from timekeeper.campaign import moments
from timekeeper.campaign.scene import Scene
from timekeeper.ui.calendar.lines import Line, LineList, event_line
from timekeeper.ui.widgets import column, label, row

_MOST_AHEAD = 12
_MOST_UNDER_WAY = 2


class ComingUp(QWidget):
    def __init__(self, empty: str, *buttons: QPushButton) -> None:
        super().__init__()
        self._shown: object = None
        self._moon_for: object = None
        self._moon: list[Line] = []
        self.list = LineList("Coming up", empty)
        top = row(label("Coming up", "heading"), None, *buttons, spacing=0)
        self.setLayout(column(top, (self.list, 1), spacing=0))

    def show_scene(self, scene: Scene) -> None:
        shown = (scene.agenda, scene.now, scene.today, scene.campaign.options.twelve_hour)
        if shown == self._shown:
            return
        self._shown = shown
        ahead = [
            event_line(event, moments.countdown_words(scene, start), start, _when(scene, start, event.time))
            for start, event in scene.agenda.upcoming(scene.now, _MOST_AHEAD)
        ]
        ahead = sorted(ahead + self._full_moon(scene), key=lambda line: line.moment or 0)
        self.list.show_items(_under_way(scene) + ahead)

    def _full_moon(self, scene: Scene) -> list[Line]:
        calendar, moons = scene.calendar, scene.calendar.definition.moons
        if (calendar, scene.today) != self._moon_for:
            self._moon_for, self._moon = (calendar, scene.today), []
            day = sky.next_phase(calendar, moons[0].name, "full", scene.today) if moons else None
            if day is not None and day <= calendar.last_day:
                name = "Full moon" if len(moons) == 1 else f"{moons[0].name} is full"
                away, moment = moments.days_away_words(scene, day), moments.morning_of(scene, day)
                self._moon = [Line(name, away, None, moment, format_date(calendar, day), full_moon=True)]
        return self._moon


def _under_way(scene: Scene) -> list[Line]:
    today = scene.agenda.on_days(scene.today, scene.today).get(scene.today, [])
    begun = bisect_right(today, scene.now, key=itemgetter(0))
    latest_first = (
        event_line(event, "today" if event.time is None else "now", scene.table.clock)
        for start, event in reversed(today[:begun])
        if (event.length or event.time is None) and moments.is_under_way(scene, event, start)
    )
    return list(islice(latest_first, _MOST_UNDER_WAY))[::-1]


def _when(scene: Scene, start: int, time: int | None) -> str:
    if time is None:
        return format_date(scene.calendar, moments.day_of(scene, start))
    return moments.in_full(scene, start)
