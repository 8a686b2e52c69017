"""The package's front door. `tests/released` pins what has been released."""

import pytest

import revenue
from revenue.commands.main import COMMANDS
from tests.support import run_program


def test_every_public_name_can_be_imported():
    assert all(getattr(revenue, name) for name in revenue.__all__)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_in_its_help(command, cli):
    shown = cli(command, "--help")
    assert shown.code == 0
    assert f"18eu {command}" in shown.out.partition("Example")[2]


def test_the_version():
    assert run_program("--version").stdout == f"18eu {revenue.__version__}\n"
