"""What a pasted list of rooms will do, before it is kept."""

from timekeeper.campaign.library import Place
from timekeeper.presenters.places import obstacle_detail
from timekeeper.rules.durations import counted


def paste_preview(changes: list[tuple[Place | None, Place]], left_out: list[str]) -> tuple[str, str]:
    """A summary, and every room in full. Each change is a place as it was, if at all, and as it will be."""
    new = sum(old is None for old, _ in changes)
    same = sum(old == place for old, place in changes)
    obstacles = sum(len(place.obstacles) for _, place in changes)
    counts = {"new": new, "changed": len(changes) - new - same, "already here": same}
    tally = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    summary = f"{counted(len(changes), 'room')} with {counted(obstacles, 'obstacle')}: {tally}."
    blocks = ["\n".join(("Left out, as part of no room:", *left_out))] if left_out else []
    blocks += [_room_words(old, place) for old, place in changes]
    return f"{summary} The choices below are for new rooms.", "\n\n".join(blocks)


def _room_words(old: Place | None, place: Place) -> str:
    mark = ""
    if old:
        how = (
            "already here"
            if old == place
            else "changed"
            if old.notes == place.notes
            else "replaces its notes"
        )
        mark = f"  ({how})"
    obstacles = [f"  ▸ {each.name}: {obstacle_detail(each)}" for each in place.obstacles]
    return "\n".join(filter(None, (f"■ {place.name}{mark}", place.notes, *obstacles)))
