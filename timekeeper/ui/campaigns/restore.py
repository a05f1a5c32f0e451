"""Chooses a backup, for the open campaign or for one that cannot be read."""

from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from timekeeper.calendars.wording import format_date
from timekeeper.campaign.scene import Scene
from timekeeper.campaign.state import Campaign
from timekeeper.errors import RefusedError
from timekeeper.rules.spans import counted
from timekeeper.storage.backups import Backup
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.format import DamagedError, decode_save, read_bytes
from timekeeper.ui.campaigns.keeper import Keeper
from timekeeper.ui.forms import Dialog, choice_list
from timekeeper.ui.widgets import allow, label


def real_time_words(unix_time: float) -> str:
    return f"{datetime.fromtimestamp(unix_time):%d %b %Y, %H:%M}".lstrip("0")


def open_or_rescue(keeper: Keeper, parent: QWidget, path: Path) -> "RestoreDialog | None":
    """Opens a campaign or, if it is damaged, the dialog that offers its backups."""
    try:
        keeper.open(path)
    except DamagedError as damage:
        rescue = RestoreDialog(keeper, parent, path, damage)
        rescue.open()
        return rescue
    return None


class RestoreDialog(Dialog):
    def __init__(
        self, keeper: Keeper, parent: QWidget | None, path: Path, damage: DamagedError | None = None
    ) -> None:
        super().__init__(
            parent, "Timekeeper cannot read this campaign" if damage else "Restore a backup", 620
        )
        self._keeper = keeper
        self._path = path
        self._backups: list[Backup] = []
        self.list = choice_list("Backups")
        folder = CampaignFolder(path)
        for backup in folder.backups():
            if damage or backup.path != folder.latest_copy:
                self._list(folder, backup, prove=damage is not None)
        self.list.setCurrentRow(0)
        if not self._backups:
            advice = (
                "No backup of it can be read. Nothing has been changed."
                if damage
                else "There is no backup yet."
            )
        elif damage:
            advice = "The last good state is at the top. Restoring keeps the damaged file, set aside."
        else:
            advice = "The present is kept as another backup, and you can undo."
        self.explanation = label(f"{damage}\n\n{advice}" if damage else advice, wrap=True)
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body.addWidget(self.explanation)
        self.body.addWidget(self.list, 1)
        self.add_buttons("Restore", cancel="Cancel" if parent else "Another campaign…")
        allow(self.confirm_button, None if self._backups else "There is no backup to restore.")
        self.list.setFocus()

    def submit(self) -> None:
        self._keeper.restore(self._path, self._backups[self.list.currentRow()])

    def _list(self, folder: CampaignFolder, backup: Backup, prove: bool) -> None:
        """Reading every backup's parts is slow, and only a damaged folder gives reason to doubt them."""
        try:
            campaign = (
                folder.read_backup(backup)
                if prove
                else decode_save(backup.path, read_bytes(backup.path)).campaign
            )
            words = _game_words(campaign)
        except RefusedError:
            return
        self._backups.append(backup)
        reason = f" · {backup.reason}" if backup.reason else ""
        self.list.addItem(f"{words}\nsaved {real_time_words(backup.saved_at)}{reason}")


def _game_words(campaign: Campaign) -> str:
    scene = Scene(replace(campaign, events=()))
    when = f"{format_date(scene.calendar, scene.today)}, {scene.time_words(scene.table.clock)}"
    session, entries = (campaign.tail[-1].session, campaign.tail[-1].id) if campaign.tail else (1, 0)
    return f"{when} · session {session} · {counted(entries, 'entry')}"
