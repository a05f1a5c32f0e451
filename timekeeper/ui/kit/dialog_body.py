"""The middle of a dialog. It asks for all the room that it needs, and scrolls if the screen has less."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from timekeeper.ui.kit.widgets import fill_scroll_area


class _Content(QWidget):
    def __init__(self, layout: QBoxLayout) -> None:
        super().__init__()
        self._column = layout
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        """The least that cuts nothing.

        A column gives each part with wrapped text its preferred height, and takes any lack from the tallest.
        So a part that stretches can be counted as low as the tallest of the others, but no lower.
        """
        fixed, stretching = [], []
        for index in range(self._column.count()):
            if (part := self._column.itemAt(index)) and not part.isEmpty():
                least = part.minimumSize().height()
                wanted = part.heightForWidth(width) if part.hasHeightForWidth() else least
                expands = part.widget() and part.expandingDirections() & Qt.Orientation.Vertical
                if expands or self._column.stretch(index):
                    stretching.append((least, wanted))
                else:
                    fixed.append(wanted)
        tallest = max(fixed, default=0)
        heights = fixed + [min(wanted, max(least, tallest)) for least, wanted in stretching]
        return sum(heights) + self._column.spacing() * max(0, len(heights) - 1)


class DialogBody(QScrollArea):
    def __init__(self, layout: QBoxLayout) -> None:
        super().__init__()
        self._content = _Content(layout)
        fill_scroll_area(self, self._content)
        self.setMinimumSize(1, 1)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSizeHint()

    def least_height(self, width: int) -> int:
        return max(self._content.heightForWidth(width), self.minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys are the dialog's. Tab scrolls to wherever the focus goes."""
        event.ignore()
