"""One line of painted text, cut to fit. Setting a line in type is slow, and most are drawn many times."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QStaticText, QTransform

from timekeeper.phrases import one_line

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_THAT_COULD_FIT = 400
# A width for each letter, as a share of the font's size, that few lines come under.
_NARROW_LETTERS = 0.4
_LINES_KEPT, _FONTS_KEPT = 1000, 100


def write(
    painter: QPainter,
    box: QRect | QRectF,
    text: str,
    colour: str | QColor,
    side: Qt.AlignmentFlag = LEFT,
    share: float = 1,
) -> int:
    """Uses up to `share` of the box's width, and returns the width that it took."""
    if not text:
        return 0
    room = box.width()
    line, width, height = _fitted(painter.font(), text[:_MOST_THAT_COULD_FIT], int(room * share))
    painter.setPen(QColor(colour))
    left = box.x() + (room - width if side is RIGHT else 0)
    painter.drawStaticText(QPointF(left, box.y() + (box.height() - height) / 2), line)
    return int(width + 0.5)


def width_of(font: QFont, text: str) -> int:
    return int(_set_in_type(font, text)[1] + 0.5)


def is_cut(font: QFont, text: str, room: int) -> bool:
    return _fitted(font, text[:_MOST_THAT_COULD_FIT], room)[0].text() != text


@lru_cache(maxsize=_LINES_KEPT)
def _fitted(font: QFont, text: str, room: int) -> tuple[QStaticText, float, float]:
    text = one_line(text)
    may_fit = len(text) * font.pixelSize() * _NARROW_LETTERS < room
    if may_fit and (whole := _set_in_type(font, text))[1] <= room:
        return whole
    return _set_in_type(font, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room))


@lru_cache(maxsize=_LINES_KEPT)
def _set_in_type(font: QFont, text: str) -> tuple[QStaticText, float, float]:
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(QTransform(), font)
    size = line.size()
    return line, size.width(), size.height() - _rounding(font)


@lru_cache(maxsize=_FONTS_KEPT)
def _rounding(font: QFont) -> float:
    """Qt rounds a line's height up, which would move the letters by a pixel in some boxes."""
    height = QFontMetricsF(font).height()
    return ceil(height) - height
