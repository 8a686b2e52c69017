"""`18eu bench FILE...`: what the positions are worth."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice

from revenue.analysis.bench.likeness import Trains
from revenue.analysis.bench.survey import USUAL_TRAINS, Changes, Earning, survey
from revenue.batch import WorkerDied
from revenue.board.rules import COMPANIES
from revenue.commands import output
from revenue.commands.batching import batch
from revenue.commands.bench.common import Question, Settings
from revenue.errors import InputError
from revenue.formats.cases import Case
from revenue.routes.solve import warm_up
from revenue.text import short_name
from revenue.text.columns import Row, columns_text, csv_line

_FEW = 16  # positions that are done before a new process could load the solver


def show_survey(questions: Iterator[Question], settings: Settings, across_games: bool) -> int:
    train_sets = settings.train_sets or USUAL_TRAINS
    head = list(islice(questions, _FEW))
    few = len(head) < _FEW
    if settings.scheduler is None:
        warm_up()  # compile once here, not in every worker
    printer = _Printer(settings, train_sets, across_games)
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
                    printer.add(outcome.item, outcome.result())
    finally:
        printer.finish()  # after Ctrl-C too
    return code


def _answer(train_sets: Sequence[Trains], time_limit: float, question: Question) -> list[Earning]:
    position = question.case.position
    surveys = (survey(position, name, train_sets, time_limit) for name in question.companies)
    return list(chain.from_iterable(surveys))


class _Printer:
    """JSON goes out as it comes, and so does CSV unless it is to be sorted. The table waits."""

    def __init__(
        self, settings: Settings, train_sets: Sequence[Trains], across_games: bool
    ) -> None:
        self.settings, self.across_games = settings, across_games
        self.sets = [f"with {'+'.join(trains)}" for trains in train_sets]
        self.changes = Changes(across_games)
        self.companies: list[tuple[Case, list[Earning]]] = []  # those still to be printed
        self.notes: dict[str, None] = {}
        if settings.as_csv:
            output.say_document(csv_line(["position", *Earning.json_keys()]))

    def add(self, question: Question, earnings: list[Earning]) -> None:
        case, earnings = question.case, self.changes.add(earnings)
        asked = (e for e in earnings if self.settings.train_sets and not e.owned and e.later_phase)
        early = dict.fromkeys(f"phase {e.phase} has no {e.later_phase}-train yet" for e in asked)
        output.warn(early, case.place)
        if self.settings.as_json:
            data = {"id": case.id, "earnings": [each.to_dict() for each in earnings]}
            output.say_json(data, [*question.warnings, *early])
        elif self.settings.as_csv and not self.across_games:
            _say_csv(case, earnings)
        else:
            groups = groupby(earnings, key=lambda earning: earning.company)
            self.companies += [(case, list(group)) for _, group in groups]

    def finish(self) -> None:
        self.companies.sort(key=lambda company: self._order(company[1][0]))
        if self.settings.as_csv:
            for case, earnings in self.companies:
                _say_csv(case, earnings)
        elif self.companies:
            rows = [self._row(case, earnings) for case, earnings in self.companies]
            table = columns_text(rows, list(rows[0]), 5 if self.across_games else 3)
            legend = "\nroutes: the legal routes for the company's longest train."
            if self.across_games:
                self.notes["--every-run compares all the runs of these games."] = None
            output.say("\n".join([table, legend, *self.notes]))

    def _order(self, own: Earning) -> tuple[object, ...]:
        """Rows that are compared stand together, in the order of their positions."""
        return own.likeness.order() if self.across_games else (COMPANIES.index(own.company),)

    def _row(self, case: Case, earnings: list[Earning]) -> Row:
        own = earnings[0]
        who: Row = {"position": case.label, "company": short_name(own.company)}
        if self.across_games:
            who = {"like": own.likeness.label, "phase": own.phase, **who}
        return {
            **who,
            "trains": "+".join(own.trains) or "none",
            "routes": "?" if own.routes is None else f"{own.routes:,}",
            **dict(zip(["best", *self.sets], map(self._cell, earnings), strict=True)),
        }

    def _cell(self, earning: Earning) -> str:
        if not earning.optimal:
            self.notes["A range is not proved: the best run found, and the most possible."] = None
            return f"{earning.revenue}..{earning.upper_bound}"
        cell = str(earning.revenue)
        if earning.change is not None:
            since = "since the first position"
            if self.across_games:
                since = "against the first with the same minor or home, phase and trains"
            self.notes[f"In brackets: the change {since}."] = None
            cell += f" ({earning.change:+})"
        if earning.later_revenue not in (None, earning.revenue):
            later = "in the later phase that those trains would start, with those that are kept"
            self.notes[f"After a slash: {later}."] = None
            cell += f" / {earning.later_revenue}"
        return cell


def _say_csv(case: Case, earnings: list[Earning]) -> None:
    rows = ({**earning.to_dict(), "trains": "+".join(earning.trains)} for earning in earnings)
    output.say_document("".join(csv_line([case.label, *row.values()]) for row in rows))
