"""Saving a game without ever losing another writer's moves."""

import os
from pathlib import Path

from revenue import filekinds, saving
from revenue.errors import InputError
from revenue.files import StrPath, failure, place_of, refuse_unwritable, write_file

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
        refuse_unwritable(path)  # before a lock file is left beside it
        with FileLock(target.with_name(f".{target.name[:100]}.lock"), timeout=_LOCK_SECONDS):
            saving.refuse_loss(path, filekinds.SAVED_GAME, overwrite=overwrite, seen=seen)
            write_file(path, text)
    except Timeout:
        raise InputError("is being saved by another program; try again", place) from None
    except OSError as error:
        raise InputError(failure("written", error), place) from None
