"""Opens each dialog. They are imported here, on first use, because start-up has no time for them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from timekeeper.ui.window import Window


def task(window: "Window") -> None:
    window.tasks.declare()


def timer(window: "Window") -> None:
    window.timers.edit(None)


def session(window: "Window") -> None:
    from timekeeper.ui.journal.dialogs import SessionDialog

    SessionDialog(window.desk, window, window.desk.campaign.session_number).open()


def house_rules(window: "Window") -> None:
    from timekeeper.ui.prepare.house_rules import HouseRulesDialog

    HouseRulesDialog(window.desk, window).open()


def places(window: "Window") -> None:
    from timekeeper.ui.prepare.places import PlacesDialog

    PlacesDialog(window.desk, window).open()


def keys_and_rules(window: "Window") -> None:
    from timekeeper.ui.help import HelpDialog

    HelpDialog(window.commands, window).open()


def date(window: "Window") -> None:
    from timekeeper.ui.calendar.date_dialog import DateDialog

    DateDialog(window.desk, window).open()


def calendar_editor(window: "Window") -> None:
    from timekeeper.ui.calendar.editor.dialog import EditorDialog

    EditorDialog(window.desk, window).open()


def import_calendar(window: "Window") -> None:
    from timekeeper.ui.forms import choose_file

    choose_file(
        window,
        "Import a calendar",
        "Calendars (*.json *.txt);;All files (*)",
        lambda path: dropped(window, path),
    )


def open_campaign_file(window: "Window") -> None:
    from timekeeper.ui.forms import choose_file

    choose_file(window, "Open a campaign file", "Timekeeper campaigns (*.json)", partial(_bring_in, window))


def _bring_in(window: "Window", path: Path) -> None:
    from timekeeper.ui.campaigns.gaps import minding_gaps

    with window.reporting():
        minding_gaps(window, partial(window.keeper.bring_in, path))


def dropped(window: "Window", path: Path) -> None:
    """A campaign file is brought in; anything else is taken for a calendar."""
    from timekeeper.storage.home import is_campaign_file
    from timekeeper.ui.calendar.import_dialog import ImportDialog

    if is_campaign_file(path):
        _bring_in(window, path)
    else:
        ImportDialog(window.desk, window, path, window.keeper.start).open()


def export(window: "Window") -> None:
    from timekeeper.ui.export.dialog import ExportDialog

    ExportDialog(window.desk, window).open()


def copy_recap(window: "Window") -> None:
    from timekeeper.ui.export.recap import copy_recap

    copy_recap(window.desk)


def new_campaign(window: "Window") -> None:
    from timekeeper.ui.campaigns.naming import NewCampaignDialog

    NewCampaignDialog(window.keeper, window).open()


def campaigns(window: "Window") -> None:
    from timekeeper.ui.campaigns.manager import CampaignsDialog

    CampaignsDialog(window.keeper, window).open()


def restore(window: "Window") -> None:
    from timekeeper.ui.campaigns.restore import RestoreDialog

    RestoreDialog(window.keeper, window, window.keeper.folder.path).open()


def save_copy(window: "Window") -> None:
    from timekeeper.ui.campaigns.gaps import minding_gaps
    from timekeeper.ui.forms import choose_file, suggested_path

    def write(path: Path, allow_gaps: bool) -> None:
        window.keeper.send_out(path, allow_gaps)
        window.desk.told.emit(f"Saved the campaign, secrets included, as {path.name}.")

    def save(path: Path) -> None:
        with window.reporting():
            minding_gaps(window, partial(write, path))

    suggestion = suggested_path(window.desk.campaign.name, ".json")
    choose_file(window, "Save the campaign as one file", "Timekeeper campaigns (*.json)", save, suggestion)


def spare_copy(window: "Window") -> None:
    from timekeeper.ui.campaigns.spare import SpareCopyDialog

    SpareCopyDialog(window.keeper, window).open()


def spare_trouble(window: "Window", trouble: str, is_made: bool) -> None:
    from timekeeper.ui.campaigns.spare import SpareTroubleDialog

    dialog = SpareTroubleDialog(window.keeper, window, trouble, is_made)
    dialog.accepted.connect(window.close_unsaved)
    dialog.open()


def versions(window: "Window") -> None:
    from timekeeper.ui.campaigns.versions import VersionsDialog

    VersionsDialog(window.keeper, window).open()


def unsaved(window: "Window") -> None:
    from timekeeper.ui.campaigns.unsaved import UnsavedDialog

    dialog = UnsavedDialog(window.keeper, window)
    dialog.accepted.connect(window.close_unsaved)
    dialog.open()


def switch_to(window: "Window", path: Path) -> None:
    from timekeeper.ui.campaigns.restore import open_or_rescue

    with window.reporting():
        open_or_rescue(window.keeper, window, path)


def sample(window: "Window") -> None:
    from timekeeper.importers.sample import sample_campaign

    with window.reporting():
        window.keeper.start(sample_campaign())


def data_folder(window: "Window") -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    QDesktopServices.openUrl(QUrl.fromLocalFile(window.keeper.home.path))
    window.desk.told.emit(f"Your data is in {window.keeper.home.path}")
