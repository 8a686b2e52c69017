"""Exchanging a minor, and the step that decides about its token (5.13, 5.14, 12.3 to 12.5)."""

from collections.abc import Iterator

from revenue.board import reach
from revenue.board.hexes import Token
from revenue.board.names import token_text
from revenue.errors import IllegalAction
from revenue.game import depot, events, shares
from revenue.game.actions import POOL, TREASURY, Action, Exchange, Pass, PlaceToken
from revenue.game.move import TOKEN_QUESTION, Move
from revenue.game.state import Merger, State
from revenue.game.steps import discard, token
from revenue.game.steps.step import NEXT_TURN, Step, go_to


def _sources(state: State, corporation: str) -> list[str | None]:
    """Where the share for a minor may come from. None stands for getting no share."""
    stocked: list[str | None] = [s for s in (TREASURY, POOL) if state.shares(s, corporation)]
    if state.round == "final exchange":
        return stocked[:1] or ([] if state.rules.close_by_pass else [None])
    if state.corporations[corporation].operated:
        return []
    return [source for source in stocked if source == TREASURY or state.rules.exchange_from_pool]


def partners(state: State, minor: str) -> list[str]:
    """The corporations that a minor is connected to. A what-if may put others on the board."""
    return [name for name in reach.connected(state.board, minor) if name in state.corporations]


def exchanges(state: State, seat: int) -> Iterator[Exchange]:
    sources = {name: _sources(state, name) for name in state.corporations}
    if any(sources.values()):
        for minor in state.minors(seat):
            for name in partners(state, minor):
                yield from (Exchange(minor, name, source) for source in sources[name])


def require_owned(state: State, minor: str, rule: str) -> None:
    if state.presidents.get(minor) != state.turn:
        raise IllegalAction(rule, "{} does not own minor {}", state.label(state.turn), minor)


def exchange(state: State, move: Move, action: Exchange) -> None:
    minor, name, final = action.minor, action.corporation, state.round == "final exchange"
    rule = "12.3" if final else "5.13"
    require_owned(state, minor, rule)
    shares.require_founded(state, name, rule)
    if name not in reach.connected(state.board, minor):
        why = max(reach.why_unreached(state.board, minor, t.hex) for t in state.tokens(name))
        move.breach(rule, "minor {} is not connected to {:short}{}", minor, name, why)
    if not final and state.corporations[name].operated:
        raise IllegalAction(rule, "{:short} has already operated", name)
    sources = _sources(state, name)
    if not sources or (action.source is not None and action.source not in sources):
        where = f"from the {action.source} " if action.source else ""
        raise IllegalAction(
            "12.5" if final else rule, "no share of {:short} {}can be had", name, where
        )
    source = action.source or sources[0]
    move.action = Exchange(minor, name, source)
    # Until 2024 the site asked about the token after a pool share too, and its records show it.
    asked = source == TREASURY or bool(move.site and move.site.get(TOKEN_QUESTION))
    if asked:
        state.merger = Merger(name, minor, state.tokens(minor)[0])
    if source == TREASURY:
        absorb(state, minor, name)
    else:
        close(state, minor)
        if source == POOL:
            shares.receive(state, state.turn, name, POOL, state.certificates(POOL, name)[:1])
        if asked:
            move.remarks += ("the site asked about the token after a pool share, as until 2024",)
        _check_pullmans(state, receiver=None)
    following = "replace" if asked else NEXT_TURN
    if final and not asked and state.rules.again_after_pool_share:
        state.step = "exchange"
    elif final or state.rules.discards_end_stock_round:
        state.step = following
    else:
        discard.then(state, following)


def _check_pullmans(state: State, receiver: str | None) -> None:
    """`receiver` is the corporation that has just got a minor's trains, if one has."""
    if not state.rules.pullmans_checked_singly:
        depot.return_pullmans(state, state.roster())
    elif receiver is not None:
        depot.return_pullmans(state, [receiver])


def absorb(state: State, minor: str, corporation: str) -> None:
    """The corporation takes the minor's cash and trains, and the owner a treasury share."""
    cash, trains = state.cash[minor], state.trains[minor]
    names = tuple(train.name for train in trains)
    state.record(events.MinorAbsorbed(state.turn, minor, corporation, cash, names))
    state.events += [events.TrainMoved(name, minor, corporation, "exchange") for name in names]
    state.pay(minor, corporation, cash, "exchange", minor)
    state.set_trains(corporation, state.trains[corporation] + trains)
    state.set_trains(minor, ())
    state.close_company(minor)
    first = state.certificates(TREASURY, corporation)[:1]
    shares.receive(state, state.turn, corporation, TREASURY, first)
    _check_pullmans(state, corporation if trains else None)


def close(state: State, minor: str) -> None:
    state.record(events.Closed(minor))
    state.close_company(minor)


def _vacated(state: State) -> tuple[str, Token]:
    assert state.merger is not None and state.merger.city is not None
    return state.merger.corporation, state.merger.city


def _can_replace(state: State) -> bool:
    name, city = _vacated(state)
    return state.spare_tokens(name) > 0 and city not in state.tokens(name)


def _choices(state: State) -> Iterator[Action]:
    if _can_replace(state):
        yield token.action_for(state, _vacated(state)[1])
    yield Pass()


def _play(state: State, move: Move) -> None:
    name, city = _vacated(state)
    if isinstance(move.action, PlaceToken):
        if move.action.hex != city.hex or move.action.city not in (None, city.city):
            only = token_text(city, state.board.tiles)
            raise IllegalAction(
                "5.14", "only the minor's own city can be taken over: 'token {:hex}'", only
            )
        move.action = token.action_for(state, city)
        if _can_replace(state):
            state.add_token(name, city)
            state.record(events.TokenMoved(name, city, "replaced"))
        else:
            move.breach("5.14", "{:short} has no spare token, or has one in that city", name)
    else:
        state.record(events.Passed(name, "replace", city=city))
    state.step = NEXT_TURN


STEP = Step(
    "5.14",
    "decide about the minor's token",
    (PlaceToken, Pass),
    lambda state: state.rules.idle_waits or _can_replace(state),
    _choices,
    _play,
    go_to(NEXT_TURN),
)
