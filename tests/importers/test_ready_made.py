import pytest

from tests.calendars.worlds import bundled, day
from timekeeper.calendars.events import validate_event
from timekeeper.calendars.sky import moon_phases, next_phase
from timekeeper.errors import RefusedError
from timekeeper.importers import ready_made

# A date, its weekday, the length of that year, and what the weekday rests on.
KNOWN_DAYS = {
    "gregorian": ((1969, "july", 20), "Sunday", 365, "the first moon landing"),
    "julian": ((1066, "october", 14), "Saturday", 365, "the Battle of Hastings"),
    "simple": ((1, "deepfrost", 1), "Monday", 360, "our own choice"),
    "shire": ((1401, "halimath", 22), "Mersday", 365, "Bilbo's party, a Thursday in The Lord of the Rings"),
    "harptos": ((1372, "ches", 21), "First-day", 366, "every month is three tendays"),
    "golarion": (
        (4725, "abadius", 1),
        "Wealday",
        365,
        "the weekday of 1 January 2025, as in Seasons & Stars",
    ),
    "golarion-1e": ((4720, "abadius", 1), "Wealday", 366, "no published anchor; as in Calendarium"),
    "greyhawk": ((591, "richfest", 4), "Godsday", 364, "every month and festival opens on Starday"),
    "eberron": ((998, "nymm", 28), "Sar", 336, "every month opens on Sul"),
    "exandria": ((0, "horisal", 1), "Conthsen", 328, "no published anchor; as in Simple Calendar"),
    "dolmenwood": ((376, "lymewald", 1), "Colly", 352, "every month opens on Colly"),
    "mystara": ((1000, "thaumont", 1), "Lunadain", 336, "every month opens on Lunadain"),
    "tamriel": ((201, "last-seed", 17), "Sundas", 365, "the day on which Skyrim opens"),
    "warhammer": ((2512, "nachexen", 1), "Wellentag", 400, "no anchor confirmed; our own choice"),
    "traveller": ((1105, "year", 1), "Wonday", 365, "day 002 is Wonday every year"),
}


def test_every_calendar_has_a_known_day():
    assert ready_made.names() == sorted(KNOWN_DAYS)


@pytest.mark.parametrize("name", KNOWN_DAYS)
def test_known_day(name):
    date, weekday, length, source = KNOWN_DAYS[name]
    calendar = bundled(name)
    assert calendar.weekday(day(calendar, *date)) == weekday, source
    assert sum(span.days for span in calendar.months_of(date[0])) == length


@pytest.mark.parametrize("name", KNOWN_DAYS)
def test_dates_in_the_file_exist(name):
    calendar = bundled(name)
    definition = calendar.definition
    assert all(map(calendar.exists, [definition.start, *(moon.new_moon for moon in definition.moons)]))
    for feast in definition.feasts:
        validate_event(calendar, feast)
        assert not feast.secret


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("shire", (1419, "afteryule", 8)),  # The Fellowship reaches Hollin.
        ("harptos", (1492, "hammer", 1)),  # Selûne is full as each leap year opens.
        ("greyhawk", (591, "richfest", 4)),  # Both moons, every Midsummer.
        ("mystara", (1000, "felmont", 15)),
        ("dolmenwood", (400, "grimvold", 19)),
        ("warhammer", (2522, "geheimnistag", 1)),
        ("warhammer", (2522, "hexenstag", 1)),
    ],
)
def test_known_full_moons(name, date):
    calendar = bundled(name)
    assert {moon.quarter for moon in moon_phases(calendar, day(calendar, *date))} == {"full"}


@pytest.mark.parametrize(
    ("name", "eclipse"), [("gregorian", (2018, "july", 27)), ("julian", (1453, "may", 22))]
)
def test_the_mean_moon_is_full_within_a_day_of_a_real_eclipse(name, eclipse):
    calendar = bundled(name)
    number = day(calendar, *eclipse)
    assert next_phase(calendar, "Moon", "full", number - 2) <= number + 1


def test_an_unknown_name_is_refused():
    with pytest.raises(RefusedError, match="harptos"):
        ready_made.load("../harptos")
