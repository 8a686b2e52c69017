"""A company's turn in one go, as the single moves that it stands for (18.1)."""

from collections.abc import Iterable, Iterator

from revenue.board.rules import MINORS, PULLMAN
from revenue.errors import IllegalAction
from revenue.game import actions as a
from revenue.game.queries import GameView
from revenue.game.steps import running
from revenue.routes.run import Run

_STEPS = ("track", "token", "run", "dividend", "pullman", "train", "issue")
_STEP_OF = {
    a.Lay: "track",
    a.PlaceToken: "token",
    a.RunTrains: "run",
    a.RunFor: "run",
    a.Dividend: "dividend",
    a.Discard: "pullman",
    a.BuyTrain: "train",
    a.Sell: "train",
    a.Bankrupt: "train",
    a.Issue: "issue",
    a.Redeem: "issue",
}
_USUAL: dict[str, a.Action] = {"run": a.RunTrains(), "dividend": a.Dividend("payout")}
_NO_ROUTE = "has no train, or no route on this map; a tile may not have been entered"
# Why a turn may have gone by a step without stopping.
_NOT_OPEN = {
    "track": ("7.1", "can lay no more track in this turn"),
    "token": ("8.1", "can place no token in this turn"),
    "run": ("9.1", _NO_ROUTE),
    "pullman": ("10.5", "has no train to discard in this turn"),
    "train": ("10.1", "can buy no more trains in this turn, for want of room or cash"),
    "issue": ("10.11", "can neither issue nor redeem in this turn"),
}


def moves(game: GameView, turn: a.WholeTurn) -> Iterator[a.Action]:
    """The caller plays each move on `game` before asking for the next.

    They end with the turn, or where a company has a choice of discards that `turn` does not make.
    """
    if game.finished or game.operating != turn.company:
        rule = "13" if game.finished else "6.1"
        raise IllegalAction(rule, "it is not the turn of {:company}: {}", turn.company, game.prompt)
    stated = [move for move in turn.moves if move != a.Pass()]
    _check_order(game, stated)
    stated, discards = _apart_from_discards(game, stated)
    this_turn, waits = (game.round.name, turn.company), game.step == "discard"
    while not game.finished and (game.round.name, game.operating) == this_turn:
        if game.step == "discard":
            choices, owner = game.legal_actions(), str(game.actor)
            due = [d for d in discards if a.Discard(d.train, d.company or owner) in choices]
            if due:
                yield discards.pop(discards.index(due[0]))
            elif len(choices) == 1:
                yield choices[0]
            elif discards:
                yield discards.pop(0)  # the step says what is wrong with it
            elif stated or waits:
                raise IllegalAction(
                    "10.5", "{}; add 'then {}' or the like", game.prompt, choices[0]
                )
            else:
                return
        elif stated and isinstance(stated[0], a.RunFor) and running.lacks_route(game.state):
            yield stated.pop(0)
        elif not stated or _place(stated[0]) > _STEPS.index(game.step):
            yield _USUAL.get(game.step, a.Pass())
        elif _STEP_OF[type(stated[0])] == game.step:
            yield stated.pop(0)
        else:
            _check_missed(turn.company, stated.pop(0))
        waits = False
    for move in (*stated, *discards):
        _check_missed(turn.company, move)


def _apart_from_discards(
    game: GameView, stated: list[a.Action]
) -> tuple[list[a.Action], list[a.Discard]]:
    """A discard is made whenever it is due. Only a Pullman that goes by choice has its place."""
    own = a.Discard(PULLMAN), a.Discard(PULLMAN, game.operating)
    steps, discards, has_bought = list[a.Action](), list[a.Discard](), game.step == "discard"
    for move in stated:
        has_bought |= isinstance(move, a.BuyTrain)
        if isinstance(move, a.Discard) and (has_bought or move not in own):
            discards.append(move)
        else:
            steps.append(move)
    return steps, discards


def around_dividend(
    entered: Iterable[a.Action],
) -> tuple[tuple[a.Action, ...], tuple[a.Action, ...]]:
    """Moves that were named in any order, as those before a turn's dividend and those after it."""

    def place(move: a.Action) -> int:
        # A discard stays beside the purchase that it is for. `moves` refuses what has no step.
        step = "train" if isinstance(move, a.Discard) else _STEP_OF.get(type(move), "issue")
        return _STEPS.index(step)

    ordered = sorted(entered, key=place)
    early = sum(place(move) < _STEPS.index("dividend") for move in ordered)
    return tuple(ordered[:early]), tuple(ordered[early:])


def _place(move: a.Action) -> int:
    return _STEPS.index(_STEP_OF[type(move)])


def _check_order(game: GameView, stated: list[a.Action]) -> None:
    # Once a revenue is known, the run is over, and after that step the dividend too.
    paid = game.step != "dividend"
    reached = _STEPS.index("dividend") + paid if game.last_turn.revenue else 0
    for move in stated:
        verb = str(move).partition(" ")[0]
        if type(move) not in _STEP_OF:
            raise IllegalAction("6.2", f"this '{verb}' is no part of a company's turn")
        if isinstance(move, a.Discard):  # these come wherever a company is over its limit
            continue
        if _place(move) < reached:
            order = "track, token, run, dividend, trains, and the company's own shares"
            raise IllegalAction("6.2", f"it is too late for this '{verb}': a turn goes {order}")
        reached = _place(move) + isinstance(move, a.RunTrains | a.RunFor | a.Dividend)


def _check_missed(company: str, move: a.Action) -> None:
    """A move whose step the game has left out. It may only say what happened anyway."""
    if move in (a.RunTrains(), a.RunTrains(Run()), a.RunFor(0), a.RunFor(0, agreed=True)):
        return
    if isinstance(move, a.Dividend):
        if company in MINORS and move.kind != "half":
            raise IllegalAction("9.12", "a minor always pays half")
        return
    rule, cause = _NOT_OPEN[_STEP_OF[type(move)]]
    raise IllegalAction(rule, "{:company} {}", company, cause)
