"""The snapshot in engines that differ from the one that took it. Node.js plays their part."""

import pytest

from revenue import InputError
from revenue.web.bundle.runtime import run_in_pyodide

_ENGINE = """
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  const exports = { ...made.instance?.exports };
  const table = exports.__indirect_function_table;
  if (!table) return made;
  ODDITY
  return { ...made, instance: { exports } };
};
"""
_AS_IN_SAFARI = """
  const listed = new Set(Array.from({ length: table.length }, (_, place) => table.get(place)));
  for (const [key, own] of Object.entries(exports)) {
    if (!listed.has(own)) continue;
    exports[key] = Object.defineProperty(own.bind(), "name", { value: own.name });
  }
"""
_CALLS_A_COMPILED_MODULE = "import msgspec; print(msgspec.convert('18', int, strict=False))"


@pytest.fixture
def engine(bundle, tmp_path, monkeypatch):
    def become(oddity):
        script = tmp_path / "engine.cjs"
        script.write_text(_ENGINE.replace("ODDITY", oddity))
        monkeypatch.setenv("NODE_OPTIONS", f'--require "{script.as_posix()}"')

    return become


def test_it_runs_where_an_export_is_not_the_object_in_the_table(engine):
    engine(_AS_IN_SAFARI)
    assert run_in_pyodide(_CALLS_A_COMPILED_MODULE) == "18\n"


def test_it_is_refused_where_the_table_is_filled_in_another_way(engine):
    engine("table.grow(1);")
    with pytest.raises(InputError, match="would call the wrong functions"):
        run_in_pyodide(_CALLS_A_COMPILED_MODULE)
