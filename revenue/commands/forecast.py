"""`18eu forecast`."""

import click

from revenue.analysis.forecast import forecast
from revenue.commands import options, output
from revenue.commands.gamefile import game_in
from revenue.commands.labels import chosen
from revenue.commands.ticker import ticking
from revenue.errors import within
from revenue.game.notation import read_action


@click.command("forecast")
@options.file_argument
@options.at_option
@click.option(
    "--after",
    "moves",
    multiple=True,
    metavar="MOVE",
    help="Forecast the game after this move. Repeat it to compare moves.",
)
@options.what_if_options()
@click.option("--seed", type=int, default=0, show_default=True, help="Decides the playouts' luck.")
@options.json_option
def forecast_command(
    file: str,
    at: options.At | None,
    moves: tuple[str, ...],
    asked: options.Asked,
    seed: int,
    as_json: bool,
) -> None:
    """Estimate the final worths, and who will win.

    Plays the money of the game to its end 2,000 times, with building, buying and selling. It shows
    each player's final worth, a range that holds four times in five, and their chance to win.

    FILE is a saved game, a download or a link of 18xx.games, or a table (see `18eu table`). It is
    left as it is. A move of --after that is legal only after the one before goes on from there.

    \b
    Examples:
      18eu forecast table.txt
      18eu forecast game.json --at 610 --after payout --after withhold
    """
    game = game_in(file, at).game
    with within("--after"):
        actions = [read_action(move, chosen(), game.board.tiles) for move in moves]
    subject = asked.subject(game)
    output.warn([text for text in subject.warnings() if text not in game.warnings()])
    with ticking():
        found = forecast(subject, after=actions, seed=seed)
    if as_json:
        line = {"what_ifs": [tried.to_dict() for tried in subject.line]} if subject.line else {}
        output.say_json(found.to_dict() | line, subject.warnings())
    else:
        output.say("\n".join([*(f"What if: {tried}." for tried in subject.line), str(found)]))
