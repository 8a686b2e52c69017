"""`18eu examples`."""

import click

from revenue.board.data import example_path, examples
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.commands import options, output
from revenue.storage.files import read_text


@click.command("examples")
@click.argument("name", required=False, shell_complete=options.completing(examples()))
@options.json_option
def examples_command(name: str | None, as_json: bool) -> None:
    """List the example positions, or print the one called NAME.

    Every command takes example:NAME in place of a file.

    \b
    Examples:
      18eu examples
      18eu examples late > my-position.json
    """
    if name is not None:
        output.say_document(read_text(example_path(name.removeprefix("example:"))).rstrip())
        return
    positions = {name: Position.example(name) for name in examples()}
    for name, position in sorted(positions.items(), key=lambda item: len(item[1].tiles)):
        if as_json:  # a case file
            output.say_json({"id": name, "position": position.to_dict()})
            continue
        company = position.asked()
        trains = "+".join(position.companies[company].trains)
        facts = f"phase {position.phase}, {len(position.tiles)} tiles"
        output.say(f"example:{name:<8}{facts}; {company_label(company)} runs {trains}")
