import pytest

from tests.support import fresh_campaign
from timekeeper.errors import RefusedError
from timekeeper.storage.folder import CampaignFolder
from timekeeper.storage.home import Home, read_campaign_file
from timekeeper.storage.lock import InUseError


def test_campaigns_are_found_by_name_and_an_ambiguous_one_says_so(tmp_path):
    home = Home(tmp_path)
    upper, lower, crypt = (home.add(fresh_campaign(name=name)) for name in ("Abbey", "abbey", "The Crypt"))
    assert [home.find(name) for name in ("Abbey", "abbey", " the crypt", upper.name)] == [
        upper,
        lower,
        crypt,
        upper,
    ]
    with pytest.raises(RefusedError, match="Several campaigns"):
        home.find("ABBEY")
    with pytest.raises(RefusedError, match=r"no campaign called “Tower”.*The Crypt"):
        home.find("Tower")


def test_a_campaign_that_is_open_elsewhere_is_neither_deleted_nor_renamed(tmp_path):
    home = Home(tmp_path)
    folder = CampaignFolder(home.add(fresh_campaign()))
    folder.claim()
    for change in (home.delete, lambda path: home.rename(path, "Other")):
        with pytest.raises(InUseError):
            change(folder.path)
    folder.release()


def test_damaged_settings_are_set_aside_and_the_campaign_is_still_found(tmp_path):
    path = Home(tmp_path).add(fresh_campaign())
    (tmp_path / "settings.json").write_text('{"theme": "pur')
    home = Home(tmp_path)
    assert home.last_used() == path
    home.save_settings()
    assert [kept.read_text() for kept in (tmp_path / "set-aside").iterdir()] == ['{"theme": "pur']


def test_a_copied_folder_can_be_brought_in_by_its_campaign_file(tmp_path):
    campaign = fresh_campaign()
    path = Home(tmp_path).add(campaign)
    assert read_campaign_file(path / "campaign.json") == campaign
    with pytest.raises(RefusedError, match="only one piece"):
        read_campaign_file(path / "backups" / "latest.json")
