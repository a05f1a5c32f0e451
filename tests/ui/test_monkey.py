from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.driver import settle
from tests.ui.monkey import Monkey

ACTIONS_A_SITTING = 250


def on_screen(table):
    window = table.window
    rows = [*window.tasks.rows, *window.timers.rows]
    return (
        table.desk.campaign,
        table.journal(),
        window.pool.tray.pool.dice,
        window.pool.result.dice.dice,
        (
            window.pool.time_passes.words,
            window.pool.count.text(),
            window.pool.notices.text,
            window.pool.offer.text,
        ),
        (window.header.modes.value, window.pool.danger.value, window.windowTitle()),
        [(row.title.text(), row.bar.fraction) for row in rows],
        [part.accessibleName() for part in window.calendar.clock.findChildren(QWidget)],
    )


def put_away(table):
    while top := QApplication.activePopupWidget() or table.dialog:
        top.close()
    table.desk.drop_question()
    table.window.journal.write_note()
    table.window.journal.model.search("", "Everything")
    settle()


def test_random_play_raises_nothing_and_what_is_on_screen_is_what_reopens(
    open_table, request, restoring_theme
):
    table, changes = open_table(), []
    for sitting in range(max(1, request.config.getoption("--monkey-actions") // ACTIONS_A_SITTING)):
        monkey = Monkey(table, seed=sitting + request.config.getoption("--monkey-seed"))
        table.desk.changed.connect(lambda: changes.append(1))
        for _ in range(ACTIONS_A_SITTING):
            monkey.act()
        put_away(table)
        assert table.keeper.flush(), table.keeper.problem_words()
        before = on_screen(table)
        table.discard()
        table = open_table()
        assert on_screen(table) == before
    assert len(changes) > 30
