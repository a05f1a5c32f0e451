import subprocess
import sys

import pytest

from tests.storage.syncing import files_in
from tests.storage.test_kills import ROOT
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
    state = Home(tmp_path).state
    (state / "settings.json").write_text('{"theme": "pur')
    home = Home(tmp_path)
    assert home.last_used() == path
    home.save_settings()
    assert [kept.read_text() for kept in (state / "set-aside").iterdir()] == ['{"theme": "pur']


def test_format_1_settings_are_taken_up_and_then_kept_out_of_the_data_folder(tmp_path):
    (tmp_path / "settings.json").write_text('{"theme": "light"}')
    home, before = Home(tmp_path), files_in(tmp_path)
    home.settings.text_percent = 130
    home.save_settings()
    settings = Home(tmp_path).settings
    assert (settings.theme, settings.text_percent, files_in(tmp_path)) == ("light", 130, before)


def test_what_a_killed_import_left_is_cleared_but_not_a_campaign_that_is_arriving(tmp_path):
    killed = """
import os, sys, pathlib
from tests.support import fresh_campaign
from timekeeper.storage import folder, home
folder.write_atomically = lambda *args: os._exit(9)
home.Home(pathlib.Path(sys.argv[1])).add(fresh_campaign())
"""
    assert subprocess.run([sys.executable, "-c", killed, tmp_path], cwd=ROOT).returncode == 9
    (left,) = (tmp_path / "campaigns").iterdir()
    assert files_in(left)
    (tmp_path / "campaigns" / "arriving" / "parts").mkdir(parents=True)
    Home(tmp_path).clear_unfinished()
    assert [path.name for path in (tmp_path / "campaigns").iterdir()] == ["arriving"]


def test_a_copied_folder_can_be_brought_in_by_its_campaign_file(tmp_path):
    campaign = fresh_campaign()
    path = Home(tmp_path).add(campaign)
    assert read_campaign_file(path / "campaign.json") == campaign
    with pytest.raises(RefusedError, match="only one piece"):
        read_campaign_file(CampaignFolder(path).latest_copy)
