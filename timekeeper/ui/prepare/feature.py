"""The commands for what is prepared between games."""

from collections.abc import Iterator

from timekeeper.ui.kit.commands import Command
from timekeeper.ui.kit.feature import Feature


class PrepareFeature(Feature):
    def commands(self) -> Iterator[Command]:
        yield Command("house_rules", "Edit 3", "House rules", "", self._edit_house_rules, asks=True)
        yield Command("places", "Edit 3", "Places and Bad Stuff tables", "", self._edit_places, asks=True)
        yield self.option_command("real_dice", "Edit 3", "Real dice", "Ctrl+D")

    def _edit_house_rules(self) -> None:
        from timekeeper.ui.prepare.house_rules import HouseRulesDialog

        HouseRulesDialog(self.controller, self.shell.window).open()

    def _edit_places(self) -> None:
        from timekeeper.ui.prepare.places import PlacesDialog

        PlacesDialog(self.controller, self.shell.window).open()
