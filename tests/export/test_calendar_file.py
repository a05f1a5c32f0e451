import time as real_time
from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from tests.export.readers import appointments
from tests.export.stories import RECAP, exported, hostile, story
from tests.support import DAY, EVENING, new_game, steps
from timekeeper.campaign.actions import notes, time

CREATED = datetime.fromtimestamp(EVENING, UTC)


def by_title(game, tmp_path, *sessions, **choices):
    found = appointments(exported(game, tmp_path / "out.ics", *sessions, **choices))
    assert len({each.uid.value for each in found}) == len(found)
    return {each.summary.value: each for each in found}


def test_a_gregorian_campaign_keeps_its_dates(tmp_path):
    found = by_title(story(), tmp_path, 2)
    day = found["Friday, 3 January 2025, 09:00 – 09:50 · Session 2: The drowned bell"]
    fair = found["Harvest fair · Saturday, 18 January 2025"]
    assert day.dtstart.value == date(2025, 1, 3)
    assert (fair.dtstart.value, fair.dtend.value) == (date(2025, 1, 18), date(2025, 1, 21))


@pytest.mark.skipif(not hasattr(real_time, "tzset"), reason="the time zone cannot be set here")
def test_the_first_day_is_the_local_day_of_the_campaigns_creation(tmp_path, monkeypatch):
    half_past_eight_in_new_york = int(datetime(2027, 1, 16, 1, 30, tzinfo=UTC).timestamp())
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        real_time.tzset()
        found = by_title(new_game("harptos", created_at=half_past_eight_in_new_york), tmp_path)
    real_time.tzset()
    assert [each.dtstart.value for title, each in found.items() if title.startswith("Now")] == [
        date(2027, 1, 15)
    ]


def test_another_calendar_goes_day_for_day_from_the_campaigns_creation(tmp_path):
    funeral = by_title(story("harptos"), tmp_path, 2)[
        "The abbot's funeral · Fifth-day, 5 Ches 1492 DR, 10:00"
    ]
    assert funeral.dtstart.value == CREATED.date() + timedelta(4)


def test_a_gregorian_year_that_calendar_apps_lack_is_mapped_too(tmp_path):
    game = new_game()
    game.do(time.set_date, date(1348, 6, 1).toordinal() * DAY)
    [now] = [each for title, each in by_title(game, tmp_path).items() if title.startswith("Now")]
    assert "1348" in now.summary.value
    assert now.dtstart.value == CREATED.date()


def test_no_skip_leaves_the_years_that_calendar_apps_accept(tmp_path):
    game = new_game("harptos")
    game.do(time.pass_time, 3_900_000 * DAY)
    assert {each.dtstart.value.year for each in by_title(game, tmp_path).values()} == {4499}


def test_uids_outlast_play_renaming_and_moving_but_differ_between_campaigns(tmp_path):
    def uids(game):
        return {each.uid.value for each in by_title(game, tmp_path, evenings=True).values()}

    def postpone_the_fair(change):
        market, funeral, fair, *rest = change.campaign.events
        change.update(events=(market, funeral, replace(fair, start=replace(fair.start, day=25)), *rest))
        return "move an event"

    game = story()
    before = uids(game)
    steps(game, 7)
    game.do(notes.describe_session, 2, "Another title", "")
    game.do(postpone_the_fair)
    assert uids(game) == before
    assert uids(story()).isdisjoint(before)


def test_correcting_the_date_and_back_repeats_no_uid(tmp_path):
    game = new_game()
    start = game.snapshot.play.clock
    for clock in (start + 9 * DAY, start):
        steps(game, 7)
        game.do(time.set_date, clock)
    assert sum("Session 1" in title for title in by_title(game, tmp_path)) == 3


def test_the_real_evenings_are_an_option(tmp_path):
    title = "The Sunken Abbey · Session 2: The drowned bell"
    assert title not in by_title(story(), tmp_path)
    evening = by_title(story(), tmp_path, evenings=True)[title]
    assert evening.dtstart.value == CREATED + timedelta(7)
    assert evening.dtend.value - evening.dtstart.value == timedelta(hours=3)
    assert evening.description.value == RECAP


def test_lines_are_folded_between_characters(tmp_path):
    lines = exported(hostile(), tmp_path / "out.ics").read_bytes().split(b"\r\n")
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in lines)
