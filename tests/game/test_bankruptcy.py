"""Forced purchases, emergency sales and bankruptcy. The bank's next train is a 4 at 300."""

import re

import pytest

from revenue.board.rules import SITE, STANDARD
from revenue.game import flow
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
    under_revision,
)

TRACK = {"C8": "201/2", "C6": "4/0"}


def trainless(rules, holdings=None, treasury=150, own=0, players="ABC", tiles=TRACK):
    table = Table(rules, "4", players, cash=[own], tiles=tiles)
    return table.corporation("BNR", holdings or {A: 2, POOL: 5}, "C8", cash=treasury)


def buying(table, waiting=()):
    return table.turn("BNR", "train", waiting)


@every_preset
def test_the_president_pays_the_shortfall_and_the_pullman_is_not_on_offer(rules):
    game = buying(trainless(rules, own=200))
    assert texts(game) == ["buy 4-train from bank for 300"]
    assert [refused(game, text) for text in ("buy P", "pass", "bankrupt")] == [
        "10.6",
        "10.8",
        "11.1",
    ]
    game.apply("buy 4")
    assert (game.state.cash[A], game.state.cash["BNR"], trains(game, "BNR")) == (50, 0, "4")
    assert texts(buying(trainless(rules, own=149))) == ["bankrupt"]


@pytest.mark.parametrize(("rules", "forced"), [(STANDARD, True), (SITE, False)])
def test_only_the_site_spares_a_corporation_without_a_route(rules, forced):
    table = trainless(rules, own=200, tiles={"D3": "201/3"})
    assert ("pass" not in texts(buying(table.minor("1", B, trains="3")))) == forced


def test_a_route_to_a_port_runs_but_forces_no_purchase_on_the_site():
    table = Table(SITE, "4", tiles={"D3": "201/3"}).corporation("BNR", {A: 5}, "D3", cash=300)
    assert "pass" in texts(buying(table))
    table = Table(SITE, "4", tiles={"D3": "201/3"}).minor("12", A, trains="3")
    assert table.turn("12", "run").state.step == "run"


@pytest.mark.parametrize(("rules", "top", "dearer"), [(STANDARD, 250, 0), (SITE, 300, 1)])
def test_help_when_the_cheapest_train_is_affordable(rules, top, dearer):
    table = trainless(rules, treasury=250, own=500).minor("1", A, trains="4")
    table.state.pool_trains = (Train("3", 0),)
    game = buying(table)
    assert texts(game, "buy 4-train from minor") == [
        f"buy 4-train from minor 1 for 1 (up to {top})"
    ]
    assert len(texts(game, "buy 4-train from bank")) == dearer


@both_presets
def test_help_goes_only_to_the_cheapest_train_or_a_trade_up_to_its_price(rules):
    table = trainless(rules, own=500).minor("1", A, trains="3")
    table.state.pool_trains = (Train("3", 0),)
    game = buying(table)
    assert [refused(game, "buy 4"), refused(game, "buy 3 from 1 for 201")] == ["10.9", "10.9"]
    assert play(game, "buy 3 from 1 for 200").state.cash[A] == 450


@every_preset
def test_an_emergency_sale_is_no_larger_than_needed_and_keeps_the_presidency(rules):
    table = trainless(rules, {A: 4, B: 3}).corporation("DR", {B: 5, A: 4}, "D3")
    game = buying(table)
    assert sorted(texts(game)) == ["sell BNR 1", "sell DR 1", "sell DR 2"]
    assert [refused(game, "sell DR 3"), refused(game, "sell BNR 2")] == ["10.10", "10.10"]
    assert refused(play(game, "sell DR 2"), "sell BNR 1") == "10.10"
    assert play(game, "buy 4").state.cash[A] == 50


@pytest.mark.parametrize(
    ("rules", "trades"),
    [(STANDARD, []), (SITE, ["buy 4-train from DR for 251 (up to 300) agreed"])],
)
def test_trades_after_an_emergency_sale(rules, trades):
    table = trainless(rules).corporation("DR", {B: 5, A: 4}, "D3", trains="4")
    assert texts(play(buying(table), "sell DR 2"), "buy 4-train from DR") == trades


@every_preset
def test_those_who_wait_are_sorted_again_after_a_sale(rules):
    table = trainless(rules).corporation("DR", {B: 5, A: 2}, "D3")
    table.corporation("FS", {B: 5}, "D7", price=90)
    assert play(buying(table, ["DR", "FS"]), "sell DR 2").state.waiting == ("FS", "DR")


@every_preset
def test_a_corporation_without_an_heir_closes_and_can_start_afresh(rules):
    table = trainless(rules, {A: 2, B: 2, POOL: 5}, own=20).minor("1", A, 70, "3")
    table.corporation("DR", {A: 2, B: 1, C: 1, POOL: 5}, "D3", cash=90, trains="4P")
    game = play(buying(table.minor("4", C), ["DR"]), "bankrupt")
    state = game.state
    assert set(game.position().companies) == {"BNR", "4"}
    assert (pool_trains(game), state.waiting, state.worth(A)) == ("34P", (), 0)
    assert (state.cash["BNR"], game.acting, state.step) == (170, B, "train")
    assert sum(state.cash.values()) == 12_000
    pass_until(play(game, "buy 3"), "shares", C)
    assert game.status()["priority"] == "B"
    state = play(game, "par DR 70", "exchange 4 DR").state
    assert [state.shares(holder, "DR") for holder in (B, C, POOL)] == [0, 3, 0]


@every_preset
def test_the_operating_corporation_closes_too_and_the_bank_takes_the_cash(rules):
    table = trainless(rules, {A: 3, B: 1}, treasury=10, own=20)
    table.corporation("DR", {B: 5}, "D3")
    game = buying(table, ["DR"])
    bank = game.state.cash[BANK]
    state = play(game, "bankrupt").state
    assert (state.operating, "BNR" in state.presidents) == ("DR", False)
    assert state.cash[BANK] == bank + 30


@every_preset
def test_the_bankrupt_first_sells_what_can_be_sold(rules):
    table = trainless(rules, {A: 2, B: 2, POOL: 5}, treasury=0)
    state = play(buying(table.corporation("DR", {B: 4, A: 3, POOL: 3}, "D3")), "bankrupt").state
    assert (state.price("DR"), state.shares(POOL, "DR"), state.cash["BNR"]) == (82, 6, 200)


@every_preset
def test_the_heir_may_go_bankrupt_too_and_the_last_player_wins(rules):
    table = trainless(rules, {A: 2, B: 2, POOL: 5}, treasury=0)
    table.state.pay(B, BANK, 450, "dividend", "")
    game = play(buying(table), "bankrupt", "bankrupt")
    assert (game.finished, game.acting, game.legal_actions()) == (True, None, [])
    assert game.status()["result"] == {"worth": {"A": 0, "B": 0, "C": 450}, "winners": ["C"]}
    assert (game.status()["end"], refused(game, "pass")) == ("bankruptcy", "13")


@every_preset
def test_heirs_who_tie_follow_clockwise(rules):
    table = Table(rules, "4", cash=[0, 0, 0], tiles=TRACK)
    table.corporation("BNR", {B: 2, A: 2, C: 2}, "C8")
    assert play(buying(table), "bankrupt").state.presidents["BNR"] == C


@pytest.mark.parametrize(("rules", "kept"), [(STANDARD, 0), (SITE, 2)])
def test_on_the_site_singles_from_a_swap_stay_with_the_bankrupt(rules, kept):
    state = play(buying(trainless(rules, {A: 4, B: 4}, treasury=0)), "bankrupt").state
    assert (state.presidents["BNR"], state.shares(B, "BNR")) == (B, 4)
    assert (state.shares(A, "BNR"), state.worth(A)) == (kept, 100 * kept)


@pytest.mark.parametrize(("rules", "survives"), [(STANDARD, True), (SITE, False)])
def test_on_the_site_a_presidents_certificate_left_in_the_pool_resets(rules, survives):
    table = trainless(rules, {A: 4, B: 2, POOL: 4}, treasury=0)
    table.state.sold_in_turn = frozenset(["BNR"])
    assert ("BNR" in play(buying(table), "bankrupt").state.corporations) == survives


@every_preset
def test_a_game_in_which_nobody_can_ever_act_again_ends(rules):
    game = play(buying(trainless(rules)), "bankrupt")
    assert (game.status()["end"], game.status()["result"]["winners"]) == ("deadlock", ["B", "C"])


def short_of_110(rules):
    """A's three shares of DR bring 70 each."""
    table = trainless(rules, treasury=190).corporation("DR", {B: 4, A: 3}, "D3", price=70)
    return buying(table)


@every_preset
def test_a_block_too_small_to_raise_the_price_is_refused(rules):
    game = short_of_110(rules)
    assert texts(game) == ["sell DR 2"] and refused(game, "sell DR 1") == "10.10"
    assert texts(play(game, "sell DR 2"), "buy") == ["buy 4-train from bank for 300"]


def test_a_small_block_is_fine_while_another_corporation_makes_up_the_rest():
    table = trainless(STANDARD, treasury=190).corporation("DR", {B: 4, A: 3}, "D3", price=70)
    game = play(buying(table.corporation("FS", {B: 4, A: 1}, "E18")), "sell DR 1")
    assert texts(game) == ["sell FS 1"]


def test_an_old_save_may_hold_a_block_that_was_too_small():
    assert texts(under_revision(1, short_of_110(STANDARD), "sell DR 1")) == ["bankrupt"]


@pytest.mark.parametrize(
    ("own", "told"),
    [(200, "must buy a train$"), (100, "lacks 50"), (0, "or its president goes bankrupt")],
)
def test_the_prompt_offers_no_pass_where_there_is_none(own, told):
    table = trainless(STANDARD, own=own).corporation("DR", {B: 4, A: 1}, "D3")
    assert re.search(told, str(flow.prompt(buying(table).state)))


def test_an_8_train_has_its_article():
    table = Table(STANDARD, "8").corporation("BNR", {A: 5}, "C8", cash=800)
    assert "BNR buys an 8-train from the bank for 800" in play(buying(table), "buy 8").log
