"""Playing and reviewing a game, in Chromium."""

import re

from playwright.sync_api import expect

from benchmarks.browser import serving
from revenue import Game, advise
from revenue.bots import SensibleBot, next_action
from revenue.web.api.served.game_file import ServedGame
from tests.web.games import MARKUP, after_auction, before_first_run, sample, with_missed_run

DECLINING = re.compile("pass|choose|run best")


def test_review_steps_to_a_missed_run(laptop):
    laptop.open(with_missed_run().to_json())
    laptop.view("Review")
    expect(laptop.panel).to_contain_text("1 of 1 runs below the best; 40 lost")
    laptop.press("Previous missed run")
    expect(laptop.panel).to_contain_text(f"Minor 2, run by {MARKUP}")
    expect(laptop.page.locator(".caption")).to_have_text(["Played 0", "Best 40"])
    expect(laptop.page.locator(".pane + .pane .route")).to_have_count(1)
    laptop.reload()
    expect(laptop.panel).to_contain_text("40 below the best of 40")
    laptop.view("Best run")
    expect(laptop.panel).to_contain_text("Best run for Minor 2")


def test_play_goes_from_the_auction_into_the_first_stock_round(phone):
    phone.press("New game")
    phone.page.get_by_label("Player 1").fill(MARKUP)
    phone.choose("Seat 2", "sensible")
    phone.press("Start the game")
    expect(phone.prompt).to_contain_text(MARKUP)
    phone.tap("C8")
    phone.page.get_by_label("Price", exact=True).fill("400")
    phone.press("Bid")
    expect(phone.log).to_contain_text("minor 2 for 400")
    phone.wait("#panel .moves button")  # the bot has moved

    # The rounds between are played here, by the same choices, as a tap costs a hundred times more.
    game = Game.from_json(phone.item()["game"])
    bots = {1: SensibleBot(0)}
    while game.state.round != "stock" or game.acting:
        before = game.copy()
        mine = next((a for a in map(str, game.legal_actions()) if DECLINING.match(a)), None)
        game.apply(next_action(game, bots) if game.acting else mine)
    phone.play_on(before)
    phone.unfold("People and bots")
    phone.choose("Seat 2", "sensible")
    if not before.acting:
        phone.touch_on(phone.page.locator(".moves button").first)
    phone.press("at 70")
    phone.press("for BNR")
    expect(phone.page.locator(".market")).to_contain_text("BNR")
    phone.reload()
    expect(phone.page.locator("td .name").first).to_have_text(MARKUP)
    expect(phone.page.locator(".market")).to_contain_text("BNR")
    assert not phone.page.locator("b").filter(has_text=re.compile("^x$")).count()


def test_a_reserved_hex_and_a_trade_need_consent(laptop):
    game = after_auction()
    game.apply("lay B9 9/1")
    laptop.play_on(game)
    for answer in ("Refuse", "Agree"):
        laptop.tap("C8")
        laptop.touch_on(laptop.page.locator(".tile").first)
        expect(laptop.page.locator("dialog")).to_contain_text(f"{MARKUP}, do you agree")
        expect(laptop.prompt).to_contain_text("lay")
        laptop.press(answer)
    laptop.press("Run the best for 70")
    laptop.choose("Buy from a company", f"2-train of minor 4 ({MARKUP})")
    laptop.page.get_by_label("Price", exact=True).fill("17")
    laptop.press("Buy")
    laptop.press("Agree")
    expect(laptop.page.locator(".log")).to_contain_text("from minor 4 for 17")


def test_without_hints_a_run_is_tapped_out(laptop):
    laptop.play_on(before_first_run(options=["no_hints"]))
    expect(laptop.page.locator("#map .route")).to_have_count(0)
    laptop.press("Tap out my own run")
    laptop.tap("C8", "C6")
    laptop.reload()
    expect(laptop.total).to_have_text("40")
    laptop.press("Run it")
    expect(laptop.page.locator(".log")).to_contain_text("Minor 2 runs for 40")


def test_the_form_for_a_new_game_undoes_nothing_in_the_old_one(laptop):
    laptop.play_on(before_first_run())
    laptop.view("Home")
    laptop.press("New game")
    laptop.page.keyboard.press("Control+z")
    laptop.wait()
    laptop.view("Game")
    expect(laptop.prompt).to_contain_text("must run")


def test_a_bot_goes_on_after_the_server_was_away(laptop):
    laptop.page.route("**/api/game", _fail_bots)
    laptop.play_on(after_auction())
    laptop.touch_on(laptop.page.get_by_text("People and bots"))
    laptop.choose("Seat 1", "sensible")
    expect(laptop.panel).to_contain_text("The server has failed")
    laptop.page.unroute("**/api/game")
    laptop.press("Let the bot try again")
    expect(laptop.prompt).to_contain_text(f"Minor 2 ({MARKUP})")
    expect(laptop.toast).to_be_hidden()


def _fail_bots(route):
    if "bot_move" in route.request.post_data_json:
        route.fulfill(status=408, body="")
    else:
        route.continue_()


def test_a_bots_turn_does_not_close_the_list_that_a_person_has_open(laptop):
    held = []
    laptop.play_on(after_auction())
    laptop.touch_on(laptop.page.get_by_text("People and bots"))
    laptop.page.route("**/api/game", lambda route: held.append(route), times=1)
    with laptop.page.expect_request("**/api/game"):
        laptop.page.get_by_label("Seat 1").select_option("sensible")
    laptop.page.get_by_label("Seat 2").click()
    expect(laptop.page.locator("select:open")).to_have_count(1)
    with laptop.page.expect_response("**/api/game"):
        held[0].continue_()
    laptop.wait()
    assert "Minor 1" in laptop.prompt.inner_text()
    expect(laptop.page.locator("select:open")).to_have_count(1)
    laptop.page.keyboard.press("Escape")
    expect(laptop.prompt).to_contain_text(f"Minor 2 ({MARKUP})")


def test_a_served_game_is_saved_after_each_move_and_follows_other_writers(laptop, tmp_path):
    path = tmp_path / "game.json"
    after_auction().save(path)
    with serving(ServedGame(path)) as listener:
        laptop.visit(listener.links()[0])
        # A hidden page does not look at the file by itself, and so learns only by moving.
        laptop.page.evaluate("() => { Object.defineProperty(document, 'hidden', {value: true}); }")
        laptop.view("Advice")
        laptop.press("Try this", "Play for real")
        elsewhere = Game.load(path)
        assert elsewhere.position().tiles
        elsewhere.apply("run best")
        elsewhere.save(path)
        laptop.press("Undo")
        expect(laptop.toast).to_contain_text("has other moves")
        assert Game.load(path) == elsewhere
        laptop.press("Undo")
        elsewhere.undo()
        assert Game.load(path) == elsewhere


def test_a_second_tab_cannot_overwrite_the_game(laptop):
    laptop.play_on(after_auction())
    other = laptop.second_tab()
    other.tap("B9")
    laptop.press("Lay no tile")
    expect(other.sheet).to_be_hidden()
    laptop.reload()
    expect(laptop.prompt).to_have_text(other.prompt.inner_text())
    expect(laptop.prompt).to_contain_text("Minor 2")


def test_the_game_in_play_can_be_reviewed(laptop):
    laptop.play_on(before_first_run())
    laptop.press("Run the best for 40")
    laptop.view("Review")
    laptop.press("Previous run")
    expect(laptop.panel).to_contain_text("Minor 2, run by")


def test_a_hint_of_a_token_alone_passes_the_track_step(laptop):
    game = sample("forced-purchase").at(281)
    number, option = next((n, o) for n, o in enumerate(advise(game).options) if not o.tiles)
    laptop.play_on(game)
    laptop.view("Advice")
    laptop.touch_on(laptop.page.locator(".option").nth(number))
    laptop.press("Try this", "Play for real")
    laptop.view("Game")
    game.apply("pass")
    game.apply(option.actions[0])
    expect(laptop.prompt).to_have_text(game.status()["prompt"])
