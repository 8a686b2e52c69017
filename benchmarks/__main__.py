"""`python -m benchmarks [NAME]... [--quick]`: run benchmarks and print their figures."""

import ast
import sys
from importlib import import_module
from pathlib import Path

import click

from benchmarks.figures import Figure
from revenue.analysis.bench.machine import describe_machine


def benchmark_names() -> list[str]:
    """The modules here that define `measure`, found without importing them."""
    return [
        path.stem
        for path in sorted(Path(__file__).parent.glob("*.py"))
        if any(
            isinstance(node, ast.FunctionDef) and node.name == "measure"
            for node in ast.parse(path.read_bytes()).body
        )
    ]


def markdown(figures: list[Figure]) -> str:
    verdicts = {None: "", True: "yes", False: "**no**"}
    rows = [f"| {f.name} | {f.show(f.value)} | {f.target} | {verdicts[f.met]} |" for f in figures]
    return "\n".join(["| Figure | Measured | Target | Met |", "|---|--:|---|---|", *rows])


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(benchmark_names()))
@click.option("--quick", is_flag=True, help="Use small samples, only to see that all runs.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Run the named benchmarks, or all. Exits with 1 if a full run misses a target."""
    click.echo(describe_machine() + (". Quick run on small samples." if quick else "."))
    missed = False
    for name in names or benchmark_names():
        module = import_module(f"benchmarks.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        click.echo(f"\n## {name}\n\n{summary}\n")
        figures = module.measure(quick)
        click.echo(markdown(figures) if figures else "Skipped: its data is not here.")
        missed |= any(figure.met is False for figure in figures)
    sys.exit(int(missed and not quick))


if __name__ == "__main__":
    main()
