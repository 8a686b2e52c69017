"""Chances, worths, decisions and a stock round's rows: their routes, and the page."""

import pytest
from playwright.sync_api import expect

from revenue import Game, audit, forecast
from tests.analysis.test_decisions import last_round
from tests.game.scores import MIDDLE
from tests.game.tables import play
from tests.web.games import before_first_run, with_missed_run


def test_the_routes_give_what_the_library_gives(api):
    game = last_round("withhold")
    found, text = audit(game, chances=True, decisions=True).to_dict(), game.to_json()
    assert api("chances", game=text)["chances"] == found["chances"]
    [decision] = api("decisions", game=text)["decisions"]
    assert decision.items() >= found["decisions"][0].items()
    review = api("review", game=text)
    assert (review["worths"], review["income"]) == (found["worths"], found["income"])


def test_the_forecast_follows_the_place_and_the_what_ifs(api):
    game = with_missed_run()
    tried = [{"kind": "move", "text": "run best"}]
    at = game.runs()[0].action
    players = api("forecast", game=game.to_json(), at=at, what_ifs=tried)["players"]
    expected = forecast(play(game.at(at), "run best")).players
    assert [player["worth"] for player in players] == [player.worth for player in expected]


@pytest.mark.parametrize("route", ["forecast", "chances", "decisions"])
def test_no_hints_means_no_estimate(api, route):
    game = before_first_run(options=["no_hints"]).to_json()
    assert "hints are off" in api(route, 400, game=game)["error"]


def test_the_page_shows_who_is_winning_and_where_it_was_lost(phone):
    game = Game.from_table(MIDDLE.replace("OR 3.1", "SR 3"), options=["keep_score"])
    play(game, "pass", "pass", "pass", "BNR: run for 900 then withhold")
    phone.open(game.to_json())
    phone.view("Game")
    phone.unfold("Who is winning")  # at a real table it waits to be asked for
    expect(phone.page.locator(".chances")).to_contain_text("These are estimates")
    expect(phone.page.locator(".chances tr", has_text="Ann")).to_contain_text("about")
    phone.view("Review")
    phone.unfold("Costliest decisions")
    phone.touch_on(phone.page.locator(".decisions button", has_text="withhold"))
    expect(phone.source).to_contain_text(f"before {audit(game).runs[0].action + 1} ")
    phone.touch_on(phone.page.get_by_role("group", name="Chances to win").locator("rect").first)
    expect(phone.source).to_contain_text("before 1 ")
    phone.view("Advice")
    expect(phone.page.locator(".shares")).to_contain_text("Ann could leave it to you")
