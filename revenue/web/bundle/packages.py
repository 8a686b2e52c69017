"""What goes into Pyodide's site-packages, and the archives that it comes from and travels in."""

import json
import tarfile
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from revenue.board.data import MAPS
from revenue.compiled import webassembly
from revenue.compiled.cores import FORECAST, SEARCH
from revenue.web.bundle.pins import WHEELS
from revenue.web.bundle.registries import Supplier

_PACKAGE = Path(__file__).resolve().parents[2]

# No route needs these. bytecode.py also drops each module that cannot be imported in Pyodide.
_LEFT_OUT = (
    "__main__.py",
    "batch.py",
    "commands/",
    "compiled/compiler.py",
    "compiled/jit.py",
    "compiled/store.py",
    "compiled/wasm.py",
    "forecasting/kernels/",
    "maps/",
    "routes/solver/cpsat/",
    "routes/solver/search/kernels/",
    "simulation/",
    "web/api/answers.py",
    "web/bundle/",
    "web/page/",
    "web/server/",
    "web/static/",
)


def site_packages(supply: Supplier) -> dict[str, bytes]:
    """The wheels, our sources and data, and the core, by their paths."""
    files = {}
    for pin in WHEELS:
        for name, content in unzip(supply.get(pin)).items():
            if name.startswith(f"{pin.name}/") and name.endswith((".py", ".so")):
                files[name] = content
    for root, place in ((_PACKAGE, "revenue"), (MAPS, "revenue/maps")):
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root).as_posix()
            unwanted = name.startswith(_LEFT_OUT) or "__pycache__" in name or "/." in f"/{name}"
            if path.is_file() and not unwanted:
                files[f"{place}/{name}"] = path.read_bytes()
    for core in (SEARCH, FORECAST):
        supply.say(f"Compiling the {core.name} to WebAssembly")
        files[core.wasm_file.resolve().relative_to(_PACKAGE.parent).as_posix()] = webassembly(core)
    return files


def archive(files: Mapping[str, bytes]) -> bytes:
    """As python.js reads it, which is quicker than any archive that Python has to unpack."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def unzip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def untar(path: Path, under: str = "") -> dict[str, bytes]:
    """The files of an npm package."""
    with tarfile.open(path) as packed:
        wanted = (member for member in packed if member.name.startswith(f"package/{under}"))
        opened = ((member.name, packed.extractfile(member)) for member in wanted)
        return {name.removeprefix("package/"): file.read() for name, file in opened if file}
