"""A campaign's backups, and which of them are worth keeping."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from timekeeper.storage.disk import modified_at, stamp, write_atomically
from timekeeper.storage.local import Ledger
from timekeeper.storage.versions import last_saves, version_files

BACKUP_INTERVAL = 600
# Ages count from the oldest of these, so a clock that is wrong for an evening ages nothing.
ALWAYS_KEPT = 30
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


class Backups:
    def __init__(self, campaign_folder: Path, ledger: Ledger) -> None:
        self.path = campaign_folder / "backups"
        self._ledger = ledger

    def listed(self) -> list[Backup]:
        """Every save but `campaign.json`: the copy of the last one, and then the newest first."""
        folder = self.path.parent
        latest = sorted((Backup(modified_at(path), path) for path in last_saves(folder)), reverse=True)
        strays = [
            Backup(modified_at(path), path, "conflicted copy" if path.parent == folder else "set aside")
            for path in version_files(folder)
            if path.parent != self.path and path != folder / "campaign.json"
        ]
        return latest[:1] + sorted([*latest[1:], *strays, *dated_backups(self.path)], reverse=True)

    def write(self, data: bytes, saved_at: float, reason: str = "") -> None:
        """Never over another backup, and never the same one twice."""
        for backup in dated_backups(self.path)[:ALWAYS_KEPT]:
            with suppress(OSError):
                is_alike = reason in ("", backup.reason) and backup.path.stat().st_size == len(data)
                if is_alike and backup.path.read_bytes() == data:
                    return
        start, end = f"{stamp(saved_at)}_{self._ledger.writer}", f" {reason}.json" if reason else ".json"
        path, copy = self.path / f"{start}{end}", 1
        while path.exists():
            copy += 1
            path = self.path / f"{start}_{copy}{end}"
        self._ledger.add(path.name)
        write_atomically(path, data)

    def thin(self, now: float) -> None:
        """Only this computer's: two that thinned each other's could each delete what the other kept."""
        own = [backup for backup in dated_backups(self.path) if backup.path.name in self._ledger.files]
        if len(own) > ALWAYS_KEPT:
            extra = surplus(own[ALWAYS_KEPT:], min(now, own[ALWAYS_KEPT - 1].saved_at))
            for backup in extra:
                backup.path.unlink(missing_ok=True)
            self._ledger.forget({backup.path.name for backup in extra})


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
