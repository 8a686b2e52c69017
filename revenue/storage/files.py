"""Reading and writing files without surprises: any common encoding in, atomic out."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from revenue.errors import InputError, a_type
from revenue.text import printable

MAX_FILE_BYTES = 16 * 2**20

StrPath = str | os.PathLike[str]

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_DRAFT_END = re.compile(r"[0-9a-f]{8}\.tmp")
_BUSY_TRIES, _BUSY_PAUSE = 40, 0.05  # two seconds in all


def is_wide(start: bytes) -> bool:
    """Whether a file of ours that begins so is in UTF-16 or -32."""
    return b"\0" in start[:4] or start.startswith((b"\xff\xfe", b"\xfe\xff"))


def decode(data: bytes) -> str:
    """What is no text comes out as some, for its reader to refuse."""
    check_size(len(data))
    if not is_wide(data):
        with suppress(UnicodeError):  # the usual file is spared the library's import
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # Hexes and tiles look like noise to the library, so it must take the best reading there is.
    # It is offered only those that can be meant: it misreads short lines if it has all of them.
    encodings = _WIDE if is_wide(data) else ["cp1252"]
    best = from_bytes(data, cp_isolation=encodings, threshold=float("inf")).best()
    return data.decode(errors="replace") if best is None else str(best)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")


def place_of(path: StrPath) -> str:
    """What messages call a file. Every load and save asks first, so a slip is caught here."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise InputError(f"expected a file's name or a Path, not {a_type(path)}", "path")
    return printable(name)


def failure(verb: str, error: OSError | ValueError) -> str:
    return f"cannot be {verb}: {getattr(error, 'strerror', None) or error}"


def real_path(path: StrPath) -> str:
    """The same for every name of one file."""
    place = place_of(path)
    try:
        return os.path.realpath(path)
    except (OSError, ValueError) as error:
        raise InputError(failure("used", error), place) from None


def read_start(path: StrPath) -> bytes:
    """A file's bytes, up to just beyond the size limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(failure("read", error)) from None


def read_text(path: StrPath) -> str:
    """A file's text. Errors carry no place: read inside `within(place_of(path))`."""
    return decode(read_start(path))


def write_file(path: StrPath, content: str | bytes) -> None:
    """Replace a file so that a kill or a full disk leaves either the old content or the new.

    This asks no questions. `revenue.storage.saving` decides what may be replaced.
    """
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    refuse_unwritable(path)
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(Path(os.path.realpath(target)), data)
    except (OSError, ValueError) as error:
        raise InputError(failure("written", error), place_of(path)) from None


def refuse_unwritable(path: StrPath) -> None:
    """A rename would get round a file's own protection, so that is looked at here."""
    try:
        target = Path(os.path.realpath(path))
        if target.is_dir():
            cause = "it is a folder"
        elif not target.parent.is_dir():
            cause = "its folder does not exist"
        elif target.is_file() and not (target.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            cause = "it is read-only"
        else:
            return
    except (OSError, ValueError) as error:
        raise InputError(failure("written", error), place_of(path)) from None
    raise InputError(f"cannot be written: {cause}", place_of(path))


def _replace(target: Path, data: bytes) -> None:
    stem = f".{target.name[:100]}."
    while not _swap_in(target.with_name(f"{stem}{os.urandom(4).hex()}.tmp"), target, data):
        pass
    # A kill leaves its draft behind.
    with suppress(OSError):
        for other in target.parent.iterdir():
            if other.name.startswith(stem) and _DRAFT_END.fullmatch(other.name, len(stem)):
                other.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while another program has the file open, which is rarely for long."""
    for _ in range(_BUSY_TRIES):
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if not hasattr(error, "winerror"):
                raise
            time.sleep(_BUSY_PAUSE)
    draft.replace(target)


def _swap_in(draft: Path, target: Path, data: bytes) -> bool:
    """False if a writer that finished meanwhile has cleared the draft away."""
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        with suppress(FileNotFoundError):
            _rename(draft, target)
            return True
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
