import json
import os

import httpx
import pytest

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium, serving
from revenue.web.api.answers import ANSWERS, Refusal
from revenue.web.api.dispatch import respond
from revenue.web.server import app
from tests.web.declared import faults
from tests.web.devices import Server
from tests.web.player import Player

SCREENS = {
    "desktop": {"viewport": {"width": 1366, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(autouse=True)
def answers_are_as_declared(monkeypatch):
    found = set()

    def checked(name, body, host):
        reply = respond(name, body, host)
        kind = ANSWERS[name] if reply.status == 200 else Refusal
        found.update(faults(json.loads(reply.text), kind, name))
        return reply

    monkeypatch.setattr(app, "respond", checked)
    yield
    assert not found


@pytest.fixture(scope="session")
def link():
    with serving() as listener:
        yield listener.links()[0]


@pytest.fixture(scope="session")
def client(link):
    with httpx.Client(base_url=link, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="session")
def api(client):
    def post(route, status=200, **fields):
        response = client.post(f"api/{route}", json=fields)
        assert response.status_code == status, response.text
        return response.json()

    return post


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


def _player(browser, link, screen):
    with browser.new_context(**SCREENS[screen]) as context:
        player = Player(context.new_page(), touch=screen == "phone")
        player.visit(link)
        yield player
        assert not player.faults
        assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(params=SCREENS)
def player(request, browser, link):
    """Someone at the page, once on each screen."""
    yield from _player(browser, link, request.param)


@pytest.fixture
def laptop(browser, link):
    yield from _player(browser, link, "desktop")


@pytest.fixture
def phone(browser, link):
    yield from _player(browser, link, "phone")


@pytest.fixture
def server(tmp_path):
    """`server.start(game)` serves a saved game."""
    server = Server(tmp_path)
    yield server
    server.stop()
