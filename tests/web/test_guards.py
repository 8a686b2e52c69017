"""What the server refuses, and `18eu serve` itself."""

import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from benchmarks.browser import serving
from revenue import Game, Position
from revenue.web.api import runs
from revenue.web.api.requests import MAX_POSITION_BYTES, MAX_SECONDS
from revenue.web.server.app import THREADS_PER_ROUTE

LATE = Position.example("late").to_dict()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8018", "origin": "http://localhost:8018"}, 200),
        ({"host": "[::1]:8018"}, 200),
        ({"host": "site.example"}, 403),
        ({"host": "localhost.site.example"}, 403),
        ({"host": "localhost@site.example"}, 403),
        ({"host": "192.0.2.1"}, 403),
        ({"origin": "http://site.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_this_machines_names_and_this_pages_origin_pass(client, headers, status):
    assert client.get("", headers=headers).status_code == status
    assert client.post("api/solve", json={"position": LATE}, headers=headers).status_code == status


def test_every_answer_carries_the_content_policy(client):
    for path in ("", "main.js", "api/start", "missing"):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_no_request_names_a_file(client, api, tmp_path):
    path = tmp_path / "game.json"
    Game.new(["A", "B"]).save(path)
    for name in ("app.py", "%2e%2e/app.py", "..%2fapp.py", f"%2f{path}"):
        assert client.get(name).status_code == 404
    assert "no file that 18eu reads" in api("game", 400, game=str(path))["error"]
    assert "expected an object" in api("solve", 400, position=str(path))["error"]
    assert "not started with" in api("sit", 400, device="a", request="b")["error"]


def test_a_large_request_is_refused_with_or_without_a_stated_length(client):
    body = b" " * (MAX_POSITION_BYTES + 1)
    for content in (body, iter([body])):
        response = client.post("api/solve", content=content)
        assert response.status_code == 413
        assert "limit" in response.json()["error"]


def test_searches_are_capped_and_hold_up_nothing_else(client, api, monkeypatch):
    limits, started, release = [], threading.Semaphore(0), threading.Event()
    search = runs.best_run

    def slow(position, *, pins, time_limit):
        limits.append(time_limit)
        started.release()
        assert release.wait(30)
        return search(position)

    monkeypatch.setattr(runs, "best_run", slow)
    with ThreadPoolExecutor(THREADS_PER_ROUTE) as pool:
        try:
            waiting = []
            for _ in range(THREADS_PER_ROUTE):
                waiting.append(pool.submit(api, "solve", position=LATE, time_limit=1e9))
                assert started.acquire(timeout=30)
            assert client.get("").status_code == 200
            assert api("check", position=LATE, run={"routes": []})["report"]["best"] == 970
            assert not any(answer.done() for answer in waiting)
        finally:
            release.set()
    assert {answer.result()["result"]["revenue"] for answer in waiting} == {970}
    assert set(limits) == {MAX_SECONDS}


def test_open_to_the_network_it_needs_the_key_of_its_link():
    with serving(host="0.0.0.0") as listener, serving(host="0.0.0.0") as other:
        assert listener.key != other.key
        assert all(re.search("/[0-9a-f]{20}/$", link) for link in listener.links())
        root = f"http://127.0.0.1:{listener.socket.getsockname()[1]}/"
        assert f"{root}{listener.key}/" in listener.links()
        with httpx.Client(base_url=root, trust_env=False, follow_redirects=True) as client:
            for path in ("", "main.js", "api/start"):
                assert client.get(f"{listener.key}/{path}").status_code == 200
                for wrong in ("", f"{other.key}/", "ü/"):
                    assert client.get(wrong + path).status_code == 403
            assert client.get(listener.key).status_code == 200
            followed = client.get(f"{other.key}/", headers={"accept": "text/html,*/*"})
            assert followed.headers["content-type"].startswith("text/html")
            assert "<p>The key is missing or wrong" in followed.text
            foreign = client.get(f"{listener.key}/", headers={"host": "site.example"})
            assert foreign.status_code == 403


def test_a_busy_port_is_explained(cli, link):
    outcome = cli("serve", "--port", httpx.URL(link).port)
    assert outcome.code == 2
    assert "is in use" in outcome.err


def test_a_missing_extra_is_explained(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    outcome = cli("serve")
    assert outcome.code == 2
    assert "extra 'web'" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a POSIX signal")
def test_serve_listens_on_loopback_opens_its_file_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    path = tmp_path / "game.json"
    Game.new(["A", "B"]).save(path)
    command = [sys.executable, "-m", "revenue", "serve", path, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/$", server.stdout.readline())[0]
            file = httpx.get(f"{link}api/start", trust_env=False, timeout=60).json()["file"]
            assert (file["name"], file["writable"]) == ("game.json", True)
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=30)
        finally:
            server.kill()
    assert server.returncode == 0
    assert "Traceback" not in errors
