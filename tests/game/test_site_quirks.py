"""One test for each way in which the site's engine was found to differ from a plain reading."""

import pytest

from revenue import IllegalAction
from revenue.board.reach import reach
from revenue.board.rules import SITE, STANDARD
from revenue.game.actions import BANK, POOL, Par, Pass, Sell
from revenue.game.move import Move
from revenue.site.limits import check_playable
from revenue.site.writing import write_move
from tests.game.tables import (
    A,
    B,
    C,
    D,
    Table,
    pass_until,
    play,
    refused,
    texts,
    trains,
    under_revision,
)

TRACK = {"C8": "201/2", "C6": "4/0"}


def pool_share(rules):
    table = Table(rules, "5").minor("1", A).minor("2", A).minor("15", B)
    return table.corporation("BNR", {B: 5, POOL: 5}, "A10-1").final_exchange()


def test_after_a_pool_share_the_same_player_moves_again():
    assert play(pool_share(SITE), "exchange 1 BNR").acting == A
    assert play(pool_share(STANDARD), "exchange 1 BNR").acting == B
    assert under_revision(1, pool_share(SITE), "exchange 1 BNR").acting == B


def test_a_pass_that_closes_a_connected_minor_is_followed_only_in_a_record():
    game = pool_share(SITE)
    assert refused(game, "pass") == "12.3"
    game.play(Move(action=Pass(), site={}))
    assert not game.state.minors(A) and "must be exchanged with BNR" in game.warnings()[0]


def test_a_starter_counted_past_the_last_solvent_player_is_one_further_on():
    table = Table(SITE, "5", "ABCD").minor("1", A).minor("2", C).minor("15", D)
    table.state.bankrupt = frozenset({B})
    assert table.final_exchange(buyer=D).acting == C


def test_with_room_for_one_certificate_the_home_must_lie_beside_the_minor():
    table = Table(SITE, "3", players="ABCDEF").minor("1", A)
    table.corporation("BNR", {A: 6}, "D3").corporation("DR", {A: 6}, "D7")
    game = play(table.stock_round(), "par FS 70")
    assert texts(game) == ["token A10-1"] and refused(game, "exchange 1 FS") == "5.7"


def test_a_founding_that_leaves_no_room_for_the_minors_share_is_followed_only_in_a_record():
    table = Table(SITE, "3", players="ABCDEF").minor("2", A)
    game = table.corporation("BNR", {A: 6}, "D3").corporation("DR", {A: 6}, "D7").stock_round()
    assert refused(game, "par FS 70") == "5.7"
    game.play(Move(action=Par("FS", 70), site={}))
    assert "no room" in game.warnings()[0] and texts(game) == ["exchange 2 FS"]


def test_an_exchange_takes_a_pullman_only_from_the_corporation_that_gets_trains():
    table = Table(SITE, "5").minor("1", A, trains="4").minor("7", A)
    table.corporation("BNR", {B: 5}, "A10-1").corporation("DR", {B: 5}, "J5-0", trains="44P")
    game = play(table.final_exchange(), "exchange 1 BNR", "pass", "exchange 7 DR")
    assert trains(game, "DR") == "44P"


def test_each_of_two_pullmans_may_be_given_up():
    table = Table(SITE, "4").corporation("BNR", {A: 5}, "C8", cash=10, trains="4PP")
    assert trains(play(table.turn("BNR", "pullman"), "discard P", "discard P"), "BNR") == "4"


def test_a_sale_sets_a_least_price_for_the_later_trades_of_the_turn():
    table = Table(SITE, "6", cash=[100], tiles=TRACK).corporation("BNR", {A: 5}, "C8", cash=400)
    table.corporation("DR", {B: 4, A: 1}, "D3", trains="45", price=70)
    game = play(table.turn("BNR", "train"), "sell DR 1", "buy 4 from DR for 100 agreed")
    assert (
        game.state.cash["BNR"] == 300 and refused(game, "buy 5 from DR for 300 agreed") == "10.10"
    )


def failing(holdings, players="ABCD", own=10):
    """A cannot pay for BNR's train, and the pool has no room for a sale."""
    table = Table(SITE, "4", players, cash=[own, 10, 500], tiles=TRACK)
    return table.corporation("BNR", holdings, "C8")


def test_the_sales_of_a_bankrupt_bind_the_new_president():
    table = failing({A: 2, B: 2, POOL: 5}).corporation("DR", {C: 4, A: 1, B: 3}, "D3")
    game = play(table.turn("BNR", "train"), "sell DR 1", "bankrupt")
    assert game.acting == B and not texts(game, "sell DR")


def test_a_whole_presidents_certificate_sold_for_the_price_of_half_is_followed_only_in_a_record():
    table = failing({A: 2, POOL: 5}, own=290).corporation("DR", {A: 2, B: 2}, "D3")
    game = table.turn("BNR", "train")
    assert texts(game, "sell DR") == ["sell DR 1"] and refused(game, "sell DR 2") == "10.10"
    game.play(Move(action=Sell("DR", 2), site={}))
    assert game.state.shares(A, "DR") == 0 and "a smaller block" in game.warnings()[0]


def test_the_follower_of_a_wiped_out_corporation_is_called_before_prices_reorder_the_rest():
    table = failing({A: 2, POOL: 5}).corporation("DR", {C: 4, A: 2}, "D3")
    table.corporation("FS", {B: 5}, "E18", price=90)
    game = play(table.turn("BNR", "train", ["DR", "FS"]), "bankrupt")
    assert (game.state.price("DR"), game.state.operating) == (82, "DR")


def test_wiped_out_corporations_put_their_trains_in_the_pool_in_the_sites_order():
    table = failing({A: 2, POOL: 5})
    table.corporation("DR", {A: 2, POOL: 5}, "D3", trains="3", price=70)
    table.corporation("FS", {A: 2, POOL: 5}, "E18", trains="3")
    table.minor("1", B)
    expected = [*table.state.trains["DR"], *table.state.trains["FS"]]
    state = play(table.turn("BNR", "train"), "bankrupt").state
    assert list(state.pool_trains) == expected and state.wiped_out == ("BNR", "DR", "FS")


def test_a_corporation_founded_anew_is_last_to_lose_its_pullman():
    table = Table(SITE, "4").corporation("BNR", {A: 5}, "C8", trains="44P")
    table.corporation("DR", {B: 5}, "D3", trains="44P").corporation("FS", {C: 5}, "E18", cash=500)
    table.state.trains_sold["4"], table.state.wiped_out = 4, ("BNR",)
    expected = [table.state.trains[name][-1] for name in ("DR", "BNR")]
    assert list(play(table.turn("FS", "train"), "buy 5").state.pool_trains) == expected


def test_shares_that_the_register_misses_keep_a_corporation_from_being_sold_out():
    table = Table(SITE, "4").corporation("BNR", {A: 4, B: 4, C: 2}, "C8", trains="4")
    table.state.bankrupt = frozenset({C})
    table.state.update("BNR", unregistered=(C, C))
    assert pass_until(table.stock_round(), "track").state.price("BNR") == 100


def test_a_swap_with_the_pool_is_missed_by_the_register():
    table = failing({A: 4, B: 4}).minor("1", C)
    table.state.update("BNR", operated=False)
    state = play(table.turn("BNR", "train"), "bankrupt").state
    assert (state.shares(A, "BNR"), state.registered(A, "BNR")) == (2, 0)


def bankrupt_president():
    """A holds a single before the president's certificate, as one who took over does."""
    table = failing({A: 3, B: 3}).minor("1", C, trains="3")
    held = table.state.corporations["BNR"].certificates
    table.state.update("BNR", certificates={**held, A: held[A][::-1]}, operated=False)
    return play(table.turn("BNR", "train"), "bankrupt")


def test_a_bankrupt_can_be_left_president_and_a_second_bankruptcy_jams_the_game():
    game = bankrupt_president()
    assert (game.state.bankrupt, game.acting, game.state.shares(B, "BNR")) == ({A}, A, 1)
    assert play(game, "bankrupt").state.ending == "deadlock"
    assert write_move(game.history()[-1], [1, 2, 3, 4])["type"] == "end_game"


def test_nobody_can_take_over_from_a_bankrupt_president():
    game = pass_until(play(bankrupt_president(), "buy 3 from 1 for 10 agreed"), "track", "1")
    table = Table(SITE)
    table.state = game.state.copy()
    table.state.operating, table.state.turn = "", B
    table.state.pay(BANK, B, 500, "dividend", "")
    game = pass_until(play(table.stock_round(), "buy BNR from pool"), "shares", B)
    assert not texts(game, "buy BNR") and refused(game, "buy BNR") == "11.8"


def test_a_bankrupt_without_cash_for_the_heir_cannot_be_exported():
    game = play(failing({A: 2, B: 2, POOL: 5}, own=0).turn("BNR", "train"), "bankrupt")
    with pytest.raises(IllegalAction, match="no cash"):
        check_playable(game.history()[-1])


@pytest.mark.parametrize("rules", [SITE, STANDARD])
def test_a_minor_that_reaches_only_hamburg_is_unconnected(rules):
    table = Table(rules, "5", tiles={"J5": "581/0", "I4": "9/2", "H3": "9/2"}).minor("7", A)
    game = table.corporation("BNR", {B: 5}, "C8").final_exchange()
    assert ("G2", 0) in reach(game.position(), "7").nodes
    assert texts(game) == ["pass" if rules == SITE else "close 7"]


@pytest.mark.parametrize(("rules", "over"), [(SITE, True), (STANDARD, False)])
def test_the_site_stops_a_game_at_its_hundredth_set(rules, over):
    table = Table(rules, "3", players="AB").minor("1", A).minor("2", B)
    table.state.set_number = 100
    assert play(table.stock_round(), "pass", "pass").finished == over
