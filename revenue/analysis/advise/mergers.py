"""What each minor that can be exchanged would bring to its corporation (5.13, 12.3)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby
from time import perf_counter

from revenue.analysis.advise.options import MergerOption
from revenue.board.names import token_text
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.building.trains import Depot, Trains
from revenue.game import trials
from revenue.game.actions import Exchange
from revenue.game.queries import GameView
from revenue.game.turn import Turn
from revenue.progress import part
from revenue.routes.result import Result
from revenue.routes.solve import best_run


class Mergers:
    def __init__(self, game: GameView, deadline: float) -> None:
        self.game, self.deadline = game, deadline
        self._known: dict[tuple[Position, str], Result] = {}

    @property
    def optimal(self) -> bool:
        return all(result.optimal for result in self._known.values())

    def options(self) -> Iterator[MergerOption]:
        """Those of the player in turn first, and each player's best first."""
        game = self.game
        if game.step == "replace":
            yield self._weigh(game, str(game.actor))
        elif game.step != "home":
            for seat, own in groupby(trials.exchanges(game), key=lambda pair: pair[0]):
                found = (self._exchange(seat, exchange) for _, exchange in own)
                yield from sorted(found, key=lambda o: (-o.gain, -o.expected_gain, -o.cash_gain))

    def _exchange(self, seat: int, exchange: Exchange) -> MergerOption:
        game, after = self.game, trials.after_exchange(self.game, seat, exchange)
        brought = game.company(exchange.minor).trains if trials.vacated_city(after) else ()
        now = seat == game.acting and game.step in ("shares", "exchange")
        with part("Weighing the mergers"):
            option = self._weigh(after, exchange.corporation, brought)
        return replace(
            option,
            minor=exchange.minor,
            player=after.player(seat).name,
            share=exchange.source,
            actions=(str(exchange),) if now and exchange in game.legal_actions() else (),
        )

    def _weigh(self, after: GameView, name: str, brought: Trains = ()) -> MergerOption:
        before, city = self.game, trials.vacated_city(after)
        old, new = before.corporation(name), after.corporation(name)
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

    def _kept(self, game: GameView, board: Position, name: str) -> Trains:
        """The best trains within the limit. Of two, a route can always go to the longer (10.5)."""
        company, rules = game.corporation(name), game.ruleset
        if company.train_room >= 0:
            return company.trains
        forced = rules.pullman_goes_first or rules.pullman_discarded_first
        if forced or not rules.pullman_in_limit:
            gone = rules.weakest(company.trains, -company.train_room)
            return tuple((Counter(company.trains) - Counter(gone)).elements())
        choices = (c for c in combinations(company.trains, company.train_limit) if c[0] != PULLMAN)
        return max(choices, key=lambda trains: self._earns(board, name, trains))

    def _expected(
        self, game: GameView, board: Position, name: str, trains: Trains
    ) -> tuple[Trains, int]:
        """The trains that it is likely to have after its next turn, and what they would earn."""
        board = board.with_trains(name, trains)
        supposed = trials.operated_by(trials.on_board(game, board), name)
        fleet = Depot(Turn(board, name, 1, True, supposed)).expected(0)
        return fleet.trains, self._earns(board.with_phase(fleet.phase), name, fleet.trains)

    def _earns(self, board: Position, name: str, trains: Trains) -> int:
        asked = board.with_trains(name, trains), name
        if asked not in self._known:
            self._known[asked] = best_run(*asked, time_limit=max(0, self.deadline - perf_counter()))
        return self._known[asked].revenue
