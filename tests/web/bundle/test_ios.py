"""iOS 18 crashes on WebAssembly's garbage collection. Node.js plays the browsers' part."""

import json

import pytest

from revenue.web.bundle.runtime import run_in_pyodide

_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) {_WEBKIT} CriOS/137 Safari/604.1"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_WEBKIT} Version/18.5 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/137 Mobile Safari/537.36"

# Counts the small modules with a ref.test instruction, fb 14, that get past the guard.
_ENGINE = """
Object.defineProperty(globalThis, "navigator", { value: { userAgent: AGENT } });
globalThis.collecting = 0;
const watched = (real) => {
  const note = ([bytes]) => {
    const code = Buffer.from(bytes);
    if (code.length < 10000 && code.includes("fb14", "hex")) globalThis.collecting++;
  };
  return new Proxy(real, {
    apply: (_, __, given) => (note(given), real(...given)),
    construct: (_, given) => (note(given), new real(...given)),
  });
};
WebAssembly.compile = watched(WebAssembly.compile);
WebAssembly.Module = watched(WebAssembly.Module);
"""
_SOLVE = """
import js, revenue
print(js.collecting, revenue.solve(revenue.Position.example("late")).revenue)
"""


@pytest.mark.parametrize(
    ("agent", "modules"), [(IPHONE, 0), (IPAD, 0), (ANDROID, 2)], ids=["iPhone", "iPad", "Android"]
)
def test_only_safaris_engine_is_kept_off_it(bundle, tmp_path, monkeypatch, agent, modules):
    script = tmp_path / "engine.cjs"
    script.write_text(_ENGINE.replace("AGENT", json.dumps(agent)))
    monkeypatch.setenv("NODE_OPTIONS", f'--require "{script.as_posix()}"')
    assert run_in_pyodide(_SOLVE) == f"{modules} 970\n"
