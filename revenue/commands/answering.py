"""What the commands that answer about a board share: each case, its what-if and its warnings."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct, structs

from revenue.analysis.subject import Subject
from revenue.board.phases import trains_in_phase
from revenue.board.position import Company, Position
from revenue.board.rules import COMPANIES, PULLMAN, company_label
from revenue.commands import output
from revenue.commands.options import ALL, Asked
from revenue.errors import IllegalRun, InputError
from revenue.formats.cases import Case
from revenue.formats.inputs import Source
from revenue.storage import filekinds

if TYPE_CHECKING:
    from revenue.analysis.comparison import Comparison


class Question(Struct, frozen=True):
    """One case, as the command line has changed it."""

    case: Case
    subject: Subject
    warnings: list[str]
    in_case_file: bool
    as_json: bool
    lead: list[str]  # said before the first answer, and so never before an error
    extra: dict[str, Any]  # for the JSON

    @property
    def position(self) -> Position:
        return self.subject.position()

    def say(self, data: dict[str, Any], in_full: object, on_one_line: str) -> None:
        """Print an answer in the one of its forms that is wanted."""
        if self.as_json:
            named = {"id": self.case.id} if self.in_case_file else {}
            output.say_json({**named, **data, **self.extra}, self.warnings)
        elif self.in_case_file:
            output.say(f"{self.case.label}: {on_one_line}")
        else:
            output.say("\n".join([*self.lead, str(in_full)]))
            self.lead.clear()

    def about(self, company: str) -> "Question":
        subject = self.subject.about(company)
        return self if subject is self.subject else structs.replace(self, subject=subject)

    def for_each_company(self, comparison: "Comparison | None") -> Iterator["Question"]:
        rows = {row.company: row for row in comparison.companies} if comparison else {}
        for name in (name for name in COMPANIES if name in self.position.companies):
            extra = dict(self.extra)
            if row := rows.get(name):
                extra["before"] = row.before.revenue if row.before else 0
                if row.dividends:
                    extra["dividends"] = dict(row.dividends)
            yield structs.replace(self, subject=self.subject.about(name), extra=extra)

    def stop_if(self, interrupted: bool) -> None:
        """Ctrl-C gives the answer so far, and then leaves the other cases unanswered."""
        if interrupted and self.in_case_file:
            raise click.Abort


def check_drawing(svg: str | None, *, prints_data: bool, force: bool) -> None:
    """Fail before any work is done if the map could not be written."""
    if svg == "-" and prints_data:
        raise InputError("the map and the figures cannot both go to standard output", "--svg")
    output.refuse_loss(svg, filekinds.MAP, force=force)


def ask(source: Source, case: Case, asked: Asked, *, as_json: bool = False) -> Question:
    """Try the what-ifs, and warn of whatever is in doubt."""
    subject = asked.subject(source.game or case.position)
    position, warnings = subject.position(), subject.warnings()
    for text in trains_lost(case.position, position):
        warnings.append(f"phase {position.phase}: {text}")
    output.warn(warnings, case.place)
    lead, extra = [], {}
    if source.game and subject.line:  # on a bare board they are all just as typed
        lead = [f"What if: {tried}." for tried in subject.line]
        extra = {"what_ifs": [tried.to_dict() for tried in subject.line]}
    return Question(case, subject, warnings, source.is_case_file, as_json, lead, extra)


def by_company(answer: Callable[[Question], int], asked: Asked) -> Callable[[Question], int]:
    """With `--company all`, have `answer` give one answer for each company."""

    def each(question: Question) -> int:
        from revenue.analysis.comparison import compare

        told = question.as_json and question.subject.line
        questions = question.for_each_company(compare(question.subject) if told else None)
        return max(map(answer, questions), default=output.OK)

    return each if asked.company == ALL else answer


def trains_lost(old: Position, new: Position) -> list[str]:
    """What the later phase of `new` has taken from the companies, in a phrase for each train."""
    if new.phase <= old.phase:
        return []
    losers: dict[str, list[str]] = {}
    for name, company in new.companies.items():
        before = old.companies.get(name, Company()).trains
        if company.trains == trains_in_phase(before, new.phase, name, new.rules):  # not --trains
            for train in set(before) - set(company.trains):
                losers.setdefault(train, []).append(company_label(name))
    return [
        f"a Pullman is returned by {', '.join(owners)}"
        if train == PULLMAN
        else f"the {train}-trains of {', '.join(owners)} rust"
        for train, owners in sorted(losers.items())
    ]


def answer_each(
    source: Source,
    asked: Asked,
    answer: Callable[[Question], int],
    *,
    as_json: bool,
    just_one: bool = False,
) -> int:
    """Let `answer` print each case's answer, and return the worst exit code.

    In a case file an error takes the place of its case's answer, and the other cases go on.
    """
    if not source.is_case_file:
        return answer(ask(source, source.only_case(), asked, as_json=as_json))
    worst = output.OK
    for case in [source.only_case()] if just_one else source.cases:
        try:
            code = answer(ask(source, case, asked, as_json=as_json))
        except InputError as error:
            placed = error if error is case.content else error.inside(case.place)
            code = output.report(case, placed, as_json)
        except IllegalRun as error:
            code = output.report(case, error, as_json)
        worst = max(worst, code)
    return worst
