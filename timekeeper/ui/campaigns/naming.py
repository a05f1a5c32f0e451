"""The short dialogs that ask for a campaign's name."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QWidget

from timekeeper.campaign.change import cleaned
from timekeeper.importers import ready_made
from timekeeper.ui.campaigns.manager import CampaignManager
from timekeeper.ui.kit.forms import Dialog, Field, TextField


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


class NewCampaignDialog(NameDialog):
    def __init__(self, manager: CampaignManager, parent: QWidget | None) -> None:
        super().__init__(
            parent, "New campaign", "Start", "", lambda name: manager.start_new(name, self._chosen())
        )
        self.calendar = QComboBox()
        for name in ready_made.names():
            self.calendar.addItem(ready_made.load(name).name, name)
        self.calendar.setCurrentIndex(self.calendar.findData("gregorian"))
        self.body.addWidget(Field("Calendar", self.calendar, "You can change it, and the date, at any time."))
        self.setTabOrder(self.name.edit, self.calendar)

    def _chosen(self) -> str:
        return str(self.calendar.currentData())
