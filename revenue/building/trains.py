"""What buying a train does to a company's trains, and which ones it is likely to buy."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from revenue.board.phases import phase_started, rusted_by
from revenue.board.rules import MINORS, PHASES, PULLMAN, longest_first
from revenue.game import depot
from revenue.game.turn import Turn

Trains = tuple[str, ...]

_BEFORE_THE_RUN_PAYS = ("track", "token", "run", "dividend")
_BEFORE_BUYING = (*_BEFORE_THE_RUN_PAYS, "pullman")


class Fleet(NamedTuple):
    """A company's trains after some purchases, and what those cost it."""

    trains: Trains
    phase: str
    paid: int = 0
    bought: Trains = ()
    discards: Trains = ()
    rusts: Trains = ()

    @classmethod
    def of(cls, turn: Turn) -> Self:
        return cls(turn.trains, turn.position.phase)


class Depot:
    """The trains on sale to the company whose turn it is."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.rules = turn, turn.rules
        self.open = turn.step in (*_BEFORE_BUYING, "train")
        self.left: Mapping[str, int | None]  # new ones
        if turn.game is not None:
            self.left, self.pool = turn.game.bank.new_trains, turn.game.bank.pool_trains
        else:
            # A bare position has no bank: what its companies do not hold is taken to be for sale.
            held = Counter(
                t for company in turn.position.companies.values() for t in company.trains
            )
            supply = ((train, self.rules.supply(train)) for train in (*PHASES, PULLMAN))
            self.left = {t: None if n is None else max(0, n - held[t]) for t, n in supply}
            self.pool = ()

    def next_new(self, fleet: Fleet) -> str:
        later = (train for train in PHASES if train >= max(fleet.phase, "3"))
        return next(t for t in later if (n := self.left[t]) is None or n > fleet.bought.count(t))

    def on_sale(self, fleet: Fleet) -> list[str]:
        """Shortest first, and the Pullman last unless the company has one."""
        pooled = Counter(self.pool) - Counter(fleet.bought)
        trains = {self.next_new(fleet), *pooled} - rusted_by(fleet.phase)
        if fleet.phase != "2" and self.left[PULLMAN]:
            trains.add(PULLMAN)
        return sorted(trains - {PULLMAN} if PULLMAN in fleet.trains else trains)

    def room(self, fleet: Fleet) -> int:
        return self.rules.train_room(fleet.phase, self.turn.company, fleet.trains)

    def has_room(self, fleet: Fleet, train: str) -> bool:
        """If need be by discarding its Pullman, which it may do just before it buys (10.7)."""
        if self.room(fleet) > 0:
            return True
        if not self.rules.pullman_in_limit:
            return train == PULLMAN
        may_discard = self.turn.step in _BEFORE_BUYING and not fleet.bought
        return may_discard and PULLMAN in fleet.trains and not self.room(fleet)

    def next_to_own(self, fleet: Fleet) -> str | None:
        """The new train to save for. None if the company is full of trains that never rust.

        A full company must wait until a rival's purchase rusts its trains. By its next turn the
        rest of that type may be sold too, so it can count only on the type after it.
        """
        if self.has_room(fleet, train := self.next_new(fleet)):
            return train
        later = [name for name in PHASES if name > fleet.phase]
        for place, name in enumerate(later):
            kept = tuple(train for train in fleet.trains if train != PHASES[name].rusts)
            fleet = Fleet(kept, name)
            if self.has_room(fleet, name):
                return later[min(place + 1, len(later) - 1)]
        return None

    def buy(self, fleet: Fleet, train: str) -> Fleet:
        """A company without room loses a train all the same, so that the fleet is a legal one."""
        owned, discards, phase = list(fleet.trains), [], phase_started(fleet.phase, [train])
        if self.room(fleet) <= 0 and self.rules.pullman_in_limit and PULLMAN in owned:
            discards.append(owned.pop(owned.index(PULLMAN)))
        rusts = [t for t in owned if t in rusted_by(phase) - rusted_by(fleet.phase)]
        kept = [t for t in owned if t not in rusts]
        spare = self.rules.weakest(kept, -self.room(Fleet((*kept, train), phase)))
        if train != PULLMAN or len(spare) < len(kept):  # no Pullman is worth the last train
            discards += spare
            kept = list((Counter(kept) - Counter(spare)).elements())
        return Fleet(
            longest_first((*kept, train)),
            phase,
            fleet.paid + depot.list_price(train),
            (*fleet.bought, train),
            (*fleet.discards, *discards),
            (*fleet.rusts, *rusts),
        )

    def budget(self, revenue: int) -> int | None:
        """Its cash at the train step. Only a minor is sure to keep some of this turn's run."""
        turn = self.turn
        if turn.cash is not None and turn.company in MINORS and turn.step in _BEFORE_THE_RUN_PAYS:
            return turn.cash + revenue // 2
        return turn.cash

    def expected(self, revenue: int) -> Fleet:
        """A guess at the trains that it runs next turn, if it earns `revenue` in this one."""
        fleet, cash = Fleet.of(self.turn), self.budget(revenue)
        if not self.open:
            return fleet
        if cash is None:
            return fleet if engines(fleet.trains) else self.buy(fleet, self.next_new(fleet))
        while train := self._wanted(fleet, cash - fleet.paid):
            fleet = self.buy(fleet, train)
        return fleet

    def _wanted(self, fleet: Fleet, cash: int) -> str | None:
        on_sale, owned = self.on_sale(fleet), engines(fleet.trains)
        within = [t for t in on_sale if depot.list_price(t) <= cash and self.has_room(fleet, t)]
        if not owned:
            forced = self.turn.company not in MINORS
            return max(engines(within), default=on_sale[0] if forced else None)
        if better := [train for train in engines(within) if train >= owned[0]]:
            return max(better)
        lasting = owned[0] >= "4"  # before that, a company saves for its next train
        return PULLMAN if PULLMAN in within and lasting and PULLMAN not in fleet.discards else None


def first_fleet(turn: Turn) -> Fleet:
    """What a company without a train will buy; or the next new train, if it cannot buy now."""
    fleet = Depot(turn).expected(0)
    if engines(fleet.trains):
        return fleet
    return Depot(Turn(turn.position, turn.company, 1, True)).expected(0)


def engines(trains: Iterable[str]) -> Trains:
    """The trains that run, longest first: all but Pullmans."""
    return longest_first(train for train in trains if train != PULLMAN)
