"""What lies where on the map, in Chromium."""

from playwright.sync_api import expect

from revenue import Position

MIDDLE = Position.example("middle")

# The browser's own geometry, not the page's: boxes of text, and points along the routes.
_COVERED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const routes = all(".pane .route path").flatMap((path) =>
    Array.from({ length: 150 }, (_, i) => {
      const along = path.getPointAtLength((path.getTotalLength() * i) / 149);
      const { x, y } = along.matrixTransform(path.getScreenCTM());
      return { left: x - 1.5, right: x + 1.5, top: y - 1.5, bottom: y + 1.5 };
    }),
  );
  const pieces = [...routes, ...all(".pane .pieces circle, [data-over]").map(box)];
  const names = all(".names text").filter((name) => box(name).width);
  const covers = (node, under) => under.some((other) => meet(box(node), other));
  return {
    names: names.length,
    covering: [
      ...names.filter((name, i) => covers(name, [...pieces, ...names.slice(0, i).map(box)])),
      ...all("#map button, .caption").filter((node) => covers(node, all(".pane > svg").map(box))),
    ].map((node) => node.textContent),
  };
}"""


def test_on_a_phone_nothing_covers_a_token_a_route_or_the_legend(phone):
    boards = [MIDDLE.what_if(company="DR"), *map(Position.example, ("early", "late", "dense"))]
    for board in boards:
        phone.open(board.to_json())
        found = phone.page.evaluate(_COVERED)
        assert found["covering"] == []
        assert found["names"] >= 15


def test_a_heat_map_brings_its_marks_into_view(player):
    player.open(MIDDLE.what_if(company="DR").to_json())
    player.view("Advice")
    player.press("Zoom in", "Zoom in", "Zoom in", "Heat map")
    frame, marks = player.page.locator(".pane > svg").first, player.page.locator("[data-over]")
    assert marks.count() > 3
    outside = """(marks, { x, y, width, height }) => marks.filter((mark) => {
      const { left, top, right, bottom } = mark.getBoundingClientRect();
      return left < x || top < y || right > x + width || bottom > y + height;
    }).length"""
    assert marks.evaluate_all(outside, frame.bounding_box()) == 0
    assert player.page.evaluate(_COVERED)["covering"] == []


def test_a_plain_hex_tapped_last_chooses_the_track_and_clear_takes_the_pullman(laptop):
    laptop.open(MIDDLE.what_if(company="DR", trains=["4", "P"]).to_json())
    laptop.view("Check")
    laptop.tap("D3", "G2", "J5")
    expect(laptop.total).to_have_text("140")
    laptop.tap("H3")
    expect(laptop.total).to_have_text("120")
    laptop.choose("Pullman", "J5")
    expect(laptop.total).to_have_text("170")
    laptop.press("Clear")
    expect(laptop.panel).to_contain_text("No route yet")
    laptop.tap("D3", "G2", "J5")
    expect(laptop.total).to_have_text("140")


def test_the_tile_picker_says_what_is_left_and_what_a_tile_becomes(laptop):
    laptop.open(MIDDLE.to_json())
    laptop.tap("F9")
    expect(laptop.sheet).to_contain_text("Tile 15: 3 of 4 left; becomes 611")


def test_a_tile_is_ringed_for_as_long_as_it_is_only_tried(laptop):
    laptop.open(MIDDLE.to_json())
    laptop.press("What if…")
    laptop.lay("F9", "15/2")
    ring = laptop.page.locator(".changed.tried path")
    assert ring.get_attribute("d") == laptop.hex("F9").get_attribute("d")
    laptop.press("Keep")
    expect(ring).to_have_count(0)
