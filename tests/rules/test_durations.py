import pytest

from tests.support import DAY, HOUR, MINUTE, TURN
from timekeeper.errors import RefusedError
from timekeeper.rules.durations import amount_words, parse_duration
from timekeeper.rules.house import HouseRules, Rules

RULES = Rules()


@pytest.mark.parametrize(
    ("seconds", "spellings"),
    [
        (90 * MINUTE, "90m|90 min|1h30|1h 30m|1.5 hours|1,5 h|1:30|1½ hours|1 1/2 hours|an hour and a half"),
        (90 * MINUTE, "1 hour, 30 minutes|1 hr and 30 mins| +90 Minutes |９０ min|90\u00a0min.|1H30"),
        (30 * MINUTE, "3 turns|three turns|half an hour|a half hour|.5h|3t|30-minute|1/2 hour"),
        (8 * HOUR, "2 watches|8h|8 hrs"),
        (2 * DAY + 4 * HOUR, "2d 4h|2d4h|2 days 4"),
        (60, "10 rounds|1 minute|60s"),
        (14 * DAY, "2 weeks|2w"),
        (1500 * HOUR, "1500h"),
    ],
)
def test_spans_as_people_type_them(seconds, spellings):
    for text in spellings.split("|"):
        assert parse_duration(text, RULES).seconds(RULES) == seconds, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type a span"),
        ("35", "35 of what"),
        ("-2h", "only runs forwards"),
        ("0h", "at least one second"),
        ("3 parsecs", "“parsecs” is not a unit"),
        ("soon", "“soon” is not a number"),
        ("1,500 h", "thousands or a fraction"),
        ("2d6", "looks like dice"),
        ("2d6 turns", "looks like dice"),
        ("1d4+1 hours", "looks like dice"),
        ("1.5 months", "whole months"),
        ("99999999 days", "4,000,000 days at most"),
        ("9" * 90 + "h", "at most"),
        ("1h " * 50, "too long"),
    ],
)
def test_a_bad_duration_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusedError, match=cause):
        parse_duration(text, RULES)


@pytest.mark.parametrize(
    ("text", "in_play_time"),
    [("59m", True), ("12 turns", True), ("60m", False), ("90m", False), ("1h30", False)],
)
def test_what_a_duration_counts(text, in_play_time):
    assert parse_duration(text, RULES).counts_play_time(RULES) is in_play_time


def test_units_follow_the_calendar_and_the_house_rules():
    rules = Rules(
        HouseRules(round_seconds=10, watch_hours=6), minute=50, hour=3000, day=30 * 3000, week_days=8
    )
    lengths = [
        parse_duration(f"1 {unit}", rules).seconds(rules) for unit in ("round", "turn", "watch", "week")
    ]
    assert lengths == [10, 500, 18000, 8 * 90000]


def test_amounts_in_words():
    assert amount_words(2 * DAY + 4 * HOUR + TURN, RULES) == "2 days 4 h 10 min"
    assert amount_words(2 * DAY + TURN, RULES, 2) == "2 days"
