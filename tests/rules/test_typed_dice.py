import pytest

from tests.support import LoadedDice, new_game
from timekeeper.errors import RefusedError
from timekeeper.presenters.typed_dice import duration_reading
from timekeeper.rules.durations import parse_duration
from timekeeper.rules.typed_dice import TypedDice

RULES = new_game().snapshot.rules


@pytest.mark.parametrize(
    ("text", "faces", "words", "reading"),
    [
        ("1d4 rounds", [3], "3 rounds", "1 to 4 rounds"),
        ("2D6+1 Turns", [3, 4], "8 turns", "3 to 13 turns"),
        ("1d4×10 minutes", [3], "30 minutes", "10 to 40 minutes"),
        ("d6 hr", [5], "5 hours", "1 to 6 hours"),
        ("2d4+1 h", [1, 2], "4 hours", "3 to 9 hours"),
        ("1d4-3 days", [1], "1 day", "1 day"),
        ("1 hour + 1d6 minutes", [6], "1 hour 6 minutes", "1 hour 1 minute to 1 hour 6 minutes"),
        ("1d4 days 1d4 hours", [1, 3], "1 day 3 hours", "1 day 1 hour to 4 days 4 hours"),
    ],
)
def test_dice_in_a_span(text, faces, words, reading):
    assert TypedDice(LoadedDice(*faces)).duration(text, RULES).words() == words
    assert duration_reading(text, RULES, "start") == f"{text}: {reading}, rolled when you start"


@pytest.mark.parametrize("text", ["2d4h", "2d 4h"])
def test_days_and_hours_are_not_dice(text):
    dice = TypedDice(LoadedDice())
    assert (dice.duration(text, RULES).words(), dice.working) == ("2 days 4 hours", "")
    assert duration_reading(text, RULES, "start") == f"{text}: 2 days 4 hours"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2d4 h", "Type 2d4 hours to roll, or 2d 4h for days and hours"),
        ("1d4", "1d4 of what"),
        ("1d4+1turns", "Add a space"),
        ("1d4rounds", "Add a space: 1d4 rounds"),
        ("4+1d4 turns", "Put the dice first"),
        ("9999d9999", "1 to 100 dice"),
        ("9999d9999 turns", "1 to 100 dice"),
        ("100d10000 years", "days at most"),
        ("-1d4 turns", "only runs forwards"),
    ],
)
def test_a_refusal_rolls_nothing(text, reason):
    source = LoadedDice(1)
    with pytest.raises(RefusedError, match=reason):
        TypedDice(source).duration(text, RULES)
    assert source.next == [1]


def test_a_fixed_span_says_that_it_takes_no_dice():
    with pytest.raises(RefusedError, match="cannot go here"):
        parse_duration("1d4×10 minutes", RULES)


def test_a_roll_stands_until_it_is_told():
    dice, told = TypedDice(LoadedDice(3, 1)), []
    assert dice.count("1d4", 9) == 3
    with dice.telling(told.append, "Oil"):
        assert dice.count("1d4-3", 9) == 1
    assert told == ["Oil: rolled 1d4−3: 3 → 0, which counts as 1."]
    assert dice.count("1d4", 9) == 1
