"""What the page spares itself on the way from an edit to the best run."""

import pytest
from playwright.sync_api import expect

from revenue import Game, Position, solve
from revenue.board.tiles import Laid
from revenue.formats import games
from revenue.web.api import records
from tests.support import SUITES
from tests.web.games import after_auction

_MAP = ".pane .board"


def test_a_map_that_is_redrawn_in_parts_is_the_map_drawn_anew(laptop):
    laptop.open(Position.example("late").to_json())
    untouched = laptop.page.locator(f"{_MAP} .coordinates").element_handle()
    laptop.tap("J5")
    laptop.press("Remove the tile")
    laptop.choose("Company", "BNR")
    assert untouched.evaluate("(node) => node.isConnected")
    in_parts = laptop.page.inner_html(_MAP)
    laptop.reload()
    assert laptop.page.inner_html(_MAP) == in_parts


def test_a_tried_tile_in_a_game_takes_one_round_trip(laptop):
    laptop.open(after_auction().to_json())
    laptop.view("Best run")
    held, asked = [], []
    laptop.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    laptop.page.route("**/api/subject", lambda route: held.append(route), times=1)
    laptop.tap("B9")
    with laptop.page.expect_response("**/api/best"):
        laptop.touch_on(laptop.page.locator(".tile").first, wait=False)
    held.pop().continue_()
    laptop.wait()
    expect(laptop.page.locator(".what-ifs .chip")).to_have_count(1)
    assert (asked.count("subject"), asked.count("best")) == (1, 1)


@pytest.mark.parametrize("trying", [False, True])
def test_the_run_is_asked_for_while_the_pointer_is_on_a_tile_and_shown_only_for_it(laptop, trying):
    late, asked = Position.example("late"), []
    laptop.open(late.to_json())
    if trying:
        laptop.press("What if…")
    laptop.tap("K10")
    laptop.press("yellow")
    for tile in ("7/0", "8/0"):
        with laptop.page.expect_response("**/api/best"):
            laptop.button(f"Tile {tile}").hover()
    expect(laptop.total).to_have_text("970")
    laptop.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    laptop.press("Tile 8/0")
    revenue = solve(late.relaid("K10", Laid("8", 0))[0]).revenue
    expect(laptop.total).to_have_text(str(revenue))
    assert revenue < 970 and not {"best", "subject"} & {*asked}


def test_a_game_that_is_still_in_use_is_not_replayed_after_many_tries(monkeypatch):
    game = Game.load(SUITES / "saved-game.json")
    text = records.game_text(game)
    monkeypatch.delattr(games, "read_game")
    for at in range(1, 20):
        records.game_text(game.at(at))
        assert records.replayed(text) == game
