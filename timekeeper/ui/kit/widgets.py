"""The small parts that every panel is built from. All of them treat text as text, never as markup."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from timekeeper.phrases import cut_short, one_line
from timekeeper.ui.kit.lettering import is_cut, write
from timekeeper.ui.kit.theme import colours, px

Index = QModelIndex | QPersistentModelIndex
# In a row or column: a widget, a layout, either with its stretch, or None for empty stretch.
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
NO_PARENT = QModelIndex()
TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_LONGEST_TIP = 1000
_TEXTS_KEPT = 256
_DEEPEST_NESTING = 10
_STYLED = (Qt.WidgetAttribute.WA_WState_Polished, Qt.WidgetAttribute.WA_StyleSheet)


def row(*items: LayoutItem, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: LayoutItem, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(
    layout: QBoxLayout, items: tuple[LayoutItem, ...], spacing: int, margins: tuple[int, int]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles, here and below, are those of `style.qss`."""
    box = QFrame()
    box.setProperty("role", role)
    box.setLayout(layout)
    return box


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    fill_scroll_area(area, content)
    return area


def give_viewport(area: QAbstractScrollArea) -> None:
    """For an area whose `viewport()` is asked for at start-up.

    To learn what kind of widget Qt's own viewport is, PySide6 would first build every widget class.
    """
    area.setViewport(QWidget())


def fill_scroll_area(area: QScrollArea, content: QWidget) -> None:
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)


def send_layout_requests() -> None:
    """A change of size climbs a widget at each turn of the event loop, and Qt would paint each turn."""
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def set_shown(widget: QWidget, is_shown: bool) -> None:
    """Unlike `setVisible`, it does not lay out a widget that will appear with its window anyway."""
    if widget.isHidden() or not is_shown:
        widget.setVisible(is_shown)


def set_role(widget: QWidget, role: str) -> None:
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if all(map(widget.testAttribute, _STYLED)):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            # A role can change padding and borders, which a widget measures only when its style changes.
            QCoreApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def tip(text: str) -> str:
    """Text as a tooltip, which Qt would otherwise read as markup."""
    escaped = text[:_LONGEST_TIP].replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return "<qt>" + escaped.replace("\n", "<br>") + "</qt>" if text else ""


def literal(text: str, most: int = 60) -> str:
    """Text for a button or menu, where & would mark a key and a tab a shortcut."""
    return cut_short(one_line(text), most).replace("&", "&&")


def allow(widget: QWidget, why_not: str | None, hint: str = "") -> None:
    """Disables a control with the reason in its tooltip, or enables it."""
    widget.setEnabled(why_not is None)
    widget.setToolTip(tip(why_not or hint))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if role == "heading" else text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(
    text: str, on_click: Callable[[], object] | None = None, role: str = "", size: str = ""
) -> QPushButton:
    """A click leaves the focus where it was. Enter presses a focused button, since Space is "time passes"."""
    made = QPushButton(text)
    made.setProperty("role", role)
    if size:
        made.setProperty("scale", size)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def quiet_button(text: str, hint: str, on_click: Callable[[], object], key: str = "") -> QPushButton:
    """A button whose text is only a sign goes by its hint."""
    made = button(text, on_click, "quiet", "small")
    made.setToolTip(tip(f"{hint} ({key})" if key else hint))
    if len(text) == 1:
        made.setAccessibleName(hint)
    return made


def size_saying(measured: QPushButton, text: str) -> QSize:
    """The size that a button would need for other words, in its own font and padding."""
    size, font = QPushButton.sizeHint(measured), measured.font()
    return size + QSize(width_on_a_button(font, text) - width_on_a_button(font, measured.text()), 0)


@lru_cache(maxsize=_TEXTS_KEPT)
def width_on_a_button(font: QFont, text: str) -> int:
    return QFontMetrics(font).size(Qt.TextFlag.TextShowMnemonic, text).width()


@lru_cache(maxsize=_TEXTS_KEPT)
def elided(font: QFont, text: str, width: int) -> str:
    return QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours. What does not fit is in its tooltip.

    It paints its own words. Given to the `QLabel`, each change would have its whole card laid out again.
    """

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self._whole = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        # So that it is as high as any other label.
        super().setText(" ")
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def text(self) -> str:
        return self._whole

    def setText(self, text: str) -> None:
        if text != self._whole:
            self._whole = text
            self.setAccessibleName(text)
            self.setToolTip("")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(painter, self.rect(), self._whole, painter.pen().color())
            self.setToolTip(tip(self._whole) if is_cut(painter.font(), self._whole, self.width()) else "")


class Segmented(QFrame):
    """One choice among a few, all on show. `chosen` fires for the user's choice only."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons = {value: self._segment(value, text, name) for value, text in options.items()}
        self.setLayout(row(*self.buttons.values(), spacing=0, margins=(1, 1)))
        self.value: Any = None
        self.set_value(next(iter(options)))

    def set_value(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self.buttons[value].setChecked(True)

    def _segment(self, value: Any, text: str, name: str) -> QPushButton:
        segment = button(text, role="segment")
        segment.setAccessibleName(f"{name}: {text}")
        segment.setCheckable(True)
        segment.setAutoExclusive(True)
        segment.setAutoDefault(False)
        segment.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Arrow keys move within the group, and check a button without clicking it.
        segment.toggled.connect(lambda checked: self._toggled(value, checked))
        return segment

    def _toggled(self, value: Any, checked: bool) -> None:
        # Tab stops once in the group, at its choice.
        self.buttons[value].setFocusPolicy(Qt.FocusPolicy.TabFocus if checked else Qt.FocusPolicy.NoFocus)
        if checked and value != self.value:
            self.value = value
            self.chosen.emit(value)


class Bar(QWidget):
    """A thin gauge, whole or in segments. The figure that it shows is always in words beside it."""

    def __init__(self, thickness: int = 5) -> None:
        super().__init__()
        self._thickness = thickness
        self._shown = (0.0, "accent", 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def fraction(self) -> float:
        return self._shown[0]

    def show_fraction(self, fraction: float, colour: str, segments: int = 1) -> None:
        """`colour` names one of the theme's."""
        if (fraction, colour, segments) != self._shown:
            self._shown = (fraction, colour, segments)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(40), px(self._thickness))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(self.rect()), *self._shown)


def paint_bar(painter: QPainter, box: QRectF, fraction: float, colour: str, segments: int = 1) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    gap = 3 if 1 < segments <= box.width() / 8 else 0
    segments = segments if gap else 1
    width, radius = (box.width() + gap) / segments - gap, box.height() / 2
    for index in range(segments):
        piece = QRectF(box.x() + index * (width + gap), box.y(), width, box.height())
        painter.setBrush(QColor(colours().line))
        painter.drawRoundedRect(piece, radius, radius)
        if (filled := min(1.0, fraction * segments - index)) > 1e-9:
            piece.setWidth(max(box.height(), width * filled))
            painter.setBrush(QColor(getattr(colours(), colour)))
            painter.drawRoundedRect(piece, radius, radius)


class ChevronButton(QPushButton):
    """Opens a menu that `fill` makes afresh each time or, without one, folds something away."""

    def __init__(self, text: str, name: str, fill: Callable[[QMenu], object] | None, role: str = "") -> None:
        super().__init__(text)
        self._fill = fill
        self.points_down = True
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setProperty("chevron", "beside" if text else "alone")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        if fill:
            self.clicked.connect(self._pop_up)

    def _pop_up(self) -> None:
        if self._fill:
            pop_up(self, self.mapToGlobal(self.rect().bottomLeft()), self._fill)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() - px(11), self.height() / 2)
            painter.rotate(0 if self.points_down else -90)
            painter.setPen(QPen(QColor(colours().muted), px(1.6)))
            painter.drawPolyline([QPointF(-px(4), -px(2)), QPointF(0, px(2)), QPointF(px(4), -px(2))])


def pop_up(parent: QWidget, where: QPoint, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    fill(menu)
    menu.popup(where)


def add_choice(menu: QMenu, text: str, choose: Callable[[], object], ticked: bool | None = None) -> None:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: choose())
    if ticked is not None:
        action.setCheckable(True)
        action.setChecked(ticked)


def take_out(widget: QWidget, layout: QBoxLayout) -> None:
    layout.removeWidget(widget)
    widget.hide()
    widget.deleteLater()
