"""A keyed list of rooms, beside what was understood of it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from timekeeper.campaign.actions.setup import check_limits
from timekeeper.campaign.library import Library, Place
from timekeeper.campaign.snapshot import Snapshot
from timekeeper.errors import RefusedError
from timekeeper.importers.keyed_rooms import parse_rooms
from timekeeper.importers.room_merging import Merged, merge_rooms
from timekeeper.presenters.pasted_rooms import paste_preview
from timekeeper.presenters.places import skill_names
from timekeeper.ui.kit.forms import Dialog, Field, TextBox
from timekeeper.ui.kit.theme import px
from timekeeper.ui.kit.widgets import label, row, set_role
from timekeeper.ui.places.fields import Surroundings

_EXAMPLE = """1. Entrance. Wet steps, and a rusted gate.
2. The vestry. Mildewed robes on pegs.
- Reliquary lock: Thievery 18, 1 turn
- Secret door: Search 15, blind"""


class PasteDialog(Dialog):
    """`keep` is given all the places, and the first of those pasted."""

    def __init__(
        self,
        snapshot: Snapshot,
        library: Library,
        parent: QWidget,
        keep: Callable[[tuple[Place, ...], Place], object],
    ) -> None:
        super().__init__(parent, "Paste a list of rooms", 800)
        self._snapshot, self._library, self._keep = snapshot, library, keep
        self.text = TextBox("Your list")
        self.preview = TextBox("As understood")
        self.preview.setReadOnly(True)
        self.summary = label(role="muted", wrap=True)
        self.surroundings = Surroundings(library.tables)
        self.surroundings.fill(snapshot.campaign.here)
        self.body.addLayout(
            row((Field("Your list", self.text), 1), (Field("As understood", self.preview), 1)), 1
        )
        self.body.addWidget(self.summary)
        self.body.addWidget(self.surroundings)
        self.add_buttons("Keep the rooms")
        self.resize(px(900), px(540))
        self.text.textChanged.connect(self._show_preview)
        self._show_preview()
        self.text.setFocus()

    def submit(self) -> None:
        merged, _ = self._read()
        self._keep(merged.places, merged.changes[0][1])

    def _read(self) -> tuple[Merged, list[str]]:
        snapshot, library = self._snapshot, self._library
        found = parse_rooms(self.text.toPlainText(), snapshot.rules, skill_names(snapshot.campaign))
        merged = merge_rooms(library.places, found.rooms, self.surroundings.given_to(snapshot.campaign.here))
        check_limits(merged.places, library)
        return merged, found.left_out

    def _show_preview(self) -> None:
        summary, preview, role = (
            "Paste from your notes, a PDF or a spreadsheet.",
            f"For example:\n\n{_EXAMPLE}",
            "muted",
        )
        if not self.text.document().isEmpty():
            try:
                merged, left_out = self._read()
                summary, preview = paste_preview(merged.changes, left_out)
            except RefusedError as refusal:
                summary, preview, role = str(refusal), "", "bad"
        self.complain("")
        self.summary.setText(summary)
        set_role(self.summary, role)
        scrolled = self.preview.verticalScrollBar().value()
        self.preview.setPlainText(preview)
        self.preview.verticalScrollBar().setValue(scrolled)
