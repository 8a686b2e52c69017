"""What happens in a game, as facts (docs/reference.md). `log.py` puts them into words."""

from typing import Literal, NamedTuple

from msgspec import Struct

from revenue.board.hexes import Token
from revenue.board.tiles import Laid
from revenue.routes.run import Run
from revenue.text import Words

Holder = int | str  # a player's seat, or a company, or BANK, POOL or TREASURY

Ending = Literal["bank", "bankruptcy", "agreed", "deadlock"]

Cause = Literal[
    "auction",
    "founding",
    "token fee",
    "purchase",
    "sale",
    "flotation",
    "issue",
    "redemption",
    "tile",
    "revenue",  # what a company keeps of its run
    "dividend",  # also the half of a minor's run that goes to its owner
    "train",
    "contribution",  # of a president, to a train
    "exchange",
    "closing",
    "bankruptcy",
    "correction",
]


class Event(Struct, frozen=True, gc=False):
    pass


class Payment(Event, frozen=True):
    payer: Holder
    payee: Holder
    amount: int  # above 0
    cause: Cause
    company: str  # whose share, run, tile or train it is for; empty for a player's correction


class SharesMoved(Event, frozen=True):
    """In tenths, so a change of president moves none."""

    corporation: str
    shares: int
    giver: Holder
    taker: Holder
    cause: Cause
    amount: int = 0  # paid for them all


class TrainMoved(Event, frozen=True):
    train: str
    giver: str
    taker: str  # BANK where it rusts
    cause: Literal[
        "auction", "purchase", "discard", "return", "rust", "exchange", "closing", "correction"
    ]
    amount: int = 0


class TileLaid(Event, frozen=True):
    company: str
    hex: str
    laid: Laid
    cost: int


class TileSet(Event, frozen=True):
    """By a correction."""

    hex: str
    laid: Laid | None  # None where the tile is taken off


class TokenMoved(Event, frozen=True):
    company: str
    city: Token
    cause: Literal["auction", "placed", "replaced", "removed"]


class PriceMoved(Event, frozen=True):
    corporation: str
    before: int
    after: int


class TrainsRun(Event, frozen=True):
    company: str
    run: Run
    revenue: int
    best: int | None  # None where it is not known, or hints are off
    stated: bool = False  # by its total alone, so that `run` has no routes


class RevenueShared(Event, frozen=True):
    company: str
    president: int
    paid: int
    kept: int


class MinorOffered(Event, frozen=True):
    minor: str
    price: int


class MinorChosen(Event, frozen=True):
    seat: int
    minor: str
    bid: int | None


class MinorSold(Event, frozen=True):
    seat: int
    minor: str
    price: int


class MinorAbsorbed(Event, frozen=True):
    seat: int
    minor: str
    corporation: str
    cash: int
    trains: tuple[str, ...]


class Floated(Event, frozen=True):
    corporation: str


class Unfloated(Event, frozen=True):
    corporation: str


class Closed(Event, frozen=True):
    """Other than by `MinorAbsorbed`. A corporation's shares go with it."""

    company: str


class PresidentChanged(Event, frozen=True):
    corporation: str
    seat: int


class PriorityGiven(Event, frozen=True):
    seat: int


class WentBankrupt(Event, frozen=True):
    seat: int


class Passed(Event, frozen=True):
    who: Holder
    step: str  # as in TurnView
    acted: bool = False  # it has laid a tile, or sold, in this step
    city: Token | None = None  # the minor's, where its token is not replaced


class GameBegan(Event, frozen=True):
    round: str
    cash: int | None  # each player's; None at a table


class RoundBegan(Event, frozen=True):
    round: str


class PhaseBegan(Event, frozen=True):
    phase: str
    again: bool = False  # a correction has taken back the train that ended it


class BankBroke(Event, frozen=True):
    pass


class BankMended(Event, frozen=True):
    pass


class Corrected(Event, frozen=True):
    """The events that follow have what it changes."""

    words: Words


class GameEnded(Event, frozen=True):
    ending: Ending
    worths: tuple[int, ...]  # by seat


class Remark(Event, frozen=True):
    """Where the game follows 18xx.games, or one of its records, against the rules."""

    words: Words


class Entry(NamedTuple):
    """An event, and when it happened."""

    action: int  # the id of the action that led to it; 0 before the first
    round: str
    event: Event
