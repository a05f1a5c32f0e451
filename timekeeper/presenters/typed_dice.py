"""How a field that takes dice was read, before anything is rolled."""

import re

from timekeeper.rules.durations import Duration
from timekeeper.rules.house import Rules
from timekeeper.rules.typed_dice import count_range, duration_range, has_dice, split_sign


def range_words(least: Duration, most: Duration) -> str:
    """Such as "1 to 4 rounds"."""
    if least == most:
        return most.words()
    is_one_unit = len(least.parts) == len(most.parts) == 1
    return f"{f'{least.parts[0][0]:,.0f}' if is_one_unit else least.words()} to {most.words()}"


def duration_reading(text: str, rules: Rules, when: str, may_change: bool = False) -> str:
    """Nothing unless it has dice, or days that look like them. `when` ends "rolled when you …"."""
    if not has_dice(text) and not re.search(r"(?i)\dd ?\d+ ?[a-z]", text):
        return ""
    sign, amount = split_sign(text) if may_change else (0, text)
    return _reading(text, sign, range_words(*duration_range(amount, rules)), when)


def count_reading(text: str, most: int, when: str, may_change: bool = False) -> str:
    if not has_dice(text):
        return ""
    sign, amount = split_sign(text) if may_change else (0, text)
    return _reading(text, sign, "{:,} to {:,}".format(*count_range(amount, most)), when)


def _reading(text: str, sign: int, amount: str, when: str) -> str:
    change = {0: "", 1: " more", -1: " less"}[sign]
    return f"{text}: {amount}{change}" + (f", rolled when you {when}" if has_dice(text) else "")
