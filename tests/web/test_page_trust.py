"""The screen shows only what is so, and no work is lost, in Chromium."""

import json
import re

from playwright.sync_api import expect

from revenue import Position, solve
from tests.support import GAMES, needs_games
from tests.web.games import MARKUP, SAMPLES, TWO_TRAINS, before_first_run, sample, with_missed_run


def test_the_checker_says_which_towns_it_added_and_takes_plain_hexes(player):
    player.open(Position.example("middle").what_if(company="DR").to_json())
    player.mode("Checker")
    player.tap("C8", "D7", "E6")
    player.touch_on(player.button("4-train").last)
    player.tap("C8", "C6", "D5", "C4", "D3", "F3", "G2", "J5")
    expect(player.total).to_have_text("290")
    expect(player.panel).to_contain_text("Legal with 2 towns added")
    expect(player.panel).to_contain_text("Added to your stops: Hannover and Magdeburg")
    player.press("Add as few towns as possible")
    expect(player.total).to_have_text("270")
    player.press("Undo", "Berlin ×")
    player.tap("H3", "J5")
    expect(player.total).to_have_text("270")
    expect(player.panel).to_contain_text("Legal, 20 below the best of 290")


def test_the_board_says_where_it_came_from_and_when_a_newer_one_exists(player):
    game = sample("forced-purchase")
    older = game.at(431)
    player.open(older.to_json(), "game.json")
    lead = player.page.locator(".turn")
    expect(lead).to_contain_text(older.status()["prompt"])
    expect(lead.locator(".total")).to_have_text(str(solve(older.position()).revenue))
    expect(lead.locator(".total")).to_be_in_viewport()
    player.press("Take this turn to the Calculator")
    expect(player.source).to_have_text("game.json · OR 4.2, after move 430 · not edited")
    player.choose("Company", "DR")
    expect(player.source).to_contain_text("not edited")
    player.press("Add 4-train")
    expect(player.source).to_have_text("game.json · OR 4.2, after move 430 · edited")

    player.open(game.at(300).to_json(), "earlier.json")
    player.mode("Calculator")
    expect(player.panel).not_to_contain_text("newer version")
    player.open(game.to_json(), "game (1).json")
    player.mode("Calculator")
    expect(player.panel).to_contain_text("There is a newer version: game (1).json")
    player.press("Take its board")
    expect(player.toast).to_contain_text("replaces the last board (game.json), with your edits")
    assert player.stored("board")["position"] == game.position().to_dict()
    player.press("Add 2-train")
    expect(player.page.get_by_text("DR: the 2-train has rusted by phase 8")).to_be_visible()
    expect(player.panel).not_to_contain_text("Proved best")


def test_tapped_runs_pins_and_tokens_are_not_lost(player):
    player.open(TWO_TRAINS)
    player.mode("Checker")
    player.tap("C8", "C6")
    player.press("Pin and solve the rest")
    player.mode("Checker")
    player.press("2-train")
    player.tap("C8", "B7")
    player.touch_on(player.button("Pin and solve the rest").last)
    expect(player.button("Pinned")).to_have_count(2)
    player.press("Remove 3-train")
    expect(player.button("Pinned")).to_have_count(1)
    player.page.keyboard.press("Control+z")
    player.choose("Company", "DR")
    player.choose("Company", "BNR")
    expect(player.button("Pinned")).to_have_count(2)

    player.tap("C8")
    player.press("tokens", "DR token in C8")
    expect(player.toast).to_contain_text("Off the map: BNR's token in Brussels")
    player.press("Bring it back", "Close")
    player.open(with_missed_run().to_json())
    player.press("Open in the Calculator")
    player.press("Undo")
    player.mode("Checker")
    expect(player.total).to_have_text("80")
    player.touch_on(player.button("Clear").first)
    player.press("Bring it back")
    expect(player.total).to_have_text("80")

    player.open(Position.example("middle").to_json())
    player.tap("I18")
    player.press("Remove the tile")
    expect(player.toast).to_contain_text("Off the map: RBSR's token in Trieste")


def test_two_tabs_keep_their_own_reviews(player):
    player.open(with_missed_run().to_json(), "first.json")
    other = player.second_tab("#review")
    other.open(before_first_run().to_json(), "second.json")
    player.reload()
    expect(player.panel.locator("h2").first).to_have_text("first.json")
    expect(other.panel.locator("h2").first).to_have_text("second.json")
    other.press("Bring it back")
    expect(other.panel.locator("h2").first).to_have_text("first.json")


def test_both_ways_out_of_a_missed_run_start_before_it_and_keep_the_bots(player):
    player.play_on(with_missed_run())
    player.unfold("People and bots")
    player.press("Lay no tile")
    player.mode("Review")
    player.press("Review the game in Play")
    moves = player.page.locator(".stepper h3").inner_text()
    player.mode("Play")
    player.press("Undo")
    expect(player.toast).to_contain_text("Taken back")
    player.mode("Review")
    expect(player.page.locator(".stepper h3")).not_to_have_text(moves)  # it is no frozen copy
    player.mode("Play")
    player.press("Redo")
    idle = 1 if "Ann" in player.prompt.inner_text() else 0
    player.choose(f"Seat {idle + 1}", "sensible")
    player.mode("Review")
    player.press("Previous missed run")
    expect(player.panel).to_contain_text("The best run adds")
    player.press("Open in the Calculator")
    expect(player.source).to_contain_text("before move")
    player.mode("Review")
    player.press("Play on from here", "Replace it")
    expect(player.page.locator("td small", has_text="bot: sensible")).to_have_count(1)
    expect(player.log).not_to_contain_text("Minor 2 runs no")
    player.press("Back to the last game")
    expect(player.log).to_contain_text("Minor 2 runs no")


def test_play_explains_money_consent_and_a_long_log(player):
    game = sample("forced-purchase")
    player.play_on(game)
    expect(player.panel).to_contain_text("DR has no train and must buy one")
    expect(player.button("8-train for 800 237 of it from Ann's cash")).to_be_visible()
    expect(player.panel).to_contain_text(f"The last 300 of {len(game.log)} lines")
    player.press("Show the whole log")
    expect(player.log.locator("li")).to_have_count(len(game.log))
    player.play_on(game.at(371))
    expect(player.button("Pay half 25 a share, keep 250")).to_be_visible()
    player.play_on(sample("reserved-hex"))
    player.lay("I6", "8/3")
    expect(player.dialog).to_contain_text("Bo wants to lay tile 8 on I6 for minor 4")
    expect(player.dialog).to_contain_text("I6 is reserved for minor 7")
    expect(player.dialog.locator("svg")).to_be_visible()


def test_the_game_is_ended_while_bots_move(player):
    player.mode("Play")
    for seat in (1, 2):
        player.choose(f"Seat {seat}", "random")
    player.touch_on(player.button("Start the game"), wait=False)
    expect(player.log).to_contain_text("Bot 2")
    player.button("End the game").dispatch_event("click")  # the growing table keeps moving it
    player.touch_on(player.button("All agree"), wait=False)
    expect(player.panel).to_contain_text("Won by")


@needs_games
def test_a_difference_of_the_pullman_alone_is_marked(player):
    player.open((GAMES / "74045.json").read_text(encoding="utf-8"))
    expect(player.panel).to_contain_text("below the best; 360 lost")
    player.press("Previous missed run")
    expect(player.page.locator(".caption")).to_have_text(["Played 430", "Best 450"])
    expect(player.panel).to_contain_text("Only the Pullman differs")
    expect(player.page.locator("mark")).to_have_text(["Dortmund again", "Paris again"])
    expect(player.page.locator(".pane .mark.differs")).to_have_count(2)


def test_a_phone_shows_names_that_can_be_read(phone):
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
    game = with_missed_run().to_json().replace("Ann", "Bartholomaeus-Maximilian")
    phone.open(game.replace(MARKUP, "Wolfeschlegelsteinhausen"))
    name = phone.page.locator("td .name", has_text="Wolfeschlegelsteinhausen").first
    assert name.evaluate("(name) => name.getClientRects().length") == 1


def test_what_release_8f317d4_stored_still_opens(laptop):
    stored = json.loads((SAMPLES / "stored-8f317d4.json").read_text(encoding="utf-8"))
    laptop.page.evaluate("sessionStorage.clear(), localStorage.clear()")
    laptop.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    laptop.reload()
    expect(laptop.panel).to_contain_text("Proved best with the pins")
    expect(laptop.total).to_have_text("80")
    laptop.press("Redo")
    expect(laptop.button("Remove Pullman")).to_be_visible()
    laptop.press("Undo", "Undo", "Undo")
    expect(laptop.total).to_have_text("90")
    laptop.mode("Checker")
    expect(laptop.total).to_have_text("40")
    laptop.mode("Review")
    expect(laptop.panel).to_contain_text(re.compile("missed.json.*40 below the best of 40"))
    laptop.mode("Play")
    laptop.press("Run it")
    expect(laptop.log).to_contain_text("Minor 2 runs for 40")
    assert laptop.stored("game")["bots"][0] == "sensible"


def test_storage_that_is_full_is_reported_and_the_work_can_be_downloaded(laptop):
    laptop.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    laptop.choose("New board", "middle")
    expect(laptop.page.locator("#banners")).to_contain_text("will not keep your work")
    with laptop.page.expect_download() as saved:
        laptop.press("Download the board")
    assert Position.load(saved.value.path()) == Position.example("middle")
