"""The names of backups, and which of them are worth keeping."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from timekeeper.storage.disk import stamp

BACKUP_INTERVAL = 600
_HOUR, _DAY = 3600, 86400
# Up to each age, one backup is kept for each period of this length.
_THINNING = (
    (2 * _HOUR, 1),
    (_DAY, _HOUR),
    (30 * _DAY, _DAY),
    (365 * _DAY, 7 * _DAY),
    (float("inf"), 30 * _DAY),
)


class Backup(NamedTuple):
    saved_at: float
    path: Path
    # Why it was kept, if it was not routine. These are never thinned.
    reason: str = ""


def backup_path(folder: Path, saved_at: float, reason: str = "") -> Path:
    name = stamp(saved_at) + (f" {reason}" if reason else "")
    path, copy = folder / f"{name}.json", 1
    while reason and path.exists():
        copy += 1
        path = folder / f"{name} {copy}.json"
    return path


def dated_backups(folder: Path) -> list[Backup]:
    """The newest first."""
    backups = []
    for path in folder.glob("*_*Z*.json"):
        when, _, reason = path.stem.partition(" ")
        try:
            saved_at = datetime.fromisoformat(f"{when[:10]}T{when[11:19].replace('-', ':')}").replace(
                tzinfo=UTC
            )
        except ValueError:
            continue
        backups.append(Backup(saved_at.timestamp(), path, reason))
    return sorted(backups, reverse=True)


def surplus(backups: list[Backup], now: float) -> list[Backup]:
    """All but the newest of each period."""
    periods, extra = set(), []
    for backup in backups:
        if not backup.reason:
            length = next(length for age, length in _THINNING if now - backup.saved_at < age)
            period = (length, backup.saved_at // length)
            if period in periods:
                extra.append(backup)
            periods.add(period)
    return extra
