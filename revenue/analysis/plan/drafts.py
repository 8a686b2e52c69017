"""Plans in the making, and the moves that carry them on by the rules of sections 7 and 8."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from revenue.analysis.plan.brief import Brief
from revenue.analysis.plan.changes import ANY_SIDE, HEX_BITS, SEVERAL_CITIES, Changes, Choice
from revenue.analysis.plan.tolls import Tolls
from revenue.board.hexes import Token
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
        "_position",
        "_reach",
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
    )
    parent: "Draft | None"
    move: Choice | Token | None
    turn: int  # the one under way, from 0
    tiles: tuple[tuple[str, Laid], ...]  # all that were laid, in order
    tokens: tuple[Token, ...]  # all that were placed, numbered as on the latest tiles
    changed: int  # the hexes of `tiles`, as bits
    built: int  # the moves as bits, whatever their order
    key: int  # see `changes`
    cash: int | None
    tolls: Tolls | None
    total: int  # the revenues of the turns that are over, less all costs
    revenue: int  # of the board as it now is, once that has been priced
    shortfall: int  # how much less than that the first turn earns, if it has other trains
    _position: Position | None
    _reach: reach.Reach | None

    @classmethod
    def blank(cls, brief: Brief) -> "Draft":
        draft = cls()
        draft.parent = draft.move = draft._reach = None
        draft.tiles, draft.tokens = (), ()
        draft.turn = draft.changed = draft.built = draft.key = 0
        draft.total = draft.revenue = draft.shortfall = 0
        draft.cash, draft.tolls, draft._position = brief.cash, brief.tolls, brief.position
        return draft

    def child(self, move: Choice | Token | None) -> "Draft":
        draft = Draft()
        draft.parent, draft.move, draft.turn = self, move, self.turn
        draft._position = draft._reach = None
        draft.tiles, draft.tokens, draft.changed = self.tiles, self.tokens, self.changed
        draft.built, draft.key, draft.cash, draft.tolls = (
            self.built,
            self.key,
            self.cash,
            self.tolls,
        )
        draft.total, draft.revenue, draft.shortfall = self.total, self.revenue, self.shortfall
        return draft

    def line(self) -> list["Draft"]:
        """From the blank draft to this one."""
        return [self] if self.parent is None else [*self.parent.line(), self]

    def steps(self) -> list[Step]:
        return [
            (draft.turn, (move.hex, move.laid) if isinstance(move, Choice) else move)
            for draft in self.line()
            if (move := draft.move) is not None
        ]


class Builder:
    """Makes drafts, and leaves their pricing to others."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self.company = brief, brief.company
        self.changes = Changes(brief.position, brief.company)
        self.switches = SWITCHES[brief.position.rules]
        self.blank = Draft.blank(brief)
        self._used = Counter([laid.tile for laid in brief.position.tiles.values()])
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

    def reached(self, draft: Draft) -> reach.Reach:
        if draft._reach is None:
            # A token goes where the company could pass already, but it is a new start for routes.
            same = draft.move is None or (
                isinstance(draft.move, Token) and not self.switches.reach_by_route
            )
            if same and draft.parent is not None:
                draft._reach = self.reached(draft.parent)
            else:
                draft._reach = reach.reach(self.position(draft), self.company)
        return draft._reach

    def offers(self, draft: Draft, among: int = -1) -> list[Offer]:
        """Every lay that is legal and can be paid for, on the hexes `among`."""
        position = self.position(draft)
        tiles, own = position.tiles, position.companies[self.company].tokens
        entries = self.reached(draft).entries | {t.hex: ANY_SIDE for t in own}
        gone = {tile for tile, used in self._in_use(draft).items() if used >= TILES[tile].count}
        offers: list[Offer] = []
        for hex_id in sorted(entries):
            if not among & HEX_BITS[hex_id] or hex_id in self.brief.barred:
                continue
            choices = self.changes.choices(hex_id, tiles, draft.changed, entries[hex_id])
            if not choices:
                continue
            if draft.tolls is not None and hex_id in tiles:
                cost = draft.tolls.on(hex_id)
            else:
                cost = reach.lay_cost(position, hex_id)
            if draft.cash is None or cost <= draft.cash:
                offers += [(choice, cost) for choice in choices if choice.laid.tile not in gone]
        if self.switches.lay_must_help:
            reached = self.reached(draft)
            return [o for o in offers if reach.helps(position, reached, o[0].hex, o[0].laid)]
        return offers

    def cities(self, draft: Draft) -> tuple[Token, ...]:
        """Where a token may go. That depends on nothing but the usable track and the tokens."""
        if draft.key not in self._cities:
            self._cities[draft.key] = tuple(reach.legal_tokens(self.position(draft), self.company))
        return self._cities[draft.key]

    def lay(self, draft: Draft, choice: Choice, cost: int) -> Draft:
        child, hex_id = draft.child(choice), choice.hex
        child.tiles += ((hex_id, choice.laid),)
        child.changed |= HEX_BITS[hex_id]
        child.built |= choice.name
        child.key |= choice.adds
        child.total -= cost
        if child.cash is not None:
            child.cash -= cost
        if draft.tolls is not None:
            used = self._used[choice.laid.tile] + self._more_in_use(draft, choice.laid.tile)
            child.tolls = draft.tolls.after(hex_id, choice.laid, cost, used)
        if draft.tokens and hex_id in SEVERAL_CITIES:
            moves = city_moves(hex_id, self.position(draft).tiles.get(hex_id), choice.laid)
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
            tiles = self.position(draft).tiles if city.hex in SEVERAL_CITIES else {}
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
        return {hex_id for hex_id, _ in self.reached(draft).nodes}.issuperset(places)

    def forget(self) -> None:
        self._cities.clear()

    def _in_use(self, draft: Draft) -> dict[str, int]:
        used = dict(self._used)
        for tile, change in self._swaps(draft):
            used[tile] = used.get(tile, 0) + change
        return used

    def _more_in_use(self, draft: Draft, tile: str) -> int:
        return sum(change for other, change in self._swaps(draft) if other == tile)

    def _swaps(self, draft: Draft) -> Iterator[tuple[str, int]]:
        """The tiles that the draft has taken from the supply, and those that went back (7.7)."""
        for hex_id, laid in dict(draft.tiles).items():
            yield laid.tile, 1
            if old := self.brief.position.tiles.get(hex_id):
                yield old.tile, -1
