"""Markdown, for Obsidian or a wiki, and the short recap for a chat."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from timekeeper.export.digest import NOTHING_PLAYED, Digest
from timekeeper.export.outlook import Coming
from timekeeper.export.sheets import Box, Sheet
from timekeeper.export.story import Chapter, Line
from timekeeper.export.text import dotted, printable

# Discord's limit, the lowest among the usual chats.
CHAT_LIMIT = 2000
_COMING_IN_A_CHAT = 3
_LONGEST_CHAT_LINE = 200
_MOONS = {"new": "🌑", "first quarter": "🌓", "full": "🌕", "last quarter": "🌗"}
# CommonMark's signs, and Obsidian's for tags, maths, comments, highlights and block ids.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$^]|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)=|^[-+=:]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)", re.MULTILINE)


def write(digest: Digest, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in lines(digest))


def lines(digest: Digest) -> Iterator[str]:
    yield f"# {_inline(digest.title)}"
    yield from _paragraph(dotted(f"**{_inline(digest.campaign.name)}**", _inline(digest.subtitle)))
    yield from _paragraph(digest.warning and f"> **{digest.warning}**")
    yield from _paragraph(_escaped(digest.recap))
    if figures := digest.summary:
        yield from _table_head([figure.caption for figure in figures])
        yield _table_row([figure.value for figure in figures])
    digest.begin_writing()
    yield from _paragraph("## Calendar")
    yield from _paragraph("Days played are in bold; ⚠ marks Bad Stuff, and ◆ an event.")
    for sheet in digest.pace.over(digest.months):
        yield from _month(sheet)
    for chapter in digest.chapters:
        yield from _chapter(digest, chapter)
    yield from _paragraph("## Coming up")
    yield from _paragraph(f"It is now {_inline(digest.now_words)}.")
    yield ""
    yield from map(_coming, digest.coming)
    if digest.planner:
        yield from _paragraph("## The months ahead")
    for sheet in digest.pace.over(digest.planner):
        yield from _month(sheet)


def chat_recap(digest: Digest) -> str:
    """Highlights give way to keep it to one message. The GM's own recap is never cut."""
    head = [f"**{_inline(dotted(digest.campaign.name, digest.title))}**", _inline(digest.subtitle)]
    figures = dotted(*(f"{figure.caption}: {figure.value}" for figure in digest.summary))
    coming = [f"- {_inline(item.title)}: {item.when}" for item in digest.coming[:_COMING_IN_A_CHAT]]
    tail = [f"**It is now** {_inline(digest.now_words)}", *coming]

    def message(highlights: list[str]) -> str:
        parts = (head, [_escaped(digest.recap)], highlights, [figures], tail)
        return "\n\n".join(filter(None, ("\n".join(filter(None, part)) for part in parts)))

    told = [line for chapter in digest.chapters for day in chapter.days for line in day.lines if line.tag]
    kept: list[str] = []
    for line in told:
        text = line.text if len(line.text) <= _LONGEST_CHAT_LINE else line.text[:_LONGEST_CHAT_LINE] + "…"
        highlight = f"- **{line.tag}:** {_inline(text)}"
        # Chats count UTF-16 units.
        if len(message([*kept, highlight, _more(len(told))]).encode("utf-16-le")) > 2 * CHAT_LIMIT:
            return message([*kept, _more(len(told) - len(kept))])
        kept.append(highlight)
    return message(kept)


def _more(count: int) -> str:
    return f"- … and {count:,} more"


def _month(sheet: Sheet) -> Iterator[str]:
    yield from _paragraph(f"### {_inline(sheet.title)}")
    yield from _table_head([_inline(name) for name in sheet.weekdays])
    for row in sheet.rows:
        cells = [_box(box) if box else "" for box in row.boxes]
        yield _table_row(cells + [""] * (len(sheet.weekdays) - len(cells)))
    moons = (f"{_MOONS[quarter]} {_inline(text)}" for quarter, text in sheet.moon_key)
    yield from _paragraph(dotted(_inline(sheet.seasons), *moons))
    if listed := sheet.listed:
        yield ""
        for event in listed:
            yield f"- {dotted(_inline(event.when), _inline(event.title))}{_secret(event.secret)}"


def _box(box: Box) -> str:
    label = f"**{_inline(box.label)}**" if box.played else _inline(box.label)
    signs = ("(now)" * box.today, "⚠" * box.trouble, "◆" * bool(box.events), *map(_MOONS.get, box.moons))
    return " ".join(filter(None, (label, *signs)))


def _chapter(digest: Digest, chapter: Chapter) -> Iterator[str]:
    if digest.only_session:
        yield from _paragraph("## Day by day")
        yield from _paragraph(_aside(digest.clock_note))
    else:
        yield from _paragraph(f"## {_inline(chapter.title)}")
        yield from _paragraph(_aside(chapter.played_words))
        yield from _paragraph(_escaped(chapter.recap))
    if not chapter.days:
        yield from _paragraph(NOTHING_PLAYED)
    for day in digest.pace.over(chapter.days):
        yield from _paragraph(f"### {_inline(day.title)}")
        yield from _paragraph(_aside(dotted(day.sky, day.folded_words)))
        if day.lines:
            yield ""
        yield from map(_line, digest.pace.over(day.lines))


def _line(line: Line) -> str:
    lead = " ".join(filter(None, (line.time and f"`{line.time}`", line.tag and f"**{line.tag}:**")))
    detail = f"  \n  {_aside(line.detail)}" if line.detail else ""
    return f"- {lead} {_escaped(line.text, '  ')}{_secret(line.secret)}{detail}"


def _coming(item: Coming) -> str:
    notes = f"  \n  {_escaped(item.notes, '  ')}" if item.notes else ""
    title = f"**{_inline(item.title)}**{_secret(item.secret)}"
    return f"- {dotted(title, item.when, _inline(item.date))}{notes}"


def _secret(secret: bool) -> str:
    return " *(secret)*" if secret else ""


def _aside(text: str) -> str:
    return text and f"*{_inline(text)}*"


def _paragraph(text: str) -> list[str]:
    return ["", text] if text else []


def _table_head(cells: list[str]) -> list[str]:
    return ["", _table_row(cells), _table_row([":-:"] * len(cells))]


def _table_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _inline(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _escaped(text: str, indent: str = "") -> str:
    """Two spaces at the end of a line keep its break."""
    text = "\n".join([line.strip() for line in printable(text).strip().split("\n")])
    text = _LIST_NUMBER.sub(lambda found: f"{found[1]}\\{found[2]}", _MARKUP.sub(_backslashed, text))
    return text.replace("\n", f"  \n{indent}")


def _backslashed(found: re.Match[str]) -> str:
    return "\\" + found[0]
