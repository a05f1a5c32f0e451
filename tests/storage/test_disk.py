"""What Windows and macOS do, simulated."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import steps
from timekeeper.storage import disk
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.format import BusyError, DamagedError


def hold(monkeypatch, operation, name, seconds):
    """Refuses files of this name until the program has slept for so long."""
    real, slept = getattr(Path, operation), []
    monkeypatch.setattr(disk, "time", SimpleNamespace(**vars(disk.time) | {"sleep": slept.append}))

    def held(*paths):
        if paths[-1].name.startswith(name) and sum(slept) < seconds:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return real(*paths)

    monkeypatch.setattr(Path, operation, held)


@pytest.mark.parametrize("operation", ["replace", "read_bytes"])
def test_a_file_that_is_held_for_a_moment_is_waited_for(saving, monkeypatch, operation):
    folder, game = saving
    hold(monkeypatch, operation, "campaign.json", 0.3)
    steps(game, 1)
    assert CampaignFolder(folder.path).load() == game.campaign


@pytest.mark.parametrize("name", ["campaign.json", "library"])
def test_a_file_that_is_held_for_longer_is_busy_and_not_damaged(saving, monkeypatch, name):
    folder, _ = saving
    hold(monkeypatch, "read_bytes", name, 60)
    with pytest.raises(BusyError, match="is busy") as refusal:
        CampaignFolder(folder.path).load()
    assert not isinstance(refusal.value, DamagedError)


@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be opened there")
def test_macos_is_told_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda descriptor, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: asked.append("fsync"))
    with disk.replacing(tmp_path / "file"):
        asked.append("written")
    assert asked == ["written", 51, 51]
