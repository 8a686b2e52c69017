"""`18eu show`."""

from typing import TYPE_CHECKING

import click

from revenue.board.supply import TileStock, tile_supply
from revenue.commands import options, output
from revenue.commands.answering import ask, check_drawing
from revenue.draw import position_svg
from revenue.formats.inputs import read_run, read_source
from revenue.text.columns import columns_text

if TYPE_CHECKING:
    from revenue.game.game import Game


@click.command("show")
@options.file_argument
@options.at_option
@options.what_if_options()
@click.option("--run", "run_file", type=options.PATH, metavar="RUN", help="Also draw this run.")
@click.option(
    "--svg", type=options.PATH, metavar="OUT", help="The file to write; - is standard output."
)
@click.option("--tiles", is_flag=True, help="List the tiles left, and what each can become.")
@options.json_option
@options.force_option
def show_command(
    file: str,
    at: options.At | None,
    asked: options.Asked,
    run_file: str | None,
    svg: str | None,
    tiles: bool,
    as_json: bool,
    force: bool,
) -> None:
    """Draw a position as an SVG map, or list its spare tiles.

    FILE is a position, a saved game or an 18xx.games export. For a map with the best run on it,
    use `18eu solve FILE --svg OUT`.

    \b
    Examples:
      18eu show example:late --svg map.svg
      18eu show game.json --at 300 --svg map.svg
      18eu show game.json --tiles
    """
    if svg is None and not tiles:
        raise click.UsageError("Missing option '--svg', or '--tiles' to list the tiles left.")
    if as_json and not tiles:
        raise click.UsageError("--json goes with --tiles")
    check_drawing(svg, prints_data=tiles, force=force)
    source = read_source(file, at)
    question = ask(source, source.only_case(), asked, as_json=as_json)
    if svg is not None:
        run, company = (None, None) if run_file is None else read_run(run_file)
        picture = position_svg(
            question.position, run, company=asked.company or company, caption=_caption(source.game)
        )
        output.save_drawing(svg, picture, force=force)
    if tiles:
        supply = tile_supply(question.position)
        text = _supply_text(supply)
        question.say({"tiles": [stock._asdict() for stock in supply]}, text, f"\n{text}")


def _supply_text(supply: tuple[TileStock, ...]) -> str:
    left = {stock.tile: stock.left for stock in supply}
    rows = [
        {
            "tile": stock.tile,
            "colour": stock.colour,
            "becomes (left)": ", ".join(f"{tile} ({left[tile]})" for tile in stock.upgrades),
            "left": f"{stock.left} of {stock.total}",
        }
        for stock in supply
    ]
    return columns_text(rows, ("tile", "colour", "left", "becomes (left)"), left=4)


def _caption(game: "Game | None") -> str:
    return "" if game is None else f"{', '.join(game.players)} · {game.round}"
