"""What is painted, judged by colours and by comparing pictures of one run, so that no font matters."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from timekeeper.presenters.players import BoardLine
from timekeeper.ui.kit.dice import DIE_COLOURS, ONE_COLOUR, TUMBLE_MS, Animation, DiceRow, Die
from timekeeper.ui.kit.theme import colours
from timekeeper.ui.players.board import Board, Headline


def colours_in(widget, area=None):
    picture = widget.grab(area or widget.rect()).toImage()
    pixels = {picture.pixel(x, y) for x in range(picture.width()) for y in range(picture.height())}
    return {QColor(pixel).name() for pixel in pixels}


def at_slot(tray, index):
    return colours_in(tray.viewport(), tray.die_box(index).toRect())


@pytest.fixture
def tray(table):
    """With a d8, a d6 and a d4."""
    table.press("Space [ Space [ Space")
    return table.pool_panel.tray


def test_each_die_lies_in_its_slot_in_its_colour_and_is_ringed_when_selected(table, tray):
    table.press("2")
    for index, size in enumerate((8, 6, 4)):
        seen = at_slot(tray, index)
        assert seen & set(DIE_COLOURS.values()) == {DIE_COLOURS[size]}
        assert (colours().accent_text in seen) == (index == 1)


def test_a_band_shows_until_it_is_let_go(tray):
    QTest.mousePress(tray.viewport(), Qt.MouseButton.LeftButton, pos=tray.slot(5).center())
    QTest.mouseMove(tray.viewport(), tray.slot(4).topLeft())
    assert colours().accent_text in at_slot(tray, 5)
    QTest.mouseRelease(tray.viewport(), Qt.MouseButton.LeftButton, pos=tray.slot(4).topLeft())
    assert colours().accent_text not in at_slot(tray, 5)


def test_dice_fade_while_the_pool_waits(table, tray):
    table.press("C")
    assert DIE_COLOURS[8] not in at_slot(tray, 0) and len(at_slot(tray, 0)) > 3


def test_an_empty_slot_is_marked_in_the_well_which_reddens_when_full(table, tray):
    assert {colours().well} < at_slot(tray, 5)
    table.press("Space Space Space")
    assert {colours().bad_wash, colours().bad} <= colours_in(tray.viewport(), tray.slot(0))


def test_a_throw_shows_the_1_where_it_lay_and_then_closes_the_gap(table, tray):
    table.load_dice(1)
    table.press("2 R")
    throw = tray.findChild(Animation)
    throw.start()
    throw.setCurrentTime(TUMBLE_MS)
    assert ONE_COLOUR in at_slot(tray, 1) and DIE_COLOURS[4] in at_slot(tray, 2)
    throw.finish()
    assert DIE_COLOURS[4] in at_slot(tray, 1) and DIE_COLOURS[4] not in at_slot(tray, 2)


def test_a_row_of_dice_paints_them_in_order_and_then_its_empty_slots(qtbot):
    row = DiceRow(90, slots=3)
    qtbot.addWidget(row)
    row.resize(270, 90)
    row.show_dice([Die(12), Die(6, 1, ONE_COLOUR)])
    first, second, third = (colours_in(row, QRect(90 * index, 0, 90, 90)) for index in range(3))
    assert DIE_COLOURS[12] in first - second and ONE_COLOUR in second - first
    assert len(third) > 1 and not third & {DIE_COLOURS[12], ONE_COLOUR}


def test_a_headline_writes_its_lead_and_remark_in_their_colours(qtbot):
    headline = Headline(1)
    qtbot.addWidget(headline)
    headline.resize(500, 100)
    headline.say("HH", "good")
    assert colours_in(headline) & {colours().good, colours().bad} == {colours().good}
    headline.say("HH", "good", "HH", "bad")
    assert {colours().good, colours().bad} <= colours_in(headline)


def test_a_board_paints_its_card_its_lines_and_their_bars(qtbot):
    board = Board("Lights")
    qtbot.addWidget(board)
    board.resize(400, 200)

    def picture(*line):
        board.show_lines((BoardLine(*line),))
        return board.grab().toImage()

    assert picture("Torch", "lit") != picture("Lantern", "lit") != picture("Lantern", "doused")
    assert colours().good not in colours_in(board)
    picture("Torch", "lit", "good", 0.5)
    assert {colours().card, colours().good, colours().line} <= colours_in(board)
