"""`18eu schema`."""

import json

import click

from revenue.commands import output
from revenue.formats.schemas import SCHEMAS


@click.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS), case_sensitive=False))
def schema_command(kind: str) -> None:
    """Print the JSON Schema of a position, a run or a saved game.

    \b
    Example:
      18eu schema position > position.schema.json
    """
    output.say_document(json.dumps(SCHEMAS[kind](), indent=2))
