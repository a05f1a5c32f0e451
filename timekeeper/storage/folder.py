"""One campaign's folder. `campaign.json` is its only commit point: all that it names is written before it."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from timekeeper.campaign.journal import Archive, Entries, new_file_name
from timekeeper.campaign.state import Campaign
from timekeeper.errors import RefusedError
from timekeeper.storage.backups import BACKUP_INTERVAL, Backup, backup_path, dated_backups, surplus
from timekeeper.storage.disk import set_aside, write_atomically
from timekeeper.storage.format import (
    FORMAT,
    PART_TYPES,
    DamagedError,
    Part,
    SaveFile,
    checked,
    decode,
    decode_save,
    encode_save,
    read_bytes,
)
from timekeeper.storage.lock import Lock
from timekeeper.storage.parts import Parts


class ChangedOutsideError(RefusedError):
    def __init__(self) -> None:
        super().__init__("Something else, such as a synced folder, has changed this campaign on disk.")


class CampaignFolder:
    def __init__(self, path: Path, real_time: Callable[[], float] = time.time) -> None:
        self.path = path
        self.file = path / "campaign.json"
        self.latest_copy = path / "backups" / "latest.json"
        self.parts = Parts(path)
        self.archive = Archive(self._read_volume)
        self._real_time = real_time
        self._lock = Lock(path / "lock")
        # What campaign.json held when it was last read or written here, and since when.
        self._committed: bytes | None = None
        self._committed_at = 0.0
        # A save that failed late may have landed all the same.
        self._attempted: set[bytes] = set()
        self._is_older_format = False
        self._backed_up_at: float | None = None
        self._part_files: dict[Part, tuple[object, str]] = {}
        self._stored_volumes: object = None

    def claim(self) -> None:
        """Becomes the only writer. On a read-only disk that waits for the first save that works."""
        with suppress(OSError):
            self._lock.acquire()
            self.parts.may_repair = True

    def release(self) -> None:
        self._lock.release()

    def load(self) -> Campaign:
        data = read_bytes(self.file)
        campaign, save = self._decode(self.file, data)
        self._committed, self._committed_at = data, self.file.stat().st_mtime
        self._is_older_format = save.format < FORMAT
        # Older parts are written afresh, so that only old volumes are migrated at each reading.
        files = {} if self._is_older_format else save.parts
        self._part_files = {part: (getattr(campaign, part), name) for part, name in files.items()}
        return campaign

    def save(self, campaign: Campaign) -> None:
        try:
            self._lock.acquire()
            on_disk = self._unchanged_file()
            data = self._prepared(campaign)
            if self._is_older_format and on_disk:
                backups = self.latest_copy.parent
                write_atomically(backup_path(backups, self._committed_at, f"before format {FORMAT}"), on_disk)
            self._is_older_format = False
            self._attempted = {data, on_disk}
            write_atomically(self.file, data)
            self._attempted = set()
            before, before_at = self._committed, self._committed_at
            self._committed, self._committed_at = data, self._real_time()
            write_atomically(self.latest_copy, data)
            if before:
                self._back_up(before, before_at)
        except OSError:
            self._look_again()
            raise

    def backups(self) -> list[Backup]:
        """The newest first, starting with the copy of the last save."""
        backups = dated_backups(self.latest_copy.parent)
        with suppress(OSError):
            backups.insert(0, Backup(self.latest_copy.stat().st_mtime, self.latest_copy))
        return backups

    def read_backup(self, backup: Backup) -> Campaign:
        return self._decode(backup.path, read_bytes(backup.path))[0]

    def keep(self, campaign: Campaign, reason: str) -> None:
        """Backs up a state that is about to be replaced."""
        data = self._prepared(campaign)
        write_atomically(backup_path(self.latest_copy.parent, self._real_time(), reason), data)

    def set_aside_save(self) -> Path | None:
        """Clears the way for a restored state. Returns where the unreadable file went."""
        self._committed = None
        return set_aside(self.file, self.path / "set-aside") if self.file.exists() else None

    def overrule_outside_change(self) -> None:
        """Keeps the other version among the backups, so that the next save may replace it."""
        with suppress(FileNotFoundError):
            theirs = self.file.read_bytes()
            write_atomically(
                backup_path(self.latest_copy.parent, self._real_time(), "changed outside"), theirs
            )
            self._attempted = {theirs}
        self._look_again()

    def _decode(self, path: Path, data: bytes) -> tuple[Campaign, SaveFile]:
        save = decode_save(path, data)
        parts: dict[str, Any] = {part: self.parts.read(name, part) for part, name in save.parts.items()}
        return checked(path, replace(save.campaign, **parts)), save

    def _read_volume(self, name: str) -> Entries | None:
        try:
            entries: Entries = self.parts.read(name, "journal")
            return entries
        except DamagedError as damage:
            self.parts.on_damage(f"{damage} Those old journal entries are left out; the game can go on.")
            return None

    def _unchanged_file(self) -> bytes:
        try:
            on_disk = self.file.read_bytes()
        except FileNotFoundError:
            self._look_again()
            return b""
        if on_disk != self._committed and on_disk not in self._attempted:
            raise ChangedOutsideError
        return on_disk

    def _look_again(self) -> None:
        self.parts.look_again()
        self._stored_volumes = None

    def _prepared(self, campaign: Campaign) -> bytes:
        """Stores all that a save of this state names, and returns the save."""
        if campaign.volumes is not self._stored_volumes:
            for volume in campaign.volumes:
                self.parts.store(volume.file, partial(self.archive.entries, volume))
            self._stored_volumes = campaign.volumes
        for part in PART_TYPES:
            value = getattr(campaign, part)
            if part not in self._part_files or self._part_files[part][0] is not value:
                self._part_files[part] = (value, new_file_name(part))
            self.parts.store(self._part_files[part][1], partial(getattr, campaign, part))
        data = encode_save(campaign, {part: name for part, (_, name) in self._part_files.items()})
        # A state that would not open again must never replace one that does.
        decode(self.file, data, SaveFile)
        return data

    def _back_up(self, data: bytes, saved_at: float) -> None:
        """Keeps the state before this save, if it ended a sitting or the last backup is getting old."""
        folder, now = self.latest_copy.parent, self._real_time()
        if self._backed_up_at is None:
            self._backed_up_at = max((backup.saved_at for backup in dated_backups(folder)), default=0.0)
        if max(now - saved_at, abs(saved_at - self._backed_up_at)) < BACKUP_INTERVAL:
            return
        write_atomically(backup_path(folder, saved_at), data)
        self._backed_up_at = saved_at
        for backup in surplus(dated_backups(folder), now):
            backup.path.unlink()
        places = (self.path, folder, self.path / "set-aside")
        self.parts.prune([save for place in places for save in place.glob("*.json")], now)
