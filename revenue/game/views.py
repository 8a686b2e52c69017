"""Typed, read-only views of one moment of a game (docs/reference.md).

A view holds the state and a name, and works out a value only when it is asked for. States never
change once a move is over, so a view goes on showing its own moment.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar, Literal, cast

from msgspec import Struct

from revenue.board.hexes import Token
from revenue.board.rules import COMPANIES, CORPORATIONS, MINORS, PHASES, PULLMAN
from revenue.errors import InputError, quote
from revenue.game import depot, flow, shares
from revenue.game.actions import BANK, POOL, TREASURY
from revenue.game.presets import CERTIFICATE_LIMIT, RAISE
from revenue.game.state import Auction, Round, State
from revenue.game.steps import emergency
from revenue.storage.reading import suggestion

StepName = Literal[
    "auction",
    "shares",
    "home",
    "replace",
    "exchange",
    "track",
    "token",
    "run",
    "dividend",
    "pullman",
    "train",
    "issue",
    "discard",
]


class _View(Struct, frozen=True, eq=False):
    """Two views are equal if all that they show is."""

    _state: State
    _told: ClassVar[tuple[str, ...]]  # by `repr`

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        shown = (name for name in dir(type(self)) if not name.startswith("_"))
        return all(getattr(self, name) == getattr(other, name) for name in shown)

    __ne__ = object.__ne__  # the opposite of the above, where a Struct's would go by identity

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        told = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._told)
        return f"<{type(self).__name__} {told}>"


class PlayerView(_View, frozen=True):
    """A player. Shares are counted in tenths, so the president's certificate is two."""

    seat: int
    _told = ("seat", "name", "cash", "worth")

    @property
    def name(self) -> str:
        return self._state.names[self.seat]

    @property
    def cash(self) -> int:
        return self._state.cash[self.seat]

    @property
    def worth(self) -> int:
        """Cash, and shares at their prices."""
        return self._state.worth(self.seat)

    @property
    def shares(self) -> Mapping[str, int]:
        """How many shares the player has of each corporation of which they have any."""
        state = self._state
        held = {name: state.shares(self.seat, name) for name in _founded(state)}
        return MappingProxyType({name: number for name, number in held.items() if number})

    @property
    def minors(self) -> tuple[str, ...]:
        return tuple(self._state.minors(self.seat))

    @property
    def presidencies(self) -> tuple[str, ...]:
        """The corporations that the player runs."""
        state = self._state
        return tuple(name for name in _founded(state) if state.presidents[name] == self.seat)

    @property
    def certificates(self) -> int:
        """How many count toward the limit."""
        return shares.certificate_count(self._state, self.seat)

    @property
    def certificate_limit(self) -> int:
        return CERTIFICATE_LIMIT[len(self._state.names)]

    @property
    def bankrupt(self) -> bool:
        return self.seat in self._state.bankrupt


class CompanyView(_View, frozen=True):
    """A minor, or what a corporation has in common with one."""

    name: str
    _told: ClassVar[tuple[str, ...]] = ("name", "cash", "trains")

    @property
    def kind(self) -> Literal["minor", "corporation"]:
        return "minor" if self.name in MINORS else "corporation"

    @property
    def president(self) -> PlayerView:
        """Of a minor, its owner."""
        return PlayerView(self._state, self._state.presidents[self.name])

    @property
    def cash(self) -> int:
        return self._state.cash[self.name]

    @property
    def trains(self) -> tuple[str, ...]:
        """Longest first, and the Pullman, `P`, last."""
        return self._state.board.companies[self.name].trains

    @property
    def train_limit(self) -> int:
        return self._state.phase.train_limit(self.name)

    @property
    def train_room(self) -> int:
        """How many more trains it may own; negative while it is over its limit."""
        return self._state.train_room(self.name)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self._state.tokens(self.name)

    @property
    def spare_tokens(self) -> int:
        return self._state.spare_tokens(self.name)


class CorporationView(CompanyView, frozen=True):
    """A corporation that has been founded."""

    _told = (*CompanyView._told, "price")

    @property
    def price(self) -> int:
        return self._state.price(self.name)

    @property
    def cell(self) -> tuple[int, int]:
        """The row and the column of its marker on the price chart, from 0 at the top left."""
        return self._state.corporations[self.name].cell

    @property
    def rank(self) -> int:
        """Its place in the order of prices, from 0 for the highest."""
        return self._state.by_price().index(self.name)

    @property
    def floated(self) -> bool:
        return self._state.corporations[self.name].floated

    @property
    def operated(self) -> bool:
        return self._state.corporations[self.name].operated

    @property
    def treasury_shares(self) -> int:
        return self._state.shares(TREASURY, self.name)

    @property
    def pool_shares(self) -> int:
        return self._state.shares(POOL, self.name)

    @property
    def holdings(self) -> tuple[int, ...]:
        """Each player's shares, by seat."""
        state = self._state
        return tuple(state.shares(seat, self.name) for seat in range(len(state.names)))


class BankView(_View, frozen=True):
    """The bank, with the pool."""

    _told = ("cash", "next_train")

    @property
    def cash(self) -> int:
        """Negative where the bank has paid more than it had."""
        return self._state.cash[BANK]

    @property
    def broken(self) -> bool:
        return self._state.bank_broken

    @property
    def next_train(self) -> str:
        """The type of the next new train."""
        return depot.next_new(self._state)

    @property
    def new_trains(self) -> Mapping[str, int | None]:
        """How many of each type have never been sold. None is without limit."""
        return MappingProxyType({t: depot.left_new(self._state, t) for t in (*PHASES, PULLMAN)})

    @property
    def pool_trains(self) -> tuple[str, ...]:
        return tuple(train.name for train in self._state.pool_trains)

    @property
    def on_sale(self) -> Mapping[str, int]:
        """The price of each type that can be bought now, new or from the pool."""
        return MappingProxyType({t: depot.list_price(t) for t, _ in depot.on_sale(self._state)})

    @property
    def unfounded(self) -> tuple[str, ...]:
        """The corporations that can still be founded."""
        return tuple(name for name in CORPORATIONS if name not in self._state.corporations)


class RoundView(_View, frozen=True):
    """A round. `str` gives its name."""

    _told = ("name",)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """`auction`, `SR 2`, `OR 3.1` or `final exchange`."""
        return self._state.round_name

    @property
    def kind(self) -> Round:
        return self._state.round

    @property
    def set_number(self) -> int:
        """The set of operating rounds that is under way or comes next, from 1."""
        return self._state.set_number

    @property
    def number(self) -> int:
        """1 or 2 for the operating rounds of a set, and 0 for any other round."""
        return self._state.operating_number


class AuctionView(_View, frozen=True):
    """The auction of one minor."""

    _lot: Auction
    _told = ("minor", "price")

    @property
    def minor(self) -> str | None:
        """None until one has been chosen."""
        return self._lot.minor

    @property
    def chooser(self) -> PlayerView:
        return PlayerView(self._state, self._lot.chooser)

    @property
    def price(self) -> int:
        """The least that the player in turn may offer."""
        return self._lot.price

    @property
    def leader(self) -> PlayerView | None:
        return None if self._lot.leader is None else PlayerView(self._state, self._lot.leader)

    @property
    def high_bid(self) -> int | None:
        return None if self._lot.leader is None else self._lot.price - RAISE

    @property
    def out(self) -> tuple[PlayerView, ...]:
        """The players who have passed on this minor."""
        return tuple(PlayerView(self._state, seat) for seat in sorted(self._lot.out))

    @property
    def unsold(self) -> tuple[str, ...]:
        return tuple(minor for minor in MINORS if minor not in self._state.presidents)


class TurnView(_View, frozen=True):
    """Who must decide, and on what."""

    _told = ("prompt",)

    @property
    def player(self) -> PlayerView:
        return PlayerView(self._state, self._state.seat_of(self._state.actor))

    @property
    def company(self) -> CompanyView | None:
        """The company for which the player decides, if any."""
        actor = self._state.actor
        return None if isinstance(actor, int) else company(self._state, actor)

    @property
    def step(self) -> StepName:
        return cast(StepName, self._state.step)

    @property
    def prompt(self) -> str:
        return str(flow.prompt(self._state))

    @property
    def auction(self) -> AuctionView | None:
        lot = self._state.auction
        return None if lot is None else AuctionView(self._state, lot)

    @property
    def operating(self) -> CompanyView | None:
        """The company whose operating turn it is, even while another one discards a train."""
        state = self._state
        return company(state, state.operating) if state.operating in state.presidents else None

    @property
    def waiting(self) -> tuple[str, ...]:
        """The companies that operate later in this round, in their order."""
        return self._state.waiting

    @property
    def revenue(self) -> int:
        """What the operating company has run for in this turn."""
        return self._state.revenue if self._state.operating else 0

    @property
    def must_buy(self) -> bool:
        """Whether the company is at its train step and is forced to buy."""
        return self._state.step == "train" and emergency.must_buy(self._state)


def player(state: State, who: int | str | PlayerView) -> PlayerView:
    if isinstance(who, str):
        if who not in state.names:
            raise InputError(f"no player is named {quote(who)}{suggestion(who, state.names)}")
        return PlayerView(state, state.names.index(who))
    if isinstance(who, PlayerView):
        who = who.seat
    if not isinstance(who, int) or not 0 <= who < len(state.names):
        raise InputError(f"the seats run from 0 to {len(state.names) - 1}, not {quote(who)}")
    return PlayerView(state, who)


def company(state: State, name: str) -> CompanyView:
    return (CorporationView if name in state.corporations else CompanyView)(state, name)


def companies(state: State) -> Mapping[str, CompanyView]:
    return MappingProxyType({n: company(state, n) for n in COMPANIES if n in state.presidents})


def corporations(state: State) -> Mapping[str, CorporationView]:
    return MappingProxyType({name: CorporationView(state, name) for name in _founded(state)})


def _founded(state: State) -> list[str]:
    return [name for name in CORPORATIONS if name in state.corporations]
