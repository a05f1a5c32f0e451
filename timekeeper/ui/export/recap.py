"""The latest session, ready to paste into the table's chat."""

from PySide6.QtGui import QGuiApplication

from timekeeper.export.choices import Choices
from timekeeper.export.digest import Digest
from timekeeper.export.markdown import chat_recap
from timekeeper.export.pace import Pace
from timekeeper.ui.desk import Desk


def copy_recap(desk: Desk) -> None:
    """Always the players' copy."""
    number = desk.campaign.session_number
    QGuiApplication.clipboard().setText(
        chat_recap(Digest(desk.history, Choices(frozenset({number})), Pace()))
    )
    desk.told.emit(f"Copied the players’ recap of session {number}. Paste it into your chat.")
