"""Replays an export of 18xx.games under the site's preset."""

from collections.abc import Iterator
from typing import Any

from revenue.board.rules import SITE
from revenue.errors import IllegalAction, InputError, printable, quote, within
from revenue.game.actions import RunTrains
from revenue.game.game import Game
from revenue.game.saved import Origin, convert, naming
from revenue.site.format import MAX_RECORD_ACTIONS, TITLE, Envelope, SiteGame
from revenue.site.reading import read_move
from revenue.site.undoing import Survivor, survivors


def import_game(data: object, *, at: int | None = None, solve: bool = False) -> Game:
    """The game at its end, or just before the action `at`, whatever comes after that.

    With `solve`, each run gets its best revenue, as a saved game should have it.
    """
    record = _read_record(data)
    standing = survivors(record.actions)
    if at is not None and all(action.id != at for action in standing):
        raise InputError(f"the game has no action with the id {at}; it is unknown or was undone")
    game, seats = _opening(record)
    idle = []
    for action in standing:
        if at is not None and action.id >= at:
            break
        for kind, fields in _flatten(action):
            try:
                _play(game, action.id, kind, fields, seats, solve)
            except (InputError, IllegalAction):
                inner = "" if fields is action.data else "its automatic "
                with naming(f"action {action.id} ({inner}{printable(kind[:30])})"):
                    raise
        if game.last_id != action.id:
            idle.append(action.id)
    game.origin = Origin(record.id, tuple(player.id for player in record.players), tuple(idle))
    return game


def _read_record(data: object) -> SiteGame:
    title = data.get("title") if isinstance(data, dict) else None
    if title is None:
        raise InputError("is not an 18xx.games export: it has no 'title'")
    if str(title).strip().upper() != TITLE:
        raise InputError(f"this is a game of {quote(title)}; only {TITLE} is known here", "title")
    record = convert(data, SiteGame)
    if len(record.actions) > MAX_RECORD_ACTIONS:
        too_many = f"{len(record.actions)} are more than the limit of {MAX_RECORD_ACTIONS}"
        raise InputError(too_many, "actions")
    return record


def _opening(record: SiteGame) -> tuple[Game, dict[str, int]]:
    ids = [str(player.name if player.id is None else player.id) for player in record.players]
    names = [str(player.name) for player in record.players]
    if len(set(ids)) < len(ids):
        raise InputError("two players have the same id", "players")
    if len(set(names)) < len(names):
        names = [f"{name} ({given})" for name, given in zip(names, ids, strict=True)]
    options = record.settings.optional_rules if record.settings else None
    game = Game.new(names, rules=SITE, options=options or ())
    return game, {given: seat for seat, given in enumerate(ids)}


def _flatten(action: Survivor) -> Iterator[tuple[str, dict[str, Any]]]:
    """An action's type and fields, then those of each of its automatic actions."""
    pending = [action.data]
    while pending:
        fields = pending.pop()
        with within(f"action {action.id}"):
            envelope = convert(fields, Envelope)
        yield envelope.type, fields
        pending += reversed(envelope.auto_actions or [])


def _play(
    game: Game, number: int, kind: str, fields: dict[str, Any], seats: dict[str, int], solve: bool
) -> None:
    chatter = kind in ("message", "log") or kind.startswith("program_")
    if chatter or (kind == "end_game" and game.finished):
        return
    move = read_move(game.state, fields, seats)
    move.id = number
    if solve and isinstance(move.action, RunTrains) and game.state.step == "run":
        move.best, move.proved = game.best().revenue, game.best().optimal
    game.play(move)
