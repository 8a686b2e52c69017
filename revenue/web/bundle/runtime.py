"""The Python of a bundle: Pyodide, our package as bytecode, the core, and a snapshot of memory."""

import gzip
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from filelock import FileLock

from revenue.errors import InputError
from revenue.storage.cache import cache_folder
from revenue.storage.files import write_file
from revenue.web.bundle.packages import archive, site_packages, untar, unzip
from revenue.web.bundle.pins import PYODIDE
from revenue.web.bundle.registries import Say, Supplier, execute, last_words

_HERE = Path(__file__).resolve().parent
_SITE_PACKAGES = "/lib/python3.14/site-packages"
_RUNTIMES_KEPT = 3
_PATIENCE = 180  # seconds
_STARTERS = ("../static/python.js", "../static/no-wasm-gc.js")
_RECIPE = ("bytecode.py", "pins.py", "run.js", "runtime.py", *_STARTERS)

# Some file hosts do not know that `.mjs` is JavaScript, and browsers then refuse it.
_FROM_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}
# Plain hosts compress nothing, so we do. Some would unpack a name with `.gz` on the way.
_PACKED = ("pyodide.asm.wasm", "package", "snapshot")

_IMPORT_ALL = """
import gc, importlib
for name in {modules!r}.split():
    importlib.import_module(name)
from revenue import Position
from revenue.draw.picture import board_svg
board_svg(Position("2"), None, None)  # finds room for the printed map's labels
gc.collect()
gc.freeze()
"""
_TRY_OUT = """
import json
from revenue import Position
from revenue.web.api.dispatch import respond
from revenue.web.api.host import Host
request = json.dumps({"position": Position.example("late").to_dict()}).encode()
reply = respond("best", request, Host(static=True))
assert reply.status == 200 and json.loads(reply.text)["result"]["optimal"], reply.text[:200]
"""


@contextmanager
def supplier(say: Say) -> Iterator[Supplier]:
    """With the user's cache, or with one for this run where that cannot be written."""
    with TemporaryDirectory(prefix="18eu-") as scratch:
        cache = Path(scratch)
        with suppress(OSError):
            kept = cache_folder() / "bundle"
            kept.mkdir(parents=True, exist_ok=True)
            cache = kept if os.access(kept, os.W_OK) else cache
        yield Supplier(cache, Path(scratch), say)


def runtime_files(supply: Supplier) -> dict[str, bytes]:
    """What the worker loads. The same package gives the same bytes while they are in the cache."""
    pyodide, packages = supply.get(PYODIDE), site_packages(supply)
    recipe = [_HERE / name for name in _RECIPE]
    key = sha256(archive(packages) + b"".join(map(Path.read_bytes, recipe))).hexdigest()[:16]
    kept = supply.cache / f"runtime-{key}.zip"
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):  # the lock only saves doing the work twice
            stack.enter_context(FileLock(supply.cache / "runtime.lock", timeout=_PATIENCE))
        with suppress(OSError, BadZipFile):
            return unzip(kept)
        files = _prepare(supply, pyodide, packages)
        with suppress(OSError, InputError):
            _keep(files, kept)
        return files


def run_in_pyodide(source: str) -> str:
    """What a script prints in the Python that a bundle holds, under Node.js."""
    with supplier(lambda _: None) as supply:
        folder = supply.scratch / "runtime"
        files = runtime_files(supply)
        for name in _PACKED:
            files[name] = gzip.decompress(files.pop(f"{name}.bin"))
        _fill(folder, files)
        return _run(supply, folder, "warm", source)


def _prepare(supply: Supplier, pyodide: Path, packages: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = supply.scratch / "runtime"
    files, constants = _loose_files(pyodide, packages)
    files["runtime.js"] = javascript(**constants, tableSize=0)
    # A compiled module is loaded from a file of its own, and Python only has to find its name.
    packages = {name: b"" if name.endswith(".so") else packages[name] for name in packages}
    _fill(folder, {**files, "package": archive(packages)})

    supply.say("Compiling Python to bytecode")
    _run(supply, folder, "cold", (_HERE / "bytecode.py").read_text(encoding="utf-8"))
    (folder / "stdlib.zip").replace(folder / "python_stdlib.zip")
    (folder / "package").write_bytes(archive(unzip(folder / "package.zip")))

    supply.say("Taking a snapshot of Python once it has started, and trying it out")
    script = _IMPORT_ALL.format(modules=(folder / "modules").read_text())
    table_size = int(_run(supply, folder, "record", script).split()[-1])
    (folder / "runtime.js").write_bytes(javascript(**constants, tableSize=table_size))
    _run(supply, folder, "warm", _TRY_OUT)

    files = {name: (folder / name).read_bytes() for name in (*files, *_PACKED)}
    for name in _PACKED:
        files[f"{name}.bin"] = gzip.compress(files.pop(name), 6, mtime=0)
    shutil.rmtree(folder)
    return files


def _loose_files(
    pyodide: Path, packages: Mapping[str, bytes]
) -> tuple[dict[str, bytes], dict[str, object]]:
    """The files that lie outside any archive, and what python.js must know of them."""
    theirs = untar(pyodide)
    files = {ours: theirs[name] for name, ours in _FROM_PYODIDE.items()}
    libraries = {}
    for path in (path for path in packages if path.endswith(".so")):
        name = libraries[f"{_SITE_PACKAGES}/{path}"] = f"{path.partition('/')[0]}.wasm"
        files[name] = packages[path]
    lock = {"info": json.loads(theirs["pyodide-lock.json"])["info"], "packages": {}}
    files |= {Path(name).name: (_HERE / name).read_bytes() for name in _STARTERS}
    return files, {"libraries": libraries, "lockFile": lock}


def javascript(**constants: object) -> bytes:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return "".join(lines).encode()


def _fill(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir()
    driver = {"run.js": (_HERE / "run.js").read_bytes(), "package.json": b'{"type": "module"}'}
    for name, content in {**files, **driver}.items():
        (folder / name).write_bytes(content)


def _run(supply: Supplier, folder: Path, mode: str, source: str) -> str:
    script = folder / "script.py"
    script.write_text(source, encoding="utf-8")
    done = execute([supply.node, str(folder / "run.js"), mode, str(script)])
    if done.returncode:
        raise InputError(f"{PYODIDE} has failed under {supply.node}:\n{last_words(done.stderr)}")
    return done.stdout


def _keep(files: Mapping[str, bytes], path: Path) -> None:
    packed = BytesIO()
    with ZipFile(packed, "w") as kept:
        for name, content in files.items():
            kept.writestr(name, content)
    write_file(path, packed.getvalue())
    earlier = sorted(path.parent.glob("runtime-*.zip"), key=lambda old: old.stat().st_mtime)
    for old in earlier[:-_RUNTIMES_KEPT]:
        old.unlink()
