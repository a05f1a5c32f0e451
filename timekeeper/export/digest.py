"""All that an export holds. Every format draws on this, and on nothing else."""

from collections import Counter
from functools import cached_property
from itertools import groupby, islice, takewhile
from operator import attrgetter
from typing import NamedTuple

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.history import History
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.secrets import for_players
from timekeeper.campaign.wording import session_words
from timekeeper.export.choices import Choices, runs
from timekeeper.export.outlook import Coming, coming_up
from timekeeper.export.pace import Pace
from timekeeper.export.reading import chosen_entries, time_passed
from timekeeper.export.sheets import Marks, Sheet, pages_from, pages_holding
from timekeeper.export.story import Chapter, Teller, is_lived
from timekeeper.export.text import dotted, from_to
from timekeeper.rules.spans import amount_words

GM_WARNING = "GM’s copy: holds secrets"
NOTHING_PLAYED = "Nothing has been played here yet."
# A longer range of dates shows only the months that were played.
_MONTHS_IN_A_SHORT_RANGE = 14


class Figure(NamedTuple):
    value: str
    caption: str


def title_of(scene: Scene, choices: Choices) -> str:
    if sessions := choices.sessions:
        if len(sessions) == 1:
            return session_words(scene.campaign, *sessions)
        return "Sessions " + ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in runs(sessions))
    if days := choices.days:
        return from_to(*(format_date(scene.calendar, days[end], weekday=False) for end in (0, -1)))
    return "The story so far"


class Digest:
    """Each part is worked out when it is first wanted. Like its scene, it is not for two threads at once."""

    def __init__(self, history: History, choices: Choices, pace: Pace) -> None:
        self.choices, self.pace = choices, pace
        self.scene = Scene(history.campaign if choices.gm else for_players(history.campaign))
        self.campaign = self.scene.campaign
        self.entries = chosen_entries(history, self.scene.calendar, choices, pace)
        self._history = history

    @property
    def warning(self) -> str:
        return GM_WARNING if self.choices.gm else ""

    @property
    def only_session(self) -> int | None:
        sessions = self.choices.sessions
        return min(sessions) if sessions and len(sessions) == 1 else None

    @property
    def title(self) -> str:
        return title_of(self.scene, self.choices)

    @property
    def full_title(self) -> str:
        return dotted(self.campaign.name, self.title, self.warning)

    @property
    def subtitle(self) -> str:
        lived = self._lived
        dates = from_to(lived[0].date_words, lived[-1].date_words) if lived and not self.choices.days else ""
        return dotted(dates, self.chapters[0].played_words if self.only_session else "")

    @property
    def recap(self) -> str:
        """A lone session's opens the page; among several, each opens its chapter."""
        return self.chapters[0].recap if self.only_session else ""

    @property
    def clock_note(self) -> str:
        estimated = any(entry.estimate_minutes for entry in self.entries)
        return "A time with “+20” is about 20 minutes later than the clock says." if estimated else ""

    @property
    def now_words(self) -> str:
        scene = self.scene
        return f"{format_date(scene.calendar, scene.today)}, {scene.time_words(scene.table.clock)}"

    @cached_property
    def summary(self) -> list[Figure]:
        """Empty if nothing was played."""
        if not self._lived:
            return []
        passed = time_passed(self._history, self.entries, self.choices, self.pace)
        counts = Counter(entry.fact.what for entry in self._lived)
        return [
            Figure(amount_words(passed, self.scene.rules, most_parts=2), "Game time passed"),
            Figure(f"{len(self._troubles):,}", "Bad Stuff"),
            Figure(f"{counts['succeeded']:,}", "Tasks won"),
            Figure(f"{counts['failed']:,}", "Tasks lost"),
        ]

    @cached_property
    def chapters(self) -> list[Chapter]:
        self.pace.begin("Telling the story", len(self.entries))
        entries = {number: list(group) for number, group in groupby(self.entries, attrgetter("session"))}
        everything = range(1, self.campaign.session_number + 1)
        numbers = entries if self.choices.days else self.choices.sessions or everything
        teller = Teller(self.scene, self.choices.gm, self.pace)
        return [teller.chapter(number, entries.get(number, [])) for number in sorted(numbers)]

    @cached_property
    def months(self) -> list[Sheet]:
        """Those in which the party did something, so a century that was skipped adds one."""
        calendar = self.scene.calendar
        pages = list(pages_holding(calendar, sorted(self._marks.played) or [self.scene.today]))
        if days := self.choices.days:
            within = takewhile(lambda page: page.first_day < days.stop, pages_from(calendar, days[0]))
            whole_range = list(islice(within, _MONTHS_IN_A_SHORT_RANGE + 1))
            if len(whole_range) <= _MONTHS_IN_A_SHORT_RANGE:
                pages = whole_range
            elif not self._marks.played:
                pages = whole_range[:1]
        return [Sheet(self.scene, page, self._marks) for page in pages]

    @cached_property
    def planner(self) -> list[Sheet]:
        """The months from today on that `months` does not already show."""
        shown = {sheet.days[0] for sheet in self.months}
        ahead = (
            page for page in pages_from(self.scene.calendar, self.scene.today) if page.first_day not in shown
        )
        return [Sheet(self.scene, page, self._marks) for page in islice(ahead, self.choices.months_ahead)]

    @cached_property
    def coming(self) -> list[Coming]:
        return coming_up(self.scene)

    def begin_writing(self) -> None:
        """For a format that takes its months, days and lines through `pace.over`."""
        told = sum(1 + len(day.lines) for chapter in self.chapters for day in chapter.days)
        self.pace.begin("Writing", told + len(self.months) + len(self.planner))

    @cached_property
    def _lived(self) -> list[Entry]:
        return [entry for entry in self.entries if is_lived(entry)]

    @cached_property
    def _troubles(self) -> list[Entry]:
        return [entry for entry in self._lived if entry.fact.ones]

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self._day_numbers(self._lived), self._day_numbers(self._troubles))

    def _day_numbers(self, entries: list[Entry]) -> set[int]:
        """A date that the present calendar lacks has no box to mark."""
        calendar = self.scene.calendar
        return {calendar.day_number(date) for date in {e.date for e in entries} if calendar.exists(date)}
