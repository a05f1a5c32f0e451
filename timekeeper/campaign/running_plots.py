"""Plots as they stand on the calendar, where their events' own words and dates hold."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from timekeeper.calendars.definition import Event
from timekeeper.campaign.plots import Plot, PlotStage, stage_events
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.errors import RefusedError
from timekeeper.memo import keeps_last


class StagePlace(Struct, frozen=True):
    plot: Plot
    # From 1.
    number: int

    @property
    def words(self) -> str:
        return f"{self.plot.name}, {self.number} of {len(self.plot.stages)}"


def stage_of(snapshot: Snapshot, event_id: str) -> StagePlace | None:
    return _places(snapshot.campaign.plots).get(event_id)


@keeps_last
def _places(plots: tuple[Plot, ...]) -> dict[str, StagePlace]:
    stages = ((plot, number, stage) for plot in plots for number, stage in enumerate(plot.stages, 1))
    return {stage.event: StagePlace(plot, number) for plot, number, stage in stages if stage.event}


def title_for_gm(snapshot: Snapshot, event_id: str, title: str) -> str:
    """Such as "The abbot's plan, 2 of 4: Wells fouled". Any other event keeps its `title`."""
    place = stage_of(snapshot, event_id)
    return f"{place.words}: {title}" if place else title


def events_of(snapshot: Snapshot, stages: Sequence[PlotStage]) -> list[Event]:
    return [event for stage in stages if stage.event and (event := snapshot.event(stage.event))]


def stage_moment(snapshot: Snapshot, event: Event) -> int:
    """From which the next wait counts."""
    seconds = snapshot.rules.morning if event.time is None else event.time
    return snapshot.calendar.nearest_day(event.start) * snapshot.rules.day + seconds


def start_moment(snapshot: Snapshot, day: int | None) -> int:
    """A plot starts now, or on the morning of another day."""
    rules = snapshot.rules
    return snapshot.now if day is None or day == snapshot.today else day * rules.day + rules.morning


def is_to_come(snapshot: Snapshot, event: Event) -> bool:
    return snapshot.calendar.nearest_day(event.start) * snapshot.rules.day + (event.time or 0) > snapshot.now


def stages_to_come(snapshot: Snapshot, plot: Plot) -> list[Event]:
    return [event for event in events_of(snapshot, plot.stages) if is_to_come(snapshot, event)]


def as_it_stands(snapshot: Snapshot, plot: Plot) -> Plot:
    """With the words of its events, and the waits that now lie between them."""
    stages, last, day = [], None, snapshot.rules.day
    for stage in plot.stages:
        if not stage.event:
            stages.append(stage)
        elif event := snapshot.event(stage.event):
            moment, wait = stage_moment(snapshot, event), stage.wait
            if last is not None:
                wait = max(0, (moment // day - last // day) * day if event.time is None else moment - last)
            stages.append(PlotStage(event.title, wait, event.gm_notes, event.id))
            last = moment
    return replace(plot, stages=tuple(stages))


def began_at(snapshot: Snapshot, plot: Plot) -> int | None:
    """None if no stage is on the calendar."""
    for stage in plot.stages:
        for event in events_of(snapshot, (stage,)):
            return stage_moment(snapshot, event) - stage.wait
    return None


def dated(
    snapshot: Snapshot, plot: Plot, stages: Sequence[PlotStage], start: int, ids: Iterator[str]
) -> list[Event]:
    """An event for each of `stages`, which take the place of the plot's. Those that it has keep all else."""
    waits = {stage.event: stage.wait for stage in as_it_stands(snapshot, plot).stages}
    events: list[Event] = []
    moment = start
    for stage in stages:
        old = snapshot.event(stage.event)
        [event] = stage_events(
            snapshot.calendar, plot.name, (stage,), moment, iter((stage.event or next(ids),))
        )
        if not stage.wait and events and events[-1].time is None:
            event = replace(event, time=None)
        if old:
            is_by_the_day = not stage.wait % snapshot.rules.day if stage.wait else old.time is None
            keeps_its_time = is_by_the_day and waits.get(old.id) == stage.wait
            time = old.time if keeps_its_time else event.time
            event = replace(old, title=stage.title, gm_notes=stage.notes, start=event.start, time=time)
        events.append(event)
        moment = stage_moment(snapshot, event)
    return events


def shifted(snapshot: Snapshot, event: Event, days: int, seconds: int = 0) -> Event:
    """An all-day event moves by the `days` alone, and any other by the `seconds` too."""
    calendar, time = snapshot.calendar, event.time
    if time is not None:
        more, time = divmod(time + seconds, calendar.day_seconds)
        days += more
    return replace(event, start=calendar.date_of(calendar.nearest_day(event.start) + days), time=time)


def moved_along(snapshot: Snapshot, before: Event, after: Event) -> list[Event]:
    """The later stages of a plot, once this one has moved. Refuses to put it ahead of the one before."""
    place = stage_of(snapshot, before.id)
    if place is None or (before.start, before.time) == (after.start, after.time):
        return []
    stages, day = place.plot.stages, snapshot.rules.day
    was, moment = stage_moment(snapshot, before), stage_moment(snapshot, after)
    for earlier in events_of(snapshot, stages[: place.number - 1])[-1:]:
        unit = day if after.time is None or earlier.time is None else 1
        if moment // unit < stage_moment(snapshot, earlier) // unit:
            raise RefusedError(
                f"“{after.title}” cannot come before “{earlier.title}”, the stage that it follows."
            )
    seconds = 0 if after.time is None else after.time - was % day
    days = moment // day - was // day
    return [shifted(snapshot, event, days, seconds) for event in events_of(snapshot, stages[place.number :])]


def without_stage(plots: tuple[Plot, ...], event_id: str) -> tuple[Plot, ...]:
    """A plot goes with its only stage."""
    left = (
        replace(plot, stages=tuple(stage for stage in plot.stages if stage.event != event_id))
        for plot in plots
    )
    return tuple(plot for plot in left if plot.stages)


def on_days_of(plots: tuple[Plot, ...], old_day: int, new_day: int) -> tuple[Plot, ...]:
    """For days of another length, in seconds: a wait of nine days stays one."""

    def carried(stage: PlotStage) -> PlotStage:
        days, seconds = divmod(stage.wait, old_day)
        return replace(stage, wait=days * new_day + seconds)

    return tuple(replace(plot, stages=tuple(map(carried, plot.stages))) for plot in plots)
