"""A table as it was written down (docs/table.md). None stands for what is left to be worked out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from revenue.board.position import MAX_TOKENS
from revenue.board.rules import COMPANIES
from revenue.storage.reading import MAX_NUMBER

FORMAT = "18eu-table"

Cash = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Trains = Annotated[tuple[str, ...], Meta(max_length=40)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class WrittenPlayer(Strict, frozen=True):
    name: str
    cash: Cash | None = None
    shares: Annotated[dict[str, Percent], Meta(max_length=20)] = {}
    bankrupt: bool = False
    sold: Annotated[tuple[str, ...], Meta(max_length=20)] = ()  # in the stock round under way


class WrittenCompany(Strict, frozen=True):
    """Of two corporations on one cell of the chart, the one listed first is on top."""

    name: str
    president: str | None = None  # of a minor, its owner
    cash: Cash | None = None
    trains: Trains = ()
    tokens: Annotated[tuple[str, ...], Meta(max_length=MAX_TOKENS)] = ()
    price: Cash | None = None
    row: Cash | None = None  # of the price chart, from 1 at the top
    pool: Percent | None = None
    treasury: Percent | None = None
    operated: bool | None = None


class WrittenTable(Strict, frozen=True, omit_defaults=True):
    """A game of 18EU at the start of a round, or of a turn in it."""

    format: Literal["18eu-table"]
    round: str
    players: Annotated[tuple[WrittenPlayer, ...], Meta(max_length=20)]
    companies: Annotated[tuple[WrittenCompany, ...], Meta(max_length=2 * len(COMPANIES))]
    tiles: Annotated[dict[str, str], Meta(max_length=200)] = {}
    rules: str | None = None
    options: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    phase: str | None = None
    bank: Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None
    broken: bool = False  # the bank
    priority: str | None = None
    first_five: str | None = None  # the player whose company bought the first 5-train
    pool_trains: Trains | None = None
    turn: str | None = None  # the company or the player whose turn begins
    waiting: Annotated[tuple[str, ...], Meta(max_length=len(COMPANIES))] | None = None  # after it
    passes: Cash | None = None  # in a row, before a turn of a stock round
