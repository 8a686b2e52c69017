"""The routes of the served file. Each answers with the file as the asking `device` now sees it.

A `request` is a random id. Sent again, after a reply that was lost, it has no second effect.
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from revenue.errors import InputError
from revenue.storage.reading import read_word
from revenue.web.api.documents import Conflict
from revenue.web.api.host import HOST
from revenue.web.api.play import Move, step
from revenue.web.api.records import Replayed, replayed
from revenue.web.api.requests import Json
from revenue.web.api.seats import Bots, seated
from revenue.web.api.served.game_file import ServedGame
from revenue.web.api.served.seating import Moves, Step
from revenue.web.api.served.visit import Visit

_LONGEST_ID = 64


def _read_id(value: object, place: str) -> str:
    word = read_word(value, place)
    if not (word.isascii() and word.isalnum() and len(word) <= _LONGEST_ID):
        raise InputError(f"expected up to {_LONGEST_ID} letters and digits", place)
    return word


Id = Annotated[str, _read_id]


def look(
    device: Id | None = None,
    known: str | None = None,  # the `stamp` of an earlier answer, to get no file if it is the same
) -> Json:
    opened = HOST.get().opened
    if opened is None:
        raise InputError("the server was started without a file")
    return {"file": opened.describe(known, device)}


def move(
    device: Id,
    request: Id,
    moment: str,  # of the game that the move is meant for
    action: Move | None = None,
    undo: bool = False,  # back to a person's last move
    redo: bool = False,
    bot_move: bool = False,
) -> Json:
    """Make a step, or put it as a question to the seats that must agree."""
    if sum((action is not None, undo, redo, bot_move)) != 1:
        raise InputError("give one of action, undo, redo, bot_move")

    def work(visit: Visit) -> None:
        if action is not None:
            visit.act(action)
        elif bot_move:
            visit.move_bot()
        else:
            visit.go(Step("undo" if undo else "redo"))

    file = _change(device, request, work, moment)["file"]
    has_moved = file["game"] and file["devices"]["moment"] != moment
    return {"file": file, "moment": step(replayed(file["game"])) if has_moved else None}


def answer(device: Id, request: Id, question: str, agree: bool) -> Json:
    return _change(device, request, lambda visit: visit.answer(question, agree=agree))


def sit(
    device: Id,
    request: Id,
    seats: Sequence[int] = (),
    score: bool = False,
    watch: bool = False,
    take_over: bool = False,  # from a device that is away
) -> Json:
    """With none of the three roles, the device plays the seats that nobody has taken."""
    if sum((bool(seats), score, watch)) > 1:
        raise InputError("give at most one of seats, score, watch")

    def work(visit: Visit) -> None:
        visit.sit(sorted(set(seats)), score=score, watch=watch, take_over=take_over)

    return _change(device, request, work)


def seat_bots(device: Id, request: Id, game: Replayed, bots: Bots) -> Json:
    """`game` is the one that they are meant for. Other bots may have moved in it since."""

    def work(visit: Visit) -> None:
        if Moves.of(visit.game, len(game.actions)) != Moves.of(game):
            raise Conflict("the game has changed meanwhile")
        visit.seat_bots(seated(bots, game))

    return _change(device, request, work)


def _change(
    device: str, request: str, work: Callable[[Visit], None], moment: str | None = None
) -> Json:
    opened = HOST.get().opened
    if not isinstance(opened, ServedGame):
        raise InputError("the server was not started with a saved game")
    opened.change(device, request, moment, work)
    return look(device)
