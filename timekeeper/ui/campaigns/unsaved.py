"""The one question before quitting: play that the disk would not take."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from timekeeper.ui.campaigns.gaps import minding_gaps
from timekeeper.ui.campaigns.manager import CampaignManager
from timekeeper.ui.kit.forms import Dialog, choose_file, suggested_path
from timekeeper.ui.kit.widgets import button, label


class UnsavedDialog(Dialog):
    """Accepted once the window may close."""

    def __init__(self, manager: CampaignManager, parent: QWidget) -> None:
        super().__init__(parent, "This campaign is not saved", 540)
        self._manager = manager
        advice = (
            "Save it as one file on another disk, and bring it back later with File → Open a campaign file."
        )
        self.body.addWidget(label(f"Its folder would not take the latest play. {advice}", wrap=True))
        self.discard = button("Quit and lose it", self._finish)
        self.add_buttons("Save elsewhere…", self.discard, cancel="Keep playing")
        self.confirm_button.setFocus()

    def accept(self) -> None:
        suggestion = suggested_path(self._manager.controller.campaign.name, ".json")
        choose_file(
            self, "Save the campaign elsewhere", "Timekeeper campaigns (*.json)", self.save_to, suggestion
        )

    def save_to(self, path: Path) -> None:
        def save(allow_gaps: bool) -> None:
            self._manager.send_out(path, allow_gaps)
            self._finish()

        self.attempt(lambda: minding_gaps(self, save))

    def _finish(self) -> None:
        self.done(Dialog.DialogCode.Accepted)
