"""The clock card: time, date and sky, and the buttons that pass time."""

from timekeeper.campaign.snapshot import Snapshot
from timekeeper.rules.durations import amount_words


def estimate_words(snapshot: Snapshot, brief: bool = False) -> str:
    """Such as "+ about 30 min", or in brief "+ 30 min"; nothing while the clock is exact."""
    estimate = snapshot.play.estimate(snapshot.rules)
    if not estimate:
        return ""
    return f"+ {'' if brief else 'about '}{amount_words(estimate, snapshot.rules, most_parts=1)}"
