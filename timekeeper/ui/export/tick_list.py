"""Every line of the story, ticked if the players get it."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from timekeeper.campaign.journal import Entry
from timekeeper.campaign.kinds import KINDS
from timekeeper.campaign.secrets import is_secret, why_not_reveal
from timekeeper.phrases import one_line
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.long_list import LongList
from timekeeper.ui.kit.theme import colours, font, px
from timekeeper.ui.kit.widgets import NO_PARENT, Index, tip

_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_LONGEST = 300
# By the kind of entry.
_REACH = {
    "event": "The tick holds for the event, on every date.",
    "place": "The tick holds for the place, on every visit.",
    "task": "The tick holds for the task, with all its tries. Players know an obstacle only by its skill.",
    "fight": "Players get only the names of foes that they know.",
    "journey": "The tick holds for the whole journey.",
    "timer": "The tick holds for the timer, from start to end.",
}


class ListedLine(NamedTuple):
    text: str
    # A heading has none.
    entries: tuple[Entry, ...] = ()


class TickListModel(QAbstractTableModel):
    """Each tick is read from the campaign as it is now."""

    # The entries of a line, and whether it is to be secret.
    ticked = Signal(object, bool)

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller = controller
        self._rows: list[ListedLine] = []
        controller.changed.connect(self._read_ticks)

    def show_lines(self, rows: list[ListedLine]) -> None:
        self.beginResetModel()
        self._rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or not self._rows[index.row()].entries:
            return _Flag.NoItemFlags
        return _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsUserCheckable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        text, entries = self._rows[index.row()]
        if role == _Role.DisplayRole:
            return one_line(text[:_LONGEST])
        if not entries:
            if role == _Role.ForegroundRole:
                return QColor(colours().muted)
            return font(bold=True) if role == _Role.FontRole else None
        snapshot, entry = self._controller.snapshot, entries[0]
        if role == _Role.CheckStateRole:
            return Qt.CheckState.Unchecked if is_secret(snapshot, entry) else Qt.CheckState.Checked
        if role == _Role.ForegroundRole and is_secret(snapshot, entry):
            return QColor(colours().secret)
        if role == _Role.ToolTipRole:
            remark = why_not_reveal(snapshot, entry) or _REACH.get(KINDS[entry.fact.what].csv, "")
            return tip(f"{text[:_LONGEST]}\n{remark}".strip())
        return None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        if role != _Role.CheckStateRole or not self.flags(index):
            return False
        self.ticked.emit(self._rows[index.row()].entries, Qt.CheckState(value) == Qt.CheckState.Unchecked)
        return True

    def _read_ticks(self) -> None:
        if self._rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._rows) - 1, 0))


class TickList(LongList):
    def __init__(self, model: TickListModel) -> None:
        super().__init__("Lines that the players get")
        model.setParent(self)
        self.setModel(model)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setMinimumWidth(px(160))
        self.verticalHeader().setDefaultSectionSize(px(26))
