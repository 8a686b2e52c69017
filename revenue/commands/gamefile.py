"""The file behind a command that changes a game. An export is never changed or converted."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from revenue.commands import options, output
from revenue.errors import InputError, within
from revenue.formats import games as records
from revenue.formats.inputs import read_document
from revenue.formats.streams import STDIN, name_of
from revenue.game.game import Game
from revenue.site.importing import import_game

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

    def save(self) -> None:
        write_game(self.game, self.path)
        if self.notice:
            output.warn([self.notice])
            self.notice = ""


def open_game(file: str, out: str | None = None) -> GameFile:
    """A game to move in. An export goes on as a new saved game, by default beside it."""
    record, name = read_record(file), name_of(file)
    exported = records.is_export(record)
    if not exported and out is None and file != STDIN:
        return GameFile(Game.load(file), file)  # which guards against another writer
    with within(name):
        game = import_game(record, solve=True) if exported else Game.from_dict(record)
    output.warn(game.warnings(), name)
    if out is not None or file == STDIN:
        refuse_existing(out or STDIN)
        return GameFile(game, out or STDIN)
    beside = str(Path(file).with_suffix(".saved.json"))
    untouched = f"{name} is an 18xx.games export, and is left as it is"
    if Path(beside).exists():
        ways = f"go on with {name_of(beside)}, or name a new file with --out"
        raise InputError(f"{untouched}; {ways}")
    return GameFile(game, beside, f"{untouched}; the game goes on in {name_of(beside)}")


def read_record(file: str) -> object:
    """The parsed JSON of a saved game or an export."""
    record = read_document(file)
    if not records.is_game(record):
        raise InputError("is neither a saved game nor an 18xx.games export", name_of(file))
    return record


def write_game(game: Game, path: str) -> None:
    """Save a game, though never over a file that it did not come from."""
    if path == STDIN:
        output.say(game.to_json())
    else:
        game.save(path)


def refuse_existing(path: str) -> None:
    """Fail before any work is done. The save itself checks again, under its lock."""
    with suppress(OSError):
        if path != STDIN and Path(path).exists():
            raise InputError("already exists, and is left as it is", name_of(path))
