"""The page for people who play with the box: its labels, a table, and the last rounds."""

import json
import re

from playwright.sync_api import expect

from revenue import Game, finish
from tests.game.written import LATE

GAME = Game.from_table(LATE)
OURS_ALONE = re.compile(r"\b(BNR|RBSR|RPR|AIRS|GSR|A10|K14)\b")
SWITCH = "Names and coordinates of the box"


def fill(player, label, text):
    player.page.get_by_label(label, exact=True).fill(str(text))


def enter_late_table(player):
    player.open(GAME.position().to_json())
    player.press("Go on from this board")
    player.choose("Round", "SR")
    for seat in GAME.seats:
        fill(player, f"Player {seat.seat + 1}", seat.name)
        fill(player, f"Cash of player {seat.seat + 1}", f"{seat.cash:,}")
    for name, corporation in GAME.corporations.items():
        choices = {f"Price of {name}": corporation.price, f"Row of {name}": corporation.cell[0] + 1}
        choices[f"{name} held by the pool"] = 10 * corporation.pool_shares
        held = sum(corporation.holdings) + corporation.pool_shares
        choices[f"{name} held by its treasury"] = 100 - 10 * held
        for seat in GAME.seats:
            choices[f"{name} held by {seat.name}"] = 10 * corporation.holdings[seat.seat]
        for label, value in choices.items():
            if value:
                player.sheet.locator(f'select[aria-label="{label}"]').select_option(str(value))
        fill(player, f"Cash of {name}", corporation.cash)
    player.choose("Priority", "0")
    player.wait()


def test_a_late_table_is_entered_on_a_phone_and_scored(phone):
    enter_late_table(phone)
    phone.choose("GSR held by Cy", "30")
    expect(phone.sheet.locator(".failure")).to_contain_text("GSR: its shares add up to 110%")
    expect(phone.button("Score the last rounds")).to_be_disabled()
    phone.choose("GSR held by Cy", "20")
    fill(phone, "Bank", 2780)
    phone.reload()
    phone.press("Go on from this board")
    expect(phone.sheet.locator(".warnings")).to_contain_text("8 less than the 2788")

    phone.press("Score the last rounds")
    expect(phone.sheet.get_by_role("status")).to_have_text("Ann wins with 11154.")
    for name, worth in finish(GAME).worth.items():
        expect(phone.sheet.locator("tr", has_text=name).locator("td").last).to_have_text(str(worth))
    expect(phone.sheet.locator("tr", has_text="RPR")).to_contain_text("630630200 → 270")

    phone.press("Play on from here")
    expect(phone.prompt).to_contain_text("Ann must take a stock turn")
    assert Game.from_json(phone.item()["game"]).result() == GAME.result()


def test_a_table_file_is_scored_with_one_button(laptop):
    laptop.open(LATE, "table.txt")
    laptop.press("Score the last rounds")
    expect(laptop.sheet.get_by_role("status")).to_have_text("Ann wins with 11154.")


def test_a_close_ending_shows_both_scores(laptop):
    table = LATE.replace(": SR 6", ": OR 7.2").replace("bank: 2788", "")
    poorer = 3029 - finish(Game.from_table(table)).bank_short
    table = table.replace("cash 3029", f"cash {poorer}")
    score = finish(Game.from_table(table))
    laptop.open(table, "table.txt")
    laptop.press("Score the last rounds")
    expect(laptop.sheet).to_contain_text("pays out 1 more, the game ends with OR 7.2")
    both = f"{score.worth['Bo']}{score.other_ending.worth['Bo']}"
    expect(laptop.sheet.locator("tr", has_text="Bo")).to_contain_text(both)


def test_the_switch_is_remembered_and_leaves_nothing_in_our_labels(laptop):
    laptop.page.get_by_label(SWITCH).check()
    laptop.reload()
    expect(laptop.page.get_by_label(SWITCH)).to_be_checked()
    laptop.open(GAME.position().what_if(company="BNR").to_json())
    expect(laptop.hex("A10")).to_have_attribute("aria-label", "Paris (J1)")
    expect(laptop.page.locator('#panes circle[fill="#ddaa00"]')).to_have_count(3)  # and the key
    for view in ("Best run", "Check", "Advice"):
        laptop.view(view)
        laptop.tap("A10")
        shown = laptop.page.locator("body").text_content()
        assert "SNCB" in shown and not OURS_ALONE.search(shown), view
    assert "BNR" in laptop.item()["position"]["companies"]


def test_a_player_keeps_a_name_that_looks_like_a_corporation_s(laptop):
    game = Game.from_table(LATE.replace("Ann", "DR").replace("player Bo", "player C8"))
    game.apply("sell GSR 1")
    laptop.page.get_by_label(SWITCH).check()
    laptop.play_on(game)
    expect(laptop.log).to_contain_text("DR sells 1 share of DR for 135")
    expect(laptop.prompt).to_contain_text("DR must")
    laptop.press("Score the last rounds")
    expect(laptop.sheet.get_by_role("status")).to_contain_text("DR wins")
    assert not OURS_ALONE.search(laptop.page.locator("body").text_content())


def test_the_routes(api):
    table = api("table", table={"format": "18eu-table", "text": LATE})
    assert (table["bank"], table["warnings"]) == (2788, [])
    assert Game.from_table(table["text"]) == Game.from_json(table["game"]) == GAME
    assert api("finish", game=table["game"])["worth"] == finish(GAME).worth
    assert "no action with the id" in api("finish", 400, game=table["game"], at=3)["error"]
    form = json.loads(table["game"])["table"]
    form["bank"], form["players"][0]["cash"] = "2 788", "£3,029"
    assert api("table", table=form)["game"] == table["game"]
    for typed in ("3x", "-4"):
        form["companies"][0]["cash"] = typed
        told = f"the cash of RBSR: expected a whole number, not '{typed}'"
        assert api("table", 400, table=form)["error"] == told
    form["companies"][0]["cash"] = None
    assert "add the cash, or 0 if" in api("table", 400, table=form)["error"]
    assert "a table is needed" in api("table", 400, table=GAME.position().to_dict())["error"]
    assert "unknown labels" in api("finish", 400, game=table["game"], labels="bax")["error"]


def test_a_link_turns_the_switch_on_and_the_page_s_own_sketch_follows_it(laptop):
    other = laptop.second_tab("#labels=box")
    expect(other.page.get_by_label(SWITCH)).to_be_checked()
    other.page.route("**/api/best", lambda route: route.abort())  # so the engine draws no map
    other.open(GAME.position().what_if(company="DR").to_json())
    marks = other.page.locator(".pane .coordinates text").all_text_contents()
    assert "V" in marks and "14" in marks and "22" not in marks
    token = other.page.locator(".sketch circle[fill='#ffdd00'] + text").first
    expect(token).to_have_text("NS")
    expect(token).to_have_attribute("fill", "#23262b")


def test_a_table_is_joined_at_a_company_s_turn_to_keep_its_score(phone):
    phone.new_board("start")  # a newcomer would get the names of the box
    phone.view("Home")
    phone.press("With the box", "Join a game under way", "Done")
    enter_late_table(phone)
    assert phone.sheet.bounding_box()["height"] > 0.8 * phone.page.viewport_size["height"]
    fill(phone, "Cash of player 4", 120)
    expect(phone.sheet).to_contain_text("Player 4 has cash and no name")
    expect(phone.button("Play on from here")).to_have_count(0)
    fill(phone, "Cash of player 4", "")
    phone.choose("Round", "OR 2")
    phone.choose("About to begin", "company DR")
    phone.page.get_by_label("GSR has had its turn").check()
    phone.wait()
    phone.press("Play on from here")
    expect(phone.prompt).to_contain_text("DR, run by")
    assert "GSR" not in Game.from_json(phone.item()["game"]).turn.waiting
    expect(phone.panel.locator(".ending").first).to_be_enabled()
