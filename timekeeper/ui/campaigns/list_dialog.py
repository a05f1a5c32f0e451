"""The list of campaigns: open, rename, duplicate, delete and recover."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from timekeeper.phrases import one_line
from timekeeper.storage.data_folder import Listing
from timekeeper.ui.campaigns.gaps import minding_gaps
from timekeeper.ui.campaigns.manager import CampaignManager
from timekeeper.ui.campaigns.naming import NameDialog
from timekeeper.ui.campaigns.new_dialog import NewCampaignDialog, PreviewImport
from timekeeper.ui.campaigns.restore import open_or_rescue, real_time_words
from timekeeper.ui.kit.forms import Dialog, choice_list
from timekeeper.ui.kit.widgets import Segmented, allow, button, column, row


class CampaignsDialog(Dialog):
    """Also what the app starts with, under `reason`, when the last campaign will not open."""

    def __init__(
        self,
        manager: CampaignManager,
        parent: QWidget | None,
        reason: str = "",
        preview_import: PreviewImport | None = None,
    ) -> None:
        super().__init__(parent, "Campaigns" if parent else "Timekeeper: choose a campaign", 600)
        self._manager, self._preview_import = manager, preview_import
        self._listings: list[Listing] = []
        self.shelf = Segmented("Show", {"kept": "Campaigns", "deleted": "Deleted"})
        self.list = choice_list("Campaigns")
        self.rename = button("Rename…", lambda: self._ask_name("Rename", "", manager.rename))
        self.duplicate = button("Duplicate…", lambda: self._ask_name("Duplicate", " (copy)", self._duplicate))
        self.delete = button("Delete", self._delete_or_recover)
        tools = column(button("New…", self._start_new), self.rename, self.duplicate, self.delete, None)
        self.body.addLayout(row(self.shelf, None))
        self.body.addLayout(row((self.list, 1), tools), 1)
        self.add_buttons("Open", cancel="Close" if parent else "Quit")
        self.shelf.chosen.connect(self._fill)
        self.list.doubleClicked.connect(self.confirm_button.click)
        self._fill()
        self.complain(reason)
        self.list.setFocus()

    def accept(self) -> None:
        self.attempt(self._open)

    def _open(self) -> None:
        rescue = open_or_rescue(self._manager, self, self._chosen().folder)
        if rescue:
            rescue.accepted.connect(self._finish)
        else:
            self._finish()

    def _finish(self) -> None:
        self.done(Dialog.DialogCode.Accepted)

    def _chosen(self) -> Listing:
        return self._listings[self.list.currentRow()]

    def _fill(self) -> None:
        deleted = self.shelf.value == "deleted"
        self._listings = self._manager.data_folder.deleted() if deleted else self._manager.campaigns()
        self.list.clear()
        for listing in self._listings:
            when = f"last saved {real_time_words(listing.saved_at)}" if listing.saved_at else "cannot be read"
            self.list.addItem(
                f"{one_line(listing.name)}\n{'open now' if self._manager.is_open(listing.folder) else when}"
            )
        self.list.setCurrentRow(0)
        empty = None if self._listings else "There is no campaign here."
        for each in (self.rename, self.duplicate, self.confirm_button):
            allow(each, empty or ("Recover it first." if deleted else None))
        self.delete.setText("Recover" if deleted else "Delete")
        allow(self.delete, empty, "" if deleted else "It can be recovered from Deleted.")

    def _start_new(self) -> None:
        dialog = NewCampaignDialog(self._manager, self, self._preview_import)
        dialog.accepted.connect(self._finish)
        dialog.open()

    def _ask_name(self, verb: str, suffix: str, then: Callable[[Path, str], None]) -> None:
        chosen = self._chosen()
        dialog = NameDialog(
            self, f"{verb} the campaign", verb, chosen.name + suffix, partial(then, chosen.folder)
        )
        dialog.accepted.connect(self._fill)
        dialog.open()

    def _duplicate(self, path: Path, name: str) -> None:
        def duplicate(allow_gaps: bool) -> None:
            self._manager.duplicate(path, name, allow_gaps)
            self._fill()

        minding_gaps(self, duplicate)

    def _delete_or_recover(self) -> None:
        move = self._manager.recover if self.shelf.value == "deleted" else self._manager.delete
        self.attempt(partial(move, self._chosen().folder))
        self._fill()
