"""`18eu show`."""

import click

from revenue.commands import options, output
from revenue.commands.inputs import read_document, read_source
from revenue.draw import position_svg
from revenue.errors import within
from revenue.files import place_of
from revenue.routes.run import Run


@click.command("show")
@options.file_argument
@options.at_option
@options.what_if_options
@click.option("--run", "run_file", type=options.PATH, metavar="RUN", help="Also draw this run.")
@click.option(
    "--svg",
    type=options.PATH,
    required=True,
    metavar="OUT",
    help="The file to write; - is standard output.",
)
def show_command(
    file: str, at: int | None, what_if: options.WhatIf, run_file: str | None, svg: str
) -> None:
    """Draw a position as an SVG map.

    FILE is a position, a saved game or an 18xx.games export. For a map with the best run on it,
    use `18eu solve FILE --svg OUT`.

    \b
    Examples:
      18eu show example:late --svg map.svg
      18eu show game.json --at 300 --svg map.svg
    """
    source = read_source(file, at)
    case = source.only_case()
    position = what_if.apply(case.position)
    output.warn(position.warnings(), case.place)
    run = None
    if run_file is not None:
        data = read_document(run_file)
        with within(place_of(run_file)):
            run = Run.from_dict(data)
    output.save(svg, position_svg(position, run), source=file)
