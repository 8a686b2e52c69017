"""`18eu ledger`."""

import click

from revenue.analysis.payments import ledger
from revenue.board.names import read_company
from revenue.commands import options, output
from revenue.commands.gamefile import game_argument, game_in
from revenue.commands.labels import chosen
from revenue.errors import InputError


@click.command("ledger")
@game_argument
@click.option("--player", metavar="NAME", help="Only what this player paid or received.")
@click.option("--company", metavar="NAME", help="Only the payments of this company, or for it.")
@click.option("--round", "round_name", metavar="ROUND", help="Only this round, such as 'OR 4.1'.")
@options.at_option
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print one row of CSV for each payment.")
def ledger_command(
    file: str,
    player: str | None,
    company: str | None,
    round_name: str | None,
    at: options.At | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List every payment of a game, and what each player gained in each round.

    \b
    Examples:
      18eu ledger game.json --player Ann --round "OR 4.1"
      18eu ledger game.json --csv > payments.csv
    """
    if as_json and as_csv:
        raise InputError("give only one of --json and --csv")
    game = game_in(file, at).game
    name = company and read_company(company, "--company", chosen())
    found = ledger(game, player=player, company=name, round=round_name)
    if as_json:
        output.say_json(found.to_dict(), game.warnings())
    elif as_csv:
        output.say_document(found.to_csv())
    else:
        output.say(str(found))
