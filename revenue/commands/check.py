"""`18eu check`."""

from dataclasses import replace

import click

from revenue.board.labels import hinting, other_reading
from revenue.board.names import read_hex
from revenue.board.position import Position
from revenue.commands import options, output
from revenue.commands.answering import Question, answer_each
from revenue.commands.labels import chosen
from revenue.errors import InputError, within
from revenue.formats.cases import Case
from revenue.formats.inputs import read_run, read_source
from revenue.formats.streams import STDIN
from revenue.routes.checker import judge
from revenue.routes.checker.tracing import typed_route
from revenue.routes.report import check
from revenue.routes.run import MAX_ROUTES, Run
from revenue.routes.typed import route_text
from revenue.storage.reading import read_list, read_number
from revenue.text import LabelSet


@click.command("check")
@options.file_argument
@click.argument("run_file", metavar="[RUN]", type=options.PATH, required=False)
@click.option(
    "--route",
    "routes",
    multiple=True,
    metavar='"3:C4 C6 C8"',
    help="A train and its route: every hex, or the stops by hex or name. May be repeated.",
)
@click.option("--pullman", multiple=True, metavar="HEX", help="The stop that the Pullman doubles.")
@click.option("--claim", metavar="N", help="The total that the player claims.")
@options.at_option
@options.what_if_options()
@options.time_limit_option
@options.json_option
def check_command(
    file: str,
    run_file: str | None,
    routes: tuple[str, ...],
    pullman: tuple[str, ...],
    claim: str | None,
    at: options.At | None,
    asked: options.Asked,
    time_limit: float,
    as_json: bool,
) -> int:
    """Check a run, price it and compare it with the best.

    FILE is as for `18eu solve`. The run comes from the file RUN, which may be what
    `solve --json` printed, from --route, or from each case of a case file. For a game it is
    otherwise the run played in the action --at. The exit code is 1 if a run is illegal.

    \b
    Examples:
      18eu check example:early --route "2: Munich, Strasbourg" --claim 80
      18eu solve example:late --json | 18eu check example:late -
    """
    if run_file is not None and routes:
        raise InputError("give the run either in the file RUN or by --route, not both")
    if file == run_file == STDIN:
        raise InputError("FILE and RUN cannot both be standard input")
    read_list(routes, "--route", MAX_ROUTES)

    def typed(labels: LabelSet) -> tuple[tuple[str, ...], tuple[str, ...]]:
        texts = tuple(route_text(text, labels, "--route") for text in routes)
        return texts, tuple(read_hex(stop, "--pullman", labels) for stop in pullman)

    texts, doubled = typed(chosen())  # a slip is told once, not for every case
    claimed = None if claim is None else read_number(claim, "--claim")
    source = read_source(file, at)
    given, company = (None, None) if run_file is None else read_run(run_file)
    if given is None and not routes:
        given = source.played_run(at)
    asked = replace(asked, company=asked.company or company)

    def answer(question: Question) -> int:
        position, case = question.position, question.case

        def is_legal(labels: LabelSet) -> bool:
            texts, doubled = typed(labels)
            run = replace(_run_of(position, texts, case), pullman=doubled)
            return bool(routes) and judge(position, run, position.asked()).legal

        with hinting(is_legal, chosen()):
            run = given or _run_of(position, texts, case)
        run = Run(run.routes, doubled or run.pullman, run.revenue if claimed is None else claimed)
        report = check(position, run, time_limit=time_limit)
        question.say(report.to_dict(), report, report.summary())
        if report.earns is None and (hint := other_reading(is_legal, chosen())):
            output.warn([f"the run is illegal{hint}"])
        question.stop_if(report.result.interrupted)
        return output.OK if report.legal else output.BROKEN_RULE

    return answer_each(source, asked, answer, as_json=as_json)


def _run_of(position: Position, routes: tuple[str, ...], case: Case) -> Run:
    if routes:
        return Run(tuple(typed_route(position, text, "--route") for text in routes))
    if case.fields.get("run") is None:
        ways = "a file RUN, --route \"3: Rotterdam, Brussels\", or the key 'run' in a case"
        raise InputError(f"there is no run to check; give {ways}")
    with within("run"):
        return Run.from_dict(case.fields["run"])
