"""`18eu play`."""

import os
from pathlib import Path

import click

from revenue.analysis.briefing import brief
from revenue.bots import KINDS, Bot
from revenue.bots.kinds import import_maker, read_kind
from revenue.commands import options, output
from revenue.commands.gamefile import GameFile, game_argument, game_to_play, out_option
from revenue.commands.shell import command_line
from revenue.commands.terminal import moves, status
from revenue.commands.terminal.dialogue import Dialogue
from revenue.commands.terminal.keyboard import open_keyboard
from revenue.errors import InputError, quote, within
from revenue.formats.streams import STDIN, name_of
from revenue.site.links import is_link
from revenue.storage.reading import suggestion
from revenue.text import printable

_DEFAULT_KIND = "sensible"


@click.command("play")
@game_argument
@click.option(
    "--bot",
    "seats",
    multiple=True,
    metavar="PLAYER[:KIND]",
    help="Let a bot play for a player, given by name or by seat from 1, or for all. "
    f"KIND is {', '.join(KINDS)} or MODULE:CLASS; the default is {_DEFAULT_KIND}. May be repeated.",
)
@click.option("--seed", type=int, default=0, metavar="S", help="The bots' seed.")
@out_option
@options.force_option
def play_command(
    file: str, seats: tuple[str, ...], seed: int, out: str | None, force: bool
) -> None:
    """Play a game in the terminal. It is saved after every move.

    GAME comes from `18eu new`. An 18xx.games export NAME.json is never changed: the game goes on
    in NAME.saved.json. Moves are typed, or piped in one to a line; `help` lists them.

    \b
    Examples:
      18eu play game.json
      18eu play game.json --bot Ben --bot Cy:expert
    """
    if STDIN in (file, out):
        raise InputError("play reads moves from standard input and saves each; name a file")
    if not is_link(file) and not os.path.lexists(file):
        start = command_line("new", file, "--players", "Ann,Ben")
        raise InputError(f"does not exist; start a game with: {printable(start)}", name_of(file))
    opened = game_to_play(file, out, force=force)
    with within("--bot"):
        bots = _bots(opened.game.players, seats, seed)
    game, dialogue = opened.game, Dialogue(opened, bots, open_keyboard())
    if not game.finished and len(bots) < len(game.players):
        if game.actions:
            output.say(f"{brief(game)}\n")
        output.say("Type a move, or 'help'. Tab completes, and 'quit' leaves.")
        if game.actions:
            output.say(f"\n{status.log_text(game, status.RECENT_LINES)}")
    try:
        dialogue.play()
    except EOFError:
        output.say(_farewell(opened, seats, seed))
    except KeyboardInterrupt:
        output.say(_farewell(opened, seats, seed))
        raise
    else:
        output.say(f"\n{status.overview(game)}\n\n{moves.turn_text(game)}")


def _bots(players: tuple[str, ...], texts: tuple[str, ...], seed: int) -> dict[int, Bot]:
    bots: dict[int, Bot] = {}
    for text in texts:
        for part in [text] if text in players else text.split(","):
            name, kind = part.strip(), _DEFAULT_KIND
            if name not in players and ":" in name:
                name, _, kind = name.rpartition(":")
            if name not in players and ":" in name:
                name, _, module = name.rpartition(":")
                make = import_maker(f"{module}:{kind}")
            else:
                make = KINDS[read_kind(kind)]
            bots |= {seat: make(seed) for seat in _seats(players, name.strip())}
    return bots


def _seats(players: tuple[str, ...], name: str) -> list[int]:
    seats = range(len(players))
    alike = [seat for seat in seats if players[seat].casefold() == name.casefold()]
    if name in players:
        return [players.index(name)]
    if len(alike) == 1:
        return alike
    if numbered := [seat for seat in seats if name == str(seat + 1)]:
        return numbered
    if name.lower() == "all":
        return list(seats)
    raise InputError(f"unknown player {quote(name)}{suggestion(name, players)}")


def _farewell(opened: GameFile, seats: tuple[str, ...], seed: int) -> str:
    if not Path(opened.path).exists():
        return "\nNo move was made."
    words = ["play", opened.path, *(word for seat in seats for word in ("--bot", seat))]
    if seed:
        words += ["--seed", str(seed)]
    return f"\nThe game is saved. Go on with: {command_line(*words)}"
