"""The file behind a command that changes a game. An export is never changed or converted."""

from dataclasses import dataclass
from pathlib import Path

import click

from revenue.commands import options, output
from revenue.errors import InputError
from revenue.formats.games import OpenedGame, open_game
from revenue.formats.streams import STDIN, name_of
from revenue.game.game import Game
from revenue.site.links import is_link, read_link
from revenue.storage import filekinds

game_argument = click.argument("file", metavar="GAME", type=options.PATH)
out_option = click.option(
    "--out",
    type=options.PATH,
    metavar="NEW",
    help="Leave GAME as it is, and save to this new file.",
)


@dataclass(slots=True)
class GameFile:
    game: Game
    path: str  # where it is saved; `-` is standard output
    notice: str = ""  # told at the first save
    force: bool = False  # for the first save alone: later ones guard against other writers

    def save(self) -> None:
        write_game(self.game, self.path, force=self.force)
        self.force = False
        if self.notice:
            output.warn([self.notice])
            self.notice = ""


def game_in(file: str, at: options.At | None = None, *, solve: bool = False) -> OpenedGame:
    """Open the GAME of a command, and show its warnings."""
    opened = open_game(file, at, solve=solve)
    output.warn(opened.game.warnings(), name_of(file))
    return opened


def game_to_play(file: str, out: str | None = None, *, force: bool = False) -> GameFile:
    """A game to move in. An export goes on as a new saved game, by default beside it."""
    (game, kind), name = open_game(file, solve=True), name_of(file)
    if kind is filekinds.SAVED_GAME and out is None and file != STDIN:
        return GameFile(game, file)
    output.warn(game.warnings(), name)
    if out is not None or file == STDIN:
        output.refuse_loss(out, filekinds.SAVED_GAME, force=force)
        return GameFile(game, out or STDIN, force=force)
    if is_link(file):
        beside = f"{read_link(file).game}.saved.json"
        untouched = "nothing is sent to 18xx.games"
    else:
        beside = str(Path(file).with_suffix(".saved.json"))
        what = "a table" if kind is filekinds.TABLE else "an 18xx.games export"
        untouched = f"{name} is {what}, and is left as it is"
    if Path(beside).exists() and not force:
        raise InputError(
            _why_not(game, file, beside)
            or (f"{untouched}; go on with {name_of(beside)}, or name a new file with --out")
        )
    return GameFile(game, beside, f"{untouched}; the game goes on in {name_of(beside)}", force)


def _why_not(download: Game, file: str, beside: str) -> str | None:
    """Why the saved game beside a download is not the one to go on with, if it is not."""
    name, other = name_of(file), name_of(beside)
    ways = f"name a new file with --out, or replace {other} and the moves in it with --force"
    try:
        saved, kind = open_game(beside)
    except InputError:
        kind = None
    if kind is not filekinds.SAVED_GAME:
        return f"{other} is in the way, and is no sound saved game; {ways}"
    if (
        saved.table != download.table
        or saved.players != download.players
        or _site_id(saved) != _site_id(download)
    ):
        return f"{other} holds another game than {name}; {ways}"
    theirs, ours = _site_moves(download), _site_moves(saved)
    if ours == theirs:
        return None
    if theirs[: len(ours)] == ours and not is_link(file) and _changed(file) < _changed(beside):
        return None  # moves were taken back here, and the download is the one that it was
    which = "newer than" if _last(theirs) > _last(ours) else "not the download that led to"
    reach = f"it goes up to action {_last(theirs)}, and that has the site's up to {_last(ours)}"
    return f"{name} is {which} {other}: {reach}; {ways}"


def _site_id(game: Game) -> object:
    return game.origin and game.origin.id


def _site_moves(game: Game) -> list[tuple[int, str]]:
    return [(p.id, str(p.action)) for p in game.history() if p.move.site is not None]


def _last(moves: list[tuple[int, str]]) -> int:
    return moves[-1][0] if moves else 0


def _changed(file: str) -> float:
    return Path(file).stat().st_ctime


def write_game(game: Game, path: str, *, force: bool = False) -> None:
    """Save a game, though without `force` never over a file that it did not come from."""
    if path == STDIN:
        output.say_document(game.to_json())
    else:
        game.save(path, overwrite=force)
