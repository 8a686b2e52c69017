"""The estimates that all of the sensible bot's decisions share."""

from typing import NamedTuple

from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN
from revenue.bots.chance import draw
from revenue.game import depot
from revenue.game.actions import BANK, POOL
from revenue.game.game import Game
from revenue.game.views import PlayerView, TurnView

_DRAIN = 300  # about what a corporation takes from the bank in a late operating round


class Seat(NamedTuple):
    game: Game
    number: int
    seed: int

    @property
    def cash(self) -> int:
        return self.player.cash

    @property
    def player(self) -> PlayerView:
        return self.game.player(self.number)

    @property
    def certificate_room(self) -> int:
        return self.player.certificate_limit - self.player.certificates

    def shares(self, corporation: str) -> int:
        return self.game.corporation(corporation).holdings[self.number]

    def runs(self, company: str | None) -> bool:
        return company not in (None, BANK, POOL) and self.game.seat_of(str(company)) == self.number

    def corporations(self) -> list[str]:
        return [name for name in self.game.corporations if self.runs(name)]

    def whim(self, below: int, *about: int | str) -> int:
        return draw(below, self.seed, self.number, *about)


def turn(game: Game) -> TurnView:
    assert game.turn is not None
    return game.turn


def deciding(game: Game) -> str:
    """The company whose move it is."""
    return str(game.actor)


def is_late(game: Game) -> bool:
    return PHASES[game.phase].late


def engines(game: Game, company: str) -> tuple[str, ...]:
    """A company's trains without its Pullman, longest first."""
    return tuple(train for train in game.company(company).trains if train != PULLMAN)


def is_safe(game: Game, company: str) -> bool:
    return not PERMANENT_TRAINS.isdisjoint(engines(game, company))


def next_price(game: Game) -> int:
    return depot.list_price(game.bank.next_train)


def equipped(game: Game, company: str) -> Position:
    """The board, with the next train added for a company that must or can buy it."""
    trains = game.company(company).trains
    buys = game.company(company).train_room > 0 and game.company(company).cash >= next_price(game)
    if trains and not buys:
        return game.board
    return game.board.with_trains(company, (game.bank.next_train, *trains))


def rounds_left(game: Game) -> int:
    """A guess at the operating rounds still to come after this one."""
    in_set = 2 - game.round.number
    if game.bank.broken:
        return in_set
    per_round = _DRAIN * max(len(game.corporations), 6)
    beyond = max(0, game.bank.cash // per_round - in_set)
    return in_set + beyond + beyond % 2  # a set is always played to its end
