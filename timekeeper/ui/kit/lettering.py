"""One line of painted text, cut to fit."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from timekeeper.ui.kit.widgets import one_line

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_THAT_COULD_FIT = 400
# Measuring a line is slow, and most lines are drawn many times.
_measured: dict[tuple[str, str, int], tuple[str, int]] = {}
_MOST_MEASURED = 2000


def write(
    painter: QPainter,
    box: QRect | QRectF,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag = LEFT,
    share: float = 1,
) -> int:
    """Uses up to `share` of the box's width, and returns the width that it took."""
    if not text:
        return 0
    text, room = text[:_MOST_THAT_COULD_FIT], int(box.width() * share)
    key = (painter.font().key(), text, room)
    if key not in _measured:
        if len(_measured) >= _MOST_MEASURED:
            _measured.clear()
        metrics = painter.fontMetrics()
        shown = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, room)
        _measured[key] = shown, metrics.horizontalAdvance(shown)
    shown, width = _measured[key]
    painter.setPen(QColor(colour))
    painter.drawText(box, side, shown)
    return width
