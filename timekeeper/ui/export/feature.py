"""The commands that export."""

from collections.abc import Iterator

from timekeeper.ui.kit.commands import Command
from timekeeper.ui.kit.feature import Feature


class ExportFeature(Feature):
    def commands(self) -> Iterator[Command]:
        yield Command("export", "File 3", "Export", "Ctrl+E", self._export, asks=True)
        yield Command("copy_recap", "File 3", "Copy recap", "Ctrl+Shift+C", self._copy_recap)

    def _export(self) -> None:
        from timekeeper.ui.export.dialog import ExportDialog

        ExportDialog(self.controller, self.shell.window).open()

    def _copy_recap(self) -> None:
        from timekeeper.ui.export.recap import copy_recap

        copy_recap(self.controller)
