"""The worker answers as the server does, and long work neither blocks it nor outlasts a cancel."""

import json

import grimp
import pytest

from revenue import Game, Position, export_game
from revenue.storage.files import MAX_FILE_BYTES
from revenue.web.api.dispatch import endpoints, respond
from revenue.web.api.host import Host
from revenue.web.bundle.runtime import run_in_pyodide
from tests.game.written import LATE
from tests.support import SUITES
from tests.web.bundle.club import ask_worker, in_page
from tests.web.games import before_first_run, with_missed_run
from tests.web.player import Player

MIDDLE = Position.example("middle").to_dict()
GAME = before_first_run().to_json()
PARIS = {"phase": "2", "company": "1", "companies": {"1": {"trains": ["2"], "tokens": ["A10-0"]}}}
REQUESTS = [
    ("solve", {"position": MIDDLE}),
    ("solve", {"position": MIDDLE, "pins": [{"train": "4", "hexes": ["A4", "A6"]}]}),
    ("check", {"position": MIDDLE, "run": {"routes": []}}),
    ("companies", {"position": MIDDLE}),
    ("advise", {"position": MIDDLE}),
    ("advise", {"game": GAME, "labels": "box"}),
    ("plan", {"position": PARIS, "turns": 2, "to": ["London"]}),
    ("heat", {"position": PARIS, "kind": "track"}),
    ("heat", {"position": MIDDLE, "kind": "tokens"}),
    ("table", {"table": {"format": "18eu-table", "text": LATE}}),
    ("finish", {"game": Game.from_table(LATE).to_json()}),
    ("open", export_game(with_missed_run())),
    ("open", {"phase": "Köln \ud83d"}),
    ("review", {"game": with_missed_run().to_json()}),
    ("game", {"game": GAME, "action": "lay A4 8/0"}),
    ("game", {"game": GAME, "bots": ["expert", "expert"], "bot_move": True}),
    ("hint", {"game": GAME}),
    ("briefing", {"game": GAME}),
    ("qr", {"text": "http://localhost/#board=abc"}),
    ("link", {"link": "https://18xx.games/game/1"}),
    ("none", {}),
]


@pytest.fixture(scope="module")
def laptop(browser, link):
    """One for all these tests, since they store nothing and Python takes seconds to start."""
    with browser.new_context() as context:
        player = Player(context.new_page(), touch=False)
        player.visit(link)
        yield player
        assert not player.faults


def hard_board():
    """Far beyond the rules, so that each company's search takes all the time that it is given."""
    board = json.loads((SUITES / "beyond-supply.json").read_text(encoding="utf-8"))
    cities = board["companies"]["BNR"]["tokens"]
    trains = ["8", "8", "8", "8", "P"]
    names = ("BNR", "DR", "FS", "RBSR", "RPR")
    board["companies"] = {
        name: {"trains": trains, "tokens": [city]} for name, city in zip(names, cities, strict=True)
    }
    return board


def timeless(data):
    if isinstance(data, dict):
        return {key: timeless(value) for key, value in data.items() if key != "seconds"}
    return [timeless(value) for value in data] if isinstance(data, list) else data


def idle_worker(player):
    """The one that gets the next request. On a slow machine the page may have started a second."""
    ask_worker(player, "none", {})
    return player.page.workers[0]


def test_every_route_answers_as_on_the_server(laptop):
    empty = [(name, {}) for name in endpoints() if name != "start"]
    for route, body in REQUESTS + empty:
        status, text = respond(route, json.dumps(body).encode(), Host(static=True))
        expected = {"status": status, "data": json.loads(text)}
        assert timeless(ask_worker(laptop, route, body)) == timeless(expected), route


def test_hostile_files_are_refused_and_the_worker_lives_on(laptop):
    first = idle_worker(laptop)
    script = """async (send, [piece, count]) => send("open", new Blob([piece.repeat(count)]))"""
    assert in_page(laptop, script, [" ", MAX_FILE_BYTES + 9])["status"] == 413
    for piece in ("[", '{"a":'):
        assert in_page(laptop, script, [piece, 100_000])["status"] == 400
    assert ask_worker(laptop, "review", {"game": "[" * 100_000})["status"] == 400
    assert first in laptop.page.workers


def test_all_that_a_route_may_import_is_in_the_bundle():
    graph = grimp.build_graph("revenue", exclude_type_checking_imports=True, cache_dir=None)
    needed = graph.find_upstream_modules("revenue.web.api", as_package=True)
    held = run_in_pyodide("import sys; print(*sys.modules)").split()
    native = (
        "board.graph",
        "routes.solver.cpsat",
        "compiled.native",
        "compiled.store",
        "compiled.wasm",
        "storage.cache",
    )
    lacking = {name.removeprefix("revenue.") for name in needed - set(held)}
    assert {name for name in lacking if not name.startswith(native)} == set()


def test_the_bundle_reads_a_file_that_is_not_utf_8():
    script = """from revenue.storage.files import decode
print(*(decode('["Zo\\xeb"]'.encode(e)) == '["Zo\\xeb"]' for e in ("cp1252", "utf-16")))"""
    assert run_in_pyodide(script).split() == ["True", "True"]


_CANCEL_AT_PROGRESS = """async (send, body) => {
  const { terminate } = Worker.prototype;
  let killed = false;
  Worker.prototype.terminate = () => (killed = true);
  const stop = new AbortController();
  const onProgress = (progress) => stop.abort(progress);
  const ended = await send("companies", body, { signal: stop.signal, onProgress }).catch((e) => e);
  await new Promise((go) => setTimeout(go, 1600));  // just longer than cancelled work may take
  Worker.prototype.terminate = terminate;
  return [ended.total, killed];
}"""

_CANCEL_IN_SILENCE = """async (send, body) => {
  const stop = new AbortController();
  const long = send("solve", body, { signal: stop.signal });
  const meanwhile = await send("solve", body);
  stop.abort("stopped");
  return [meanwhile.data.result.revenue, await long.catch((reason) => reason)];
}"""


def test_work_that_reports_progress_stops_by_itself_when_cancelled(laptop):
    idle_worker(laptop)
    request = {"position": hard_board(), "time_limit": 3}
    assert in_page(laptop, _CANCEL_AT_PROGRESS, request) == [5, False]


def test_silent_work_holds_up_nothing_and_is_killed_when_cancelled(laptop):
    first, request = idle_worker(laptop), {"position": Position.example("late").to_dict()}
    first.evaluate("() => { onmessage = () => {}; }")  # work that outlasts the slowest machine
    with first.expect_event("close", timeout=120_000):
        answers = in_page(laptop, _CANCEL_IN_SILENCE, request)
    assert answers == [970, "stopped"]
    assert ask_worker(laptop, "solve", request)["status"] == 200
