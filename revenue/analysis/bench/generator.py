"""Seeded legal boards of any density, for benchmarks and property tests."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.lays import distinct, fitting_lays
from revenue.board.phases import rusted_by
from revenue.board.position import Company, Position
from revenue.board.reach import side_bits, supply
from revenue.board.rules import CORPORATION_TOKENS, CORPORATIONS, PHASES, PULLMAN, STANDARD
from revenue.board.switches import SWITCHES
from revenue.board.tiles import COLOURS, Laid

T = TypeVar("T")

COMPANY, *_RIVALS = CORPORATIONS
_SITES = tuple(place.id for place in HEXES.values() if place.colour in ("white", "yellow"))
FULL = len(_SITES)  # more tiles than the supply can put down

_HARD_KINDS = ((("8", "8", "P"), 20), (("8", "5"), 10), (("8", "8", "P"), 0))  # trains, rivals


def generate(
    seed: int,
    tiles: int = FULL,
    *,
    phase: str = "8",
    trains: Sequence[str] | None = None,
    tokens: int = CORPORATION_TOKENS,
    rivals: int = 0,
    upgraded: float = 1.0,
    polish: int = 1,
    around: str | None = None,
    rules: str = STANDARD,
) -> Position:
    """A board on which BNR is to run. The same arguments give the same board on any Python.

    Track grows from the hex `around` (by default some city) until `tiles` are laid or the supply
    ends. A share `upgraded` of the hexes gets the newest tile left, and the rest any colour.
    Each pass of `polish` joins up more track: one makes a full board a little tighter than the
    densest of the suites, three far tighter.
    BNR gets up to `tokens` tokens and other corporations up to `rivals` in all. Without `trains`,
    BNR draws a set that the phase allows.
    """
    dice = _Dice(seed)
    start = around or dice.pick([h for h in _SITES if HEXES[h].kind == "city"])
    track = _Track(dice, COLOURS.index(PHASES[phase].colour))
    track.grow(start, tiles)
    track.settle(upgraded, polish)
    held = _place_tokens(dice, track.tiles, start, min(tokens, CORPORATION_TOKENS), rivals)
    stock = _train_stock(dice, phase)
    own = tuple(trains or _draw_trains(dice, stock, phase, rules))
    spare = list((Counter(stock) - Counter(own)).elements())
    companies = {
        name: Company(own if name == COMPANY else tuple(spare[index - 1 : index]), tuple(cities))
        for index, (name, cities) in enumerate(held.items())
        if cities or name == COMPANY
    }
    return Position(phase, track.tiles, companies, COMPANY, rules)


def hard_board(seed: int, tiles: int = FULL) -> Position:
    """The kind that is hardest to solve: phase 8, two long trains, few or no rivals in the way.

    Its rules are `standard`, since no others leave room for a Pullman beside those trains.
    """
    trains, rivals = _HARD_KINDS[seed % len(_HARD_KINDS)]
    return generate(seed, tiles, trains=trains, rivals=rivals, upgraded=tiles / FULL)


class _Dice:
    """Python promises the same numbers in every version only for `Random.random`."""

    def __init__(self, seed: int) -> None:
        self.roll = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())


@cache
def possible_lays(hex_id: str, newest: int) -> tuple[tuple[Laid, int, int], ...]:
    """Each tile that legal upgrades can bring to a hex, with its colour and its sides as bits."""
    found: list[tuple[Laid, int, int]] = []
    step: tuple[Laid | None, ...] = (None,)
    for colour in range(HEXES[hex_id].colour == "yellow", newest + 1):
        lays = distinct(tuple(new for old in step for new in fitting_lays(hex_id, old)))
        found += [(laid, colour, side_bits(hex_id, laid)) for laid in lays]
        step = lays
    return tuple(found)


class _Track:
    """The tiles on the map, and what is left of the supply."""

    def __init__(self, dice: _Dice, newest: int) -> None:
        self.dice = dice
        self.newest = newest
        self.tiles: dict[str, Laid] = {}
        self.left = supply({})

    def grow(self, start: str, count: int) -> None:
        """Spread from `start`, first to hexes that track points at, with the oldest tiles left."""
        frontier, seen = [start], {start}
        while frontier and len(self.tiles) < count:
            hex_id = max(frontier, key=lambda h: self._pull(h) + 3 * self.dice.roll())
            frontier.remove(hex_id)
            for colour in range(self.newest + 1):
                if hex_id not in self.tiles:
                    self._lay(hex_id, colour)
            new = [other for other in HEXES[hex_id].neighbours if other and other not in seen]
            frontier += new
            seen.update(new)

    def settle(self, upgraded: float, passes: int) -> None:
        """Upgrade, then turn and swap tiles until most track meets other track."""
        colours = {
            hex_id: self.newest if self.dice.roll() < upgraded else self.dice.below(self.newest + 1)
            for hex_id in self.tiles
        }
        for _ in range(passes):
            for hex_id in self.dice.shuffled(self.tiles):
                self._lay(hex_id, colours[hex_id])
            self._swap()

    def _pull(self, hex_id: str) -> int:
        beside = sum(other in self.tiles for other in HEXES[hex_id].neighbours)
        return beside + 2 * self._facing(hex_id).bit_count()

    def _facing(self, hex_id: str) -> int:
        """The sides of a hex at which its neighbours have track."""
        return sum(
            1 << side
            for side, other in enumerate(HEXES[hex_id].neighbours)
            if other and side_bits(other, self.tiles.get(other)) >> opposite(side) & 1
        )

    def _lay(self, hex_id: str, newest: int) -> None:
        """Put down the newest tile left, up to a colour, so that it meets the most track."""
        old, facing = self.tiles.get(hex_id), self._facing(hex_id)
        if old:
            self.left[old.tile] += 1
        ranked = [
            (colour, (sides & facing).bit_count(), self.dice.roll(), laid)
            for laid, colour, sides in possible_lays(hex_id, newest)
            if self.left[laid.tile]
        ]
        if new := max(ranked)[-1] if ranked else old:
            self.tiles[hex_id] = new
            self.left[new.tile] -= 1

    def _swap(self) -> None:
        """Once the supply is out, a hex can get a better shape only from another hex."""
        for first in self.dice.shuffled(self.tiles):
            second = self.dice.pick([h for h in self.tiles if HEXES[h].kind == HEXES[first].kind])
            if second in HEXES[first].neighbours:
                continue
            one = self._gain(first, self.tiles[second].tile)
            other = self._gain(second, self.tiles[first].tile)
            if one and other and one[0] + other[0] >= 0:
                self.tiles[first], self.tiles[second] = one[1], other[1]

    def _gain(self, hex_id: str, tile: str) -> tuple[int, Laid] | None:
        """The best rotation of another tile on a hex, and how much more track it meets."""
        facing = self._facing(hex_id)
        now = (side_bits(hex_id, self.tiles[hex_id]) & facing).bit_count()
        turns = [
            (laid, sides)
            for laid, _, sides in possible_lays(hex_id, self.newest)
            if laid.tile == tile
        ]
        return max((((s & facing).bit_count() - now, laid) for laid, s in turns), default=None)


def _place_tokens(
    dice: _Dice, tiles: dict[str, Laid], start: str, own: int, rivals: int
) -> dict[str, list[Token]]:
    """Tokens go in cities on or beside the laid track, one a hex for each company (8.2)."""
    near = {start, *tiles, *(other for hex_id in tiles for other in HEXES[hex_id].neighbours)}
    slots = dice.shuffled(
        Token(hex_id, index)
        for hex_id in _SITES
        for index, centre in enumerate(centres_on(hex_id, tiles.get(hex_id)))
        if hex_id in near and (centre.sides or hex_id == start)
        for _ in range(centre.slots)
    )
    held: dict[str, list[Token]] = {name: [] for name in CORPORATIONS}
    for name in [COMPANY] * own + (_RIVALS * CORPORATION_TOKENS)[:rivals]:
        hexes = {token.hex for token in held[name]}
        if free := next((slot for slot in slots if slot.hex not in hexes), None):
            slots.remove(free)
            held[name].append(free)
    return held


def _train_stock(dice: _Dice, phase: str) -> list[str]:
    """The trains that are out and not yet rusted, in a random order."""
    live = [p for p in PHASES.values() if p.name <= phase and p.name not in rusted_by(phase)]
    return dice.shuffled(p.name for p in live for _ in range(p.supply or len(CORPORATIONS)))


def _draw_trains(dice: _Dice, stock: list[str], phase: str, rules: str) -> list[str]:
    pullman = [PULLMAN] if phase != "2" and dice.roll() < 0.5 else []
    room = PHASES[phase].corporation_limit - (
        len(pullman) if SWITCHES[rules].pullman_in_limit else 0
    )
    return sorted(stock[: max(1, room - dice.below(2))], reverse=True) + pullman
