"""What the page does for someone who has changed no setting."""

import itertools
import json
import random

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from revenue import Game, Position
from revenue.board.hexes import MINOR_HOMES, Token
from revenue.board.pieces import Company
from revenue.board.rules import PHASES, PRESETS, TRAINS
from revenue.commands.terminal.moves import turn_text
from revenue.web.api.atlas import possible_lays
from revenue.web.api.served.game_file import ServedGame
from tests.web.games import SAMPLES, TWO_TRAINS, before_first_run
from tests.web.player import Player
from tests.web.scripts import in_node


def board(player):
    return Position.from_dict(player.item()["position"])


def test_the_chosen_rules_outlast_new_boards_and_a_board_keeps_its_own(laptop):
    laptop.new_board("start")
    assert board(laptop).rules == "rulebook"
    laptop.choose("Rules", "18xx.games")
    laptop.reload()
    for name in ("middle", "empty"):
        laptop.new_board(name)
        assert board(laptop).rules == "18xx.games"
    laptop.press("Done")
    laptop.paste(Position("2", rules="standard").to_json())
    laptop.reload()
    assert board(laptop).rules == "standard"
    laptop.view("Home")
    expect(laptop.page.get_by_label("Rules", exact=True)).to_have_value("18xx.games")


def test_what_release_907d12a_stored_and_shared_keeps_its_rules(laptop):
    sample = json.loads((SAMPLES / "stored-907d12a.json").read_text(encoding="utf-8"))
    laptop.return_with(sample["stored"])
    expect(laptop.total).to_have_text("120")
    laptop.press("Undo")
    laptop.choose("Phase", "4")
    assert board(laptop) == Position.from_json(TWO_TRAINS).what_if(phase=4, rules="standard")
    laptop.new_board("early")
    assert board(laptop).rules == "rulebook"
    shared = board(laptop.second_tab(sample["link"]))
    assert (shared.rules, shared.companies["BNR"].trains) == ("standard", ("3", "2", "P"))
    laptop.reopen("The game in Play")
    expect(laptop.prompt).to_contain_text("Ann must")
    assert Game.from_json(laptop.item()["game"]).rules == "standard"


def test_going_to_phase_4_rusts_the_2_trains_in_one_step(laptop):
    start = Position.from_json(TWO_TRAINS).what_if(trains="2 2")
    laptop.open(start.to_json())
    laptop.press("Add 4-train")
    expect(laptop.toast).to_contain_text("Phase 4 begins. The 2-trains of BNR are gone.")
    expect(laptop.total).to_have_text("60")
    laptop.press("Undo")
    assert board(laptop) == start
    laptop.choose("Phase", "6")
    laptop.choose("Phase", "3")
    assert board(laptop) == start


def test_the_page_moves_tokens_and_rusts_trains_as_the_engine_does():
    chance, lays, phases = random.Random(1), [], []
    for hex_id in ("A10", "J5", "K14"):
        homes = {m: Company((), (home,)) for m, home in MINOR_HOMES.items() if home.hex == hex_id}
        for old, new in itertools.product([None, *possible_lays(hex_id)], repeat=2):
            before = Position("5", companies=homes).relaid(hex_id, old)[0]
            if len(before.centres(hex_id)) == 3 or before.centres(hex_id)[0].slots == 3:
                taken = before.holders() if len(before.centres(hex_id)) == 3 else {}
                city = next(i for i in range(3) if Token(hex_id, i) not in taken)
                before = before.with_company("DR", Company((), (Token(hex_id, city),)))
            lays.append((before, hex_id, new, before.relaid(hex_id, new)[0]))
    for rules, phase, name in itertools.product(PRESETS, list(PHASES)[1:], ("1", "DR") * 8):
        trains = tuple(chance.choices([*TRAINS, "P", "2"], k=chance.randint(1, 4)))
        before = Position("2", companies={name: Company(trains)}, rules=rules)
        phases.append((before.to_dict() | {"phase": phase}, before.with_phase(phase)))
    cases = {
        "lays": [(b.to_dict(), hex_id, str(new or "")) for b, hex_id, new, _ in lays],
        "phases": [before for before, _ in phases],
    }
    found = in_node(_EDITS, **cases)
    assert found == [case[-1].to_dict() for case in (*lays, *phases)]


_EDITS = """
  const { lays, phases } = data;
  const { layTile } = await page("core/pieces");
  const { rust } = await page("core/phases");
  for (const [position, hex, lay] of lays) layTile(position, hex, lay);
  for (const position of phases) rust(position);
  return [...lays.map(([position]) => position), ...phases];
"""


def test_the_tiles_that_meet_most_track_come_first(laptop):
    laptop.open(json.dumps({"phase": 2, "tiles": {"C8": "201/2", "C4": "3/5"}}))
    laptop.tap("C6")
    expect(laptop.sheet.locator(".tile").first).to_have_attribute("aria-label", "Tile 4/0")


def test_a_turned_green_vienna_keeps_minor_11_on_its_track(laptop):
    laptop.open(Position.example("early").what_if(phase=3, company="11").to_json())
    for tile in ("581/0", "581/1"):
        laptop.tap("K14")
        laptop.press("green", f"Tile {tile}", "Close")
    expect(laptop.total).to_have_text("70")


def test_a_shared_board_opens_but_gives_no_power_over_the_served_game(browser, tmp_path):
    game = Game.new(["A", "B"])
    game.save(path := tmp_path / "game.json")
    with serving(ServedGame(path), "0.0.0.0") as listener, browser.new_context() as context:
        owner = Player(context.new_page(), touch=False)
        owner.visit(f"http://127.0.0.1:{listener.socket.getsockname()[1]}/{listener.key}/")
        owner.view("Best run")
        owner.press("Share")
        link = owner.page.get_by_label("Link", exact=True).input_value()
        assert listener.key not in link
        owner.page.goto("about:blank")
        owner.visit(link)
        expect(owner.source).to_contain_text("Shared link")
        with httpx.Client(base_url=link.partition("#")[0], trust_env=False) as guest:
            start = guest.get("api/start")
            assert start.json()["file"] is None and listener.key not in start.text
            assert guest.post("api/file", json={"device": "a"}).status_code == 400
            assert guest.post("api/sit", json={"device": "a", "request": "b"}).status_code == 400
    assert Game.load(path) == game


@pytest.mark.parametrize("rules", PRESETS)
def test_no_hints_gives_no_figure_in_the_routes_or_the_terminal(api, rules):
    game = before_first_run(rules=rules, options=["no_hints"])
    text = game.to_json()
    assert "40" not in turn_text(game)
    assert "40" not in json.dumps(api("game", game=text)["status"]["choices"])
    assert api("briefing", game=text)["best_run"] is None
    routes = dict.fromkeys(["advise", "plan", "finish", "best", "companies", "compare"], ())
    for route, more in (routes | {"heat": {"kind": "track"}}).items():
        assert "hints are off" in api(route, 400, game=text, **dict(more))["error"]
    game.apply("run 2: C8, C6")
    assert not api("review", game=game.to_json())["runs"]
    game.apply("end agreed")
    assert api("review", game=game.to_json())["runs"]


def test_no_hints_offers_no_way_to_a_figure(laptop):
    laptop.open(before_first_run(options=["no_hints"]).to_json())
    expect(laptop.button("Run the best")).to_be_visible()
    expect(laptop.button("Score the last rounds")).to_have_count(0)
    for view in ("Best run", "Check", "Advice", "Review"):
        laptop.view(view)
        assert "40" not in laptop.panel.inner_text()
        expect(laptop.page.locator("#map .route")).to_have_count(0)


@pytest.mark.parametrize("granted", [True, False])
def test_without_lasting_storage_the_download_and_the_home_screen_are_offered(laptop, granted):
    laptop.page.evaluate("(yes) => { navigator.storage.persist = async () => yes; }", granted)
    laptop.play_on(before_first_run())
    banner = laptop.page.locator("#banners")
    if granted:
        expect(banner).to_be_hidden()
        return
    expect(banner).to_contain_text("Home Screen")
    expect(banner).to_contain_text("Download the game")
    laptop.press("OK")
    laptop.reload()
    expect(banner).to_be_hidden()
    laptop.view("Home")
    expect(laptop.panel).to_contain_text("Home Screen")
