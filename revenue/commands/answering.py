"""What the commands that answer about a board share: each case, its what-if and its warnings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from revenue.board.phases import trains_in_phase
from revenue.board.position import Company, Position
from revenue.board.rules import PULLMAN, company_label
from revenue.commands import output
from revenue.commands.options import WhatIf
from revenue.errors import IllegalRun, InputError, within
from revenue.formats.cases import Case
from revenue.formats.inputs import Source
from revenue.storage import filekinds


@dataclass(frozen=True, slots=True)
class Question:
    """One case, as the command line has changed it."""

    case: Case
    position: Position
    warnings: list[str]
    in_case_file: bool
    as_json: bool

    def say(self, data: dict[str, Any], in_full: object, on_one_line: str) -> None:
        """Print an answer in the one of its forms that is wanted."""
        if self.as_json:
            named = {"id": self.case.id} if self.in_case_file else {}
            output.say_json(named | data, self.warnings)
        else:
            output.say(f"{self.case.label}: {on_one_line}" if self.in_case_file else str(in_full))

    def stop_if(self, interrupted: bool) -> None:
        """Ctrl-C gives the answer so far, and then leaves the other cases unanswered."""
        if interrupted and self.in_case_file:
            raise click.Abort


def check_drawing(svg: str | None, *, prints_data: bool, force: bool) -> None:
    """Fail before any work is done if the map could not be written."""
    if svg == "-" and prints_data:
        raise InputError("the map and the figures cannot both go to standard output", "--svg")
    output.refuse_loss(svg, filekinds.MAP, force=force)


def ask(source: Source, case: Case, what_if: WhatIf, *, as_json: bool = False) -> Question:
    """Apply the what-if, and warn of whatever is in doubt."""
    position = what_if.apply(case.position)
    warnings = [*(source.game.warnings() if source.game else ()), *position.warnings()]
    warnings += [f"phase {position.phase}: {text}" for text in trains_lost(case.position, position)]
    output.warn(warnings, case.place)
    return Question(case, position, warnings, source.is_case_file, as_json)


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
    what_if: WhatIf,
    answer: Callable[[Question], int],
    *,
    as_json: bool,
    just_one: bool = False,
) -> int:
    """Let `answer` print each case's answer, and return the worst exit code.

    In a case file an error takes the place of its case's answer, and the other cases go on.
    """
    if not source.is_case_file:
        return answer(ask(source, source.only_case(), what_if, as_json=as_json))
    worst = output.OK
    for case in [source.only_case()] if just_one else source.cases:
        try:
            if isinstance(case.content, InputError):
                code = output.report(case, case.content, as_json)
            else:
                with within(case.place):
                    code = answer(ask(source, case, what_if, as_json=as_json))
        except (InputError, IllegalRun) as error:
            code = output.report(case, error, as_json)
        worst = max(worst, code)
    return worst
