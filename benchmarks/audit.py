"""The whole `audit` command on a finished four-player game from 18xx.games."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import GAMES, PROGRAM, ROOT, Figure, command_seconds


def measure(quick: bool) -> list[Figure]:
    game = GAMES / "74045.json"
    if not game.is_file():
        return []
    command, repeats = [*PROGRAM, "audit", str(game)], 1 if quick else 7
    # This first run also compiles the kernels, if that is still to be done.
    first = subprocess.run([*command, "--json"], check=True, capture_output=True, cwd=ROOT)
    found = json.loads(first.stdout)
    with TemporaryDirectory() as folder:
        page = command_seconds([*command, "--html", Path(folder) / "report.html"], repeats)
    return [
        Figure("Audit as a table", command_seconds(command, repeats), "s", at_most=2),
        Figure("Audit as an HTML report, with plot and maps", page, "s"),
        Figure("Runs below the best", found["missed"], at_least=15, at_most=15),
        Figure("Revenue lost", found["lost"], at_least=360, at_most=360),
    ]
