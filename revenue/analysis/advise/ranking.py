"""Ranks every plan by its exact revenue, and merges those that come to the same."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import groupby, islice
from time import perf_counter
from typing import NamedTuple

from revenue.analysis.advise.advice import Advice, Option
from revenue.analysis.advise.appraisal import Appraiser, Earning
from revenue.analysis.advise.plans import Plan, Turn
from revenue.analysis.advise.trains import offers
from revenue.board.names import token_text
from revenue.board.position import Position
from revenue.errors import InputError, quote
from revenue.game.actions import Lay
from revenue.game.game import Game
from revenue.routes.solve import DEFAULT_TIME_LIMIT, seconds_allowed, warm_up

DEFAULT_TOP = 10
# The parts of the time limit by which these must be done. The rest is for the rivals.
_OPTIONS_BY, _TRAINS_BY = 0.75, 0.85


def advise(
    subject: Position | Game,
    company: str | None = None,
    *,
    top: int | None = DEFAULT_TOP,
    first_turn: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Advice:
    """Try every legal lay and token, and rank them by the best revenue that results.

    `top` is the number of options to keep (None for all). `first_turn` lets a minor lay two tiles
    on a bare position; a game knows that itself. After `time_limit` seconds in all (None for no
    limit) or Ctrl-C, what is still unproved is marked.
    """
    if top is not None and top < 1:
        raise InputError(f"must be 1 or more, not {quote(top)}", "top")
    seconds = seconds_allowed(time_limit)
    turn = _turn(subject, company, first_turn)
    warm_up()
    ranking = _Ranking(turn, top)
    try:
        return ranking.advice(seconds)
    except KeyboardInterrupt:
        return replace(ranking.advice(0), interrupted=True)  # from what is solved so far


def _turn(subject: Position | Game, company: str | None, first_turn: bool) -> Turn:
    if isinstance(subject, Position):
        return Turn.on_board(subject, company, first_turn)
    if not isinstance(subject, Game):
        raise InputError(f"expected a Position or a Game, not {quote(subject)}")
    if first_turn:
        raise InputError("is for a position; a game knows whose first turn it is", "first turn")
    return Turn.in_game(subject.state, company)


class _Priced(NamedTuple):
    plan: Plan
    earning: Earning

    def tier(self) -> tuple[int, int]:
        return -self.earning.revenue, self.plan.cost


class _Ranking:
    def __init__(self, turn: Turn, top: int | None) -> None:
        self.turn, self.top = turn, top
        self.began = perf_counter()
        self.appraiser = Appraiser(turn.position)

    def advice(self, time_limit: float) -> Advice:
        turn, appraiser = self.turn, self.appraiser
        appraiser.deadline = self.began + _OPTIONS_BY * time_limit
        base = appraiser.earning(appraiser.start, turn.company)
        priced = [_Priced(plan, appraiser.earning(plan, turn.company)) for plan in turn.plans()]
        appraiser.deadline = self.began + _TRAINS_BY * time_limit
        trains = tuple(offers(turn, appraiser))
        appraiser.deadline = self.began + time_limit
        unproved = sum(not earning.optimal for _, earning in priced)
        return Advice(
            position=turn.position,
            company=turn.company,
            base=base.revenue,
            options=tuple(islice(self._options(priced, base.revenue), self.top)),
            trains=trains,
            tried=len(priced),
            unproved=unproved,
            optimal=base.optimal and not unproved,
            cash=turn.cash,
            seconds=perf_counter() - self.began,
        )

    def _options(self, priced: list[_Priced], base: int) -> Iterator[Option]:
        """Best first. Rivals are looked at tier by tier, only as far as options are asked for."""
        alone = {
            _moves(plan)[0]: earning.revenue for plan, earning in priced if len(_moves(plan)) == 1
        }
        for _, tier in groupby(sorted(priced, key=_Priced.tier), _Priced.tier):
            groups: dict[Hashable, list[Option]] = {}
            for plan, earning in tier:
                rivals = self.appraiser.effects(plan, self.turn.company)
                option = _option(plan, earning, base, rivals)
                if rivals is None or not earning.optimal:
                    key: Hashable = option.actions  # nothing shows that it equals another
                else:
                    key = _places(plan, earning, alone), plan.consent, tuple(rivals.items())
                groups.setdefault(key, []).append(option)
            merged = (replace(first, equivalents=tuple(rest)) for first, *rest in groups.values())
            yield from sorted(merged, key=_preference)


def _moves(plan: Plan) -> list[tuple[str, Hashable]]:
    """Each move as its place and what is put there."""
    token = [] if plan.token is None else [(f"token {plan.token}", None)]
    return [*((lay.hex, lay.laid) for lay in plan.lays), *token]


def _places(plan: Plan, earning: Earning, alone: dict[tuple[str, Hashable], int]) -> frozenset[str]:
    """Where the plan builds, leaving out a move without which it earns as much."""
    moves = _moves(plan)
    enough = [move for move in moves if alone.get(move) == earning.revenue]
    return frozenset(place for place, _ in enough[-1:] or moves)  # the token, if either will do


def _preference(option: Option) -> tuple[bool, int, int, int]:
    gift = sum((option.rivals or {}).values())
    return not option.optimal, len(option.consent), gift, len(option.actions)


def _option(plan: Plan, earning: Earning, base: int, rivals: dict[str, int] | None) -> Option:
    token = None if plan.token is None else token_text(plan.token, plan.position.tiles)
    actions = [str(Lay(lay.hex, lay.laid, lay.reserved_for is not None)) for lay in plan.lays]
    return Option(
        tiles={lay.hex: str(lay.laid) for lay in plan.lays},
        token=token,
        revenue=earning.revenue,
        gain=earning.revenue - base,
        cost=plan.cost,
        optimal=earning.optimal,
        rivals=rivals,
        consent=plan.consent,
        actions=(*actions, f"token {token}") if token else tuple(actions),
        run=earning.run,
    )
