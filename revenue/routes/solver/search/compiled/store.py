"""Keeps compiled object files, so that numba is imported only when one has to be made."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib.util import find_spec, source_hash
from pathlib import Path

import llvmlite.binding as llvm

from revenue.errors import RevenueError

NATIVE, WASM = "native", "wasm"

_SEARCH = Path(__file__).parents[1]
_SOURCES = ("structs.py", "interface.py", "compiled/*.py", "kernels/*.py")
_KEPT = 24  # files in a folder
_PATIENCE = 120  # seconds to wait for another process that is compiling
_CHECKSUM = 8  # bytes


def cached_object(target: str) -> bytes:
    """The core's object file. If no folder can hold it, every process compiles."""
    name = _name(target)
    if code := _find(name):
        return code
    with ExitStack() as stack:
        folder = next(filter(_writable, _folders()), None)
        if folder is not None:
            from filelock import FileLock

            # The lock only saves work: without it, both write the same bytes, each in one piece.
            with suppress(OSError, NotImplementedError):
                stack.enter_context(FileLock(folder / f"{name}.lock", timeout=_PATIENCE))
            if code := _find(name):
                return code
        code = _compile(target)
        if folder is not None and name == _name(target):  # unless the source has just changed
            with suppress(OSError):  # a full disk costs a compilation, and never the answer
                _keep(folder / name, source_hash(name.encode() + code) + code)
        return code


def _name(target: str) -> str:
    return f"core-{target}-{source_hash(identity(target)).hex()}.bin"


def identity(target: str) -> bytes:
    """All that the object file depends on."""
    files = [file for pattern in _SOURCES for file in sorted(_SEARCH.glob(pattern))]
    for package in ("numba", "llvmlite"):
        spec = find_spec(package)
        if spec is not None and spec.origin is not None:
            version = Path(spec.origin).with_name("_version.py")
            files.append(version if version.is_file() else Path(spec.origin))
    settings = [sys.platform, _processor(), _bounds_checks()] if target == NATIVE else []
    return b"\0".join([*map(Path.read_bytes, files), *map(str.encode, settings)])


def _bounds_checks() -> str:
    return os.environ.get("NUMBA_BOUNDSCHECK", "0")


def _processor() -> str:
    return f"{llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"


def user_cache() -> Path:
    """The project's folder in the user's cache. It may not exist yet."""
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    named = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return (Path(named) if named else Path.home() / usual) / "18eu"


def _folders() -> Iterator[Path]:
    """Where to look, and to write if the earlier ones cannot be written."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        if _writable(Path(chosen)):
            return
    with suppress(RuntimeError):  # a user without a home
        yield user_cache()
    yield _SEARCH / "compiled" / "__pycache__"
    if sys.platform != "win32":
        # Others can write to the temporary folder, and the file will be run.
        private = Path(os.environ.get("TMPDIR") or "/tmp") / f"18eu-{os.getuid()}"
        with suppress(OSError):
            private.mkdir(0o700, exist_ok=True)
            status = private.lstat()
            if status.st_uid == os.getuid() and not status.st_mode & 0o077:
                yield private


def _find(name: str) -> bytes | None:
    for folder in _folders():
        with suppress(OSError):
            data = (folder / name).read_bytes()
            if data[:_CHECKSUM] == source_hash(name.encode() + data[_CHECKSUM:]):
                return data[_CHECKSUM:]
    return None


def _writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK)
    return False


def _keep(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    objects = sorted(path.parent.glob("core-*.bin"), key=lambda file: file.stat().st_mtime)
    for old in objects[:-_KEPT]:
        for file in path.parent.glob(f"{old.name}*"):
            file.unlink()


def _compile(target: str) -> bytes:
    """In another process, so that numba's settings and its memory stay out of this one."""
    import subprocess

    if sys.stderr:
        with suppress(OSError):
            print("Compiling the search. This takes some seconds, once.", file=sys.stderr)
            sys.stderr.flush()
    root = str(_SEARCH.parents[3])
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= {
        "NUMBA_OPT": "0",
        "NUMBA_BOUNDSCHECK": _bounds_checks() if target == NATIVE else "0",
        "PYTHONPATH": os.pathsep.join(
            filter(None, sys.path if root in sys.path else [root, *sys.path])
        ),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", f"{__package__}.compiler", target]
    done = subprocess.run(command, env=settings, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode or not done.stdout:
        raise _failure(done.returncode, done.stderr.decode(errors="replace").strip())
    return done.stdout


def _failure(code: int, complaint: str) -> RevenueError:
    if code < 0 and not complaint:
        return RevenueError("compiling the search was stopped, perhaps for lack of memory")
    cause = complaint.rpartition("\n")[2] or f"exit code {code}"
    advice = "reinstall numba and llvmlite, or solve with the back end ortools"
    error = RevenueError(f"the search did not compile ({cause}); {advice}")
    error.add_note(complaint)
    return error
