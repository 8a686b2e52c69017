"""Worths after every round and income by source, against the engine's own figures."""

from contextlib import suppress
from random import Random

import pytest

from benchmarks.random_games import new_game, random_action
from revenue import Game, IllegalAction, audit, load_game
from revenue.analysis.audit import accounts_alone
from revenue.game.presets import STARTING_CASH
from tests.commands import games
from tests.game.scores import MIDDLE
from tests.game.tables import A, B, Table, play
from tests.game.written import EARLY, LATE
from tests.support import GAMES, needs_games


def correction(game, random):
    player, other = (f'"{name}"' for name in random.sample(game.players, 2))
    name = random.choice([*game.corporations] or ["BNR"])
    lines = [
        f"set player {player}: cash {random.randrange(400)}",
        f"move {name} from {player} to {other}",
        f"set {name}: price {random.choice(['100 row 3', '82 row 4', '122 row 1'])}",
        f"set {name}: closed",
        f"set GSR: president {player}, price 110 row 2, tokens Lyon",
        f"set player {player}: {name} {random.choice([10, 20, 30])}%",
        f"set round: OR {game.round.set_number + 1}.1",
    ]
    return f"{random.choice(lines)} agreed"


def played_at_random(game, seed, corrections):
    random = Random(seed)
    while not game.finished and game.last_id < 700:
        if random.random() < corrections:
            with suppress(IllegalAction):
                game.apply(correction(game, random))
        else:
            game.apply(random_action(game.legal_actions(), random))
    return game


def test_income_adds_up_to_worth_less_starting_cash_in_any_game():
    starts = [*map(new_game, range(6)), *map(Game.from_table, (EARLY, MIDDLE, LATE) * 2)]
    sources = set()
    for seed, start in enumerate(starts):
        game = played_at_random(start, seed, corrections=0.04 * (seed % 2))
        for moment in (game, game.at(game.last_id // 2)):
            found, cash = accounts_alone(moment), STARTING_CASH[len(game.players)]
            sums = {name: cash + sum(income.values()) for name, income in found.income.items()}
            assert sums == moment.result() == found.worths[-1].worth, seed
            sources |= {s for income in found.income.values() for s in income if income[s]}
    assert sources >= {"bankruptcy", "corrections", "before_table", "trains", "exchanges"}


def test_the_rise_of_a_sold_out_corporation_counts_for_its_stock_round():
    table = Table("rulebook", "3").corporation("BNR", {A: 5, B: 5}, "C8", 500)
    game = play(table.stock_round(), "pass", "pass")
    start, (first, *_) = game.at(1), accounts_alone(game).worths
    assert (first.round, first.ended, first.action) == (start.round.name, True, 2)
    assert first.worth["A"] == start.player("A").worth + 5 * (110 - 100)


def test_a_correction_is_a_source_of_its_own():
    game = Game.from_table(MIDDLE, options=["keep_score"])
    play(game, "set player Ann: cash 320; BNR: price 110 row 3", "BNR: run for 100 then payout")
    income = audit(game).income["Ann"]
    assert (income["corrections"], income["dividends"]) == (20 + 4 * 10, 40)
    assert income["before_table"] == 300 + 400 + 82 - 450


def test_a_game_without_a_move_has_no_round_yet():
    found = audit(Game.new(["A", "B"]))
    assert found.worths == () and not any(found.income["A"].values())


def test_a_missed_run_of_a_minor_costs_its_owner_half():
    [run] = audit(games.with_missed_run()).missed
    assert (run.losses, run.company_loss) == ({"P1": 5}, 5)


@pytest.mark.parametrize(
    ("dividend", "losses"), [("payout", {"Ann": 8, "Bo": 4, "Cy": 2}), ("withhold", {})]
)
def test_a_missed_run_costs_the_shareholders_as_it_was_shared(dividend, losses):
    game = Game.from_table(MIDDLE, options=["keep_score"])
    best = game.best().revenue
    [run] = audit(play(game, f"BNR: run for {best - 20} then {dividend}")).missed
    assert (run.losses, run.company_loss) == (losses, 4 if losses else 20)


@needs_games
def test_the_real_game_s_own_losses_and_worths():
    game = load_game(GAMES / "74045.json")
    found = audit(game)
    first = found.by_player()[0]
    assert (first.lost, first.own_loss) == (250, 142)
    assert {each.round: each.worth for each in found.worths}["OR 4.2"] == game.at("SR 5").result()
