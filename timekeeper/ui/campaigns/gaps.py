"""Asks before making a copy that would lack some of the journal."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from timekeeper.storage.data_folder import GapError
from timekeeper.ui.kit.forms import Dialog
from timekeeper.ui.kit.widgets import label


def minding_gaps(parent: QWidget, copy: Callable[[bool], object]) -> None:
    """`copy` is told whether it may leave out what cannot be read."""
    try:
        copy(False)
    except GapError as gap:
        _GapDialog(parent, gap, copy).open()


class _GapDialog(Dialog):
    def __init__(self, parent: QWidget, gap: GapError, copy: Callable[[bool], object]) -> None:
        super().__init__(parent, "The copy would not be whole", 540)
        self._copy = copy
        self.explanation = label(f"{gap} If the folder is synced, they may still be on their way.", wrap=True)
        self.body.addWidget(self.explanation)
        self.add_buttons("Copy without them")
        self.cancel_button.setFocus()

    def submit(self) -> None:
        self._copy(True)
