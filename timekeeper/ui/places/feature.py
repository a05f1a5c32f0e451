"""The commands for places, and the card of the one where the party is."""

from collections.abc import Iterator

from timekeeper.ui.kit.commands import Command
from timekeeper.ui.kit.feature import Feature


class PlacesFeature(Feature):
    def commands(self) -> Iterator[Command]:
        yield Command("places", "Edit 3", "Places and Bad Stuff tables", "", self._edit, asks=True)

    def _edit(self) -> None:
        from timekeeper.ui.places.editor import PlacesDialog

        PlacesDialog(self.controller, self.shell.window).open()
