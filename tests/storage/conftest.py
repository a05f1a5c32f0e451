import pytest

from tests.support import LoadedDice, WallClock, fresh_campaign
from timekeeper.campaign.game import Game
from timekeeper.storage.folder import CampaignFolder


@pytest.fixture
def saving(tmp_path):
    """A folder, and a game that is saved to it after every action."""
    wall_clock = WallClock()
    folder = CampaignFolder(tmp_path / "campaign", wall_clock)
    folder.claim()
    game = Game(fresh_campaign(), folder.archive, LoadedDice(), wall_clock)
    folder.save(game.campaign)
    game.listeners.append(folder.save)
    yield folder, game
    folder.release()
