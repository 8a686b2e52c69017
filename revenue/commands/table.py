"""`18eu table`."""

import click

from revenue.commands import options, output
from revenue.errors import within
from revenue.formats.inputs import read_source
from revenue.game.tabletop.writing import form_text


@click.command("table")
@options.file_argument
@options.at_option
def table_command(file: str, at: options.At | None) -> None:
    """Write a game down as a table, or start one from a position.

    A table is a short text file with a game as it stands at the start of a round or a turn.
    Every command that takes a game takes a table too.

    If FILE is a position, this prints a table with its board, for you to fill in. If it is a game
    at the start of a turn, or a table, this prints the table in full.

    \b
    Examples:
      18eu table example:late > table.txt
      18eu table game.json --at 740
    """
    source = read_source(file, at)
    if source.game is None:
        output.say_document(form_text(source.only_case().position))
        return
    output.warn(source.game.warnings(), source.name)
    with within(source.name):
        text = source.game.to_table()
    output.say_document(text)
