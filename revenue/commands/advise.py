"""`18eu advise`."""

import click

from revenue.analysis.advise.advising import DEFAULT_TOP, advise
from revenue.analysis.advise.rows import advice_csv, csv_rows
from revenue.analysis.advise.text import advice_line
from revenue.commands import options, output
from revenue.commands.answering import Question, answer_each, by_company
from revenue.commands.ticker import ticking
from revenue.errors import InputError
from revenue.formats.inputs import read_source
from revenue.text.columns import Row


@click.command("advise")
@options.file_argument
@options.at_option
@options.what_if_options(or_all=True)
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
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each option.")
def advise_command(
    file: str,
    at: options.At | None,
    asked: options.Asked,
    top: int,
    first_turn: bool,
    time_limit: float,
    as_json: bool,
    as_csv: bool,
) -> int:
    """Rank the tile lays, tokens, trains and dividends on offer.

    FILE is a position, a case file, a saved game or an 18xx.games export. Track is ranked by what
    it adds for the trains that the company is likely to run next turn, or for --trains. In a game
    the advice keeps to the company's cash and to what is left of its turn. Between the operating
    rounds it weighs the minors, shares, mergers and homes. The time limit is for all the searches
    on one position. After it, or after Ctrl-C, the options that are not proved are marked.

    \b
    Examples:
      18eu advise example:middle
      18eu advise game.json --at 310 --company BNR --top 3
    """
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    source, rows = read_source(file, at), list[Row]()

    def answer(question: Question) -> int:
        with ticking():
            advice = advise(question.subject, top=top, first_turn=first_turn, time_limit=time_limit)
        if as_csv:
            case = {"id": question.case.id} if question.in_case_file else {}
            rows.extend({**case, **row} for row in csv_rows(advice))
        else:
            question.say(advice.to_dict(), advice, advice_line(advice))
        question.stop_if(advice.interrupted)
        return output.OK

    code = answer_each(source, asked, by_company(answer, asked), as_json=as_json)
    if as_csv:
        output.say_document(advice_csv(rows))
    return code
