"""What the uses of `18eu bench` share: the options, and whom to ask about in each position."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from revenue.commands import output
from revenue.errors import InputError, within
from revenue.formats.inputs import Case, Source


class Question(NamedTuple):
    case: Case  # with the error in place of the position, if there is one
    companies: tuple[str, ...] = ()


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
                    yield self._question(case, self.all_companies or not source.is_case_file)
                except InputError as error:
                    yield Question(Case(case.id, case.place, error))

    def _question(self, case: Case, everyone: bool) -> Question:
        position = case.position
        with within(case.place) if case.id is None else nullcontext():  # else the id says where
            position = position.what_if(company=self.company, rules=self.rules, phase=self.phase)
            if not position.companies:
                raise InputError("there is no company to ask about", "companies")
        output.warn(position.warnings(), case.place)
        alone = position.company if self.company or not everyone else None
        companies = (alone,) if alone else tuple(position.companies)
        return Question(replace(case, content=position, fields={}), companies)
