"""What track is worth beyond the planner's turns: links for mergers, and ways to distant cities."""

from heapq import heappop, heappush
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import HEXES, place_label
from revenue.board.rules import MINORS, PHASES
from revenue.board.tiles import turned
from revenue.building.earnings import Board, board_of
from revenue.game.actions import Lay
from revenue.game.game import Game

_PARTNER = 140  # what a link between two of the bot's own companies is worth, as revenue
_RESCUE = 180  # and one that saves a minor from closing with nothing
_OPENING = 100  # the percent of their value that counts for stops newly reached
_NEARNESS = (100, 58, 33, 17, 7)  # the percent of all that which counts with so many lays to go
_REDS = [place for place in HEXES.values() if place.kind == "offboard"]


class _Goal(NamedTuple):
    place: str
    worth: int
    merger: bool
    nodes: set[reach.Node]  # joining any of these gets there
    ends: list[str]  # the hexes into which their track points


class Frontier:
    """The open ends of a company's track, and what lies within a few tiles of them."""

    def __init__(self, game: Game, builder: str, barred: frozenset[str]) -> None:
        self._position, self._barred = game.position(), barred
        self._upgrades = builder not in MINORS and game.phase != "2"
        board = board_of(self._position)
        self._mine = board.reach(builder)
        self._ends = _open_ends(self._mine)
        self._goals = _goals(game, board, builder)
        self._lays: dict[str, list[int]] = {}
        self._before = self._potential(self._distances(self._ends, []))

    def gain(self, lay: Lay) -> int:
        return self._potential(self._after(lay)) - self._before

    def text(self, lay: Lay) -> str:
        before, after = self._distances(self._ends, []), self._after(lay)
        nearer = [
            (g, now) for g, then, now in zip(self._goals, before, after, strict=True) if now < then
        ]
        if not nearer:
            return ""
        goal, lays = max(nearer, key=lambda pair: pair[0].worth * _NEARNESS[pair[1]])
        how = f"comes within {lays} tile{'s' if lays > 1 else ''} of" if lays else "joins"
        why = ", which a merger needs" if goal.merger else ""
        return f" It {how} the track to {place_label(goal.place)}{why}."

    def _after(self, lay: Lay) -> list[int]:
        tiles = self._position.tiles
        ends, joined = [end for end in self._ends if end != lay.hex], []
        entered = self._mine.entries.get(lay.hex, 0)
        for index, centre in enumerate(turned(lay.laid)):
            if (lay.hex, index) in self._mine.nodes or any(entered >> s & 1 for s in centre.sides):
                for other, entry in reach.exits(lay.hex, lay.laid, index):
                    if (met := reach.centres_by_side(other, tiles.get(other)).get(entry)) is None:
                        ends.append(other)
                    else:
                        joined.append((other, met))
        return self._distances(ends, joined)

    def _distances(self, ends: list[str], joined: list[reach.Node]) -> list[int]:
        """The lays to each goal."""
        rows = [self._from(end) for end in ends]
        nearest = map(min, zip(*rows, [len(_NEARNESS)] * len(self._goals), strict=True))
        return [
            lays if goal.nodes.isdisjoint(joined) else 0
            for goal, lays in zip(self._goals, nearest, strict=True)
        ]

    def _potential(self, distances: list[int]) -> int:
        """Track serves one goal fully, and others in part."""
        pulls = (
            goal.worth * _NEARNESS[lays]
            for goal, lays in zip(self._goals, distances, strict=True)
            if lays < len(_NEARNESS)
        )
        return sum(pull >> rank for rank, pull in enumerate(sorted(pulls, reverse=True))) // 100

    def _from(self, start: str) -> list[int]:
        if start not in self._lays:
            found, queue = {}, [(self._effort(start), start)]
            while queue:
                lays, place = heappop(queue)
                if place not in found and lays < len(_NEARNESS):
                    found[place] = lays
                    for other in filter(None, HEXES[place].neighbours):
                        if other not in found:
                            heappush(queue, (lays + self._effort(other), other))
            far = len(_NEARNESS)
            self._lays[start] = [
                min([found.get(end, far) for end in goal.ends], default=far) for goal in self._goals
            ]
        return self._lays[start]

    def _effort(self, hex_id: str) -> int:
        """In lays; rough ground counts as more than one."""
        place = HEXES[hex_id]
        built = hex_id in self._position.tiles or place.colour == "yellow"
        if (
            place.colour in ("red", "blue")
            or hex_id in self._barred
            or (built and not self._upgrades)
        ):
            return len(_NEARNESS)
        return 1 if built else 1 + place.terrain // 60


def _open_ends(reached: reach.Reach) -> list[str]:
    """The hexes at which the company's track points without meeting any."""
    entries, tiles = reached.entries, reached.tiles
    return [h for h, sides in entries.items() if sides & ~reach.side_bits(h, tiles.get(h))]


def _goals(game: Game, board: Board, builder: str) -> list[_Goal]:
    position, mine = board.position, board.reach(builder).nodes
    reached = {hex_id for hex_id, _ in mine}
    mergers = _mergers(game, board, builder)
    opening = _OPENING if builder not in MINORS and PHASES[game.phase].late else _OPENING // 2
    goals: dict[frozenset[reach.Node], _Goal] = {}
    for name, company in position.companies.items():
        theirs = board.reach(name)
        new = theirs.nodes - mine
        if (
            not new
            or not company.tokens
            or (name not in mergers and not mine.isdisjoint(company.tokens))
        ):
            continue
        values = sorted(position.value(position.centres(h)[i]) for h, i in new if h not in reached)
        worth = mergers.get(name, 0) + sum(values[-3:]) * opening // 100
        joinable = {node for node in new if HEXES[node[0]].colour not in ("red", "blue")}
        ends = _open_ends(theirs) + [
            h for h, i in company.tokens if not position.centres(h)[i].sides
        ]
        goal = _Goal(company.tokens[0].hex, worth, name in mergers, joinable, ends)
        if worth > goals.setdefault(frozenset(new), goal).worth:
            goals[frozenset(new)] = goal
    for red in _REDS:
        if red.id not in reached:
            ends = [end for side in red.centres[0].sides if (end := red.neighbours[side])]
            worth = red.centres[0].values[1] * opening // 100
            goals[frozenset([(red.id, 0)])] = _Goal(red.id, worth, False, {(red.id, 0)}, ends)
    return list(goals.values())


def _mergers(game: Game, board: Board, builder: str) -> dict[str, int]:
    """The companies that the builder should be joined to, each with what that is worth."""
    me = game.company(builder).president
    stocked = [n for n, c in game.corporations.items() if c.treasury_shares or c.pool_shares]

    def stranded(minor: str) -> bool:
        return not any(name in stocked for name in board.links(minor))

    if builder not in MINORS:
        apart = [m for m in me.minors if builder in stocked and builder not in board.links(m)]
        return {minor: _RESCUE if stranded(minor) else _PARTNER // 2 for minor in apart}
    own = (*me.presidencies, *(() if PHASES[game.phase].late else me.minors))
    linked, wanted = board.links(builder), {}
    partner = _PARTNER // (1 + sum(name in linked for name in own))
    rescue = stranded(builder) * (_RESCUE if game.round.set_number > 2 else _RESCUE // 2)
    for name in game.companies:
        worth = partner * (name in own) + rescue * (name in stocked)
        if worth and name != builder and name not in linked and (name in MINORS or name in stocked):
            wanted[name] = worth
    return wanted
