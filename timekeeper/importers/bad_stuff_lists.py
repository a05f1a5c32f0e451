"""Reads Bad Stuff from a pasted list, a text file or a CSV file."""

import csv
import io
import re
from pathlib import Path

from timekeeper.errors import RefusedError
from timekeeper.storage.disk import cause

MAX_LIST_BYTES = 1_000_000
MAX_LINES = 1_000
MAX_LINE_LENGTH = 1_000

# Lines by severity, 0 to 2. Under None are those that the list gives no severity for.
Sorted = dict[int | None, list[str]]

_SEVERITIES = (
    r"1|one|minor|mild|low|easy",
    r"2|two|moderate|medium|serious",
    r"[3-6]|three|severe|dire|high|deadly",
)
_SEVERITY_COLUMN = r"severity|ones|1'?s|level|tier|number of (1'?s|ones)"
_TEXT_COLUMN = (
    r"text|lines?|bad stuff|results?|description|events?|encounters?|complications?|entry|effect|what happens"
)
_ROLL_COLUMN = r"\d*d\d+|d%|roll|dice|die|#|no\.?|number|id"
_ROLL = r"\d+(\s*[-–]\s*\d+|\+)?\.?"
_MARKER = re.compile(r"([-*+•–—·▪◦]\s+(\[[ x]\]\s+)?|\(?\d+(\s*[-–]\s*\d+)?[.):]\s+|\d+[-–]\d+\s{2,})")


def read_list(path: Path) -> Sorted:
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > MAX_LIST_BYTES:
            raise RefusedError(
                f"{path.name} is over {MAX_LIST_BYTES // 10**6} MB, too large for a Bad Stuff table."
            )
        text = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.5).best()
    except OSError as error:
        raise RefusedError(f"{path.name} cannot be read: {cause(error)}.") from error
    if text is None or "\0" in str(text):
        raise RefusedError(f"{path.name} is not plain text. Save it as text or CSV, in UTF-8.")
    lines = parse_list(str(text), is_csv=path.suffix.lower() in (".csv", ".tsv"))
    if not lines:
        raise RefusedError(f"{path.name} has no lines in it.")
    return lines


def parse_list(text: str, is_csv: bool = False) -> Sorted:
    rows = _rows(text.replace("\ufeff", ""), is_csv)
    lines = (
        _from_columns(rows)
        if is_csv or any(len(row) > 1 for row in rows)
        else _from_lines([row[0] for row in rows])
    )
    for each in lines.values():
        check_lines(each)
    return lines


def check_lines(lines: list[str]) -> None:
    if len(lines) > MAX_LINES:
        raise RefusedError(f"That is {len(lines):,} lines; the limit is {MAX_LINES:,} for each severity.")
    for line in lines:
        if len(line) > MAX_LINE_LENGTH:
            raise RefusedError(f"The line that starts “{line[:30]}” is over {MAX_LINE_LENGTH:,} characters.")


def _is(pattern: str, cell: str) -> bool:
    return re.fullmatch(pattern, cell, re.IGNORECASE) is not None


def _severity(cell: str) -> int | None:
    """Of "2", "Two 1s", "3+", "three or more" and the like."""
    for severity, names in enumerate(_SEVERITIES):
        if _is(rf"(severity )?({names})([.,]0+)?( ?\+| or more)?( (1'?s?|ones?))?( or more)?", cell):
            return severity
    return None


def _rows(text: str, is_csv: bool) -> list[list[str]]:
    """Commas and semicolons part columns only where that makes a table: prose has them too."""
    text = re.sub(r"\Asep=.\r?\n", "", text)
    for delimiter in "\t;," if is_csv else "\t":
        rows = _split(text, delimiter)
        wide = [row for row in rows if len(row) > 1]
        keyed = [row for row in wide if any(_is(_ROLL, cell) or _severity(cell) is not None for cell in row)]
        if _header_index(wide) is not None or 2 * len(keyed) > len(rows):
            return rows
    if is_csv:
        return [[line] for row in _split(text, "\x1f") if (line := " ".join(row).strip(",; "))]
    cells = (
        [_tidy(cell) for cell in line.strip().strip("|").split("|")]
        if line.strip().startswith("|")
        else [_tidy(line)]
        for line in text.splitlines()
    )
    return [row for row in cells if any(cell.strip("-=:_* ") for cell in row)]


def _split(text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return [[_tidy(cell) for cell in row] for row in rows if any(map(str.strip, row))]
    except csv.Error as error:
        raise RefusedError(f"The list cannot be read: {error}.") from error


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def _from_lines(lines: list[str]) -> Sorted:
    """A heading such as "Two 1s:" holds for the lines below it."""
    found: Sorted = {}
    severity = None
    for line in lines:
        if (heading := _severity(line.strip("#*_:[]= "))) is not None:
            severity = heading
        elif not line.startswith("#"):
            marker = _MARKER.match(line)
            found.setdefault(severity, []).append(line[marker.end() :] if marker else line)
    return found


def _header_index(rows: list[list[str]]) -> int | None:
    """Title rows may stand above the header."""
    for index, row in enumerate(rows[:10]):
        named = any(_is(f"{_SEVERITY_COLUMN}|{_TEXT_COLUMN}|{_ROLL_COLUMN}", cell) for cell in row)
        if named or sorted(_severity(cell) or 0 for cell in row if _severity(cell) is not None) == [0, 1, 2]:
            return index
    return None


def _from_columns(rows: list[list[str]]) -> Sorted:
    index = _header_index(rows)
    header, body = ([], rows) if index is None else (rows[index], rows[index + 1 :])
    body = [row for row in body if row != header]
    if all(len(row) == 1 for row in body) and len(header) < 2:
        return _from_lines([row[0] for row in body])
    found: Sorted = {}
    side_by_side = {
        column: _severity(cell) for column, cell in enumerate(header) if _severity(cell) is not None
    }
    if len(side_by_side) > 1:
        for column, severity in side_by_side.items():
            found[severity] = [row[column] for row in body if row[column:] and row[column]]
        return found
    severity_column = _named(header, _SEVERITY_COLUMN) if header else _guess_severity_column(body)
    text_column = _named(header, _TEXT_COLUMN)
    severity = None
    for row in body:
        if severity_column is not None and row[severity_column:] and row[severity_column]:
            severity = _severity(row[severity_column])
            if severity is None and len(list(filter(None, row))) > 1:
                raise RefusedError(f"“{row[severity_column][:30]}” is not a severity. Use 1, 2 or 3.")
        prose = [
            cell
            for column, cell in enumerate(row)
            if cell and column != severity_column and not _is(_ROLL, cell)
        ]
        if text_column is not None:
            # Cells past the header's are the text's own commas, in a file typed by hand.
            prose = [cell for cell in (*row[text_column : text_column + 1], *row[len(header) :]) if cell]
        if prose:
            found.setdefault(severity, []).append(", ".join(prose))
    return found


def _named(header: list[str], pattern: str) -> int | None:
    return next((column for column, cell in enumerate(header) if _is(pattern, cell)), None)


def _guess_severity_column(rows: list[list[str]]) -> int | None:
    """A column of 1s, 2s and 3s. One that counts 1, 2, 3, 4… is a die roll."""
    for column in range(max(map(len, rows))):
        cells = [row[column] for row in rows if len(row) > max(column, 1) and row[column]]
        counts_up = len(cells) > 3 and cells == [str(number + 1) for number in range(len(cells))]
        if cells and not counts_up and all(_severity(cell) is not None for cell in cells):
            return column
    return None
