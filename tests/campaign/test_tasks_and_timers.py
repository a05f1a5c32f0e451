import pytest
from msgspec.structs import replace

from tests.support import DAY, MINUTE, earlier_failures, entries, journal, new_game, steps
from timekeeper.campaign.actions import bad_stuff, places, pool, setup, tasks, time, timers
from timekeeper.campaign.library import Preset
from timekeeper.errors import RefusedError
from timekeeper.rules.checks import Check
from timekeeper.rules.durations import Duration
from timekeeper.rules.house import HouseRules, Rules
from timekeeper.rules.tasks import Plan
from timekeeper.rules.timers import Timer


def last_task(game):
    return game.snapshot.play.tasks[-1]


def test_failures_follow_the_name_and_character_until_dismissed():
    game = new_game()
    game.do(tasks.declare, Plan("Pick the lock", "Odo", Duration.of("round"), check=Check()))
    game.do(tasks.rule, last_task(game).id, False)
    assert earlier_failures(game.campaign, " pick THE lock ", "odo") == 1
    assert earlier_failures(game.campaign, "Pick the lock", "Wren") == 0
    game.do(tasks.abandon, last_task(game).id)
    assert earlier_failures(game.campaign, "Pick the lock", "Odo") == 0


def test_a_character_works_on_one_thing_at_a_time():
    game = new_game()
    for name, who in (("Search", "Wren"), ("Listen", ""), ("Map", ""), ("Read", "wren")):
        game.do(tasks.declare, Plan(name, who, bonus=2))
    steps(game, 1)
    assert [task.worked for task in game.snapshot.play.tasks] == [0, 600, 600, 600]
    game.do(tasks.carry_on, game.snapshot.play.tasks[0].id)
    assert [task.paused for task in game.snapshot.play.tasks] == [False, False, False, True]
    with pytest.raises(RefusedError, match="already at this task"):
        game.do(tasks.declare, Plan("search", "Wren"))


def test_taking_20_is_the_best_face_whatever_the_failures_and_hurries_by_the_usual_rule():
    game = new_game()
    game.do(tasks.declare, Plan("Lock", method="take20", check=Check(target=20), failures=2))
    steps(game, 3)
    game.do(tasks.interrupt, last_task(game).id)
    assert last_task(game).net == 3 - 1 - 2
    game.do(time.pass_time, 17 * 600)
    game.do(tasks.resolve, last_task(game).id)
    assert (entries(game)[-1].fact.what, entries(game)[-1].fact.faces) == ("succeeded", ())


def test_a_quick_task_runs_timers_but_not_other_tasks():
    game = new_game()
    game.do(timers.start, timers.from_preset(Preset("Haste", Duration.of("round", 3)), Rules()))
    game.do(tasks.declare, Plan("Search", "Wren"))
    game.do(tasks.declare, Plan("Lock", "Odo", Duration.of("round"), bonus=2))
    assert [(task.state, task.worked) for task in game.snapshot.play.tasks] == [("working", 0), ("ready", 18)]
    assert (journal(game)[-1], game.snapshot.play.pool.dice) == ("Haste ended", ())


def test_any_other_base_unit_goes_on_at_the_next_larger_scale():
    plan = Plan("a", base=Duration.of("hour"), method="scales")
    assert [duration.words() for duration in plan.lengths(Rules())] == [
        "1 hour",
        "1 watch",
        "1 day",
        "1 week",
        "1 month",
    ]


@pytest.mark.parametrize(("check", "face"), [(Check(target=15), 13), (Check("under", 6, 0, 1), 3)])
def test_a_flat_bonus_favours_the_character_on_one_die(check, face):
    game = new_game()
    game.do(setup.set_house_rules, HouseRules(flat_bonus=True))
    game.do(tasks.declare, Plan("Lock", base=Duration.of("round"), bonus=2, check=check))
    game.dice.next = [face]
    game.do(tasks.resolve, last_task(game).id)
    assert (entries(game)[-1].fact.what, entries(game)[-1].fact.faces) == ("succeeded", (face,))


def test_a_characters_check_outlasts_any_number_of_other_tasks():
    game = new_game()
    game.do(tasks.declare, Plan("Lock", "Odo", check=Check(modifier=7)))
    for number in range(80):
        game.do(tasks.declare, Plan(f"Chore {number}", "Wren", check=Check()))
    assert (len(game.campaign.recent_plans), game.campaign.recent_plans[-1].check.modifier) == (61, 7)


def test_a_doused_light_keeps_the_edit_to_what_is_left():
    game = new_game()
    game.do(timers.light_torch)
    steps(game, 4)
    torch = game.snapshot.play.timers[0]
    assert torch.left == 20 * MINUTE
    game.do(timers.set_paused, torch.id, True)
    game.do(timers.edit, replace(game.snapshot.play.timers[0], left=35 * MINUTE))
    steps(game, 1)
    game.do(timers.set_paused, torch.id, False)
    assert game.snapshot.play.timers[0].left == 35 * MINUTE
    assert journal(game)[-1] == "Torch relit: 4 turns left"


def test_a_repeating_timer_is_summed_up_over_a_long_skip():
    game = new_game()
    game.do(timers.start, timers.from_preset(Preset("Rations", Duration.of("day"), repeats=True), Rules()))
    game.do(time.pass_time, 36500 * DAY + MINUTE)
    assert [line for line in journal(game) if "Rations ended" in line] == ["Rations ended (36,500 times)"]
    assert game.snapshot.play.timers[0].left == DAY - MINUTE


def test_a_countdown_loses_a_segment_for_each_one_in_the_pool_only():
    game = new_game()
    game.do(timers.start, Timer("", "Doom", 3, 3, "ones"))
    game.do(tasks.declare, Plan("Lock", base=Duration.of("round"), check=Check()))
    game.dice.next = [1, 1, 1, 5, 1]
    game.do(tasks.resolve, last_task(game).id)
    steps(game, 3)
    game.do(pool.roll, [0, 1, 2])
    assert game.snapshot.play.timers[0].left == 1
    game.do(pool.roll, [0])
    assert journal(game)[-1] == "Doom ended"


@pytest.mark.parametrize(("ones", "severity"), [(1, 0), (2, 1), (3, 2), (5, 2)])
def test_bad_stuff_is_dealt_by_severity_from_the_places_table(ones, severity):
    game = new_game()
    game.do(places.enter, "place-town")
    steps(game, 6)
    assert game.snapshot.play.pool.dice == (10,) * 6
    game.dice.next = [1] * ones
    steps(game, 1)
    lines, dealt = [line.text for line in game.campaign.library.table("town").tiers[severity].lines], []
    for _ in lines:
        dealt.append(bad_stuff.drawn(game.campaign).text)
        game.do(bad_stuff.draw_another)
    assert {text[-25:] for text in dealt} == {text[-25:] for text in lines}
