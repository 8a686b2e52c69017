"""`18eu solve`."""

from collections.abc import Iterator
from dataclasses import replace

import click

from revenue import filekinds
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.commands import options, output
from revenue.errors import InputError
from revenue.formats.inputs import Case, read_source
from revenue.routes.explain import explain_result, summarise_result
from revenue.routes.result import Result
from revenue.routes.solve import BACKENDS, solve
from revenue.routes.typed import read_typed_route


@click.command("solve")
@options.file_argument
@options.at_option
@options.what_if_options
@click.option(
    "--pin",
    "pins",
    multiple=True,
    metavar='"5:C8 C6 C4"',
    help="Keep this route, given by every hex or by its stops. May be repeated.",
)
@options.time_limit_option
@options.threads_option
@click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default="auto",
    show_default=True,
    help="The search to use. All of them are exact.",
)
@click.option("--svg", type=options.PATH, metavar="OUT", help="Also draw the run on the map.")
@options.force_option
@options.json_option
def solve_command(
    file: str,
    at: int | None,
    what_if: options.WhatIf,
    pins: tuple[str, ...],
    time_limit: float,
    threads: int | None,
    backend: str,
    svg: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Find the provably best run.

    FILE is a position, a case file, a saved game or an 18xx.games export; - is standard input,
    and example:NAME one of `18eu examples`. Where no company is named, each one that has a train
    gets a line. Ctrl-C stops the search and prints the best run so far.

    \b
    Examples:
      18eu solve example:late
      18eu solve example:late --trains 8,8,P --svg run.svg
      18eu solve game.json --company BNR --lay C8:582/0
    """
    for pin in pins:
        read_typed_route(pin, "--pin")  # a slip is told once, not for every case
    if svg == "-" and as_json:
        raise InputError("standard output is taken by --json; name a file", "--svg")
    output.refuse_loss(svg, filekinds.MAP, force=force)
    source = read_source(file, at)
    if svg is not None:
        source = replace(source, cases=iter([source.only_case()]))

    def answer(case: Case) -> int:
        position = what_if.apply(case.position)
        output.warn(position.warnings(), case.place)
        alone = position.company is not None and not source.is_case_file
        for company in _companies(position, just_one=bool(pins) or svg is not None):
            result = solve(
                position,
                company,
                pins=pins,
                time_limit=time_limit,
                threads=threads,
                backend=backend,
            )
            if svg != "-":
                _print(result, case if source.is_case_file else None, alone, bool(pins), as_json)
            if svg is not None:
                from revenue.draw import position_svg

                picture = position_svg(position, result.run, company=company)
                output.save_drawing(svg, picture, force=force)
            if result.interrupted and not alone:
                raise click.Abort
        return output.OK

    return output.answer_each(source, answer, as_json=as_json)


def _companies(position: Position, *, just_one: bool) -> Iterator[str]:
    if position.company is not None or just_one:
        yield position.asked()
        return
    owners = [name for name, company in position.companies.items() if {*company.trains} - {PULLMAN}]
    if not owners:
        advice = "ask with --company and --trains, and --token if it is not on the map"
        raise InputError(f"no company has a train; {advice}", "companies")
    yield from owners


def _print(result: Result, case: Case | None, alone: bool, pinned: bool, as_json: bool) -> None:
    if as_json:
        output.say_json({"id": case.id, **result.to_dict()} if case else result.to_dict())
    elif alone:
        output.say(explain_result(result, pinned=pinned))
    else:
        line = summarise_result(result, pinned=pinned)
        output.say(f"{case.label}: {line}" if case else line)
