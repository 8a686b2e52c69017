"""Laying track (section 7)."""

from collections.abc import Iterator
from functools import cache

from revenue.board import reach as network
from revenue.board.lays import city_moves, colour_allowed, next_tiles, stays_on_map
from revenue.board.rules import MINORS
from revenue.board.tiles import TILES, Laid
from revenue.errors import IllegalAction
from revenue.game import events
from revenue.game.actions import BANK, Action, Lay, Pass
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step, any_of, go_to
from revenue.storage.reading import either
from revenue.text import Message


def cost(state: State, hex_id: str) -> int:
    """What the next tile on a hex costs (7.8)."""
    old = state.board.tiles.get(hex_id)
    if old is not None and state.rules.charge_on_copy:
        return state.charges.get((old.tile, state.copies[hex_id]), 0)
    return network.lay_cost(hex_id, old)


def consenter(state: State, hex_id: str) -> int | None:
    """The other player who must agree before the operating company lays on a hex (7.9)."""
    minor = network.reserved_for(state.board, hex_id)
    if minor is None or state.rules.consent_assumed or state.rules.keeps_score:
        return None
    owner = state.presidents[minor]
    return None if owner == state.presidents[state.operating] else owner


_lay = cache(Lay)  # the same few thousand are listed again and again


def _affordable(state: State) -> Iterator[tuple[str, list[Laid]]]:
    for hex_id, lays in network.lays_by_hex(state.board, state.operating):
        if cost(state, hex_id) <= state.cash[state.operating]:
            yield hex_id, lays


def lays_left(state: State) -> int:
    return (2 if state.first_turn and state.operating in MINORS else 1) - state.lays


def _waits(state: State) -> bool:
    return lays_left(state) > 0 and (state.rules.idle_waits or any_of(_affordable(state)))


def _choices(state: State) -> Iterator[Action]:
    for hex_id, lays in _affordable(state):
        agreed = consenter(state, hex_id) is not None
        for laid in lays:
            yield _lay(hex_id, laid, agreed)
    yield Pass()


def _check_fit(state: State, lay: Lay) -> None:
    board, company, tile = state.board, state.operating, lay.laid.tile
    old, where = board.tiles.get(lay.hex), Message("{:place}", lay.hex)
    fitting = next_tiles(lay.hex, old)
    if tile not in fitting:
        takes = f"tile {either(fitting)}, not {tile}" if fitting else "no more tiles"
        rule = "7.5" if old or TILES[tile].colour != "yellow" else "7.4" if fitting else "7.6"
        raise IllegalAction(rule, "{} takes {}", where, takes)
    if not colour_allowed(tile, network.newest_colour(board, company)):
        if company in MINORS:
            raise IllegalAction("7.1", "a minor lays only yellow tiles")
        raise IllegalAction("7.5", f"phase {board.phase} has no {TILES[tile].colour} tiles")
    if city_moves(lay.hex, old, lay.laid) is None:
        raise IllegalAction("7.5", "{} does not keep the track of {}", lay.laid, where)
    if not stays_on_map(lay.hex, lay.laid):
        fault = "would lead off the map, or into a blank side of a red or blue hex"
        raise IllegalAction("7.6", "{} on {} {}", lay.laid, where, fault)
    reached = network.reach(board, company)
    if not reached.touches(lay.hex, lay.laid):
        why = network.why_unreached(board, company, lay.hex)
        missed = "{:company} would not reach {} on {}{}"
        raise IllegalAction("7.3", missed, company, lay.laid, where, why)
    if state.rules.lay_must_help and not reached.helps(lay.hex, lay.laid):
        idle = "{} on {} would neither lengthen a route of {:company} nor raise what one pays"
        raise IllegalAction("7.3", idle, lay.laid, where, company)


def _pick_copy(state: State, move: Move, tile: str) -> int:
    laid = {state.copies[hex_id] for hex_id, old in state.board.tiles.items() if old.tile == tile}
    free = [number for number in range(TILES[tile].count) if number not in laid]
    if not free:
        raise IllegalAction("7.7", f"no tile {tile} is left")
    if move.copy is None:
        move.copy = min(free, key=lambda number: state.charges.get((tile, number), 0))
    elif move.copy not in free:
        raise IllegalAction("7.7", f"copy {move.copy} of tile {tile} is not in the supply")
    return move.copy


def _play(state: State, move: Move) -> None:
    lay, company = move.action, state.operating
    if not isinstance(lay, Lay):
        state.record(events.Passed(company, "track", state.lays > 0))
        state.step = "token"
        return
    _check_fit(state, lay)
    piece = lay.laid.tile, _pick_copy(state, move, lay.laid.tile)
    price = cost(state, lay.hex)
    if price > state.cash[company]:
        short = Message("{:company} has {}", company, state.cash[company])
        raise IllegalAction("7.8", "a tile on {:place} costs {}, and {}", lay.hex, price, short)
    owner = consenter(state, lay.hex)
    if owner is not None and not lay.agreed:
        kept = Message(
            "{:place} is reserved for minor {}", lay.hex, network.reserved_for(state.board, lay.hex)
        )
        raise IllegalAction("7.9", "{}; add 'agreed' if {} consents", kept, state.label(owner))
    state.pay(company, BANK, price, "tile", company)
    if state.rules.charge_on_copy and (charge := network.upgrade_charge(price)):
        state.charges = {**state.charges, piece: state.charges.get(piece, 0) + charge}
    state.board = network.after_lay(state.board, company, lay.hex, lay.laid)
    state.copies = {**state.copies, lay.hex: piece[1]}
    state.token_tests = {}
    state.lays += 1
    state.record(events.TileLaid(company, lay.hex, lay.laid, price))


STEP = Step("6.2", "lay track or pass", (Lay, Pass), _waits, _choices, _play, go_to("token"))
