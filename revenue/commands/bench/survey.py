"""`18eu bench FILE...`: what the positions are worth."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice

from revenue.analysis.bench.survey import (
    EARNING_KEYS,
    USUAL_TRAINS,
    Earning,
    Trains,
    compared,
    survey,
)
from revenue.batch import WorkerDied
from revenue.commands import output
from revenue.commands.batching import batch
from revenue.commands.bench.common import Question, Settings
from revenue.errors import InputError
from revenue.formats.inputs import Case
from revenue.routes.solve import warm_up
from revenue.tables import Row, csv_line, table_text

_FEW = 16  # positions that are done before a new process could load the solver


def show_survey(questions: Iterator[Question], settings: Settings) -> int:
    train_sets = settings.train_sets or USUAL_TRAINS
    head = list(islice(questions, _FEW))
    few = len(head) < _FEW
    if settings.scheduler is None:
        warm_up()  # compile once here, not in every worker
    printer = _Printer(settings, train_sets)
    code = output.OK
    try:
        with batch(
            partial(_answer, train_sets, settings.time_limit),
            head if few else chain(head, questions),
            "Positions",
            jobs=settings.jobs or (1 if few else None),
            scheduler=settings.scheduler,
        ) as outcomes:
            for outcome in outcomes:
                case = outcome.item.case
                if isinstance(outcome.error, InputError | WorkerDied):
                    code = output.report(case, outcome.error, as_json=settings.as_json)
                else:
                    printer.add(case, outcome.result())
    finally:
        printer.finish()  # after Ctrl-C too
    return code


def _answer(train_sets: Sequence[Trains], time_limit: float, question: Question) -> list[Earning]:
    position = question.case.position
    surveys = (survey(position, name, train_sets, time_limit) for name in question.companies)
    return list(chain.from_iterable(surveys))


class _Printer:
    """JSON and CSV go out as they come. The table waits, to line up its columns."""

    def __init__(self, settings: Settings, train_sets: Sequence[Trains]) -> None:
        self.settings = settings
        self.columns = ["position", "company", "trains", "routes", "best"]
        self.columns += [f"with {'+'.join(trains)}" for trains in train_sets]
        self.first: list[Earning] = []
        self.rows: list[Row] = []
        self.notes: dict[str, None] = {}
        if settings.as_csv:
            output.say(csv_line(["position", *EARNING_KEYS]).rstrip("\n"))

    def add(self, case: Case, earnings: list[Earning]) -> None:
        earnings = compared(earnings, self.first)
        self.first = self.first or earnings
        if self.settings.as_json:
            output.say_json(
                {"id": case.id, "earnings": [earning.to_dict() for earning in earnings]}
            )
        elif self.settings.as_csv:
            rows = ({**e.to_dict(), "trains": "+".join(e.trains)} for e in earnings)
            output.say("".join(csv_line([case.label, *row.values()]) for row in rows).rstrip("\n"))
        else:
            for _, group in groupby(earnings, key=lambda earning: earning.company):
                self.rows.append(self._row(case, list(group)))

    def _row(self, case: Case, earnings: list[Earning]) -> Row:
        own = earnings[0]
        routes = "?" if own.routes is None else f"{own.routes:,}"
        cells = [case.label, own.company, "+".join(own.trains) or "none", routes]
        return dict(zip(self.columns, [*cells, *map(self._cell, earnings)], strict=True))

    def _cell(self, earning: Earning) -> str:
        if not earning.optimal:
            self.notes["A range is not proved: the best run found, and the most possible."] = None
            return f"{earning.revenue}..{earning.upper_bound}"
        if earning.change is None:
            return str(earning.revenue)
        self.notes["In brackets: the change since the first position."] = None
        return f"{earning.revenue} ({earning.change:+})"

    def finish(self) -> None:
        if self.rows:
            legend = "\nroutes: the legal routes for the company's longest train."
            output.say("\n".join([table_text(self.rows, self.columns, 3), legend, *self.notes]))
