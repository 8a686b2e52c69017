"""Saving a game without ever losing another writer's moves."""

import os
from pathlib import Path

from revenue.errors import InputError, within
from revenue.files import StrPath, failure, place_of, read_text, write_text

_LOCK_SECONDS = 10


def identity(path: StrPath) -> str:
    try:
        return os.path.realpath(path)
    except (OSError, ValueError) as error:
        raise InputError(failure("used", error), place_of(path)) from None


def write(path: StrPath, text: str, seen: str | None, overwrite: bool = False) -> None:
    """Write atomically, if the file is absent or still holds `seen`: what we last had from it."""
    from filelock import FileLock, Timeout

    target = Path(identity(path))
    place = place_of(path)
    try:
        if not target.parent.is_dir():
            raise InputError("cannot be written: its folder does not exist", place)
        with FileLock(target.with_name(f".{target.name[:100]}.lock"), timeout=_LOCK_SECONDS):
            if not overwrite and target.exists():
                with within(place):
                    _refuse_loss(target, seen)
            write_text(path, text)
    except Timeout:
        raise InputError("is being saved by another program; try again", place) from None
    except OSError as error:
        raise InputError(failure("written", error), place) from None


def _refuse_loss(target: Path, seen: str | None) -> None:
    if seen is None:
        raise InputError("already exists, and is left as it is")
    if read_text(target) != seen:
        raise InputError("has been changed by someone else since it was read; nothing was saved")
