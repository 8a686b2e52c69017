"""Track and tokens: each move's exact gain, plus a liking for track that leads somewhere."""

from collections.abc import Hashable, Sequence

from revenue.board import reach as network
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.position import Position
from revenue.board.rules import MINORS
from revenue.bots.sensible.outlook import (
    Seat,
    deciding,
    equipped,
    rounds_left,
)
from revenue.building.earnings import earns
from revenue.building.heading import Falloff, Heading, stop_value
from revenue.game.actions import Action, Lay, Pass, PlaceToken
from revenue.game.game import Game

_MERGER = 80  # what a link is worth that saves a minor from closing with nothing
_FALLOFF = Falloff(hexes=4, scale=4, offset=3)


def lay(me: Seat, actions: Sequence[Action]) -> Action:
    game, company = me.game, deciding(me.game)
    position = equipped(game, company)
    base, reached = earns(position, company), _hexes(position, company)
    # Track toward a hex that is kept for another player's minor would end there.
    closed = {place for place in HEXES if game.lay_consenter(place) is not None}
    targets = {place: stop_value(position, place) for place in HEXES if place not in reached}
    for place in _merger_sites(me, company) - reached:
        targets[place] += _MERGER
    rounds = min(rounds_left(game) + 1, 4)
    lays = [action for action in actions if isinstance(action, Lay) and not action.agreed]
    beside_closed = game.lays_left > 1 and any(
        not closed.isdisjoint(HEXES[action.hex].neighbours) for action in lays
    )
    heading = Heading(position.tiles, targets, _FALLOFF, upgrades=company not in MINORS)
    effects: dict[Hashable, tuple[int, int]] = {}

    def score(action: Lay) -> int:
        after = position.with_tile(action.hex, action.laid)
        change = action.hex, _shape(after, action.hex)
        if change[1] == _shape(position, action.hex):
            effects[change] = 0, 0
        elif change not in effects:
            new = _hexes(after, company) - reached
            effects[change] = (
                earns(after, company) - base,
                min(sum(map(targets.__getitem__, new)), 200),
            )
        gain, opened = effects[change]
        if beside_closed and not base + gain:
            gain = _after_second_lay(game, after, closed, game.lay_cost(action.hex))
        ahead = heading.attractions(action.hex, action.laid, closed, ignored=action.hex)
        later = opened + (max(ahead, default=0) + sum(ahead)) // 3
        return 2 * rounds * gain + (rounds - 1) * later // 2 - game.lay_cost(action.hex)

    scores: dict[Action, int] = {Pass(): 0}
    scores |= {action: score(action) for action in lays}
    best = max(scores.values())
    equal = [action for action, points in scores.items() if points == best]
    return equal[me.whim(len(equal), "lay", len(position.tiles))] if best else Pass()


def token(me: Seat, actions: Sequence[Action]) -> Action:
    """Place one where it earns at once, or where it secures a big city while tokens are spare."""
    game, company = me.game, deciding(me.game)
    position = equipped(game, company)
    base, stranded = earns(position, company), _stranded(me)

    def score(action: Action) -> int:
        if not isinstance(action, PlaceToken):
            return 0
        placed = position.with_token(company, Token(action.hex, action.city or 0))
        gain, value = earns(placed, company) - base, stop_value(position, action.hex)
        # The fewer tokens and the more rounds are left, the more a city must offer.
        asked = 10 * (6 - game.company(company).spare_tokens) if rounds_left(game) > 2 else 0
        saved = any(company in network.connected(placed, minor) for minor in stranded)
        extras = (10 if HEXES[action.hex].label else 0) + (_MERGER if saved else 0)
        return 2 * gain + value + extras - asked - 15

    return max(actions, key=score)


def would_allow(me: Seat, wish: Lay) -> bool:
    """Only a lay that serves the minor as well as any that it could make there itself."""
    board = me.game.position()
    minor = network.reserved_for(board, wish.hex)
    if minor is None:
        return True
    position = equipped(me.game, minor)
    own = [option.laid for option in network.legal_lays(board, minor) if option.hex == wish.hex]
    offered = earns(position.with_tile(wish.hex, wish.laid), minor)
    return wish.laid in own and all(
        offered >= earns(position.with_tile(wish.hex, laid), minor) for laid in own
    )


def _stranded(me: Seat) -> list[str]:
    """The bot's minors that are connected to no corporation."""
    return [m for m in me.player.minors if not network.connected(me.game.position(), m)]


def _merger_sites(me: Seat, company: str) -> set[str]:
    """The cities to build toward, so that the bot's minors can be exchanged."""
    game, partners = me.game, _stranded(me)
    if company in MINORS:
        if company not in partners or game.first_turn:
            return set()
        partners = [*game.corporations, *(partners if not me.corporations() else ())]
    return {city.hex for name in partners if name != company for city in game.company(name).tokens}


def _hexes(position: Position, company: str) -> set[str]:
    """Those with track that the company reaches. A bare home is still to be built."""
    nodes = network.reach(position, company).nodes
    return {place for place, index in nodes if position.centres(place)[index].sides}


def _after_second_lay(game: Game, position: Position, closed: set[str], spent: int) -> int:
    """The most that a minor earns in its first turn, once it has laid one tile."""
    minor = deciding(game)
    seconds = (
        earns(position.with_tile(second.hex, second.laid), minor)
        for second in network.legal_lays(position, minor)
        if second.hex not in closed and spent + second.cost <= game.company(minor).cash
    )
    return max(seconds, default=0)


def _shape(position: Position, place: str) -> Hashable:
    """All that a route can notice of a hex: no route leaves by a side that meets no track."""
    centres, tiles = position.centres(place), position.tiles
    if len(centres) != 1:
        return centres or None
    [centre] = centres
    sides = tuple(
        side
        for side in centre.sides
        if (other := HEXES[place].neighbours[side])
        and opposite(side) in network.centres_by_side(other, tiles.get(other))
    )
    if centre.kind == "track" and len(sides) < 2:
        return None  # a route cannot end here
    return sides, centre.values, centre.slots
