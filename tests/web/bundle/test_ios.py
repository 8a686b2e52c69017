"""iOS 18 crashes on WebAssembly's garbage collection. Node.js plays its part."""

import pytest

from revenue import InputError
from revenue.web.bundle.runtime import run_in_pyodide

# fb 14 is the instruction ref.test. In a large module those bytes turn up by chance.
_ENGINE = """
for (const name of ["compile", "Module"]) {
  const real = WebAssembly[name];
  const look = ([bytes]) => {
    if (bytes.byteLength > 10000 || !Buffer.from(bytes).includes("fb14", "hex")) return;
    console.error("the tab has crashed");
    process.exit(1);
  };
  let crashing = new Proxy(real, {
    apply: (_, __, given) => (look(given), real(...given)),
    construct: (_, given) => (look(given), new real(...given)),
  });
  const set = (guarded) => GUARDED && (crashing = guarded);
  Object.defineProperty(WebAssembly, name, { get: () => crashing, set });
}
"""
_SOLVE = "import revenue; print(revenue.solve(revenue.Position.example('late')).revenue)"


@pytest.fixture
def on_ios(bundle, tmp_path, monkeypatch):
    def solve(guarded):
        script = tmp_path / "engine.cjs"
        script.write_text(_ENGINE.replace("GUARDED", str(guarded).lower()))
        monkeypatch.setenv("NODE_OPTIONS", f'--require "{script.as_posix()}"')
        return run_in_pyodide(_SOLVE)

    return solve


def test_python_starts_and_solves_on_ios_18(on_ios):
    assert on_ios(guarded=True) == "970\n"


def test_the_pinned_pyodide_still_needs_the_guard(on_ios):
    with pytest.raises(InputError, match="the tab has crashed"):
        on_ios(guarded=False)
