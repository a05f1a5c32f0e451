"""`timekeeper export`. It only reads the data folder, so it also works while the app is open."""

import sys
from pathlib import Path

from timekeeper.campaign.history import History
from timekeeper.export.choices import Choices, check_session
from timekeeper.export.formats import ending_of, export
from timekeeper.export.pace import Pace
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.home import Home


def export_from_disk(
    home: Home, path: Path, campaign: str | None, session: int | None, everything: bool, gm: bool
) -> None:
    """With no `session`, the latest. Raises `RefusedError` with the reason."""
    ending_of(path)
    folder = CampaignFolder(home.find(campaign))
    folder.parts.on_damage = lambda message: print(message, file=sys.stderr)
    history = History(folder.load(), folder.archive)
    latest = history.campaign.session_number
    number = latest if session is None else check_session(session, latest)
    export(history, Choices(None if everything else frozenset({number}), gm=gm), path, Pace())
