"""A server that is away, hangs or answers out of order, and the file that it serves."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from revenue import Game, Position
from revenue.web.api.documents import Opened
from tests.web.conftest import SCREENS
from tests.web.devices import Device
from tests.web.games import TWO_TRAINS, after_auction, before_first_run, before_trade
from tests.web.player import Player

# The page then gets even the answers that it has cancelled.
_DEAF = """() => {
  const fetchIt = fetch;
  window.fetch = (url, options) => fetchIt(url, { ...options, signal: undefined });
}"""


def test_with_the_server_away_the_screen_stays_true_and_offers_a_retry(player):
    def away():
        player.page.route("**/api/*", lambda route: route.abort())

    def back():
        player.page.unroute("**/api/*")
        player.touch_on(player.button("Try again").first)

    player.open(TWO_TRAINS)
    away()
    player.press("Remove 2-train")
    player.lay("D7", "57/1")
    player.press("Close")
    expect(player.panel).to_contain_text("The server does not answer")
    expect(player.total).to_have_text("…")
    expect(player.page.locator("#map .route")).to_have_count(0)
    expect(player.page.locator(".sketch > svg")).to_have_count(5)
    player.view("Advice")
    expect(player.panel).not_to_contain_text("Trying every tile")
    back()
    expect(player.total).to_have_text("60")  # the 2-train is gone

    player.play_on(before_first_run())
    away()
    player.press("Run the best for 40")
    expect(player.toast).to_contain_text("The move was not made")
    expect(player.prompt).to_contain_text("must run")
    back()
    expect(player.log.get_by_text("Minor 2 runs for 40")).to_have_count(1)


def test_a_hung_request_can_be_cancelled_times_out_and_holds_up_nothing(player):
    player.page.clock.install()
    player.open(TWO_TRAINS)
    player.page.route("**/api/best", lambda route: None)
    player.touch_on(player.button("Remove 2-train"), wait=False)
    player.press("Cancel")
    player.touch_on(player.button("Try again"), wait=False)
    expect(player.panel).to_contain_text("Finding the best run")
    player.page.clock.fast_forward(9000)
    expect(player.panel).to_contain_text("has not answered in time")
    player.touch_on(player.button("Try again"), wait=False)
    player.view("Check")
    expect(player.panel).to_contain_text("No route yet")


def test_answers_that_come_out_of_order_are_not_shown(player):
    held = []

    def hold(name, action):
        player.page.route(f"**/api/{name}", lambda route: held.append(route), times=1)
        with player.page.expect_request(f"**/api/{name}"):
            action()

    def release(name):
        with player.page.expect_response(f"**/api/{name}") as late:
            held.pop().continue_()
        late.value.finished()
        player.page.evaluate("fetch('icon.svg').then((later) => later.text())")

    player.page.evaluate(_DEAF)
    hold("open", lambda: player.open(Position.example("late").to_json(), wait=False))
    player.open(TWO_TRAINS)
    release("open")
    expect(player.total).to_have_text("90")
    hold("best", lambda: player.touch_on(player.button("Remove 2-train"), wait=False))
    expect(player.total).to_have_text("…")
    player.press("Undo")
    release("best")
    expect(player.total).to_have_text("90")


def test_two_phones_play_their_own_seats_and_ask_each_other(phone, browser, server):
    server.start(before_trade())
    with browser.new_context(**SCREENS["phone"]) as context:
        ann, bo = phone, Player(context.new_page(), touch=True)
        for player, name in ((ann, "Ann"), (bo, "Bo")):
            player.visit(server.link)
            player.press("Seats and phones", name, "Close")
        expect(bo.panel).to_contain_text("Waiting for Ann.")
        expect(bo.button("Done with trains")).to_have_count(0)

        ann.choose("Buy from a company", "2-train of minor 2 (Bo)")
        ann.press("Buy")
        expect(ann.page.locator("#banners")).to_contain_text("Waiting for Bo to agree")
        expect(bo.dialog).to_contain_text("Bo, do you agree?")
        assert not ann.dialog.count()
        server.start()
        bo.reload()
        bo.press("Agree")
        assert server.game.company(2).trains == ()
        expect(bo.panel).to_contain_text("Since your move")

        bo.press("Undo")
        expect(ann.dialog).to_contain_text("Bo would like to take back")
        ann.press("Refuse")
        expect(bo.toast).to_contain_text("Ann did not agree.")
        assert server.game.company(2).trains == () and not bo.faults


def test_an_undo_whose_reply_is_lost_takes_back_one_move(phone, server):
    server.start(before_first_run())
    phone.visit(server.link)
    phone.page.route("**/api/move", lambda route: route.fetch() and route.abort(), times=1)
    phone.press("Undo", "Try again")
    assert server.game.last_id == before_first_run().last_id - 1
    phone.press("Redo")
    assert server.game == before_first_run()


@pytest.mark.parametrize("cause", ["the server does not answer", "game.json: cannot be read"])
def test_without_its_server_or_file_a_game_says_so_and_can_go_on_in_the_browser(
    phone, server, cause
):
    server.start(before_first_run())
    phone.visit(server.link)
    if "server" in cause:
        server.stop()
    else:
        server.path.rename(server.path.with_name("renamed.json"))
        phone.reload()
    expect(phone.page.locator("#banners")).to_contain_text(cause)
    expect(phone.panel).not_to_contain_text("Every move is saved")
    phone.press("Go on in this browser")
    server.start(before_first_run())
    phone.press("Run the best for 40")
    expect(phone.panel).to_contain_text("Every move is saved in this browser")
    assert Game.from_json(phone.item()["game"]).last_id == server.game.last_id + 1


def test_after_three_bots_all_since_my_move_is_told_and_marked(phone, server):
    game = after_auction(["Ann", "Bo", "Cy", "Di"])
    server.start(game)
    Device(server, "laptop").ask("bots", game=game.to_json(), bots=[None, *["sensible"] * 3])
    phone.visit(server.link)
    expect(phone.page.locator("td small", has_text="bot: sensible")).to_have_count(3)
    phone.press("Lay no tile")
    expect(phone.prompt).to_contain_text("minor 5", ignore_case=True)
    game.apply("pass")
    told = phone.page.locator("section", has_text="Since your move").locator("li")
    expect(told).to_have_text(server.game.log[len(game.log) :])
    marks = phone.page.locator("#map .changed.new path")
    expect(marks).to_have_count(len(server.game.position().tiles))


def test_a_served_position_that_changes_is_shown_and_the_old_one_stays(laptop, tmp_path):
    path, early = tmp_path / "board.json", Position.example("early")
    path.write_text(TWO_TRAINS)
    with serving(Opened(path.name, Position.load(path), path)) as listener:
        laptop.visit(listener.links()[0])
        expect(laptop.total).to_have_text("90")
        early.save(path)
        expect(laptop.total).not_to_have_text("90")
        assert laptop.item()["position"] == early.to_dict()
        assert [item["file"] for item in laptop.items()] == ["board.json"] * 2


def test_a_served_file_that_is_only_read_is_read_again(tmp_path):
    path = tmp_path / "download.json"
    path.write_text(after_auction().to_json())
    opened = Opened(path.name, after_auction(), path)
    first = opened.describe()
    assert opened.describe(first["stamp"]) is None
    path.write_text(before_first_run().to_json())
    newer = opened.describe(first["stamp"])
    assert newer["about"]["id"] == first["about"]["id"]
    assert len(json.loads(newer["game"])["actions"]) == before_first_run().last_id
