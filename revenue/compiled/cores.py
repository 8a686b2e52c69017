"""The two cores. Each is compiled when it is first needed, so neither waits for the other."""

from pathlib import Path
from typing import NamedTuple

ENTRY = "run"  # int run(void *workspace, int budget)
OUT_OF_BOUNDS = 3  # what it returns when one of numba's bounds checks fails


class Core(NamedTuple):
    name: str
    package: str  # with the records in `interface.py`, and `run` in `kernels/entry.py`

    @property
    def folder(self) -> Path:
        return Path(__file__).parents[2].joinpath(*self.package.split("."))

    @property
    def wasm_file(self) -> Path:
        """Where Pyodide looks for the core. A bundle puts it there."""
        return self.folder / "core.wasm"


SEARCH = Core("search", "revenue.routes.solver.search")
FORECAST = Core("forecast", "revenue.forecasting")
