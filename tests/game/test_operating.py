"""Runs, dividends, trains, a corporation's own shares and the end of the game."""

import pytest

from revenue import InputError
from revenue.board.rules import SITE, STANDARD
from revenue.game import depot
from revenue.game.actions import BANK, POOL
from revenue.game.state import Train
from tests.game.tables import (
    A,
    B,
    C,
    Table,
    both_presets,
    every_preset,
    pass_until,
    play,
    pool_trains,
    refused,
    texts,
    trains,
)

TRACK = {"C8": "201/2", "C6": "4/0", "C4": "3/5", "B7": "3/5"}


def bnr(rules, phase="3", owned="3", cash=0, holdings=None, operated=True, **options):
    table = Table(rules, phase, tiles=TRACK, **options)
    holdings = holdings or {A: 5, B: 1, POOL: 2}
    return table.corporation("BNR", holdings, "C8", cash, owned, 90, operated)


@both_presets
def test_a_run_is_priced_by_the_checker_whatever_is_claimed(rules):
    game = bnr(rules, owned="3P").turn("BNR", "run")
    assert refused(game, "run 3: C8 C6; claim 500") == "9.11"
    assert refused(game, "run 3 via C6 C4") == "9.2"
    assert refused(game, "run 4: C8 C6") == "9.1"
    assert refused(game, "pass") == "6.2"
    assert play(game.copy(), "run 3: Brussels, Rotterdam; pullman Brussels").state.revenue == 80
    assert play(game, "run best").state.revenue == 90


def test_last_turns_run_is_offered_again():
    game = play(bnr(STANDARD).turn("BNR", "run"), "run 3: C8 C6", "payout")
    assert texts(pass_until(game, "run")) == ["run best", "run 3 via C8 C6", "run none"]
    assert game.status()["last_run"]["revenue"] == 40


def test_without_hints_the_best_run_is_neither_offered_nor_told():
    game = bnr(STANDARD, options=["no hints"]).turn("BNR", "run")
    assert (texts(game), game.status()["best_run"]) == (["run none"], None)
    assert refused(game, "run best") == "2.3"
    assert "60" not in " ".join(play(game, "run 3: C8 C6").log)
    assert game.runs()[0].best == 60


@every_preset
@pytest.mark.parametrize(
    ("revenue", "kind", "cash", "price"),
    [
        (90, "payout", (45, 9, 18), 100),
        (80, "payout", (40, 8, 16), 90),
        (90, "half", (25, 5, 50), 90),
        (170, "half", (45, 9, 98), 100),
        (90, "withhold", (0, 0, 90), 82),
    ],
)
def test_a_dividend_pays_the_holders_and_moves_the_price(rules, revenue, kind, cash, price):
    game = bnr(rules, cash=0).turn("BNR", "dividend", revenue=revenue)
    state = play(game, kind).state
    assert (state.cash[A] - 450, state.cash[B] - 450, state.cash["BNR"]) == cash
    assert state.price("BNR") == price


@every_preset
def test_the_extra_trains_are_sold_in_order(rules):
    extras = ["extra_three_train", "second_extra_three_train", "extra_four_train"]
    state = bnr(rules, "2", options=extras).turn("BNR").state.copy()
    sold = []
    while (train := depot.stock(state, BANK)[0]).name != "5":
        sold.append(f"{train.name}-{train.copy}")
        depot.take(state, BANK, train)
    assert sold == [f"3-{n}" for n in range(7)] + [f"4-{n}" for n in range(5)]
    assert refused(bnr(rules, cash=900, options=extras).turn("BNR", "train"), "buy 4") == "10.2"


def first_four(rules):
    table = bnr(rules, cash=400).minor("1", B, trains="33").minor("4", B, trains="2P")
    table.state.trains_sold["3"] = 5
    table.state.pool_trains = (Train("2", 9),)
    return play(table.turn("BNR", "train"), "buy 4")


@every_preset
def test_a_new_phase_rusts_trains_everywhere_and_frees_lone_pullmans(rules):
    game = first_four(rules)
    assert (game.position().phase, trains(game, "4"), pool_trains(game)) == ("4", "", "P")


@pytest.mark.parametrize(("rules", "passes", "then"), [(STANDARD, 0, "train"), (SITE, 2, "track")])
def test_when_excess_trains_are_discarded(rules, passes, then):
    game = play(first_four(rules), *["pass"] * passes)
    assert (game.acting, texts(game)) == (B, ["discard 3-train from minor 1"])
    assert refused(game, "pass") == "10.5"
    assert play(game, "discard 3").state.step == then


@every_preset
def test_a_trade_needs_the_other_presidents_agreement(rules):
    game = bnr(rules, cash=70).minor("1", B, trains="2").turn("BNR", "train")
    assert texts(game) == ["buy 2-train from minor 1 for 1 (up to 70) agreed", "pass"]
    assert game.consenters("buy 2 from 1 for 5") == (B,)
    offers = ("5", "0 agreed", "71 agreed")
    assert [refused(game, f"buy 2 from 1 for {offer}") for offer in offers] == ["10.3"] * 3
    with pytest.raises(InputError, match="needs a price"):
        game.apply("buy 2 from 1")
    assert play(game, "buy 2 from 1 for 70 agreed").state.cash["1"] == 70


@pytest.mark.parametrize(
    ("rules", "options", "outside"),
    [(STANDARD, [], True), (STANDARD, ["pullman_in_limit"], False), (SITE, [], False)],
)
def test_whether_a_pullman_counts_and_may_be_discarded(rules, options, outside):
    full = bnr(rules, "4", "334", cash=500, options=options).turn("BNR", "train")
    assert texts(full, "buy") == ["buy Pullman from bank for 100"] * outside
    owner = bnr(rules, "4", "34P", cash=500, options=options).turn("BNR", "pullman")
    assert bool(texts(owner, "discard")) != outside


@pytest.mark.parametrize(("rules", "kept"), [(STANDARD, "33P"), (SITE, "33PP")])
def test_only_the_site_lets_an_exchange_leave_two_pullmans(rules, kept):
    table = Table(rules, "3").minor("9", A, trains="3P")
    table.corporation("BNR", {B: 3}, "J5-1", trains="3P", operated=False)
    assert trains(play(table.stock_round(), "exchange 9 BNR"), "BNR") == kept


@every_preset
def test_issuing_and_redeeming(rules):
    game = bnr(rules, cash=100, holdings={A: 3, POOL: 3}).turn("BNR", "issue")
    assert texts(game) == ["pass", "issue 1", "issue 2", "redeem 1"]
    assert refused(game, "issue 3") == "10.11"
    issued, redeemed = play(game.copy(), "issue 2").state, play(game, "redeem 1").state
    assert (issued.cash["BNR"], issued.price("BNR")) == (280, 75)
    assert (redeemed.cash["BNR"], redeemed.price("BNR")) == (10, 90)


@pytest.mark.parametrize(("rules", "offered"), [(STANDARD, ["redeem 1"]), (SITE, [])])
def test_a_first_turn_has_no_issue_and_on_the_site_no_redemption(rules, offered):
    game = bnr(rules, cash=100, operated=False).turn("BNR", "issue")
    assert texts(game, "issue") + texts(game, "redeem") == offered


@both_presets
@pytest.mark.parametrize(("bank", "ends"), [(90, False), (89, True)])
def test_the_bank_breaks_below_zero_and_the_set_is_played_out(rules, bank, ends):
    table = bnr(rules)
    table.state.pay(BANK, C, table.state.cash[BANK] - bank, "dividend", "")
    game = play(table.turn("BNR", "dividend", revenue=90), "withhold")
    while game.state.round == "operating" and not game.finished:
        game.apply("run none" if game.state.step == "run" else "pass")
    assert (game.finished, game.state.operating_number) == (ends, 2 * ends)


def test_an_agreed_end_scores_cash_and_shares_and_ties_share_the_win():
    game = bnr(STANDARD, holdings={A: 2, B: 2}).minor("1", C, 900).stock_round()
    assert (game.consenters("end"), refused(game, "end")) == ((B, C), "13.4")
    result = play(game, "end agreed").status()["result"]
    assert result == {"worth": {"A": 630, "B": 630, "C": 450}, "winners": ["A", "B"]}
