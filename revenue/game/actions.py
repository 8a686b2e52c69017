"""What a player can do. `str(action)` is the text that `notation.read_action` reads back."""

from dataclasses import dataclass, field
from typing import Literal

from revenue.board.rules import MINORS, PULLMAN
from revenue.board.tiles import Laid
from revenue.routes.run import Route, Run

BANK = "bank"
POOL = "pool"
TREASURY = "treasury"


def train_label(train: str) -> str:
    return "Pullman" if train == PULLMAN else f"{train}-train"


def a_train(train: str) -> str:
    """With its article: `a 5-train`, `an 8-train`."""
    return f"{'an' if train == '8' else 'a'} {train_label(train)}"


def share_count(shares: int) -> str:
    return "1 share" if shares == 1 else f"{shares} shares"


def _span(price: int, up_to: int | None) -> str:
    return str(price) if up_to is None else f"{price} (up to {up_to})"


def _agreed(agreed: bool) -> str:
    return " agreed" if agreed else ""


def _from(source: str | None) -> str:
    return "" if source is None else f" from {'minor ' if source in MINORS else ''}{source}"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Choose:
    """Put a minor up for auction without bidding."""

    minor: str

    def __str__(self) -> str:
        return f"choose {self.minor}"


@dataclass(frozen=True, slots=True)
class Bid:
    """Bid, or accept a falling offer. `up_to` only tells how high `price` could be."""

    minor: str | None  # None: the one that is up
    price: int
    up_to: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        minor = "" if self.minor is None else f"{self.minor} "
        return f"bid {minor}{_span(self.price, self.up_to)}"


@dataclass(frozen=True, slots=True)
class Par:
    corporation: str
    price: int

    def __str__(self) -> str:
        return f"par {self.corporation} {self.price}"


@dataclass(frozen=True, slots=True)
class BuyShare:
    corporation: str
    source: str | None = None  # TREASURY or POOL; None: the treasury while it has a share

    def __str__(self) -> str:
        return f"buy {self.corporation}{_from(self.source)}"


@dataclass(frozen=True, slots=True)
class Sell:
    corporation: str
    shares: int = 1

    def __str__(self) -> str:
        return f"sell {self.corporation} {self.shares}"


@dataclass(frozen=True, slots=True)
class Exchange:
    """Give up a minor for a share; after `par`, the minor that the corporation grows from."""

    minor: str
    corporation: str
    source: str | None = None  # as in BuyShare

    def __str__(self) -> str:
        return f"exchange {self.minor} {self.corporation}{_from(self.source)}"


@dataclass(frozen=True, slots=True)
class Close:
    minor: str

    def __str__(self) -> str:
        return f"close {self.minor}"


@dataclass(frozen=True, slots=True)
class Lay:
    hex: str
    laid: Laid
    agreed: bool = False  # by the owner of the minor for which the hex is reserved

    def __str__(self) -> str:
        return f"lay {self.hex} {self.laid}{_agreed(self.agreed)}"


@dataclass(frozen=True, slots=True)
class PlaceToken:
    hex: str
    city: int | None = None  # needed only where the hex has several cities

    def __str__(self) -> str:
        return f"token {self.hex}" + ("" if self.city is None else f"-{self.city}")


@dataclass(frozen=True, slots=True)
class RunTrains:
    run: Run | None = None  # None: the best run
    agreed: bool = False  # by all players, so that it may earn less than the best

    def __str__(self) -> str:
        if self.run is None:
            return "run best"
        parts = [_route_text(route) for route in self.run.routes] or ["none"]
        parts += [f"pullman {stop}" for stop in self.run.pullman]
        if self.run.revenue is not None:
            parts.append(f"claim {self.run.revenue}")
        return f"run {'; '.join(parts)}{_agreed(self.agreed)}"


@dataclass(frozen=True, slots=True)
class RunFor:
    """A run that is stated by its total alone. It is never listed."""

    revenue: int
    agreed: bool = False  # by all players

    def __str__(self) -> str:
        return f"run for {self.revenue}{_agreed(self.agreed)}"


def _route_text(route: Route) -> str:
    if route.hexes:
        return f"{route.train} via {' '.join(route.hexes)}"
    return f"{route.train}: {('-' if route.every_stop else ', ').join(route.stops)}"


@dataclass(frozen=True, slots=True)
class Dividend:
    kind: Literal["payout", "half", "withhold"]

    def __str__(self) -> str:
        return self.kind


DIVIDENDS = (Dividend("payout"), Dividend("half"), Dividend("withhold"))


@dataclass(frozen=True, slots=True)
class BuyTrain:
    """A train or Pullman. `up_to` only tells how high the `price` of a trade could be."""

    train: str
    source: str | None = None  # BANK, POOL or a company; None: the bank, or else the pool
    price: int | None = None  # None: the listed price, from the bank or the pool
    agreed: bool = False  # by the seller's president
    up_to: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        price = "" if self.price is None else f" for {_span(self.price, self.up_to)}"
        return f"buy {train_label(self.train)}{_from(self.source)}{price}{_agreed(self.agreed)}"


@dataclass(frozen=True, slots=True)
class Discard:
    train: str
    company: str | None = None  # None: the company that is asked

    def __str__(self) -> str:
        return f"discard {train_label(self.train)}{_from(self.company)}"


@dataclass(frozen=True, slots=True)
class Issue:
    shares: int = 1

    def __str__(self) -> str:
        return f"issue {self.shares}"


@dataclass(frozen=True, slots=True)
class Redeem:
    shares: int = 1

    def __str__(self) -> str:
        return f"redeem {self.shares}"


@dataclass(frozen=True, slots=True)
class Bankrupt:
    def __str__(self) -> str:
        return "bankrupt"


@dataclass(frozen=True, slots=True)
class End:
    """Stop now and score the game as it stands. Always possible, and never listed."""

    agreed: bool = False  # by all players

    def __str__(self) -> str:
        return f"end{_agreed(self.agreed)}"


@dataclass(frozen=True, slots=True)
class Correct:
    """Set what lines of a table state, with `;` between them. Always possible, and never listed."""

    lines: str
    agreed: bool = False  # by all players

    def __str__(self) -> str:
        return f"set {self.lines}{_agreed(self.agreed)}"


@dataclass(frozen=True, slots=True)
class WholeTurn:
    """All that is left of a company's turn. What `moves` leave out is done the usual way."""

    company: str
    moves: tuple["Action", ...] = ()

    def __str__(self) -> str:
        return f"{self.company}: {' then '.join(map(str, self.moves))}".rstrip()


Action = (
    Pass
    | Choose
    | Bid
    | Par
    | BuyShare
    | Sell
    | Exchange
    | Close
    | Lay
    | PlaceToken
    | RunTrains
    | RunFor
    | Dividend
    | BuyTrain
    | Discard
    | Issue
    | Redeem
    | Bankrupt
    | End
    | Correct
    | WholeTurn
)
