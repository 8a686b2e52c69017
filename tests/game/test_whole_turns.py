"""A company's turn in one go, runs as they really were, and the option `keep_score`."""

import pytest

from revenue import Game, IllegalAction, InputError, export_game
from revenue.board.rules import PRESETS
from revenue.game.notation import action_text, read_action
from revenue.game.payouts import Payout, payouts
from revenue.text import BOX, using
from tests.game.scores import MIDDLE, opening
from tests.game.tables import play, refused, trains


def middle(*options, rules="rulebook"):
    return Game.from_table(f"rules: {rules}\noptions: {', '.join(options)}\n{MIDDLE}")


def test_a_whole_turn_is_its_single_moves():
    whole = play(middle(), "BNR: lay B9 9/1 then half then buy 3")
    single = play(middle(), "lay B9 9/1", "pass", "run best", "half", "buy 3", "pass", "pass")
    assert whole == single and whole.turn.company.name == "FS"
    assert whole.latest_log == whole.log[len(middle().log) :]


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("text", ["BNR:", "bnr : pass", "BNR: run best, and then pay out"])
def test_what_is_left_out_is_passed_and_the_best_run_is_paid_out(text, rules):
    game = play(middle(rules=rules), text)
    [run] = game.runs()
    assert run.paid == run.best > 0 and game.turn.company.name == "FS"
    assert game.player("Ann").cash == 300 + run.paid * 4 // 10


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("FS: half", "6.1"),
        ("BNR: lay B9 9/1 then half then buy 6", "10.2"),
        ("BNR: lay B9 9/1 then lay C8 576/1", "7.1"),
        ("BNR: half then lay B9 9/1", "6.2"),
        ("BNR: half then withhold", "6.2"),
        ("BNR: buy FS", "6.2"),
        ("BNR: run none", "9.11"),
        ("BNR: run for 20", "18.2"),
        ("BNR: run for 45 agreed", "18.2"),
        ("BNR: buy 3 from FS for 10", "10.3"),
    ],
)
def test_a_turn_that_breaks_a_rule_changes_nothing(text, rule):
    assert refused(middle(), text) == rule


@pytest.mark.parametrize(
    "text",
    [
        "BNR: lay B9 9/1 then run for 20 then half agreed",
        "BNR: lay B9 9/1, run for 20 agreed; half",
    ],
)
def test_commas_may_part_a_turn_and_agreed_may_end_it(text):
    usual = "BNR: lay B9 9/1 then run for 20 agreed then half"
    assert play(middle(), text).log == play(middle(), usual).log


def test_a_turn_finishes_one_that_is_under_way_but_cannot_change_its_dividend():
    game = play(middle(), "pass", "run best", "payout")
    assert refused(game, "BNR: half") == "6.2"
    assert trains(play(game, "BNR: buy 3"), "BNR") == "332"


def test_a_turn_is_undone_as_one_even_after_saving():
    game = play(middle(), "BNR: half", "FS:")
    for one in (game, Game.from_json(game.to_json())):
        assert one.undo().company == "FS" and one == play(middle(), "BNR: half")
        one.undo()
        assert one == middle()


def test_a_turn_asks_for_a_choice_of_discards_and_then_goes_on():
    table = MIDDLE.replace("400, trains 3 2", "900, trains 4").replace("3 2", "4 3 3")
    start = Game.from_table(table.replace("2 " * 12 + "2", "4 4 3 3 3"))
    assert refused(start, "BNR: buy 5 then buy Pullman") == "10.5"
    game = play(start.copy(), "BNR: buy 5")
    assert (game.turn.step, game.turn.company.name) == ("discard", "FS")
    at_once = play(start.copy(), "BNR: buy 5 then discard 3 from FS")
    assert play(Game.from_json(game.to_json()), "discard 3") == at_once
    assert at_once.operating == "FS"
    by_steps = play(start, "pass", "run best", "payout", "buy 5", "discard 3")
    assert by_steps.operating == "BNR"


@pytest.mark.parametrize("rules", ["rulebook", "18xx.games"])
def test_a_discard_is_made_whenever_it_is_due_and_after_those_without_a_choice(rules):
    table = MIDDLE.replace("400, trains 3 2", "900, trains 4 P").replace("3 2", "4 3 3")
    game = Game.from_table(f"rules: {rules}\n" + table.replace("2 " * 12 + "2", "4 4 3 3 3"))
    play(game, "BNR: buy 5 then discard 4 from FS then issue 1")
    assert (trains(game, "BNR"), trains(game, "FS"), game.operating) == ("54", "33", "FS")


def test_a_run_by_its_total_is_paid_and_shows_its_gap():
    game = play(middle(), "BNR: run for 20 agreed")
    [run] = Game.from_json(game.to_json()).runs()
    assert (run.paid, run.stated) == (20, True) and game.player("Bo").cash == 204
    assert f"BNR leaves {run.best - 20} on the table: the best run earns {run.best}" in game.log


def test_a_total_above_the_best_suggests_a_tile():
    game = Game.from_json(play(middle(), "BNR: run for 460 agreed").to_json())
    assert game.player("Bo").cash == 292
    for lines in (game.log, game.warnings()):
        assert any("a tile may not have been entered" in line for line in lines)


def test_a_total_without_a_route_suggests_a_tile_too():
    game = Game.from_json(play(opening(), "1: run for 50 agreed").to_json())
    assert (game.company("1").cash, game.runs()[0].best, game.turn.company.name) == (25, 0, "2")
    assert "a tile may not have been entered" in game.warnings()[0]
    with pytest.raises(IllegalAction, match="a tile may not have been entered"):
        play(middle(), "BNR:", "FS: lay H19 201/1 then run for 50 agreed")


@pytest.mark.parametrize("rules", PRESETS)
def test_a_lesser_run_stands_if_it_is_agreed(rules):
    game = play(middle(rules=rules), "BNR: run none agreed")
    [run] = game.runs()
    assert run.paid < run.best and Game.from_json(game.to_json()) == game


def test_keep_score_takes_every_agreement_for_granted():
    game = middle("keep_score")
    turn = "BNR: run for 20 then buy 3 from FS for 10"
    assert (middle().consenters(turn), game.consenters(turn)) == ((1, 2), ())
    play(game, turn, "FS: run none", "end")
    assert game.finished and Game.from_json(game.to_json()) == game


def test_a_stated_run_cannot_be_exported_but_whole_turns_can():
    game = play(opening("keep_score"), "1: lay B9 9/1")
    assert export_game(game)["actions"][-1]["entity"] == "1"
    with pytest.raises(InputError, match=r"action \d+ is a run that was stated by its total"):
        export_game(play(game, "2: lay C8 201/1 then lay B7 4/2 then run for 90"))


def test_a_turn_reads_and_shows_in_the_labels_of_the_box():
    turn = read_action("BNR: lay C8 582/0 then run for 460 agreed then buy 5")
    with using(BOX):
        text = action_text(turn)
    assert read_action(text, BOX) == turn == read_action(str(turn)) and text != str(turn)


def test_payouts_say_who_gets_how_much():
    assert payouts(middle(), 130) == [
        Payout("payout", (52, 26, 13), 26, 13, 110),
        Payout("half", (28, 14, 7), 74, 7, 100),
        Payout("withhold", (0, 0, 0), 130, 0, 90),
    ]
    assert payouts(opening(), 90) == [Payout("half", (45, 0, 0), 45, None, None)]
