"""The command for the compact strip."""

from collections.abc import Iterator

from timekeeper.ui.kit.commands import Command
from timekeeper.ui.kit.companion import Companion, CompanionSwitch
from timekeeper.ui.kit.feature import Feature, Shell


class StripFeature(Feature):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.switch = CompanionSwitch(shell, self._make_window)

    def commands(self) -> Iterator[Command]:
        yield Command("strip", "View 2", "Compact strip", "K", self.switch.toggle, None, self.switch.is_shown)

    def close(self) -> None:
        self.switch.close()

    def _make_window(self) -> Companion:
        from timekeeper.ui.strip.window import Strip

        return Strip(self.controller, self.shell.commands)
