"""Holds the open campaign's folder: opens, saves and switches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from timekeeper.campaign.actions import setup
from timekeeper.campaign.change import cleaned
from timekeeper.campaign.game import Game
from timekeeper.campaign.state import Campaign, new_campaign, new_id
from timekeeper.errors import RefusedError
from timekeeper.importers import ready_made
from timekeeper.storage.backups import Backup
from timekeeper.storage.disk import cause
from timekeeper.storage.folder import CampaignFolder, ChangedOutsideError
from timekeeper.storage.home import Home, Listing, read_campaign_file, whole, write_campaign_file
from timekeeper.storage.saver import Saver
from timekeeper.ui.desk import Desk


@contextmanager
def _refusing(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefusedError(f"Could not {doing}: {cause(error)}.") from error


class Keeper(QObject):
    """`desk` and `folder` exist once a campaign has been opened or started."""

    problem_changed = Signal()
    damage_found = Signal()
    desk: Desk
    folder: CampaignFolder

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self._saver: Saver | None = None
        self._damage: list[str] = []

    def is_open(self, path: Path | None = None) -> bool:
        return self._saver is not None and path in (None, self.folder.path)

    def open(self, path: Path) -> None:
        """Raises `DamagedError` or another refusal, and then whatever was open stays open."""
        if not self.is_open(path):
            with self._claimed(path) as folder:
                self._adopt(folder, folder.load())

    def start(self, campaign: Campaign) -> None:
        """Opens a campaign that is not stored yet. It is playable even if the disk will not take it."""
        campaign = self.home.with_free_id(campaign)
        with self._claimed(self.home.folder_for(campaign)) as folder:
            self._adopt(folder, campaign.sealed(folder.archive), save=True)

    def start_new(self, name: str = "My campaign", calendar: str = "gregorian") -> None:
        self.start(
            new_campaign(cleaned(name, "campaign's name"), ready_made.load(calendar), int(time.time()))
        )

    def restore(self, path: Path, backup: Backup) -> None:
        """Keeps what it replaces: the open state as a backup, an unreadable file in `set-aside`."""
        with _refusing("restore the backup"):
            if self._saver and self.is_open(path):
                with self._saver.holding_disk() as folder:
                    campaign = folder.read_backup(backup)
                    folder.keep(self.desk.campaign, "before a restore")
                self.desk.apply(setup.restore, campaign)
                return
            with self._claimed(path) as folder:
                campaign = folder.read_backup(backup)
                if kept := folder.set_aside_save():
                    self._on_damage(f"The backup is open. The file that could not be read is now {kept}.")
                self._adopt(folder, campaign, save=True)

    def campaigns(self) -> list[Listing]:
        self.flush()
        return self.home.campaigns()

    def rename(self, path: Path, name: str) -> None:
        if self.is_open(path):
            self.desk.apply(setup.rename, name)
        else:
            with _refusing("rename the campaign"):
                self.home.rename(path, cleaned(name, "campaign's name"))

    def duplicate(self, path: Path, name: str) -> None:
        folder = self.folder if self.is_open(path) else CampaignFolder(path)
        campaign = whole(self.desk.campaign if self.is_open(path) else folder.load(), folder.archive)
        with _refusing("duplicate the campaign"):
            self.home.add(replace(campaign, id=new_id(), name=cleaned(name, "campaign's name")))

    def delete(self, path: Path) -> None:
        if self.is_open(path):
            self._open_any_but(path)
        with _refusing("delete the campaign"):
            self.home.delete(path)

    def recover(self, path: Path) -> None:
        with _refusing("recover the campaign"):
            self.home.recover(path)

    def send_out(self, path: Path) -> None:
        with _refusing(f"write {path}"):
            write_campaign_file(path, self.desk.campaign, self.desk.game.archive)

    def bring_in(self, path: Path) -> None:
        self.start(read_campaign_file(path))

    @property
    def changed_outside(self) -> bool:
        return self._saver is not None and isinstance(self._saver.problem, ChangedOutsideError)

    def problem_words(self) -> str:
        problem = self._saver.problem if self._saver else None
        if problem is None:
            return ""
        if self.changed_outside:
            return f"Not saved. {problem} Choose a version to go on with; the other is kept as a backup."
        reason = cause(problem) if isinstance(problem, OSError) else str(problem).rstrip(".")
        return f"Not saved: {reason}. You can play on, and saving resumes by itself as soon as it can."

    def keep_mine(self) -> None:
        assert self._saver
        with _refusing("keep the other version"), self._saver.holding_disk() as folder:
            folder.overrule_outside_change()
        self._saver.flush()

    def load_theirs(self) -> None:
        assert self._saver
        theirs = CampaignFolder(self.folder.path).load()
        with _refusing("keep your version"), self._saver.holding_disk() as folder:
            folder.keep(self.desk.campaign, "replaced from outside")
            folder.overrule_outside_change()
        self.desk.apply(setup.restore, theirs)
        self._saver.flush()

    def take_damage(self) -> list[str]:
        found, self._damage = self._damage, []
        return list(dict.fromkeys(found))

    def flush(self) -> bool:
        """Whether everything is on disk."""
        return self._saver is None or self._saver.flush()

    def close(self) -> None:
        if self._saver:
            self._saver.close()
        self.home.save_settings()

    @contextmanager
    def _claimed(self, path: Path) -> Iterator[CampaignFolder]:
        if not self.flush():
            raise RefusedError("The open campaign is not saved, so leaving it now would lose play.")
        folder = CampaignFolder(path)
        folder.parts.on_damage = self._on_damage
        folder.claim()
        try:
            yield folder
        except BaseException:
            folder.release()
            raise

    def _adopt(self, folder: CampaignFolder, campaign: Campaign, save: bool = False) -> None:
        game = Game(campaign, folder.archive)
        if self._saver:
            self._saver.close()
        self.folder, self._saver = folder, Saver(folder, lambda problem: self.problem_changed.emit())
        game.listeners.append(self._saver.submit)
        if save:
            self._saver.submit(campaign)
        if hasattr(self, "desk"):
            self.desk.play(game)
        else:
            self.desk = Desk(game, self.home.settings)
        self.problem_changed.emit()
        if self.home.settings.last_campaign != folder.path.name:
            self.home.settings.last_campaign = folder.path.name
            self.home.save_settings()

    def _open_any_but(self, path: Path) -> None:
        for listing in self.home.campaigns():
            if listing.folder != path:
                try:
                    self.open(listing.folder)
                except RefusedError:
                    continue
                return
        self.start_new()

    def _on_damage(self, message: str) -> None:
        self._damage.append(message)
        self.damage_found.emit()
