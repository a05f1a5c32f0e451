"""A line that appears in place, with the buttons that answer it."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QPushButton

from timekeeper.ui.kit.widgets import ElidedLabel, button, label, row, set_role


class Banner(QFrame):
    """Hidden, and empty of widgets, until it has something to say. A `wrapped` one is never cut short."""

    def __init__(self, role: str = "notice", wrapped: bool = False) -> None:
        super().__init__()
        self.text = ""
        self.buttons: dict[str, QPushButton] = {}
        self._wrapped = wrapped
        self._answers: Mapping[str, Callable[[], object]] = {}
        self._role = role
        self.hide()

    def say(
        self, text: str, answers: Mapping[str, Callable[[], object]] | None = None, role: str = ""
    ) -> None:
        """With no answers given, it can be dismissed."""
        self.text = text
        if text:
            if not self.layout():
                self._label = label(wrap=True) if self._wrapped else ElidedLabel()
                self._row = row((self._label, 1), spacing=6, margins=(10, 3))
                self.setLayout(self._row)
            set_role(self, role or self._role)
            self._label.setText(text)
            self._offer(answers or {"Dismiss": lambda: self.say("")})
        self.setVisible(bool(text))

    def _offer(self, answers: Mapping[str, Callable[[], object]]) -> None:
        self._answers = answers
        if list(answers) != list(self.buttons):
            for old in self.buttons.values():
                old.hide()
                old.deleteLater()
            self.buttons = {text: self._button(text) for text in answers}

    def _button(self, text: str) -> QPushButton:
        made = button(text, lambda: self._answers[text](), size="small")
        self._row.addWidget(made)
        return made
