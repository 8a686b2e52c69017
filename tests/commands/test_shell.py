"""Commands that we suggest can be pasted into the user's shell."""

import pytest

from revenue.commands import shell


@pytest.mark.parametrize(
    ("windows", "file", "typed"),
    [
        (False, "our game.json", "'our game.json'"),
        (True, "our game.json", '"our game.json"'),
        (True, "Ann&Bo.json", '"Ann&Bo.json"'),
        (True, "Bo's.json", '"Bo\'s.json"'),
        (True, r"C:\games\Zürich.json", r"C:\games\Zürich.json"),
    ],
)
def test_a_name_is_quoted_as_the_shell_expects(monkeypatch, windows, file, typed):
    monkeypatch.setattr(shell, "WINDOWS", windows)
    assert shell.command_line("play", file) == f"18eu play {typed}"
