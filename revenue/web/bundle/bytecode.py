"""A script for Pyodide, whose Python alone can make the bytecode that it reads.

It imports all our modules, to learn which of them can run there and what they need. Then it writes
the standard library and the packages anew, as bytecode and without what is not used.
"""

import marshal
import sys
import sysconfig
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FOLDER = Path("/folder")

# These go unless something imports them. Other unused modules stay as source, because the standard
# library imports many of its parts only when a function is called.
DISPENSABLE = """
    __phello__ _pyrepl _pydatetime _pyio antigravity argparse bdb cProfile cmd configparser doctest
    email ftplib http imaplib mailbox modulefinder multiprocessing optparse pdb pickletools plistlib
    poplib profile pstats pyclbr pydoc shelve smtplib socketserver sqlite3 tarfile this timeit
    tomllib trace unittest wave webbrowser wsgiref xml xmlrpc zoneinfo
"""
ENCODINGS = ("__init__", "aliases", "ascii", "cp1252", "cp437", "latin_1", "utf", "unicode_escape")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def bytecode(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def runs_here(name: str) -> bool:
    """False for a module that needs numba, the server or another package that is not here."""
    try:
        import_module(name)
    except ModuleNotFoundError:
        if name.startswith(("revenue.web.api.", "revenue.web.worker")):
            raise
        return False
    return True


def write_packages() -> None:
    root = Path(sysconfig.get_path("purelib"))
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    ours = []
    with ZipFile(FOLDER / "package.zip", "w") as archive:
        for path in paths:
            content, name = (root / path).read_bytes(), module_name(path)
            if not path.endswith(".py"):
                archive.writestr(ZipInfo(path), content)
            elif not path.startswith("revenue/"):
                if path.endswith("__init__.py"):
                    import_module(name)
                archive.writestr(ZipInfo(path + "c"), bytecode(path, content, optimize=2))
            elif runs_here(name):
                ours.append(name)
                archive.writestr(ZipInfo(path + "c"), bytecode(path, content, optimize=0))
    (FOLDER / "modules").write_text(" ".join(ours))


def write_standard_library() -> None:
    used = set(sys.modules)
    left_out = set(DISPENSABLE.split()) - used
    with ZipFile(FOLDER / "python_stdlib.zip") as old, ZipFile(FOLDER / "stdlib.zip", "w") as new:
        for path in sorted(old.namelist()):
            content, name = old.read(path), module_name(path)
            top, _, rest = name.partition(".")
            if path.endswith(".py") and name in used:
                # Pyodide reads its own docstrings.
                optimize = 0 if "pyodide" in top else 2
                path, content = path + "c", bytecode(path, content, optimize)
            elif top in left_out or (top == "encodings" and not rest.startswith(ENCODINGS)):
                continue
            new.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    write_packages()
    write_standard_library()
