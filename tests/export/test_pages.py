"""The formats that are read: the web page, Markdown and the chat recap."""

from tests.export.readers import markdown_tree, text_of, web_page
from tests.export.stories import RECAP, digest, exported, hostile, story
from tests.support import new_game
from timekeeper.campaign.actions import notes
from timekeeper.export.markdown import CHAT_LIMIT, chat_recap


def tags(tree):
    return {element.tag for element in tree.iter()}


def test_the_web_page_needs_no_other_file_and_runs_nothing(tmp_path):
    path = exported(hostile(), tmp_path / "out.html", 1)
    page = web_page(path)
    assert tags(page).isdisjoint({"script", "link", "img", "iframe"})
    targets = {element.get("id") for element in page.iter()}
    assert all(link.get("href").removeprefix("#") in targets for link in page.iter("a"))
    assert "url(" not in path.read_text("utf-8")


def test_the_web_pages_grid_has_the_calendars_own_week_and_festivals(tmp_path):
    *_, tarsakh = web_page(exported(story("harptos"), tmp_path / "out.html", 2)).iter("table")
    assert [head.get("abbr") for head in tarsakh.iter("th")][::9] == ["First-day", "Tenth-day"]
    *weeks, [festival] = tarsakh.find("tbody")
    assert [len(week) for week in weeks] == [10, 10, 10]
    assert (text_of(festival).strip(), festival.get("colspan")) == ("Greengrass", "10")


def test_typed_text_adds_no_markup_to_markdown(tmp_path):
    typed, plain = (
        markdown_tree(exported(game, tmp_path / "out.md", 1).read_text("utf-8"))
        for game in (hostile(), story())
    )
    assert tags(typed) <= tags(plain) | {"br"}
    assert len(list(typed.iter("h1"))) == 1


def test_the_markdown_grid_is_a_table_with_played_days_in_bold(tmp_path):
    page = markdown_tree(exported(story(), tmp_path / "out.md", 2).read_text("utf-8"))
    _, january, _ = page.iter("table")
    assert [text_of(cell)[:1] for cell in january.find("tbody")[0]] == ["", "", "1", "2", "3", "4", "5"]
    assert [text_of(day) for day in january.iter("strong")] == ["3", "5"]


def test_the_chat_recap_has_the_recap_the_highlights_and_what_is_next():
    text = text_of(markdown_tree(chat_recap(digest(story(), 2))))
    for told in ("The drowned bell", RECAP, "Bad Stuff: A patrol hears the party", "Market day: in 7 days"):
        assert told in text
    assert "Ambush" not in text
    assert "Torch lit" not in text


def test_a_busy_session_fits_one_chat_message():
    game = new_game()
    for number in range(60):
        game.do(notes.write, f"Room {number} " + "🐉" * 40, secret=False)
    message = chat_recap(digest(game, 1))
    assert CHAT_LIMIT * 0.9 < len(message.encode("utf-16-le")) / 2 <= CHAT_LIMIT
    assert f"and {60 - message.count('Room')} more" in message
