"""The short dialog that asks for a campaign's name."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from timekeeper.campaign.change import cleaned
from timekeeper.ui.kit.forms import Dialog, TextField


class NameDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, title: str, verb: str, name: str, then: Callable[[str], None]
    ) -> None:
        super().__init__(parent, title)
        self._then = then
        self.name = TextField("Name", name, "The Sunken Abbey")
        self.name.edit.selectAll()
        self.body.addWidget(self.name)
        self.add_buttons(verb)

    def submit(self) -> None:
        with self.name.reading():
            name = cleaned(self.name.text(), "campaign's name")
        self._then(name)
