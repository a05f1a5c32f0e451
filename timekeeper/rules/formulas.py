"""Dice as GMs write them: 2d6+1, d%, 4d6kh3, 3d6×10. One grammar serves tables, lines, fields and notes."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from msgspec import Struct

from timekeeper.errors import RefusedError
from timekeeper.phrases import one_line
from timekeeper.rules.checks import signed
from timekeeper.rules.dice import Dice, Faces, Sizes

MAX_DICE = 100
MAX_SIDES = 10_000
_MAX_TYPED = 100
_MAX_WAYS = 50_000
_DICE = r"\d*d(?:\d+|%)(?:k[hl]?\d*)?"
_TIMES = r"(?: ?[x×*] ?\d+(?:,\d{3})*)?"
# Never inside a word or a number, so that "2d4h" stays two days and four hours.
PATTERN = rf"(?i)(?<![\w%])(?<!\d[.,]){_DICE}{_TIMES}(?: ?[-−–+] ?(?:{_DICE}{_TIMES}|\d+))*(?![\w%])"
_TERM = r"([-+]?)(?:(\d*)d(\d+|%)(k[hl]?\d*)?(?:x(\d+))?|(\d+))"
_PLAIN = str.maketrans("−–×*", "--xx", " ,")


class Term(NamedTuple):
    """Dice of one size. `keep` is so many of the highest, or if negative of the lowest; 0 keeps all."""

    dice: int
    sides: int
    keep: int = 0
    factor: int = 1

    def total(self, faces: Faces) -> int:
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None]
        return self.factor * sum(kept)

    def ways(self) -> dict[int, int]:
        """Of reaching each total."""
        if not self.keep:
            ways = [1]
            for _ in range(self.dice):
                sums = [*[0] * self.sides, *accumulate([*ways, *[0] * (self.sides - 1)])]
                ways = [upto - before for before, upto in zip(sums, sums[self.sides :], strict=False)]
            return {self.factor * total: each for total, each in enumerate(ways, self.dice)}
        totals = Counter[int]()
        for faces in combinations_with_replacement(range(1, self.sides + 1), self.dice):
            totals[self.total(faces)] += factorial(self.dice) // prod(map(factorial, Counter(faces).values()))
        return totals

    def cases(self) -> int:
        """About how much work `ways` is."""
        return comb(self.sides + self.dice - 1, self.dice) if self.keep else self.dice * self.sides


class Rolled(NamedTuple):
    total: int
    # Such as "2d6+1: 3, 4 → 8".
    working: str


class Formula(Struct, frozen=True):
    # As it is stored and shown.
    words: str
    terms: tuple[Term, ...]
    bonus: int = 0

    @staticmethod
    def of_one_die(sides: int) -> "Formula":
        return Formula(f"d{sides}", (Term(1, sides),))

    @property
    def sizes(self) -> Sizes:
        return tuple(term.sides for term in self.terms for _ in range(term.dice))

    @property
    def least(self) -> int:
        return self.bonus + sum(min(_extremes(term)) for term in self.terms)

    @property
    def most(self) -> int:
        return self.bonus + sum(max(_extremes(term)) for term in self.terms)

    def roll(self, dice: Dice) -> Rolled:
        faces = dice.roll(self.sizes)
        ends = accumulate(term.dice for term in self.terms)
        shares = (
            term.total(faces[end - term.dice : end]) for term, end in zip(self.terms, ends, strict=True)
        )
        total = self.bonus + sum(shares)
        shown = "" if faces == (total,) else f": {', '.join(map(str, faces))}"
        return Rolled(total, f"{self.words}{shown} → {total:,}".replace("-", "−"))


class RolledText(NamedTuple):
    text: str
    workings: tuple[str, ...]


@lru_cache(maxsize=64)
def parse_formula(text: str) -> Formula:
    typed = one_line(text)
    if len(typed) > _MAX_TYPED:
        raise RefusedError(f"Dice can be written in {_MAX_TYPED} characters at most.")
    plain = typed.lower().translate(_PLAIN)
    if "d" not in plain or re.search(r"\d[ ,]\d(?!\d\d)|\d \d", typed) or not re.fullmatch(_whole(), plain):
        raise RefusedError(f"“{typed[:40]}” is not dice. Try d20, 2d6+1 or 4d6kh3.")
    terms: list[Term] = []
    words, bonus = "", 0
    for sign, count, sides, keep, times, number in re.findall(_TERM, plain):
        if number:
            bonus += int(sign + number)
            continue
        term = _term(int(count or 1), 100 if sides == "%" else int(sides), keep, int(sign + (times or "1")))
        words += f"{sign or '+'}{count}d{term.sides}{keep}{times and '×' + times}"
        # The tens and the units of two d6.
        terms += (
            [Term(1, 6, 0, 10 * term.factor), Term(1, 6, 0, term.factor)] if term[:2] == (1, 66) else [term]
        )
    if sum(term.dice for term in terms) > MAX_DICE:
        raise RefusedError(f"A roll can have {MAX_DICE} dice at most.")
    return Formula(words.removeprefix("+") + (signed(bonus) if bonus else ""), tuple(terms), bonus)


@lru_cache(maxsize=64)
def chances(formula: Formula) -> dict[int, float]:
    """Of each total, from the lowest up."""
    if prod(term.cases() for term in formula.terms) > _MAX_WAYS:
        raise RefusedError(f"{formula.words} has too many results for a table.")
    totals = {formula.bonus: 1}
    for term in formula.terms:
        further, ways = Counter[int](), term.ways()
        for total, each in totals.items():
            for share, others in ways.items():
                further[total + share] += each * others
        totals = further
    everything = sum(totals.values())
    return {total: totals[total] / everything for total in sorted(totals)}


def formulas_in(text: str) -> list[Formula]:
    """Refuses any that is past the limits."""
    return [parse_formula(found) for found in re.findall(PATTERN, text)]


def roll_in(text: str, dice: Dice, least: int = 0) -> RolledText:
    """With each formula replaced by its roll, which is no less than `least`."""
    workings = []

    def rolled(found: re.Match[str]) -> str:
        total, working = parse_formula(found[0]).roll(dice)
        workings.append(working)
        return str(max(least, total))

    return RolledText(re.sub(PATTERN, rolled, text), tuple(workings))


def _whole() -> str:
    return rf"{_TERM}(?:(?=[-+]){_TERM})*"


def _term(dice: int, sides: int, keep: str, factor: int) -> Term:
    if not 1 <= dice <= MAX_DICE:
        raise RefusedError(f"A roll can have 1 to {MAX_DICE} dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise RefusedError(f"A die can have 1 to {MAX_SIDES:,} sides.")
    kept = int(keep.lstrip("khl") or 1) if keep else 0
    if keep and not 1 <= kept <= dice:
        raise RefusedError(f"Of {dice}d{sides}, you can keep 1 to {dice}.")
    return Term(dice, sides, -kept if "l" in keep else kept, factor)


def _extremes(term: Term) -> tuple[int, int]:
    return term.total((1,) * term.dice), term.total((term.sides,) * term.dice)
