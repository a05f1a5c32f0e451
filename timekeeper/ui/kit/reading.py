"""Shows a text that is too long for its place."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from timekeeper.ui.kit.forms import Dialog


class ReadingDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title, 620)
        self.text = QPlainTextEdit(text)
        self.text.setAccessibleName(title)
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.body.addWidget(self.text, 1)
        self.add_buttons(None, cancel="Close")
