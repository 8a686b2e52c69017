"""`18eu finish`."""

import click

from revenue.analysis.finish.playing import finish
from revenue.commands import options, output
from revenue.commands.gamefile import game_in
from revenue.commands.ticker import ticking


@click.command("finish")
@options.file_argument
@options.at_option
@options.time_limit_option
@options.json_option
def finish_command(file: str, at: options.At | None, time_limit: float, as_json: bool) -> None:
    """Score the last rounds of a game.

    Plays the rest of the game with no more building, buying or selling than the rules force, and
    shows what each company pays in each round, each player's final worth, and the winner.

    FILE is a saved game, a download or a link of 18xx.games, or a table (see `18eu table`). It is
    left as it is.

    \b
    Examples:
      18eu finish table.txt
      18eu finish game.json --at 760 --json
    """
    game = game_in(file, at).game
    with ticking():
        score = finish(game, time_limit=time_limit)
    if as_json:
        output.say_json(score.to_dict(), game.warnings())
    else:
        output.say(str(score))
