"""Blocks of a page, and how they fall onto pages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPen

from timekeeper.export.pdf.lettering import RULE, Font, Mark


class Block(NamedTuple):
    """A strip across the page that is never cut."""

    height: float
    marks: Sequence[Mark] = ()
    # It shares a page with the next block, if any page could hold both.
    glued: bool = False
    # What is said again above it, should it open a page.
    carried: "Block | None" = None


Page = list[Block]


def gap(height: float, glued: bool = True) -> Block:
    return Block(height, glued=glued)


def paragraph(font: Font, text: str, x: float, width: float, colour: str, glued: bool = True) -> list[Block]:
    return (
        [Block(font.height, [mark], glued) for mark in font.wrapped(text, x, width, colour)] if text else []
    )


def beside(blocks: list[Block], *marks: Mark) -> list[Block]:
    """With more marks on the first line."""
    return [first._replace(marks=[*marks, *first.marks]) for first in blocks[:1]] + blocks[1:]


def rule(x: float, y: float, width: float, colour: str = RULE) -> Mark:
    def draw(painter: QPainter, top: float) -> None:
        painter.setPen(QPen(QColor(colour), 5))
        painter.drawLine(QLineF(x, top + y, x + width, top + y))

    return draw


def paginated(blocks: Iterable[Block], height: float) -> Iterator[Page]:
    page: Page = []
    used = 0.0
    for run in _runs(blocks):
        whole = sum(block.height for block in run)
        carried = next((block.carried.height for block in run if block.carried), 0)
        for piece in [run] if whole + carried <= height else [[block] for block in run]:
            if page and used + sum(block.height for block in piece) > height:
                yield page
                page, used = [], 0
            for block in piece:
                if not page and block.marks and block.carried:
                    page, used = [block.carried], block.carried.height
                # A gap at the top of a page would only push it down.
                if page or block.marks:
                    page.append(block)
                    used += block.height
    if page:
        yield page


def _runs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    run: list[Block] = []
    for block in blocks:
        run.append(block)
        if not block.glued:
            yield run
            run = []
    yield run
