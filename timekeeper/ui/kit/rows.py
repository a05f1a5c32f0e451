"""A card that lists things which each have their own buttons."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from timekeeper.ui.kit.feature import Panel
from timekeeper.ui.kit.widgets import LayoutItem, column, label, row, scrolling, set_role

Thing = TypeVar("Thing")


class CardRow(QWidget, Generic[Thing]):
    # What a presenter last gave it.
    line: Thing | None = None

    def present(self, thing: Thing) -> None:
        raise NotImplementedError


class RowsCard(Panel, Generic[Thing]):
    def __init__(
        self, title: str, empty: str, make_row: Callable[[], CardRow[Thing]], *header: LayoutItem
    ) -> None:
        super().__init__()
        set_role(self, "card")
        self.rows: list[CardRow[Thing]] = []
        self._spare: list[CardRow[Thing]] = []
        self._make_row = make_row
        self._empty = label(empty, "muted", wrap=True)
        self._list = column(self._empty, None, spacing=7)
        content = QWidget()
        content.setLayout(self._list)
        self._area = scrolling(content, title)
        self._area.setMinimumHeight(1)
        heading = row(label(title, "heading"), None, *header, spacing=6)
        self.setLayout(column(heading, (self._area, 1), spacing=4, margins=(14, 7)))

    def present(self, things: Sequence[Thing]) -> None:
        while len(self.rows) > len(things):
            self._spare.append(self.rows.pop())
            self._spare[-1].hide()
        while len(self.rows) < len(things):
            self.rows.append(self._spare.pop() if self._spare else self._new_row())
            self.rows[-1].show()
        for each, thing in zip(self.rows, things, strict=True):
            if thing != each.line:
                each.line = thing
                each.present(thing)
        self.row_count = len(things)
        self._empty.setVisible(not things)

    def height_for(self, most_rows: int) -> int:
        rows = sum(each.sizeHint().height() + self._list.spacing() for each in self.rows[:most_rows])
        return self.minimumSizeHint().height() + rows - self._list.spacing()

    def _new_row(self) -> CardRow[Thing]:
        made = self._make_row()
        self._list.insertWidget(self._list.count() - 1, made)
        return made
