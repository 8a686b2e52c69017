"""The core's machine code: how it is cached, loaded and checked."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import ModuleSpec
from pathlib import Path

import pytest

from revenue import Position, RevenueError, solve
from revenue.compiled import store
from revenue.compiled.cores import SEARCH, Core
from revenue.compiled.store import NATIVE, WASM, cached_object, identity
from tests.support import ROOT, run_program


@pytest.fixture
def compilations(tmp_path, monkeypatch):
    """An empty cache and package, and a compiler that only notes its calls."""
    calls = []

    def compile_(core, target):
        calls.append(target)
        time.sleep(0.02)
        return b"code for " + target.encode()

    shutil.copytree(SEARCH.folder, tmp_path / "search", ignore=shutil.ignore_patterns("__py*__"))
    shutil.copytree(store._HERE, tmp_path / "compiled", ignore=shutil.ignore_patterns("__py*__"))
    monkeypatch.setattr(Core, "folder", tmp_path / "search")
    monkeypatch.setattr(store, "_HERE", tmp_path / "compiled")
    monkeypatch.setattr(store, "_compile", compile_)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return calls


def test_each_target_is_compiled_once(compilations, tmp_path):
    for _ in range(2):
        assert cached_object(SEARCH, NATIVE) == b"code for native"
        assert cached_object(SEARCH, WASM) == b"code for wasm"
    assert compilations == [NATIVE, WASM]
    assert len(list((tmp_path / "cache").rglob("*.bin"))) == 2


def test_of_two_that_start_at_once_one_compiles_and_the_other_waits(compilations):
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(cached_object, [SEARCH] * 4, [NATIVE] * 4)) == {b"code for native"}
    assert compilations == [NATIVE]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"]
)
def test_a_damaged_file_is_compiled_again_and_mended(compilations, tmp_path, damage):
    cached_object(SEARCH, NATIVE)
    (path,) = tmp_path.rglob("*.bin")
    path.write_bytes(damage(path.read_bytes()))
    assert cached_object(SEARCH, NATIVE) == cached_object(SEARCH, NATIVE) == b"code for native"
    assert len(compilations) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(compilations, tmp_path):
    (tmp_path / "cache").touch()  # a file in its place stops even root
    assert cached_object(SEARCH, NATIVE) == cached_object(SEARCH, NATIVE) == b"code for native"
    assert len(compilations) == 2 and "set NUMBA_CACHE_DIR" in store._notice(SEARCH)


def test_a_full_disk_costs_only_the_cache(compilations, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    assert cached_object(SEARCH, NATIVE) == b"code for native"
    assert not [*tmp_path.rglob("*.bin"), *tmp_path.rglob("*.tmp")]


def test_old_files_are_cleared(compilations, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_KEPT", 2)
    for processor in "abcd":
        monkeypatch.setattr(store, "_processor", lambda name=processor: name)
        cached_object(SEARCH, NATIVE)
    cached_object(SEARCH, NATIVE)
    assert (len(list(tmp_path.rglob("*.bin"))), len(compilations)) == (2, 4)


def test_the_cache_notices_a_change_of_source_version_or_cpu(compilations, tmp_path, monkeypatch):
    seen = [identity(SEARCH, NATIVE)]
    sources = [*tmp_path.glob("search/*/*.py"), tmp_path / "search/interface.py"]
    for source in [*sources, *tmp_path.glob("compiled/*.py")]:
        source.write_bytes(source.read_bytes() + b"\n")
        seen.append(identity(SEARCH, NATIVE))
    spec = ModuleSpec("numba", None, origin=str(tmp_path / "__init__.py"))
    monkeypatch.setattr(store, "find_spec", lambda name: spec)
    for version in "12":
        (tmp_path / "_version.py").write_text(version)
        seen.append(identity(SEARCH, NATIVE))
    assert len(store._processor().split()) > 1
    monkeypatch.setattr(store, "_processor", lambda: "another")
    seen.append(identity(SEARCH, NATIVE))
    assert len(set(seen)) == len(seen) > 10


def test_a_later_process_solves_without_numba_or_numpy():
    solve(Position.example("early"))
    program = (
        "import sys, revenue; print(revenue.solve(revenue.Position.example('late')).revenue, "
        "*{'numba', 'numpy'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert (done.stdout.split(), done.stderr) == (["970"], "")


def test_the_search_stays_within_its_arrays():
    """Runs other tests again, on a core that is compiled with numba's bounds checks."""
    tests = [
        "tests/routes/search/test_stopping.py",
        "tests/routes/search/test_core.py",
        "tests/routes/test_variations.py",
        "-k",
        "not hands_over",
    ]
    checked = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=checked)
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout


def test_a_first_run_says_that_it_compiles(tmp_path, monkeypatch, capsys):
    def compiler(command, **options):
        assert "NUMBA_DISABLE_JIT" not in options["env"]
        return subprocess.CompletedProcess(command, 0, code)

    code = cached_object(SEARCH, NATIVE)
    capsys.readouterr()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", compiler)
        cached_object(SEARCH, NATIVE)
    assert capsys.readouterr().err == "Compiling the search. This takes some seconds, once.\n"
    later = run_program("solve", "example:late", "--json")
    assert (json.loads(later.stdout)["revenue"], later.stderr) == (970, "")


@pytest.mark.parametrize(
    ("code", "complaint", "message"),
    [
        (-9, b"", "was stopped, perhaps for lack of memory"),
        (1, b"Traceback\nImportError: no numba\n", r"\(ImportError: no numba\); reinstall"),
    ],
)
def test_a_failed_compilation_names_its_cause(tmp_path, monkeypatch, code, complaint, message):
    failed = subprocess.CompletedProcess([], code, b"half an object", complaint)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    with pytest.raises(RevenueError, match=message):
        cached_object(SEARCH, NATIVE)
    assert not list(tmp_path.glob("*.bin"))
