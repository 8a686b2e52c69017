"""A bare board: its best run, a tapped run and advice, in Chromium."""

import json
from math import hypot
from pathlib import Path

from playwright.sync_api import expect

from revenue import Position, solve
from tests.web.games import TWO_TRAINS


def test_the_walkthroughs_fifth_step_earns_50(phone):
    phone.new_board("start")
    phone.choose("Company", "2")
    phone.lay("C8", "201/2")
    phone.lay("C6", "4/0")
    expect(phone.total).to_have_text("40")
    phone.lay("C4", "3/5")
    expect(phone.total).to_have_text("50")
    expect(phone.panel).to_contain_text("Proved best")
    expect(phone.page.locator("#map .route")).to_have_count(1)
    phone.reload()
    expect(phone.total).to_have_text("50")
    phone.press("Undo")
    expect(phone.total).to_have_text("40")
    phone.press("Redo")
    expect(phone.total).to_have_text("50")


def test_a_brown_tile_goes_down_directly_and_the_board_is_saved(phone):
    phone.new_board("empty")
    phone.press("Phase 5")
    phone.tap("D3")
    phone.press("brown")
    phone.press("Tile 582/3")
    phone.press("DR token in D3")
    phone.press("Close")
    phone.press("Add 5-train")
    phone.press("Add Pullman")
    expect(phone.total).to_have_text("110")  # Amsterdam twice, and its port
    with phone.page.expect_download() as saved:
        phone.press("Save")
    assert solve(Position.load(Path(saved.value.path()))).revenue == 110


def test_an_illegal_run_shows_its_rule_in_words_and_on_the_map(laptop):
    laptop.open(TWO_TRAINS)
    laptop.view("Check")
    laptop.tap("C8", "C4")
    expect(laptop.total).to_have_text("50")
    expect(laptop.panel).to_contain_text("40 below the best of 90")
    laptop.press("2-train")
    laptop.tap("C8", "C6")
    expect(laptop.page.locator(".violations")).not_to_contain_text("track_reused")
    expect(laptop.page.locator(".violations")).to_contain_text("both cross")
    expect(laptop.page.locator(".mark.fault")).to_have_count(2)
    expect(laptop.page.locator(".mark:has(text) ~ .mark:has(path)")).to_have_count(0)
    laptop.reload()
    expect(laptop.panel).to_contain_text("Illegal")


def test_tapped_stops_outlast_a_change_of_the_other_trains(laptop):
    laptop.open(TWO_TRAINS)
    laptop.view("Check")
    laptop.press("2-train")
    laptop.tap("C8", "C6")
    laptop.press("Remove 3-train")
    laptop.press("Add Pullman")
    laptop.choose("Pullman", "C8")
    laptop.press("Add 3-train")
    laptop.tap("C4")
    expect(laptop.total).to_have_text("80")
    laptop.choose("Company", "DR")
    laptop.press("Add 2-train")
    expect(laptop.panel).to_contain_text("No route yet")


def test_a_pin_is_kept_while_the_rest_is_solved_and_set_aside_when_its_track_goes(laptop):
    laptop.open(TWO_TRAINS)
    laptop.view("Check")
    laptop.tap("C8", "C6")
    laptop.press("Pin and solve the rest")
    expect(laptop.panel).to_contain_text("Proved best with the pins")
    expect(laptop.total).to_have_text("80")
    laptop.tap("C6")
    laptop.press("Remove the tile")
    expect(laptop.panel).to_contain_text("The pin of the 3-train is set aside")
    expect(laptop.total).to_have_text("40")
    laptop.press("Undo")
    expect(laptop.panel).to_contain_text("Proved best with the pins")


def test_advice_is_marked_on_the_map_and_can_be_built(phone):
    phone.open(TWO_TRAINS)
    phone.view("Advice")
    revenue = phone.page.locator(".option .amount").first.inner_text()
    assert int(revenue) > 90
    expect(phone.page.locator(".mark.open").first).to_be_visible()
    phone.press("Put this on the board")
    expect(phone.total).to_have_text(revenue)


def test_advice_tries_two_tiles_in_a_minors_first_turn(phone):
    minor = {"2": {"trains": ["2"], "tokens": ["C8"]}}
    phone.open(json.dumps({"phase": 2, "companies": minor, "company": "2"}))
    phone.view("Advice")
    best = phone.page.locator(".option .amount").first
    expect(best).to_have_text("0")
    phone.press("First turn: two tiles")
    expect(best).to_have_text("80")


def test_the_numbers_of_advice_hide_no_label(laptop):
    laptop.open(Position.example("late").to_json())
    laptop.view("Advice")
    laptop.wait(".mark circle")
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    labels = laptop.page.locator(".pane svg svg text").evaluate_all(boxes)
    assert len(labels) > 150
    for disc in laptop.page.locator(".mark circle").evaluate_all(boxes):
        x, y = disc["x"] + disc["width"] / 2, disc["y"] + disc["height"] / 2
        gaps = (
            hypot(max(b["left"] - x, 0, x - b["right"]), max(b["top"] - y, 0, y - b["bottom"]))
            for b in labels
        )
        assert min(gaps) > 0.4 * disc["width"]


def test_two_tabs_edit_one_board(laptop):
    laptop.open(TWO_TRAINS)
    other = laptop.second_tab()
    laptop.press("Add 3-train")
    other.press("Add Pullman")
    laptop.reload()
    kept = laptop.item()
    assert sorted(kept["position"]["companies"]["BNR"]["trains"]) == ["2", "3", "3", "P"]


def test_a_bad_file_or_edit_is_explained_and_changes_nothing(laptop):
    laptop.open(TWO_TRAINS)
    laptop.open('{"phase": 5, "tiles": {"Z9": "8/0"}}', "bad.json")
    expect(laptop.toast).to_contain_text("bad.json: unknown hex 'Z9'", use_inner_text=True)
    expect(laptop.total).to_have_text("90")
    laptop.open(TWO_TRAINS.replace('["3", "2"]', json.dumps(["2"] * 12)))
    assert laptop.toast.is_hidden()
    laptop.press("Add 2-train")
    expect(laptop.toast).to_contain_text("more than 12 trains")
    laptop.reload()
    expect(laptop.page.get_by_role("button", name="Remove")).to_have_count(12)


def _paris(player):
    return player.page.locator("[data-hex=A10]").bounding_box()


def test_the_wheel_zooms_and_a_drag_pans_without_tapping(laptop):
    before, mouse = _paris(laptop), laptop.page.mouse
    mouse.move(400, 400)
    mouse.down()
    mouse.move(500, 430, steps=4)
    mouse.up()
    assert round(_paris(laptop)["x"] - before["x"]) == 100
    expect(laptop.page.locator("#sheet")).to_be_hidden()
    svg = laptop.page.locator(".pane > svg")
    view = svg.get_attribute("viewBox")
    mouse.wheel(0, -400)
    expect(svg).not_to_have_attribute("viewBox", view)
    assert _paris(laptop)["width"] > 1.5 * before["width"]


def test_two_fingers_zoom(phone):
    before, device = _paris(phone), phone.page.context.new_cdp_session(phone.page)
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * apart, "y": 180} for side in (-1, 1) if apart]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert round(_paris(phone)["width"] / before["width"], 1) == 3
    expect(phone.page.locator("#sheet")).to_be_hidden()
