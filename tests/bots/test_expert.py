import ast
import os
import re
import subprocess
import sys

import pytest

from revenue import Game, InputError
from revenue.board.rules import PRESETS
from revenue.bots import ExpertBot, hint, make_bot, next_action, play_out
from revenue.bots.expert.stakes import trains_text
from revenue.game.actions import BuyTrain, Lay, Pass
from revenue.game.flow import STEPS
from tests.game.tables import A, B, Table, play
from tests.support import GAMES, ROOT, needs_games

LINE = {"C8": "201/1", "B7": "4/2", "B9": "9/1"}  # Paris, Brussels, Lille and London


def seated(kinds, seed=0):
    return {seat: make_bot(kind, 10 * seed + seat) for seat, kind in enumerate(kinds)}


def played(kinds, seed=0, until=None, **setup):
    game, bots = Game.new([f"P{seat}" for seat in range(len(kinds))], **setup), seated(kinds, seed)
    while not game.finished and game.round.set_number != until:
        game.apply(next_action(game, bots))
    return game


@pytest.fixture(scope="module")
def match():
    return played(["sensible", "expert", "sensible", "sensible"])


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        ("rulebook", "expert sensible"),
        ("18xx.games", "sensible random expert"),
        ("rulebook", "random expert sensible expert sensible"),
        ("standard", "expert random sensible random sensible sensible"),
    ],
)
def test_the_expert_plays_a_whole_game_and_stays_solvent(rules, kinds):
    game = played(kinds.split(), rules=rules, options=["no_hints"] * (rules == "standard"))
    experts = [p for p, kind in zip(game.seats, kinds.split(), strict=True) if kind == "expert"]
    average = sum(game.result().values()) / len(game.players)
    assert game.ending == "bank" and all(expert.worth > average for expert in experts)


def test_the_expert_ends_well_ahead_of_the_average_sensible_bot(match):
    worths = list(match.result().values())
    assert worths.pop(1) > 1.05 * sum(worths) / 3


def test_a_move_follows_from_the_seed_and_the_game_alone(match):
    for move in [move for move in match.history() if move.seat == 1][::12]:
        reloaded = Game.from_json(match.at(move.id).to_json())
        reloaded.apply(next_action(reloaded, {1: ExpertBot(1)}))
        assert reloaded.actions[-1] == move.action


def test_another_process_with_other_hashes_plays_the_same_game(match):
    script = (
        "from tests.bots.test_expert import played;"
        "print(played(['sensible', 'expert', 'sensible', 'sensible']).to_json())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert Game.from_json(other.stdout) == match


def test_no_move_rests_on_a_function_whose_last_digit_differs_between_machines():
    files = [
        f for p in ("bots", "building", "forecasting") for f in ROOT.glob(f"revenue/{p}/**/*.py")
    ]
    used = {
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    numeric = {n for n in used if n.split(".")[0] in ("math", "numpy", "random", "statistics")}
    exact = {"math.ceil", "math.floor", "math.inf", "math.isqrt"}
    assert "math.isqrt" in numeric <= exact


@pytest.mark.parametrize("name", ["SR 2", "OR 4.1"])
def test_bots_play_on_from_a_table(match, name):
    first = next(move.id for move in match.history() if move.round.name == name)
    game = Game.from_table(match.at(first).to_table())
    play_out(game, list(seated(["expert", "sensible", "random", "sensible"]).values()))
    assert game.ending == "bank"


def hints_in(game, every):
    seen = {}
    for move in game.history():
        count = seen[move.before.step] = seen.get(move.before.step, 0) + 1
        if count % every == 1 and count < 5 * every:
            before = game.at(move.id)
            yield before, hint(before)


def assert_sound(before, found):
    assert not before.consenters(found.action)
    before.apply(str(found.action))
    assert re.fullmatch(r"[A-Z].*\d.*\.", found.reason), found


def test_a_hint_is_legal_and_gives_figures_at_every_step_of_odd_games():
    steps = set()
    for seed, rules in enumerate(PRESETS):
        game = played(["random", "random", "sensible", "random"], seed, rules=rules)
        for before, found in hints_in(game, 9):
            steps.add(before.turn.step)
            assert_sound(before, found)
    assert steps == set(STEPS)


@needs_games
def test_a_hint_is_legal_and_gives_figures_in_a_real_game():
    from revenue import load_game

    for before, found in hints_in(load_game(GAMES / "saved" / "rails-A.json"), 9):
        assert_sound(before, found)


def test_there_is_no_hint_after_the_end_or_with_hints_off(match):
    with pytest.raises(InputError, match="over"):
        hint(match)
    with pytest.raises(InputError, match="hints are off"):
        hint(Game.new("A,B", options=["no_hints"]))
    with pytest.raises(InputError, match=r"load_game\(path\)"):
        hint("game.json")


def test_it_lets_the_price_fall_when_no_rival_can_pay():
    game = Game.new("A,B")
    play(game, "bid 1 750", "choose 14")
    while not game.player(B).minors:
        game.apply(next_action(game, {B: ExpertBot()}) if game.acting == B else "pass")
    assert game.player(B).cash == 750


def test_a_first_turn_heads_for_london():
    game = Table("standard").minor("1", A, trains="2").minor("2", B, trains="2")
    game = game.turn("1", first_turn=True, set_number=1)
    found = hint(game)
    assert str(found.action) == "lay B9 8/1" and "58/0 on Lille (B7)" in found.reason


def test_a_hint_says_when_only_a_reserved_hex_is_open():
    table = Table("standard", tiles={"B9": "9/1", "B7": "4/2"})
    game = table.minor("1", A, trains="2").minor("2", B, trains="2").turn("1")
    found = hint(game)
    assert found.action == Pass() and "Brussels (C8), which is reserved" in found.reason


def corporation(cash, trains, phase, **fields):
    table = Table("standard", phase, tiles=LINE)
    table.corporation("DR", {B: 5}, "J5-0", trains="5")
    return table.corporation("BNR", {A: 6}, "C8", cash=cash, trains=trains).turn("BNR", **fields)


def test_it_withholds_for_the_train_that_outlasts_its_own():
    table = Table("standard", "6", tiles=LINE).corporation("DR", {B: 5}, "J5-0", cash=1400)
    table.corporation("BNR", {A: 6, B: 4}, "C8", cash=350, trains="4")
    assert str(hint(table.turn("BNR", step="dividend", revenue=260)).action) == "withhold"


def test_a_reason_names_trains_in_words():
    assert trains_text("P48") == "an 8-train, a 4-train and a Pullman"
    assert (trains_text("2"), trains_text("")) == ("a 2-train", "no train")


def test_a_pass_in_the_auction_sets_the_price_against_the_limit():
    game = Game.new("A,B,C,D")
    play(game, "bid 10 300")
    found = hint(game)
    assert found.action == Pass() and found.reason.endswith("A bid now would be 305.")


def test_it_pays_out_in_the_last_round():
    fields = {"step": "dividend", "revenue": 260, "number": 2, "bank_broken": True}
    assert str(hint(corporation(350, "4", "6", **fields)).action) == "payout"


def test_it_takes_a_sisters_train_rather_than_go_bankrupt():
    table = Table("standard", "8", tiles=LINE, cash=[0]).corporation(
        "DR", {A: 2}, "J5-0", trains="5"
    )
    game = table.corporation("BNR", {A: 2}, "C8", cash=10).turn("BNR", "train")
    assert "bankrupt" in map(str, game.legal_actions())
    assert str(hint(game).action).startswith("buy 5-train from DR")


@pytest.mark.parametrize(("price", "agrees"), [(1, False), (260, False), (2000, True)])
def test_it_sells_a_train_only_for_a_good_price(price, agrees):
    game = corporation(2000, "4", "5", step="train")
    assert ExpertBot().agrees(game, B, BuyTrain("5", "DR", price, True)) is agrees


def test_it_allows_only_a_lay_that_serves_its_minor():
    table = Table("standard", tiles={"B9": "9/1", "B7": "4/2"})
    game = table.minor("1", A, trains="2").minor("2", B, trains="2").turn("1")
    lays = [action for action in game.legal_actions() if isinstance(action, Lay)]
    allowed = [str(lay) for lay in lays if ExpertBot().agrees(game, B, lay)]
    assert allowed == ["lay C8 202/1 agreed"] and len(lays) > 3


def test_a_bot_keeps_its_pullman_where_only_a_refusable_trade_could_replace_it():
    table = Table("rulebook", "5", tiles=LINE).corporation("DR", {B: 5}, "J5-0", trains="5")
    game = table.corporation("BNR", {A: 6}, "C8", cash=50, trains="4P").turn("BNR", "pullman")
    assert len(game.legal_actions()) == 2
    assert {next_action(game, {A: make_bot("random", seed)}) for seed in range(8)} == {Pass()}


@needs_games
def test_a_hint_gives_the_difference_that_decided_and_none_for_the_rejected_move():
    game, compared = Game.load(GAMES / "74045.json"), 0
    moves = [m for m in game.history() if m.before.step in ("shares", "home", "train", "dividend")]
    for action_id in [352, 353, 364, 398, *(move.id for move in moves[::12])]:
        found = hint(game.at(action_id))
        if decided := re.search(r"gains you (\S+) ± \S+ .* with '(.*)'", found.reason):
            assert int(decided[1].replace(",", "")) > 0 and decided[2] != str(found.action)
            compared += 1
    assert compared > 12


@needs_games
def test_a_token_counts_what_it_costs_the_leader():
    found = hint(Game.load(GAMES / "74045.json").at(605))
    assert str(found.action) == "token J11" and "costs RBSR 40 a run" in found.reason


def test_it_does_not_sell_a_permanent_train_for_half_its_price():
    for fields in ({}, {"number": 2, "bank_broken": True}):
        game = corporation(600, "4", "5", step="train", **fields)
        assert not ExpertBot().agrees(game, B, BuyTrain("5", "DR", 250, True))


def test_it_gets_out_of_a_stripped_corporation_before_it_is_left_with_it():
    table = Table("rulebook", "8", tiles=LINE).corporation("DR", {B: 6}, "J5-0", trains="56")
    game = table.corporation("BNR", {B: 4, A: 3}, "C8").stock_round()
    assert "could be left to you" in hint(game).reason
    while game.acting == A:
        game.apply(hint(game).action)
    bnr = game.corporation("BNR")
    assert bnr.holdings[A] < 2 and bnr.president.seat == B


def test_a_hint_takes_no_rivals_train_where_consent_is_taken_for_granted():
    table = Table("standard", "5", options=["keep_score"], tiles=LINE)
    table.corporation("DR", {B: 5}, "J5-0", trains="5")
    game = table.corporation("BNR", {A: 6}, "C8", cash=50, trains="4").turn("BNR", "train")
    assert any(isinstance(action, BuyTrain) for action in game.legal_actions())
    assert hint(game).action == Pass()
