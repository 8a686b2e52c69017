"""`18eu show`."""

from typing import TYPE_CHECKING

import click

from revenue.commands import options, output
from revenue.commands.answering import ask
from revenue.draw import position_svg
from revenue.formats.inputs import read_run, read_source

if TYPE_CHECKING:
    from revenue.game.game import Game


@click.command("show")
@options.file_argument
@options.at_option
@options.what_if_options()
@click.option("--run", "run_file", type=options.PATH, metavar="RUN", help="Also draw this run.")
@click.option(
    "--svg",
    type=options.PATH,
    required=True,
    metavar="OUT",
    help="The file to write; - is standard output.",
)
@options.force_option
def show_command(
    file: str,
    at: options.At | None,
    asked: options.Asked,
    run_file: str | None,
    svg: str,
    force: bool,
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
    position = ask(source, source.only_case(), asked).position
    run, company = (None, None) if run_file is None else read_run(run_file)
    picture = position_svg(
        position, run, company=asked.company or company, caption=_caption(source.game)
    )
    output.save_drawing(svg, picture, force=force)


def _caption(game: "Game | None") -> str:
    return "" if game is None else f"{', '.join(game.players)} · {game.round}"
