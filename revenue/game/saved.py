"""The saved-game format (docs/files.md): the setup and the moves, and nothing derived."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from revenue.board.hexes import HEXES
from revenue.board.rules import TRAINS
from revenue.errors import IllegalAction, InputError, quote, within
from revenue.game.actions import Action, RunTrains, WholeTurn
from revenue.game.move import Move
from revenue.game.notation import read_action
from revenue.game.presets import REVISION, STARTING_CASH
from revenue.game.table_format import Strict, WrittenTable
from revenue.game.type_errors import in_plain_words
from revenue.routes.run import MAX_ROUTES, Route, Run
from revenue.routes.typed import MAX_ROUTE_HEXES
from revenue.storage import filekinds
from revenue.storage.reading import MAX_NUMBER, read_number
from revenue.text import Message

FORMAT = "18eu-game"
VERSION = 3
MAX_ACTIONS = 20_000
MAX_NAME = 100
_HEX_IDS = frozenset(HEXES)

Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
ActionId = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Revision = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]

T = TypeVar("T")


class SavedRoute(Strict, frozen=True):
    train: str
    hexes: tuple[str, ...]


class SavedRun(Strict, frozen=True):
    routes: tuple[SavedRoute, ...]
    pullman: str | tuple[str, ...] = ()
    revenue: Number | None = None


class SavedAction(Strict, frozen=True):
    """One move. `action` is its text; a run is the word `run`, with the routes in `run`."""

    id: ActionId
    action: str
    copy: Number | None = None
    certificates: Annotated[tuple[Number, ...], Meta(max_length=9)] = ()
    run: SavedRun | None = None
    best: Number | None = None
    proved: bool = True
    recorded: Number | None = None
    site: dict[str, Any] | None = None
    revision: Revision | None = None  # of the rules, from this move on
    joined: bool = False  # part of one whole turn with the move before


class Origin(Strict, frozen=True):
    """What an imported game keeps of its 18xx.games record, besides the moves."""

    id: int | str | None = None
    player_ids: tuple[int | str | None, ...] = ()
    idle_ids: tuple[ActionId, ...] = ()  # of chat and standing orders, which hold no move
    auto_routing: bool | None = None  # the site's setting; None where the record does not say
    notes: tuple[str, ...] = ()  # warnings about the record as a whole


class SavedGame(Strict, frozen=True):
    """A saved game of 18EU."""

    format: Literal["18eu-game"]
    version: Literal[1, 2, 3]
    players: Annotated[list[str], Meta(min_length=2, max_length=6)]
    rules: str
    options: list[str]
    actions: Annotated[list[SavedAction], Meta(max_length=MAX_ACTIONS)]
    revision: Revision = 1  # of the rules, at the first move
    site: Origin | None = None
    table: WrittenTable | None = None  # where the game began, if not with the auction
    schema: str | None = msgspec.field(default=None, name="$schema")


def convert(data: object, kind: type[T]) -> T:
    """Parsed JSON as a typed value; numbers may be written as text."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise in_plain_words(error, getattr(kind, "__struct_encode_fields__", ())) from None
    except UnicodeError:
        raise InputError("holds text that is not valid Unicode") from None


def read_setup(data: object) -> tuple[SavedGame, list[object]]:
    """The setup, and the moves still to be read one by one, so that errors can name them."""
    kind = filekinds.kind_of(data)
    if not isinstance(data, dict) or kind is not filekinds.SAVED_GAME:
        hint = "Game.load(path) opens it" if kind in filekinds.GAMES else ""
        raise filekinds.wrong_kind(data, [filekinds.SAVED_GAME], hint)
    version = read_number(data.get("version"), "version")
    if version > VERSION:
        newer = f"version {version} comes from a newer 18eu; this one reads {VERSION}"
        raise InputError(newer, "version")
    actions = data.get("actions")
    if not isinstance(actions, list):
        raise InputError(f"expected a list in [brackets], not {quote(actions)}", "actions")
    if len(actions) > MAX_ACTIONS:
        raise InputError(f"{len(actions)} are more than the limit of {MAX_ACTIONS}", "actions")
    setup = convert({**data, "version": version, "actions": []}, SavedGame)
    known_revision(setup.revision)
    return setup, actions


def read_entries(entries: list[object]) -> Iterator[SavedAction]:
    """If one is faulty, those before it still come first, so that the error can name it."""
    try:
        return iter(convert(entries, list[SavedAction]))
    except InputError:
        return (convert(entry, SavedAction) for entry in entries)


def known_revision(revision: int) -> int:
    if revision > REVISION:
        newer = f"revision {revision} of the rules comes from a newer 18eu; this one has {REVISION}"
        raise InputError(newer, "revision")
    return revision


def read_names(players: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(players, Iterable):
        raise InputError(f'expected names, such as ["Ann", "Ben"], not {quote(players)}', "players")
    names = tuple(players.split(",") if isinstance(players, str) else players)
    if len(names) not in STARTING_CASH:
        raise InputError(f"a game has 2 to 6 players, not {len(names)}", "players")
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"a player needs a name, not {quote(name)}", "players")
        if len(name) > MAX_NAME:
            raise InputError(f"{quote(name)} is over {MAX_NAME} characters long", "players")
        if any("\ud800" <= letter <= "\udfff" for letter in name):
            raise InputError(f"{quote(name)} is not valid Unicode", "players")
        if names.count(name) > 1:
            raise InputError(f"two players are named {quote(name)}", "players")
    return names


@contextmanager
def naming(place: str) -> Iterator[None]:
    """A file whose moves cannot be replayed is bad input, with the move as its place."""
    with within(place):
        try:
            yield
        except IllegalAction as error:
            refused = InputError(Message("cannot be replayed: {}", error))
            refused.details = {"cause": error.message}
            raise refused from None


def place_of_entry(entry: object, previous_id: int) -> str:
    given = entry.get("id") if isinstance(entry, dict) else None
    text = entry.get("action") if isinstance(entry, dict) else entry
    number = given if isinstance(given, int) and 0 < given <= MAX_NUMBER else previous_id + 1
    return f"action {number}" + (f" ({quote(text)})" if isinstance(text, str) else "")


def _read_action(saved: SavedAction) -> Action:
    if saved.run is None:
        action = read_action(saved.action) if saved.action != "run" else RunTrains()
        if isinstance(action, RunTrains):
            raise InputError("a saved run needs its routes under the key 'run'")
        if isinstance(action, WholeTurn):
            raise InputError("a whole turn is saved as its single moves")
        return action
    words = saved.action.lower().split()
    if words not in (["run"], ["run", "agreed"]):
        raise InputError("only the action 'run' has routes")
    return RunTrains(_read_run(saved.run), "agreed" in words)


def _read_run(run: SavedRun) -> Run:
    """What is spelt as we write it needs no reading word by word."""
    routes = tuple([Route(route.train, route.hexes) for route in run.routes])
    pullman = (run.pullman,) if isinstance(run.pullman, str) else run.pullman
    plain = all(r.train in TRAINS and _are_hexes(r.hexes, MAX_ROUTE_HEXES) for r in routes)
    if plain and len(routes) <= MAX_ROUTES and _are_hexes(pullman, MAX_ROUTES):
        return Run(routes, pullman, run.revenue)
    with within("run"):
        return Run.from_dict(msgspec.to_builtins(run))


def _are_hexes(words: tuple[str, ...], most: int) -> bool:
    return len(words) <= most and _HEX_IDS.issuperset(words)


def read_move(saved: SavedAction, known: dict[object, Action]) -> Move:
    """`known` gathers one game's actions by their spelling, since most of them come again."""
    spelling = saved.action, saved.run
    action = known.get(spelling) or known.setdefault(spelling, _read_action(saved))
    if saved.site is None and saved.recorded is not None:
        raise InputError("only a move from 18xx.games has a recorded revenue")
    return Move(
        action=action,
        id=saved.id,
        copy=saved.copy,
        certificates=saved.certificates,
        best=saved.best,
        proved=saved.proved,
        recorded=saved.recorded,
        site=saved.site,
    )


def entry_of(move: Move, revision: int | None = None, joined: bool = False) -> SavedAction:
    run = None
    if move.run is None or not isinstance(move.action, RunTrains):
        text = str(move.action)
    else:
        text = "run agreed" if move.action.agreed else "run"
        routes = tuple(SavedRoute(route.train, route.hexes) for route in move.run.routes)
        doubled = move.run.pullman
        run = SavedRun(routes, doubled[0] if len(doubled) == 1 else doubled, move.earns)
    return SavedAction(
        move.id,
        text,
        move.copy,
        move.certificates,
        run,
        move.best,
        move.proved,
        move.recorded,
        move.site,
        revision,
        joined,
    )


def dump(setup: dict[str, Any], lines: Iterable[str]) -> str:
    """JSON with one action a line, for people and for diffs. `line_of` gives each."""
    head = "".join(f" {_json(key)}: {_json(value)},\n" for key, value in setup.items())
    return f'{{\n{head} "actions": [{",".join(lines)}\n ]\n}}'


def line_of(action: object) -> str:
    return f"\n  {_json(action)}"


def _json(value: object) -> str:
    return json.dumps(value, default=msgspec.to_builtins)
