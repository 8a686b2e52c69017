"""`api/turn`: what a turn that has only been entered would lead to."""

from revenue import Game
from tests.game.written import LATE
from tests.web.games import after_auction

KEEP = ["keep_score"]


def _late(*corrections):
    game = Game.from_table(LATE, options=KEEP)
    while not game.operating:
        game.apply("pass")
    for line in corrections:
        game.apply(f"set {game.operating}: {line}")
    return game


def test_each_ending_pays_what_it_shows(api):
    game = _late()
    endings = api("turn", game=game.to_json())["endings"]
    assert [ending["label"] for ending in endings] == ["Pay out", "Pay half", "Withhold"]
    for ending in endings:
        after, payout = game.copy(), ending["payout"]
        after.apply(ending["move"])
        gains = [new.cash - old.cash for old, new in zip(game.seats, after.seats, strict=True)]
        assert gains == payout["players"]
        assert after.corporation(game.operating).price == payout["price"]


def test_a_train_that_needs_the_revenue_is_offered_and_bars_the_payout(api):
    game = _late("trains 8", "cash 790")
    buy = "buy 8-train from bank for 800"
    assert buy in [offer["text"] for offer in api("turn", game=game.to_json())["offers"]]
    endings = api("turn", game=game.to_json(), moves=[buy])["endings"]
    assert [bool(ending["obstacle"]) for ending in endings] == [True, False, False]


def test_an_offer_says_which_dividend_it_counts_on_and_stands_once(api):
    game = _late("trains 8", "cash 700")
    game.apply("move RBSR from Bo to treasury")
    offers = api("turn", game=game.to_json())["offers"]
    details = {offer["label"]: offer.get("detail") for offer in offers}
    assert details["8-train for 800"] == "if it pays half"
    assert details["Issue 1 for 300"] == "if it pays out"
    assert game.corporation("RBSR").price == 270
    trades = [offer for offer in offers if offer["subject"]]
    assert len({offer["subject"] for offer in trades}) == len(trades) > 0


def test_moves_may_be_entered_in_any_order(api):
    game = after_auction(options=KEEP).to_json()
    turn = api("turn", game=game, moves=["run for 50", "lay B9 8/1", "lay B7 58/0"])
    assert (turn["revenue"], turn["best"]["revenue"]) == (50, 90)
    assert turn["endings"][0]["move"] == "1: lay B9 8/1 then lay B7 58/0 then run for 50"


def test_a_forced_purchase_is_explained_and_offered(api):
    turn = api("turn", game=_late("trains none", "cash 700").to_json())
    assert "must buy one" in turn["endings"][0]["obstacle"]
    assert "buy 6-train from pool for 600" in [offer["text"] for offer in turn["offers"]]


def test_no_hints_gives_no_best_run_away(api):
    game = after_auction(options=[*KEEP, "no_hints"]).to_json()
    moves = ["lay B9 8/1", "lay B7 58/0"]
    for entered, revenue in ((moves, 0), ([*moves, "run for 50"], 50)):
        turn = api("turn", game=game, moves=entered)
        assert (turn["revenue"], turn["best"], turn["view"]["items"]) == (revenue, None, None)


def test_a_turn_needs_an_operating_company(api):
    assert (
        api("turn", 400, game=Game.new(["A", "B"]).to_json())["error"] == "no company is operating"
    )
