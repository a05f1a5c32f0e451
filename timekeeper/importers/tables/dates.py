"""Excel takes the range 1-3 for a date, and saves it as 03-Jan, 1/3/2025 or 45660."""

import re
from datetime import date, timedelta

_MONTHS = (
    "jan ene gen sty",
    "feb fév fev lut",
    "mar mär mrz mrt maa",
    "apr avr abr kwi",
    "may mai mag mei maj",
    "jun juin giu cze",
    "jul juil lug lip",
    "aug aoû aou ago sie",
    "sep set wrz",
    "oct okt ott out paź",
    "nov lis",
    "dec déc dez dic gru",
)
_MONTH = rf"(?:{'|'.join(' '.join(_MONTHS).split())})(?:[^\W\d]{{0,3}}|uary|ruary|ember|tember|ober)\.?"
DASHED_DATE = rf"(?i:\d\d?-{_MONTH}|{_MONTH}-\d\d?)"
_NAMED = re.compile(
    rf"(?i)(?:(\d\d?)[-./ ]+({_MONTH})|({_MONTH})[-/ ]+(\d\d?))(?:[-,/ ]+(\d\d|\d{{4}}))?",
)
_IN_FIGURES = re.compile(r"(\d{1,4})([-./])(\d\d?)\2(\d{1,4})(?:[ T]0?0:00(?::00)?)?")
_DAY_ZERO = date(1899, 12, 30)


def ranges_behind(cell: str) -> list[tuple[int, int]]:
    """What may have been typed, likeliest first. Empty if it is no date."""
    if named := _NAMED.fullmatch(cell):
        name = (named[2] or named[3]).lower()
        month = next(n for n, starts in enumerate(_MONTHS, 1) if name.startswith(tuple(starts.split())))
        return _readings(int(named[1] or named[4]), month, int(named[5] or 0))
    if figures := _IN_FIGURES.fullmatch(cell):
        first, second, third = (int(figures[group]) for group in (1, 3, 4))
        return _readings(third, second, first) if first > 31 else _readings(first, second, third)
    if re.fullmatch(r"[1-5]\d{4}", cell) and int(cell) > 10_000:
        day = _DAY_ZERO + timedelta(int(cell))
        return _readings(day.day, day.month, day.year)
    return []


def _readings(one: int, other: int, year: int) -> list[tuple[int, int]]:
    """Day and month may be either way round. 11-40 fits no day, so it becomes the 1st of November 1940."""
    low, high = sorted((one, other))
    as_a_year = [(high, year % 100 or 100)] if low == 1 and year else []
    return [(low, high) if low else (high, 100), *as_a_year]
