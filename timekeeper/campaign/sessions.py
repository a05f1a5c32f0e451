"""What counts as playing a session."""

from timekeeper.rules.facts import POOL_ROLLS, RESULTS, Fact

_TIME_PASSING = frozenset({"add", "round", "downtime", "skip", "rest", "watched", "waited"})
# In secret, a GM also does these alone, between games.
_IN_THE_OPEN = frozenset({"place", "began", "attempted", "timer_set", "timer_paused", "timer_resumed"})


def is_at_the_table(fact: Fact) -> bool:
    """Whether the players must have been there. Only this starts a session, or counts towards its evening."""
    if fact.what in _IN_THE_OPEN or fact.what in RESULTS:
        return not fact.secret
    return fact.what in _TIME_PASSING or fact.what in POOL_ROLLS
