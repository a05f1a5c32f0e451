"""The digest, set in type from its title to the planner."""

from collections.abc import Iterator

from timekeeper.export.digest import NOTHING_PLAYED, Digest
from timekeeper.export.outlook import Coming
from timekeeper.export.pdf.flow import Block, beside, gap, paragraph, rule
from timekeeper.export.pdf.lettering import ACCENT, BAD, EVENT, GOOD, INK, MUTED, SECRET, Faces, Mark
from timekeeper.export.pdf.month import MonthSetter
from timekeeper.export.story import Chapter, Day, Line, Tone

_TONES: dict[Tone, str] = {
    "bad": BAD,
    "won": GOOD,
    "failed": ACCENT,
    "event": EVENT,
    "note": MUTED,
    "quiet": MUTED,
}
_TAG_COLUMN = 590
_TEXT_COLUMN = 1320
_PLAYED_ROW = 340
# Room to write in.
_PLANNER_ROW = 470


class Typesetter:
    def __init__(self, digest: Digest, faces: Faces, width: float) -> None:
        self._digest, self._faces, self._width = digest, faces, width
        self._months = MonthSetter(faces, width)

    def blocks(self) -> Iterator[Block]:
        digest = self._digest
        yield from self._opening()
        digest.begin_writing()
        yield from self._section("Calendar")
        for sheet in digest.pace.over(digest.months):
            yield from self._months.blocks(sheet, _PLAYED_ROW)
        yield from self._section("Day by day")
        if digest.clock_note:
            yield from (*paragraph(self._faces.aside, digest.clock_note, 0, self._width, MUTED), gap(40))
        for chapter in digest.chapters:
            yield from self._chapter(chapter)
        if not digest.chapters:
            yield from self._aside(NOTHING_PLAYED)
        yield gap(130)
        yield from self._section("Coming up")
        yield from self._aside(f"It is now {digest.now_words}.", glued=bool(digest.coming))
        for item in digest.coming:
            yield from self._coming(item)
        if digest.planner:
            yield gap(130)
            yield from self._section("The months ahead")
        for sheet in digest.pace.over(digest.planner):
            yield from self._months.blocks(sheet, _PLANNER_ROW)

    def _opening(self) -> Iterator[Block]:
        digest, faces, width = self._digest, self._faces, self._width
        yield from paragraph(faces.day, digest.campaign.name, 0, width, ACCENT)
        yield gap(30)
        yield from paragraph(faces.title, digest.title, 0, width, INK)
        yield gap(20)
        yield from self._aside(digest.subtitle)
        yield from self._recap(digest.recap)
        if figures := digest.summary:
            marks = [rule(0, 130, width), rule(0, 620, width)]
            # Each takes an equal share of the room that is spare.
            widths = [
                max(faces.chapter.width(value), faces.small.width(caption)) for value, caption in figures
            ]
            x, spare = 0.0, (width - sum(widths)) / len(figures)
            for (value, caption), own in zip(figures, widths, strict=True):
                marks += [faces.chapter.mark(value, x, 375), faces.small.mark(caption, x, 510, MUTED)]
                x += own + spare
            yield Block(640, marks)
        yield gap(130, glued=False)

    def _section(self, title: str) -> Iterator[Block]:
        face, text = self._faces.section, title.upper()
        end = face.width(text) + 80
        yield Block(
            260, [face.mark(text, 0, 170, ACCENT), rule(end, 140, self._width - end, ACCENT)], glued=True
        )

    def _aside(self, text: str, glued: bool = False) -> list[Block]:
        return paragraph(self._faces.quiet, text, 0, self._width, MUTED, glued)

    def _recap(self, text: str) -> list[Block]:
        return [gap(110), *paragraph(self._faces.recap, text, 0, self._width, INK, False)] if text else []

    def _chapter(self, chapter: Chapter) -> Iterator[Block]:
        if not self._digest.only_session:
            yield gap(30 if chapter is self._digest.chapters[0] else 220)
            yield from paragraph(self._faces.chapter, chapter.title, 0, self._width, INK)
            yield from self._aside(chapter.played_words, glued=True)
            yield from self._recap(chapter.recap)
            yield gap(60)
        if not chapter.days:
            yield from self._aside(NOTHING_PLAYED)
        for day in self._digest.pace.over(chapter.days):
            yield from self._day(day)

    def _day(self, day: Day) -> Iterator[Block]:
        yield self._day_heading(day.title, day.sky)
        carried = self._day_heading(day.title, "continued")
        for line in self._digest.pace.over(day.lines):
            yield from self._line(line, carried)
        if day.folded:
            face = self._faces.aside
            yield Block(
                face.height, [face.mark(day.folded_words, _TEXT_COLUMN, face.baseline, MUTED)], False, carried
            )
        yield gap(70)

    def _day_heading(self, title: str, aside: str) -> Block:
        faces, width = self._faces, self._width
        title = faces.day.elided(title, width * 0.75)
        aside = faces.small.elided(aside, width - faces.day.width(title) - 150)
        marks = [
            faces.day.mark(title, 0, 140),
            faces.small.mark(aside, width - faces.small.width(aside), 140, MUTED),
            rule(0, 190, width),
        ]
        return Block(235, marks, glued=True)

    def _line(self, line: Line, carried: Block) -> list[Block]:
        faces, room, colour = self._faces, self._width - _TEXT_COLUMN, _TONES[line.tone]
        loud = line.tone in ("bad", "event")
        face = faces.strong if loud else faces.body if line.tag else faces.quiet
        ink = SECRET if line.secret else colour if loud or not line.tag else INK
        blocks = paragraph(face, line.text + " (secret)" * line.secret, _TEXT_COLUMN, room, ink)
        blocks += paragraph(faces.small, line.detail, _TEXT_COLUMN, room, MUTED)
        leads: list[Mark] = [faces.small.mark(line.time, 0, face.baseline, MUTED)]
        if line.tag:
            leads.append(faces.tag.mark(line.tag.upper(), _TAG_COLUMN, face.baseline, colour))
        return [*(block._replace(carried=carried) for block in beside(blocks, *leads)), gap(28, glued=False)]

    def _coming(self, item: Coming) -> Iterator[Block]:
        faces, width = self._faces, self._width
        baseline, room = faces.strong.baseline, width - _TEXT_COLUMN
        date = faces.small.elided(item.date, room / 2)
        title = item.title + " (secret)" * item.secret
        yield Block(80, [rule(0, 35, width)], glued=True)
        yield from beside(
            paragraph(
                faces.strong,
                title,
                _TEXT_COLUMN,
                room - faces.small.width(date) - 80,
                SECRET if item.secret else INK,
            ),
            faces.quiet.mark(faces.quiet.elided(item.when, _TEXT_COLUMN - 40), 0, baseline, ACCENT),
            faces.small.mark(date, width - faces.small.width(date), baseline, MUTED),
        )
        yield from paragraph(faces.quiet, item.notes, _TEXT_COLUMN, room, MUTED)
        yield gap(5, glued=False)
