"""The SVG as Chromium lays it out."""

import pytest

from revenue import Position, solve
from revenue.analysis.audit import audit
from revenue.analysis.audit.page import audit_page
from revenue.draw import position_svg
from tests.support import suite
from tests.web.games import MARKUP, with_missed_run

_CLASHES = """() => {
  const frame = document.querySelector("svg").getBoundingClientRect();
  const texts = [...document.querySelectorAll("text")].map((text) => {
    const { x, y, width, height } = text.getBBox();
    const place = (x, y) => new DOMPoint(x, y).matrixTransform(text.getScreenCTM());
    return { words: text.textContent, from: place(x, y), to: place(x + width, y + height) };
  });
  const shared = (a, b, axis) =>
    Math.min(a.to[axis], b.to[axis]) - Math.max(a.from[axis], b.from[axis]);
  const clashes = texts.flatMap((a, index) => texts.slice(0, index)
    .filter((b) => shared(a, b, "x") > 0.5 && shared(a, b, "y") > 0.5)
    .map((b) => `${a.words} on ${b.words} at ${Math.round(a.from.x)}, ${Math.round(a.from.y)}`));
  const outside = texts
    .filter((t) => t.from.x < 0 || t.to.x > frame.right || t.to.y > frame.bottom);
  return [texts.length, [...clashes, ...outside.map((t) => `${t.words} is cut off`)]];
}"""


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 2724, "height": 900})


def _boards():
    yield from map(Position.example, ("early", "middle", "late", "dense"))
    for case in suite("real")[::40] + suite("dense")[:12:3]:
        yield Position.from_dict(case["position"])


def test_no_two_labels_overlap(page):
    for position in _boards():
        picture = position_svg(position, solve(position).run, caption="W" * 200)
        page.set_content(f"<body style='margin:0'>{picture}")
        labels, clashes = page.evaluate(_CLASHES)
        assert labels > 150
        assert not clashes, position.to_json()


def test_a_players_name_stays_text_in_the_svg_and_the_report(page, cli, tmp_path):
    game, path = with_missed_run(), tmp_path / "game.json"
    game.save(path)
    for markup in (cli("show", path, "--svg", "-").out, audit_page([("game", audit(game))])):
        page.set_content(markup)
        assert MARKUP in page.locator("body").text_content()
        assert "x" not in page.locator("b").all_text_contents()


def test_on_a_phone_the_report_shows_what_each_player_lost(browser):
    report = audit_page([("game", audit(with_missed_run()))])
    with browser.new_page(viewport={"width": 360, "height": 780}) as page:
        page.set_content(report.replace("<th>Minor", "<th>Corporation"))  # the widest heading
        hidden = "(sheets) => sheets.map((sheet) => sheet.scrollWidth - sheet.clientWidth)"
        assert page.locator(".pair .sheet").evaluate_all(hidden) == [0, 0]
        assert page.evaluate("document.documentElement.scrollWidth") == 360
