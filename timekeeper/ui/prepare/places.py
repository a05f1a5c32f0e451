"""Places, and the Bad Stuff tables that they draw on."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QTabWidget, QWidget

from timekeeper.campaign.actions import setup
from timekeeper.campaign.library import SEVERITY_NAMES, Place, TroubleTable
from timekeeper.errors import RefusedError
from timekeeper.importers.trouble_lists import Sorted, check_lines, parse_list, read_list
from timekeeper.rules.pool import DANGERS
from timekeeper.rules.spans import counted
from timekeeper.ui.desk import Desk
from timekeeper.ui.forms import Dialog, Field, choose_file
from timekeeper.ui.prepare.shelf import Shelf
from timekeeper.ui.theme import px
from timekeeper.ui.widgets import Segmented, button, label, row, set_role


class _PlaceShelf(Shelf[Place]):
    def __init__(self, places: tuple[Place, ...], tables: tuple[TroubleTable, ...], here: Place) -> None:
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

    def offer_tables(self, tables: tuple[TroubleTable, ...]) -> None:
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


class _TableShelf(Shelf[TroubleTable]):
    def __init__(self, tables: tuple[TroubleTable, ...]) -> None:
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

    def blank(self, thing_id: str, name: str) -> TroubleTable:
        return TroubleTable(thing_id, name)

    def fill(self, thing: TroubleTable) -> None:
        for box, lines in zip(self.boxes, thing.lines, strict=True):
            box.setPlainText("\n".join(lines))

    def read(self, thing_id: str, name: str) -> TroubleTable:
        one, two, three = (box.lines() for box in self.boxes)
        for field, lines in zip(self._fields, (one, two, three), strict=True):
            with field.reading():
                check_lines(list(lines))
        return TroubleTable(thing_id, name, (one, two, three))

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
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Places and Bad Stuff", 800)
        self._desk = desk
        library = desk.campaign.library
        tables = library.tables or (TroubleTable("table", "Bad Stuff"),)
        self.places = _PlaceShelf(library.places, tables, library.place(desk.campaign.place))
        self.tables = _TableShelf(tables)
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
        library, showing = self._desk.campaign.library, self.tabs.currentWidget()
        # Each tab comes forward while it is read, so that a refusal is never out of sight.
        self.tabs.setCurrentWidget(self.tables)
        tables = self.tables.things()
        self.tabs.setCurrentWidget(self.places)
        places = self.places.things()
        self.tabs.setCurrentWidget(showing)
        self._desk.apply(
            setup.set_library, replace(library, places=places, tables=tables), "places and tables"
        )
