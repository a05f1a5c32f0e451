"""A list that stays quick at any length."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from timekeeper.ui.kit.widgets import give_viewport


class LongList(QTableView):
    """A table of one column, whose rows are of one height."""

    def __init__(self, name: str) -> None:
        super().__init__()
        give_viewport(self)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.hide()
        across.setStretchLastSection(True)
        down.hide()
        down.setMinimumSectionSize(1)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def rows_within(self, stale: QRect) -> Iterator[tuple[int, QRect]]:
        """Each with its box in the viewport, for a list that paints them itself: a delegate is slower."""
        if (first := self.rowAt(stale.top())) >= 0:
            top, height, width = (
                self.rowViewportPosition(first),
                self.rowHeight(first),
                self.viewport().width(),
            )
            tops = range(top, stale.bottom() + 1, height)
            for row, top in zip(range(first, self.model().rowCount()), tops, strict=False):
                yield row, QRect(0, top, width, height)
