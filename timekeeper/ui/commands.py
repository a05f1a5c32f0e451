"""The one table of commands. It feeds the menus, the buttons and the help on keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from timekeeper.campaign.actions import notes, pool, setup, time, timers, trouble
from timekeeper.rules.overrules import why_not_die
from timekeeper.rules.passing import why_not_reckless, why_not_roll
from timekeeper.rules.pool import CAPACITY, DANGERS, Danger
from timekeeper.rules.table import Mode
from timekeeper.ui import dialogs
from timekeeper.ui.command_set import Command

if TYPE_CHECKING:
    from timekeeper.ui.window import Window

MODE_KEYS: dict[Mode, str] = {"explore": "E", "combat": "C", "downtime": "D", "travel": "V"}
TEXT_PERCENTS = (85, 100, 115, 130, 150)
Standard = QKeySequence.StandardKey


def commands(window: "Window") -> Iterator[Command]:
    for menu in (_file, _edit, _play, _pool, _calendar, _view, _help):
        yield from menu(window)


# One command to a line or two reads as a table; the formatter would give each six.
# fmt: off
def _file(window: "Window") -> Iterator[Command]:
    opening = partial(_opening, window)
    yield Command("new", "&File", "New campaign…", Standard.New, opening(dialogs.new_campaign))
    yield Command("campaigns", "&File", "Campaigns…", Standard.Open, opening(dialogs.campaigns))
    yield Command("session", "&File-", "Start the next session", "",
                  partial(window.desk.do, notes.start_session),
                  lambda: notes.why_not_start_session(window.desk.campaign))
    yield Command("recap", "&File", "Session title and recap…", "", opening(dialogs.session))
    yield Command("export", "&File-", "Export…", "Ctrl+E", opening(dialogs.export))
    yield Command("copy_recap", "&File", "Copy recap", "Ctrl+Shift+C", opening(dialogs.copy_recap))
    yield Command("import", "&File-", "Import a calendar…", "Ctrl+I", opening(dialogs.import_calendar))
    yield Command("bring_in", "&File", "Open a campaign file…", "", opening(dialogs.open_campaign_file))
    yield Command("send_out", "&File", "Save the campaign as one file…", "", opening(dialogs.save_copy))
    yield Command("spare", "&File", "Keep a spare copy…", "", opening(dialogs.spare_copy))
    yield Command("restore", "&File-", "Restore a backup…", "", opening(dialogs.restore))
    yield Command("folder", "&File", "Show data folder", "", opening(dialogs.data_folder))
    yield Command("quit", "&File-", "Quit", "Ctrl+Q", window.close)


def _edit(window: "Window") -> Iterator[Command]:
    desk, opening = window.desk, partial(_opening, window)
    yield Command("undo", "&Edit", "Undo", Standard.Undo, lambda: desk.game.undo(),
                  lambda: None if desk.game.undo_name else "There is nothing to undo.")
    yield Command("redo", "&Edit", "Redo", Standard.Redo, lambda: desk.game.redo(),
                  lambda: None if desk.game.redo_name else "There is nothing to redo.")
    yield Command("note", "&Edit-", "Write a note", "N", lambda: window.journal.start_note())
    yield Command("search", "&Edit", "Search the journal",
                  Standard.Find, lambda: window.journal.start_search())
    yield Command("house_rules", "&Edit-", "House rules…", "", opening(dialogs.house_rules))
    yield Command("places", "&Edit", "Places and Bad Stuff tables…", "", opening(dialogs.places))
    yield _option(window, "real_dice", "&Edit", "Real dice", "Ctrl+D")


def _play(window: "Window") -> Iterator[Command]:
    desk, opening = window.desk, partial(_opening, window)
    yield Command("time_passes", "&Play", "Time passes", "Space", partial(desk.do, pool.time_passes))
    yield Command("roll", "&Play", "Roll the selected dice, or all", "R",
                  lambda: desk.do(pool.roll, window.pool.to_roll()),
                  lambda: why_not_roll(desk.scene.table, window.pool.to_roll()))
    yield Command("reckless", "&Play", "Reckless act", "X", partial(desk.do, pool.reckless_act),
                  lambda: why_not_reckless(desk.scene.table, desk.scene.rules))
    yield Command("take", "&Play", "Take the suggested Bad Stuff", "B", lambda: window.pool.result.take(),
                  lambda: None if trouble.undecided(desk.campaign) else "No Bad Stuff is waiting.")
    yield Command("task", "&Play-", "Task…", "T", opening(dialogs.task))
    yield Command("work", "&Play", "Work on", "W", partial(desk.do, time.work_on),
                  lambda: time.why_not_work(desk.scene))
    yield Command("finish", "&Play", "Roll for the next task that waits", "F",
                  lambda: window.tasks.finish_next(),
                  lambda: None if window.tasks.next_waiting() else "No task is waiting for its roll.")
    yield Command("torch", "&Play-", "Light a torch", "L", partial(desk.do, timers.light_torch))
    yield Command("timer", "&Play", "Light, timer or countdown…", "Shift+L", opening(dialogs.timer))
    for mode, key in MODE_KEYS.items():
        yield Command(mode, "&Play-" if mode == "explore" else "&Play", mode.capitalize(), key,
                      partial(desk.do, pool.set_mode, mode), ticked=partial(_is_mode, window, mode))


def _pool(window: "Window") -> Iterator[Command]:
    desk = window.desk
    yield Command("perilous", "P&ool", "More danger: a smaller die", "[ ,",
                  lambda: window.pool.shift_danger(-1))
    yield Command("peaceful", "P&ool", "Less danger: a larger die", "] .",
                  lambda: window.pool.shift_danger(1))
    yield Command("where", "P&ool", "Go to a place…", "O", lambda: window.pool.place.click())
    yield Command("select_all", "P&ool-", "Select all dice", "Ctrl+A",
                  lambda: window.pool.tray.select(range(CAPACITY)))
    yield Command("escape", "P&ool", "Select none, close the day or leave a field", "Esc", window.escape)
    for place in range(CAPACITY):
        yield Command(f"die_{place + 1}", "", f"Select die {place + 1}", str(place + 1),
                      partial(_toggle_die, window, place))
    yield Command("take_out", "P&ool-", "Take out the selected dice", "Del Backspace",
                  lambda: desk.do(pool.take_out, window.pool.tray.selected()),
                  partial(_why_not_alter, window))
    for die in DANGERS:
        yield Command(f"resize_{die}", "P&ool/Resize the selected dice", f"Make d{die}", "",
                      partial(_resize, window, die), partial(_why_not_alter, window, die))
    yield Command("empty", "P&ool", "Empty the pool", "Shift+Del Shift+Backspace",
                  partial(desk.do, pool.empty))


def _calendar(window: "Window") -> Iterator[Command]:
    opening = partial(_opening, window)
    yield Command("pass_time", "&Calendar", "Pass time…", "S", lambda: window.calendar.pass_time())
    yield Command("hour", "&Calendar", "Skip an hour", "H", lambda: window.calendar.skip_hour())
    yield Command("rest", "&Calendar", "Rest", "", lambda: window.calendar.rest())
    yield Command("dawn", "&Calendar", "Skip to dawn", "", lambda: window.calendar.to_dawn())
    yield Command("dusk", "&Calendar", "Skip to dusk", "", lambda: window.calendar.to_dusk())
    yield Command("event", "&Calendar-", "Add an event…", "A", lambda: window.calendar.add_event())
    yield Command("events", "&Calendar", "All events…", "Shift+A", lambda: window.calendar.list_events())
    yield Command("go_to", "&Calendar", "Go to a date…", "G", lambda: window.calendar.go_to_date())
    yield Command("browse", "&Calendar", "Browse the month", "Shift+G", lambda: window.calendar.focus_month())
    yield Command("date", "&Calendar-", "Set the date or change calendar…", "", opening(dialogs.date))
    yield Command("editor", "&Calendar", "Edit the calendar…", "", opening(dialogs.calendar_editor))
    yield _option(window, "twelve_hour", "&Calendar", "12-hour clock")


def _view(window: "Window") -> Iterator[Command]:
    settings = window.desk.settings
    yield Command("players", "&View", "Player window", "P", window.companions.toggle_players,
                  ticked=window.companions.players_shown)
    yield _option(window, "hide_rolls", "&View", "Hide rolls from the players")
    yield _option(window, "hide_clock", "&View", "Hide the clock from the players")
    yield Command("strip", "&View-", "Compact strip", "K", window.companions.toggle_strip,
                  ticked=window.companions.strip_shown)
    yield Command("month", "&View", "Month grid", "M", partial(window.fold, "month"),
                  ticked=lambda: not window.is_folded("month"))
    yield Command("journal", "&View", "Journal", "J", partial(window.fold, "journal"),
                  ticked=lambda: not window.is_folded("journal"))
    yield Command("light", "&View-", "Light theme", "",
                  lambda: window.restyle(theme="dark" if settings.theme == "light" else "light"),
                  ticked=lambda: settings.theme == "light")
    yield Command("larger", "&View", "Larger text", "Ctrl++ Ctrl+=", partial(_resize_text, window, 1),
                  lambda: "This is the largest size." if settings.text_percent >= TEXT_PERCENTS[-1] else None)
    yield Command("smaller", "&View", "Smaller text", "Ctrl+-", partial(_resize_text, window, -1),
                  lambda: "This is the smallest size." if settings.text_percent <= TEXT_PERCENTS[0] else None)
    yield Command("motion", "&View", "Dice tumble", "", lambda: window.restyle(motion=not settings.motion),
                  ticked=lambda: settings.motion)


def _help(window: "Window") -> Iterator[Command]:
    yield Command("help", "&Help", "Keys and rules", "F1 ?", _opening(window, dialogs.keys_and_rules))
    yield Command("sample", "&Help", "Open the sample campaign", "", _opening(window, dialogs.sample))
# fmt: on


def _opening(window: "Window", opener: Callable[["Window"], object]) -> Callable[[], object]:
    return partial(opener, window)


def _option(window: "Window", option: str, menu: str, text: str, keys: str = "") -> Command:
    def is_on() -> bool:
        return bool(getattr(window.desk.campaign.options, option))

    return Command(
        option, menu, text, keys, lambda: window.desk.do(setup.set_option, option, not is_on()), None, is_on
    )


def _is_mode(window: "Window", mode: Mode) -> bool:
    return window.desk.scene.table.mode == mode


def _toggle_die(window: "Window", place: int) -> None:
    window.pool.tray.toggle(place)


def _resize(window: "Window", die: Danger) -> None:
    window.desk.do(pool.resize, window.pool.tray.selected(), die)


def _why_not_alter(window: "Window", die: int = 6) -> str | None:
    if not window.pool.tray.selectionModel().hasSelection():
        return "Select one or more dice first."
    return why_not_die(die, window.desk.scene.rules)


def _resize_text(window: "Window", by: int) -> None:
    now = window.desk.settings.text_percent
    window.restyle(text_percent=next(size for size in TEXT_PERCENTS[::by] if (size - now) * by > 0))
