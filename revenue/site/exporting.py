"""Writes a game as 18xx.games would have recorded it."""

from typing import Any

from revenue.errors import IllegalAction, InputError, expect
from revenue.game.actions import Correct, RunFor
from revenue.game.game import Game
from revenue.game.history import Played
from revenue.game.presets import EXTRA_TRAINS, REVISION
from revenue.game.saved import dump, line_of, naming
from revenue.site.converting import holdings_of, under_site_rules
from revenue.site.format import TITLE, Id
from revenue.site.importing import import_game
from revenue.site.limits import check_playable
from revenue.site.reading import read_site_move
from revenue.site.writing import write_move

_END_REASONS = {"bank": "bank", "bankruptcy": "bankrupt"}
_ROUNDS = {
    "auction": "Auction Round",
    "stock": "Stock Round",
    "operating": "Operating Round",
    "final exchange": "Final Exchange Round",
}


def export_game(game: Game) -> dict[str, Any]:
    """IllegalAction if the site's rules would make a different game of it."""
    expect(game, Game, "game")
    if game.table is not None:
        cause = "18xx.games replays every game from its auction, and this one began from a table"
        raise InputError(f"cannot be exported: {cause}")
    history = game.history()
    if stated := next((p for p in history if isinstance(p.action, RunFor | Correct)), None):
        what = "a run that was stated by its total, and 18xx.games needs the routes"
        if isinstance(stated.action, Correct):
            what = "a correction, and 18xx.games replays only moves of the rules"
        raise InputError(f"cannot be exported: action {stated.id} is {what}")
    if not game.ruleset.replays_site or any(played.revision != REVISION for played in history):
        game = _read_anew(game) if game.ruleset.replays_site else under_site_rules(game)
        history = game.history()
    for played in history:
        check_playable(played)
    return _record(game, history)


def _read_anew(game: Game) -> Game:
    """The moves of an older save, as today's reading of the site's rules plays them."""
    earlier = "this game was saved under an earlier reading of the site's rules"
    try:
        again = import_game(_record(game, game.history()))
    except InputError as error:
        cause = f"cannot be replayed: {error.details.get('cause', error.message)}"
        raise IllegalAction("17", f"{earlier}; on the site, {error.place} {cause}") from None
    for (what, here), (_, there) in zip(holdings_of(game), holdings_of(again), strict=False):
        if here != there:
            raise IllegalAction(
                "17", f"{earlier}; on the site, {what} would be {there}, not {here}"
            )
    again.origin = game.origin
    return again


def _record(game: Game, history: list[Played]) -> dict[str, Any]:
    origin = game.origin
    given = origin.player_ids if origin else range(1, len(game.players) + 1)
    seating = list(zip(game.players, given, strict=True))
    ids = [name if number is None else number for name, number in seating]
    record: dict[str, Any] = {
        "id": origin.id if origin and origin.id is not None else "hs_18eu_1",
        "title": TITLE,
        "description": "",
        "players": [{"name": n} if i is None else {"id": i, "name": n} for n, i in seating],
        "min_players": len(ids),
        "max_players": len(ids),
        "settings": {"optional_rules": [rule for rule in game.options if rule in EXTRA_TRAINS]},
        "mode": "hotseat",
        "status": "finished" if game.finished else "active",
        "turn": game.round.set_number,
        "round": _ROUNDS[game.round.kind],
        "acting": [] if game.acting is None else [ids[game.acting]],
        "result": {},
    }
    if origin and origin.auto_routing is not None:
        record["settings"]["auto_routing"] = origin.auto_routing
    if game.ending:
        record["result"] = {str(i): game.player(seat).worth for seat, i in enumerate(ids)}
        record["game_end_reason"] = _END_REASONS.get(game.ending, "manually_ended")
    return record | {"actions": _actions(history, ids)}


def export_json(game: Game) -> str:
    record = export_game(game)
    actions = record.pop("actions")
    return dump(record, map(line_of, actions)) + "\n"


def _actions(history: list[Played], ids: list[Id]) -> list[dict[str, Any]]:
    """Moves that share an id were automatic actions, and are written so again."""
    actions: list[dict[str, Any]] = []
    for played in history:
        record = write_move(played, ids)
        if played.move.site:
            _confirm(record, played, ids)
        if actions and actions[-1]["id"] == played.move.id:
            actions[-1].setdefault("auto_actions", []).append(record)
        else:
            actions.append({"id": played.move.id, **record})
    return actions


def _confirm(record: dict[str, Any], played: Played, ids: list[Id]) -> None:
    """A move's `site` fields play no part in loading, so an edit of them shows only here."""
    seats = {str(given): seat for seat, given in enumerate(ids)}
    with naming(f"action {played.move.id}: site"):
        after = played.before.after(read_site_move(played.before, record, seats))
        revenues = {moment.turn.revenue if moment.turn else 0 for moment in (after, played.after)}
        if after.money != played.after.money or len(revenues) > 1:
            raise InputError("these fields contradict the move")
