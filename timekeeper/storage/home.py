"""The data folder: every campaign, the deleted ones, and the settings."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from timekeeper.campaign.history import History
from timekeeper.campaign.journal import Archive
from timekeeper.campaign.state import Campaign, new_id
from timekeeper.errors import RefusedError
from timekeeper.storage.disk import write_atomically
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.format import DamagedError, checked, decode, decode_save, encode_save, read_bytes
from timekeeper.storage.settings import Settings, load_settings, save_settings


class Listing(NamedTuple):
    folder: Path
    name: str
    saved_at: float


class _Named(Struct):
    name: str


class _NamedSave(Struct):
    format: int
    campaign: _Named


class Home:
    def __init__(self, path: Path | None = None) -> None:
        if path is None:
            from platformdirs import user_data_path  # Only needed without --data-dir.

            path = user_data_path("Timekeeper", appauthor=False)
        self.path = path.expanduser().absolute()
        self._campaigns = self.path / "campaigns"
        self._deleted = self.path / "deleted"
        self.settings: Settings = load_settings(self.path / "settings.json")

    def save_settings(self) -> None:
        save_settings(self.path / "settings.json", self.settings)

    def folder_for(self, campaign: Campaign) -> Path:
        return self._campaigns / campaign.id

    def campaigns(self) -> list[Listing]:
        """The most lately saved first."""
        return _listings(self._campaigns)

    def deleted(self) -> list[Listing]:
        return _listings(self._deleted)

    def last_used(self) -> Path | None:
        last = self._campaigns / self.settings.last_campaign
        if self.settings.last_campaign and _holds_campaign(last):
            return last
        return next((listing.folder for listing in self.campaigns()), None)

    def find(self, name: str | None) -> Path:
        """The campaign of this name or folder name; with none, the last one used."""
        if name is None:
            if last := self.last_used():
                return last
            raise RefusedError(f"There is no campaign in {self.path} yet.")
        listings = self.campaigns()
        found = [listing for listing in listings if name in (listing.name, listing.folder.name)]
        found = found or [
            listing for listing in listings if listing.name.casefold() == name.strip().casefold()
        ]
        if len(found) == 1:
            return found[0].folder
        if found:
            choices = ", ".join(f"“{listing.name}” is {listing.folder.name}" for listing in found)
            raise RefusedError(f"Several campaigns are called “{name}”. Give one's id instead: {choices}.")
        names = ", ".join(f"“{listing.name}”" for listing in listings) or "none"
        raise RefusedError(f"There is no campaign called “{name}”. The campaigns are: {names}.")

    def with_free_id(self, campaign: Campaign) -> Campaign:
        """It keeps its own if it can, so that exported calendars still update in place."""
        is_taken = self.folder_for(campaign).exists() or (self._deleted / campaign.id).exists()
        return replace(campaign, id=new_id()) if is_taken else campaign

    def add(self, campaign: Campaign) -> Path:
        """Stores a campaign whose journal is all in its tail."""
        campaign = self.with_free_id(campaign)
        folder = CampaignFolder(self.folder_for(campaign))
        try:
            folder.save(campaign.sealed(folder.archive))
        finally:
            folder.release()
        return folder.path

    def rename(self, path: Path, name: str) -> None:
        """For a campaign that is not open."""
        folder = CampaignFolder(path)
        folder.claim()
        try:
            folder.save(replace(folder.load(), name=name))
        finally:
            folder.release()

    def delete(self, path: Path) -> None:
        """Recoverably, and never from under another window."""
        folder = CampaignFolder(path)
        folder.claim()
        folder.release()
        self._deleted.mkdir(exist_ok=True)
        path.rename(self._deleted / path.name)

    def recover(self, path: Path) -> Path:
        self._campaigns.mkdir(exist_ok=True)
        return path.rename(self._campaigns / path.name)


def whole(campaign: Campaign, archive: Archive) -> Campaign:
    """With every volume read back into the tail, so that it stands alone."""
    history = History(campaign, archive)
    entries = [entry for index in range(len(campaign.volumes) + 1) for entry in history.written(index)]
    return replace(campaign, volumes=(), tail=tuple(entries))


def write_campaign_file(path: Path, campaign: Campaign, archive: Archive) -> None:
    write_atomically(path, encode_save(whole(campaign, archive), {}))


def is_campaign_file(path: Path) -> bool:
    try:
        decode(path, read_bytes(path), _NamedSave)
    except DamagedError:
        return False
    return True


def read_campaign_file(path: Path) -> Campaign:
    save = decode_save(path, read_bytes(path))
    if save.parts or save.campaign.volumes:
        folder = CampaignFolder(path.parent)
        if folder.file != path:
            raise DamagedError(path, "it is only one piece of a campaign's folder")
        return whole(folder.load(), folder.archive)
    return checked(path, save.campaign)


def _holds_campaign(path: Path) -> bool:
    folder = CampaignFolder(path)
    return folder.file.exists() or bool(folder.backups())


def _listings(parent: Path) -> list[Listing]:
    listings = [_listing(path) for path in parent.glob("*/") if _holds_campaign(path)]
    return sorted(listings, key=lambda listing: -listing.saved_at)


def _listing(path: Path) -> Listing:
    folder = CampaignFolder(path)
    for file in (folder.file, folder.latest_copy):
        try:
            return Listing(
                path, decode(file, read_bytes(file), _NamedSave).campaign.name, file.stat().st_mtime
            )
        except DamagedError:
            continue
    return Listing(path, f"Unreadable campaign {path.name[:8]}", 0)
