"""`18eu hint`."""

import click

from revenue.bots import hint
from revenue.commands import options, output
from revenue.commands.gamefile import game_argument, game_in
from revenue.commands.ticker import ticking


@click.command("hint")
@game_argument
@options.at_option
@options.json_option
def hint_command(file: str, at: options.At | None, as_json: bool) -> None:
    """Show the expert bot's move, and its reason.

    GAME is a saved game, an 18xx.games export or a link to a game there. It is left as it is.

    \b
    Examples:
      18eu hint game.json
      18eu hint game.json --at 310
    """
    game = game_in(file, at).game
    with ticking():
        found = hint(game)
    if as_json:
        output.say_json(found.to_dict(), game.warnings())
    else:
        assert game.turn is not None
        prompt = game.turn.prompt
        output.say(f"{game.round}: {prompt}.\n{found}")
