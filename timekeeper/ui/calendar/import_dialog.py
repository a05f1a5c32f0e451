"""Shows what a calendar file holds, and brings it in."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from timekeeper.calendars.calendar import Calendar
from timekeeper.campaign.actions.calendar import import_calendar, imported_campaign
from timekeeper.campaign.calendar_move import Move, clock_at, clock_words, plan_move
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.state import Campaign
from timekeeper.errors import RefusedError
from timekeeper.importers.files import Imported, read_calendars
from timekeeper.rules.spans import counted
from timekeeper.ui.calendar.fields import Choice, TextBox, Warnings
from timekeeper.ui.calendar.preview import Preview
from timekeeper.ui.desk import Desk
from timekeeper.ui.forms import Dialog, Field
from timekeeper.ui.theme import px
from timekeeper.ui.widgets import ElidedLabel, Segmented, column, frame, label, one_line, row, scrolling

_WHERE = {"new": "As a new campaign", "here": "Replace this calendar"}


class ImportDialog(Dialog):
    def __init__(
        self, desk: Desk, parent: QWidget | None, path: Path, start_campaign: Callable[[Campaign], None]
    ) -> None:
        try:
            found, refusal = read_calendars(path), ""
        except RefusedError as error:
            found, refusal = [], str(error)
        super().__init__(parent, "Import a calendar", 820 if found else 460)
        self._desk, self._start_campaign = desk, start_campaign
        self._campaign: Campaign | None = None
        self._move: Move | None = None
        if found:
            self._build(found, Path(path).name)
        else:
            self.body.addWidget(label("This file cannot be imported. Nothing has changed.", wrap=True))
            self.add_buttons(None, cancel="Close")
            self.complain(refusal)

    def submit(self) -> None:
        imported: Imported = self.calendars.value()
        if self.where.value == "here":
            self._desk.apply(import_calendar, self._planned(), imported.events, _notes(imported))
        else:
            self._start_campaign(self._new_campaign())

    def _build(self, found: list[Imported], file_name: str) -> None:
        self.calendars = Choice("Calendar", ((each, each.definition.name) for each in found))
        self.name, self.source = ElidedLabel(role="strong"), ElidedLabel(role="small")
        self.source.setText(f"From {found[0].source}: {file_name}")
        which = Field(f"This file holds {len(found)} calendars. Which one?", self.calendars)
        self.contents = label(wrap=True)
        self.leftovers = TextBox("Not carried over exactly", height=70)
        self.leftovers.setReadOnly(True)
        self.leftover_heading = label(role="accent", wrap=True)
        self.where = Segmented("Import into", _WHERE)
        self.warnings = Warnings("What changes in this campaign", height=70)
        self.preview = Preview()
        about = column(
            column(which, self.name, self.source, spacing=2),
            self.contents,
            self.leftover_heading,
            (self.leftovers, 100),
            None,
        )
        left = column((scrolling(frame(about), "What the file holds"), 3), self.where, (self.warnings, 2))
        self.body.addLayout(row((left, 4), (self.preview, 3), spacing=16))
        which.setVisible(len(found) > 1)
        self.name.setVisible(len(found) == 1)
        self.add_buttons("Import")
        self.calendars.activated.connect(self._calendar_chosen)
        self.where.chosen.connect(self._where_chosen)
        self._calendar_chosen()
        (self.calendars if len(found) > 1 else self.confirm_button).setFocus()
        self.resize(self.minimumWidth(), min(px(480), self.screen().availableSize().height() - 60))

    def _calendar_chosen(self) -> None:
        imported: Imported = self.calendars.value()
        self._campaign = self._move = None
        self.name.setText(imported.definition.name)
        count = len(imported.leftovers)
        self.leftover_heading.setText(
            f"{counted(count, 'thing')} cannot be carried over exactly, and will be kept in the journal as "
            f"{'a secret note' if count == 1 else 'secret notes'}:"
        )
        self.leftovers.setPlainText(
            "\n".join(one_line(f"• {e.name}: {e.reason}") for e in imported.leftovers)
        )
        for part in (self.leftover_heading, self.leftovers):
            part.setVisible(count > 0)
        if self.attempt(self._show_calendar):
            self._where_chosen()

    def _show_calendar(self) -> None:
        scene = Scene(self._new_campaign())
        self.preview.show_scene(scene)
        self.contents.setText(_contents(self.calendars.value(), scene))

    def _where_chosen(self) -> None:
        self.attempt(lambda: self.warnings.show_lines(self._changes() if self.where.value == "here" else ()))

    def _changes(self) -> list[str]:
        scene = self._desk.scene
        lines = list(self._planned().warnings)
        if self.calendars.value().today:
            lines.insert(
                0, f"The present, {clock_words(scene.calendar, scene.table.clock)}, becomes the file's."
            )
        return lines

    def _new_campaign(self) -> Campaign:
        if not self._campaign:
            imported: Imported = self.calendars.value()
            self._campaign = imported_campaign(
                imported.definition,
                _clock(imported),
                imported.events,
                _notes(imported),
                int(self._desk.game.real_time()),
            )
        return self._campaign

    def _planned(self) -> Move:
        imported: Imported = self.calendars.value()
        self._move = self._move or plan_move(self._desk.scene, imported.definition, _clock(imported))
        return self._move


def _clock(imported: Imported) -> int | None:
    return clock_at(Calendar(imported.definition), imported.today, imported.time) if imported.today else None


def _notes(imported: Imported) -> list[str]:
    return [f"{each.name}: {each.reason}\n{each.text}".strip() for each in imported.leftovers]


def _contents(imported: Imported, scene: Scene) -> str:
    definition = imported.definition
    festivals = sum(month.festival for month in definition.months)
    secrets = sum(event.secret for event in imported.events)
    counts = {
        "month": len(definition.months) - festivals,
        "festival": festivals,
        "weekday": len(definition.weekdays),
        "leap rule": len(definition.leap_days) + sum(bool(month.years) for month in definition.months),
        "moon": len(definition.moons),
        "season": sum(bool(season.name) for season in definition.seasons),
        "era": len(definition.eras),
        "feast day": len(definition.feasts),
        "event": len(imported.events),
    }
    parts = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    today = "Today is" if imported.today else "The file gives no date for today. A new campaign starts on"
    return (
        f"{today} {clock_words(scene.calendar, scene.table.clock)}.\n\n"
        f"Comes along: {parts}{f' ({secrets:,} secret)' if secrets else ''}."
    )
