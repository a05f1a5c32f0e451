"""A card that lists things which each have their own buttons."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from timekeeper.ui.kit.feature import Panel
from timekeeper.ui.kit.widgets import LayoutItem, column, label, row, scrolling, set_shown

Thing = TypeVar("Thing")
_SPACING = 5


class CardRow(QWidget, Generic[Thing]):
    # What a presenter last gave it.
    line: Thing | None = None
    # One line high, where others have two.
    is_slim = False

    def present(self, thing: Thing) -> None:
        raise NotImplementedError


class RowsCard(Panel, Generic[Thing]):
    def __init__(
        self, title: str, empty: str, make_row: Callable[[], CardRow[Thing]], *header: LayoutItem
    ) -> None:
        super().__init__()
        self.rows: list[CardRow[Thing]] = []
        self._spare: list[CardRow[Thing]] = []
        self._make_row = make_row
        self._empty = label(empty, "muted", wrap=True)
        self._list = column(self._empty, None, spacing=_SPACING)
        self._list.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self._notices: list[QWidget] = []
        content = QWidget()
        content.setLayout(self._list)
        self._area = scrolling(content, title)
        self._area.setMinimumHeight(1)
        self.heading = label(title, "heading")
        heading = row(self.heading, None, *header, spacing=6)
        self.body = column(heading, (self._area, 1), spacing=4, margins=(14, 7))
        self.setLayout(self.body)

    def set_title(self, title: str) -> None:
        self.heading.setText(title.upper())
        self._area.setAccessibleName(title)

    def add_notice(self, notice: QWidget) -> None:
        """Above the rows. It is hidden while it has nothing to say."""
        self._list.insertWidget(len(self._notices), notice)
        self._notices.append(notice)

    def scroll_to_top(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def present(self, things: Sequence[Thing]) -> None:
        while len(self.rows) > len(things):
            self._spare.append(self.rows.pop())
            self._spare[-1].hide()
        while len(self.rows) < len(things):
            self.rows.append(self._spare.pop() if self._spare else self._new_row())
        for each, thing in zip(self.rows, things, strict=True):
            if thing != each.line:
                each.line = thing
                each.present(thing)
            set_shown(each, True)
        # In lines of text, so that the column makes room when a slim row grows.
        self.row_count = sum(2 - each.is_slim for each in self.rows) + len(self._shown_notices())
        set_shown(self._empty, not self.row_count)

    def height_for(self, most_rows: int) -> int:
        heights = [each.heightForWidth(self._area.width()) for each in self._shown_notices()]
        lines = 0
        for each in self.rows:
            if lines >= 2 * most_rows:
                break
            lines += 2 - each.is_slim
            heights.append(each.layout().totalSizeHint().height())
        return self.minimumSizeHint().height() + sum(heights) + _SPACING * (len(heights) - 1)

    def changing_layouts(self) -> Iterable[QLayout]:
        return (self._list,)

    def is_idle(self) -> bool:
        return all(each.is_slim for each in self.rows) and not self._shown_notices()

    def _shown_notices(self) -> list[QWidget]:
        return [each for each in self._notices if not each.isHidden()]

    def _new_row(self) -> CardRow[Thing]:
        made = self._make_row()
        self._list.insertWidget(self._list.count() - 1, made)
        return made
