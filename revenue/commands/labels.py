"""`--labels`, which every command takes."""

from contextvars import ContextVar
from typing import Any

import click

from revenue.text import OURS, LabelSet, using

_CHOSEN: ContextVar[LabelSet] = ContextVar("chosen labels", default=OURS)


def chosen() -> LabelSet:
    """The labels in which the person at the terminal types and reads."""
    return _CHOSEN.get()


def add_labels(command: click.Command) -> click.Command:
    """Give a command `--labels`, and have its answer worded in them, unless that is data."""
    if any(parameter.name == "labels" for parameter in command.params):
        return command
    option = click.Option(
        ["--labels"],
        metavar="box",
        is_eager=True,
        expose_value=False,
        callback=_choose,
        shell_complete=lambda _, __, start: ["box"] if "box".startswith(start) else [],
        help="Read and show the names and coordinates that are printed in the box.",
    )
    command.params.append(option)
    answer = command.callback

    def worded(**given: Any) -> Any:
        with using(OURS if given.get("as_json") or given.get("as_csv") else chosen()):
            return answer and answer(**given)

    command.callback = worded
    return command


def _choose(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value is not None and not context.resilient_parsing:
        from revenue.board.labels import read_labels

        _CHOSEN.set(read_labels(value, "--labels"))
