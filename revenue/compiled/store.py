"""Keeps compiled object files, so that numba is imported only when one has to be made."""

import os
import sys
from contextlib import ExitStack, suppress
from importlib.util import find_spec, source_hash
from pathlib import Path

import llvmlite.binding as llvm

from revenue.compiled.cores import SEARCH, Core
from revenue.errors import InputError, RevenueError
from revenue.storage.cache import cache_folder
from revenue.storage.files import write_file

NATIVE, WASM = "native", "wasm"

_HERE = Path(__file__).parent
_KEPT = 24  # files of each core
_PATIENCE = 120  # seconds to wait for another process that is compiling
_CHECKSUM = 8  # bytes


def cached_object(core: Core, target: str) -> bytes:
    """The core's object file. If the cache cannot be written, every process compiles."""
    path = _folder() / _name(core, target)
    if code := _read(path):
        return code
    from filelock import FileLock

    with ExitStack() as stack:
        # The lock only saves work: without it, both write the same bytes, each in one piece.
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(f"{path}.lock", timeout=_PATIENCE))
        if code := _read(path):
            return code
        code = _compile(core, target)
        if path.name == _name(core, target):  # unless the source has just changed
            with suppress(OSError, InputError):  # a full disk costs time, and never the answer
                _keep(core, path, code)
        return code


def _folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder())


def _name(core: Core, target: str) -> str:
    return f"{core.name}-{target}-{source_hash(identity(core, target)).hex()}.bin"


def identity(core: Core, target: str) -> bytes:
    """All that the object file depends on."""
    files = [*sorted(_HERE.glob("*.py")), core.folder / "interface.py"]
    files += sorted(core.folder.glob("kernels/*.py"))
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


def _checksum(path: Path, code: bytes) -> bytes:
    return source_hash(path.name.encode() + code)


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_CHECKSUM] == _checksum(path, data[_CHECKSUM:]):
            return data[_CHECKSUM:]
    return None


def _keep(core: Core, path: Path, code: bytes) -> None:
    write_file(path, _checksum(path, code) + code)
    objects = sorted(path.parent.glob(f"{core.name}-*.bin"), key=lambda file: file.stat().st_mtime)
    for old in objects[:-_KEPT]:
        for file in path.parent.glob(f"{old.name}*"):
            file.unlink()


def _compile(core: Core, target: str) -> bytes:
    """In another process, so that numba's settings and its memory stay out of this one."""
    import subprocess

    if sys.stderr:
        with suppress(OSError):
            print(_notice(core), file=sys.stderr, flush=True)
    root = str(_HERE.parents[1])
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= {
        "NUMBA_OPT": "0",
        "NUMBA_BOUNDSCHECK": _bounds_checks() if target == NATIVE else "0",
        "PYTHONPATH": os.pathsep.join(
            filter(None, sys.path if root in sys.path else [root, *sys.path])
        ),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", f"{__package__}.compiler", core.package, target]
    done = subprocess.run(command, env=settings, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode or not done.stdout:
        raise _failure(core, done.returncode, done.stderr.decode(errors="replace").strip())
    return done.stdout


def _notice(core: Core) -> str:
    if _folder().is_dir() and os.access(_folder(), os.W_OK):
        return f"Compiling the {core.name}. This takes some seconds, once."
    return f"Compiling the {core.name}. To keep it, set NUMBA_CACHE_DIR to a writable folder."


def _failure(core: Core, code: int, complaint: str) -> RevenueError:
    if code < 0 and not complaint:
        return RevenueError(f"compiling the {core.name} was stopped, perhaps for lack of memory")
    cause = complaint.rpartition("\n")[2] or f"exit code {code}"
    advice = "reinstall numba and llvmlite"
    if core == SEARCH:
        advice += ", or solve with the back end ortools"
    error = RevenueError(f"the {core.name} did not compile ({cause}); {advice}")
    error.add_note(complaint)
    return error
