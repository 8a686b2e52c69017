"""The what-ifs: small values that change a board. `str` gives the caption of each."""

from collections.abc import Callable
from dataclasses import MISSING, asdict, dataclass, fields, replace
from typing import Any, ClassVar

from revenue.board import names
from revenue.board.hexes import place_label
from revenue.board.phases import phase_started, rusted_by, trains_in_phase
from revenue.board.position import Company, Position
from revenue.board.rotations import lay_text, read_lay
from revenue.board.rules import (
    CORPORATION_TOKENS,
    MINORS,
    company_label,
    longest_first,
    trains_text,
)
from revenue.errors import InputError, quote
from revenue.storage.reading import read_fields, read_mapping, read_word, suggestion
from revenue.text import printable

__all__ = [
    "Close",
    "Lay",
    "Merge",
    "Move",
    "NewTrain",
    "Phase",
    "RemoveTile",
    "RemoveToken",
    "Rules",
    "Token",
    "Trains",
    "WhatIf",
]

_READERS: dict[str, Callable[[Any, str], object]] = {  # by field
    "hex": names.read_hex,
    "city": names.city_text,
    "company": names.read_company,
    "minor": names.read_company,
    "corporation": names.read_corporation,
    "train": names.read_train,
    "trains": names.read_trains,
    "phase": names.read_phase,
    "rules": names.read_rules,
}


@dataclass(frozen=True)
class WhatIf:
    """The base of them all. Each field may be typed as loosely as on the command line."""

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name in _READERS:
                object.__setattr__(self, name, _READERS[name](value, self.kind))

    def to_dict(self) -> dict[str, Any]:
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return {"kind": self.kind, **given}

    @staticmethod
    def from_dict(data: object, place: str = "what-if") -> "WhatIf":
        kinds = {kind.kind: kind for kind in WhatIf.__subclasses__()}
        name = read_word(read_mapping(data, place).get("kind", ""), place)
        if name not in kinds:
            raise InputError(f"unknown what-if {quote(name)}{suggestion(name, kinds)}", place)
        own = fields(kinds[name])
        needed = [field.name for field in own if field.default is MISSING]
        given = read_fields(data, place, ("kind", *(field.name for field in own)), needed)
        return kinds[name](**{key: value for key, value in given.items() if key != "kind"})

    def tied_to(self, position: Position) -> "WhatIf":
        """With all filled in that it takes from the board on which it is first tried."""
        return self

    def change(self, position: Position) -> Position:
        """The board with it, whatever the rules say. InputError tells why it has no meaning."""
        raise NotImplementedError


@dataclass(frozen=True)
class Lay(WhatIf):
    kind = "lay"
    hex: str
    tile: str  # `58/2`, or by its track as `58/NW,S`
    over: str | None = None  # the tile that it was tried on; "" for a bare hex

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "tile", lay_text(self.hex, self.tile, self.kind))

    def __str__(self) -> str:
        return f"{self.tile} on {place_label(self.hex)}"

    def tied_to(self, position: Position) -> "Lay":
        old = position.tiles.get(self.hex)
        tied = Lay(self.hex, str(read_lay(self.hex, self.tile, old, self.kind)), str(old or ""))
        if self.over not in (None, tied.over):
            has = f"tile {old}" if old else "no tile"
            raise InputError(f"{place_label(self.hex)} has {has} now", self.kind)
        return tied

    def change(self, position: Position) -> Position:
        return position.what_if(tiles={self.hex: self.tile})


@dataclass(frozen=True)
class RemoveTile(WhatIf):
    kind = "remove-tile"
    hex: str

    def __str__(self) -> str:
        return f"no tile on {place_label(self.hex)}"

    def change(self, position: Position) -> Position:
        if self.hex not in position.tiles:
            raise InputError(f"{place_label(self.hex)} has no tile", self.kind)
        return position.with_tile(self.hex, None)


@dataclass(frozen=True)
class Token(WhatIf):
    """It brings a company that is not in play onto the board."""

    kind = "token"
    company: str
    city: str  # `J11`, or `J5-1` where a hex has several

    def __str__(self) -> str:
        return f"a token of {company_label(self.company)} in {_city_label(self.city)}"

    def change(self, position: Position) -> Position:
        changed = position.what_if(company=self.company, tokens=self.city)
        return replace(changed, company=position.company)


@dataclass(frozen=True)
class RemoveToken(WhatIf):
    kind = "remove-token"
    company: str
    city: str

    def __str__(self) -> str:
        return f"no token of {company_label(self.company)} in {_city_label(self.city)}"

    def change(self, position: Position) -> Position:
        city = names.read_token(self.city, position.tiles, self.kind)
        company = position.companies.get(self.company, Company())
        if city not in company.tokens:
            raise InputError(f"there is {self}", self.kind)
        kept = tuple(token for token in company.tokens if token != city)
        return position.with_company(self.company, replace(company, tokens=kept))


@dataclass(frozen=True)
class Trains(WhatIf):
    """In place of a company's own. They start no phase, and run even if they have rusted."""

    kind = "trains"
    company: str
    trains: tuple[str, ...]

    def __str__(self) -> str:
        return f"{company_label(self.company)} with {trains_text(self.trains) or 'no train'}"

    def change(self, position: Position) -> Position:
        return position.with_trains(position.asked(self.company), self.trains)


@dataclass(frozen=True)
class NewTrain(WhatIf):
    """One train more. The first of its type starts its phase, which rusts older ones."""

    kind = "new-train"
    company: str
    train: str

    def __str__(self) -> str:
        return f"a new {trains_text([self.train])} for {company_label(self.company)}"

    def change(self, position: Position) -> Position:
        name, phase = position.asked(self.company), phase_started(position.phase, [self.train])
        if self.train in rusted_by(phase):
            raise InputError(f"the {self.train}-trains have rusted by phase {phase}", self.kind)
        trains = longest_first((*position.companies[name].trains, self.train))
        if phase != position.phase:
            trains = trains_in_phase(trains, phase, name, position.rules)
        return position.with_phase(phase).with_trains(name, names.read_trains(trains, self.kind))


@dataclass(frozen=True)
class Merge(WhatIf):
    """The corporation gets the minor's trains, and its city if it has a token to spare (5.14)."""

    kind = "merge"
    minor: str
    corporation: str

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.minor not in MINORS:
            raise InputError(f"{company_label(self.minor)} is no minor", self.kind)

    def __str__(self) -> str:
        return f"{company_label(self.minor)} merged into {company_label(self.corporation)}"

    def change(self, position: Position) -> Position:
        minor = position.companies[position.asked(self.minor)]
        old = position.companies.get(self.corporation, Company())
        cities = tuple(dict.fromkeys(old.tokens + minor.tokens))
        merged = Company(
            longest_first(old.trains + minor.trains),
            cities[: max(CORPORATION_TOKENS, len(old.tokens))],
        )
        asked = self.corporation if position.company == self.minor else position.company
        board = Close(self.minor).change(position).with_company(self.corporation, merged)
        return replace(board, company=asked)


@dataclass(frozen=True)
class Close(WhatIf):
    kind = "close"
    company: str

    def __str__(self) -> str:
        return f"{company_label(self.company)} off the board"

    def change(self, position: Position) -> Position:
        gone = position.asked(self.company)
        companies = {name: one for name, one in position.companies.items() if name != gone}
        asked = None if position.company == gone else position.company
        return replace(position, companies=companies, company=asked)


@dataclass(frozen=True)
class Phase(WhatIf):
    """A later one rusts trains."""

    kind = "phase"
    phase: str

    def __str__(self) -> str:
        return f"phase {self.phase}"

    def change(self, position: Position) -> Position:
        return position.with_phase(self.phase)


@dataclass(frozen=True)
class Rules(WhatIf):
    kind = "rules"
    rules: str

    def __str__(self) -> str:
        return f"the {self.rules} rules"

    def change(self, position: Position) -> Position:
        return replace(position, rules=self.rules)


@dataclass(frozen=True)
class Move(WhatIf):
    """Any move of a game, as `act` takes it. It has no meaning unless it is legal."""

    kind = "move"
    text: str
    turn: str | None = None  # the decision that it was tried at

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"expected the text of a move, not {quote(self.text)}", self.kind)

    def __str__(self) -> str:
        return printable(self.text)

    def change(self, position: Position) -> Position:
        raise InputError("a move needs a game, and this is a bare board", self.kind)


def _city_label(city: str) -> str:
    return place_label(city.partition("-")[0])
