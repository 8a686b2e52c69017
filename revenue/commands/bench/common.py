"""What the uses of `18eu bench` share: the options, and whom to ask about in each position."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from revenue.board.phases import rusted_by
from revenue.commands import output
from revenue.commands.answering import ask
from revenue.commands.options import Asked
from revenue.errors import InputError, within
from revenue.formats.cases import Case
from revenue.formats.inputs import Source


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

    def what_if(self, trains: tuple[str, ...] | None = None) -> Asked:
        return Asked(self.company, trains, self.rules, self.phase)

    def questions(self, sources: Iterable[Source]) -> Iterator[Question]:
        for source in sources:
            for case in source.cases:
                try:
                    if isinstance(case.content, InputError):
                        raise case.content
                    yield self._question(source, case)
                except InputError as error:
                    yield Question(Case(case.id, case.place, error))

    def _question(self, source: Source, case: Case) -> Question:
        with within(case.place) if case.id is None else nullcontext():  # else the id says where
            asked = ask(source, case, self.what_if())
            position = asked.position
            if not position.companies:
                raise InputError("there is no company to ask about", "companies")
        rusted = rusted_by(position.phase).intersection(chain(*self.train_sets))
        what_ifs = [
            f"--trains: the rusted {train}-train runs as a what-if" for train in sorted(rusted)
        ]
        output.warn(what_ifs, case.place)
        everyone = self.all_companies or not source.is_case_file
        alone = position.company if self.company or not everyone else None
        companies = (alone,) if alone else tuple(position.companies)
        return Question(
            replace(case, content=position, fields={}), companies, (*asked.warnings, *what_ifs)
        )


def warn(warnings: list[str], place: str, told: list[str]) -> None:
    """Warn now, and add to `told`, for an answer in JSON that is about several places."""
    output.warn(warnings, place)
    told += [f"{place}: {warning}" for warning in warnings]
