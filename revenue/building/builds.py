"""Plans in the making, and the moves that carry them on by the rules of sections 7 and 8."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.switches import SWITCHES
from revenue.board.tiles import TILES, Laid
from revenue.building.charges import Charges
from revenue.building.lays import (
    HEX_BITS,
    NEAR,
    SEVERAL_CITIES,
    Candidate,
    LayFinder,
    Tiles,
    fitting,
)
from revenue.building.network import Network
from revenue.building.problem import Problem

Offer = tuple[Candidate, int]  # a legal lay and its cost
Step = tuple[int, tuple[str, Laid] | Token]  # a turn, from 0, and a lay or a token in it


class Build:
    """The first moves of a plan. Each build is its parent with one move more, or a turn on."""

    __slots__ = (
        "_network",
        "_position",
        "built",
        "cash",
        "changed",
        "charges",
        "key",
        "move",
        "parent",
        "revenue",
        "shortfall",
        "tiles",
        "tokens",
        "total",
        "turn",
        "waiting",
    )
    parent: "Build | None"
    move: Candidate | Token | None
    turn: int  # the one under way, from 0
    tiles: tuple[tuple[str, Laid], ...]  # all that were laid, in order
    tokens: tuple[Token, ...]  # all that were placed, numbered as on the latest tiles
    changed: int  # the hexes of `tiles`, as bits
    built: int  # the moves as bits, whatever their order
    key: int  # see `lays`
    waiting: tuple[int, ...]  # see `idle`
    cash: int | None
    charges: Charges | None
    total: int  # the revenues of the turns that are over, less all costs
    revenue: int  # of the board as it now is, once that has been priced
    shortfall: int  # how much less than that the first turn earns, if it has other trains
    _position: Position | None
    _network: Network | None

    @classmethod
    def blank(cls, problem: Problem) -> "Build":
        build = cls()
        build.parent = build.move = build._network = None
        build.tiles = build.tokens = build.waiting = ()
        build.turn = build.changed = build.built = build.key = 0
        build.total = build.revenue = build.shortfall = 0
        build.cash, build.charges, build._position = problem.cash, problem.charges, problem.position
        return build

    def child(self, move: Candidate | Token | None) -> "Build":
        build = Build()
        build.parent, build.move, build.turn = self, move, self.turn
        build._position = build._network = None
        build.tiles, build.tokens, build.changed = self.tiles, self.tokens, self.changed
        build.built, build.key, build.waiting = self.built, self.key, self.waiting
        build.cash, build.charges = self.cash, self.charges
        build.total, build.revenue, build.shortfall = self.total, self.revenue, self.shortfall
        return build

    def line(self) -> list["Build"]:
        """From the blank build to this one."""
        return [self] if self.parent is None else [*self.parent.line(), self]

    def surroundings(self) -> int:
        """The hexes of its lays and those around them, as bits."""
        hexes = 0
        for hex_id, _ in self.tiles:
            hexes |= NEAR[hex_id]
        return hexes

    def steps(self) -> list[Step]:
        return [
            (build.turn, (move.hex, move.laid) if isinstance(move, Candidate) else move)
            for build in self.line()
            if (move := build.move) is not None
        ]


class _Spot(Struct, gc=False):
    """The lays that fit one hex, whatever the supply."""

    seen: int  # the hexes on which they depend
    cost: int
    offers: list[Offer]
    useful: list[Offer]


class Builder:
    """Makes builds, and leaves their pricing to others."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.company = problem, problem.company
        self.finder = LayFinder(problem.position, problem.company)
        self.switches = SWITCHES[problem.position.rules]
        self.blank = Build.blank(problem)
        self.used = Counter([laid.tile for laid in problem.position.tiles.values()])
        self._gone_at_start = {t for t, used in self.used.items() if used >= TILES[t].count}
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in problem.barred)
        self._spots: dict[tuple[str, int], _Spot] = {}  # on the starting board, by hex and entries
        self._offers: dict[Hashable, tuple[list[Offer], list[Offer]]] = {}
        self._cities: dict[int, tuple[Token, ...]] = {}

    def position(self, build: Build) -> Position:
        if build._position is None:
            assert build.parent is not None
            position, move = self.position(build.parent), build.move
            if isinstance(move, Candidate):
                position = position.with_tile(move.hex, move.laid)
            elif move is not None:
                position = position.with_token(self.company, move)
            build._position = position
        return build._position

    def network(self, build: Build) -> Network:
        if build._network is None:
            parent, move = build.parent, build.move
            if parent is not None and move is None:
                build._network = self.network(parent)
            elif parent is None or move is None or self._is_far_reaching(move):
                build._network = Network.of(self.position(build), self.company)
            elif isinstance(move, Candidate):
                build._network = self.network(parent).with_tile(move.hex, move.laid)
            else:
                build._network = self.network(parent).with_token(move)
        return build._network

    def offers(self, build: Build, among: int = -1, useful: bool = False) -> list[Offer]:
        """Every lay that is legal and can be paid for, on the hexes `among`.

        With `useful`, only those that add something for a route to use.
        """
        network, changed, cash = self.network(build), build.changed, build.cash
        among &= self._allowed
        offers: list[Offer] = []
        tiles, colour = network.tiles, self.finder.colour
        for hex_id in sorted([h for h in network.entries if among & HEX_BITS[h]]):
            if fitting(hex_id, tiles.get(hex_id), colour):
                spot = self._spots.get((hex_id, entries := network.entries[hex_id]))
                if spot is None or spot.seen & changed:
                    spot = self._spot(build, tiles, hex_id, entries)
                if cash is None or spot.cost <= cash:
                    offers += spot.useful if useful else spot.offers
        if offers and (gone := self._gone(build)):
            offers = [offer for offer in offers if offer[0].laid.tile not in gone]
        if self.switches.lay_must_help:
            position, reached = self.position(build), reach.Reach(network.nodes, network.entries)
            return [o for o in offers if reach.helps(position, reached, o[0].hex, o[0].laid)]
        return offers

    def cities(self, build: Build) -> tuple[Token, ...]:
        """Where a token may go. That depends on nothing but the usable track and the tokens."""
        if build.key not in self._cities:
            self._cities[build.key] = self.network(build).cities()
        return self._cities[build.key]

    def may_open(self, build: Build, choice: Candidate) -> bool:
        """Whether a lay could bring another city slot within reach."""
        network = self.network(build)
        if network.spare <= 0:
            return choice.hex in SEVERAL_CITIES  # where a token may come back (7.10)
        if HEXES[choice.hex].kind == "city" or self.switches.reach_by_route:
            return True
        for side in choice.links:
            other = HEXES[choice.hex].neighbours[side]
            assert other is not None
            centre = reach.centres_by_side(other, network.tiles.get(other))[opposite(side)]
            if (other, centre) not in network.nodes:
                return True
        return False

    def lay(self, build: Build, choice: Candidate, cost: int) -> Build:
        child, hex_id = build.child(choice), choice.hex
        child.tiles += ((hex_id, choice.laid),)
        child.changed |= HEX_BITS[hex_id]
        child.built |= choice.name
        child.waiting = ()  # it is for `idle` to say which zones are still waiting
        child.key |= choice.adds
        child.total -= cost
        if child.cash is not None:
            child.cash -= cost
        if build.charges is not None and (cost or build.charges.copies):
            used = self.used[choice.laid.tile] + self._more_in_use(build).get(choice.laid.tile, 0)
            child.charges = build.charges.after(hex_id, choice.laid, cost, used)
        if build.tokens and hex_id in SEVERAL_CITIES:
            moves = city_moves(hex_id, self.network(build).tiles.get(hex_id), choice.laid)
            assert moves is not None
            child.tokens = tuple(
                Token(hex_id, moves[city.city]) if city.hex == hex_id else city
                for city in build.tokens
            )
        return child

    def place(self, build: Build, city: Token) -> Build:
        child, bit = build.child(city), self.token_bits(build, (city,))
        child.tokens += (city,)
        child.built |= self.finder.names[bit]
        child.key |= bit
        return child

    def token_bits(self, build: Build, cities: Iterable[Token]) -> int:
        bits = 0
        for city in cities:
            tiles = self.network(build).tiles if city.hex in SEVERAL_CITIES else {}
            bits |= self.finder.token_bit(city, tiles)
        return bits

    def end_turn(self, build: Build) -> Build:
        """The build must have been priced."""
        child, earned = build.child(None), build.revenue - build.shortfall
        child.turn, child.total, child.shortfall = build.turn + 1, build.total + earned, 0
        if child.cash is not None and self.problem.saves:
            child.cash += earned // 2
        return child

    def take(self, build: Build, move: tuple[str, Laid] | Token) -> Build | None:
        """The build with one given move more, if that is legal."""
        if isinstance(move, Token):
            return self.place(build, move) if move in self.cities(build) else None
        for choice, cost in self.offers(build, HEX_BITS[move[0]]):
            if choice.laid == move[1]:
                return self.lay(build, choice, cost)
        return None

    def reaches(self, build: Build, places: Sequence[str]) -> bool:
        if not places:
            return True
        return {hex_id for hex_id, _ in self.network(build).nodes}.issuperset(places)

    def forget(self) -> None:
        self._cities.clear()
        self.finder.forget()

    def _is_far_reaching(self, move: Candidate | Token) -> bool:
        """Whether a move may number cities anew, or change which ways are legal routes (7.2)."""
        renumbers = move.hex in SEVERAL_CITIES and isinstance(move, Candidate)
        return renumbers or self.switches.reach_by_route

    def _spot(self, build: Build, tiles: Tiles, hex_id: str, entries: int) -> _Spot:
        beyond, seen = self.finder.surroundings(hex_id, tiles, build.tiles, build.changed)
        if build.charges is not None and hex_id in tiles:
            cost = build.charges.on(hex_id)
        else:
            board = build if build.changed & HEX_BITS[hex_id] else self.blank
            cost = HEXES[hex_id].terrain and reach.lay_cost(self.position(board), hex_id)
        asked = hex_id, tiles.get(hex_id), entries, beyond
        if (both := self._offers.get((asked, cost))) is None:
            offers = [(choice, cost) for choice in self.finder.choices(*asked)]
            both = self._offers[asked, cost] = offers, [o for o in offers if o[0].adds]
        spot = _Spot(seen, cost, *both)
        if not seen & build.changed:
            self._spots[hex_id, entries] = spot
        return spot

    def _gone(self, build: Build) -> set[str]:
        """The tiles of which none is left (7.7)."""
        gone = set(self._gone_at_start)
        for tile, more in self._more_in_use(build).items():
            (gone.add if self.used[tile] + more >= TILES[tile].count else gone.discard)(tile)
        return gone

    def _more_in_use(self, build: Build) -> dict[str, int]:
        more: dict[str, int] = {}
        for hex_id, laid in dict(build.tiles).items():
            more[laid.tile] = more.get(laid.tile, 0) + 1
            if old := self.problem.position.tiles.get(hex_id):
                more[old.tile] = more.get(old.tile, 0) - 1
        return more
