"""What counts as playing a session."""

from timekeeper.campaign.journal import is_play
from timekeeper.rules.facts import Fact

# A GM also does these alone, between games.
_TIDYING = frozenset(
    {
        "note", "trouble", "ignored", "set_date", "mode", "danger", "take_out", "resize", "empty",
        "dismissed", "abandoned", "timer_edited", "timer_removed",
    }
)  # fmt: skip
_SETTING_TIMERS = frozenset({"timer_set", "timer_paused", "timer_resumed"})


def is_at_the_table(fact: Fact) -> bool:
    """Whether the players must have been there. Only this starts a session, or counts towards its evening."""
    if fact.what in _SETTING_TIMERS:
        return not fact.secret
    return is_play(fact) and fact.what not in _TIDYING
