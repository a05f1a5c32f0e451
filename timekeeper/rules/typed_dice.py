"""Dice typed where a span or a count goes: "1d4 rounds", "2d6". A roll of 0 or less counts as 1."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from timekeeper.errors import RefusedError
from timekeeper.rules.dice import Dice, Faces, Sizes
from timekeeper.rules.durations import Duration, check_typed_length, parse_duration
from timekeeper.rules.formulas import PATTERN, parse_formula, roll_in
from timekeeper.rules.house import Rules


def has_dice(text: str) -> bool:
    return re.search(PATTERN, text) is not None


def split_sign(text: str) -> tuple[int, str]:
    """1 or -1 for a change by so much, and 0 with no sign in front; then the rest."""
    sign = {"+": 1, "-": -1, "−": -1, "–": -1}.get(text[:1], 0)
    return sign, text[1:].strip() if sign else text


def duration_range(text: str, rules: Rules) -> tuple[Duration, Duration]:
    """The shortest and the longest. Both must be spans, so that no refusal depends on luck."""
    check_typed_length(text)
    for found in re.finditer(PATTERN, text):
        _check_in_a_span(found[0], text[: found.start()], text[found.end() :])

    def at(end: str) -> Duration:
        number = attrgetter(end)
        return parse_duration(
            re.sub(PATTERN, lambda found: str(max(1, number(parse_formula(found[0])))), text), rules
        )

    return at("least"), at("most")


def count_range(text: str, most: int) -> tuple[int, int]:
    formula = parse_formula(text)
    if formula.most > most:
        raise RefusedError(f"{formula.words} can roll {formula.most:,}; the limit is {most:,}.")
    return max(1, formula.least), max(1, formula.most)


class TypedDice:
    """The dice of one field. Each is rolled once, so what a preview showed is what then happens."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self._faces: dict[tuple[int, Sizes], Faces] = {}
        self._position = 0
        # Of the last reading, such as "3 rounds (1d4 → 3)". Empty if it had no dice.
        self.working = ""

    def duration(self, text: str, rules: Rules) -> Duration:
        self.begin()
        duration_range(text, rules)
        rolled = roll_in(text, self, least=1)
        duration = parse_duration(rolled.text, rules)
        if rolled.workings:
            self.working = f"{duration.words()} ({'; '.join(rolled.workings)})"
        return duration

    def count(self, text: str, most: int) -> int:
        self.begin()
        count_range(text, most)
        total, working = parse_formula(text).roll(self)
        self.working = working if total > 0 else f"{working}, which counts as 1"
        return max(1, total)

    def roll(self, sizes: Sizes) -> Faces:
        self._position += 1
        key = self._position, sizes
        if key not in self._faces:
            self._faces[key] = self._source.roll(sizes)
        return self._faces[key]

    @contextmanager
    def telling(self, tell: Callable[[str], object], subject: str) -> Iterator[None]:
        """If the block gets to its end, its roll is told and spent."""
        self.begin()
        yield
        self._faces.clear()
        if self.working:
            tell(self.news(subject))

    def news(self, subject: str) -> str:
        return f"{subject}: rolled {self.working}."

    def begin(self) -> None:
        """A new reading, which may have no dice."""
        self._position, self.working = 0, ""


def _check_in_a_span(dice: str, before: str, after: str) -> None:
    words = parse_formula(dice).words
    if re.search(r"\d[-−–+x×*\s]+$", before):
        raise RefusedError("Put the dice first, as in 1d4+4 turns or 1d4×10 minutes.")
    unit = re.match(r"[\s-]+([^\W\d_]+)", after.casefold())
    if not unit:
        raise RefusedError(f"{words} of what? Add a space and a unit: {words} rounds, {words} hours.")
    name = {"h": "hours", "m": "minutes", "s": "seconds"}.get(unit[1])
    if name and (both := re.fullmatch(r"(\d+d)(\d+)", dice.casefold())):
        raise RefusedError(
            f"“{words} {unit[1]}” could be dice or days. "
            f"Type {words} {name} to roll, or {both[1]} {both[2]}{unit[1]} for days and {name}."
        )
