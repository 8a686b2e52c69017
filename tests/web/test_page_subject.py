"""One subject with what-ifs on top, and the first minute, in Chromium."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from revenue import Game, Position, solve
from revenue.analysis.subject import Subject
from revenue.web.api import link as route
from tests.site.stand_in import LINK, RUN, standing_in, until
from tests.support import GAMES, needs_games
from tests.web.games import TWO_TRAINS, after_auction, before_first_run, sample

LOOKED = re.compile("Last look")


def real_game(last):
    record = json.loads((GAMES / "74045.json").read_text(encoding="utf-8"))
    actions = [action for action in record["actions"] if action["id"] <= last]
    return json.dumps({**record, "actions": actions, "status": "active", "result": {}})


@needs_games
def test_a_tried_tile_has_its_clicks_and_advice_knows_the_step(player):
    player.open(real_game(758))
    expect(player.total).to_have_text("330")
    player.lay("F9", "15/2")
    expect(player.total).to_have_text("520")
    expect(player.total).to_be_in_viewport()
    expect(player.page.locator(".clicks")).to_contain_text("Frankfurt (F9)")
    assert player.gestures == 2
    expect(player.page.locator(".before-and-after")).to_contain_text("BNR330520+190")
    expect(player.button("Play for real")).to_have_count(0)
    player.press("Back to the game")
    expect(player.total).to_have_text("330")
    player.open(real_game(759))
    player.view("Advice")
    expect(player.panel).to_contain_text("There is nothing to build")
    assert len(player.items()) == 1


def figure(item):
    """What the library says of a stored item."""
    start = Game.from_json(item["game"]) if "game" in item else Position.from_dict(item["position"])
    subject = Subject(start, item["whatIfs"], at=item["at"])
    if item["company"] in subject.position().companies:
        subject = subject.about(item["company"])
    return subject.position().company and solve(subject.with_likely_train()).revenue


def test_after_any_steps_the_figure_is_the_librarys_and_no_game_has_left_the_list(
    player, monkeypatch
):
    chance, page, listed = random.Random(player.touch), player.page, set()
    long, records = sample("forced-purchase"), [until(RUN - 2), until(RUN - 1), until(RUN)]
    records.append(until(RUN - 1, {"type": "undo"}))
    files = [TWO_TRAINS, long.at(281).to_json(), long.at(371).to_json(), *map(json.dumps, records)]

    def press(*names):
        offered = [name for name in names if page.locator(f"[aria-label='{name}']:enabled").count()]
        player.press(*chance.sample(offered, min(len(offered), 1)))

    def pick(selector):
        if count := page.locator(selector).count():
            player.touch_on(page.locator(selector).nth(chance.randrange(count)))

    def follow():
        site.serve(chance.choice(records[:3]))
        player.paste(LINK)
        if player.button("Follow").count():
            player.press("Follow")
        site.serve(chance.choice(records))
        with page.expect_response("**/api/link"):
            page.clock.fast_forward(60_000)
        expect(player.button("Following")).to_have_attribute("title", LOOKED)

    def lay():
        player.tap(chance.choice(["C4", "C6", "C8", "D7"]))
        pick("#sheet .tile")
        page.keyboard.press("Escape")

    def paying_line():
        """Few random lays alter the figure."""
        player.open(after_auction().to_json())
        player.view("Best run")
        player.lay("B9", "8/1")
        player.lay("B7", "58/0")
        assert figure(player.item()) == 90

    def from_the_list():
        player.view("Home")
        pick(".recent .way")

    steps = [
        lambda: player.open(chance.choice(files)),
        lambda: press("Undo", "Redo"),
        lambda: press("Previous move", "Next move"),
        lambda: pick(".what-ifs .chip"),
        lambda: pick(".glance button"),
        *(follow, lay, lay, from_the_list, player.reload),
    ]
    monkeypatch.setattr(route, "POLL_SECONDS", 0)
    with standing_in(monkeypatch) as site:
        site.serve(records[0])
        page.clock.install()
        player.open(files[1])
        for step in chance.sample([*steps * 2, paying_line], 2 * len(steps) + 1):
            step()
            player.view("Best run")
            wanted = figure(player.item())
            expect(player.total).to_have_text([] if wanted is None else [str(wanted)])
            keys = {(item["key"], item.get("about", {}).get("id")) for item in player.items()}
            assert keys >= listed
            listed = keys


def test_a_legal_line_is_played_for_real_and_redo_outlasts_a_reload(phone):
    game = after_auction()
    phone.play_on(game)
    phone.view("Best run")
    phone.lay("B9", "8/1")
    phone.lay("B7", "58/0")
    expect(phone.total).to_have_text("90")
    assert Game.from_json(phone.item()["game"]) == game
    phone.press("Play for real")
    for move in ("lay B9 8/1", "lay B7 58/0"):
        game.apply(move)
    assert (Game.from_json(phone.item()["game"]), phone.item()["whatIfs"]) == (game, [])
    phone.press("Undo", "Undo")
    phone.reload()
    phone.press("Redo", "Redo")
    assert Game.from_json(phone.item()["game"]) == game
    phone.lay("J11", "57/0")
    expect(phone.panel).to_contain_text("is no move, and only changes the board")
    expect(phone.button("Play for real")).to_have_count(0)


def test_a_game_that_breaks_off_stays_marked_and_drops_no_other(laptop):
    laptop.open(before_first_run().to_json())
    laptop.open(json.dumps(until(RUN - 1, {"type": "teleport"})))
    laptop.reload()
    bar = laptop.page.locator("#subject")
    expect(bar).to_contain_text(f"Move {RUN} cannot be replayed")
    expect(bar).not_to_contain_text("--at")
    laptop.view("Home")
    expect(laptop.page.locator(".recent li")).to_have_count(2)
    laptop.press("Delete Game 7")
    assert len(laptop.items()) == 1
    laptop.press("Bring it back")
    assert len(laptop.items()) == 2
    laptop.press("Delete file.json", "Cancel")  # one's own game may exist nowhere else
    assert len(laptop.items()) == 2


def test_a_merger_and_a_new_phase_are_two_taps_each_and_can_be_what_ifs(phone):
    def board():
        return Position.from_dict(phone.item()["position"])

    def choose(name):
        phone.touch_on(phone.page.locator(f".glance [data-key='{name}']"))

    phone.press("Look at an example")
    choose("13")
    phone.press("Merge into FS")
    assert "13" not in board().companies and board().companies["FS"].trains == ("3", "3")
    choose("DR")
    phone.press("Add 6-train")
    assert (board().phase, board().companies["FS"].trains, phone.gestures) == ("6", (), 5)
    phone.press("Undo")
    choose("BNR")
    phone.press("Redo", "Undo", "What if…", "Add 5-train")
    expect(phone.page.locator(".before-and-after")).to_contain_text("BNR210")
    assert board().phase == "4"
    phone.press("Keep")
    assert board().phase == "5"


def test_a_company_without_a_train_has_one_figure(laptop):
    laptop.open(Position.example("middle").what_if(company="7").to_json())
    expect(laptop.panel).to_contain_text("No train yet")
    amount = laptop.total.inner_text()
    assert int(amount) > 0
    expect(laptop.page.locator(".glance [data-key='7'] b")).to_have_text(amount)
    expect(laptop.page.locator(".caption b")).to_have_text(amount)
    laptop.unfold("Tiles left")
    expect(laptop.page.locator(".supply tbody tr").first).to_contain_text("of 8")


@pytest.mark.parametrize(
    ("answer", "then", "rules", "box"),
    [
        ("With the box", "Start from the first turn", "rulebook", True),
        ("On 18xx.games", None, "18xx.games", False),
        ("Against bots", "Start the game", "rulebook", False),
    ],
)
def test_a_newcomers_answer_sets_the_rules_and_the_names(phone, answer, then, rules, box):
    expect(phone.panel).to_contain_text("Where do you play")
    expect(phone.button("Look at an example")).to_be_in_viewport(ratio=1)
    phone.press(answer)
    assert (phone.stored("rules")["name"], phone.stored("labels")["box"]) == (rules, box)
    expect(phone.button(then or "Open it")).to_be_in_viewport(ratio=1)
    if then:
        phone.press(then)
        shown = phone.panel.locator("h2").first.inner_text()
        phone.reload()
        expect(phone.panel.locator("h2").first).to_have_text(shown)


def test_back_closes_the_sheet_and_returns_to_the_last_view_and_subject(laptop):
    laptop.open(TWO_TRAINS, "first.json")
    laptop.view("Advice")
    laptop.open(TWO_TRAINS, "second.json")
    laptop.tap("C8")
    laptop.page.go_back()
    expect(laptop.sheet).to_be_hidden()
    expect(laptop.source).to_contain_text("second.json")
    laptop.page.go_back()
    expect(laptop.source).to_contain_text("first.json")
    expect(laptop.button("Heat map")).to_be_visible()


def test_a_link_keeps_its_pins_and_outlasts_a_reload_before_the_engine_answers(laptop):
    laptop.open(TWO_TRAINS)
    laptop.view("Check")
    laptop.tap("C8", "C6")
    laptop.press("Pin and solve the rest", "Share")
    link = laptop.page.get_by_label("Link", exact=True).input_value()
    laptop.page.goto("about:blank")
    laptop.page.route("**/api/open", lambda route: None, times=1)
    with laptop.page.expect_request("**/api/open"):
        laptop.page.goto(link)
    laptop.reload()
    expect(laptop.source).to_contain_text("Shared link")
    expect(laptop.total).to_have_text("80")
