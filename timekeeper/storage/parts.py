"""The files of a campaign that never change. Each is kept twice, since many saves and backups name it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from timekeeper.storage.disk import set_aside, write_atomically
from timekeeper.storage.format import DamagedError, decode_part, encode_part, read_bytes

# A reader takes no lock, and a synced folder can deliver a part before the save that names it.
_GRACE = 86400


class Parts:
    def __init__(self, campaign_folder: Path) -> None:
        self._folders = (campaign_folder / "parts", campaign_folder / "backups" / "parts")
        self._set_aside = campaign_folder / "set-aside"
        self._present: list[set[str]] | None = None
        self.may_repair = False
        self.on_damage: Callable[[str], None] = lambda message: None

    def read(self, name: str, kind: str) -> Any:
        path, spare = (folder / name for folder in self._folders)
        try:
            return decode_part(path, read_bytes(path), kind)
        except DamagedError as damage:
            try:
                data = read_bytes(spare)
                value = decode_part(spare, data, kind)
            except DamagedError:
                raise damage from None
            self.on_damage(
                f"{damage} Its backup copy is in use, and nothing is lost.{self._repair(path, data)}"
            )
            return value

    def store(self, name: str, value: Callable[[], object | None]) -> None:
        """Writes whichever of the two copies is missing."""
        if self._present is None:
            self._present = [self._listing(folder) for folder in self._folders]
        if name in self._present[0] and name in self._present[1]:
            return
        content = value()
        for folder, present in zip(self._folders, self._present, strict=True):
            if name not in present and content is not None:
                write_atomically(folder / name, encode_part(content))
            present.add(name)

    def look_again(self) -> None:
        """For when the folder may have been tampered with."""
        self._present = None

    def prune(self, saves: Iterable[Path], now: float) -> None:
        """Deletes old parts that none of these saves names, even a damaged one. Journals stay."""
        named = {name for save in saves for name in re.findall(rb"[a-z]+-[0-9a-f]{16}\.json", _head(save))}
        for folder in self._folders:
            for path in folder.iterdir():
                ours = re.fullmatch(r"(?!journal)[a-z]+-[0-9a-f]{16}\.json|\.[0-9a-f]+\.tmp", path.name)
                if ours and path.name.encode() not in named and now - path.stat().st_mtime > _GRACE:
                    path.unlink()
        self.look_again()

    def _repair(self, path: Path, data: bytes) -> str:
        kept = ""
        if self.may_repair:
            with suppress(OSError):
                if path.exists():
                    kept = f" The damaged file is now {set_aside(path, self._set_aside)}."
                path.parent.mkdir(exist_ok=True)
                write_atomically(path, data)
        return kept

    @staticmethod
    def _listing(folder: Path) -> set[str]:
        folder.mkdir(parents=True, exist_ok=True)
        return {path.name for path in folder.iterdir()}


def _head(save: Path) -> bytes:
    """A save names its parts first. Dropping zero bytes keeps the names legible in UTF-16 too."""
    with save.open("rb") as file:
        return file.read(4096).replace(b"\0", b"")
