"""Finds words that do not fit the room that their widget was given."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QLabel,
    QPushButton,
    QRadioButton,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from timekeeper.ui.kit.widgets import ElidedLabel


def clipped(top):
    """Words that end in "…" on purpose, with the rest in a tooltip, are not counted."""
    return [
        f"{each.text()!r} {fault}"
        for each in top.findChildren(QWidget)
        if isinstance(each, QLabel | QPushButton | QCheckBox | QRadioButton)
        and each.isVisible()
        and each.window() is top
        and each.text().strip()
        and (fault := _too_small(each) or _cut_by_a_parent(each) or _covered(each))
    ]


def _too_small(widget):
    if isinstance(widget, QLabel):
        room, text = widget.contentsRect(), widget.text()
        flags = Qt.TextFlag.TextWordWrap if widget.wordWrap() else 0
    else:
        option = QStyleOptionButton()
        widget.initStyleOption(option)
        is_push = isinstance(widget, QPushButton)
        part = QStyle.SubElement.SE_PushButtonContents if is_push else QStyle.SubElement.SE_CheckBoxContents
        room, text = widget.style().subElementRect(part, option, widget), widget.text()
        flags = Qt.TextFlag.TextShowMnemonic
    needed = widget.fontMetrics().boundingRect(room, flags, text)
    if isinstance(widget, ElidedLabel):
        needed = QRect(0, 0, 0, widget.fontMetrics().height())
    # A line's box is rounded up, and has a blank pixel to spare.
    if needed.width() > room.width() + 1 or needed.height() > room.height() + 1:
        return f"needs {needed.width()}x{needed.height()} and has {room.width()}x{room.height()}"
    return None


def _cut_by_a_parent(widget):
    inner = widget
    while not inner.isWindow() and (outer := inner.parentWidget()).objectName() != "qt_scrollarea_viewport":
        if not outer.rect().contains(QRect(widget.mapTo(outer, QPoint()), widget.size())):
            return f"sticks out of its {type(outer).__name__}"
        inner = outer
    return None


def _covered(widget):
    siblings = widget.parentWidget().findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for other in siblings:
        floats = other.isWindow() or "toast" in (widget.property("role"), other.property("role"))
        is_beside = other is not widget and other.isVisible() and not floats
        if is_beside and other.geometry().intersects(widget.geometry()):
            return f"overlaps a {type(other).__name__}"
    return None
