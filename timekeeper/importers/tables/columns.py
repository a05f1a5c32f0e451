"""Works out what a sheet's columns are for, and so which tables it holds."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, zip_longest
from math import gcd, lcm
from typing import NamedTuple

from timekeeper.errors import RefusedError
from timekeeper.importers.tables import words
from timekeeper.importers.tables.dates import ranges_behind
from timekeeper.importers.tables.plain_list import BARE
from timekeeper.importers.tables.ranges import is_roll, readings, run_on
from timekeeper.importers.tables.rows import Heading, Sheet, left_out, quoted
from timekeeper.rules.tables import range_words

_NOTHING = ("", "-", "–", "—", "--", "n/a", "N/A", "x")


class TableListing(NamedTuple):
    """The lines of one table, or of one severity of it."""

    heading: Heading
    # As stated over the rolls.
    dice: str
    # Each roll and its text. With equal lines, the rolls are empty.
    entries: list[tuple[str, str]]
    notes: tuple[str, ...]


class _Column(NamedTuple):
    place: int
    name: str
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell not in _NOTHING]

    @property
    def is_numeric(self) -> bool:
        return 0 < 0.6 * len(self.filled) <= sum(map(is_roll, self.filled))

    def is_(self, pattern: str) -> bool:
        return words.says(pattern, self.name)


def listings_in(sheet: Sheet) -> list[TableListing]:
    """None if the sheet is some other kind of table."""
    columns, notes = _with_ends_joined(_columns(sheet)), list(sheet.notes)
    severity = _severity_column(columns)
    columns = [column for column in columns if column is not severity]
    rolls = _roll_columns(columns) or _weighted(columns)
    unsaid = f"{words.WEIGHT}|{words.PRIVATE}"
    others = [column for column in columns if column.place not in {roll.place for roll in rolls}]
    texts = [column for column in others if not column.is_(unsaid)] or others[:1]
    if severity:
        texts = [column for column in texts if column.is_(words.TEXT)][:1] or texts
    notes += [
        f"The column {quoted(column.name)} is left out."
        for column in others
        if column not in texts and not column.is_(words.WEIGHT)
    ]
    if not any(re.search(r"[^\W\d]", cell) for column in texts for cell in column.cells):
        return []
    if not _is_table(sheet, rolls, texts, severity):
        return []
    if severity and not severity.name:
        notes.append(
            "The column of 1, 2 and 3 is taken for severities. If it is a roll, head it with its die."
        )
    group = _group_column(rolls, texts)
    texts = [column for column in texts if column is not group]
    listings = []
    for name, roll, parts in _pairings(rolls, texts):
        for (title, ones), rows in _grouped(group, severity, len(sheet.rows)).items():
            heading = _named(_named(sheet.heading, title), name)
            entries, loose = _entries(roll, parts, rows, may_skip=len(rolls) > 1)
            dice = words.dice_in(roll.name) if roll else ""
            if len(parts) > 1 and all(part.name and not part.is_(words.TEXT) for part in parts):
                notes.append(
                    "The columns are read as parts of one line. For a table from each, paste them one by one."
                )
            graded = heading._replace(ones=ones or heading.ones)
            listings.append(TableListing(graded, dice, entries, (*notes, *left_out(loose))))
    return _with_halves_joined([listing for listing in listings if listing.entries])


def _columns(sheet: Sheet) -> list[_Column]:
    rows, width = sheet.rows, len(sheet.header)
    if width:
        # Cells past the header's are the text's own commas, in a file typed by hand.
        rows = [(*row[: width - 1], ", ".join(filter(None, row[width - 1 :]))) for row in rows]
    upright = enumerate(zip_longest(sheet.header, *rows, fillvalue=""))
    return [_Column(place, name, tuple(cells)) for place, (name, *cells) in upright if any(cells)]


def _with_ends_joined(columns: list[_Column]) -> list[_Column]:
    """A range may be kept as two columns, From and To."""
    for index, (low, high) in enumerate(pairwise(columns)):
        if not (low.is_numeric and all(cell.isdecimal() for cell in high.filled)):
            continue
        ends = list(zip(low.cells, high.cells, strict=True))
        cells = tuple(f"{first}-{last}" if first and last else first for first, last in ends)
        is_named = low.is_(words.FROM) and high.is_(words.TO)
        if is_named or (
            not high.name and all(map(is_roll, cells)) and run_on(cells) and not run_on(low.cells)
        ):
            name = low.name if words.dice_in(low.name) else "Roll"
            return [*columns[:index], _Column(low.place, name, cells), *columns[index + 2 :]]
    return columns


def _severity_column(columns: list[_Column]) -> _Column | None:
    for column in columns:
        cells = column.filled
        is_graded = bool(cells) and all(map(words.severity_of, cells))
        is_one_table = any(each.is_numeric and _has_four(each.filled) for each in columns)
        if column.is_(words.SEVERITY) or (is_graded and column.is_(words.GRADE) and not is_one_table):
            return column
        # One that counts 1, 2, 3, 4 is a die roll, and one beside a die roll is a count.
        is_beside_rolls = any(
            each.is_numeric and _has_four(each.filled) and each.place < column.place for each in columns
        )
        if is_graded and not (column.name or is_beside_rolls or _has_four(cells)) and len(columns) > 1:
            return column
    return None


def _has_four(cells: list[str]) -> bool:
    """Whether they count past the severities."""
    return (
        run_on(cells)
        and any(readings(cell)[0].high > 3 for cell in cells if is_roll(cell))
        and len(set(cells)) == len(cells)
    )


def _roll_columns(columns: list[_Column]) -> list[_Column]:
    numeric = [column for column in columns if column.is_numeric]
    if named := [column for column in numeric if words.names_rolls(column.name)]:
        return named
    others = f"{words.WEIGHT}|{words.FIGURE}|{words.PRIVATE}|{words.FOREIGN}"
    numeric = [column for column in numeric if not column.is_(others)]
    first = columns[0] if columns else None
    running = [
        column
        for column in numeric
        if (column is first or not column.is_(words.COUNT))
        and (
            (run_on(column.filled) and _least(column) <= 11)
            or words.dice_in(column.name)
            or (column is first and _may_roll(column))
        )
    ]
    unserial = [column for column in running if not column.is_(words.SERIAL)]
    is_ranged = any(not cell.isdecimal() for column in unserial for cell in column.filled)
    if is_ranged or (running and running[0] is not first):
        return unserial or running
    # Plain numbers further along are rolls only where they go on from the first.
    return running[:1] + [b for a, b in pairwise(running) if b.name == a.name and b.place > a.place + 1]


def _least(column: _Column) -> int:
    return min(span.low for cell in column.filled for span in readings(cell))


def _may_roll(column: _Column) -> bool:
    """Despite gaps, overlaps or dates."""
    lows = [readings(cell)[0].low for cell in column.filled if is_roll(cell)]
    return (lows == sorted(lows) and lows[0] <= 3) or any(map(ranges_behind, column.filled))


def _weighted(columns: list[_Column]) -> list[_Column]:
    """Weights or percentages, as the ranges of one die."""
    column = next((column for column in columns if column.is_(words.WEIGHT)), None)
    typed = [cell.rstrip("% ").replace(",", ".") or "0" for cell in column.cells] if column else []
    if not column or not all(re.fullmatch(r"\d{1,6}(\.\d{1,4})?", cell) for cell in typed):
        return []
    weights = [Fraction(cell) for cell in typed]
    scale = lcm(*(weight.denominator for weight in weights))
    shares = [int(weight * scale) for weight in weights]
    common = 1 if sum(shares) <= 100 else gcd(*shares)
    ends = pairwise(accumulate((share // common for share in shares), initial=0))
    return [_Column(column.place, "", tuple(f"{a + 1}-{b}" if b > a else "—" for a, b in ends))]


def _is_table(sheet: Sheet, rolls: list[_Column], texts: list[_Column], severity: _Column | None) -> bool:
    """Without dice or ranges, only its headers tell a table from any other spreadsheet."""
    if any(words.names_rolls(roll.name) or any(map(_is_range, roll.cells)) for roll in rolls):
        return True
    if any(words.says(words.FOREIGN, name) for name in sheet.header):
        return False
    if any(column.is_(words.TEXT) or column.name in BARE for column in texts) or _are_apart(texts):
        return True
    if severity:
        return not severity.is_(words.GRADE) or len(texts) == 1
    return any(not roll.is_("id|index") for roll in rolls) or (len(texts) == 1 and not texts[0].name)


def _is_range(cell: str) -> bool:
    return not ranges_behind(cell) and any(span.low < span.high for span in readings(cell))


def _group_column(rolls: list[_Column], texts: list[_Column]) -> _Column | None:
    """One that says which table a row is in, where the rolls start again under each name."""
    if len(rolls) != 1 or len(texts) < 2 or texts[0].is_(words.TEXT) or not texts[0].cells[0]:
        return None
    rows = _grouped(texts[0], None, len(texts[0].cells)).values()
    starts = [readings(rolls[0].cells[each[0]]) for each in rows]
    is_each_whole = all(start and start[0].low <= 3 for start in starts) and min(map(len, rows)) > 1
    return texts[0] if len(rows) > 1 and is_each_whole else None


def _are_apart(texts: list[_Column]) -> bool:
    """Whether each column is a table or a severity, rather than a part of the line."""
    if sum(bool(words.severity_of(words.without_dice(column.name))) for column in texts) > 1:
        return True
    is_part = f"{words.TEXT}|{words.COUNT}|{words.FIGURE}|name"
    settings = sum(column.is_(words.SETTING) for column in texts)
    return len(texts) > 1 and 2 * settings >= len(texts) and not any(column.is_(is_part) for column in texts)


def _pairings(
    rolls: list[_Column], texts: list[_Column]
) -> Iterator[tuple[str, _Column | None, list[_Column]]]:
    """For each table: the header that names it, its rolls, and the parts of its lines."""
    ends = [*(roll.place for roll in rolls[1:]), float("inf")]
    groups = [
        [text for text in texts if roll.place < text.place < end]
        for roll, end in zip(rolls, ends, strict=False)
    ]
    if len(rolls) > 1 and not all(groups):
        yield from ((roll.name, roll, texts) for roll in rolls)
        return
    for roll, group in (
        zip(rolls, groups, strict=True) if len(rolls) > 1 else [(next(iter(rolls), None), texts)]
    ):
        if _are_apart(group):
            yield from ((column.name, roll, [column]) for column in group)
        else:
            is_title = len(group) == 1 and not group[0].is_(words.TEXT) and len(rolls) > 1
            yield group[0].name if is_title else "", roll, group


def _named(heading: Heading, column: str) -> Heading:
    own = heading.then(column)
    if heading.title and own.title != heading.title:
        return own._replace(title=f"{heading.title}: {own.title}", ones=own.ones or heading.ones)
    return own


def _grouped(
    titles: _Column | None, severities: _Column | None, count: int
) -> dict[tuple[str, int], list[int]]:
    """The rows of each table and severity. An empty cell says what the one above it does."""
    rows: dict[tuple[str, int], list[int]] = {}
    title, ones = "", 0
    for row, cell in enumerate(severities.cells if severities else [""] * count):
        if cell and not (ones := words.severity_of(cell)):
            raise RefusedError(f"{quoted(cell)} is not a severity. Use 1, 2 or 3.")
        title = (titles and titles.cells[row]) or title
        rows.setdefault((title, ones), []).append(row)
    return rows


def _entries(
    roll: _Column | None, parts: list[_Column], rows: Sequence[int], may_skip: bool
) -> tuple[list[tuple[str, str]], list[str]]:
    """With the texts that belong to no roll. `may_skip`: a line with no roll is another column's."""
    pairs = [(roll.cells[row] if roll else "", _line(parts, row)) for row in rows]
    if not any(cell for cell, _ in pairs):
        return [pair for pair in pairs if pair[1] not in _NOTHING], []
    last = max(
        (index for index, (cell, _) in enumerate(pairs) if re.match(r"\W*\d", cell) or is_roll(cell)),
        default=0,
    )
    entries: list[tuple[str, str]] = []
    loose: list[str] = []
    for index, (cell, text) in enumerate(pairs):
        if cell in _NOTHING and (cell or may_skip or not text):
            continue
        is_wrapped = not cell or (not text and index < last and not is_roll(cell))
        if is_wrapped and entries and not loose:
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} {cell or text}".strip())
        elif not is_roll(cell) and (index > last or not cell or not text):
            loose.append(f"{cell} {text}".strip())
        else:
            entries.append((cell, text))
    return entries, loose


def _line(parts: list[_Column], row: int) -> str:
    if len(parts) == 1:
        return parts[0].cells[row]
    count, said = "", []
    for column in parts:
        cell = column.cells[row]
        if cell in _NOTHING:
            continue
        if column.is_(words.COUNT) and not count and (is_roll(cell) or words.names_rolls(cell)):
            dated = ranges_behind(cell)
            count = range_words(*dated[0]) if dated else cell
        else:
            said.append(f"{column.name} {cell}".lstrip() if is_roll(cell) else cell)
    return f"{count} {', '.join(said)}".strip()


def _with_halves_joined(listings: list[TableListing]) -> list[TableListing]:
    """A long table is often set in two halves, side by side."""
    joined: list[TableListing] = []
    for listing in listings:
        half = next((each for each in joined if each.heading[:2] == listing.heading[:2]), None)
        if half and _start(listing) > _start(half):
            half.entries.extend(listing.entries)
        else:
            joined.append(listing)
    return joined


def _start(listing: TableListing) -> int:
    return next((span.low for span in readings(listing.entries[0][0])), 0)
