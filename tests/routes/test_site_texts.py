"""Routes as 18xx.games writes them, and other lists that leave no stop out."""

import json

import pytest

from revenue import Position, Run, check, load_game, solve
from revenue.routes.checker import judge
from revenue.routes.checker.tracing import typed_route
from revenue.site.undoing import survivors
from tests.game.tables import A, Table
from tests.routes.track_builder import build
from tests.support import GAMES, needs_games

TO_WARSAW = {
    "H3": "9/2",
    "I4": "9/2",
    "J5": "584/0",
    "K4": "58/5",
    "L5": "4/2",
    "M6": "8/2",
}
LONDON_TO_WARSAW = "A6-A10-B7-C6-D7-D5-C4-D3-F3-G2-J5-K4-L5-N5"


@pytest.mark.parametrize(
    "text",
    [
        "5: G2-J5-K4-L5-N5 + R2R(20)",
        "5:g2–j5–k4–l5–n5+r2r(20) ",
        "[10:00] FS runs a 5 train for £180: G2-J5-K4-L5-N5 + R2R(20)",
    ],
)
def test_a_route_reads_with_the_site_s_bonus(text):
    companies = {"FS": {"trains": ["5"], "tokens": ["J5"]}}
    position = Position.from_dict({"phase": 5, "tiles": TO_WARSAW, "companies": companies})
    assert check(position, text, "FS").revenue == 180


def test_the_move_run_reads_the_site_s_form():
    table = Table("18xx.games", "5", tiles=TO_WARSAW)
    game = table.corporation("FS", {A: 5}, "J5", trains="5P").turn("FS", "run")
    game.apply("run 5: G2-J5-K4-L5-N5 + R2R(20); P: J5")
    assert game.turn.revenue == 180 + 60


@pytest.mark.parametrize("stops", [LONDON_TO_WARSAW, LONDON_TO_WARSAW.replace("-", ", ")])
def test_no_town_is_added_to_a_complete_list(stops):
    late = Position.example("late")
    assert check(late, f"8: {stops}").revenue == 620
    assert check(late, Run.from_dict({"routes": [{"train": 8, "stops": stops}]})).revenue == 620
    assert 620 in [route.revenue for route in solve(late, pins=f"8: {stops}").run.routes]


def test_the_site_s_form_is_complete_although_it_names_no_town():
    board = build("C8 C10 C12 D13", "C8 D9 D11 E12 D13", trains="2", tokens="C8")
    assert check(board, "2: C8-D13").run.routes[0].stops == ("C8", "D13")
    assert check(board, "2: C8, D13").run.routes[0].stops == ("C8", "E12", "D13")


def test_towns_are_filled_in_where_no_track_does_without():
    board = build("C8 C6 D5 D3", trains="2", tokens="C8")
    assert check(board, "2: C8-D3").run.routes[0].stops == ("C8", "C6", "D5", "D3")


@needs_games
@pytest.mark.parametrize("path", sorted(GAMES.glob("*.json")), ids=lambda path: path.stem)
def test_every_route_text_of_a_real_game_earns_what_the_site_paid(path):
    actions = {a.id: a.data for a in survivors(json.loads(path.read_bytes())["actions"])}
    for played in load_game(path).runs():
        entries = [entry for entry in actions[played.action]["routes"] if entry["connections"]]
        texts = [f"{entry['train'][0]}: {entry['revenue_str']}" for entry in entries]
        run = Run(tuple(typed_route(played.position, text) for text in texts))
        paid = sum(entry["revenue"] for entry in entries)
        assert judge(played.position, run, played.company).revenue == paid, texts
