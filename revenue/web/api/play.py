"""Playing a game move by move."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple, cast

from revenue.analysis.subject import Subject
from revenue.board.hexes import MINOR_HOMES
from revenue.board.position import Company, Position
from revenue.board.rules import DEFAULT_RULES
from revenue.errors import InputError, within
from revenue.game.actions import Action, RunTrains
from revenue.game.game import Game
from revenue.game.history import Moment
from revenue.game.notation import read_action
from revenue.game.presets import STARTING_CASH
from revenue.routes.run import Run
from revenue.storage.reading import read_word
from revenue.text import LabelSet, in_use
from revenue.web.api.choices import duty, present
from revenue.web.api.records import Replayed, about, game_text, shows_figures
from revenue.web.api.requests import Json, placed
from revenue.web.api.runs import bare, run_as_shown
from revenue.web.api.seats import Bots, ConsentNeeded, Seats

MAX_SEATS = max(STARTING_CASH)


class NewGame(NamedTuple):
    players: Sequence[str]
    rules: str = DEFAULT_RULES
    options: Sequence[str] = ()


def _read_action(value: object) -> Action:
    if isinstance(value, Mapping):
        return RunTrains(Run.from_dict(value))
    return read_action(read_word(value, ""))


Move = Annotated[Action, placed(_read_action)]


def step(
    game: Replayed | None = None,
    new: NewGame | None = None,
    action: Move | None = None,
    undo: bool = False,  # back to a person's last move
    bot_move: bool = False,
    answers: Sequence[bool] = (),  # with `bot_move`: one for each `question` so far
    at: int | str | None = None,  # go to just before the action with this id, or to a round
    become: Replayed | None = None,  # go to this other game, as a redo does
    bots: Bots = (),
) -> Json:
    """One step of a game."""
    if sum((action is not None, undo, bot_move, at is not None or become is not None)) > 1:
        raise InputError("give at most one of action, undo, bot_move, at, become")
    before = _start(game, new)
    seats = Seats(bots, before)
    after = (become or before).copy() if at is None else (become or before).at(at)
    try:
        if action is not None:
            seats.apply(after, action)
        elif undo:
            seats.undo(after)
        elif bot_move:
            seats.move(after, answers)
    except ConsentNeeded as asked:
        question = {"player": before.players[asked.seat], "choice": present(before, asked.action)}
        return {**_view(before), "question": question}
    return _view(after)


def _start(game: Game | None, new: NewGame | None) -> Game:
    if game is not None and new is None:
        return game
    if new is not None and game is None:
        with within("new"):
            return Game.new(new.players, rules=new.rules, options=new.options)
    raise InputError("give either 'new' or 'game'")


def within_game(subject: Subject, whole: Game) -> Json:
    """What `api/subject` adds for a game. After a change to the board, which no moves lead to, the
    text and the log are those without the what-ifs."""
    start = cast(Game, subject.start)
    game = subject.game or start
    moment = _view(game, game if subject.is_legal else start)
    moment["about"]["hints"] = shows_figures(whole)
    return {
        "moment": moment | {"move_ids": _move_ids(whole)},
        "about": about(whole, game_text(whole)),
        "round": start.round.name,
    }


def _log(game: Game) -> list[Json]:
    labels = in_use()
    return [line for moment in game.moments() for line in _logged(moment, labels)]


@lru_cache(maxsize=4096)
def _logged(moment: Moment, labels: LabelSet) -> list[Json]:
    """Worded once in the `labels` that are in use, since every answer has the whole log."""
    move = moment.move.id if moment.move else 0
    return [{**line, "move": move} for line in moment.log_lines()]


def _move_ids(game: Game) -> list[int]:
    return list(dict.fromkeys(moment.move.id for moment in game.moments() if moment.move))


def _view(game: Game, recorded: Game | None = None) -> Json:
    recorded = recorded or game
    status, position = game.status(), game.position()
    for choice, action in zip(status["choices"], game.legal_actions(), strict=True):
        choice |= present(game, action)
    best = game.best() if status["best_run"] else None
    text = game_text(recorded)
    return {
        "game": text,
        "about": about(recorded, text),
        "move_ids": _move_ids(recorded),
        "duty": duty(game),
        "status": status,
        "question": None,
        "log": _log(recorded),
        "view": run_as_shown(position, best.run, best.company)
        if best
        else bare(_with_unsold(game)),
    }


def _with_unsold(game: Game) -> Position:
    """Bidders want to see where the minors that are still on offer lie."""
    position = game.position()
    if game.round.kind == "auction":
        for minor, home in MINOR_HOMES.items():
            position = position.with_company(minor, Company(tokens=(home,)))
    return position
