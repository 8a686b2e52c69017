"""What `advise` finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from revenue.analysis.advise.text import advice_text
from revenue.analysis.plan.found import Plan
from revenue.analysis.records import Record, with_warnings
from revenue.board.position import Position
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class Option(Record):
    """Something to build in this turn, and the best run that follows."""

    _not_in_json = ("tiles", "token", "equivalents")

    tiles: Mapping[str, str]  # as in a position, in the order of laying
    token: str | None
    revenue: int
    gain: int
    expected_gain: int = 0  # for the trains that the company is expected to run next turn
    later_gain: int | None = None  # what the best next turn adds to that; None if not worked out
    cost: int
    shortfall: int = 0  # what its cost leaves the company short of, for the expected trains
    optimal: bool  # if not, time ran out, and the best run earns at least `revenue`
    rivals: Mapping[str, int] | None  # other companies' gains and losses; None if time ran out
    consent: tuple[str, ...]  # minors whose owners must agree to a lay on a reserved hex
    actions: tuple[str, ...]  # the moves as `Game.apply` takes them
    run: Run = field(repr=False)
    equivalents: tuple["Option", ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        equivalents = [other._moves() for other in self.equivalents]
        return self._moves() | Record.to_dict(self) | {"equivalents": equivalents}

    def _moves(self) -> dict[str, Any]:
        moves = {"tiles": dict(self.tiles), "token": self.token}
        return {key: value for key, value in moves.items() if value}


@dataclass(frozen=True, slots=True, kw_only=True)
class RivalLoss(Record):
    """What the phase that a train starts takes from another company."""

    company: str
    player: str | None  # its president; None without a game
    loses: tuple[str, ...]  # the trains that rust, and a Pullman that goes with them
    trains: tuple[str, ...]  # that are left
    over_limit: int  # how many of those it must discard; `revenue` counts on its keeping the best
    revenue: int  # its best in the new phase
    gain: int  # over its best today


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainOffer(Record):
    """A train on sale, and the best revenue with it once the best option is built."""

    train: str
    revenue: int
    gain: int
    cost: int
    optimal: bool
    trains: tuple[str, ...]  # what the company would run, after any rusting and discard
    phase: str  # after the purchase
    obstacle: str | None  # why the company cannot buy it as things stand
    discards: tuple[str, ...] = ()  # what it must give up, to make room or to keep its limit
    rusts: tuple[str, ...] = ()  # its own trains that the purchase scraps
    rivals: tuple[RivalLoss, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rusting(Record):
    """When a company's trains of one type will be scrapped."""

    train: str
    by: str  # the type whose first sale does it
    sales_before: int | None  # new trains to be sold before that one; None without a game
    revenue: int  # the best with the trains that are left, in today's phase


@dataclass(frozen=True, slots=True, kw_only=True)
class DividendOption(Record):
    """What one way to pay leaves."""

    kind: str  # the move: `payout`, `half` or `withhold`
    revenue: int
    per_share: int
    players: Mapping[str, int]  # what each player gets
    player_cash: Mapping[str, int]  # and then has
    cash: int  # the corporation's afterwards
    price: int  # of its shares afterwards
    price_change: int
    next_train: str | None  # the next new one that it can own; None if it never has room
    lacking: int  # for that train; 0 if the corporation can pay for it


@dataclass(frozen=True, slots=True, kw_only=True)
class ShareOption(Record):
    """A corporation in a stock round, as the player in turn sees it."""

    corporation: str
    president: str
    price: int
    held: int  # by that player; like all shares here, in tenths
    floated: bool
    trains: tuple[str, ...]
    revenue: int  # its best run, on today's track
    optimal: bool
    per_share: int  # if that is paid out
    rusting: tuple[Rusting, ...]
    cash: int
    next_train: str | None  # the next new one that it can own; None if it never has room
    lacking: int  # for that train
    treasury_shares: int
    pool_shares: int
    heir: str | None  # who would take over if the president sold all that they may now
    could_leave_it: str | None  # the president, if the heir is the player in turn
    could_leave_it_if_you_buy: str | None  # the same once that player has another share
    actions: tuple[str, ...]  # the purchases that can be made now


@dataclass(frozen=True, slots=True, kw_only=True)
class MergerOption(Record):
    """What a minor would bring to a corporation."""

    minor: str | None  # None once it has gone, and only its token is left to decide on
    corporation: str
    player: str  # who owns the minor
    share: str | None  # where their share comes from: `treasury`, `pool` or nowhere
    revenue: int  # the corporation's best run afterwards
    gain: int
    token: str | None  # the city that it can take over, which `revenue` counts on
    token_gain: int  # how much less it would earn without that token
    trains: tuple[str, ...]  # the corporation's afterwards
    discards: tuple[str, ...]
    cash: int  # the corporation's afterwards
    cash_gain: int
    expected_trains: tuple[str, ...]  # after its next purchases
    expected_gain: int  # against what it would earn after its next purchases without the merger
    actions: tuple[str, ...]  # none unless the move can be made now


@dataclass(frozen=True, slots=True, kw_only=True)
class HomeOption(Record):
    """Where a new corporation could start."""

    city: str
    minor: str | None  # the one that it grows from
    cash: int  # that the minor brings
    trains: tuple[str, ...]  # that the minor brings
    revenue: int  # with those trains on today's track
    expected_trains: tuple[str, ...]  # with the next new train too
    expected_revenue: int  # with those on today's track
    plan: Plan  # for its first two turns, with the expected trains
    actions: tuple[str, ...]  # none until a corporation has been founded


@dataclass(frozen=True, slots=True, kw_only=True)
class MinorOption(Record):
    """What a minor can earn in the first two operating rounds, and by estimate in a game."""

    minor: str
    city: str
    owner: str | None
    on_sale: bool  # it is being auctioned now
    estimated_worth: int  # to its owner, over a whole game
    most_to_bid: int | None  # for the player in turn, by that estimate; None once it is sold
    plan: Plan


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice(Record):
    """What a company, or between the operating rounds a player, could do."""

    position: Position = field(repr=False)
    company: str  # empty between the operating rounds, when only `player` to `assumptions` count
    base: int = 0  # the best revenue if nothing is built
    trains: tuple[TrainOffer, ...] = ()
    tried: int = 0  # legal options, shown or not
    unproved: int = 0  # how many of them time ran out for
    optimal: bool  # whether `base` and the ranking are proved
    cash: int | None = None  # the company's, in a game
    seconds: float
    interrupted: bool = False  # by Ctrl-C
    expected_trains: tuple[str, ...] = ()  # those that it is likely to run next turn
    expected_phase: str | None = None  # once it has bought them
    expected_base: int = 0  # their best revenue if nothing is built
    rusting: tuple[Rusting, ...] = ()
    dividends: tuple[DividendOption, ...] = ()
    player: str | None = None  # who is in turn between the operating rounds
    shares: tuple[ShareOption, ...] = ()
    mergers: tuple[MergerOption, ...] = ()
    homes: tuple[HomeOption, ...] = ()
    minors: tuple[MinorOption, ...] = ()
    assumptions: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()  # best first

    def __str__(self) -> str:
        return advice_text(self)

    def to_dict(self) -> dict[str, Any]:
        data = Record.to_dict(self) | {"company": self.company or None}
        return with_warnings(data, self.position)
