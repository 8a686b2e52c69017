"""Games of the standard rules on their way to the site."""

import pytest

from revenue import Game, IllegalAction, InputError
from revenue.board.rules import SITE, STANDARD
from revenue.formats.games import read_game
from revenue.site.exporting import export_game
from tests.game.tables import A, B, Table, pass_until, play


def founded(players):
    """A's minor 2 has become BNR, which is about to lay its first tile."""
    game = play(
        Game.new(list(players), rules=STANDARD), "bid 2 100", *["pass"] * (len(players) - 1)
    )
    while game.state.auction:
        game.apply(game.legal_actions()[-1])
    play(pass_until(game, "track", "2"), "lay C8 201/2", "lay C6 4/0", "run best")
    play(pass_until(game, "shares", 0), "par BNR 100", "exchange 2 BNR", "buy BNR", "buy BNR")
    return pass_until(game, "track", "BNR")


@pytest.mark.parametrize("players", ["ABC", "ABCD"])
def test_the_passes_that_the_site_expects_are_supplied(players):
    game = play(founded(players), "pass", "run best", "payout", "buy 3", "buy P", "pass")
    pass_until(game, "train", "BNR")  # where the site first asks about the Pullman
    there = read_game(export_game(game))
    assert there.state.cash == game.state.cash
    assert (there.state.actor, there.state.step) == (game.state.actor, game.state.step)
    assert len(there.actions) > len(game.actions)


@pytest.mark.parametrize("price", [False, 90])
def test_a_share_price_counts_only_on_a_par(price):
    game = founded("ABC")

    def priced(kind):
        data = export_game(game)
        next(a for a in data["actions"] if a["type"] == kind)["share_price"] = price
        return data

    assert read_game(priced("buy_shares")) == read_game(export_game(game))
    with pytest.raises(InputError, match=r"\(par\).*cannot be founded at"):
        read_game(priced("par"))


def test_moves_carry_the_sites_ids():
    actions = export_game(play(founded("ABC"), "pass", "run 2 via C8 C6", "half", "buy 3"))[
        "actions"
    ]
    last = {action["type"]: action for action in actions}
    assert last["par"]["share_price"] == "100,2,4"
    assert (last["place_token"]["entity"], last["place_token"]["city"]) == ("BNR", "201-0-0")
    assert (last["buy_shares"]["shares"], last["buy_train"]["train"]) == (["BNR_3"], "3-0")
    assert last["run_routes"]["routes"] == [
        {
            "train": "2-1",
            "connections": [["C8", "C6"]],
            "hexes": ["C8", "C6"],
            "nodes": ["C8-0", "C6-0"],
            "revenue": 40,
            "revenue_str": "C8-C6",
        }
    ]


def test_a_game_is_refused_at_the_first_difference():
    game = play(founded("ABC"), "pass", "run best", "withhold", "buy 3", "buy P")
    play(game, "buy 2 from 1 for 1 agreed", "buy 2 from 3 for 1 agreed")
    with pytest.raises(IllegalAction, match=rf"action {game.last_id} \(buy 2-train") as caught:
        export_game(game)
    assert caught.value.rule == "10.6"
    assert "BNR is not asked there to buy trains" in caught.value.message


def refusal(monkeypatch, start, *actions):
    """Why a game is refused that begins at `start(rules)` under either preset."""
    game, there = play(start(STANDARD), *actions), start(SITE)
    monkeypatch.setattr(Game, "new", lambda *args, **options: there)
    with pytest.raises(IllegalAction) as caught:
        export_game(game)
    return caught.value.rule, caught.value.message.partition(" differs")[0]


@pytest.mark.parametrize("action", ["issue 1", "buy 3-train from minor 1 for 1 agreed"])
def test_acting_after_the_discards_is_blamed_on_their_timing(monkeypatch, action):
    def start(rules):
        table = Table(rules, "3").minor("1", B, trains="33")
        table.state.trains_sold["3"] = 5
        table.corporation("DR", {B: 5}, "D7", trains="3")
        return table.corporation("BNR", {A: 5}, "D3", 400, "3").turn("BNR", "train", ["DR"])

    found = refusal(
        monkeypatch, start, "buy 4", "discard 3", *["pass"] * ("issue" in action), action
    )
    assert found[0] == "10.5" and found[1].endswith(f"({action})")


def test_closing_one_of_two_minors_is_blamed_and_not_the_next_action(monkeypatch):
    def start(rules):
        return Table(rules, "5").minor("1", A).minor("2", A).final_exchange()

    assert refusal(monkeypatch, start, "close 1", "close 2") == ("12.3", "action 1 (close 1)")
