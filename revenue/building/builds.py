"""Lines of lays and tokens, and the moves that carry them on by the rules of sections 7 and 8.

This lists what `reach.legal_lays` does, from the same parts, but keeps its answers hex by hex.
"""

from collections.abc import Hashable, Iterable, Sequence
from math import inf

from msgspec import Struct, structs

from revenue.board import reach
from revenue.board.hexes import HEXES, Token
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.reach import ALL_SIDES, SEVERAL_CITIES, Reach, Tiles
from revenue.board.switches import SWITCHES
from revenue.board.tiles import Laid
from revenue.building.lays import Candidate, LayFinder, hexes_in, packed
from revenue.building.problem import Problem
from revenue.building.surroundings import HEX_BITS, NEAR, Beyond, Surroundings, look_around
from revenue.game.charges import Charges
from revenue.routes.variations import Variation

_MOST_KEPT = 20_000  # lists of offers, at some 400 bytes each
_SEVERAL_CITIES = sum(HEX_BITS[hex_id] for hex_id in SEVERAL_CITIES)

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
    track: int = 0  # of the whole board; see `surroundings`
    supply: int = 0  # see `lays`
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
            (build.turn, move.lay if isinstance(move, Candidate) else move)
            for build in self.line()
            if (move := build.move) is not None
        ]


class _Gain(Struct, gc=False):
    """What a tile would bring within reach on the starting board, if it were reached itself."""

    entries: list[tuple[str, int]]  # as in `Reach`
    slot: bool  # for a token


class Builder:
    """Adds legal moves to builds. `RevenueCache` says what they earn."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.company = problem, problem.company
        self.finder = LayFinder(problem.position, problem.company)
        self.switches = SWITCHES[problem.position.rules]
        tiles, colour = problem.position.tiles, self.finder.colour
        self.supply = reach.supply(tiles)  # at the start
        self.blank = Build(
            track=self.finder.track,
            supply=packed(self.supply),
            cash=problem.cash,
            charges=problem.charges,
        )
        done = [h for h, old in tiles.items() if not reach.lays_up_to(h, old, colour, ALL_SIDES)]
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in problem.barred.union(done))
        self._start = self.reach(self.blank)
        self._start_sides = self._start.lay_sides()
        self._gains: dict[tuple[str, Laid], _Gain] = {}
        self._around: dict[str, Surroundings] = {}
        self._fitting: dict[Hashable, list[Candidate]] = {}
        self._offers: dict[Hashable, list[Candidate]] = {}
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

    def offers(self, build: Build, among: int = -1, useful: bool = False) -> list[Candidate]:
        """Every lay that is legal and can be paid for, on the hexes `among`.

        With `useful`, only those that add something for a route to use.
        """
        # Every beam asks again, and so does each order of the same lays and a token.
        tokens = () if self._adds_up(build) else build.tokens
        asked = build.tiles, tokens, build.cash, among, useful
        offers = self._offers.get(asked)
        if offers is None:
            if len(self._offers) > _MOST_KEPT:
                self._offers.clear()
            offers = self._offers[asked] = self._find_offers(build, among, useful)
        return offers

    def _find_offers(self, build: Build, among: int, useful: bool) -> list[Candidate]:
        tiles, sides = self._board(build)
        track, charges = build.track, build.charges
        offers: list[Candidate] = []
        for hex_id in filter(sides.__contains__, hexes_in(among & self._allowed)):
            around = self._around.get(hex_id)
            if around is None:
                around = self._around[hex_id] = look_around(hex_id, self.blank.track)
            asked = around.on(track), tiles.get(hex_id), sides[hex_id], charges
            fitting = self._fitting.get(asked)
            if fitting is None:
                fitting = self._fitting[asked] = self._candidates(*asked)
            offers += fitting
        supply, cash = build.supply, inf if build.cash is None else build.cash
        offers = [
            lay
            for lay in offers
            if (lay.adds or not useful) and supply & lay.needs and lay.cost <= cash
        ]
        if self.switches.lay_must_help:
            reached = self.reach(build)
            return [lay for lay in offers if reached.helps(lay.hex, lay.laid)]
        return offers

    def lays(self, build: Build, among: int = -1, useful: bool = False) -> list[Build]:
        """The build with each of its `offers`."""
        return [self.lay(build, offer) for offer in self.offers(build, among, useful)]

    def cities(self, build: Build) -> tuple[Token, ...]:
        """Where a token may go. That depends on nothing but the usable track and the tokens."""
        if build.key not in self._cities:
            self._cities[build.key] = tuple(self.reach(build).token_cities())
        return self._cities[build.key]

    def may_open(self, build: Build, candidate: Candidate) -> bool:
        """Whether a lay could bring another city slot within reach."""
        if candidate.hex in SEVERAL_CITIES:
            return True  # a token may even come back there (7.10)
        if not self._adds_up(build):
            return self.reach(build).spare_tokens > 0
        spare = self._start.spare_tokens > len(build.tokens)
        return spare and self._gain(candidate.lay).slot

    def lay(self, build: Build, candidate: Candidate, waiting: tuple[int, ...] = ()) -> Build:
        child, hex_id, cost = build.child(candidate), candidate.hex, candidate.cost
        child.tiles += (candidate.lay,)
        child.changed |= HEX_BITS[hex_id]
        child.built |= candidate.bit
        child.key |= candidate.adds
        child.track |= candidate.track
        child.supply -= candidate.takes
        child.waiting = waiting
        child.total -= cost
        if child.cash is not None:
            child.cash -= cost
        if build.charges is not None and (cost or build.charges.copies):
            child.charges = build.charges.after(
                self.reach(build).tiles, hex_id, candidate.laid, cost
            )
        if build.tokens and hex_id in SEVERAL_CITIES:
            moves = city_moves(hex_id, candidate.old, candidate.laid)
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
        for candidate in self.offers(build, HEX_BITS[move[0]]):
            if candidate.laid == move[1]:
                return self.lay(build, candidate)
        return None

    def reaches(self, build: Build, places: Sequence[str]) -> bool:
        if not places:
            return True
        return {hex_id for hex_id, _ in self.reach(build).nodes}.issuperset(places)

    def forget(self) -> None:
        self._cities.clear()
        self._around.clear()
        self._fitting.clear()

    def _adds_up(self, build: Build) -> bool:
        """Whether the build reaches just what the start does, and the `_Gain` of each of its lays.

        A tile with one centre is reached as soon as it is laid. So every way runs on old track
        from a token or from one of those tiles. A new token stands where the company could pass.
        """
        return not (self.switches.reach_by_route or build.changed & _SEVERAL_CITIES)

    def _board(self, build: Build) -> tuple[Tiles, dict[str, int]]:
        """The tiles, and on which sides of each hex a new one may start."""
        if not self._adds_up(build):
            reached = self.reach(build)
            return reached.tiles, reached.lay_sides()
        tiles, sides = dict(self._start.tiles), self._start_sides.copy()
        for lay in build.tiles:
            tiles[lay[0]] = lay[1]
            for hex_id, entries in self._gain(lay).entries:
                sides[hex_id] = sides.get(hex_id, 0) | entries
        return tiles, sides

    def _gain(self, lay: tuple[str, Laid]) -> _Gain:
        gain = self._gains.get(lay)
        if gain is None:
            after = structs.replace(self._start, entries={}).with_tile(*lay)
            entries = list(after.entries.items())
            places = [lay, *after.nodes - self._start.nodes]
            city = any(HEXES[hex_id].kind == "city" for hex_id, _ in places)
            slot = city and tuple(after.token_cities()) != self.cities(self.blank)
            gain = self._gains[lay] = _Gain(entries, slot)
        return gain

    def _candidates(
        self, beyond: Beyond, old: Laid | None, entries: int, charges: Charges | None
    ) -> list[Candidate]:
        hex_id = beyond.hex
        cost = reach.lay_cost(hex_id, old) if charges is None or old is None else charges.on(hex_id)
        return self.finder.candidates(beyond, old, entries, cost)
