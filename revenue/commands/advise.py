"""`18eu advise`."""

from dataclasses import replace

import click

from revenue.analysis.advise import DEFAULT_TOP, advise
from revenue.analysis.advise.text import advice_line
from revenue.board.position import Position
from revenue.commands import options, output
from revenue.formats.inputs import Case, read_source
from revenue.game.game import Game


@click.command("advise")
@options.file_argument
@options.at_option
@options.what_if_options
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=DEFAULT_TOP,
    show_default=True,
    metavar="N",
    help="How many options to show.",
)
@click.option("--first-turn", is_flag=True, help="On a position: the minor may lay two tiles.")
@options.time_limit_option
@options.json_option
def advise_command(
    file: str,
    at: int | None,
    what_if: options.WhatIf,
    top: int,
    first_turn: bool,
    time_limit: float,
    as_json: bool,
) -> int:
    """Rank the tile lays, tokens and trains on offer.

    FILE is a position, a case file, a saved game or an 18xx.games export. In a game the advice
    keeps to the company's cash and to what is left of its turn; with --trains, --lay, --token or
    --rules it is for the changed position alone. The time limit is for all the searches on one
    position. After it, or after Ctrl-C, the options that are not proved are marked.

    \b
    Examples:
      18eu advise example:middle
      18eu advise game.json --at 310 --company BNR --top 3
    """
    source = read_source(file, at)
    unchanged = replace(what_if, company=None) == options.WhatIf(None, None, (), (), None)

    def answer(case: Case) -> int:
        position = what_if.apply(case.position)
        output.warn(position.warnings(), case.place)
        subject: Game | Position = source.game if source.game and unchanged else position
        advice = advise(
            subject, position.company, top=top, first_turn=first_turn, time_limit=time_limit
        )
        if as_json:
            output.say_json(({"id": case.id} if source.is_case_file else {}) | advice.to_dict())
        else:
            output.say(
                f"{case.label}: {advice_line(advice)}" if source.is_case_file else str(advice)
            )
        if advice.interrupted and source.is_case_file:
            raise click.Abort
        return output.OK

    return output.answer_each(source, answer, as_json=as_json)
