"""Arguments and options that several commands share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from math import isnan
from typing import Any, TypeVar

import click

from revenue.board import names
from revenue.board.labels import hinting
from revenue.board.position import Position
from revenue.board.rules import COMPANIES, DEFAULT_RULES, PHASES, PRESETS
from revenue.commands.labels import chosen
from revenue.errors import InputError, quote
from revenue.storage.reading import either
from revenue.text import LabelSet, Message

Command = TypeVar("Command", bound=Callable[..., Any])
_Context = click.Context

# Only for shell completion: the readers say better than click what is wrong with a path.
PATH = click.Path(allow_dash=True, readable=False)


def completing(choices: Iterable[str]) -> Callable[[_Context, click.Parameter, str], list[str]]:
    return lambda _, __, start: [name for name in choices if name.lower().startswith(start.lower())]


def _reading(read: Callable[[Any, str], object]) -> Callable[[_Context, Any, Any], object]:
    """A callback that reads an option with one of our readers, before any file is opened."""

    def callback(context: _Context, option: click.Option, value: object) -> object:
        return value if value is None or context.resilient_parsing else read(value, option.opts[0])

    return callback


def _read_seconds(seconds: float, place: str) -> float:
    if isnan(seconds) or seconds < 0:
        raise InputError(f"expected a number of seconds, not {seconds:g}", place)
    return seconds


def _read_one_set(texts: tuple[str, ...], place: str) -> tuple[str, ...] | None:
    """`bench` takes several sets, so a repeat here is no slip of the hand to pass over."""
    if len(texts) > 1:
        raise InputError("is given twice; list all trains in one, as in 8,8,P", place)
    return names.read_trains(texts[0], place) if texts else None


def _read_lays(texts: tuple[str, ...], labels: LabelSet) -> list[tuple[str, str]]:
    lays, place = [], "--lay"
    for text in texts:
        words = re.sub(r" ?/ ?", "/", " ".join(text.split()))
        parts = re.fullmatch(r"([^:=]+)[:=](.*)", words) or re.fullmatch(r"(.+) (\S+)", words)
        if not parts:
            raise InputError(
                Message("{} needs a hex and a tile, as in {:hex}:201/2", quote(text), "C8"), place
            )
        lays.append(
            (names.read_hex(parts[1], place, labels), str(names.read_laid(parts[2], place)))
        )
    return lays


file_argument = click.argument("file", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace the file that is written, whatever it holds."
)
at_option = click.option(
    "--at", type=int, metavar="N", help="In a game: just before the action whose id is N."
)
company_option = click.option(
    "--company",
    metavar="C",
    callback=_reading(lambda name, flag: names.read_company(name, flag, chosen())),
    shell_complete=completing(COMPANIES),
    help="The company to ask about: a minor's number, or BNR, DR, FS and so on.",
)
rules_option = click.option(
    "--rules",
    metavar="R",
    callback=_reading(names.read_rules),
    shell_complete=completing(PRESETS),
    help=f"The rules to go by: {either(PRESETS)}. Where nothing names any, {DEFAULT_RULES}.",
)


def _phase_option(text: str) -> Callable[[Command], Command]:
    return click.option(
        "--phase",
        metavar="P",
        callback=_reading(names.read_phase),
        shell_complete=completing(PHASES),
        help=f"{text} A phase is named after its train: {either(PHASES)}.",
    )


phase_option = _phase_option("What if it were this phase?")


def optional_rules_option(command: Command) -> Command:
    from revenue.game.presets import OPTIONS

    return click.option(
        "--option",
        "optional_rules",
        multiple=True,
        metavar="O",
        callback=lambda _, __, texts: tuple(name for text in texts for name in text.split(",")),
        shell_complete=completing(OPTIONS),
        help=f"An optional rule; may be repeated: {', '.join(OPTIONS)}.",
    )(command)


def time_limit_option(command: Command) -> Command:
    from revenue.routes.solve import DEFAULT_TIME_LIMIT

    return click.option(
        "--time-limit",
        type=float,
        default=DEFAULT_TIME_LIMIT,
        show_default=True,
        metavar="S",
        callback=_reading(_read_seconds),
        help="Seconds for one search, after which the best run so far counts.",
    )(command)


@dataclass(frozen=True, slots=True)
class WhatIf:
    """The changes to a position that the command line asks for."""

    company: str | None
    trains: tuple[str, ...] | None
    lays: tuple[str, ...]  # as typed, like the tokens
    tokens: tuple[str, ...]
    rules: str | None
    phase: str | None = None

    def laid(self, labels: LabelSet) -> list[tuple[str, str]]:
        return _read_lays(self.lays, labels)

    def cities(self, labels: LabelSet) -> list[str]:
        return [names.city_text(text, "--token", labels) for text in self.tokens]

    def apply(self, position: Position) -> Position:
        with hinting(lambda other: self._applied(position, other), chosen()):
            return self._applied(position, chosen())

    def _applied(self, position: Position, labels: LabelSet) -> Position:
        for hex_id, laid in self.laid(labels):  # in turn: a hex may be upgraded twice
            position = position.what_if(tiles={hex_id: laid})
        company = self.company or position.company
        if company is None and len(position.companies) == 1:
            [company] = position.companies
        return position.what_if(
            company=company,
            trains=self.trains,
            tokens=self.cities(labels),
            phase=self.phase,
            rules=self.rules,
        )


def _changes(
    *, trains: str, lay: str, token: str, others: Iterable[Callable[..., Any]]
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The options that change a position, with these help texts. The command gets one `what_if`."""
    own = (
        click.option(
            "--trains",
            multiple=True,
            metavar="8,8,P",
            callback=_reading(_read_one_set),
            help=f"{trains} P is the Pullman.",
        ),
        click.option(
            "--lay",
            "lays",
            multiple=True,
            metavar="C8:201/2",
            help=f"{lay} May be repeated.",
        ),
        click.option(
            "--token", "tokens", multiple=True, metavar="D7", help=f"{token} May be repeated."
        ),
    )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gathered(**given: Any) -> Any:
            what_if = WhatIf(**{name: given.pop(name) for name in WhatIf.__slots__})
            what_if.laid(chosen())  # a slip is told before any file is opened
            what_if.cities(chosen())
            return command(what_if=what_if, **given)

        result: Callable[..., Any] = gathered
        for option in reversed((company_option, *own, *others)):
            result = option(result)
        return result

    return decorate


what_if_options = _changes(
    trains="What if the company had these trains?",
    lay="What if this tile lay here?",
    token="What if the company had a token here too?",
    others=(phase_option, rules_option),
)
change_options = _changes(
    trains="Give the company these trains, in place of its own.",
    lay="Lay this tile here.",
    token="Place a token of the company here.",
    others=(_phase_option("The new phase."), rules_option),
)
