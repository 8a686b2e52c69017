"""`set LINE agreed`: whatever a table can state, in the middle of a game."""

import json
from pathlib import Path

import jsonschema
import pytest

from benchmarks.random_games import check_conservation
from revenue import Game, IllegalAction, InputError, export_game, finish, ledger
from revenue.formats.schemas import SCHEMAS
from revenue.game.notation import action_text, read_action
from revenue.text import BOX, using
from tests.game.scores import MIDDLE, opening
from tests.game.tables import play, pool_trains, refused, tokens, trains

SAMPLE = Path(__file__).with_name("version-3.json")


def middle(*moves, table=MIDDLE):
    game = Game.from_table(table, options=["keep_score"])
    for move in moves:
        game.apply(move)
        check_conservation(game.state)
    loaded = Game.from_json(game.to_json())
    assert loaded == game and loaded.log == game.log
    return game


def test_a_correction_is_a_move_and_the_bank_takes_up_the_difference():
    game = Game.from_table(MIDDLE)
    start = game.copy()
    assert refused(game, "set player Ann: cash 320") == "18.3"
    assert game.consenters("set player Ann: cash 320") == (1, 2)
    game.apply("SET player ann: £320; BNR: cash 390 agreed")
    assert (game.player("Ann").cash, game.bank.cash) == (320, start.bank.cash - 10)
    assert game.latest_log == [
        "Correction: player ann: cash 320; BNR: cash 390",
        "BNR returns 10 to the bank",
        "Ann gets 20 from the bank",
    ]
    assert str(game.undo()) == "set player ann: cash 320; BNR: cash 390 agreed" and game == start


def test_only_what_is_stated_changes():
    before, after = middle().status(), middle("set BNR: cash 401").status()
    after["companies"][0]["cash"] -= 1
    assert (after["companies"], after["players"]) == (before["companies"], before["players"])


@pytest.mark.parametrize(
    "moves",
    [
        ["move BNR from Ann to Cy"],
        ["move a share of bnr from ann to cy"],
        ["set player Ann: BNR 30%; player Cy: BNR 20%"],
        ["set player Ann: BNR 30%", "set player Cy: BNR 20%"],
        ["set player Cy: BNR 2", "set player Ann: BNR 3"],
    ],
)
@pytest.mark.parametrize("unsold", [(1, 2), (2, 1), (3, 0)])
def test_a_share_moves_from_one_player_to_another(moves, unsold):
    table = MIDDLE.replace("pool 10%, treasury 20%", "pool {}0%, treasury {}0%".format(*unsold))
    bnr = middle(*moves, table=table).corporation("BNR")
    assert (tuple(bnr.holdings), bnr.pool_shares, bnr.treasury_shares) == ((3, 2, 2), *unsold)


def test_the_presidency_follows_the_shares_and_a_tie_keeps_it():
    assert middle("move BNR from Ann to Bo").turn.player.name == "Ann"
    assert middle("move BNR 20% from Ann to Bo").turn.player.name == "Bo"
    assert middle("move BNR from Ann to Bo", "set player Bo: BNR 30%*").turn.player.name == "Bo"


def test_a_corporation_floats_or_has_not_with_its_shares():
    table = MIDDLE.replace("treasury 50%", "treasury 50%, new")
    game = middle("set player Ann: FS 0%", table=table)
    assert not game.corporation("FS").floated and game.turn.waiting == ()
    assert play(game, "set player Cy: FS 10%").turn.waiting == ("FS",)


def test_a_price_keeps_its_row_and_orders_those_who_wait():
    founding = "set DR: president Cy, price 70, tokens Berlin-0, treasury 50%; player Cy: DR 50%"
    game = middle(founding)
    assert game.turn.waiting == ("FS", "DR")
    game.apply("set DR: price 90")
    assert game.corporation("DR").cell == (4, 5) and game.turn.waiting == ("DR", "FS")
    game.apply("set FS: price 90 row 5; DR: price 90")
    assert game.turn.waiting == ("FS", "DR")


def test_a_tile_changes_the_best_run_and_can_be_taken_off():
    game = middle("pass", "set tiles: C8 576/1")
    assert game.best().revenue == middle("pass").best().revenue + 10
    assert "B7" not in play(game, "set tiles: B7 none").position().tiles


def test_tokens_are_stated_in_full():
    assert tokens(middle("set FS: tokens Vienna-1, Turin"), "FS") == ["K14-1", "D19"]


def test_trains_come_from_the_bank_or_the_pool_and_go_back():
    game = middle("set BNR: trains 3 3 2 2", "set FS: trains 3")
    assert game.bank.new_trains["3"] == 2 and pool_trains(game) == "2" * 13
    assert middle("set BNR: trains 2").bank.new_trains["3"] == 4


def test_a_train_begins_its_phase_and_taking_it_back_ends_it():
    game = middle("set BNR: trains 3 3 3 3", "set FS: trains 4 3")
    assert (game.phase, pool_trains(game), game.turn.step) == ("4", "", "discard")
    play(game, "discard 3", "set FS: trains 3 2")
    assert (game.phase, pool_trains(game), game.turn.step) == ("3", "2" * 14 + "3", "track")
    check_conservation(game.state)


def test_the_bank_breaks_and_is_mended():
    game = middle("set player Ann: cash 11500")
    assert game.bank.broken and play(game.copy(), "BNR:", "FS:").bank.broken
    game.apply("set player Ann: cash 1150")
    assert not game.bank.broken and game.latest_log[-1] == "The bank is not broken after all"
    assert play(game, "set bank: broken", "set player Ann: cash 0").bank.broken


def test_the_turn_and_the_round_can_be_set():
    game = middle("pass", "set turn: FS")
    assert (game.turn.company.name, game.turn.step, game.turn.waiting) == ("FS", "track", ())
    assert play(game, "set turn: BNR").turn.waiting == ("FS",)
    game.apply("set round: SR 3")
    assert (game.round.name, game.turn.player.name) == ("SR 3", "Bo")
    assert play(game, "set priority: Cy").turn.player.name == "Cy"
    assert play(game, "set turn: ann").turn.player.name == "Ann"


def test_a_run_that_has_been_made_is_paid_to_the_corrected_holders():
    game = middle("pass", "run for 100", "move BNR from Ann to Cy", "payout")
    assert [player.cash for player in game.seats] == [330, 220, 120]


def test_a_finished_game_can_still_be_recounted():
    game = middle("end", "set player Cy: cash 9000")
    assert game.status()["result"]["winners"] == ["Cy"]
    assert refused(game, "set turn: FS") == "18.3"


def test_so_can_one_that_the_bank_has_ended():
    game = middle("set bank: broken")
    while not game.finished:
        game.apply(f"{game.turn.company.name}:")
    assert play(game, "set player Cy: cash 9000").status()["result"]["winners"] == ["Cy"]
    play(game, "set player Cy: cash 12000", "set player Cy: cash 0")  # a debt comes and goes
    assert game.bank.broken and finish(game).worth == game.result()
    assert refused(game, "set bank: not broken") == "18.3"


def test_the_outcome_of_the_auction_can_be_entered_at_once():
    game = Game.new(["Ann", "Bo"], options=["keep_score"])
    play(game, "bid 1 100")
    assert refused(game, "set player Ann: cash 95") == refused(game, "set turn: Ann") == "18.3"
    play(game, "set player Ann: cash 20, minors 1 2 3 4 5 6 7")
    assert [(line.cause, line.amount) for line in ledger(game).lines] == [("auction", 730)]
    assert game.turn.auction.minor is None
    play(game, "set player Bo: cash 35, minors 8 9 10 11 12 13 14 15")
    assert (game.round.name, game.bank.cash, trains(game, "9")) == ("OR 1.1", 11945, "2")
    check_conservation(game.state)


def test_an_auction_s_outcome_leaves_the_priority_where_its_bids_would():
    bid, entered = (Game.new(["Ann", "Bo", "Cy", "Di"], rules="18xx.games") for _ in range(2))
    for minor in range(1, 16):
        play(bid, f"choose {minor}")
        while str(minor) not in bid.companies:
            play(bid, "pass")
    play(entered, "set player Ann: minors 1 2 3 4 5 6 agreed")
    play(entered, "set player Bo: minors 7 8 9 10 11 12 13 14 15 agreed")
    assert entered.priority.name == bid.priority.name == "Di"


def test_a_minor_changes_hands_or_closes_but_is_never_left_without_an_owner():
    game = play(opening("keep_score"), "set minor 1: owner Bo")
    assert game.turn.player.name == "Bo" and refused(game, "set player Bo: minors 2") == "18.3"
    assert play(game, "set minor 1: closed").turn.company.name == "2"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("player Cy: BNR 50%", "BNR: its shares add up to 110%: Ann 40%, Bo 20%, Cy 50%"),
        ("BNR: pool 20%, treasury 20%", "BNR: its shares add up to 110%"),
        ("player Cy: BNR 15%", "15% is no number of shares"),
        ("player Cy: DR 10%", "DR is not in play"),
        ("FS from Cy to Ann", "Cy holds 0%"),
        ("BNR: president Cy", "Cy holds 10% and cannot be president"),
        ("DR: president Cy, price 245 row 1, tokens J7", "DR: it has not floated"),
        ("DR: president Cy, price 90, tokens J7, pool 10%", "has no share in the pool"),
        ("BNR: price 101", "the chart has no price of 101"),
        ("BNR: price 245", "add the row of its price 245"),
        ("BNR: trains 3 3 3 3 3", "6 3-trains are in play, and the game has 5"),
        ("BNR: trains 3 2 2 2 2", "BNR: it has too many trains"),
        ("BNR: trains P", "a Pullman cannot be kept without a train"),
        ("BNR: trains 4", "nobody has 3 3-trains"),
        ("pool trains: 2", "nobody has 12 2-trains"),
        ("FS: tokens none", "FS: it has 1 to 5 tokens on the map, not 0"),
        ("FS: tokens Brussels", r"Brussels \(C8\) has 1 slot but 2 tokens"),
        ("tiles: C8 582/0", "tile 582 on C8 is brown"),
        ("tiles: B9 57/0", "tile 57 is a city tile"),
        ("phase: 5", "phase 5 begins with the first 5-train"),
        ("player Ann: cash 30000", "check the 30000 of Ann"),
        ("player Ann: bankrupt", "Ann: is bankrupt, yet holds BNR"),
        ("bank: 5000", "5850 less than the 10850"),
        ("turn: DR", "DR is not in play"),
        ("turn: Ann", "name a company, not a player"),
    ],
)
def test_what_cannot_add_up_is_refused_by_name(line, named):
    game = middle()
    assert refused(game, f"set {line}") == "18.3"
    with pytest.raises(IllegalAction, match=named):
        game.apply(f"set {line}")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("set", "say what changes"),
        ("set BNR: agreed", "say what changes"),
        ("set player Anne: cash 3", "did you mean Ann"),
        ("set Ann: cash 3", "for a player, write 'player Ann:'"),
        ("set player Ann: cash +20", "expected a whole number"),
        ("set rules: standard", "keeps the rules that it began with"),
        ("BNR: half then set BNR: cash 3", "no part of a turn"),
    ],
)
def test_a_line_that_cannot_be_read_is_bad_input(text, named):
    with pytest.raises(InputError, match=f"(?i){named}"):
        middle(text)


@pytest.mark.parametrize("name", ["Mary  Ann", "pool", "agreed", 'a;"b": to #c', "FS", "Zoë"])
def test_any_name_survives_in_a_correction(name):
    quoted = '"' + name.replace('"', '\\"') + '"'
    table = MIDDLE.replace("Cy", quoted)
    game = middle(f"move BNR from Ann to {quoted}; priority: {quoted}", table=table)
    assert (game.player(2).shares["BNR"], game.priority.seat) == (2, 2)


def test_a_correction_reads_and_shows_in_the_labels_of_the_box():
    text = "set player Bo: DR 20%*; BNR: tokens A10-1; tiles: C8 582/0; turn: DR agreed"
    action = read_action(text)
    with using(BOX):
        shown = action_text(action)
    assert str(action) == text != shown and read_action(shown, BOX) == action


def test_a_corrected_game_cannot_be_exported():
    game = play(opening(), "set player Ann: cash 5 agreed")
    with pytest.raises(InputError, match=r"cannot be exported: action \d+ is a correction"):
        export_game(game)


def test_version_3_stays_readable():
    text = SAMPLE.read_text(encoding="utf-8")
    game = Game.from_json(text)
    assert game.to_json() == text.rstrip() and game.result() == {"Ann": 645, "Bo": 680, "Cy": 270}
    jsonschema.validate(json.loads(text), SCHEMAS["game"]())
    assert str(game.undo()) == "FS: run for 90 then withhold"
