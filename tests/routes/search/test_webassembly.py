"""The WebAssembly build, in the Python that a bundle ships, against the native one."""

import json

from revenue.web.bundle.runtime import run_in_pyodide
from tests.support import SUITES, suite

PROGRAM = """
import json
from revenue import Position, solve
from revenue.routes.solve import count_routes
from revenue.routes.variations import Pricer, Variation

answers = []
for data in json.loads(POSITIONS):
    position = Position.from_dict(data)
    result, pricer = solve(position), Pricer(position, position.company)
    prices = pricer.prices([Variation(trains=("4", "3", "P")), Variation(floor=result.revenue)])
    answers.append([result.revenue, result.upper_bound, result.nodes, result.run.to_dict()])
    answers.append([prices, pricer.nodes])
answers.append(count_routes(Position.example("dense"), "BNR", "8"))
answers = json.dumps(answers)
"""

WITHOUT_CPSAT = """
from revenue import InputError
from revenue.routes.solver import backends

print(answers)
backends.WORK_BUDGET = 10
result = solve(position)
print(result.backend, result.optimal, result.revenue < 1430 < result.upper_bound)
try:
    solve(position, backend="ortools")
except InputError as error:
    print(error)
"""


def test_webassembly_gives_the_same_revenues_nodes_and_runs_on_both_suites():
    positions = [case["position"] for name in ("real", "dense") for case in suite(name)]
    positions += [json.loads((SUITES / f"{n}.json").read_bytes()) for n in ("hardest", "worst")]
    program, here = f"POSITIONS = {json.dumps(positions)!r}\n{PROGRAM}", {}
    exec(program, here)
    answers, limited, refusal = run_in_pyodide(program + WITHOUT_CPSAT).splitlines()
    assert json.loads(answers) == json.loads(here["answers"])
    assert len(json.loads(answers)) > 1100
    assert limited == "numba False True"
    assert "OR-Tools does not run in a browser" in refusal
