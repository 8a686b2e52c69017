"""`--labels`, which every command takes."""

from collections.abc import Callable
from typing import Any

import click

from revenue import wording

_Callback = Callable[[click.Context, click.Parameter, Any], Any]

# The options in which people type a corporation or a coordinate, in whichever command.
_COMPANIES = {"--company", "--remove-company"}
_PLACES = {"--lay", "--token", "--route", "--pin", "--pullman", "--to"}
TYPED = _COMPANIES | _PLACES | {"--remove-tile", "--remove-token"}


def add_labels(command: click.Command) -> click.Command:
    """Give a command `--labels`, and have what is typed in its options read in those labels."""
    if all(parameter.name != "labels" for parameter in command.params):
        for parameter in command.params:
            if not TYPED.isdisjoint(parameter.opts):
                parameter.callback = _in_our_labels(parameter.callback)
        option = click.Option(
            ["--labels"],
            metavar="box",
            is_eager=True,
            expose_value=False,
            callback=_use,
            shell_complete=lambda _, __, start: ["box"] if "box".startswith(start) else [],
            help="Read and show the names and coordinates that are printed in the box.",
        )
        command.params.append(option)
    return command


def _use(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value is not None and not context.resilient_parsing:
        from revenue.board import labels

        labels.use(labels.read_labels(value, "--labels"))


def _in_our_labels(callback: _Callback | None) -> _Callback:
    def read(context: click.Context, option: click.Parameter, value: Any) -> Any:
        if wording.ACTIVE.get() is not None:
            value = _typed(value, option.opts[0])
        return value if callback is None else callback(context, option, value)

    return read


def _typed(value: object, flag: str) -> object:
    from revenue.board.labels import typed

    if isinstance(value, tuple):
        return tuple(_typed(item, flag) for item in value)
    return typed(value, flag, hexes=flag not in _COMPANIES) if isinstance(value, str) else value
