import gc
import io
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from revenue.commands.main import main
from tests.support import GAMES

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a long hunt: pytest --hypothesis-profile=fuzz
settings.register_profile(
    "fuzz", parent=settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")


def pytest_configure():
    gc.set_threshold(50_000)  # at the usual 700, looking for garbage takes an eighth of the time


def pytest_collection_finish():
    gc.freeze()


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_runtest_setup(item):
    if item.get_closest_marker("needs_games") and not GAMES.is_dir():
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the tests of real games, and {GAMES} is missing")
        pytest.skip("the real 18xx.games records are not part of the project")


@dataclass
class Printed:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `18eu` in this process: `cli("solve", path, "--json").json`."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Printed(stop.value.code, *capsys.readouterr())

    return run
