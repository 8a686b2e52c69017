"""What each minor that can be exchanged would bring to its corporation (5.13, 12.3)."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from msgspec import structs

from revenue.analysis.advise.options import MergerOption
from revenue.analysis.advise.trains import Depot, Trains, engines
from revenue.board.hexes import Token
from revenue.board.names import token_text
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.game import flow, views
from revenue.game.actions import Exchange
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps import merging
from revenue.game.turn import Turn, supposing
from revenue.routes.result import Result
from revenue.routes.solve import best_run


class Mergers:
    def __init__(self, state: State, seconds_left: Callable[[], float]) -> None:
        self.state, self.seconds_left = state, seconds_left
        self._known: dict[tuple[Position, str], Result] = {}

    @property
    def optimal(self) -> bool:
        return all(result.optimal for result in self._known.values())

    def options(self) -> Iterator[MergerOption]:
        """Those of the player in turn first, and each player's best first."""
        state, turn = self.state, views.TurnView(self.state)
        if turn.step == "replace":
            assert state.merger is not None
            yield self._weigh(state, state, state.merger.corporation, state.merger.city)
            return
        for seat in state.solvent_from(state.turn):
            now = seat == turn.player.seat and turn.step in ("shares", "exchange")
            exchanges = merging.exchanges(state, seat) if turn.step != "home" else ()
            found = (self._exchange(seat, exchange, now) for exchange in exchanges)
            yield from sorted(found, key=lambda o: (-o.gain, -o.expected_gain, -o.cash_gain))

    def _exchange(self, seat: int, exchange: Exchange, now: bool) -> MergerOption:
        after = self.state.copy()
        after.turn, after.merger = seat, None
        merging.exchange(after, Move(action=exchange), exchange)
        city = None if after.merger is None else after.merger.city
        brought = views.CompanyView(self.state, exchange.minor).trains if city else ()
        return replace(
            self._weigh(self.state, after, exchange.corporation, city, brought),
            minor=exchange.minor,
            player=views.PlayerView(after, seat).name,
            share=exchange.source,
            actions=(str(exchange),) if now and exchange in flow.choices(self.state) else (),
        )

    def _weigh(
        self, before: State, after: State, name: str, city: Token | None, brought: Trains = ()
    ) -> MergerOption:
        old, new = views.CorporationView(before, name), views.CorporationView(after, name)
        city = city if new.spare_tokens and city not in new.tokens else None
        board = after.board if city is None else after.board.with_token(name, city)
        kept = self._kept(after, board, name)
        revenue = self._earns(board, name, kept)
        likely, expected = self._expected(after, board, name, kept)
        owned = self._kept(before, before.board, name)
        gone = Counter((*old.trains, *brought)) - Counter(kept)
        return MergerOption(
            minor=None,
            corporation=name,
            player=new.president.name,
            share=None,
            revenue=revenue,
            gain=revenue - self._earns(before.board, name, owned),
            token=None if city is None else token_text(city, board.tiles),
            token_gain=revenue - self._earns(after.board, name, kept),
            trains=kept,
            discards=tuple(gone.elements()),
            cash=new.cash,
            cash_gain=new.cash - old.cash,
            expected_trains=likely,
            expected_gain=expected - self._expected(before, before.board, name, owned)[1],
            actions=(f"token {token_text(city, board.tiles)}",) if city else (),
        )

    def _kept(self, state: State, board: Position, name: str) -> Trains:
        """The best trains within the limit. Of two, a route can always go to the longer (10.5)."""
        company, rules = views.CorporationView(state, name), state.rules
        if company.train_room >= 0:
            return company.trains
        limit, running = company.train_limit, engines(company.trains)
        pullmans = company.trains[len(running) :]
        if not rules.pullman_in_limit:
            return (*running[:limit], *pullmans)
        if rules.pullman_goes_first or rules.pullman_discarded_first:
            return company.trains[:limit]
        choices = (c for c in combinations(company.trains, limit) if c[0] != PULLMAN)
        return max(choices, key=lambda trains: self._earns(board, name, trains))

    def _expected(
        self, state: State, board: Position, name: str, trains: Trains
    ) -> tuple[Trains, int]:
        """The trains that it is likely to have after its next turn, and what they would earn."""
        board = board.with_trains(name, trains)
        state = structs.replace(supposing(state, board), operating=name)
        fleet = Depot(Turn(board, name, 1, True, state)).expected(0)
        return fleet.trains, self._earns(board.with_phase(fleet.phase), name, fleet.trains)

    def _earns(self, board: Position, name: str, trains: Trains) -> int:
        asked = board.with_trains(name, trains), name
        if asked not in self._known:
            self._known[asked] = best_run(*asked, time_limit=self.seconds_left())
        return self._known[asked].revenue
