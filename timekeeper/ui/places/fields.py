"""The fields of a place that the editor and the list of pasted rooms share."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from timekeeper.campaign.library import Place
from timekeeper.rules.pool import DANGERS
from timekeeper.rules.tables import BadStuffTable
from timekeeper.ui.kit.forms import Field
from timekeeper.ui.kit.widgets import Segmented, row, tip


class Surroundings(QWidget):
    """Danger, Bad Stuff table and darkness."""

    def __init__(self, tables: tuple[BadStuffTable, ...]) -> None:
        super().__init__()
        self.danger = Segmented("Danger", {die: f"d{die}" for die in DANGERS})
        self.danger.setToolTip(tip("d4 and d6 are perilous, d8 is usual, d10 and d12 are peaceful."))
        self.table = QComboBox()
        self.table.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.table.setMinimumContentsLength(6)
        self.dark = QCheckBox("Dark")
        self.dark.setToolTip(tip("Both windows warn when the party is here with nothing lit."))
        fields = Field("Danger", self.danger), (Field("Bad Stuff table", self.table), 1)
        layout = row(*fields, self.dark, spacing=12)
        layout.setAlignment(self.dark, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout)
        self.offer_tables(tables)

    def offer_tables(self, tables: tuple[BadStuffTable, ...]) -> None:
        chosen = self.table.currentData()
        self.table.clear()
        self.table.addItem("None: I write my own", "")
        for table in tables:
            self.table.addItem(table.name[:60], table.id)
        self._choose_table(chosen)

    def fill(self, place: Place) -> None:
        self.danger.set_value(place.danger)
        self._choose_table(place.table)
        self.dark.setChecked(place.dark)

    def given_to(self, place: Place) -> Place:
        return replace(
            place, danger=self.danger.value, table=self.table.currentData(), dark=self.dark.isChecked()
        )

    def _choose_table(self, table_id: str) -> None:
        self.table.setCurrentIndex(max(0, self.table.findData(table_id)))
