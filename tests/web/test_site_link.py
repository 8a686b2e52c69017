"""Links to 18xx.games in the page, against a stand-in for the site."""

import json
import re

import pytest
from playwright.sync_api import expect

from revenue.web.api import link as route
from revenue.web.api.dispatch import respond
from revenue.web.api.host import Host
from tests.commands import samples
from tests.site.stand_in import LINK, RUN, Reply, standing_in, until


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(route, "_asked", {})
    with standing_in(monkeypatch) as stand_in:
        yield stand_in


def test_the_server_asks_for_nothing_but_a_games_id(api, site):
    for other in (f"{site.url}/game/7", f"{LINK}/../1", "7", f"{LINK}@x"):
        assert "not the link of a game" in api("link", 400, link=other)["error"]
    api("link", 400, link=LINK, url=site.url)
    assert respond("link", json.dumps({"link": LINK}).encode(), Host(static=True)).status == 400
    assert not site.requests
    assert api("link", link=f"{LINK}?action={RUN - 2}&to=/user")["opened"]["at"] == RUN - 1
    assert [path for path, _ in site.requests] == ["/api/game/7"]


def test_many_followers_cost_the_site_one_request(api, site):
    version = api("link", link=LINK)["version"]
    assert api("link", link=LINK, known=version)["opened"] is None
    assert api("link", link=LINK, known="an older one")["opened"]["game"]
    assert len(site.requests) == 1


def test_a_record_that_breaks_off_comes_with_its_moves_so_far(api, site):
    record = until(RUN - 1, {"type": "teleport"})
    del record["status"]  # `api` has an argument of that name
    site.serve(record)
    for refusal in (api("link", 400, link=LINK), api("open", 400, **record)):
        assert json.loads(refusal["game"])["actions"][-1]["id"] == RUN - 1
    assert api("open", **record, at_action=RUN - 2)["about"]["moves"] == RUN - 2


def test_a_link_leads_with_the_answer_and_the_game_is_followed(phone, site, monkeypatch):
    monkeypatch.setattr(route, "POLL_SECONDS", 0)
    turn = phone.total

    def after(seconds, reply):
        site.serve(reply)
        with phone.page.expect_response("**/api/link"):
            phone.page.clock.fast_forward(seconds * 1000)

    def open_link():
        phone.page.get_by_label("A link, a game or a board").fill(LINK)
        phone.press("Open it")

    phone.page.clock.install()
    site.serve(Reply(b"", 404), until(RUN - 2, settings={"auto_routing": False}))
    phone.press("Paste…")
    open_link()
    expect(phone.toast).to_contain_text("game 7 does not exist")
    open_link()
    expect(turn).to_have_text("40")
    expect(phone.panel).to_contain_text("chose to play without a route finder")
    expect(phone.page.locator(".clicks")).to_contain_text("Antwerp (C6)")

    phone.press("Follow")
    after(10, until(RUN - 1))
    expect(turn).to_have_text("50")
    expect(phone.page.locator(".clicks")).to_contain_text("Rotterdam (C4)")
    after(10, Reply(b"", 503))
    expect(phone.page.locator("body")).to_contain_text("Next try in 20 s")
    after(20, until(RUN - 1, {"type": "undo"}))
    expect(turn).to_have_text("40")
    after(10, until(RUN - 1, {"type": "end_game", "entity_type": "player"}, status="finished"))
    expect(phone.toast).to_contain_text("Game 7 is over")
    phone.page.clock.fast_forward(600_000)
    phone.wait()
    assert len(site.requests) == 6 and not phone.button("Following").count()


def test_following_slows_down_rests_in_a_hidden_tab_and_gives_up(laptop, site, monkeypatch):
    monkeypatch.setattr(route, "POLL_SECONDS", 0)
    page, looks = laptop.page, []

    def hide(hidden):
        page.evaluate(_HIDE, hidden)

    def after(seconds, pause):
        with page.expect_response("**/api/link"):
            page.clock.fast_forward(seconds * 1000)
        looked = re.compile(f"Looking every {pause} s. Last look")
        expect(laptop.button("Following")).to_have_attribute("title", looked)

    page.clock.install()
    page.on("request", lambda request: "api/link" in request.url and looks.append(request))
    site.serve(until(RUN - 2))
    laptop.paste(LINK)
    laptop.press("Follow")
    after(10, 10)
    after(1000, "10[0-3]")
    hide(True)
    page.clock.fast_forward(3_600_000)
    laptop.wait()
    assert len(looks) == 3
    with page.expect_response("**/api/link"):
        hide(False)
    after(3600, 300)
    page.clock.fast_forward(6 * 3_600_000)
    expect(page.locator("#banners")).to_contain_text("no longer followed")
    assert len(looks) == 5


_HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_train_is_priced_in_its_own_phase(laptop):
    london = {"tiles": {"B7": "58/0", "B9": "8/1"}, "company": "1"}
    laptop.open(samples.position(**london, companies={"1": {"trains": [5], "tokens": ["A10-0"]}}))
    expect(laptop.panel).to_contain_text("starts phase 5, where the best run earns 120")
    laptop.press("Go to phase 5")
    expect(laptop.total).to_have_text("120")
