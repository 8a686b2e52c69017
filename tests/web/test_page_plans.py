"""Plans, heat maps and the advice of a game: their routes, and the page in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from revenue import Game, Position, plan
from tests.support import GAMES, needs_games
from tests.web.games import after_auction, sample

PARIS = {"phase": "2", "company": "1", "companies": {"1": {"trains": ["2"], "tokens": ["A10-0"]}}}


def test_a_plan_has_the_board_after_each_turn(api):
    answer = api("plan", position=PARIS, turns=2, to=["London"])
    tiles = [turn["position"]["tiles"] for turn in answer["plans"][0]["turns"]]
    assert tiles == [{"B9": "8/1"}, {"B9": "8/1", "B7": "58/0"}]
    assert answer["way"]["text"] == "Minor 1 needs 2 turns to reach London (A6)."


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("plan", {"turns": 50}),
        ("plan", {"to": ["Atlantis"]}),
        ("plan", {"to": [7]}),
        ("plan", {"trains": [{}]}),
        ("plan", {"company": "DR"}),
        ("heat", {"kind": "lava"}),
        ("heat", {}),
    ],
)
def test_a_bad_request_is_refused(api, route, fields):
    assert api(route, 400, position=PARIS, **fields)["error"]


def test_a_plan_is_numbered_on_the_map_and_its_first_turn_can_be_built(phone):
    best = plan(Position.from_dict(PARIS)).plans[0]
    phone.open(json.dumps(PARIS))
    phone.view("Advice")
    phone.press("Plan")
    expect(phone.page.locator(".option.plan .amount").first).to_have_text(str(best.total))
    expect(phone.page.locator(".mark text")).to_have_text(["1", "2"])
    expect(phone.panel).to_contain_text("Rivals build nothing")
    phone.press("Put turn 1 on the board")
    assert phone.item()["position"]["tiles"] == best.turns[0].tiles
    expect(phone.page.locator(".option.plan").first).to_be_visible()
    expect(phone.page.locator(".mark text")).to_have_count(0)


def test_a_tap_sends_the_plan_to_a_place(laptop):
    laptop.open(json.dumps(PARIS))
    laptop.view("Advice")
    laptop.press("Plan")
    laptop.tap("D7")
    laptop.reload()
    expect(laptop.panel).to_contain_text("needs 4 turns to reach Cologne")
    expect(laptop.page.locator(".option.step")).to_have_count(4)
    laptop.press("Do not head for Cologne (D7)", "Heat map")
    expect(laptop.page.locator("#map text", has_text="+90")).to_have_count(2)


def test_a_plans_first_turn_is_played_in_a_game(laptop):
    laptop.play_on(after_auction())
    laptop.view("Advice")
    laptop.press("Plan", "Try turn 1", "Play for real")
    laptop.view("Game")
    expect(laptop.log).to_contain_text("lays 58/0 on Lille")


def test_the_auction_and_the_dividend_have_their_figures(laptop):
    game = Game.new(["A", "B"])
    game.apply("choose 1")
    laptop.play_on(game)
    laptop.view("Advice")
    expect(laptop.page.locator(".option").first).to_contain_text("earns 90, then 90")
    played = sample("forced-purchase")
    moment = next(move.id for move in played.history() if str(move.action) == "payout")
    laptop.play_on(played.at(moment))
    laptop.view("Advice")
    expect(laptop.page.locator("table", has_text="Withhold")).to_contain_text("Dividend on")


@needs_games
def test_a_plan_in_a_game_lays_nothing_that_the_company_cannot_pay(api):
    game = Game.load(GAMES / "74045.json").to_json()
    answer = api("plan", game=game, at=759, to=["C10"])
    assert not answer["plans"] and "costs 60, and BNR has 16" in answer["way"]["text"]
