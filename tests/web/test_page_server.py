"""A server that is away, hangs or answers out of order, and the file that it serves."""

import json

from playwright.sync_api import expect

from benchmarks.browser import serving
from revenue import Game, Position
from revenue.web.api.documents import Opened, ServedGame
from tests.web.games import TWO_TRAINS, after_auction, before_first_run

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
    hold("solve", lambda: player.touch_on(player.button("Remove 2-train"), wait=False))
    expect(player.total).to_have_text("…")
    player.press("Remove 3-train")
    release("solve")
    expect(player.total).to_have_text("0")


def test_a_served_games_bots_reach_every_device_and_no_other_game(phone, browser, tmp_path):
    def marked(someone):
        return someone.page.locator("td small", has_text="bot: sensible")

    path = tmp_path / "game.json"
    after_auction().save(path)
    with serving(ServedGame(path)) as listener:
        link = listener.links()[0]
        phone.visit(link)
        phone.unfold("People and bots")
        phone.choose("Seat 2", "sensible")
        with browser.new_context() as device:
            other = type(phone)(device.new_page(), touch=False)
            other.visit(link)
            expect(marked(other)).to_have_count(1)

        phone.press("New game")
        phone.page.get_by_label("Player 1").fill("Someone")
        phone.page.get_by_label("Player 2").fill("Else")
        phone.press("Start the game")
        phone.view("Best run")
        phone.visit(link)
        expect(phone.prompt).to_have_text(after_auction().status()["prompt"])

        path.unlink()
        expect(phone.panel).to_contain_text("game.json cannot be opened")
        phone.reload()
        expect(phone.button("Go on in this browser from the last move seen")).to_be_visible()
        Game.new(after_auction().players).save(path)
        expect(phone.prompt).to_contain_text("Ann")
        expect(marked(phone)).to_have_count(0)


def test_a_served_position_that_changes_is_offered_as_newer(laptop, tmp_path):
    path, early = tmp_path / "board.json", Position.example("early")
    path.write_text(TWO_TRAINS)
    with serving(Opened(path.name, Position.load(path), path)) as listener:
        laptop.visit(listener.links()[0])
        expect(laptop.source).to_have_text("board.json · not edited")
        early.save(path)
        expect(laptop.panel).to_contain_text("There is a newer version: board.json.")
        expect(laptop.total).to_have_text("90")
        laptop.press("Take its board")
        assert laptop.item()["position"] == early.to_dict()


def test_bots_outlast_the_server_only_in_their_own_game(tmp_path):
    path, game = tmp_path / "game.json", after_auction()
    for content, bots in ((before_first_run(), ["random"]), (Game.new(game.players), [])):
        content.save(path, overwrite=True)
        served = ServedGame(path)
        served.seat(game, ["random"], only_first=True)
        assert served.describe()["bots"] == bots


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
