"""`18eu new`, `act`, `undo` and `status`."""

from typing import cast

import click

from revenue.analysis.briefing import brief
from revenue.board.rules import DEFAULT_RULES, RULES_IN_WORDS
from revenue.commands import options, output
from revenue.commands.gamefile import (
    GameFile,
    game_argument,
    game_in,
    game_to_play,
    out_option,
    write_game,
)
from revenue.commands.labels import chosen
from revenue.commands.shell import command_line
from revenue.commands.terminal.moves import turn_text
from revenue.commands.terminal.status import RECENT_LINES, status_text
from revenue.errors import InputError, within
from revenue.formats.inputs import read_document
from revenue.formats.streams import STDIN, name_of
from revenue.game.game import Game
from revenue.game.notation import action_text


@click.command("new")
@game_argument
@click.option("--players", metavar="A,B,C", help="Two to six names, as seated.")
@click.option("--table", type=options.PATH, metavar="TABLE", help="Go on from this table instead.")
@options.rules_option
@options.optional_rules_option
@options.force_option
@options.json_option
def new_command(
    file: str,
    players: str | None,
    table: str | None,
    rules: str | None,
    optional_rules: tuple[str, ...],
    force: bool,
    as_json: bool,
) -> None:
    """Start a saved game. GAME must not exist yet; - is standard output.

    \b
    Examples:
      18eu new game.json --players Ann,Ben,Cy --option extra_three_train
      18eu new game.json --table table.txt --option keep_score
    """
    if table is not None:
        if players is not None or rules:
            raise InputError("a table names its own players and rules", "--table")
        document = read_document(table)
        with within(name_of(table)):
            game = Game.from_table(cast(dict[str, object], document), options=optional_rules)
        output.warn(game.warnings(), name_of(table))
    elif players is None:
        raise click.UsageError("Missing option '--players', or '--table' to go on from a table.")
    else:
        names = [name.strip() for name in players.split(",")]
        game = Game.new(names, rules=rules or DEFAULT_RULES, options=optional_rules)
    write_game(game, file, force=force)
    news = [
        f"Started {name_of(file)} under {RULES_IN_WORDS[game.rules]} ({game.rules}).",
        f"Play it with: {command_line('play', file)}",
    ]
    _tell(GameFile(game, file), news, as_json)


@click.command("act")
@game_argument
@click.argument("words", metavar="ACTION...", nargs=-1, required=True)
@out_option
@options.force_option
@options.json_option
def act_command(
    file: str, words: tuple[str, ...], out: str | None, force: bool, as_json: bool
) -> None:
    """Make one move in a saved game, and show the next decision.

    `18eu status` lists the legal moves. Add the word `agreed` where another player must consent.
    A move that breaks a rule changes nothing, and the exit code is 1.

    An 18xx.games export or a table is never changed: the game goes on in NAME.saved.json. With -
    as GAME, the game is read from standard input and written to standard output.

    \b
    Examples:
      18eu act game.json bid 2 100
      18eu act game.json "run 2: Brussels, Antwerp"
      18eu act game.json "BNR: lay C8 582/0 then half then buy 5"
      18eu act game.json "set player Ann: cash 320 agreed"
    """
    action = " ".join(words)
    opened = game_to_play(file, out, force=force)
    opened.game.apply(action, labels=chosen())
    opened.save()
    _tell(opened, opened.game.latest_log, as_json)


@click.command("undo")
@game_argument
@out_option
@options.force_option
@options.json_option
def undo_command(file: str, out: str | None, force: bool, as_json: bool) -> None:
    """Take back the last move, or whole turn, of a saved game. GAME is as for `18eu act`.

    \b
    Example:
      18eu undo game.json
    """
    opened = game_to_play(file, out, force=force)
    with within(name_of(file)):
        action = opened.game.undo()
    opened.save()
    _tell(opened, [f"Took back: {action_text(action)}"], as_json)


@click.command("status")
@game_argument
@options.at_option
@click.option(
    "--log",
    "log_lines",
    type=click.IntRange(min=0),
    default=RECENT_LINES,
    show_default=True,
    metavar="N",
    help="Show the last N lines of the log.",
)
@options.json_option
def status_command(file: str, at: options.At | None, log_lines: int, as_json: bool) -> None:
    """Show a game's state and its legal moves.

    GAME is a saved game or an 18xx.games export; - is standard input.

    \b
    Examples:
      18eu status game.json
      18eu status game.json --at 120 --json
    """
    game = game_in(file, at).game
    if as_json:
        output.say_json(game.status(), game.warnings())
    else:
        if not game.finished:
            output.say(f"{brief(game)}\n")
        output.say(status_text(game, log_lines))


@output.after_saving()
def _tell(saved: GameFile, news: list[str], as_json: bool) -> None:
    if saved.path == STDIN:  # the game itself has been printed
        return
    if as_json:
        output.say_json(saved.game.status() | {"log": saved.game.latest_log}, saved.game.warnings())
    else:
        output.say("\n".join([*news, "", turn_text(saved.game)]))
