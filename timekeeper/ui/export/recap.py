"""The latest session, ready to paste into the table's chat."""

from PySide6.QtGui import QGuiApplication

from timekeeper.campaign.views import PlayersView
from timekeeper.export.choices import Choices
from timekeeper.export.digest import Digest
from timekeeper.export.markdown import chat_recap
from timekeeper.export.pace import Pace
from timekeeper.export.reading import latest_session
from timekeeper.ui.desk import Desk


def copy_recap(desk: Desk) -> None:
    """Always the players' copy."""
    view = PlayersView(desk.history)
    number = latest_session(view)
    QGuiApplication.clipboard().setText(chat_recap(Digest(view, Choices(frozenset({number})), Pace())))
    desk.told.emit(f"Copied the players’ recap of session {number}. Paste it into your chat.")
