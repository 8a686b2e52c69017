"""What the uses of `18eu bench` share: the options, and whom to ask about in each position."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from revenue.board.phases import rusted_by
from revenue.commands import output
from revenue.errors import InputError, within
from revenue.formats.inputs import Case, Source


class Question(NamedTuple):
    case: Case  # with the error in place of the position, if there is one
    companies: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Settings:
    company: str | None
    all_companies: bool
    train_sets: tuple[tuple[str, ...], ...]
    rules: str | None
    phase: str | None
    time_limit: float
    jobs: int | None
    scheduler: str | None
    as_json: bool
    as_csv: bool
    force: bool

    def questions(self, sources: Iterable[Source]) -> Iterator[Question]:
        for source in sources:
            for case in source.cases:
                try:
                    yield self._question(source, case)
                except InputError as error:
                    yield Question(Case(case.id, case.place, error))

    def _question(self, source: Source, case: Case) -> Question:
        position, everyone = case.position, self.all_companies or not source.is_case_file
        with within(case.place) if case.id is None else nullcontext():  # else the id says where
            position = position.what_if(company=self.company, rules=self.rules, phase=self.phase)
            if not position.companies:
                raise InputError("there is no company to ask about", "companies")
        warnings = [*(source.game.warnings() if source.game else ()), *position.warnings()]
        asked = {train for trains in self.train_sets for train in trains}
        warnings += [
            f"the {train}-train has rusted by phase {position.phase}, and runs only as a what-if"
            for train in sorted(asked & rusted_by(position.phase))
        ]
        output.warn(warnings, case.place)
        alone = position.company if self.company or not everyone else None
        companies = (alone,) if alone else tuple(position.companies)
        return Question(replace(case, content=position, fields={}), companies, tuple(warnings))
