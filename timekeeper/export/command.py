"""`timekeeper export`. It only reads the data folder, so it also works while the app is open."""

import sys
from pathlib import Path

from timekeeper.campaign.history import History
from timekeeper.campaign.views import view_of
from timekeeper.export.choices import Choices, check_session
from timekeeper.export.formats import ending_of, export
from timekeeper.export.pace import Pace
from timekeeper.export.reading import latest_session
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.home import Home


def export_from_disk(
    home: Home, path: Path, campaign: str | None, session: int | None, everything: bool, gm: bool
) -> None:
    """With no `session`, the latest that has something to show. Raises `RefusedError` with the reason."""
    ending_of(path)
    folder = CampaignFolder(home.find(campaign))
    folder.parts.on_damage = lambda message: print(message, file=sys.stderr)
    view = view_of(History(folder.load(), folder.archive), gm)
    if everything:
        sessions = None
    elif session is None:
        sessions = frozenset({latest_session(view)})
    else:
        sessions = frozenset({check_session(session, view.scene.campaign.session_number)})
    export(view, Choices(sessions), path, Pace())
    if gm:
        print(f"{path} is the GM’s copy, and holds secrets. Keep it from the players.", file=sys.stderr)
