"""Entering a board by tracing, and passing it on, in Chromium."""

import base64
import json
import random
import re
import zlib

from playwright.sync_api import expect

from revenue import Position, Subject, solve
from revenue.board.tiles import TILES

MIDDLE = Position.example("middle")

# Each line as one follows it on the table. A line that ends with ~HEX stops just over that edge.
LINES = [
    "A6 B7 B9 A10 A8",
    "A12 A10 B11 B13 C14 D15 C16 B17 B19 B21",
    "D15 D13 E12 F11 G12 G10 F9 E8 ~D7",
    "F5 E6 D7 C8 ~B7",
    "C8 C6 D5 C4 D3 E4 F3 G2 G4 G6 H7 I6 J5 I4 H3 G2",
    "N5 M6 L5 K4 J5 J3 ~I4",
    "J5 J7 I8 I10 J11 K12 K14 K16 J17 I18 I20",
    "E22 E20 E18 F19 F21 G20 H19 I18 J19 K18 L17 M16 N17",
    "G22 H21 H19",
]
MINORS = {"1": "3", "3": "", "7": "", "8": "", "9": "", "13": "3", "14": "3"}
CORPORATIONS = {
    "DR": ("D3 C8 D7", "the trains 4+4"),
    "FS": ("K14 I18", "3-train"),
    "RBSR": ("H19 E18 I18", "the trains 3+4"),
    "RPR": ("J7 K14 J5", "the trains 4+P"),
    "BNR": ("B17", "the trains 3+P"),
}

_MIDDLES = """(all) => Object.fromEntries(all.map((hex) => {
  const { x, y, width, height } = hex.getBoundingClientRect();
  return [hex.dataset.hex, [x + width / 2, y + height / 2]];
}))"""


def _middles(player):
    found = player.page.locator("[data-hex]").evaluate_all(_MIDDLES)
    return {hex_id: complex(*point) for hex_id, point in found.items()}


def _trace(player, line):
    """With an unsteady hand, which misses each middle by up to a sixth of a hex either way."""
    middles, chance, points = _middles(player), random.Random(line), []
    size = abs(middles["A10"] - middles["A12"])
    for word in line.split():
        if word.startswith("~"):
            points.append(points[-1] + (middles[word[1:]] - points[-1]) * 0.54)
            continue
        slip = complex(chance.uniform(-1, 1), chance.uniform(-1, 1)) * size / 6
        points.append(middles[word] + (0 if f"{word} ~" in line else slip))
    player.drag([(point.real, point.imag) for point in points])


def _begin(player):
    player.new_board("empty")  # which starts with Trace on


def _board(player):
    return Position.from_dict(player.item()["position"])


def _pieces(position):
    """All that lies on a board. Rotations that give the same track count as one."""

    def sides(hex_id):
        return [centre.sides for centre in position.centres(hex_id)]

    pieces = {
        (hex_id, laid.tile, *sorted(sides(hex_id))) for hex_id, laid in position.tiles.items()
    }
    for name, company in position.companies.items():
        tokens = sorted((token.hex, sides(token.hex)[token.city]) for token in company.tokens)
        pieces.add((name, *sorted(company.trains), *tokens))
    return {position.phase, *pieces}


def test_the_middle_board_is_entered_in_39_gestures(player):
    scrolled = "(panel) => panel.onscroll = () => (window.scrolled = true)"
    player.panel.evaluate(scrolled)
    _begin(player)
    player.press("Phase 4")
    for line in LINES:
        _trace(player, line)
    for minor, train in MINORS.items():
        player.press(f"Minor {minor}", *[f"Add {train}-train"] * bool(train))
    middles = _middles(player)
    for name, (cities, trains) in CORPORATIONS.items():
        for city in cities.split():
            south = 6j * ((name, city) == ("FS", "K14"))  # of Vienna's two cities
            end = middles[city] + south
            player.drag([player.aim(player.button(name)), (200, 200), (end.real, end.imag)])
        player.press(f"Add {trains}")
    expect(player.page.locator(".caption")).to_have_text("BNR: 210")
    assert _pieces(_board(player)) == _pieces(MIDDLE)
    assert (player.gestures, player.page.evaluate("window.scrolled")) == (39, None)
    for name in MIDDLE.companies:
        card = player.page.locator(f".glance [data-key='{name}'] b")
        expect(card).to_have_text(
            str(solve(Subject(MIDDLE, company=name).with_likely_train()).revenue)
        )
    player.touch_on(player.page.locator(".glance [data-key=DR]"))
    expect(player.total).to_have_text("290")


def test_a_line_upgrades_what_it_crosses_and_offers_the_other_tiles(phone):
    def tiles():
        return {hex_id: str(laid) for hex_id, laid in _board(phone).tiles.items()}

    _begin(phone)
    _trace(phone, "E4 E6 E8 E10 E8")  # going back takes the last hex off again
    assert tiles() == {"E6": "57/0"}
    _trace(phone, "F5 E6")
    expect(phone.toast).to_contain_text("Phase 3 begins")
    first = tiles()["E6"]
    other = phone.page.locator(".doubt .tile[aria-pressed=false]").first
    label = other.get_attribute("aria-label")
    phone.touch_on(other)
    assert label == f"Tile {tiles()['E6']} on Dortmund" != f"Tile {first} on Dortmund"
    assert {0, 3, 4} < set(_board(phone).centres("E6")[0].sides)
    assert _board(phone).phase == "3"
    phone.press("DR")
    phone.tap("E6")
    assert _board(phone).to_dict()["companies"] == {"DR": {"trains": [], "tokens": ["E6"]}}
    _trace(phone, "C20 B21")  # the port has no track on that side
    expect(phone.toast).to_contain_text("No tile carries that line on Nice")

    before, width = tiles(), phone.hex("A10").bounding_box()["width"]
    phone.fingers("touchStart", (170, 180))
    phone.fingers("touchMove", (165, 130))
    phone.fingers("touchStart", (165, 130), (215, 130))
    phone.fingers("touchMove", (140, 130), (240, 130))
    phone.fingers("touchEnd")
    assert round(phone.hex("A10").bounding_box()["width"] / width, 1) == 2
    assert tiles() == before


def test_a_guess_follows_the_phase_and_the_other_colour_is_one_tap_away(laptop):
    def tile(hex_id):
        return _board(laptop).tiles[hex_id].tile

    _begin(laptop)
    _trace(laptop, "C8 B7")  # which is taken to go on to London
    _trace(laptop, "B9 B7")
    assert (tile("B7"), _board(laptop).phase) == ("3", "2")
    laptop.press("Phase 5")
    for line in ("I4 J5 K6", "J3 J5 J7"):
        _trace(laptop, line)
    assert tile("J5") == "584"
    laptop.touch_on(laptop.page.get_by_role("button", name="Tile 581").first)
    assert tile("J5") == "581"


def test_a_phase_that_a_stray_line_starts_is_announced_and_goes_back_with_its_tile(laptop):
    laptop.open(MIDDLE.what_if(company="DR").to_json())
    green = MIDDLE.tiles["J17"]
    laptop.press("Trace")
    _trace(laptop, "J17 J15")
    _trace(laptop, "J17 I16")
    _trace(laptop, "J17 K18")
    assert _board(laptop).phase == "5"
    laptop.press("Done")
    laptop.tap("J17")
    laptop.press(TILES[green.tile].colour, f"Tile {green}")
    expect(laptop.toast).to_contain_text("back in phase 4")
    expect(laptop.total).to_have_text("290")


def test_the_page_asks_about_a_guess_that_decides_the_total(phone):
    _begin(phone)
    phone.press("Phase 4")
    _trace(phone, "A10 B11 B13 C14 D15 C16 B17 B19 B21")
    phone.press("BNR")
    phone.tap("B17")
    phone.press("Add the trains 3+P")
    expect(phone.page.get_by_text("depends on a guess at Paris")).to_be_in_viewport()
    expect(phone.panel).not_to_contain_text("Proved best")
    phone.press("Choose", "580/3 runs 210 on Paris")
    expect(phone.total).to_have_text("210")
    expect(phone.sheet).to_be_hidden()
    expect(phone.panel).not_to_contain_text("Proved best")

    # Lyon or Marseille may be green. That doubt outlasts a link and a what-if.
    phone.press("Done", "Share")
    link = phone.page.get_by_label("Link", exact=True).input_value()
    phone.press("Close")
    phone.paste(link)
    expect(phone.source).to_contain_text("Shared link")
    phone.press("What if…")
    expect(phone.panel).to_contain_text("If these tiles match your table")
    phone.press("Change the tile on Marseille", "Tile 14/0", "Keep")
    expect(phone.page.locator(".guess .tile")).to_have_text([re.compile("Lyon")])
    phone.press("They match")
    expect(phone.total).to_have_text("220")
    expect(phone.panel).to_contain_text("Proved best")
    phone.choose("Phase", "5")  # in which a town may be brown
    phone.press("Go on from this board", "The map matches")
    expect(phone.page.locator(".table-form")).to_be_visible()


def _link_to(content):
    packed = zlib.compress(json.dumps(content).encode())
    return "#board=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def test_a_board_travels_in_its_link_and_a_bad_link_changes_nothing(phone, api):
    phone.new_board("middle")
    phone.press("Add 3-train", "Share")
    link, shared = phone.page.get_by_label("Link", exact=True).input_value(), _board(phone)
    code = phone.page.locator(".qr svg")
    assert code.locator("path").last.get_attribute("d") in api("qr", text=link)["svg"]
    expect(code).to_be_in_viewport(ratio=1)
    phone.press("Close")
    phone.new_board("early")

    whole = link[link.index("#") :]
    bad = {
        whole[:-9]: "damaged or cut short",
        whole[:99] + whole[99:].swapcase(): "damaged or cut short",
        "#board=%E0": "damaged or cut short",
        "#board=" + "A" * 9000: "too large",
        _link_to({"position": {"phase": " " * 3_000_000}}): "too large",
        _link_to({"position": {"phase": 2, "tiles": {"Z9": "8/0"}}}): "unknown hex 'Z9'",
    }
    for ending, cause in bad.items():
        phone.tap("G2")  # puts the last message away
        phone.page.evaluate("(ending) => { location.hash = ending; }", ending)
        expect(phone.toast).to_contain_text(cause)
        assert _board(phone) == Position.example("early")

    other = phone.second_tab(whole + ".")
    assert _board(other) == shared
    expect(other.source).to_have_text("Shared link: Example: middle Phase 4 · edited")
    other.page.evaluate("(ending) => { location.hash = ending; }", _link_to(FIRST_FORM))
    expect(other.source).to_have_text("Shared link: <b>x</b> Phase 2")


FIRST_FORM = {"position": {"phase": "2"}, "from": "<b>x</b>"}
