"""Writing a file so that it is either whole and new, or as it was."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

STAMP = "%Y-%m-%d_%H-%M-%SZ"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` when the block ends well, and otherwise leaves no trace."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def set_aside(path: Path, folder: Path) -> Path:
    """Moves a damaged file out of harm's way, under a name that no other has."""
    folder.mkdir(parents=True, exist_ok=True)
    return path.rename(folder / f"{stamp(time.time())}_{os.urandom(2).hex()}_{path.name}")


def stamp(unix_time: float) -> str:
    return time.strftime(STAMP, time.gmtime(unix_time))


def cause(error: OSError) -> str:
    """The system's reason, fit to end a sentence."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
