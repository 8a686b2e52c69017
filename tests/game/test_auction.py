import pytest

from revenue import Game
from revenue.game.actions import Bid
from tests.game.tables import A, B, C, D, every_preset, play, refused, texts, tokens


def auction(rules, *cash):
    game = Game.new(list("ABCD"), rules=rules)
    game.state.cash.update(enumerate(cash))
    return game


@every_preset
def test_those_who_declined_may_bid_once_it_is_opened(rules):
    game = play(auction(rules), "choose 7", "pass", "pass", "bid 100")
    for seat, price in ((A, 105), (B, 110), (C, 115)):
        assert game.acting == seat
        game.apply(f"bid {price}")
    assert game.acting == D


@every_preset
def test_a_bid_of_all_ones_cash_wins(rules):
    game = play(auction(rules, 120), "bid 7 100", "bid 105", "pass", "pass", "bid 120", "pass")
    assert (game.state.presidents["7"], game.state.cash[A], game.acting) == (A, 0, B)


@every_preset
def test_a_player_who_cannot_raise_drops_out(rules):
    game = play(auction(rules, 120), "bid 7 100", "bid 105", "pass", "pass", "bid 120", "bid 125")
    assert (game.state.presidents["7"], game.state.cash[B]) == (B, 225)


@every_preset
def test_a_minor_that_nobody_can_pay_for_is_free(rules):
    game = play(auction(rules, 5, 0, 5, 0), "choose 7")
    assert (game.state.presidents["7"], game.state.cash[A], game.acting) == (A, 5, B)
    assert tokens(game, "7") == ["J5-1"]
    assert refused(game, "pass") == "3.1"


@every_preset
def test_the_offer_falls_by_ten_a_lap_from_the_chooser(rules):
    game = play(auction(rules), "choose 7", *["pass"] * 8)
    assert (game.acting, texts(game)) == (B, ["bid 7 80", "pass"])
    assert refused(game, "bid 100") == "3.4"
    assert play(game, "bid 80").state.cash[B] == 270


@pytest.mark.parametrize(
    ("action", "rule"),
    [("bid 100", "3.2"), ("bid 107", "3.2"), ("bid 355", "3.2"), ("bid 8 105", "3.1")],
)
def test_bad_bids(action, rule):
    assert refused(play(auction("standard"), "bid 7 100"), action) == rule


def test_a_free_price_is_listed_as_a_range():
    game = play(auction("standard", 350, 232), "bid 7 100")
    bid = game.legal_actions()[0]
    assert (bid, bid.up_to, str(bid)) == (Bid("7", 105), 230, "bid 7 105 (up to 230)")
    assert game.status()["choices"][0]["template"] == "bid 7 {price}"


@pytest.mark.parametrize(("rules", "priority"), [("standard", "A"), ("18xx.games", "D")])
def test_priority_after_the_auction(rules, priority):
    game = play(auction(rules, 0, 0, 0, 0), *(f"choose {minor}" for minor in range(1, 16)))
    assert (game.status()["round"], game.status()["priority"]) == ("OR 1.1", priority)
