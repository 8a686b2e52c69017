"""What companies earn on a board, remembered for all who ask again."""

from collections.abc import Iterable
from functools import lru_cache

from revenue.board.hexes import Token
from revenue.board.position import Company, Position
from revenue.board.reach import Reach, linked, reach
from revenue.board.rules import PULLMAN, longest_first
from revenue.routes.variations import Pricer, Variation

# A company's trains are a word, shortest first and the Pullman last: "45P".
Trains = str


def word(trains: tuple[str, ...]) -> Trains:
    return "".join(sorted(trains))


def earns(position: Position, company: str) -> int:
    """The best revenue. No time limit: the clock must have no say in a seeded game."""
    return board_of(position).revenue(company, word(position.companies[company].trains))


class Board:
    """The track and tokens of one moment. It remembers its answers."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._pricers: dict[str, Pricer] = {}
        self._revenues: dict[tuple[str, Trains, tuple[Token, ...]], int] = {}
        self._reaches: dict[str, Reach] = {}
        self._links: dict[str, tuple[str, ...]] = {}

    def revenue(self, company: str, trains: Trains, tokens: tuple[Token, ...] = ()) -> int:
        """The company's best run with these trains, and with these tokens added."""
        key = company, trains, tokens
        if key not in self._revenues:
            if not trains.rstrip(PULLMAN):
                return 0
            variation = Variation(tokens=tokens, trains=longest_first(trains))
            self._revenues[key] = self._pricer(company).prices([variation])[0].revenue
        return self._revenues[key]

    def price_all(self, asked: Iterable[tuple[str, Trains]]) -> None:
        """Find the runs of many companies in one go, which is quicker than one by one."""
        new = [key for key in dict.fromkeys(asked) if (*key, ()) not in self._revenues]
        if new:
            variations = [Variation(trains=longest_first(t), runner=name) for name, t in new]
            for key, price in zip(new, self._pricer(new[0][0]).prices(variations), strict=True):
                self._revenues[*key, ()] = price.revenue

    def _pricer(self, company: str) -> Pricer:
        if company not in self._pricers:
            self._pricers[company] = Pricer(self.position, company)
        return self._pricers[company]

    def reach(self, company: str) -> Reach:
        if company not in self._reaches:
            self._reaches[company] = reach(self.position, company)
        return self._reaches[company]

    def links(self, minor: str) -> tuple[str, ...]:
        """The companies that a minor is connected to, or would be if they were corporations."""
        if minor not in self._links:
            self._links[minor] = tuple(linked(self.position, minor, self.reach(minor).nodes))
        return self._links[minor]


def board_of(position: Position) -> Board:
    """Buying a train or a share changes no route, so many decisions share one board."""
    bare = {name: _trainless(company.tokens) for name, company in position.companies.items()}
    return _board(Position(position.phase, position.tiles, bare, rules=position.rules))


@lru_cache(maxsize=64)
def _board(position: Position) -> Board:
    return Board(position)


@lru_cache(maxsize=1024)
def _trainless(tokens: tuple[Token, ...]) -> Company:
    return Company((), tokens)
