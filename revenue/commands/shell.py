"""Where the shells of Windows differ from the others."""

import errno
import os
import re
import shlex
import sys
from contextlib import suppress
from typing import TextIO

WINDOWS = sys.platform == "win32"


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, and names no file."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (WINDOWS and invalid)


def command_line(*words: str) -> str:
    """An `18eu` command that the user can paste."""
    return " ".join(["18eu", *map(_windows_quote if WINDOWS else shlex.quote, words)])


def _windows_quote(word: str) -> str:
    """cmd.exe and PowerShell both take double quotes. `list2cmdline` would leave `&` bare."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + word.replace('"', '""') + '"'


def discard(stream: TextIO) -> None:
    """Python flushes once more at exit, and a second failure would change the exit code."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
