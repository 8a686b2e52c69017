"""Replays an export of 18xx.games under the site's preset."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from revenue.board.moments import At, undone
from revenue.board.rules import SITE
from revenue.errors import IllegalAction, InputError, quote, within
from revenue.game.actions import POOL, Exchange, RunTrains
from revenue.game.game import Game
from revenue.game.move import TOKEN_QUESTION
from revenue.game.saved import Origin, convert, naming
from revenue.site.format import MAX_RECORD_ACTIONS, TITLE, Envelope, SiteGame
from revenue.site.reading import read_site_move
from revenue.site.renaming import TrainNames
from revenue.site.undoing import Survivor, survivors
from revenue.text import Message, printable

_PINNED = "18xx.games plays this game on an older version of its engine, whose rules may differ"


def import_game(data: object, *, at: At | None = None, solve: bool = False) -> Game:
    """The game at its end, or as `Game.at` has it, whatever comes after that.

    With `solve`, each run gets its best revenue, as a saved game should have it.
    """
    record = _read_record(data)
    standing = survivors(record.actions)
    last = (convert(record.actions[-1], Envelope).id or len(record.actions)) if standing else 0
    if isinstance(at, int) and not 1 <= at <= last:
        raise InputError(f"the game has no action with the id {at}; they run from 1 to {last}")
    game, seats = _opening(record)
    names, idle = TrainNames(), list[int]()
    for action in standing:
        _allow_token_question(game, action.data)
        if action.id >= at if isinstance(at, int) else game.round.name == at:
            break
        before = game.copy()
        try:
            _play_action(game, action, seats, names, solve)
        except InputError as error:
            if record.settings and record.settings.pin:
                error.words = Message("{}; {}", error.words, _PINNED)
            if before.last_move is None:
                raise
            before.origin = _origin(record, idle)
            raise _broken(error, before, action.id) from None
        if game.last_id != action.id:
            idle.append(action.id)
    game.origin = _origin(record, idle, () if at is not None else _doubts(record, game, seats))
    if isinstance(at, str):
        return game.at(at)
    if at is not None:
        following = next((action.id for action in standing if action.id >= at), None)
        if following != at:
            game.note(undone(at, following))
    return game


def _origin(record: SiteGame, idle: list[int], notes: tuple[str, ...] = ()) -> Origin:
    routing = record.settings.auto_routing if record.settings else None
    known = isinstance(routing, bool) and record.mode != "hotseat"
    ids = tuple(player.id for player in record.players)
    return Origin(record.id, ids, tuple(idle), routing if known else None, notes)


def _broken(error: InputError, before: Game, number: int) -> InputError:
    """A move that cannot be replayed. The page opens the game that `details` holds."""
    broken = InputError(
        Message("{}; the game up to this action opens with --at {}", error.words, number),
        error.place,
    )
    broken.details = error.details | {
        "game": before.to_json(),
        "at": number,
        "fault": error.message,
    }
    return broken


def _doubts(record: SiteGame, game: Game, seats: dict[str, int]) -> tuple[str, ...]:
    """Where what the record says of its end does not follow from its moves."""
    if not game.finished:
        where = game.round.name
        cut = f"the record says that the game is finished, but its moves stop short, in {where}"
        return (cut,) if record.status in ("finished", "archived") else ()
    stated = record.result if isinstance(record.result, dict) else {}
    # Older records list the worths by name.
    seat_of = {name: seat for seat, name in enumerate(game.players)} | seats
    cause = f"; {_PINNED}" if record.settings and record.settings.pin else ""
    return tuple(
        f"the record gives {game.label(seat)} a worth of {quote(worth)}, "
        f"but its moves lead to {game.player(seat).worth}{cause}"
        for key, worth in stated.items()
        if (seat := seat_of.get(str(key))) is not None
        and worth not in (game.player(seat).worth, str(game.player(seat).worth))
    )


def _read_record(data: object) -> SiteGame:
    title = data.get("title") if isinstance(data, dict) else None
    if title is None:
        raise InputError("is not an 18xx.games export: it has no 'title'")
    if str(title).strip().upper() != TITLE:
        raise InputError(f"this is a game of {quote(title)}; only {TITLE} is known here", "title")
    if isinstance(data, dict) and data.get("status") == "archived" and not data.get("actions"):
        raise InputError("this game is archived: 18xx.games has deleted its moves")
    record = convert(data, SiteGame)
    if len(record.actions) > MAX_RECORD_ACTIONS:
        too_many = f"{len(record.actions)} are more than the limit of {MAX_RECORD_ACTIONS}"
        raise InputError(too_many, "actions")
    return record


def _opening(record: SiteGame) -> tuple[Game, dict[str, int]]:
    ids = [str(player.name if player.id is None else player.id) for player in record.players]
    names = [str(player.name) for player in record.players]
    # A hotseat game may leave a name blank.
    names = [name if name.strip() else f"Player {n}" for n, name in enumerate(names, 1)]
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


def _allow_token_question(game: Game, fields: dict[str, Any]) -> None:
    """Replay a pool share the old way, if its corporation answers what is no longer asked."""
    move = game.last_move
    if move is None or not isinstance(move.action, Exchange) or move.action.source != POOL:
        return
    name = move.action.corporation
    answers = fields.get("type") in ("place_token", "pass") and fields.get("entity") == name
    if answers and fields.get("entity_type") != "player" and game.actor != name:
        game.undo()
        game.play(
            structs.replace(move, site={**(move.site or {}), TOKEN_QUESTION: True}, remarks=())
        )


def _play_action(
    game: Game, action: Survivor, seats: dict[str, int], names: TrainNames, solve: bool
) -> None:
    for kind, fields in _flatten(action):
        chatter = kind in ("message", "log") or kind.startswith("program_")
        if chatter or (kind == "end_game" and game.finished):
            continue
        try:
            _allow_token_question(game, fields)
            move = read_site_move(game, names.renamed(game, kind, fields), seats)
            move.id = action.id
            if solve and isinstance(move.action, RunTrains) and game.step == "run":
                move.best, move.proved = game.best().revenue, game.best().optimal
            game.play(move)
        except (InputError, IllegalAction):
            inner = "" if fields is action.data else "its automatic "
            with naming(f"action {action.id} ({inner}{printable(kind[:30])})"):
                raise
