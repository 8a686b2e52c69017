"""What has been released keeps working: lines may be added here, never changed or removed."""

import inspect

import pytest

import revenue
from revenue.commands.main import COMMANDS
from tests.support import run_program

RELEASED = {
    "solve": "position, company, *, pins, time_limit, threads, backend",
    "check": "position, run, company, *, time_limit",
    "advise": "subject, company, *, top, first_turn, time_limit",
    "audit": "game, *, time_limit",
    "simulate": "games, players, *, seed, rules, options, jobs, scheduler, out",
    "summarise": "records",
    "make_bot": "kind, seed",
    "play_out": "game, bots",
    "load_game": "path",
    "export_game": "game",
    "position_svg": "position, run, *, company",
}
TYPES = (
    "Action Advice Audit Bot Game IllegalAction IllegalRun InputError Position Report Result "
    "RevenueError Route Run Violation actions"
)


def test_the_public_names_are_exactly_these():
    assert sorted(revenue.__all__) == sorted([*RELEASED, *TYPES.split()])
    assert all(getattr(revenue, name) for name in revenue.__all__)


@pytest.mark.parametrize("name", RELEASED)
def test_released_arguments_are_still_taken(name):
    parameters = inspect.signature(getattr(revenue, name)).parameters
    positional, _, named = (part.split(", ") for part in RELEASED[name].partition(", *, "))
    assert list(parameters)[: len(positional)] == positional
    assert set(filter(None, named)) <= set(parameters)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_in_its_help(command, cli):
    shown = cli(command, "--help")
    assert shown.code == 0
    assert f"18eu {command}" in shown.out.partition("Example")[2]


def test_the_version():
    assert run_program("--version").stdout == f"18eu {revenue.__version__}\n"
