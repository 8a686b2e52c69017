"""`18eu import` and `18eu export`."""

from contextlib import suppress
from pathlib import Path

import click

from revenue.commands import options, output
from revenue.commands.gamefile import game_argument, game_in, write_game
from revenue.errors import InputError, within
from revenue.formats.streams import STDIN, name_of
from revenue.game.game import Game
from revenue.site.exporting import export_json
from revenue.storage import filekinds

export_argument = click.argument("export", type=options.PATH)


@click.command("import")
@export_argument
@game_argument
@options.at_option
@options.force_option
@options.json_option
def import_command(
    export: str, file: str, at: options.At | None, force: bool, as_json: bool
) -> None:
    """Turn an 18xx.games export into a saved game.

    GAME must not exist yet, unless --force is given. Either file may be -, for standard input or
    output.

    \b
    Example:
      18eu import 12345.json game.json
    """
    output.refuse_loss(file, filekinds.SAVED_GAME, force=force)
    game, kind = game_in(export, at, solve=True)
    with within(name_of(export)):
        if kind is filekinds.TABLE:
            raise InputError("is a table; '18eu new GAME --table TABLE' makes a saved game of it")
        if kind is filekinds.SAVED_GAME:
            raise InputError("is a saved game already; every command takes it as it is")
    write_game(game, file, force=force)
    _tell(game, file, as_json)


@click.command("export")
@game_argument
@export_argument
@options.at_option
@options.force_option
@options.json_option
def export_command(
    file: str, export: str, at: options.At | None, force: bool, as_json: bool
) -> None:
    """Write a game in the format of 18xx.games.

    A game under another preset is refused, with exit code 1, if the site would have played
    it differently. Either file may be -, for standard input or output.

    \b
    Example:
      18eu export game.json for-the-site.json
    """
    if not force:
        _refuse_input(export, file)
    output.refuse_loss(export, filekinds.EXPORT, force=force)
    game = game_in(file, at).game
    with within(name_of(file)):
        text = export_json(game)
    output.save(export, text, filekinds.EXPORT, force=force)
    _tell(game, export, as_json)


def _refuse_input(path: str, source: str) -> None:
    """With --at, an export written over itself would lose its later moves."""
    same = False
    with suppress(OSError, ValueError):
        same = STDIN not in (path, source) and Path(path).samefile(source)
    if same:
        raise InputError("is the input; name another file to write", name_of(path))


@output.after_saving()
def _tell(game: Game, path: str, as_json: bool) -> None:
    if path == STDIN:  # the game itself has been printed
        return
    moves, stage = len(game.actions), game.round.name
    if as_json:
        facts = {"actions": moves, "round": stage, "finished": game.finished}
        output.say_json({"file": name_of(path), **facts, "warnings": game.warnings()})
    else:
        reach = "the end of the game" if game.finished else stage
        output.say(f"Wrote {name_of(path)}: {moves} actions, up to {reach}.")
