"""The fields of a place that the editor and the list of pasted rooms share."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from timekeeper.campaign.library import Place
from timekeeper.presenters.table_names import TABLE_FIELDS
from timekeeper.rules.pool import DANGERS
from timekeeper.rules.tables import BadStuffTable
from timekeeper.ui.kit.forms import Field
from timekeeper.ui.kit.widgets import Segmented, column, row, tip

_CAPTIONS = ("Bad Stuff table", "At night", "In camp")
_WITH_NONE = ("None: I write my own", "The same", "As for the hour")


class Surroundings(QWidget):
    """Danger, Bad Stuff tables and darkness."""

    def __init__(self, tables: tuple[BadStuffTable, ...]) -> None:
        super().__init__()
        self.danger = Segmented("Danger", {die: f"d{die}" for die in DANGERS})
        self.danger.setToolTip(tip("d4 and d6 are perilous, d8 is usual, d10 and d12 are peaceful."))
        self.table, self.night_table, self.camp_table = QComboBox(), QComboBox(), QComboBox()
        self._boxes = dict(zip(TABLE_FIELDS, (self.table, self.night_table, self.camp_table), strict=True))
        for box in self._boxes.values():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(6)
        self.dark = QCheckBox("Dark")
        self.dark.setToolTip(tip("Both windows warn when the party is here with nothing lit."))
        fields = (
            (Field(caption, box), 1) for caption, box in zip(_CAPTIONS, self._boxes.values(), strict=True)
        )
        top = row(Field("Danger", self.danger), self.dark, None, spacing=12)
        top.setAlignment(self.dark, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(top, row(*fields, spacing=12), spacing=6))
        self.offer_tables(tables)

    def offer_tables(self, tables: tuple[BadStuffTable, ...]) -> None:
        for box, none in zip(self._boxes.values(), _WITH_NONE, strict=True):
            chosen = box.currentData()
            box.clear()
            box.addItem(none, "")
            for table in tables:
                box.addItem(table.name[:60], table.id)
            _choose(box, chosen)

    def fill(self, place: Place) -> None:
        self.danger.set_value(place.danger)
        for field, box in self._boxes.items():
            _choose(box, getattr(place, field))
        self.dark.setChecked(place.dark)

    def given_to(self, place: Place) -> Place:
        tables = {field: box.currentData() for field, box in self._boxes.items()}
        return replace(place, danger=self.danger.value, dark=self.dark.isChecked(), **tables)


def _choose(box: QComboBox, table_id: str) -> None:
    box.setCurrentIndex(max(0, box.findData(table_id)))
