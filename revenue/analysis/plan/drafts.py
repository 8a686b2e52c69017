"""Plans in the making, and the moves that carry them on by the rules of sections 7 and 8."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct

from revenue.analysis.plan.brief import Brief
from revenue.analysis.plan.changes import (
    HEX_BITS,
    NEAR,
    SEVERAL_CITIES,
    Changes,
    Choice,
    Tiles,
    fitting,
)
from revenue.analysis.plan.ground import Ground
from revenue.analysis.plan.tolls import Tolls
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.switches import SWITCHES
from revenue.board.tiles import TILES, Laid
from revenue.game import reach

Offer = tuple[Choice, int]  # a legal lay and its cost
Step = tuple[int, tuple[str, Laid] | Token]  # a turn, from 0, and a lay or a token in it


class Draft:
    """The first moves of a plan. Each draft is its parent with one move more, or a turn on."""

    __slots__ = (
        "_ground",
        "_position",
        "built",
        "cash",
        "changed",
        "key",
        "move",
        "parent",
        "revenue",
        "shortfall",
        "tiles",
        "tokens",
        "tolls",
        "total",
        "turn",
        "waiting",
    )
    parent: "Draft | None"
    move: Choice | Token | None
    turn: int  # the one under way, from 0
    tiles: tuple[tuple[str, Laid], ...]  # all that were laid, in order
    tokens: tuple[Token, ...]  # all that were placed, numbered as on the latest tiles
    changed: int  # the hexes of `tiles`, as bits
    built: int  # the moves as bits, whatever their order
    key: int  # see `changes`
    waiting: tuple[int, ...]  # see `idle`
    cash: int | None
    tolls: Tolls | None
    total: int  # the revenues of the turns that are over, less all costs
    revenue: int  # of the board as it now is, once that has been priced
    shortfall: int  # how much less than that the first turn earns, if it has other trains
    _position: Position | None
    _ground: Ground | None

    @classmethod
    def blank(cls, brief: Brief) -> "Draft":
        draft = cls()
        draft.parent = draft.move = draft._ground = None
        draft.tiles = draft.tokens = draft.waiting = ()
        draft.turn = draft.changed = draft.built = draft.key = 0
        draft.total = draft.revenue = draft.shortfall = 0
        draft.cash, draft.tolls, draft._position = brief.cash, brief.tolls, brief.position
        return draft

    def child(self, move: Choice | Token | None) -> "Draft":
        draft = Draft()
        draft.parent, draft.move, draft.turn = self, move, self.turn
        draft._position = draft._ground = None
        draft.tiles, draft.tokens, draft.changed = self.tiles, self.tokens, self.changed
        draft.built, draft.key, draft.waiting = self.built, self.key, self.waiting
        draft.cash, draft.tolls = self.cash, self.tolls
        draft.total, draft.revenue, draft.shortfall = self.total, self.revenue, self.shortfall
        return draft

    def line(self) -> list["Draft"]:
        """From the blank draft to this one."""
        return [self] if self.parent is None else [*self.parent.line(), self]

    def surroundings(self) -> int:
        """The hexes of its lays and those around them, as bits."""
        hexes = 0
        for hex_id, _ in self.tiles:
            hexes |= NEAR[hex_id]
        return hexes

    def steps(self) -> list[Step]:
        return [
            (draft.turn, (move.hex, move.laid) if isinstance(move, Choice) else move)
            for draft in self.line()
            if (move := draft.move) is not None
        ]


class _Spot(Struct, gc=False):
    """The lays that fit one hex, whatever the supply."""

    seen: int  # the hexes on which they depend
    cost: int
    offers: list[Offer]
    useful: list[Offer]


class Builder:
    """Makes drafts, and leaves their pricing to others."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self.company = brief, brief.company
        self.changes = Changes(brief.position, brief.company)
        self.switches = SWITCHES[brief.position.rules]
        self.blank = Draft.blank(brief)
        self.used = Counter([laid.tile for laid in brief.position.tiles.values()])
        self._gone_at_start = {t for t, used in self.used.items() if used >= TILES[t].count}
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in brief.barred)
        self._spots: dict[tuple[str, int], _Spot] = {}  # on the starting board, by hex and entries
        self._offers: dict[Hashable, tuple[list[Offer], list[Offer]]] = {}
        self._cities: dict[int, tuple[Token, ...]] = {}

    def position(self, draft: Draft) -> Position:
        if draft._position is None:
            assert draft.parent is not None
            position, move = self.position(draft.parent), draft.move
            if isinstance(move, Choice):
                position = position.with_tile(move.hex, move.laid)
            elif move is not None:
                position = position.with_token(self.company, move)
            draft._position = position
        return draft._position

    def ground(self, draft: Draft) -> Ground:
        if draft._ground is None:
            parent, move = draft.parent, draft.move
            if parent is not None and move is None:
                draft._ground = self.ground(parent)
            elif parent is None or move is None or self._is_far_reaching(move):
                draft._ground = Ground.of(self.position(draft), self.company)
            elif isinstance(move, Choice):
                draft._ground = self.ground(parent).with_tile(move.hex, move.laid)
            else:
                draft._ground = self.ground(parent).with_token(move)
        return draft._ground

    def offers(self, draft: Draft, among: int = -1, useful: bool = False) -> list[Offer]:
        """Every lay that is legal and can be paid for, on the hexes `among`.

        With `useful`, only those that add something for a route to use.
        """
        ground, changed, cash = self.ground(draft), draft.changed, draft.cash
        among &= self._allowed
        offers: list[Offer] = []
        tiles, colour = ground.tiles, self.changes.colour
        for hex_id in sorted([h for h in ground.entries if among & HEX_BITS[h]]):
            if fitting(hex_id, tiles.get(hex_id), colour):
                spot = self._spots.get((hex_id, entries := ground.entries[hex_id]))
                if spot is None or spot.seen & changed:
                    spot = self._spot(draft, tiles, hex_id, entries)
                if cash is None or spot.cost <= cash:
                    offers += spot.useful if useful else spot.offers
        if offers and (gone := self._gone(draft)):
            offers = [offer for offer in offers if offer[0].laid.tile not in gone]
        if self.switches.lay_must_help:
            position, reached = self.position(draft), reach.Reach(ground.nodes, ground.entries)
            return [o for o in offers if reach.helps(position, reached, o[0].hex, o[0].laid)]
        return offers

    def cities(self, draft: Draft) -> tuple[Token, ...]:
        """Where a token may go. That depends on nothing but the usable track and the tokens."""
        if draft.key not in self._cities:
            self._cities[draft.key] = self.ground(draft).cities()
        return self._cities[draft.key]

    def may_open(self, draft: Draft, choice: Choice) -> bool:
        """Whether a lay could bring another city slot within reach."""
        ground = self.ground(draft)
        if ground.spare <= 0:
            return choice.hex in SEVERAL_CITIES  # where a token may come back (7.10)
        if HEXES[choice.hex].kind == "city" or self.switches.reach_by_route:
            return True
        for side in choice.links:
            other = HEXES[choice.hex].neighbours[side]
            assert other is not None
            centre = reach.centres_by_side(other, ground.tiles.get(other))[opposite(side)]
            if (other, centre) not in ground.nodes:
                return True
        return False

    def lay(self, draft: Draft, choice: Choice, cost: int) -> Draft:
        child, hex_id = draft.child(choice), choice.hex
        child.tiles += ((hex_id, choice.laid),)
        child.changed |= HEX_BITS[hex_id]
        child.built |= choice.name
        child.waiting = ()  # it is for `idle` to say which zones are still waiting
        child.key |= choice.adds
        child.total -= cost
        if child.cash is not None:
            child.cash -= cost
        if draft.tolls is not None and (cost or draft.tolls.copies):
            used = self.used[choice.laid.tile] + self._more_in_use(draft).get(choice.laid.tile, 0)
            child.tolls = draft.tolls.after(hex_id, choice.laid, cost, used)
        if draft.tokens and hex_id in SEVERAL_CITIES:
            moves = city_moves(hex_id, self.ground(draft).tiles.get(hex_id), choice.laid)
            assert moves is not None
            child.tokens = tuple(
                Token(hex_id, moves[city.city]) if city.hex == hex_id else city
                for city in draft.tokens
            )
        return child

    def place(self, draft: Draft, city: Token) -> Draft:
        child, bit = draft.child(city), self.token_bits(draft, (city,))
        child.tokens += (city,)
        child.built |= self.changes.names[bit]
        child.key |= bit
        return child

    def token_bits(self, draft: Draft, cities: Iterable[Token]) -> int:
        bits = 0
        for city in cities:
            tiles = self.ground(draft).tiles if city.hex in SEVERAL_CITIES else {}
            bits |= self.changes.token_bit(city, tiles)
        return bits

    def end_turn(self, draft: Draft) -> Draft:
        """The draft must have been priced."""
        child, earned = draft.child(None), draft.revenue - draft.shortfall
        child.turn, child.total, child.shortfall = draft.turn + 1, draft.total + earned, 0
        if child.cash is not None and self.brief.saves:
            child.cash += earned // 2
        return child

    def take(self, draft: Draft, move: tuple[str, Laid] | Token) -> Draft | None:
        """The draft with one given move more, if that is legal."""
        if isinstance(move, Token):
            return self.place(draft, move) if move in self.cities(draft) else None
        for choice, cost in self.offers(draft, HEX_BITS[move[0]]):
            if choice.laid == move[1]:
                return self.lay(draft, choice, cost)
        return None

    def reaches(self, draft: Draft, places: Sequence[str]) -> bool:
        if not places:
            return True
        return {hex_id for hex_id, _ in self.ground(draft).nodes}.issuperset(places)

    def forget(self) -> None:
        self._cities.clear()
        self.changes.forget()

    def _is_far_reaching(self, move: Choice | Token) -> bool:
        """Whether a move may number cities anew, or change which ways are legal routes (7.2)."""
        renumbers = move.hex in SEVERAL_CITIES and isinstance(move, Choice)
        return renumbers or self.switches.reach_by_route

    def _spot(self, draft: Draft, tiles: Tiles, hex_id: str, entries: int) -> _Spot:
        beyond, seen = self.changes.surroundings(hex_id, tiles, draft.tiles, draft.changed)
        if draft.tolls is not None and hex_id in tiles:
            cost = draft.tolls.on(hex_id)
        else:
            board = draft if draft.changed & HEX_BITS[hex_id] else self.blank
            cost = HEXES[hex_id].terrain and reach.lay_cost(self.position(board), hex_id)
        asked = hex_id, tiles.get(hex_id), entries, beyond
        if (both := self._offers.get((asked, cost))) is None:
            offers = [(choice, cost) for choice in self.changes.choices(*asked)]
            both = self._offers[asked, cost] = offers, [o for o in offers if o[0].adds]
        spot = _Spot(seen, cost, *both)
        if not seen & draft.changed:
            self._spots[hex_id, entries] = spot
        return spot

    def _gone(self, draft: Draft) -> set[str]:
        """The tiles of which none is left (7.7)."""
        gone = set(self._gone_at_start)
        for tile, more in self._more_in_use(draft).items():
            (gone.add if self.used[tile] + more >= TILES[tile].count else gone.discard)(tile)
        return gone

    def _more_in_use(self, draft: Draft) -> dict[str, int]:
        more: dict[str, int] = {}
        for hex_id, laid in dict(draft.tiles).items():
            more[laid.tile] = more.get(laid.tile, 0) + 1
            if old := self.brief.position.tiles.get(hex_id):
                more[old.tile] = more.get(old.tile, 0) - 1
        return more
