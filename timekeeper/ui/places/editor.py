"""Places, and the Bad Stuff tables that they draw on."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QTabWidget, QWidget

from timekeeper.campaign.actions import setup
from timekeeper.campaign.library import SEVERITY_NAMES, BadStuffTable, Place
from timekeeper.errors import RefusedError
from timekeeper.importers.bad_stuff_lists import Sorted, check_lines, parse_list, read_list
from timekeeper.rules.durations import counted
from timekeeper.rules.pool import DANGERS
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.forms import Dialog, Field, choose_file
from timekeeper.ui.kit.list_editor import ListEditor
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import Segmented, button, label, row, set_role


class _PlaceListEditor(ListEditor[Place]):
    def __init__(self, places: tuple[Place, ...], tables: tuple[BadStuffTable, ...], here: Place) -> None:
        super().__init__("place", places)
        self.danger = Segmented("Danger", {die: f"d{die}" for die in DANGERS})
        self.table = QComboBox()
        self.public = QCheckBox("Players see its name in their exports")
        self.form.addWidget(
            Field("Danger", self.danger, "d4 and d6 are perilous, d8 is usual, d10 and d12 are peaceful.")
        )
        self.form.addWidget(Field("Bad Stuff table", self.table))
        self.form.addWidget(self.public)
        self.form.addStretch(1)
        self.offer_tables(tables)
        self.begin(places.index(here))

    def offer_tables(self, tables: tuple[BadStuffTable, ...]) -> None:
        chosen = self.table.currentData()
        self.table.clear()
        self.table.addItem("None: I write my own", "")
        for table in tables:
            self.table.addItem(table.name[:60], table.id)
        self._choose_table(chosen)

    def blank(self, thing_id: str, name: str) -> Place:
        return Place(thing_id, name, 8, self.table.currentData())

    def fill(self, thing: Place) -> None:
        self.danger.set_value(thing.danger)
        self._choose_table(thing.table)
        self.public.setChecked(not thing.secret)

    def read(self, thing_id: str, name: str) -> Place:
        return Place(thing_id, name, self.danger.value, self.table.currentData(), not self.public.isChecked())

    def _choose_table(self, table_id: str) -> None:
        self.table.setCurrentIndex(max(0, self.table.findData(table_id)))


class _LinesBox(QPlainTextEdit):
    entered = Signal()
    list_pasted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setMinimumHeight(px(56))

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
        for box, lines in zip(self.boxes, thing.lines, strict=True):
            box.setPlainText("\n".join(lines))

    def read(self, thing_id: str, name: str) -> BadStuffTable:
        one, two, three = (box.lines() for box in self.boxes)
        for field, lines in zip(self._fields, (one, two, three), strict=True):
            with field.reading():
                check_lines(list(lines))
        return BadStuffTable(thing_id, name, (one, two, three))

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
        self.places = _PlaceListEditor(library.places, tables, library.place(controller.campaign.place))
        self.tables = _TableListEditor(tables)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Places or tables")
        self.tabs.tabBar().setAccessibleName("Places or tables")
        self.tabs.addTab(self.places, "Places")
        self.tabs.addTab(self.tables, "Bad Stuff tables")
        self.tabs.currentChanged.connect(
            lambda: self.attempt(lambda: self.places.offer_tables(self.tables.things()))
        )
        self.body.addWidget(self.tabs)
        self.add_buttons("Save")
        self.resize(px(800), min(px(560), self.screen().availableSize().height() - 40))

    def submit(self) -> None:
        library, showing = self._controller.campaign.library, self.tabs.currentWidget()
        # Each tab comes forward while it is read, so that a refusal is never out of sight.
        self.tabs.setCurrentWidget(self.tables)
        tables = self.tables.things()
        self.tabs.setCurrentWidget(self.places)
        places = self.places.things()
        self.tabs.setCurrentWidget(showing)
        self._controller.apply(
            setup.set_library, replace(library, places=places, tables=tables), "places and tables"
        )
