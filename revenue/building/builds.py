"""Lines of lays and tokens, and the moves that carry them on by the rules of sections 7 and 8.

This lists what `reach.legal_lays` does, from the same parts, but keeps its answers hex by hex.
"""

from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct, structs

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.reach import SEVERAL_CITIES, Reach
from revenue.board.switches import SWITCHES
from revenue.board.tiles import Laid
from revenue.building.lays import HEX_BITS, NEAR, Candidate, LayFinder, hexes_in
from revenue.building.problem import Problem
from revenue.game.charges import Charges
from revenue.routes.variations import Variation

Offer = tuple[Candidate, int]  # a legal lay and its cost
Step = tuple[int, tuple[str, Laid] | Token]  # a turn, from 0, and a lay or a token in it


class Build(Struct, gc=False, eq=False):
    """The first moves of a plan. Each build is its parent with one move more, or a turn on."""

    parent: "Build | None" = None
    move: Candidate | Token | None = None
    turn: int = 0  # the one under way, from 0
    tiles: tuple[tuple[str, Laid], ...] = ()  # all that were laid, in order
    tokens: tuple[Token, ...] = ()  # all that were placed, numbered as on the latest tiles
    changed: int = 0  # the hexes of `tiles`, as bits
    built: int = 0  # the moves as bits, whatever their order
    key: int = 0  # builds with one key earn the same; see `lays`
    waiting: tuple[int, ...] = ()  # where a later lay must follow up an idle one; see `search.idle`
    cash: int | None = None
    charges: Charges | None = None
    total: int = 0  # the revenues of the turns that are over, less all costs
    revenue: int = 0  # of the board as it now is, once that has been priced
    shortfall: int = 0  # how much less than that the first turn earns, if it has other trains
    _reach: Reach | None = None

    def child(self, move: Candidate | Token | None) -> "Build":
        return structs.replace(self, parent=self, move=move, _reach=None)

    @property
    def variation(self) -> Variation:
        return Variation(self.tiles, self.tokens)

    def line(self) -> list["Build"]:
        """From the start to this one."""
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


class _HexOffers(Struct, gc=False):
    """The lays that fit one hex, whatever the supply."""

    depends: int  # on these hexes, as bits
    cost: int
    offers: list[Offer]
    useful: list[Offer]
    tiles: frozenset[str]  # that they take from the supply


class Builder:
    """Adds legal moves to builds. `RevenueCache` says what they earn."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.company = problem, problem.company
        self.finder = LayFinder(problem.position, problem.company)
        self.switches = SWITCHES[problem.position.rules]
        self.blank = Build(cash=problem.cash, charges=problem.charges)
        self.supply = reach.supply(problem.position.tiles)  # at the start
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in problem.barred)
        self._on_start: dict[tuple[str, int], _HexOffers] = {}  # by hex and entries
        self._beside_lays: dict[Hashable, _HexOffers] = {}  # and by the lays that they depend on
        self._offers: dict[Hashable, tuple[list[Offer], list[Offer], frozenset[str]]] = {}
        self._gone = frozenset(tile for tile, left in self.supply.items() if left <= 0)
        self._cities: dict[int, tuple[Token, ...]] = {}

    def position(self, build: Build) -> Position:
        position = self.problem.position
        for hex_id, laid in build.tiles:
            position = position.with_tile(hex_id, laid)
        for city in build.tokens:
            position = position.with_token(self.company, city)
        return position

    def reach(self, build: Build) -> Reach:
        if build._reach is None:
            parent, move = build.parent, build.move
            if parent is None or (isinstance(move, Candidate) and move.hex in SEVERAL_CITIES):
                build._reach = reach.reach(self.position(build), self.company)
            elif isinstance(move, Candidate):
                build._reach = self.reach(parent).with_tile(move.hex, move.laid)
            else:
                build._reach = self.reach(parent).with_token(move) if move else self.reach(parent)
        return build._reach

    def offers(self, build: Build, among: int = -1, useful: bool = False) -> list[Offer]:
        """Every lay that is legal and can be paid for, on the hexes `among`.

        With `useful`, only those that add something for a route to use.
        """
        reached, changed, cash = self.reach(build), build.changed, build.cash
        among &= self._allowed
        offers: list[Offer] = []
        sides, gone = reached.lay_sides(), self._gone_after(build)
        for hex_id in filter(sides.__contains__, hexes_in(among)):
            found = self._on_start.get((hex_id, sides[hex_id]))
            if found is None or found.depends & changed:
                found = self._on_hex(build, hex_id, sides[hex_id])
            fitting = found.useful if useful else found.offers
            if fitting and (cash is None or found.cost <= cash):
                if gone.isdisjoint(found.tiles):
                    offers += fitting
                else:
                    offers += [offer for offer in fitting if offer[0].laid.tile not in gone]
        if self.switches.lay_must_help:
            return [offer for offer in offers if reached.helps(offer[0].hex, offer[0].laid)]
        return offers

    def lays(self, build: Build, among: int = -1, useful: bool = False) -> list[Build]:
        """The build with each of its `offers`."""
        return [self.lay(build, *offer) for offer in self.offers(build, among, useful)]

    def cities(self, build: Build) -> tuple[Token, ...]:
        """Where a token may go. That depends on nothing but the usable track and the tokens."""
        if build.key not in self._cities:
            self._cities[build.key] = tuple(self.reach(build).token_cities())
        return self._cities[build.key]

    def may_open(self, build: Build, candidate: Candidate) -> bool:
        """Whether a lay could bring another city slot within reach."""
        reached = self.reach(build)
        if reached.spare_tokens <= 0:
            return candidate.hex in SEVERAL_CITIES  # where a token may come back (7.10)
        if HEXES[candidate.hex].kind == "city" or self.switches.reach_by_route:
            return True
        for side in candidate.links:
            other = HEXES[candidate.hex].neighbours[side]
            assert other is not None
            centre = reach.centres_by_side(other, reached.tiles.get(other))[opposite(side)]
            if (other, centre) not in reached.nodes:
                return True
        return False

    def lay(self, build: Build, candidate: Candidate, cost: int) -> Build:
        child, hex_id = build.child(candidate), candidate.hex
        child.tiles += ((hex_id, candidate.laid),)
        child.changed |= HEX_BITS[hex_id]
        child.built |= candidate.bit
        child.waiting = ()
        child.key |= candidate.adds
        child.total -= cost
        if child.cash is not None:
            child.cash -= cost
        if build.charges is not None and (cost or build.charges.copies):
            child.charges = build.charges.after(
                self.reach(build).tiles, hex_id, candidate.laid, cost
            )
        if build.tokens and hex_id in SEVERAL_CITIES:
            moves = city_moves(hex_id, self.reach(build).tiles.get(hex_id), candidate.laid)
            assert moves is not None
            child.tokens = tuple(
                Token(hex_id, moves[city.city]) if city.hex == hex_id else city
                for city in build.tokens
            )
        return child

    def place(self, build: Build, city: Token) -> Build:
        child, bit = build.child(city), self.token_bits(build, (city,))
        child.tokens += (city,)
        child.built |= self.finder.move_bits[bit]
        child.key |= bit
        return child

    def token_bits(self, build: Build, cities: Iterable[Token]) -> int:
        bits = 0
        for city in cities:
            tiles = self.reach(build).tiles if city.hex in SEVERAL_CITIES else {}
            bits |= self.finder.token_bit(city, tiles)
        return bits

    def end_turn(self, build: Build) -> Build:
        """Bank the run, for which the build must have been priced."""
        child, earned = build.child(None), build.revenue - build.shortfall
        child.turn, child.total, child.shortfall = build.turn + 1, build.total + earned, 0
        if child.cash is not None and self.problem.saves:
            child.cash += earned // 2
        return child

    def take(self, build: Build, move: tuple[str, Laid] | Token) -> Build | None:
        """The build with one given move more, if that is legal."""
        if isinstance(move, Token):
            return self.place(build, move) if move in self.cities(build) else None
        for candidate, cost in self.offers(build, HEX_BITS[move[0]]):
            if candidate.laid == move[1]:
                return self.lay(build, candidate, cost)
        return None

    def reaches(self, build: Build, places: Sequence[str]) -> bool:
        if not places:
            return True
        return {hex_id for hex_id, _ in self.reach(build).nodes}.issuperset(places)

    def forget(self) -> None:
        self._cities.clear()
        self._beside_lays.clear()

    def _gone_after(self, build: Build) -> frozenset[str]:
        """The tiles of which none is left."""
        gone, start = self._gone, self.problem.position.tiles
        left: dict[str, int] = {}
        for hex_id, (tile, _) in dict(build.tiles).items():
            left[tile] = left.get(tile, self.supply[tile]) - 1
            if hex_id in start:
                old = start[hex_id].tile
                left[old] = left.get(old, self.supply[old]) + 1
        for tile, count in left.items():
            if (count <= 0) != (tile in gone):
                gone ^= {tile}
        return gone

    def _on_hex(self, build: Build, hex_id: str, entries: int) -> _HexOffers:
        """Builds with the same lays on the hexes that it depends on share one answer."""
        first = self._on_start.get((hex_id, entries))
        if first is None:
            first = self._on_start[hex_id, entries] = self._fitting(self.blank, hex_id, entries)
        near = first.depends & build.changed
        if not near:
            return first
        further, lays = build.changed ^ near, build.tiles
        if further:
            lays = tuple([lay for lay in lays if HEX_BITS[lay[0]] & near])
        key = hex_id, entries, lays, build.charges
        found = self._beside_lays.get(key)
        if found is None or found.depends & further:
            found = self._fitting(build, hex_id, entries)
            if not found.depends & further:
                self._beside_lays[key] = found
        return found

    def _fitting(self, build: Build, hex_id: str, entries: int) -> _HexOffers:
        tiles = self.reach(build).tiles
        old = tiles.get(hex_id)
        if not reach.lays_up_to(hex_id, old, self.finder.colour, entries):
            return _HexOffers(HEX_BITS[hex_id], 0, [], [], frozenset())
        beyond, depends = self.finder.look_around(hex_id, tiles)
        if build.charges is not None and old is not None:
            cost = build.charges.on(hex_id)
        else:
            cost = reach.lay_cost(hex_id, old)
        asked = hex_id, old, entries, beyond
        if (found := self._offers.get((asked, cost))) is None:
            offers = [(candidate, cost) for candidate in self.finder.candidates(*asked)]
            taken = frozenset([candidate.laid.tile for candidate, _ in offers])
            found = self._offers[asked, cost] = offers, [o for o in offers if o[0].adds], taken
        return _HexOffers(depends, cost, *found)
