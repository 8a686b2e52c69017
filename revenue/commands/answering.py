"""What the commands that answer about a board share: each case, its what-if and its warnings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from revenue.board.phases import trains_in_phase
from revenue.board.position import Company, Position
from revenue.board.rules import PULLMAN, company_label
from revenue.commands import output
from revenue.commands.options import WhatIf
from revenue.errors import IllegalRun, InputError, within
from revenue.formats.inputs import Case, Source


@dataclass(frozen=True, slots=True)
class Question:
    """One case, as the command line has changed it."""

    case: Case
    position: Position
    warnings: list[str]
    in_case_file: bool

    def say_json(self, answer: dict[str, Any]) -> None:
        output.say_json(
            {"id": self.case.id, **answer} if self.in_case_file else answer, self.warnings
        )

    def say(self, in_full: object, on_one_line: str) -> None:
        output.say(f"{self.case.label}: {on_one_line}" if self.in_case_file else str(in_full))


def ask(source: Source, case: Case, what_if: WhatIf) -> Question:
    """Apply the what-if, and warn of whatever is in doubt."""
    position = what_if.apply(case.position)
    warnings = [*(source.game.warnings() if source.game else ()), *position.warnings()]
    warnings += [f"phase {position.phase}: {text}" for text in trains_lost(case.position, position)]
    output.warn(warnings, case.place)
    return Question(case, position, warnings, source.is_case_file)


def trains_lost(old: Position, new: Position) -> list[str]:
    """What the later phase of `new` has taken from the companies, in a phrase for each train."""
    if new.phase <= old.phase:
        return []
    losers: dict[str, list[str]] = {}
    for name, company in new.companies.items():
        before = old.companies.get(name, Company()).trains
        kept = trains_in_phase(before, new.phase, name, new.rules)
        for train in set(before) - {*kept, *company.trains}:
            losers.setdefault(train, []).append(company_label(name))
    return [
        f"a Pullman is returned by {', '.join(owners)}"
        if train == PULLMAN
        else f"the {train}-trains of {', '.join(owners)} rust"
        for train, owners in sorted(losers.items())
    ]


def answer_each(
    source: Source, what_if: WhatIf, answer: Callable[[Question], int], *, as_json: bool
) -> int:
    """Let `answer` print each case's answer, and return the worst exit code.

    In a case file an error takes the place of its case's answer, and the other cases go on.
    """
    if not source.is_case_file:
        return answer(ask(source, source.only_case(), what_if))
    worst = output.OK
    for case in source.cases:
        try:
            if isinstance(case.content, InputError):
                code = output.report(case, case.content, as_json)
            else:
                with within(case.place):
                    code = answer(ask(source, case, what_if))
        except (InputError, IllegalRun) as error:
            code = output.report(case, error, as_json)
        worst = max(worst, code)
    return worst
