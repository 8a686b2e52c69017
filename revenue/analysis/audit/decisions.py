"""Prices the moves that were made against the best that the forecast finds (docs/audit.md)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from revenue.analysis.audit.runs import AuditedRun
from revenue.analysis.forecast import require_hints
from revenue.forecasting.candidates import candidates
from revenue.forecasting.comparing import Difference, Line, Trial, after, difference, lead_over
from revenue.game.actions import Action, BuyShare, Correct, End, Exchange, Par, RunTrains, Sell
from revenue.game.game import Game
from revenue.game.history import Played
from revenue.game.notation import action_text
from revenue.game.queries import GameView
from revenue.progress import part

# The search for a better move: so many playouts for each, and so many moves go on from there.
_HEATS = ((24, 4), (120, 1))
_PRICING = 500  # playouts
_LEAST_NOISE = 10  # playouts that all agree prove nothing
# The best of a game's many moves is often the one that the playouts get most wrong. A gain counts
# half at this noise, or at this part of the gain if that is more. `benchmarks.decisions` checks it.
_HALVING_NOISE, _HALVING_PART = 100, 8


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that the forecast finds clearly worse than another. Its figures are estimates."""

    action: int  # its id
    round: str
    player: str
    company: str | None  # for which the player acted
    move: Action
    better: Line
    cost: int  # in the player's final worth over the best rival's
    noise: int  # of `cost`, which is above it
    worth: int  # what the better move adds to the player's own final worth
    wins: float  # and to their chance to win

    @property
    def move_text(self) -> str:
        return _text(self.move)

    @property
    def better_text(self) -> str:
        return ", then ".join(map(_text, self.better))

    def to_dict(self) -> dict[str, Any]:
        who = {key: getattr(self, key) for key in ("action", "round", "player", "company")}
        moves = {"move": str(self.move), "better": list(map(str, self.better))}
        return who | moves | {key: getattr(self, key) for key in ("cost", "noise", "worth", "wins")}


def _text(move: Action) -> str:
    if isinstance(move, RunTrains) and move.run and move.run.revenue is not None:
        return f"run for {move.run.revenue}"
    return action_text(move)


def costly_decisions(
    game: Game, runs: Iterable[AuditedRun], seats: Collection[int], seed: int = 0
) -> tuple[Decision, ...]:
    """Of these seats, the costliest first. `runs` are the game's."""
    require_hints(game)
    missed = {run.action: RunTrains(run.best_run) for run in runs if run.best_run}
    history = game.history()
    dumps = [played for played in history if _is_dump(played)]
    turns = (list(turn) for _, turn in groupby(history, key=_turn))
    moves = [(played, turn[-1].after) for turn in turns for played in turn if played.seat in seats]
    last_made = {deed: n for n, (p, _) in enumerate(moves) if (deed := _deed(p, p.action))}
    found: dict[object, Decision] = {}
    for number, (played, sequel) in enumerate(moves):
        lines = [
            line
            for line in _alternatives(played, missed)
            # What the player did later in the round was only put off, which playouts cannot know.
            if last_made.get(_deed(played, line[-1]), number) <= number
        ]
        with part("Pricing every decision", number, len(moves)):
            decision = _judged(played, sequel, lines, _let_in(played, dumps), seed)
        if decision:
            # What is passed up in turn after turn of one round is lost only once.
            better = decision.better[-1]
            purchase = isinstance(better, BuyShare) and (played.seat, decision.round, better)
            same = _deed(played, better) or purchase or number
            found[same] = max(decision, found.get(same, decision), key=lambda each: each.cost)
    return tuple(sorted(found.values(), key=lambda each: (-each.cost, each.action)))


def _deed(played: Played, move: Action) -> object:
    """A sale, exchange or founding in a stock round, whatever its size or price; else None."""
    if played.before.step != "shares":
        return None
    match move:
        case Sell(corporation):
            return played.seat, played.round.name, Sell, corporation
        case Exchange(minor):
            return played.seat, played.round.name, Exchange, minor
        case Par():
            return played.seat, played.round.name, Par
    return None


def _is_dump(played: Played) -> bool:
    if not isinstance(sale := played.action, Sell):
        return False
    return played.before.seat_of(sale.corporation) != played.after.seat_of(sale.corporation)


def _let_in(played: Played, dumps: Iterable[Played]) -> list[str]:
    """The corporations that were left to the player later in the round, as this move allowed."""
    return [
        name
        for dump in dumps
        if dump.id > played.id and dump.round == played.round and isinstance(dump.action, Sell)
        if dump.after.seat_of(name := dump.action.corporation) == played.seat
        if played.before.seat_of(name) == dump.seat
        if played.after.corporation(name).holdings[played.seat] >= 2
    ]


def _turn(played: Played) -> object:
    return (
        played.round.name,
        played.seat,
        played.before.operating,
        isinstance(played.action, Correct),
    )


def _judged(
    played: Played, sequel: GameView, lines: list[Line], dumps: list[str], seed: int
) -> Decision | None:
    """`sequel` is where the player's turn ended."""
    if not lines:
        return None
    moments = [after(played.before, line) for line in lines]
    best = _most_promising(Trial(played.before, 2 * seed, played.seat, dumps), played, moments)
    if best is None:
        return None
    # The best of many has had the best luck, so it is priced with luck that it has not seen.
    trial = Trial(played.before, 2 * seed + 1, played.seat, dumps)
    # A sale or a withheld run may serve a plan that only the rest of the turn shows.
    ends = [played.after] if played.run is not None else [played.after, sequel]
    better, *made = trial.playouts([moments[best], *ends])
    for each in (better, *made):
        each.play(_PRICING)
    gain = _discounted(min(difference(better, each) for each in made))
    noise = max(gain.noise, _LEAST_NOISE)
    if gain.lead <= noise:
        return None
    return Decision(
        action=played.id,
        round=played.round.name,
        player=played.player,
        company=played.company,
        move=played.action,
        better=lines[best],
        cost=gain.lead,
        noise=noise,
        worth=gain.worth,
        wins=gain.wins,
    )


def _discounted(gain: Difference) -> Difference:
    trusted = max(_HALVING_NOISE, gain.lead // _HALVING_PART) ** 2
    whole = trusted + gain.noise**2
    return gain._replace(
        lead=gain.lead * trusted // whole,
        worth=gain.worth * trusted // whole,
        wins=round(gain.wins * trusted / whole, 3),
    )


def _alternatives(played: Played, missed: Mapping[int, Action]) -> Iterator[Line]:
    if played.run is not None:
        if played.id in missed:
            yield (missed[played.id],)
    elif not isinstance(played.action, Correct | End) and played.seat == played.before.acting:
        yield from (line for line in candidates(played.before) if line[0] != played.action)


def _most_promising(trial: Trial, played: Played, moments: list[GameView]) -> int | None:
    """Which of the moments is best for the player; None if the move that was made is."""
    made, *others = trial.playouts([played.after, *moments])
    left = list(range(len(others)))
    for playouts, kept in _HEATS:
        hopes = {}
        made.play(playouts)
        for index in left:
            others[index].play(playouts)
            lead, noise = lead_over(others[index], made)
            if lead + (noise if kept > 1 else 0) > _LEAST_NOISE:
                hopes[index] = lead
        left = sorted(hopes, key=hopes.__getitem__, reverse=True)[:kept]
        if not left:
            return None
    return left[0]
