"""The one rule for every writer: replace only what is recognisably an earlier output of its kind.

A file that is absent or empty holds nothing to lose, and neither does a pipe or a device.
`overwrite`, which commands call `--force`, replaces on purpose.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from revenue.errors import InputError, within
from revenue.storage import filekinds
from revenue.storage.filekinds import Kind
from revenue.storage.files import (
    StrPath,
    decode,
    failure,
    place_of,
    read_start,
    read_text,
    refuse_unwritable,
    write_file,
)
from revenue.storage.reading import parse_json

_ON_PURPOSE = "replace it on purpose with --force (overwrite=True in Python)"
_POSITION_KEYS = {"phase", "tiles", "companies", "company", "rules", "$schema"}
_CONTENTS = ".18eu-contents.json"
_LOCK_SECONDS = 10


def save(
    path: StrPath,
    content: str | bytes,
    kind: Kind,
    *,
    overwrite: bool = False,
    seen: str | None = None,
) -> None:
    """Write a file of this kind, atomically, unless something else would be lost."""
    refuse_loss(path, kind, overwrite=overwrite, seen=seen)  # before a lock is left beside it
    if seen is None and kind is not filekinds.SAVED_GAME:
        write_file(path, content)
        return
    with _locked(path):  # or two writers could both find the file as they expect it
        refuse_loss(path, kind, overwrite=overwrite, seen=seen)
        write_file(path, content)


@contextmanager
def _locked(path: StrPath) -> Iterator[None]:
    from filelock import FileLock, Timeout

    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
        yield
        return
    target = Path(os.path.realpath(path))
    try:
        with FileLock(target.with_name(f".{target.name[:100]}.lock"), timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise InputError("is being saved by another program; try again", place_of(path)) from None
    except OSError as error:
        raise InputError(failure("written", error), place_of(path)) from None


def refuse_loss(
    path: StrPath, kind: Kind, *, overwrite: bool = False, seen: str | None = None
) -> None:
    """What `save` checks. A command calls it before long work, so that a slip costs no time.

    A writer that has read the file passes the text that it has `seen`, and replaces only that.
    Saved games are replaced in no other way: another game's moves could not be had again.
    """
    place = place_of(path)
    refuse_unwritable(path)
    if overwrite:
        return
    with within(place):
        data = read_start(path) if Path(path).is_file() else b""
        with suppress(InputError):
            if (text := decode(data)) == seen or not text.strip():
                return
        if seen is not None:
            raise InputError(
                "has been changed by someone else since it was read; nothing was saved"
            )
        found = filekinds.kind_of_file(data)
        if found is not kind or not _is_earlier_output(data, kind):
            what = found.name
            if found is kind is filekinds.POSITION:
                what += " with keys of its own"
            raise InputError(
                f"already exists and holds {what}, so it is left as it is; "
                f"name another file, or {_ON_PURPOSE}"
            )


def _is_earlier_output(content: bytes, kind: Kind) -> bool:
    if kind is filekinds.POSITION:
        data = parse_json(content)
        return isinstance(data, dict) and {key.strip().lower() for key in data} <= _POSITION_KEYS
    return kind is not filekinds.SAVED_GAME


def save_folder(path: StrPath, files: Mapping[str, bytes], *, overwrite: bool = False) -> None:
    """Fill a folder that is new, empty or an earlier output. `files` has relative paths with `/`.

    A hidden list of digests tells our files from the user's. Those that the user has added stay,
    and one that the user has changed is replaced only with `overwrite`.
    """
    refuse_folder_loss(path, files, overwrite=overwrite)
    folder = Path(path)
    with _using(folder):
        earlier = _contents(folder)
        digests = {name: [_digest(data)] for name, data in files.items()}
        folder.mkdir(parents=True, exist_ok=True)
        # Old and new are listed first, so that the folder is still known as ours after a kill.
        both = {name: earlier.get(name, []) + digests.get(name, []) for name in earlier | digests}
        write_file(folder / _CONTENTS, json.dumps(both))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_file(folder / name, data)
        for name in earlier.keys() - files.keys():
            if _is_listed(folder / name, earlier[name]):
                (folder / name).unlink()
                with suppress(OSError):  # the first folder that is not empty ends it
                    for parent in Path(name).parents[:-1]:
                        (folder / parent).rmdir()
        write_file(folder / _CONTENTS, json.dumps(digests))


def refuse_folder_loss(
    path: StrPath, names: Iterable[str] = (), *, overwrite: bool = False
) -> None:
    """What `save_folder` checks. Without `names`, each file that it wrote earlier is looked at."""
    folder = Path(path)
    with _using(folder):
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            cause = "is read-only" if nearest.is_dir() else "is a file, and a folder is needed"
            raise InputError(cause, place_of(nearest))
        if not overwrite:
            earlier = _contents(folder)
            _refuse_others(folder, list(names) or earlier, earlier)


@contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(failure("used as a folder", error), place_of(folder)) from None


def _refuse_others(folder: Path, names: Iterable[str], earlier: Mapping[str, list[str]]) -> None:
    if not earlier and folder.exists() and any(f.name[0] != "." for f in folder.iterdir()):
        cause = "already holds other files, so it is left as it is; name a new folder"
        raise InputError(f"{cause}, or write into it on purpose with --force", place_of(folder))
    for name in names:
        if (folder / name).exists() and not _is_listed(folder / name, earlier.get(name, [])):
            cause = f"is not as 18eu wrote it, so nothing was written; move it, or {_ON_PURPOSE}"
            raise InputError(cause, place_of(folder / name))


def _contents(folder: Path) -> dict[str, list[str]]:
    with suppress(InputError):
        listed = parse_json(read_text(folder / _CONTENTS))
        if isinstance(listed, dict):
            inside = folder.resolve()
            return {
                name: digests
                for name, digests in listed.items()
                if isinstance(digests, list) and (folder / name).resolve().is_relative_to(inside)
            }
    return {}


def _is_listed(file: Path, digests: list[str]) -> bool:
    return file.is_file() and _digest(file.read_bytes()) in digests


def _digest(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()
