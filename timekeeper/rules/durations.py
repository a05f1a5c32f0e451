"""Spans of game time: as people type them, as seconds and as words."""

import re
from collections.abc import Callable
from typing import Annotated, get_args

from msgspec import Meta

from timekeeper.errors import RefusedError
from timekeeper.rules.formulas import PATTERN
from timekeeper.rules.house import Rules, Unit
from timekeeper.values import Value

MAX_DURATION_DAYS = 4_000_000
_MAX_TYPED = 100
_EXAMPLES = "Try 90m, 1h30, 3 turns or 2d 4h."

_SHORT_NAMES: dict[Unit, str] = {
    "second": "s sec secs",
    "round": "r rd rds rnd rnds",
    "minute": "m min mins",
    "turn": "t",
    "hour": "h hr hrs",
    "watch": "",
    "day": "d",
    "week": "w wk wks",
    "month": "mo mos mth mths",
    "year": "y yr yrs",
}
_SYMBOLS: dict[Unit, str] = {"hour": "h", "minute": "min", "second": "s"}
_NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve"
# What a bare number means after a unit, as in "1h30".
_NEXT_SMALLER: dict[Unit, Unit] = {"day": "hour", "hour": "minute", "minute": "second"}


class Duration(Value, frozen=True):
    parts: Annotated[tuple[tuple[float, Unit], ...], Meta(min_length=1)]

    @staticmethod
    def of(unit: Unit, count: float = 1) -> "Duration":
        return Duration(((count, unit),))

    def times(self, factor: int) -> "Duration":
        return Duration(tuple((count * factor, unit) for count, unit in self.parts))

    def seconds(self, rules: Rules) -> int:
        months = sum(count for count, unit in self.parts if unit == "month")
        years = sum(count for count, unit in self.parts if unit == "year")
        days = rules.days_ahead(int(months), int(years)) if months or years else 0
        fixed = (rules.seconds(unit, count) for count, unit in self.parts if unit not in ("month", "year"))
        return days * rules.day + sum(fixed)

    def counts_play_time(self, rules: Rules) -> bool:
        return all(unit in ("round", "turn") for _, unit in self.parts) or self.seconds(rules) < rules.hour

    def words(self) -> str:
        return " ".join(counted(count, unit) for count, unit in self.parts)

    def as_typed(self) -> str:
        """For a field, where a comma would be a decimal point."""
        return " ".join(f"{count:.12g} {unit if count == 1 else _plural(unit)}" for count, unit in self.parts)

    def brief_words(self) -> str:
        return " ".join(
            f"{int(count)} {_SYMBOLS[unit]}" if unit in _SYMBOLS else counted(count, unit)
            for count, unit in self.parts
        )

    def repeated_words(self, times: int) -> str:
        return f"{counted(times, 'time')} {self.words()}" if times > 1 else self.words()


# `parse_duration`, or something that rolls dice as well.
DurationReader = Callable[[str, Rules], Duration]


def counted(count: float, noun: str) -> str:
    number = f"{int(count):,}" if count == int(count) else f"{count:g}"
    return f"{number} {noun if count == 1 else _plural(noun)}"


def _plural(noun: str) -> str:
    return {"watch": "watches", "die": "dice", "entry": "entries"}.get(noun, noun + "s")


def amount_words(seconds: int, rules: Rules, most_parts: int = 4) -> str:
    """An amount of time in the clock's units: "2 days 4 h", "1 h 30 min"."""
    return in_clock_units(seconds, rules, most_parts).brief_words()


def in_clock_units(seconds: int, rules: Rules, most_parts: int = 4) -> Duration:
    days, rest = divmod(seconds, rules.day)
    hours, rest = divmod(rest, rules.hour)
    minutes, rest = divmod(rest, rules.minute)
    parts: list[tuple[float, Unit]] = [(days, "day"), (hours, "hour"), (minutes, "minute"), (rest, "second")]
    while parts and not parts[0][0]:
        parts.pop(0)
    return Duration(tuple(part for part in parts[:most_parts] if part[0]) or ((0, "minute"),))


def parse_duration(text: str, rules: Rules) -> Duration:
    """A fixed one. `TypedDice.duration` takes dice too."""
    check_typed_length(text)
    parts = _parts(_with_digits(text))
    if not parts:
        raise RefusedError(f"Type a span. {_EXAMPLES}")
    for count, unit in parts:
        if unit in ("month", "year") and count != int(count):
            raise RefusedError(f"{unit.capitalize()}s differ in length: give whole {unit}s, or days.")
    duration = Duration(tuple(part for part in parts if part[0]))
    check_length(duration.seconds(rules), rules)
    return duration


def check_typed_length(text: str) -> None:
    if len(text) > _MAX_TYPED:
        raise RefusedError(f"That is too long for a span. {_EXAMPLES}")


def check_length(seconds: int, rules: Rules) -> None:
    if seconds <= 0:
        raise RefusedError("A span must be at least one second.")
    if seconds > MAX_DURATION_DAYS * rules.day:
        raise RefusedError(f"A span can be {MAX_DURATION_DAYS:,} days at most.")


def _with_digits(text: str) -> str:
    """Rewrites the other ways to say a number, so that only digits and unit names are left."""
    text = text.casefold().strip().removeprefix("+")
    if re.match(r"[-−–]", text):
        raise RefusedError("Time only runs forwards. To go back, undo or set the date.")
    if dice := re.search(PATTERN, text):
        raise RefusedError(
            f"“{dice[0]}” looks like dice, which cannot go here. Type a fixed span, such as 3 turns or 2d 4h."
        )
    # Days are followed by hours or minutes, so "1d4rounds" is more likely dice that lack their space.
    joined = re.match(r"(\d+d)(\d+)([^\W\d_]+)", text)
    if joined and _unit_named(joined[3]) not in _SYMBOLS:
        days, count, name = joined.groups()
        raise RefusedError(
            f"“{joined[0]}” could be dice or days. "
            f"Add a space: {days}{count} {name}, or {days} {count}{name}."
        )
    text = re.sub(r"^(\d+):(\d\d)\s*(h|hrs?|hours?)?$", r"\1h \2m", text)
    text = re.sub(r"\bhalf( an?)?\b(?=\s+\w)", "0.5", re.sub(r"\band a half\b", "½", text))
    text = re.sub(r"\ban?\b", "1", text).replace("1 0.5", "0.5")
    for value, name in enumerate(_NUMBER_NAMES.split()):
        text = re.sub(rf"\b{name}\b", str(value), text)
    text = re.sub(r"(\d+)\s*([a-z]+)\s*½$", r"\1½ \2", text)
    return re.sub(r"(?:(\d+)\s*)?(?:½|\b1/2\b)", lambda half: f"{half[1] or 0}.5", text)


def _parts(text: str) -> list[tuple[float, Unit]]:
    parts: list[tuple[float, Unit]] = []
    part = re.compile(r"(\d*[.,]\d+|\d+)[\s-]*([^\W\d_]*)\.?\s*(?:,|\+|&|and\b)?\s*")
    position = 0
    while position < len(text):
        found = part.match(text, position)
        if not found:
            raise RefusedError(f"“{text[position:]}” is not a number and a unit. {_EXAMPLES}")
        number, name = found.groups()
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
            whole = re.sub("[.,]", "", number)
            raise RefusedError(
                f"“{number}” could be thousands or a fraction. Type {whole}, or fewer decimals."
            )
        position = found.end()
        if name:
            unit = _unit_named(name)
        elif parts and parts[-1][1] in _NEXT_SMALLER and position == len(text):
            unit = _NEXT_SMALLER[parts[-1][1]]
        else:
            raise RefusedError(
                f"{number} of what? Add a unit: {number} minutes, {number} turns, {number} hours."
            )
        count = float(number.replace(",", "."))
        if count > 1e12:
            raise RefusedError(f"A span can be {MAX_DURATION_DAYS:,} days at most.")
        parts.append((count, unit))
    return parts


def _unit_named(name: str) -> Unit:
    units: tuple[Unit, ...] = get_args(Unit)
    for unit in units:
        if name in (unit, _plural(unit), *_SHORT_NAMES[unit].split()):
            return unit
    raise RefusedError(f"“{name}” is not a unit. Use {', '.join(map(_plural, units[1:]))}.")
