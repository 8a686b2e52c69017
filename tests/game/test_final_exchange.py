import pytest

from revenue.board.rules import SITE, STANDARD
from revenue.game.actions import BANK, POOL, TREASURY
from tests.game.tables import (
    A,
    B,
    C,
    D,
    Table,
    every_preset,
    play,
    pool_trains,
    refused,
    texts,
    tokens,
    trains,
)


def beside(rules, holdings, owned="5", **options):
    """A's minor 9 shares Berlin with BNR; C's far-off minor 15 keeps the round open."""
    table = Table(rules, "5", **options).minor("9", A, 50, "3").minor("15", C)
    return table.corporation("BNR", holdings, "J5-1", cash=10, trains=owned)


def close_last(game):
    return play(game, "pass" if game.rules == SITE else "close 15")


@every_preset
def test_a_treasury_share_comes_first_and_brings_the_assets(rules):
    game = beside(rules, {B: 5, POOL: 2}).final_exchange()
    assert texts(game) == ["exchange 9 BNR from treasury"]
    assert refused(game, "exchange 9 BNR from pool") == "12.5"
    assert refused(game, "close 9") == "12.3"
    game.apply("exchange 9 BNR")
    assert (game.state.cash["BNR"], trains(game, "BNR")) == (60, "53")
    assert (game.acting, texts(game)) == (B, ["token J5-0", "pass"])


@every_preset
def test_a_pool_share_brings_the_corporation_nothing(rules):
    game = beside(rules, {B: 6, POOL: 4}).final_exchange()
    bank = game.state.cash[BANK]
    state = play(game, "exchange 9 BNR").state
    assert (state.shares(A, "BNR"), state.cash["BNR"], state.cash[BANK]) == (1, 10, bank + 50)
    assert (pool_trains(game), tokens(game, "BNR"), state.actor) == ("3", ["J5-1"], C)


@pytest.mark.parametrize(("rules", "move"), [(STANDARD, "exchange 9 BNR"), (SITE, "pass")])
def test_a_sold_out_corporation_gives_no_share(rules, move):
    game = beside(rules, {B: 6, C: 4}).final_exchange()
    assert texts(game) == [move]
    assert (play(game, move).state.shares(A, "BNR"), pool_trains(game)) == (0, "3")


@pytest.mark.parametrize(("rules", "kept", "pool"), [(STANDARD, "53P", ""), (SITE, "53", "P")])
def test_whether_the_pullman_makes_way(rules, kept, pool):
    game = play(beside(rules, {B: 5}, "5P").final_exchange(), "exchange 9 BNR")
    assert (trains(game, "BNR"), pool_trains(game), game.state.step) == (kept, pool, "replace")


@every_preset
def test_excess_trains_wait_for_the_end_of_the_round(rules):
    game = play(beside(rules, {B: 5}, "54").final_exchange(), "exchange 9 BNR", "pass")
    assert (trains(game, "BNR"), game.state.step) == ("543", "exchange")
    assert (close_last(game).state.step, game.acting) == ("discard", B)
    game.apply("discard 3")
    assert (game.state.step, game.acting) == ("shares", A)


@every_preset
def test_an_exchange_may_float_a_corporation_and_change_its_president(rules):
    table = beside(rules, {B: 2, A: 2})
    state = play(table.final_exchange(), "exchange 9 BNR").state
    assert (state.shares(TREASURY, "BNR"), state.shares(POOL, "BNR")) == (0, 5)
    assert (state.cash["BNR"], state.price("BNR")) == (560, 100)
    assert (state.presidents["BNR"], state.seat_of(state.actor)) == (A, A)


@pytest.mark.parametrize(("rules", "step"), [(STANDARD, "exchange"), (SITE, "replace")])
def test_without_a_spare_token_only_the_site_asks(rules, step):
    table = Table(rules, "5").minor("9", A).minor("15", C)
    table.corporation("BNR", {B: 5}, "J5-1 D3 D7 E6 F9")
    game = play(table.final_exchange(), "exchange 9 BNR")
    assert (game.state.step, texts(game, "token")) == (step, [])


def test_unconnected_minors_close_one_a_turn_from_the_buyer_of_the_five():
    game = Table(STANDARD, "5").minor("1", A).minor("2", B).minor("4", B).final_exchange(buyer=B)
    assert (game.acting, texts(game)) == (B, ["close 2", "close 4"])
    assert [refused(game, "pass"), refused(game, "close 1")] == ["12.2", "12.3"]
    play(game, "close 2", "close 1", "close 4")
    assert (game.state.round, game.acting) == ("stock", A)


def test_on_the_site_one_pass_closes_all_unless_one_can_be_exchanged():
    game = beside(SITE, {B: 5}).minor("1", A).minor("2", A).final_exchange()
    assert refused(game, "pass") == "12.3"
    play(game, "exchange 9 BNR", "pass", "pass", "pass")
    assert (game.state.minors(), game.state.round) == ([], "stock")


@pytest.mark.parametrize(("rules", "starter"), [(STANDARD, C), (SITE, D)])
def test_who_starts_after_a_bankruptcy(rules, starter):
    table = Table(rules, "5", players="ABCD").minor("1", A).minor("2", C).minor("4", D)
    table.state.bankrupt = frozenset([B])
    assert table.final_exchange(buyer=C).acting == starter


@every_preset
def test_the_round_is_left_out_without_minors_or_after_the_bank_broke(rules):
    assert Table(rules, "5").final_exchange().state.round == "stock"
    table = beside(rules, {B: 5})
    table.state.bank_broken = True
    assert table.final_exchange().status()["end"] == "bank"


@every_preset
def test_a_bank_that_breaks_in_the_exchange_leaves_one_more_set(rules):
    table = beside(rules, {B: 2, A: 2})
    table.state.pay(BANK, C, table.state.cash[BANK] - 499, "dividend", "")
    game = close_last(play(table.final_exchange(), "exchange 9 BNR", "pass"))
    assert game.state.bank_broken
    while not game.finished:
        game.apply("pass" if "pass" in texts(game) else game.legal_actions()[0])
    assert (game.state.round_name, game.state.ending) == ("OR 3.2", "bank")
