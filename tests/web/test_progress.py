"""Long work on the server: its progress arrives early, and hanging up stops it."""

import json
import threading
import time

import pytest

from revenue import InputError
from revenue.web import dispatch
from revenue.web.exchange import LINES
from revenue.web.host import Cancelled, progress


class LongWork:
    def __init__(self):
        self.may_end, self.cancelled = threading.Event(), threading.Event()

    def __call__(self, data):
        deadline = time.monotonic() + data.get("seconds", 30)
        try:
            while not self.may_end.wait(0.02) and time.monotonic() < deadline:
                progress(1, 3, "Trying")
        except Cancelled:
            self.cancelled.set()
            raise
        if data.get("fail"):
            raise InputError("no luck")
        return {"ended": True}


@pytest.fixture
def work(monkeypatch):
    work = LongWork()
    monkeypatch.setattr(dispatch.route_module("advise"), "answer", work)
    return work


@pytest.mark.parametrize(
    ("fail", "last"),
    [
        (False, {"status": 200, "data": {"ended": True}}),
        (True, {"status": 400, "data": {"error": "no luck"}}),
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


def test_hanging_up_stops_the_work(client, work):
    with client.stream("POST", "api/advise", json={}, headers={"accept": LINES}) as got:
        next(got.iter_lines())
    assert work.cancelled.wait(10)
