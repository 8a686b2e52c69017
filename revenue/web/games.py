"""Playing a game move by move."""

from collections.abc import Mapping
from typing import Any

from revenue.board.hexes import MINOR_HOMES
from revenue.board.position import Company, Position
from revenue.board.rules import DEFAULT_RULES
from revenue.errors import InputError, within
from revenue.game.actions import Action, RunTrains
from revenue.game.game import Game
from revenue.game.notation import read_action
from revenue.game.presets import OPTIONS, STARTING_CASH
from revenue.progress import report
from revenue.routes.run import Run
from revenue.storage.reading import read_fields, read_list, read_number, read_word
from revenue.web.choices import duty, present
from revenue.web.documents import Opened, ServedGame
from revenue.web.fields import read_flag
from revenue.web.records import about, game_text, replayed
from revenue.web.runs import bare, run_as_shown
from revenue.web.seats import ConsentNeeded, Seats

MAX_SEATS = max(STARTING_CASH)
MAX_ANSWERS = 100

_STEPS = ("at", "action", "undo", "bot_move", "become")


def play(opened: Opened | None, data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("new", "game", *_STEPS, "bots", "answers", "save"))
    if ("new" in fields) == ("game" in fields):
        raise InputError("give either 'new' or 'game'")
    if sum(step in fields for step in _STEPS) > 1:
        raise InputError(f"give at most one of {', '.join(_STEPS)}")
    before = _new(fields["new"]) if "new" in fields else replayed(fields["game"], "game")
    served = _served(opened) if read_flag(fields.get("save", False), "save") else None
    seats = Seats(fields.get("bots", (served and served.bots) or []), before)
    try:
        game = _advance(before.copy(), seats, fields)
    except ConsentNeeded as asked:
        question = {
            "player": before.players[asked.seat],
            "action": str(asked.action),
            "choice": present(before, asked.action),
        }
        return {**_view(before), "question": question}
    view = _view(game)
    if served is None:
        return view
    report("Saving the move")  # a move that the player has given up on is not saved
    served.save(before, game)
    return {**view, "file": served.describe()}


def _served(opened: Opened | None) -> ServedGame:
    if not isinstance(opened, ServedGame):
        raise InputError("the server was not started with a saved game", "save")
    return opened


def _new(data: object) -> Game:
    fields = read_fields(data, "new", ("players", "rules", "options"), ["players"])
    players = read_list(fields["players"], "new.players", MAX_SEATS)
    options = read_list(fields.get("options", []), "new.options", len(OPTIONS))
    with within("new"):
        return Game.new(
            [read_word(name, "players") for name in players],
            rules=read_word(fields.get("rules", DEFAULT_RULES), "rules"),
            options=[read_word(option, "options") for option in options],
        )


def _advance(game: Game, seats: Seats, fields: Mapping[str, object]) -> Game:
    if "become" in fields:
        return replayed(fields["become"], "become")
    if "at" in fields:
        return game.at(read_number(fields["at"], "at"))
    if "action" in fields:
        seats.apply(game, _read_action(fields["action"]))
    elif read_flag(fields.get("undo", False), "undo"):
        seats.undo(game)
    elif read_flag(fields.get("bot_move", False), "bot_move"):
        answers = read_list(fields.get("answers", []), "answers", MAX_ANSWERS)
        seats.move(game, [read_flag(answer, "answers") for answer in answers])
    return game


def _read_action(value: object) -> Action:
    with within("action"):
        if isinstance(value, Mapping):
            return RunTrains(Run.from_dict(value))
        return read_action(read_word(value, ""))


def _view(game: Game) -> dict[str, Any]:
    status, position = game.status(), game.position()
    for choice, action in zip(status["choices"], game.legal_actions(), strict=True):
        choice |= present(game, action)
    best = game.best() if status["best_run"] else None
    text = game_text(game)
    return {
        "game": text,
        "about": about(game, text),
        "duty": duty(game),
        "status": status,
        "question": None,
        "log": game.log,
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
