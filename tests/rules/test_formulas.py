from collections import Counter
from itertools import product

import pytest

from timekeeper.errors import RefusedError
from timekeeper.rules.dice import GivenDice
from timekeeper.rules.formulas import chances, formulas_in, parse_formula, roll_in


@pytest.mark.parametrize(
    ("typed", "faces", "working"),
    [
        ("2d6+1", [3, 4], "2d6+1: 3, 4 → 8"),
        ("D20", [17], "d20 → 17"),
        ("d%", [100], "d100 → 100"),
        ("4d6kh3", [1, 6, 2, 5], "4d6kh3: 1, 6, 2, 5 → 13"),
        ("2d20kl − 3", [2, 19], "2d20kl−3: 2, 19 → −1"),
        ("2d6 x 1,000", [1, 2], "2d6×1000: 1, 2 → 3,000"),
        ("3 + d8 - d4", [8, 1], "d8−d4+3: 8, 1 → 10"),
        ("d66", [4, 2], "d66: 4, 2 → 42"),
    ],
)
def test_a_roll_shows_its_working_and_its_words_read_back(typed, faces, working):
    formula = parse_formula(typed)
    assert formula.roll(GivenDice([faces])).working == working
    assert parse_formula(formula.words).terms == formula.terms


@pytest.mark.parametrize("typed", ["d6", "3d6-2", "4d4kh2", "3d6kl1", "d8+d12", "2d4x10-d6", "d66", "d1"])
def test_chances_are_those_of_every_possible_roll(typed):
    formula = parse_formula(typed)
    every = list(product(*(range(1, size + 1) for size in formula.sizes)))
    totals = Counter(formula.roll(GivenDice([faces])).total for faces in every)
    assert chances(formula) == pytest.approx({total: count / len(every) for total, count in totals.items()})
    assert (formula.least, formula.most) == (min(totals), max(totals))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("9999d9999", "1 to 100 dice"),
        ("60d6+60d6", "100 dice at most"),
        ("d0", "1 to 10,000 sides"),
        ("2d6kh3", "keep 1 to 2"),
        ("2d6 3", "not dice"),
        ("2d6+", "not dice"),
        ("7", "not dice"),
        ("d6+" * 50, "100 characters"),
    ],
)
def test_refuses(typed, reason):
    with pytest.raises(RefusedError, match=reason):
        parse_formula(typed)


def test_dice_are_found_only_as_words_of_their_own():
    assert formulas_in("2d4h, 3D print, add6, 1.5d6, Model d5e, 12 dwarves") == []
    dice = GivenDice([[1, 2], [1], [3]])
    assert roll_in("2d4+1 rats (d4-2 asleep), 1d6×10 gp.", dice).text == "4 rats (0 asleep), 30 gp."
