"""The bookmarklet, on a stand-in for 18xx.games that sends the site's own headers."""

import base64
import gzip
import json

import pytest
from playwright.sync_api import expect

from benchmarks.hosting import hosting
from revenue import export_game
from revenue.storage.files import MAX_FILE_BYTES
from tests.web.bundle.club import hand_in
from tests.web.games import MARKUP, with_missed_run
from tests.web.player import Player

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline' fonts.googleapis.com "
        "cdn.jsdelivr.net; font-src 'self' fonts.gstatic.com; form-action 'self'; script-src "
        "'self' 'unsafe-inline' cdn.jsdelivr.net challenges.cloudflare.com; frame-src 'self' "
        "challenges.cloudflare.com; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "deny",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache, max-age=0, must-revalidate, no-store",
}
RECORD = export_game(with_missed_run())


@pytest.fixture
def site(tmp_path):
    for page in ("game/7", "game/8", "hotseat/hs_9", "about"):
        (tmp_path / page).mkdir(parents=True)
        (tmp_path / page / "index.html").write_text("<!doctype html><a>Bookmark</a>")
    (tmp_path / "api/game").mkdir(parents=True)
    (tmp_path / "api/game/7").write_text(json.dumps(RECORD))
    with hosting(tmp_path) as host:
        host.headers = HEADERS
        yield host


def test_one_click_brings_the_game_over(laptop, site):
    hand_in(laptop, "paste", "https://18xx.games/game/7")
    expect(laptop.sheet).to_contain_text("does not let this page fetch")
    laptop.press("Close", "On 18xx.games", "From 18xx.games…")
    bookmark = laptop.page.get_by_role("link", name="Open in 18EU").get_attribute("href")
    there, alerts = laptop.page.context.new_page(), []
    there.on("dialog", lambda alert: (alerts.append(alert.message), alert.dismiss()))

    def click_on(path):
        there.goto(site.link + path)
        there.evaluate("(text) => localStorage.setItem('hs_9', text)", json.dumps(RECORD))
        there.locator("a").evaluate("(link, address) => link.href = address", bookmark)
        there.locator("a").click()

    before_the_run = next(a["id"] for a in RECORD["actions"] if a["type"] == "run_routes") - 1
    for path, shown in {
        "game/7/": "latest",
        f"game/7/?action={before_the_run}": f"before {before_the_run + 1} of",
        "hotseat/hs_9/": "latest",
    }.items():
        with there.expect_popup() as opened:
            click_on(path)
        player = Player(opened.value, touch=False)
        player.page.wait_for_url(lambda url: "#" not in url and "18eu" in url, timeout=120_000)
        expect(player.source).to_contain_text(shown)
        player.view("Game")
        expect(player.panel).to_contain_text(MARKUP)
        assert player.page.evaluate("opener") is None
        player.page.close()

    for path, cause in {"game/8/": "status 404", "about/": "Open a game"}.items():
        with there.expect_event("dialog"):
            click_on(path)
        assert cause in alerts.pop()


def test_what_arrives_is_as_little_trusted_as_any_file(laptop, link):
    def packed(content):
        return base64.b64encode(gzip.compress(content)).decode()

    for letters, message in {
        packed(json.dumps(RECORD).encode())[:-40]: "cut short or damaged",
        packed(json.dumps({**RECORD, "title": "<img src=x>"}).encode()): "<img src=x>",
        packed(b" " * 4 * MAX_FILE_BYTES): "too large",
    }.items():
        laptop.page.goto(f"{link}#from-site=7,,{letters}")
        expect(laptop.toast).to_contain_text(message)
    assert not laptop.page.locator("img").count()
    assert not laptop.items()
