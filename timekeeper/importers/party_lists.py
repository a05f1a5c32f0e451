"""Reads a party that is pasted from a spreadsheet, a Markdown table or a list of names."""

import csv
import io
import re
from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from timekeeper.errors import RefusedError
from timekeeper.importers.skills import read_skill
from timekeeper.rules.checks import Check
from timekeeper.rules.party import MAX_CHARACTERS, MAX_SKILLS

_MAX_PASTED = 100_000
_NAME = r"((player )?characters?|pcs?|hero(es)?)([ _-]?names?)?|names?|who|(the )?party( members?)?"
_SKILL = r"skills?( names?)?|abilit(y|ies)|stats?|checks?"
_REMARKS = r"notes?|comments?|remarks?"
_SUM = r"(grand |sub)?totals?|sum|average"
# Numbers on a character sheet that are not rolled.
_NO_SKILL = r"#|no\.?|id|level|lvl|(max )?hp|hit points|ac|armou?r class|xp|gold|gp|speed|age|passive .*"
# These tell which way round a table is.
_COMMON_SKILL = (
    r"search|listen|stealth|sneak|hide.*|climb.*|lore|perception|investigation|athletics|acrobatics|arcana"
    r"|survival|insight|history|medicine|persuasion|thie(very|ves).*|.*\b(locks?|doors?|traps?)|lockpick.*"
    r"|str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|cha(risma)?|class|player"
)
_BULLET = re.compile(r"^([-*•]|\d+[.)])\s+")

Rows = list[list[str]]


class PartyGrid(NamedTuple):
    """Cells stay as they were written, so that a bad one can be mended in place."""

    skills: list[str]
    # Each is a name, then a cell for each skill.
    rows: Rows
    # The headings of what is no skill, such as "Class".
    left_out: tuple[str, ...] = ()


def read_party(text: str, known_names: Collection[str] = ()) -> PartyGrid:
    rows = split_cells(text)
    if not rows:
        raise RefusedError("There is nothing to paste. Copy a table or a list of names first.")
    start = _header_index(rows)
    grid = _from_names(rows) if start is None else _from_table(rows[start:], known_names)
    check_size(len(grid.rows), len(grid.skills))
    return grid


def check_size(characters: int, skills: int) -> None:
    for count, things, most in ((characters, "characters", MAX_CHARACTERS), (skills, "skills", MAX_SKILLS)):
        if count > most:
            raise RefusedError(f"That makes {count:,} {things}; the limit is {most}.")


def split_cells(text: str) -> Rows:
    """Rows of one length, without the empty rows and columns."""
    if len(text) > _MAX_PASTED:
        raise RefusedError(f"That is over {_MAX_PASTED:,} characters, too long for a party.")
    text = re.sub(r"(?m)\Asep=.\r?$|^```.*|\0", "", text.replace("\ufeff", ""))
    # The one that parts the most rows: a title or a name may hold any of the others.
    tables = (_split(text, delimiter) for delimiter in "\t|;,")
    rows = max(tables, key=lambda rows: sum(len(row) > 1 for row in rows))
    rows = [
        row for row in rows if any(row) and not all(re.fullmatch(r"(:?[-=]{2,}:?|:-:?|-:)?", c) for c in row)
    ]
    if len(rows) * max(map(len, rows), default=0) > _MAX_PASTED:
        raise RefusedError("That table is too large for a party.")
    return _turned([column for column in _turned(rows) if any(column)])


def is_skill(cell: str) -> bool:
    try:
        return read_skill(cell, Check()) is not None
    except RefusedError:
        return False


def _split(text: str, delimiter: str) -> Rows:
    try:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return [[re.sub(r"^\*\*(.*)\*\*$", r"\1", " ".join(cell.split())) for cell in row] for row in rows]
    except csv.Error as error:
        raise RefusedError(f"The table cannot be read: {error}.") from error


def _turned(rows: Rows) -> Rows:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def _is(pattern: str, cell: str) -> bool:
    return re.fullmatch(pattern, cell.rstrip(":"), re.IGNORECASE) is not None


def _header_index(rows: Rows) -> int | None:
    """None for a list of names. Titles are narrower than the table under them."""
    wide = [index for index, row in enumerate(rows) if any(row[1:]) and not any(map(is_skill, row))]
    for index in wide:
        if any(_is(f"{_NAME}|{_SKILL}", cell) for cell in rows[index]):
            return index
    valued = [index for index, row in enumerate(rows) if any(map(is_skill, row[1:]))]
    if not valued:
        return None
    above = [index for index in wide if index < valued[0]]
    if not above:
        raise RefusedError("The skills have no names. Copy the table with its headings.")
    return max(above, key=lambda index: sum(map(bool, rows[index][1:])))


def _from_names(rows: Rows) -> PartyGrid:
    cells = rows[0] if len(rows) == 1 else [row[0] for row in rows]
    names = [
        _BULLET.sub("", cell).removeprefix("and ") for cell in cells if not re.fullmatch(r"#.*|.*:", cell)
    ]
    heading = next((index for index, name in enumerate(names) if _is(_NAME, name)), -1)
    return PartyGrid([], [[name] for name in names[heading + 1 :] if name])


def _from_table(rows: Rows, known_names: Collection[str]) -> PartyGrid:
    # A heading may come again on each page, and a sum or a remark at the foot.
    rows = [rows[0], *(row for row in rows[1:] if row != rows[0] and not re.match("#|//", row[0]))]
    if _has_characters_across(rows, {name.casefold() for name in known_names}):
        rows = _skills_first(_turned(rows))
    columns = _turned(rows)
    named = [column for column in columns if _is(_NAME, column[0])]
    named += [column for column in columns if not any(map(is_skill, column[1:]))]
    if not named:
        raise RefusedError("No row or column holds names. Copy the table with them.")
    names = named[0]
    skills, left_out = [], []
    for column in columns:
        heading, *cells = column
        if column is names:
            continue
        # A column with no figure in it holds words, such as a class. Any other may just have bad cells.
        if _is(f"{_NO_SKILL}|{_SUM}", heading) or _is_words("".join(cells)):
            left_out.append(heading)
        elif heading or any(cells):
            skills.append(column)
    header, *body = _turned([names, *skills])
    return PartyGrid(
        header[1:], [row for row in body if any(row) and not _is(_SUM, row[0])], tuple(filter(None, left_out))
    )


def _skills_first(rows: Rows) -> Rows:
    """Without the rows that hold only remarks."""
    header, *body = sorted(rows, key=lambda row: not _is(_SKILL, row[0]))
    return [header, *(row for row in body if not _is(_REMARKS, row[0]))]


def _is_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and not any(map(str.isdigit, text))


def _has_characters_across(rows: Rows, known_names: set[str]) -> bool:
    def like_names(cells: list[str]) -> int:
        return sum((cell.casefold() in known_names) - _is(_COMMON_SKILL, cell) for cell in cells)

    corner, *across = rows[0]
    if _is(_SKILL, corner) or (any(_is(r"skills?", cell) for cell in across) and not _is(_NAME, corner)):
        return True
    if any(_is(_NAME, cell) for cell in across):
        return False
    return like_names(across) > like_names([row[0] for row in rows[1:]])
