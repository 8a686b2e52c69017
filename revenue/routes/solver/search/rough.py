"""A quick run and a crude bound, for a search that is stopped before it has its own."""

from revenue.board.hexes import opposite
from revenue.routes.solver.search.network import (
    CITY,
    CLOSED,
    KIND,
    LIVE,
    NEIGHBOURS,
    OWN,
    PLAIN,
    PULLMAN,
    RED,
    VALUE,
    Network,
)

_STEPS = 600  # for each train


def rough_bound(network: Network, lengths: list[int]) -> int:
    """As if each train met every town, its pick of the cities, and every token for the bonus."""
    rows = [row for row in network.track.tolist() if row[LIVE]]
    towns = sum(row[VALUE] for row in rows if row[KIND] < CITY)
    cities = sorted((row[VALUE] for row in rows if row[KIND] >= CITY), reverse=True)
    bonus = network.bonus * sum(row[OWN] != 0 for row in rows)
    pullman = max((row[PULLMAN] for row in rows), default=0)
    return int(sum(towns + sum(cities[:length]) + bonus for length in lengths) + pullman)


def rough_run(network: Network, lengths: list[int]) -> tuple[int, list[list[int]]]:
    """Each train in turn takes the best route that a short walk from each token finds."""
    rows = network.track.tolist()
    paths = []
    total = 0
    for length in lengths:
        walker = _Walker(rows, length)
        homes = [here for here, row in enumerate(rows) if row[OWN]]
        for home in homes:
            walker.steps = _STEPS // len(homes)
            walker.go([home], rows[home][OWN], 1, rows[home][VALUE])
        for here, there in zip(walker.path, walker.path[1:], strict=False):
            _toggle(rows, here, _NEIGHBOURS[here].index(there))
        paths.append(walker.path)
        total += walker.value
    return total + max((rows[here][PULLMAN] for path in paths for here in path), default=0), paths


_NEIGHBOURS: list[list[int]] = NEIGHBOURS.tolist()


def _toggle(rows: list[list[int]], here: int, side: int) -> None:
    rows[here][LIVE] ^= 1 << side
    rows[_NEIGHBOURS[here][side]][LIVE] ^= 1 << opposite(side)


class _Walker:
    """Routes that start at a token. They never run from red to red, so none earns a bonus."""

    def __init__(self, rows: list[list[int]], length: int) -> None:
        self.rows, self.length = rows, length
        self.steps = self.value = 0
        self.path: list[int] = []

    def go(self, path: list[int], centres: int, cities: int, value: int) -> None:
        here = self.rows[path[-1]]
        if len(path) > 1 and here[KIND] != PLAIN and value > self.value:
            self.value, self.path = value, path
        for side, there in enumerate(_NEIGHBOURS[path[-1]]):
            if not (self.steps and here[LIVE] >> side & 1 and here[side] & centres & ~here[CLOSED]):
                continue
            row = self.rows[there]
            counted = cities + (row[KIND] in (CITY, RED))
            if counted <= self.length and there not in path:
                self.steps -= 1
                self.go([*path, there], row[opposite(side)], counted, value + row[VALUE])
