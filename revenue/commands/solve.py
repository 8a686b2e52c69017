"""`18eu solve`."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from revenue.analysis.subject import Subject
from revenue.board.labels import hinting
from revenue.board.phases import phase_started
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, trains_text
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


class _Remark(NamedTuple):
    """What is told after a best run."""

    key: str  # in the JSON
    data: object
    in_short: str
    in_full: str


@click.command("solve")
@options.file_argument
@options.at_option
@options.what_if_options(or_all=True)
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
    at: options.At | None,
    asked: options.Asked,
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
      18eu solve game.json --at "OR 4.1" --company all --token FS:J11
    """
    texts = [route_text(pin, chosen(), "--pin") for pin in pins]  # a slip is told once
    everyone, just_one = asked.company == options.ALL, bool(pins) or svg is not None
    if everyone and just_one:
        raise InputError("--pin and --svg are for one company", "--company")
    check_drawing(svg, prints_data=as_json, force=force)
    source = read_source(file, at)

    def search(position: Position | Subject, company: str | None = None) -> Result:
        return solve(position, company, pins=texts, time_limit=time_limit, backend=backend)

    def pinned(position: Position, company: str) -> Result:
        with hinting(partial(_pins_fit, position, company, pins), chosen()):
            return search(position, company)

    def outlook(subject: Subject, result: Result) -> _Remark | None:
        """The run of the train that it will buy, or that in the phase which its trains start."""
        position = result.position
        if result.interrupted:
            return None
        if (likely := subject.with_likely_train()) is not subject:
            return _with_train(result, search(likely))
        if not asked.trains:
            return None
        phase = phase_started(position.phase, asked.trains)
        if phase == position.phase or asked.phase is not None or not subject.has_given_trains:
            return None
        return _in_phase(result, search(position.with_phase(phase), result.company))

    def answer(question: Question) -> int:
        subject, position = question.subject, question.position
        if source.game is not None:
            question.lead[:0] = _lead(source.game)
        if everyone:
            from revenue.analysis.comparison import compare

            comparison = compare(subject, time_limit=time_limit) if subject.line else None
            if comparison and not as_json and not source.is_case_file:
                question.say({}, comparison, "")
                return output.OK
            questions = list(question.for_each_company(comparison))
        elif position.company:
            questions = [question]
        else:
            names = [position.asked()] if just_one else _owners(position)
            questions = list(map(question.about, names))
        if not questions:
            if source.game is None or as_json:
                advice = "ask with --company and --trains, and --token if it is not on the map"
                raise InputError(f"no company has a train; {advice}", "companies")
            question.say({}, "No company has a train, so there is no run to find.", "")
        alone = position.company is not None and not source.is_case_file and not everyone
        for one in questions:
            company = one.position.asked()
            result = pinned(position, company) if pins else search(position, company)
            if svg != "-":
                remarks = outlook(one.subject, result), _clicks(one.subject, result)
                _print(one, result, filter(None, remarks), alone=alone)
            if svg is not None:
                from revenue.draw import position_svg

                picture = position_svg(position, result.run, company=company)
                output.save_drawing(svg, picture, force=force)
            if result.interrupted and not alone:
                raise click.Abort
        return output.OK

    return answer_each(source, asked, answer, as_json=as_json, just_one=svg is not None)


def _pins_fit(position: Position, company: str, pins: tuple[str, ...], labels: LabelSet) -> bool:
    texts = [route_text(pin, labels) for pin in pins]
    same = texts == [route_text(pin, chosen()) for pin in pins]
    return not same and bool(solve(position, company, pins=texts, time_limit=0))


def _owners(position: Position) -> list[str]:
    return [name for name, company in position.companies.items() if {*company.trains} - {PULLMAN}]


def _lead(game: "Game") -> list[str]:
    if game.finished:
        return []
    from revenue.analysis.briefing import NO_ROUTE_FINDER, auto_routing, turn_line

    return [turn_line(game), NO_ROUTE_FINDER] if auto_routing(game) is False else [turn_line(game)]


def _clicks(subject: Subject, result: Result) -> _Remark | None:
    if subject.game is None:
        return None
    from revenue.analysis.briefing import clicks_text, site_clicks

    clicks = site_clicks(subject, result)
    if not clicks:
        return None
    return _Remark("clicks", [train.to_dict() for train in clicks], "", clicks_text(clicks))


def _with_train(result: Result, later: Result) -> _Remark:
    phase, trains = later.position.phase, later.position.companies[later.company].trains
    when, flags = "", f"--trains {','.join(trains)}"
    if phase != result.position.phase:
        when, flags = f" in phase {phase}", f"--phase {phase} {flags}"
    text = (
        f"With the {trains_text(trains)} that it is likely to buy, it earns {later.amount()}{when}"
    )
    return _Remark("with_train", later.with_trains_dict(), text, f"{text}; {flags} shows it.")


def _in_phase(result: Result, later: Result) -> _Remark:
    phase, kept = later.position.phase, later.position.companies[later.company].trains
    text = (
        f"The first {phase}-train starts phase {phase}, where the best run earns {later.amount()}"
    )
    flags = f"--phase {phase}"
    if kept != result.position.companies[result.company].trains:
        text += f" with the {'+'.join(kept)} that it keeps"
        flags += f" --trains {','.join(kept)}"
    return _Remark("in_phase", later.with_trains_dict(), text, f"{text}; {flags} shows it.")


def _print(question: Question, result: Result, remarks: Iterable[_Remark], *, alone: bool) -> None:
    if question.as_json:
        data = result.figures()
        for remark in remarks:
            data[remark.key] = remark.data
        question.say(data, "", "")
        return
    text = str(result) if alone else result.summary()
    if "before" in question.extra:
        text += f". Before the what-ifs it earned {question.extra['before']}"
    for remark in remarks:
        if alone:
            text += f"\n{remark.in_full}"
        elif remark.in_short:
            text += f". {remark.in_short}"
    question.say({}, text, text)
