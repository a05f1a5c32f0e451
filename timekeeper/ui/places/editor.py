"""Places, and the Bad Stuff tables that they draw on."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy, QTabWidget, QWidget

from timekeeper.campaign.actions.places import edit as edit_places
from timekeeper.campaign.change import MAX_TEXT, cleaned
from timekeeper.campaign.library import Library, Place
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.errors import RefusedError
from timekeeper.importers.bad_stuff_lists import Sorted, check_lines, parse_list, read_list
from timekeeper.presenters.places import skill_names
from timekeeper.rules.durations import counted
from timekeeper.rules.tables import SEVERITY_NAMES, BadStuffTable, TableLine, Tier
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.forms import Dialog, Field, TextBox, choose_file
from timekeeper.ui.kit.list_editor import ListEditor
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import button, label, row, set_role
from timekeeper.ui.places.fields import Surroundings
from timekeeper.ui.places.obstacle_grid import ObstacleGrid
from timekeeper.ui.places.paste import PasteDialog


class _PlaceListEditor(ListEditor[Place]):
    def __init__(self, snapshot: Snapshot, tables: tuple[BadStuffTable, ...]) -> None:
        campaign = snapshot.campaign
        super().__init__("place", campaign.library.places)
        self.surroundings = Surroundings(tables)
        self.table = self.surroundings.table
        self.notes = TextBox("Notes")
        self.notes.setPlaceholderText("Only you see these")
        self.grid = ObstacleGrid(snapshot.rules, skill_names(campaign))
        self.public = QCheckBox("Players see its name in their exports")
        self._notes_field, self._grid_field = Field("Notes", self.notes), Field("Obstacles", self.grid)
        self.form.addWidget(self.surroundings)
        self.form.addWidget(self.public)
        self.form.addWidget(self._notes_field, 2)
        self.form.addWidget(self._grid_field, 3)
        self.begin(campaign.library.places.index(campaign.here))

    def blank(self, thing_id: str, name: str) -> Place:
        return self.surroundings.given_to(Place(thing_id, name, 8, ""))

    def fill(self, thing: Place) -> None:
        self.surroundings.fill(thing)
        self.public.setChecked(not thing.secret)
        self.notes.setPlainText(thing.notes)
        self.grid.fill(thing.obstacles)
        self._notes_field.complain("")
        self._grid_field.complain("")

    def read(self, thing: Place) -> Place:
        with self._notes_field.reading():
            notes = cleaned(self.notes.toPlainText(), "note", MAX_TEXT, required=False)
        with self._grid_field.reading():
            obstacles = self.grid.obstacles()
        secret = not self.public.isChecked()
        return replace(self.surroundings.given_to(thing), secret=secret, notes=notes, obstacles=obstacles)


class _LinesBox(TextBox):
    entered = Signal()
    list_pasted = Signal(str)

    def __init__(self) -> None:
        super().__init__("")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)

    def lines(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.toPlainText().splitlines() if line.strip())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(source.text().strip().splitlines()) > 1:
            self.textCursor().removeSelectedText()
            self.list_pasted.emit(source.text())
        else:
            self.insertPlainText(source.text())


class _TableListEditor(ListEditor[BadStuffTable]):
    def __init__(self, tables: tuple[BadStuffTable, ...]) -> None:
        super().__init__("table", tables)
        self._severity = 0
        self.boxes = [_LinesBox() for _ in SEVERITY_NAMES]
        self._fields = [Field(name, box) for name, box in zip(SEVERITY_NAMES, self.boxes, strict=True)]
        for severity, box in enumerate(self.boxes):
            box.entered.connect(partial(setattr, self, "_severity", severity))
            box.list_pasted.connect(self._paste)
            self.form.addWidget(self._fields[severity], 1)
        self.report = label("One line each. Paste a list into a box, or load one.", "small", wrap=True)
        kinds = "Lists (*.txt *.csv *.tsv *.md);;All files (*)"
        load = button("Load a file…", lambda: choose_file(self, "Load Bad Stuff", kinds, self.load))
        self.form.addLayout(row((self.report, 1), load))
        self.begin(0)

    def blank(self, thing_id: str, name: str) -> BadStuffTable:
        return BadStuffTable(thing_id, name)

    def fill(self, thing: BadStuffTable) -> None:
        for ones, box in enumerate(self.boxes, 1):
            box.setPlainText(
                "\n".join(line.text for tier in thing.tiers if tier.ones == ones for line in tier.lines)
            )

    def read(self, thing: BadStuffTable) -> BadStuffTable:
        one, two, three = (box.lines() for box in self.boxes)
        for field, lines in zip(self._fields, (one, two, three), strict=True):
            with field.reading():
                check_lines(list(lines))
        return replace(
            thing,
            tiers=tuple(
                Tier(tuple(map(TableLine, lines)), ones=ones)
                for ones, lines in enumerate((one, two, three), 1)
                if lines
            ),
        )

    def load(self, path: Path) -> None:
        try:
            self._take(read_list(path))
        except RefusedError as refusal:
            self._tell(str(refusal), "bad")

    def _paste(self, text: str) -> None:
        try:
            self._take(parse_list(text))
        except RefusedError as refusal:
            self._tell(str(refusal), "bad")

    def _take(self, found: Sorted) -> None:
        """Lines with no severity go to the box that the GM was last in."""
        added = []
        for severity, lines in found.items():
            severity = self._severity if severity is None else severity
            box = self.boxes[severity]
            box.setPlainText("\n".join((*box.lines(), *lines)))
            box.moveCursor(QTextCursor.MoveOperation.End)
            box.moveCursor(QTextCursor.MoveOperation.StartOfLine)
            added.append(f"{counted(len(lines), 'line')} to “{SEVERITY_NAMES[severity]}”")
        self._tell(f"Added {', '.join(added) or 'nothing'}.", "good")

    def _tell(self, text: str, role: str) -> None:
        self.report.setText(text)
        set_role(self.report, role)


class PlacesDialog(Dialog):
    def __init__(self, controller: GameController, parent: QWidget) -> None:
        super().__init__(parent, "Places and Bad Stuff", 800)
        self._controller = controller
        library = controller.campaign.library
        tables = library.tables or (BadStuffTable("table", "Bad Stuff"),)
        self.places = _PlaceListEditor(controller.snapshot, tables)
        self.places.side.addWidget(button("Paste a list of rooms…", self._paste_rooms))
        self.tables = _TableListEditor(tables)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Places or tables")
        self.tabs.tabBar().setAccessibleName("Places or tables")
        self.tabs.addTab(self.places, "Places")
        self.tabs.addTab(self.tables, "Bad Stuff tables")
        self.tabs.currentChanged.connect(
            lambda: self.attempt(lambda: self.places.surroundings.offer_tables(self.tables.things()))
        )
        # The dialog would let a part that expands go below the height of its wrapped messages.
        self.tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.body.addWidget(self.tabs)
        self.add_buttons("Save")
        self.resize(px(860), min(px(600), self.screen().availableSize().height() - 40))

    def _paste_rooms(self) -> None:
        if self.places.is_in_order() and self.attempt(self.tables.things):
            draft = Library(self.tables.things(), self.places.things())
            PasteDialog(self._controller.snapshot, draft, self, self._take_rooms).open()

    def _take_rooms(self, places: tuple[Place, ...], first: Place) -> None:
        self.places.replace_all(places, places.index(first))

    def submit(self) -> None:
        library, showing = self._controller.campaign.library, self.tabs.currentWidget()
        # Each tab comes forward while it is read, so that a refusal is never out of sight.
        self.tabs.setCurrentWidget(self.tables)
        tables = self.tables.things()
        self.tabs.setCurrentWidget(self.places)
        places = self.places.things()
        self.tabs.setCurrentWidget(showing)
        self._controller.apply(
            edit_places, replace(library, places=places, tables=tables), "places and tables"
        )
