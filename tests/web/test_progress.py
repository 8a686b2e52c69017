"""Long work on the server: its progress arrives early, and hanging up stops it."""

import json
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from revenue import Game, InputError, make_bot
from revenue.bots import next_action
from revenue.compiled.cores import SEARCH
from revenue.progress import report
from revenue.routes.solver.search import workspace
from revenue.web import worker
from revenue.web.api.answers import ANSWERS
from revenue.web.api.dispatch import endpoints
from revenue.web.api.requests import Endpoint, Seconds
from revenue.web.server.exchange import LINES, LiveResponse

FOUR_8_TRAINS = Path(__file__).with_name("four-8-trains.json")


class LongWork:
    def __init__(self):
        self.may_end = threading.Event()

    def __call__(self, seconds: Seconds = 30, fail: bool = False):
        deadline = time.monotonic() + seconds
        while not self.may_end.wait(0.02) and time.monotonic() < deadline:
            report("Trying", 1, 3)
        if fail:
            raise InputError("no luck")
        return {"ended": True}


@pytest.fixture
def work(monkeypatch):
    work = LongWork()
    monkeypatch.setitem(endpoints(), "advise", Endpoint(work))
    monkeypatch.setitem(ANSWERS, "advise", object)
    return work


@pytest.mark.parametrize(
    ("fail", "last"),
    [
        (False, {"status": 200, "data": {"ended": True}}),
        (True, {"status": 400, "data": {"error": "no luck", "plain": "no luck"}}),
    ],
)
def test_progress_comes_before_the_work_ends(client, work, fail, last):
    with client.stream("POST", "api/advise", json={"fail": fail}, headers={"accept": LINES}) as got:
        lines = map(json.loads, got.iter_lines())
        assert next(lines) == {"progress": {"done": 1, "total": 3, "text": "Trying"}}
        work.may_end.set()
        assert list(lines)[-1] == last


def test_a_client_that_asks_for_no_progress_gets_plain_json(api, work):
    assert api("advise", seconds=0.3) == {"ended": True}


@pytest.mark.parametrize(
    ("route", "more"),
    [("solve", {}), ("companies", {}), ("advise", {}), ("plan", {}), ("heat", {"kind": "tokens"})],
)
def test_hanging_up_stops_the_work_within_a_step_of_the_core(client, monkeypatch, route, more):
    hung_up, ended, steps, replies = threading.Event(), threading.Event(), [], []
    watch, run, core = LiveResponse._watch, LiveResponse._run, workspace.entry_point(SEARCH)

    async def watched(self, receive):
        await watch(self, receive)
        hung_up.set()

    def ran(self):
        replies.append(run(self))
        ended.set()
        return replies[0]

    def step(*arguments):
        steps.append(hung_up.is_set())
        time.sleep(0.01)  # so that the work outlasts the hanging up on any machine
        return core(*arguments)

    monkeypatch.setattr(LiveResponse, "_watch", watched)
    monkeypatch.setattr(LiveResponse, "_run", ran)
    monkeypatch.setattr(workspace, "entry_point", lambda core: step)
    monkeypatch.setattr(workspace, "_idle", [])
    request = {"position": json.loads(FOUR_8_TRAINS.read_text()), **more}
    with client.stream("POST", f"api/{route}", json=request, headers={"accept": LINES}) as got:
        assert "progress" in next(got.iter_lines())
    assert ended.wait(30)
    assert replies == [None] and steps and sum(steps) <= 1


@pytest.mark.parametrize("route", ["solve", "companies", "review", "finish", "hint"])
def test_the_browser_s_worker_stops_at_the_report_that_is_refused(monkeypatch, route):
    request = {"position": json.loads(FOUR_8_TRAINS.read_text())}
    if route not in ("solve", "companies"):
        game = Game.new("Ann,Bob,Cy")
        while len(game.runs()) < 2:
            game.apply(next_action(game, dict.fromkeys(range(3), make_bot("random"))))
        request = {"game": game.to_json()}
    body, reports = SimpleNamespace(to_bytes=json.dumps(request).encode), []
    monkeypatch.setattr(worker, "PROGRESS_SECONDS", 0)
    assert worker.serve(route, body, lambda *news: reports.append(news)) is None
    assert len(reports) == 1
