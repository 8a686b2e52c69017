"""`18eu solve`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from revenue.board.labels import hinting
from revenue.board.phases import phase_started
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.commands import options, output
from revenue.commands.answering import Question, answer_each, check_drawing
from revenue.commands.labels import chosen
from revenue.errors import InputError
from revenue.formats.inputs import read_source
from revenue.routes.result import Result
from revenue.routes.solve import BACKENDS, Backend, solve
from revenue.routes.typed import route_text
from revenue.text import LabelSet

if TYPE_CHECKING:
    from revenue.game.game import Game
    from revenue.site.clicks import TrainClicks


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
    backend: Backend,
    svg: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Find the provably best run.

    FILE is a position, a case file, a saved game, or an 18xx.games game by its download or its
    link; - is standard input, and example:NAME one of `18eu examples`. Where no company is named,
    each one that has a train gets a line. Ctrl-C stops the search and prints the best run so far.

    \b
    Examples:
      18eu solve example:late
      18eu solve example:late --trains 8,8,P --svg run.svg
      18eu solve https://18xx.games/game/12345
      18eu solve game.json --company BNR --lay C8:582/0
    """
    texts = [route_text(pin, chosen(), "--pin") for pin in pins]  # a slip is told once
    check_drawing(svg, prints_data=as_json, force=force)
    source = read_source(file, at)
    search = partial(solve, pins=texts, time_limit=time_limit, backend=backend)

    def in_its_phase(result: Result) -> Result | None:
        """A train that is not out yet starts a new phase, which rusts trains and moves values."""
        position = result.position
        phase = phase_started(position.phase, what_if.trains or ())
        if phase == position.phase or what_if.phase is not None or result.interrupted:
            return None
        return search(position.with_phase(phase), result.company)

    def answer(question: Question) -> int:
        position = question.position
        alone = position.company is not None and not source.is_case_file
        if source.game is not None and svg != "-" and not as_json:
            _lead(source.game)
        for company in _companies(position, just_one=bool(pins) or svg is not None):
            with hinting(partial(_pins_fit, position, company, pins), chosen()):
                result = search(position, company)
            if svg != "-":
                clicks = _clicks(source.game, what_if, result)
                _print(question, result, in_its_phase(result), clicks, alone=alone)
            if svg is not None:
                from revenue.draw import position_svg

                picture = position_svg(position, result.run, company=company, labels=chosen())
                output.save_drawing(svg, picture, force=force)
            if result.interrupted and not alone:
                raise click.Abort
        return output.OK

    return answer_each(source, what_if, answer, as_json=as_json, just_one=svg is not None)


def _pins_fit(position: Position, company: str, pins: tuple[str, ...], labels: LabelSet) -> bool:
    texts = [route_text(pin, labels) for pin in pins]
    same = texts == [route_text(pin, chosen()) for pin in pins]
    return not same and bool(solve(position, company, pins=texts, time_limit=0))


def _companies(position: Position, *, just_one: bool) -> Iterator[str]:
    if position.company is not None or just_one:
        yield position.asked()
        return
    owners = [name for name, company in position.companies.items() if {*company.trains} - {PULLMAN}]
    if not owners:
        advice = "ask with --company and --trains, and --token if it is not on the map"
        raise InputError(f"no company has a train; {advice}", "companies")
    yield from owners


def _lead(game: "Game") -> None:
    from revenue.analysis.briefing import NO_ROUTE_FINDER, auto_routing, turn_line

    if not game.finished:
        output.say(turn_line(game))
        if auto_routing(game) is False:
            output.say(NO_ROUTE_FINDER)


def _clicks(
    game: "Game | None", what_if: options.WhatIf, result: Result
) -> "tuple[TrainClicks, ...]":
    """A tile or a token may still come in this turn. No other what-if fits the site."""
    if game is None or (what_if.trains, what_if.phase, what_if.rules) != (None, None, None):
        return ()
    from revenue.analysis.briefing import site_clicks

    return site_clicks(game, result)


def _print(
    question: Question,
    result: Result,
    later: Result | None,
    clicks: "tuple[TrainClicks, ...]",
    *,
    alone: bool,
) -> None:
    """`later` is the best run in the phase that the trains of a what-if would start."""
    data, text = result.to_dict(), str(result) if alone else result.summary()
    if later is not None:
        phase, least = later.position.phase, "" if later.optimal else "at least "
        data["in_phase"] = {"phase": phase, **later.to_dict()}
        text += "\n" if alone else ". "
        text += f"The first {phase}-train starts phase {phase}, where the best run earns "
        text += f"{least}{later.revenue}"
        flags, kept = f"--phase {phase}", later.position.companies[later.company].trains
        if kept != result.position.companies[result.company].trains:
            text += f" with the {'+'.join(kept)} that it keeps"
            flags += f" --trains {','.join(kept)}"
        if alone:
            text += f"; {flags} shows it."
    if clicks:
        from revenue.analysis.briefing import clicks_text

        data["clicks"] = [train.to_dict() for train in clicks]
        text += f"\n{clicks_text(clicks)}"
    question.say(data, text, text)
