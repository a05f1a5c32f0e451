"""Corrects a note, or gives a session its title and recap."""

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from timekeeper.campaign.actions import notes
from timekeeper.campaign.change import Change
from timekeeper.campaign.journal import Entry
from timekeeper.campaign.secrets import is_secret
from timekeeper.campaign.wording import own_words
from timekeeper.ui.controller import GameController
from timekeeper.ui.kit.forms import Dialog, Field, TextField
from timekeeper.ui.kit.widgets import button


def _text_box(text: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text)
    box.setTabChangesFocus(True)
    return box


class NoteDialog(Dialog):
    def __init__(self, controller: GameController, parent: QWidget, entry: Entry) -> None:
        super().__init__(parent, "Correct the note", 520)
        self._controller = controller
        self._entry = entry
        self.text = _text_box(own_words(entry.fact))
        self.public = QCheckBox("Players may read it")
        self.public.setChecked(not is_secret(controller.snapshot, entry))
        self.body.addWidget(Field(entry.date_words, self.text), 1)
        self.body.addWidget(self.public)
        self.delete = button("Delete", self._delete)
        self.add_buttons("Save", self.delete)

    def submit(self) -> None:
        self._controller.apply(self._save)

    def _save(self, change: Change) -> str:
        name = notes.correct(change, self._entry, self.text.toPlainText())
        if self.public.isChecked() == is_secret(change.snapshot, self._entry):
            notes.set_secret(change, self._entry, not self.public.isChecked())
        return name

    def _delete(self) -> None:
        self._controller.do(notes.delete, self._entry)
        self.reject()


class SessionDialog(Dialog):
    def __init__(self, controller: GameController, parent: QWidget, number: int) -> None:
        super().__init__(parent, f"Session {number}", 520)
        self._controller = controller
        self._number = number
        session = controller.campaign.session(number)
        self.title = TextField("Title", session.title)
        self.recap = _text_box(session.recap)
        self.body.addWidget(self.title)
        self.body.addWidget(
            Field("Recap", self.recap, "The title and the recap are written for the players."), 1
        )
        self.add_buttons("Save")

    def submit(self) -> None:
        self._controller.apply(
            notes.describe_session, self._number, self.title.text(), self.recap.toPlainText()
        )
