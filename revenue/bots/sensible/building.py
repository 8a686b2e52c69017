"""Track and tokens: `advise` one move at a time, plus a liking for track that leads somewhere."""

from collections.abc import Sequence
from functools import cache

from revenue.analysis.advise.appraisal import Appraiser
from revenue.analysis.advise.plans import Plan, Turn
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.position import Position
from revenue.board.rules import MINORS
from revenue.board.tiles import turned
from revenue.bots.sensible.outlook import Seat, earns, equipped, rounds_left
from revenue.game import reach as network
from revenue.game.actions import Action, Lay, Pass, PlaceToken

_BARE_VALUES = {"city": 20, "town": 10}
_MERGER = 80  # what a link is worth that saves a minor from closing with nothing
_FARTHEST = 4  # hexes to a stop that is still worth heading for


def lay(me: Seat, actions: Sequence[Action]) -> Action:
    state, company = me.state, me.state.operating
    position = equipped(state, company)
    appraiser = Appraiser(position)
    base = appraiser.earning(appraiser.start, company).revenue
    reached = _hexes(position, company)
    targets = {place: _value(position, place) for place in HEXES if place not in reached}
    for place in _merger_sites(me, company) - reached:
        targets[place] += _MERGER
    rounds = min(rounds_left(state) + 1, 4)
    opened: dict[object, int] = {frozenset(): 0}

    def score(plan: Plan) -> int:
        change = appraiser.changes(plan)
        if change not in opened:
            new = _hexes(plan.position, company) - reached
            opened[change] = min(sum(targets[place] for place in new), 200)
        gain = appraiser.earning(plan, company).revenue - base
        later = opened[change] + _prospect(plan, targets, company in MINORS)
        return 2 * rounds * gain + (rounds - 1) * later // 2 - plan.cost

    plans = Turn(position, company, 1, False, state).extensions(appraiser.start)
    offered = set(actions)
    scores: dict[Action, int] = {Pass(): 0}
    for plan in plans:
        # One that needs consent is listed as `agreed`, and so left out here.
        if (action := Lay(plan.lays[0].hex, plan.lays[0].laid)) in offered:
            scores[action] = score(plan)
    best = max(scores.values())
    equal = [action for action, points in scores.items() if points == best]
    return equal[me.whim(len(equal), "lay", len(position.tiles))] if best else Pass()


def token(me: Seat, actions: Sequence[Action]) -> Action:
    """Place one where it earns at once, or where it secures a big city while tokens are spare."""
    state, company = me.state, str(me.state.actor)
    position = equipped(state, company)
    base, stranded = earns(position, company), _stranded(me)

    def score(action: Action) -> int:
        if not isinstance(action, PlaceToken):
            return 0
        placed = position.with_token(company, Token(action.hex, action.city or 0))
        gain, value = earns(placed, company) - base, _value(position, action.hex)
        # The fewer tokens and the more rounds are left, the more a city must offer.
        asked = 10 * (6 - state.spare_tokens(company)) if rounds_left(state) > 2 else 0
        saved = any(company in network.connected(placed, minor) for minor in stranded)
        return 2 * gain + value + 10 * bool(HEXES[action.hex].label) + _MERGER * saved - asked - 15

    return max(actions, key=score)


def would_allow(me: Seat, wish: Lay) -> bool:
    """Only a lay that serves the minor as well as any that it could make there itself."""
    board = me.state.board
    minor = network.reserved_for(board, wish.hex)
    if minor is None:
        return True
    position = equipped(me.state, minor)
    own = [option.laid for option in network.legal_lays(board, minor) if option.hex == wish.hex]
    offered = earns(position.with_tile(wish.hex, wish.laid), minor)
    return wish.laid in own and all(
        offered >= earns(position.with_tile(wish.hex, laid), minor) for laid in own
    )


def _stranded(me: Seat) -> list[str]:
    """The bot's minors that are connected to no corporation."""
    return [m for m in me.state.minors(me.number) if not network.connected(me.state.board, m)]


def _merger_sites(me: Seat, company: str) -> set[str]:
    """The cities to build toward, so that the bot's minors can be exchanged."""
    state, partners = me.state, _stranded(me)
    if company in MINORS:
        if company not in partners or state.first_turn:
            return set()
        partners = [*state.corporations, *(partners if not me.corporations() else ())]
    return {city.hex for name in partners if name != company for city in state.tokens(name)}


def _hexes(position: Position, company: str) -> set[str]:
    """Those with track that the company reaches. A bare home is still to be built."""
    nodes = network.reach(position, company).nodes
    return {place for place, index in nodes if position.centres(place)[index].sides}


def _value(position: Position, place: str) -> int:
    centres = position.centres(place)
    if centres and centres[0].sides:
        return position.value(centres[0])
    return _BARE_VALUES.get(HEXES[place].kind, 0) + 10 * bool(HEXES[place].label)


def _prospect(plan: Plan, targets: dict[str, int], yellow_only: bool) -> int:
    """How near the tile's new open ends come to good stops that the company does not reach."""
    assert plan.before is not None
    [option], position = plan.lays, plan.position
    old = network.centres_by_side(option.hex, plan.before.position.tiles.get(option.hex))
    prospects = [0]
    for side in (side for centre in turned(option.laid) for side in centre.sides):
        beyond = HEXES[option.hex].neighbours[side]
        if side in old or beyond is None:
            continue
        track = network.centres_by_side(beyond, position.tiles.get(beyond))
        if opposite(side) in track or (track and yellow_only):
            continue
        near = ((place, far) for place, far in _surroundings(beyond) if place != option.hex)
        pull = max((4 * targets.get(place, 0) // (3 + far) for place, far in near), default=0)
        prospects.append(pull // 2 if track else pull)
    return (max(prospects) + sum(prospects)) // 3


@cache
def _surroundings(start: str) -> tuple[tuple[str, int], ...]:
    """The stops around, each with its distance: 2 a step, and more over rough ground."""
    distances = {start: HEXES[start].terrain // 30}
    for _ in range(_FARTHEST):
        for place, far in list(distances.items()):
            if HEXES[place].colour == "white":
                for other in filter(None, HEXES[place].neighbours):
                    further = far + 2 + HEXES[other].terrain // 30
                    distances[other] = min(further, distances.get(other, further))
    return tuple((place, far) for place, far in distances.items() if HEXES[place].kind != "track")
