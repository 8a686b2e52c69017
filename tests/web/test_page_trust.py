"""The screen shows only what is so, and no work is lost, in Chromium."""

import json

from playwright.sync_api import expect

from revenue import Game, Position, solve
from tests.support import GAMES, needs_games
from tests.web.games import MARKUP, SAMPLES, TWO_TRAINS, before_first_run, sample, with_missed_run


def test_the_checker_says_which_towns_it_added_and_takes_plain_hexes(laptop):
    laptop.open(Position.example("middle").what_if(company="DR").to_json())
    laptop.view("Check")
    laptop.tap("C8", "D7", "E6")
    laptop.touch_on(laptop.button("4-train").last)
    laptop.tap("C8", "D3", "G2", "J5")
    expect(laptop.total).to_have_text("290")
    expect(laptop.panel).to_contain_text("towns added")
    expect(laptop.panel).to_contain_text("Hannover and Magdeburg. To go another way")
    laptop.press("Fewest towns")
    expect(laptop.total).to_have_text("270")
    laptop.press("Undo", "Berlin ×")
    laptop.tap("H3", "J5")
    expect(laptop.total).to_have_text("270")
    expect(laptop.panel).to_contain_text("20 below the best of 290")


def test_the_page_says_where_in_the_game_it_stands(phone):
    game = sample("forced-purchase")
    older = game.at(431)
    phone.open(game.to_json(), "game.json")
    phone.aim(phone.log)  # it was left scrolled to its end
    phone.open(older.to_json(), "game (1).json")
    expect(phone.toast).to_contain_text("older copy")
    expect(phone.source).to_have_text(f"game.json OR 4.2 · before 431 of {game.last_id}")
    expect(phone.prompt).to_be_in_viewport()
    phone.view("Best run")
    expect(phone.total).to_have_text(str(solve(older.position()).revenue))
    phone.press("Latest move")
    expect(phone.source).to_contain_text(f"move {game.last_id}, latest")
    phone.view("Game")
    phone.press("Go to move 400")
    expect(phone.source).to_contain_text("before 400")
    phone.open(game.position().what_if(trains="2").to_json())
    expect(phone.page.get_by_text("DR: the 2-train has rusted by phase 8")).to_be_visible()
    expect(phone.panel).not_to_contain_text("Proved best")


def test_tapped_runs_pins_and_tokens_are_not_lost(laptop):
    laptop.open(TWO_TRAINS, "board.json")
    laptop.view("Check")
    laptop.tap("C8", "C6")
    laptop.press("Pin and solve the rest")
    laptop.view("Check")
    laptop.press("2-train")
    laptop.tap("C8", "B7")
    laptop.touch_on(laptop.button("Pin and solve the rest").last)
    expect(laptop.button("Pinned")).to_have_count(2)
    laptop.press("Remove 3-train")
    expect(laptop.button("Pinned")).to_have_count(1)
    laptop.page.keyboard.press("Control+z")
    laptop.choose("Company", "DR")
    laptop.choose("Company", "BNR")
    expect(laptop.button("Pinned")).to_have_count(2)

    laptop.tap("C8")
    laptop.press("tokens", "DR token in C8")
    expect(laptop.toast).to_contain_text("Off the map: BNR's token in Brussels")
    laptop.press("Bring it back", "Close")
    laptop.open(with_missed_run().to_json())
    laptop.reopen("board.json")
    laptop.view("Check")
    expect(laptop.total).to_have_text("80")
    laptop.touch_on(laptop.button("Clear").first)
    laptop.press("Bring it back")
    expect(laptop.total).to_have_text("80")

    laptop.open(Position.example("middle").to_json())
    laptop.tap("I18")
    laptop.press("Remove the tile")
    expect(laptop.toast).to_contain_text("Off the map: RBSR's token in Trieste")


def test_two_tabs_keep_their_own_subjects(laptop):
    laptop.open(with_missed_run().to_json(), "first.json")
    other = laptop.second_tab()
    other.open(before_first_run().to_json(), "second.json")
    laptop.reload()
    expect(laptop.source).to_contain_text("first.json")
    expect(other.source).to_contain_text("second.json")


def test_playing_on_from_a_missed_run_starts_before_it_and_keeps_the_bots(laptop):
    laptop.open(with_missed_run().to_json(), "missed.json")
    laptop.unfold("People and bots")
    laptop.press("Lay no tile", "Undo")
    expect(laptop.toast).to_contain_text("Taken back")
    laptop.view("Review")
    laptop.press("Previous missed run")
    expect(laptop.panel).to_contain_text("The best run adds")
    laptop.view("Game")
    laptop.choose("Seat 1", "sensible")
    laptop.press("Play on from here")
    expect(laptop.page.locator("td small", has_text="bot: sensible")).to_have_count(1)
    expect(laptop.log).not_to_contain_text("Minor 2 runs no")
    assert Game.from_json(laptop.items()[1]["game"]) == with_missed_run()


def test_play_explains_money_consent_and_a_long_log(laptop):
    game = sample("forced-purchase")
    laptop.play_on(game)
    expect(laptop.panel).to_contain_text("DR has no train and must buy one")
    expect(laptop.button("8-train for 800 237 of it from Ann's cash")).to_be_visible()
    expect(laptop.panel).to_contain_text(f"The last 300 of {len(game.log)} lines")
    laptop.press("Show the whole log")
    expect(laptop.log.locator("li")).to_have_count(len(game.log))
    laptop.open(game.at(371).to_json())
    expect(laptop.button("Pay half 25 a share, keep 250")).to_be_visible()
    laptop.play_on(sample("reserved-hex"))
    laptop.lay("I6", "8/3")
    expect(laptop.dialog).to_contain_text("Bo wants minor 4 to lay 8/")
    expect(laptop.dialog).to_contain_text("I6 is reserved for minor 7")
    expect(laptop.dialog.locator("svg")).to_be_visible()


def test_the_game_is_ended_while_bots_move(laptop):
    laptop.press("New game")
    for seat in (1, 2):
        laptop.choose(f"Seat {seat}", "random")
    laptop.touch_on(laptop.button("Start the game"), wait=False)
    expect(laptop.log).to_contain_text("Bot 2")
    laptop.button("End the game").dispatch_event("click")  # the growing table keeps moving it
    laptop.touch_on(laptop.button("All agree"), wait=False)
    expect(laptop.panel).to_contain_text("Won by")


@needs_games
def test_a_difference_of_the_pullman_alone_is_marked(phone):
    phone.open((GAMES / "74045.json").read_text(encoding="utf-8"))
    expect(phone.panel).to_contain_text("below the best; 360 lost")
    phone.press("Previous missed run")
    expect(phone.page.locator(".caption")).to_have_text(["Played 430", "Best 450"])
    expect(phone.panel).to_contain_text("Only the Pullman differs")
    expect(phone.page.locator("mark")).to_have_text(["Dortmund again", "Paris again"])
    expect(phone.page.locator(".pane .mark.differs")).to_have_count(2)


def test_a_phone_shows_names_that_can_be_read(phone):
    phone.new_board("start")
    paris = phone.page.locator(".names text", has_text="Paris")
    assert paris.bounding_box()["height"] >= 10
    phone.press("Zoom in", "Zoom in")
    expect(paris).to_be_hidden()
    phone.press("Show all of the map")
    phone.tap("C8")
    phone.press("tokens")
    phone.tap("J5")
    phone.press("tokens")
    assert phone.sheet.evaluate("(sheet) => (sheet.scrollTop = 60, sheet.scrollTop)") == 60
    phone.tap("K14")
    phone.press("tokens")
    assert phone.sheet.evaluate("(sheet) => sheet.scrollTop") == 0
    phone.open(TWO_TRAINS)
    phone.view("Advice")
    phone.press("Heat map", "Show all of the map")
    expect(phone.page.locator("[data-over=C8]")).to_be_visible()
    game = with_missed_run().to_json().replace("Ann", "Bartholomaeus-Maximilian")
    phone.open(game.replace(MARKUP, "Wolfeschlegelsteinhausen"))
    name = phone.page.locator("td b.name", has_text="Wolfeschlegelsteinhausen").first
    assert name.evaluate("(name) => name.getClientRects().length") == 1


def test_what_release_8f317d4_stored_still_opens(laptop):
    stored = json.loads((SAMPLES / "stored-8f317d4.json").read_text(encoding="utf-8"))
    laptop.return_with(stored)
    expect(laptop.panel).to_contain_text("Best with the pins")
    expect(laptop.total).to_have_text("80")
    laptop.press("Redo")
    expect(laptop.button("Remove Pullman")).to_be_visible()
    laptop.press("Undo", "Undo", "Undo")
    expect(laptop.total).to_have_text("90")
    laptop.view("Check")
    expect(laptop.total).to_have_text("40")
    laptop.reopen("missed.json")
    laptop.view("Review")
    expect(laptop.panel).to_contain_text("40 below the best of 40")
    laptop.reopen("The game in Play")
    laptop.view("Check")
    laptop.press("Run it")
    expect(laptop.log).to_contain_text("Minor 2 runs for 40")
    assert laptop.item()["bots"][0] == "sensible"


def test_storage_that_is_full_is_reported_and_the_work_can_be_downloaded(laptop):
    laptop.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    laptop.new_board("middle")
    expect(laptop.page.locator("#banners")).to_contain_text("will not keep your work")
    with laptop.page.expect_download() as saved:
        laptop.press("Download the board")
    assert Position.load(saved.value.path()) == Position.example("middle")
