"""A game by its link, from a stand-in for the site."""

import gzip
import json
import os
import socket
import time
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from revenue import Game, InputError, load_game
from revenue.site import fetching, following
from revenue.site.links import Link, is_link, read_link
from tests.commands import games
from tests.site.stand_in import LINK, RECORD, RUN, Reply, standing_in, until
from tests.support import GAMES, needs_games


@pytest.fixture
def site(monkeypatch):
    with standing_in(monkeypatch) as stand_in:
        yield stand_in


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(following, "sleep", waited.append)
    return waited


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (LINK, Link(7)),
        (f" <{LINK}/?action=0#map>\n", Link(7, 0)),
        ("HTTP://www.18xx.games/game/7?x=1&action=12", Link(7, 12)),
        ("18xx.games/api/game/7", Link(7)),
        (str(PurePosixPath(LINK)), Link(7)),
        (str(PureWindowsPath(LINK)), Link(7)),
    ],
)
def test_a_link_as_people_paste_it(text, link):
    assert is_link(text) and read_link(text) == link


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("https://18xx.games/hotseat/hs_abc_1", "only in the browser"),
        ("https://18xx.games/", "not the link of a game"),
        (f"{LINK}/../../user", "not the link of a game"),
        (f"{LINK}?action=last", "needs the number of an action"),
        ("STAND_IN/game/7", "not the link of a game"),
    ],
)
def test_no_other_address_is_asked(cli, site, text, message):
    outcome = cli("solve", text.replace("STAND_IN", site.url))
    assert outcome.code == 2 and message in outcome.err and not site.requests


def test_one_request_that_names_us_and_no_user(cli, site):
    assert cli("solve", f"{LINK}?other=1#map", "--json").json["revenue"] == 50
    [(path, headers)] = site.requests
    assert path == "/api/game/7" and headers["User-Agent"].startswith("18eu/")
    assert "Cookie" not in headers and "Authorization" not in headers


@pytest.mark.parametrize(
    "command",
    [
        "check --route 2:C8,C6",
        "advise",
        "plan --turns 1",
        "show --svg -",
        "bench --company 2",
        "status",
        "audit",
        "import -",
        "export -",
    ],
)
def test_a_link_is_taken_wherever_a_game_is(cli, site, command):
    site.serve(RECORD)
    name, *rest = command.split()
    outcome = cli(name, f"{LINK}?action={RUN - 2}", *rest)
    assert outcome.code == 0 and outcome.out and len(site.requests) == 1


@pytest.mark.parametrize("command", ["act run best", "undo", "play"])
def test_moves_made_on_a_link_go_to_a_file_here(cli, site, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    name, *rest = command.split()
    outcome = cli(name, LINK, *rest, stdin="run best\n")
    assert outcome.code == 0 and "nothing is sent" in outcome.err
    assert Game.load("7.saved.json").actions != load_game(LINK).actions


def test_action_means_after_it_and_later_undos_count(site):
    site.serve(RECORD | {"status": "finished", "result": {"1": 5}})
    after = load_game(f"{LINK}?action={RUN - 1}")
    assert after.last_id == RUN - 1 and not after.warnings()
    assert not load_game(f"{LINK}?action=0").actions
    assert load_game(f"{LINK}?action=99999").actions == load_game(LINK).actions
    site.serve(until(RUN, {"type": "undo"}))
    assert load_game(f"{LINK}?action={RUN}").last_id == RUN - 1


@needs_games
def test_a_real_game_in_the_middle_of_a_turn(cli, site):
    site.serve((GAMES / "74045.json").read_bytes())
    outcome = cli("solve", "https://18xx.games/game/74045?action=759")
    assert outcome.out.startswith("Player D's turn") and "Best run for BNR: 520" in outcome.out


def _trickle():
    for _ in range(100):
        yield b" "
        time.sleep(0.02)


def _silence():
    time.sleep(1)
    yield b"{}"


FAILURES = [
    (Reply({"error": "Game does not exist"}, 404), "game 7 does not exist"),
    (RECORD | {"title": "1846"}, "a game of '1846'"),
    (
        RECORD | {"status": "archived", "actions": []},
        "archived, and the site has deleted its moves",
    ),
    ({"id": 7, "title": "18EU", "status": "archived"}, "is archived"),
    (RECORD | {"status": "new", "actions": [], "players": []}, "has not started"),
    (Reply(b"<html>503</html>", 503), "rate limit"),
    (Reply(b"", 429), "too many requests"),
    (Reply(b"<html>", 502), "HTTP 502"),
    (Reply(b"", 302, [("Location", "/api/game/8")]), "HTTP 302"),
    (
        b"<!doctype html><title>Log in to the hotel's network</title>",
        "not a game, but something that is not JSON",
    ),
    ({"error": "PG::Error"}, "not a game, but the error 'PG::Error'"),
    ([1], "not a game"),
    ({"title": "18EU"}, "not a game"),
    (b"", "not a game"),
    (json.dumps(RECORD).encode()[:500], "not a game"),
    (lambda: [b" " * 2**20] * 40, "limit of 16 MB"),
    (Reply(gzip.compress(b" " * 17 * 2**20, 1), 200, [("Content-Encoding", "gzip")]), "16 MB"),
    (_trickle, "did not answer within"),
    (_silence, "did not answer within"),
]


@pytest.mark.parametrize(("reply", "message"), FAILURES, ids=[message for _, message in FAILURES])
def test_each_failure_is_told_plainly(cli, site, monkeypatch, reply, message):
    if reply in (_trickle, _silence):
        monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.1)
    site.serve(reply)
    for command in ("solve", "watch"):
        outcome = cli(command, LINK)
        assert (outcome.code, outcome.out) == (2, "") and message in outcome.err
    assert len(site.requests) == 2


def test_no_network(cli, site, monkeypatch):
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("REVENUE_SITE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        outcome = cli("solve", LINK)
    assert outcome.code == 2 and "cannot be reached" in outcome.err
    monkeypatch.setenv("REVENUE_SITE_URL", "no address")
    with pytest.raises(InputError, match="REVENUE_SITE_URL: must be an address"):
        load_game(LINK)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("all_proxy", "socks://ann:sesame@127.0.0.1:{port}/"),
        ("all_proxy", "socks5://127.0.0.1:{port}/"),
        ("https_proxy", "http://127.0.0.1:port"),
        ("http_proxy", "http://ann:sesame@127.0.0.1:{port}"),
        ("no_proxy", "localhost,[::1]"),
    ],
)
def test_a_proxy_setting_that_does_not_work_is_named(cli, site, monkeypatch, name, value):
    for other in [other for other in os.environ if other.lower().endswith("_proxy")]:
        monkeypatch.delenv(other)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(name, value.format(port=deaf.getsockname()[1]))
        outcome = cli("solve", LINK)
    assert outcome.code == 2 and f"the proxy setting {name}" in outcome.err.lower()
    assert "REVENUE_SITE_URL" not in outcome.err and "sesame" not in outcome.err


def test_a_missing_file_of_certificates_is_named(cli, site, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    outcome = cli("solve", LINK)
    assert outcome.code == 2 and "SSL_CERT_FILE" in outcome.err


def test_several_links_keep_within_the_sites_limit(site, monkeypatch):
    slept = []
    monkeypatch.setattr(fetching, "GAP_SECONDS", 100)
    monkeypatch.setattr(fetching, "_next_request", 0.0)
    monkeypatch.setattr(time, "sleep", slept.append)
    assert load_game(LINK) == load_game(LINK)
    assert [90 < seconds <= 100 for seconds in slept if seconds > 1] == [True]


def test_watch_tells_moves_and_undos_but_not_chat_and_stops_at_the_end(cli, site, waits):
    chat, undo, end = {"type": "message", "message": "hi"}, {"type": "undo"}, {"type": "end_game"}
    lay = RUN - 1
    site.serve(
        until(lay - 1),
        until(lay - 1),
        until(lay),
        until(lay, chat),
        until(lay, chat, undo),
        until(lay, chat, undo, end | {"entity_type": "player"}, status="finished"),
    )
    outcome = cli("watch", LINK, "--json")
    told = [(n["best_run"] and n["best_run"]["revenue"], n["undone"]) for n in outcome.lines]
    assert told == [(40, False), (50, False), (40, True), (None, False)]
    assert outcome.code == 0 and waits == [10] * 5 and len(site.requests) == 6


def test_watch_backs_off_and_recovers(cli, site, waits):
    busy, asked = Reply(b"", 503), Reply(b"", 429, [("Retry-After", "900")])
    unreadable = until(RUN - 1, {"type": "teleport"})
    over = until(RUN - 1, status="finished")
    site.serve(until(RUN - 2), unreadable, *[busy] * 5, asked, until(RUN - 1), over)
    outcome = cli("watch", LINK)
    assert waits == [10, 20, 40, 80, 160, 300, 300, 900, 10]
    assert outcome.code == 0 and outcome.err.count("next try in") == 7
    assert "18EU has no such action" in outcome.err and "--at" not in outcome.err
    assert "earns 40" in outcome.out and "Best run for minor 2: 50" in outcome.out
    assert outcome.out.endswith("the game is over.\n")


def test_watch_asks_less_often_while_nothing_moves_and_stops_after_six_hours(cli, site, waits):
    site.serve(*[until(RUN - 2)] * 20, until(RUN - 1))
    outcome = cli("watch", LINK)
    before, since = waits[:20], waits[20:]
    assert before[0] == 10 < before[-1] and since[0] == 10
    assert since == sorted(since) and since[-1] == 300
    assert 6 * 3600 - 300 < sum(since) <= 6 * 3600 and len(site.requests) < 150
    assert outcome.code == 0 and "for 6 hours" in outcome.err and "is over" not in outcome.out


def test_watch_gives_up_on_a_game_that_has_gone(cli, site, waits):
    site.serve(until(RUN - 1), Reply(b"", 404))
    outcome = cli("watch", LINK)
    assert outcome.code == 2 and "does not exist" in outcome.err and waits == [10]


@pytest.mark.parametrize("setting", [False, True, None])
@pytest.mark.parametrize("command", ["solve", "status"])
def test_an_unfinished_game_leads_with_the_answer(cli, site, command, setting):
    site.serve(until(RUN - 1, settings={} if setting is None else {"auto_routing": setting}))
    lines = cli(command, LINK).out.splitlines()
    assert lines[0].startswith("P1's turn") and any("50" in line for line in lines[1:3])
    assert any(line.startswith("  The 2-train > ") and "Antwerp (C6)" in line for line in lines)
    assert any("chose to play without a route finder" in line for line in lines) == (
        setting is False
    )


def test_a_newer_download_is_not_passed_over_for_the_game_made_from_the_old(cli, tmp_path):
    download = games.write(tmp_path / "7.json", until(RUN - 2))
    assert cli("act", download, "pass").code == 0
    again = cli("act", download, "pass")
    assert again.code == 2 and "go on with" in again.err
    games.write(download, until(RUN - 1))
    newer = cli("act", download, "run best")
    assert newer.code == 2 and "7.json is newer than" in newer.err and "go on" not in newer.err
    assert cli("act", download, "run best", "--force").code == 0
    assert Game.load(tmp_path / "7.saved.json").runs()[-1].paid == 50
