"""`18eu plan`."""

import click

from revenue.analysis.plan.planning import (
    MOST_TOP,
    MOST_TURNS,
    USUAL_TOP,
    plan_for,
    read_goals,
)
from revenue.analysis.plan.text import plans_line
from revenue.building.search.beam import USUAL_TURNS
from revenue.commands import options, output
from revenue.commands.answering import Question, answer_each, by_company, check_drawing
from revenue.commands.labels import chosen
from revenue.commands.ticker import ticking
from revenue.errors import InputError
from revenue.formats.inputs import read_source
from revenue.routes.solve import seconds_allowed
from revenue.text import using


@click.command("plan")
@options.file_argument
@options.at_option
@options.what_if_options(or_all=True)
@click.option(
    "--turns",
    type=click.IntRange(1, MOST_TURNS),
    metavar="N",
    help=f"How many turns to plan: {USUAL_TURNS}, or as many as --to needs.",
)
@click.option(
    "--to",
    multiple=True,
    metavar="PLACE",
    help="A place that the plan must reach, such as Berlin or C8. May be repeated.",
)
@click.option(
    "--top",
    type=click.IntRange(1, MOST_TOP),
    default=USUAL_TOP,
    show_default=True,
    metavar="N",
    help="How many different plans to show.",
)
@click.option("--first-turn", is_flag=True, help="On a position: the minor may lay two tiles.")
@click.option(
    "--time-limit",
    type=float,
    metavar="S",
    help="Go on improving for this many seconds, instead of stopping after a fixed amount of work.",
)
@click.option("--svg", type=options.PATH, metavar="OUT", help="Draw the best plan on the map.")
@options.force_option
@options.json_option
def plan_command(
    file: str,
    at: options.At | None,
    asked: options.Asked,
    turns: int | None,
    to: tuple[str, ...],
    top: int,
    first_turn: bool,
    time_limit: float | None,
    svg: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Find the tiles and tokens that earn the most over several turns.

    FILE is a position, a case file, a saved game or an 18xx.games export. The plans assume that
    rivals build nothing. In a game they keep to the company's cash, and begin with what is left of
    its turn. Plans of one and two turns are exact. Ctrl-C shows the best plans so far.

    \b
    Examples:
      18eu plan example:middle
      18eu plan game.json --company BNR --trains 5,P --phase 5 --turns 4
      18eu plan example:early --to Berlin
    """
    places = read_goals(to, "--to", chosen())
    seconds_allowed(time_limit)
    if asked.company == options.ALL and svg is not None:
        raise InputError("a map shows the plan of one company", "--svg")
    check_drawing(svg, prints_data=as_json, force=force)
    source = read_source(file, at)

    def answer(question: Question) -> int:
        with ticking(patient=time_limit is not None):
            found = plan_for(
                question.subject, first_turn, turns=turns, to=places, top=top, time_limit=time_limit
            )
        if svg is not None:
            with using(chosen()):  # also beside JSON
                output.save_drawing(svg, found.to_svg(), force=force)
        if svg != "-":
            question.say(found.to_dict(), found, plans_line(found))
        question.stop_if(found.interrupted)
        return output.OK

    each = by_company(answer, asked)
    return answer_each(source, asked, each, as_json=as_json, just_one=svg is not None)
