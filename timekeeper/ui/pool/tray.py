"""The six slots of the pool: a list view whose dice are picked by click, band or key."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem

from timekeeper.rules.dice import Sizes
from timekeeper.rules.facts import Fact
from timekeeper.rules.pool import CAPACITY
from timekeeper.ui.kit.dice import (
    TUMBLE_MS,
    Animation,
    Die,
    paint_die,
    paint_empty_slot,
    progress,
    rolled_dice,
)
from timekeeper.ui.kit.theme import colours, font, px
from timekeeper.ui.kit.widgets import NO_PARENT, TEXT_ROLES, Index, set_role

_LEAVING_MS = 480


class PoolModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.dice: Sizes = ()

    def show_dice(self, dice: Sizes) -> None:
        self.beginResetModel()
        self.dice = dice
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.dice)

    def data(self, index: Index, role: int = 0) -> Any:
        return f"Die {index.row() + 1}: d{self.dice[index.row()]}" if role in TEXT_ROLES else None


class _DieDelegate(QStyledItemDelegate):
    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self._tray = tray

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._tray.slot(0).size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        selected = self._tray.selectionModel().isSelected(index)
        die = Die(self._tray.pool.dice[index.row()], ringed=selected, dimmed=self._tray.waiting)
        paint_die(painter, self._tray.die_box(index.row()), die)


class Tray(QListView):
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pool = PoolModel()
        self.waiting = False
        self._pressed_at: QPoint | None = None
        self._kept_by_drag: set[int] = set()
        self._band: QRect | None = None
        # While a roll plays out: each die as it lay, with whether it was rolled and whether it leaves.
        self._throw: list[tuple[Die, bool, bool]] = []
        self._playing: Animation | None = None
        set_role(self, "bare")
        self.setAccessibleName("Time Pool")
        self.setModel(self.pool)
        self.setItemDelegate(_DieDelegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._on_selection)

    def sizeHint(self) -> QSize:
        return QSize(px(600), px(130))

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 56)

    def slot(self, index: int) -> QRect:
        width = self.viewport().width() // CAPACITY
        return QRect(index * width, 0, width, self.viewport().height())

    def die_box(self, index: float) -> QRectF:
        slot = QRectF(self.slot(0))
        side = min(slot.width(), slot.height()) - 6
        return QRectF(slot.width() * (index + 0.5) - side / 2, (slot.height() - side) / 2, side, side)

    def selected(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedIndexes())

    def select(self, indexes: Iterable[int]) -> None:
        selection = QItemSelection()
        for index in indexes:
            if index < len(self.pool.dice):
                selection.select(self.pool.index(index), self.pool.index(index))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def toggle(self, index: int) -> None:
        self.select(set(self.selected()) ^ {index})

    def show_pool(self, dice: Sizes, waiting: bool, roll: Fact | None, moving: bool) -> None:
        """`roll` is the one that has just led to these dice."""
        if (dice, waiting) == (self.pool.dice, self.waiting) and not roll:
            return
        self._settle()
        if roll and moving:
            self._play(roll, dice)
        self.waiting = waiting
        self.pool.show_dice(dice)
        # Left to its timer, the layout would come after a paint and cause another.
        self.executeDelayedItemsLayout()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._settle()
            self._pressed_at = event.position().toPoint()
            adding = event.modifiers() & (
                Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
            )
            self._kept_by_drag = set(self.selected()) if adding else set()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        here = event.position().toPoint()
        if (
            self._band is not None
            or (here - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._band = QRect.span(self._pressed_at, here)
            self.select(self._kept_by_drag | self._touched(self._band))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and self._band is None:
            hit = self._touched(QRect(self._pressed_at, QSize(1, 1)))
            self.select(set(self.selected()) ^ hit if hit else ())
        self._pressed_at = self._band = None
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paintEvent(self, event: QPaintEvent) -> None:
        played = progress(self._playing)
        filled = len(self._throw if played < 1 else self.pool.dice)
        with QPainter(self.viewport()) as painter:
            self._paint_well(painter, urgent=filled == CAPACITY and played == 1 and not self.waiting)
            for index in range(filled, CAPACITY):
                paint_empty_slot(painter, self.die_box(index))
            if played < 1:
                self._paint_throw(painter, played * (TUMBLE_MS + _LEAVING_MS))
                return
        super().paintEvent(event)
        if self._band is not None:
            with QPainter(self.viewport()) as painter:
                wash = QColor(colours().accent)
                wash.setAlpha(36)
                painter.setPen(QColor(colours().accent_text))
                painter.setBrush(wash)
                painter.drawRect(self._band)

    def _touched(self, band: QRect) -> set[int]:
        def body(index: int) -> QRectF:
            box = self.die_box(index)
            margin = box.width() / 10
            return box.adjusted(margin, margin, -margin, -margin)

        return {index for index in range(len(self.pool.dice)) if body(index).intersects(QRectF(band))}

    def _on_selection(self) -> None:
        self._settle()
        self.selection_changed.emit()

    def _settle(self) -> None:
        if self._playing:
            self._playing.finish()

    def _play(self, roll: Fact, after: Sizes) -> None:
        before, faces = self.pool.dice, rolled_dice(roll)
        indexes = self.selected()
        if len(faces) >= len(before):
            before, indexes = roll.dice, list(range(len(faces)))
        if tuple(before[index] for index in indexes) != roll.dice:
            return
        rolled = dict(zip(indexes, faces, strict=True))
        self._throw = [
            (die, index in rolled, not after or (die.face == 1 and len(after) < len(before)))
            for index, die in enumerate(rolled.get(index, Die(size)) for index, size in enumerate(before))
        ]
        self._playing = self._playing or Animation(self.viewport(), TUMBLE_MS + _LEAVING_MS)
        self._playing.start()

    def _paint_well(self, painter: QPainter, urgent: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours().bad), 2) if urgent else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(colours().bad_wash if urgent else colours().well))
        painter.drawRoundedRect(self.viewport().rect().adjusted(1, 1, -1, -1), 8, 8)
        painter.setFont(font(11))
        painter.setPen(QColor(colours().muted))
        for index in range(len(self.pool.dice)):
            # The key that selects the die.
            painter.drawText(self.slot(index).left() + px(9), px(17), str(index + 1))

    def _paint_throw(self, painter: QPainter, milliseconds: float) -> None:
        tumble = max(0.0, 1 - milliseconds / TUMBLE_MS)
        gone = max(0.0, (milliseconds - TUMBLE_MS) / _LEAVING_MS) ** 3
        gaps = 0
        for index, (die, rolled, leaves) in enumerate(self._throw):
            if leaves:
                box = self.die_box(index)
                paint_die(painter, box.translated(0, -gone * box.height() * 0.7), die, tumble, 1 - gone)
                gaps += 1
            else:
                paint_die(painter, self.die_box(index - gaps * gone), die, tumble if rolled else 0)
