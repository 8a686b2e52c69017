import pytest

from revenue.board.rules import CORPORATIONS, SITE, STANDARD
from revenue.game import market
from revenue.game.actions import POOL, TREASURY
from tests.game.tables import (
    A,
    B,
    C,
    Table,
    both_presets,
    every_preset,
    pass_until,
    play,
    refused,
    texts,
    tokens,
    trains,
)

HOMES = ["B17", "B19", "D3", "D7", "D13", "D19", "E6", "E18"]


def berlin(rules, **options):
    table = Table(rules, "3", **options).minor("7", A, 30, "2").minor("9", A, 50, "2")
    return table.minor("1", B).minor("2", C)


@every_preset
def test_both_berlin_tokens_may_stay_until_the_brown_tile(rules):
    game = play(berlin(rules).stock_round(), "par BNR 100", "exchange 7 BNR")
    play(pass_until(game, "shares", A), "exchange 9 BNR")
    assert texts(game) == ["token J5-0", "pass"]
    assert tokens(play(game.copy(), "pass"), "BNR") == ["J5-1"]
    assert tokens(play(game, "token J5-0"), "BNR") == ["J5-1", "J5-0"]
    assert (game.state.cash["BNR"], trains(game, "BNR")) == (180, "22")

    table = Table(rules, "5", tiles={"J5": "581/0"}).corporation("BNR", {A: 6}, "J5-0 J5-2")
    game = play(table.turn("BNR"), "lay J5 584/0")
    assert (tokens(game, "BNR"), game.state.spare_tokens("BNR")) == (["J5"], 4)


@every_preset
def test_an_exchange_may_go_over_60_percent_until_the_corporation_has_operated(rules):
    table = berlin(rules).corporation("DR", {B: 3, A: 2}, "D3", trains="3")
    table.corporation("BNR", {A: 6}, "K14-0", cash=300, trains="3", operated=False)
    table.state.add_token("BNR", table.state.tokens("7")[0])
    table.state.close_company("7")
    game = table.stock_round()
    assert refused(game, "buy BNR") == "5.7"
    play(game, "exchange 9 BNR", "pass")
    assert "pass" in texts(pass_until(game, "shares", A))
    pass_until(pass_until(game, "track"), "shares", A)
    assert game.state.shares(A, "BNR") == 7
    assert [refused(game, "pass"), refused(game, "buy DR")] == ["5.8", "5.8"]
    assert "pass" in texts(play(game, "sell BNR 1"))


@pytest.mark.parametrize(("rules", "first"), [(STANDARD, "sell BNR 2"), (SITE, "sell BNR 1")])
def test_how_much_of_an_excess_must_be_sold(rules, first):
    game = Table(rules, "3").corporation("BNR", {A: 8}, "D3").minor("1", A).stock_round()
    assert texts(game, "sell")[0] == first
    assert ("pass" in texts(game)) == (rules == SITE)


def test_an_excess_of_certificates_cannot_be_dodged_by_small_blocks():
    table = Table(STANDARD, "3", players="ABCDEF").corporation("BNR", {A: 5}, "D3")
    for minor in range(1, 10):
        table.minor(str(minor), A)
    game = table.stock_round()
    assert texts(game) == ["sell BNR 2", "sell BNR 3"]
    assert refused(game, "sell BNR 1") == "5.8"


@pytest.mark.parametrize(("rules", "may_buy"), [(STANDARD, False), (SITE, True)])
def test_whether_minors_are_certificates(rules, may_buy):
    table = Table(rules, "3", players="ABCDEF").corporation("BNR", {A: 3}, "D3")
    for minor in range(1, 10):
        table.minor(str(minor), A)
    assert bool(texts(table.stock_round(), "buy")) == may_buy


@pytest.mark.parametrize(("rules", "may_found"), [(STANDARD, True), (SITE, False)])
def test_the_site_wants_room_for_two_certificates_to_found(rules, may_found):
    table = Table(rules, "3", players="ABCDEF").minor("2", A)
    table.corporation("BNR", {A: 6}, "D3").corporation("DR", {A: 5 + (rules == SITE)}, "D7")
    assert bool(texts(table.stock_round(), "par")) == may_found


@every_preset
def test_a_sale_pays_the_old_price_and_bars_buying_back(rules):
    game = play(Table(rules, "3").corporation("BNR", {A: 6}, "D3").minor("1", A).stock_round())
    game.apply("sell BNR 2")
    assert (game.state.cash[A], game.state.price("BNR")) == (650, 82)
    assert [refused(game, "sell BNR 1"), refused(game, "buy BNR")] == ["5.3", "5.6"]


@every_preset
def test_what_cannot_be_sold(rules):
    table = Table(rules, "3").corporation("BNR", {A: 3, B: 1}, "D3")
    table.corporation("DR", {B: 3, A: 2, POOL: 4}, "D7")
    game = table.corporation("FS", {A: 5}, "D13", operated=False).stock_round()
    assert texts(game, "sell") == ["sell BNR 1", "sell DR 1"]
    rules_cited = [refused(game, f"sell {sale}") for sale in ("BNR 2", "DR 2", "FS 1", "BNR 0")]
    assert rules_cited == ["5.5", "5.4", "5.3", "5.3"]


@every_preset
def test_selling_half_the_presidents_certificate(rules):
    table = Table(rules, "3").corporation("BNR", {A: 3, C: 2, B: 2, POOL: 1}, "D3")
    state = play(table.stock_round(), "sell BNR 2").state
    assert state.presidents["BNR"] == B
    held = [state.certificates(holder, "BNR") for holder in (A, B, POOL)]
    assert held == [(6,), (0,), (1, 4, 5)]


@every_preset
def test_only_a_strictly_larger_holding_takes_the_presidency(rules):
    game = play(Table(rules, "3").corporation("BNR", {B: 2, A: 1}, "D3").stock_round(), "buy BNR")
    assert game.state.presidents["BNR"] == B
    play(pass_until(game, "shares", A), "buy BNR")
    assert (game.state.presidents["BNR"], game.state.certificates(B, "BNR")) == (A, (1, 2))


@every_preset
def test_the_round_ends_with_priority_and_a_rise_for_what_is_sold_out(rules):
    table = Table(rules, "3").corporation("BNR", {B: 5, A: 4}, "D3", trains="3")
    game = pass_until(play(table.stock_round(), "pass", "buy BNR"), "track")
    assert (game.status()["priority"], game.state.price("BNR")) == ("C", 110)


@every_preset
def test_from_phase_5_a_corporation_starts_anywhere_and_floats_with_all_its_capital(rules):
    game = play(Table(rules, "5").stock_round(), "par GSR 100")
    assert refused(game, "token Lille") == "8.3"
    play(game, "token Frankfurt", "buy GSR", "buy GSR", "buy GSR")
    state = game.state
    assert (state.cash["GSR"], state.price("GSR"), tokens(game, "GSR")) == (900, 100, ["F9"])
    assert (state.shares(TREASURY, "GSR"), state.shares(POOL, "GSR")) == (0, 5)


@every_preset
def test_founding_takes_a_minor_before_phase_5(rules):
    table = Table(rules, "3").corporation("BNR", {B: 5}, "D3")
    assert refused(table.stock_round(), "par DR 100") == "5.11"


@pytest.mark.parametrize(("rules", "more"), [(STANDARD, []), (SITE, ["token J5-1"])])
def test_the_site_lets_a_founder_start_beside_a_minor(rules, more):
    table = Table(rules, "3").minor("7", A).minor("9", B).lay("J5", "581/0")
    game = play(table.stock_round(), "par BNR 70")
    assert texts(game) == ["exchange 7 BNR", *more]
    for action in more:
        state = play(game, action).state
        assert (state.shares(A, "BNR"), state.minors(A)) == (2, ["7"])


@every_preset
def test_an_exchange_needs_a_connection_and_a_corporation_that_has_not_operated(rules):
    table = Table(rules, "3").minor("9", A).corporation("BNR", {B: 3}, "J5-1")
    game = table.corporation("DR", {B: 3}, "D3", operated=False).stock_round()
    assert [refused(game, f"exchange 9 {name}") for name in ("BNR", "DR")] == ["5.13", "5.13"]


@pytest.mark.parametrize(("rules", "listed"), [(STANDARD, 1), (SITE, 2)])
def test_the_site_exchanges_for_a_pool_share_too(rules, listed):
    table = Table(rules, "3").minor("9", A)
    table.corporation("BNR", {B: 3, POOL: 1}, "J5-1", operated=False)
    assert len(texts(table.stock_round(), "exchange")) == listed


@both_presets
def test_excess_trains_go_before_the_token_is_decided(rules):
    table = Table(rules, "4").minor("9", A, trains="4")
    table.corporation("BNR", {B: 3}, "J5-1", trains="333", operated=False)
    game = play(table.stock_round(), "exchange 9 BNR")
    assert (game.acting, game.state.step) == (B, "discard")
    assert play(game, "discard 3").state.step == "replace"


@pytest.mark.parametrize(("rules", "price"), [(STANDARD, 220), (SITE, 225)])
def test_the_disputed_cells_of_the_chart(rules, price):
    chart = Table(rules).stock_round().status()["market"]
    assert chart[0][10] == chart[1][11] == price


def test_markers_turn_at_the_edges_of_the_chart():
    assert [market.right((2, 10)), market.right((0, 16))] == [(1, 10), (0, 16)]
    assert [market.left((2, 0)), market.left((6, 0))] == [(3, 0), (6, 0)]
    assert [market.down((2, 7), 3), market.up((0, 3))] == [(3, 7), (0, 3)]


def test_price_order_is_price_then_column_then_arrival():
    table = Table(STANDARD, "3")
    for name, home, cell in zip(
        CORPORATIONS, HOMES, [(0, 2), (2, 4), (2, 4), (0, 3)], strict=False
    ):
        table.corporation(name, {A: 2}, home, price=cell)
    assert table.state.by_price() == ["RBSR", "DR", "FS", "BNR"]
