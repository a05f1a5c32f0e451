"""The commands for the players' window, and for what it hides."""

from collections.abc import Iterator

from timekeeper.ui.kit.commands import Command
from timekeeper.ui.kit.companion import Companion, CompanionSwitch
from timekeeper.ui.kit.feature import Feature, Shell


class PlayersFeature(Feature):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.switch = CompanionSwitch(shell, self._make_window)

    def commands(self) -> Iterator[Command]:
        yield Command(
            "players", "View 1", "Player window", "P", self.switch.toggle, None, self.switch.is_shown
        )
        yield self.option_command("hide_rolls", "View 1", "Hide rolls from the players")
        yield self.option_command("hide_clock", "View 1", "Hide the clock from the players")

    def close(self) -> None:
        self.switch.close()

    def _make_window(self) -> Companion:
        from timekeeper.ui.players.window import PlayerWindow

        return PlayerWindow(self.controller, self.shell.window)
