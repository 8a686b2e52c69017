"""Where the players' lines come from: a terminal, with completion, or a pipe."""

import sys
from collections.abc import Iterator, Mapping
from typing import Protocol

from revenue.commands import output
from revenue.errors import within
from revenue.formats.streams import STDIN, lines_of, name_of, pieces_of


class Keyboard(Protocol):
    def ask(self, prompt: str, answers: Mapping[str, str]) -> str:
        """The next line, or EOFError. `answers` are lines on offer, each with a remark."""


def open_keyboard() -> Keyboard:
    if all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        from revenue.commands.terminal.completion import CompletingKeyboard

        return CompletingKeyboard()
    return PipedKeyboard(lines_of(pieces_of(STDIN)))


class PipedKeyboard:
    """Skips blank lines and comments. It repeats the others, which no terminal has shown."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines

    def ask(self, prompt: str, answers: Mapping[str, str]) -> str:
        output.say(prompt.rstrip())
        with within(name_of(STDIN)):
            for line in map(str.strip, self._lines):
                if line and not line.startswith("#"):
                    output.say(f"  {line[:200]}")
                    return line
        raise EOFError
