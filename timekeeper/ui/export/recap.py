"""The latest session, ready to paste into the table's chat."""

from PySide6.QtGui import QGuiApplication

from timekeeper.campaign.views import PlayersView
from timekeeper.export.choices import Choices
from timekeeper.export.digest import Digest
from timekeeper.export.markdown import chat_recap
from timekeeper.export.progress import Progress
from timekeeper.export.reading import latest_session
from timekeeper.ui.controller import GameController


def copy_recap(controller: GameController) -> None:
    """Always the players' copy."""
    view = PlayersView(controller.history)
    number = latest_session(view)
    QGuiApplication.clipboard().setText(chat_recap(Digest(view, Choices(frozenset({number})), Progress())))
    controller.told.emit(f"Copied the players’ recap of session {number}. Paste it into your chat.")
