"""`timekeeper export`. It only reads the data folder, so it also works while the app is open."""

import sys
from argparse import Namespace
from pathlib import Path

from timekeeper.campaign.history import History
from timekeeper.campaign.views import view_of
from timekeeper.cli.data import chosen_data
from timekeeper.export.choices import Choices, check_session
from timekeeper.export.formats import ending_of, export
from timekeeper.export.progress import Progress
from timekeeper.export.reading import latest_session
from timekeeper.storage.data_folder import DataFolder
from timekeeper.storage.folder import CampaignFolder


def run(options: Namespace) -> int:
    with chosen_data(options) as data_folder:
        export_from_disk(
            data_folder, options.file, options.campaign, options.session, options.all, options.gm
        )
    return 0


def export_from_disk(
    data_folder: DataFolder, path: Path, campaign: str | None, session: int | None, everything: bool, gm: bool
) -> None:
    """With no `session`, the latest that has something to show. Raises `RefusedError` with the reason."""
    ending_of(path)
    folder = CampaignFolder(data_folder.find(campaign))
    folder.parts.on_damage = lambda message: print(message, file=sys.stderr)
    view = view_of(History(folder.load(), folder.archive), gm)
    if everything:
        sessions = None
    elif session is None:
        sessions = frozenset({latest_session(view)})
    else:
        sessions = frozenset({check_session(session, view.snapshot.campaign.session_number)})
    export(view, Choices(sessions), path, Progress())
    if gm:
        print(f"{path} is the GM’s copy, and holds secrets. Keep it from the players.", file=sys.stderr)
