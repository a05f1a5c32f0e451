"""The draft of one action. Until the game adopts it, nothing has changed."""

from msgspec.structs import replace

from timekeeper.calendars.definition import Definition
from timekeeper.calendars.wording import format_date, format_time
from timekeeper.campaign.journal import Entry, Session, is_play
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.state import Campaign, Notices, Trouble
from timekeeper.errors import RefusedError
from timekeeper.rules.dice import Dice
from timekeeper.rules.facts import POOL_ROLLS, Fact
from timekeeper.rules.house import Rules
from timekeeper.rules.table import Outcome, Table

SESSION_GAP = 8 * 3600
MAX_NAME = 200
MAX_TEXT = 20_000
_NOTICES_KEPT = 8
_NOTICE_TURNS = 3


class Change:
    def __init__(self, scene: Scene, dice: Dice, played_at: int) -> None:
        self.scene = scene
        self.dice = dice
        self.played_at = played_at
        self._written: list[Entry] = []

    @property
    def campaign(self) -> Campaign:
        return self.scene.campaign

    @property
    def table(self) -> Table:
        return self.scene.table

    @property
    def rules(self) -> Rules:
        return self.scene.rules

    def update(self, **fields: object) -> None:
        self.scene = Scene(replace(self.campaign, **fields), self.scene)

    def new_id(self, kind: str) -> str:
        number = self.campaign.next_id
        self.update(next_id=number + 1)
        return f"{kind}-{number}"

    def apply(self, outcome: Outcome) -> bool:
        """Adopts what the rules made of the table, and journals it with the events that now has reached.

        Returns whether anything needs the GM.
        """
        before, after = self.scene.now, outcome.table.now(self.rules)
        self.scene.check_reachable(after)
        self.update(table=outcome.table)
        timeline = [(0, fact) for fact in outcome.facts] + list(outcome.due)
        if after > before:
            if self.campaign.offer and self.campaign.offer.how == "night":
                self.update(offer=None)
            timeline += [
                (
                    after - start,
                    Fact("event", event.title, count=count, subject=event.id, secret=event.secret),
                )
                for event, start, count in self.scene.agenda.due(before, after)
            ]
        timeline.sort(key=lambda item: -item[0])
        for ago, fact in timeline:
            self.record(fact, ago)
        return outcome.bad_stuff or len(timeline) > len(outcome.facts)

    def record(self, fact: Fact, ago: int = 0) -> None:
        self._find_session(fact)
        campaign, calendar = self.campaign, self.scene.calendar
        # An event is written at its own moment, which an estimate would blur.
        estimate = 0 if fact.what == "event" else self.table.estimate(self.rules)
        day, seconds = divmod(self.scene.now - ago - estimate, calendar.day_seconds)
        entry = Entry(
            id=campaign.entry_count + len(self._written) + 1,
            session=campaign.session_number,
            fact=fact,
            date=calendar.date_of(day),
            date_words=format_date(calendar, day),
            time=format_time(calendar, seconds),
            day=day - campaign.first_day,
            elapsed=self.scene.now - ago - campaign.first_moment,
            played_at=self.played_at,
            estimate_minutes=estimate // calendar.minute_seconds,
            pool=self.table.pool.dice,
        )
        self._written.append(entry)
        if fact.faces:
            self.update(last_roll=entry)
        if fact.what in POOL_ROLLS:
            self.update(trouble=Trouble(entry.id, fact.ones) if fact.ones else None)

    def start_session(self) -> None:
        self.update(sessions=(*self.campaign.sessions, Session()), last_played_at=0)
        self.record(Fact("session"))

    def correct_clock(self, clock: int, calendar: Definition | None = None) -> None:
        """Puts the clock anywhere, on another calendar if one is given, with no time passing."""
        before = self.scene
        self.update(
            calendar=calendar or self.campaign.calendar, table=replace(self.table, clock=clock), offer=None
        )
        self.scene.check_reachable(self.scene.now)
        self.update(
            first_moment=before.campaign.first_moment + self.scene.now - before.now,
            first_day=before.campaign.first_day + self.scene.today - before.today,
        )

    def set_secrecy(self, subject: str, name: str, secret: bool) -> None:
        """Makes all entries about a subject as secret as it is now."""
        amendments = self.campaign.amendments
        secrecy = {**amendments.secrecy, subject: None if secret else name}
        self.update(amendments=replace(amendments, secrecy=secrecy))

    def finished(self) -> Campaign:
        campaign = self.campaign
        if not self._written:
            return campaign
        notices, play_time = campaign.notices, self.table.play_time
        due = [entry for entry in self._written if entry.fact.what in ("event", "timer_ended")]
        if due:
            notices = Notices(tuple(due[:_NOTICES_KEPT]), len(due), play_time)
        elif notices.count and play_time - notices.play_time >= _NOTICE_TURNS * self.rules.turn:
            notices = Notices()
        return replace(campaign, tail=(*campaign.tail, *self._written), notices=notices)

    def _find_session(self, fact: Fact) -> None:
        last = self.campaign.last_played_at
        if not self.campaign.sessions or (is_play(fact) and last and self.played_at - last >= SESSION_GAP):
            self.start_session()
        if is_play(fact) and self.campaign.last_played_at != self.played_at:
            self.update(last_played_at=self.played_at)


def cleaned(text: str, field: str, most: int = MAX_NAME, required: bool = True) -> str:
    """Typed text, trimmed and within its limit."""
    text = text.strip()
    if required and not text:
        raise RefusedError(f"The {field} is empty.")
    if len(text) > most:
        raise RefusedError(f"The {field} has {len(text):,} characters; the limit is {most:,}.")
    # Half of a surrogate pair could never be saved.
    return text.encode(errors="replace").decode()
