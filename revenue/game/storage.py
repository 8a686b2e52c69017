"""Saving a game without ever losing another writer's moves."""

import os

from revenue import filekinds, saving
from revenue.errors import InputError
from revenue.files import StrPath, failure, place_of


def identity(path: StrPath) -> str:
    place = place_of(path)
    try:
        return os.path.realpath(path)
    except (OSError, ValueError) as error:
        raise InputError(failure("used", error), place) from None


def write(path: StrPath, text: str, seen: str | None, overwrite: bool = False) -> None:
    """Write atomically, if the file is absent or still holds `seen`: what we last had from it."""
    saving.save(path, text, filekinds.SAVED_GAME, overwrite=overwrite, seen=seen)
