"""A position: the map, the companies' trains and tokens, and whose run is asked for."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, Self

from msgspec import Struct, structs

from revenue.board import names, validation
from revenue.board.data import example_path
from revenue.board.frozen import FrozenDict, like_dataclass
from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.phases import trains_in_phase
from revenue.board.pieces import MAX_TOKENS, Company, read_companies, read_tiles
from revenue.board.rules import COMPANIES, DEFAULT_RULES, PHASES, PRESETS
from revenue.board.tiles import Centre, Laid
from revenue.board.tokens import move_tokens
from revenue.errors import InputError, expect, within
from revenue.storage import filekinds, saving
from revenue.storage.files import StrPath, place_of, read_text
from revenue.storage.reading import read_fields, read_word
from revenue.text import Message, joined, one_of

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["MAX_TOKENS", "Company", "HasPosition", "Position", "position_of"]

_KEYS = dict.fromkeys(("phase", "tiles", "companies", "company", "rules", "$schema"))


@like_dataclass
class Position(Struct, frozen=True):
    """Immutable. Build one with `load`, `from_json`, `from_dict` or `example`, which validate."""

    phase: str
    tiles: Mapping[str, Laid] = {}
    companies: Mapping[str, Company] = {}
    company: str | None = None
    rules: str = DEFAULT_RULES

    def __post_init__(self) -> None:
        if type(self.tiles) is not FrozenDict:
            structs.force_setattr(self, "tiles", FrozenDict(self.tiles))
        if type(self.companies) is not FrozenDict:
            structs.force_setattr(self, "companies", FrozenDict(self.companies))

    def __hash__(self) -> int:
        pieces = frozenset(self.tiles.items()), frozenset(self.companies.items())
        return hash((self.phase, pieces, self.company, self.rules))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with within(place_of(path)):
            return cls.from_json(read_text(path))

    @classmethod
    def example(cls, name: str) -> Self:
        """A position that ships with the package: `early`, `middle`, `late` or `dense`."""
        return cls.load(example_path(name))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        return cls.from_dict(filekinds.position_in(text))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        try:
            fields = read_fields(data, "", _KEYS)
        except InputError:
            if filekinds.kind_of(data) in filekinds.GAMES:
                raise filekinds.wrong_kind(data, [filekinds.POSITION]) from None
            raise
        if "phase" not in fields:
            example = 'name it after the newest train, as in "phase": "3"'
            raise InputError(
                f"the board's phase is missing; {example}" if fields else "holds no board or game"
            )
        tiles = read_tiles(fields.get("tiles", {}), "tiles")
        phase, rules = fields["phase"], fields.get("rules", DEFAULT_RULES)
        company = fields.get("company", "")
        if type(phase) is not str or phase not in PHASES:
            phase = names.read_phase(phase, "phase")
        companies = read_companies(fields.get("companies", {}), tiles, phase)
        if type(rules) is not str or rules not in PRESETS:
            rules = names.read_rules(rules, "rules")
        named = company if type(company) is str and company in companies else None
        position = cls(phase, tiles, companies, named, rules)
        validation.refuse_crowding(position)
        if named is None and company != "":
            return replace(position, company=position.asked(read_word(company, "company")))
        return position

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"phase": self.phase, "rules": self.rules}
        if self.company is not None:
            data["company"] = self.company
        data["companies"] = {
            name: {
                "trains": list(company.listed or company.trains),
                "tokens": [names.token_text(token, self.tiles) for token in company.tokens],
            }
            for name in COMPANIES
            if (company := self.companies.get(name))
        }
        data["tiles"] = {
            hex_id: str(self.tiles[hex_id]) for hex_id in HEXES if hex_id in self.tiles
        }
        return data

    def to_json(self) -> str:
        """Canonical JSON on one line: equal positions give equal text."""
        return json.dumps(self.to_dict())

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write atomically. A file that holds anything but a position needs `overwrite`."""
        saving.save(path, self.to_json() + "\n", filekinds.POSITION, overwrite=overwrite)

    def warnings(self) -> list[str]:
        """What could not arise in play. Such a position is solved all the same."""
        return [str(doubt) for doubt in validation.doubts(self)]

    def what_if(
        self,
        *,
        company: str | None = None,
        trains: str | Iterable[str | int] | None = None,
        tiles: Mapping[str, str | Laid] | None = None,
        tokens: Iterable[str | Token] | Token | None = (),
        phase: str | int | None = None,
        rules: str | None = None,
    ) -> Self:
        """A changed copy: `phase` rusts trains, `tiles` are laid, and the company gets `trains`,
        which run even if they have rusted, and extra `tokens`.
        """
        position = self if rules is None else replace(self, rules=names.read_rules(rules, "rules"))
        if phase is not None:
            position = position.with_phase(names.read_phase(phase, "phase"))
        for hex_id, laid in read_tiles(tiles or {}, "lay", self.tiles).items():
            position = position.with_tile(hex_id, laid)
        one = isinstance(tokens, str | Token) or not isinstance(tokens, Iterable | None)
        texts: Iterable[object] = [tokens] if one else tokens or ()
        added = tuple(names.read_token(text, position.tiles, "token") for text in texts)
        if trains is not None or added:
            # With a token to start from, even a company that is not in play can be asked about.
            new = added and company is not None
            name = names.read_company(company, "company") if new else position.asked(company)
            old = position.companies.get(name, Company())
            if trains is not None:
                several = isinstance(trains, Iterable) and not isinstance(trains, str)
                listed = list(trains) if several else trains
                old = Company(names.read_trains(listed, "trains"), old.tokens)
            position = position.with_company(name, replace(old, tokens=old.tokens + added))
        validation.refuse_crowding(position)
        return position if company is None else replace(position, company=position.asked(company))

    def graph(self) -> "nx.Graph[tuple[str, int]]":
        """The track as a networkx graph; see docs/reference.md."""
        from revenue.board.graph import track_graph

        return track_graph(self)

    def _repr_svg_(self) -> str:
        from revenue.draw import position_svg

        return position_svg(self)

    # The methods below serve the package itself and are not public.

    def asked(self, company: str | None = None) -> str:
        """The company that a question is about: the one named, or else the position's own."""
        if type(company) is str and company in self.companies:
            return company
        name = self.company if company is None else names.read_company(company, "company")
        if name is not None and name in self.companies:
            return name
        choices = Message("; choose {}", one_of(self.companies, "short")) if self.companies else ""
        if name is None:
            raise InputError(Message("no company is named{}", choices), "company")
        raise InputError(Message("{:company} is not in this position{}", name, choices), "company")

    def centres(self, hex_id: str) -> tuple[Centre, ...]:
        return centres_on(hex_id, self.tiles.get(hex_id))

    def value(self, centre: Centre) -> int:
        return centre.values[PHASES[self.phase].late]

    def holders(self) -> dict[Token, list[str]]:
        """The companies with a token in each city that holds any."""
        holders: dict[Token, list[str]] = {}
        for name, company in self.companies.items():
            for token in company.tokens:
                holders.setdefault(token, []).append(name)
        return holders

    def with_company(self, name: str, company: Company) -> Self:
        return self._with(self.tiles, {**self.companies, name: company})

    def with_trains(self, name: str, trains: tuple[str, ...]) -> Self:
        return self.with_company(name, Company(trains, self.companies[name].tokens))

    def with_token(self, name: str, city: Token) -> Self:
        old = self.companies[name]
        return self.with_company(name, Company(old.trains, (*old.tokens, city), old.listed))

    def with_phase(self, phase: str) -> Self:
        """The board in another phase. A later one takes trains away for good."""
        if phase == self.phase:
            return self
        companies = {}
        for name, company in self.companies.items():
            if phase > self.phase:
                kept = trains_in_phase(company.trains, phase, name, self.rules)
                companies[name] = Company(kept, company.tokens)
            else:
                companies[name] = company.as_listed_in(phase)
        return type(self)(phase, self.tiles, companies, self.company, self.rules)

    def with_tile(self, hex_id: str, laid: Laid | None) -> Self:
        """Lay a tile unchecked, or take one off. No token may be lost, or placed by a guess."""
        position, unsure, homeless = self.relaid(hex_id, laid)
        if unsure or homeless:
            where = Message("{:place} with {}", hex_id, laid or "no tile")
            fault = "has no room for" if homeless else "has several cities for"
            token = Message("the token of {:company}; take it off first", (homeless or unsure)[0])
            raise InputError(joined(" ", (where, fault, token)), f"lay.{hex_id}")
        return position

    def relaid(self, hex_id: str, laid: Laid | None) -> tuple[Self, list[str], list[str]]:
        """The board with another tile; whose tokens went to a guessed city; and whose to none."""
        if laid is None:
            tiles = {other: tile for other, tile in self.tiles.items() if other != hex_id}
        else:
            tiles = {**self.tiles, hex_id: laid}
        here = [
            (name, token.city)
            for name, company in self.companies.items()
            for token in company.tokens
            if token.hex == hex_id
        ]
        if not here:
            return self._with(tiles, self.companies), [], []
        cities, unsure, homeless = move_tokens(hex_id, self.tiles.get(hex_id), laid, here)
        companies = dict(self.companies)
        for name, _ in here:
            old = self.companies[name]
            tokens = (
                Token(hex_id, cities[name, token.city]) if token.hex == hex_id else token
                for token in old.tokens
                if token.hex != hex_id or (name, token.city) in cities
            )
            companies[name] = Company(old.trains, tuple(dict.fromkeys(tokens)), old.listed)
        return self._with(tiles, companies), unsure, homeless

    def _with(self, tiles: Mapping[str, Laid], companies: Mapping[str, Company]) -> Self:
        # Several times quicker than `replace`, which searches and bots would feel.
        return type(self)(self.phase, tiles, companies, self.company, self.rules)


class HasPosition(Protocol):
    """A `Game`, to the packages that lie below `game/`."""

    def position(self) -> Position: ...


def position_of(subject: Position | HasPosition) -> Position:
    """A position as it is, or the board of a game."""
    if type(subject) is Position:
        return subject
    board = getattr(subject, "position", None)
    return expect(board() if callable(board) else subject, Position, "position")
