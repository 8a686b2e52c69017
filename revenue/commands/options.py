"""Arguments and options that several commands share."""

import re
from collections.abc import Callable, Iterable
from functools import partial, wraps
from math import isnan
from typing import TYPE_CHECKING, Any, TypeVar

import click
from msgspec import Struct

from revenue.analysis.subject import Subject
from revenue.board import names, whatifs
from revenue.board.frozen import like_dataclass
from revenue.board.labels import hinting
from revenue.board.moments import At as At
from revenue.board.moments import read_at
from revenue.board.position import Position
from revenue.board.rotations import lay_text
from revenue.board.rules import COMPANIES, DEFAULT_RULES, PHASES, PRESETS
from revenue.commands.labels import chosen
from revenue.errors import InputError, quote
from revenue.storage.reading import either
from revenue.text import LabelSet, Message

if TYPE_CHECKING:
    from revenue.game.game import Game

Command = TypeVar("Command", bound=Callable[..., Any])
_Context = click.Context
ALL = "all"  # as a company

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


def _read_lay(text: str, labels: LabelSet) -> whatifs.Lay:
    words = re.sub(r" ?([/,]) ?", r"\1", " ".join(text.split()))
    parts = re.fullmatch(r"([^:=]+)[:=](.*)", words) or re.fullmatch(r"(.+) (\S+)", words)
    if not parts:
        fault = Message("{} needs a hex and a tile, as in {:hex}:201/2", quote(text), "C8")
        raise InputError(fault, "--lay")
    hex_id = names.read_hex(parts[1], "--lay", labels)
    return whatifs.Lay(hex_id, lay_text(hex_id, parts[2], "--lay", labels))


def _read_token(text: str, labels: LabelSet) -> tuple[str | None, str]:
    """Whose it is, if that is said, and its city."""
    *owner, city = re.split("[:=]", text, maxsplit=1)
    company = names.read_company(owner[0], "--token", labels) if owner else None
    return company, names.city_text(city, "--token", labels)


def _read_merger(text: str, labels: LabelSet) -> whatifs.Merge:
    parts = re.fullmatch(r"([^:=]+)[:=](.+)|(.+?)(?: into)? (\S+)", text.strip())
    if not parts:
        fault = Message("{} needs a minor and a corporation, as in 14:{:short}", quote(text), "BNR")
        raise InputError(fault, "--merge")
    minor, corporation = filter(None, parts.groups())
    return whatifs.Merge(
        names.read_company(minor, "--merge", labels),
        names.read_corporation(corporation, "--merge", labels),
    )


file_argument = click.argument("file", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace the file that is written, whatever it holds."
)
at_option = click.option(
    "--at",
    metavar="N",
    callback=_reading(read_at),
    help='In a game: just before the action whose id is N, or at the start of "OR 4.1" or "SR 3".',
)


def _company_option(*, or_all: bool) -> Callable[[Command], Command]:
    def read(name: str, flag: str) -> str:
        everyone = or_all and name.strip().lower() == ALL
        return ALL if everyone else names.read_company(name, flag, chosen())

    return click.option(
        "--company",
        metavar="C",
        callback=_reading(read),
        shell_complete=completing((*COMPANIES, ALL) if or_all else COMPANIES),
        help="The company to ask about: a minor's number, or BNR, DR, FS and so on."
        + (" With all, each of them." if or_all else ""),
    )


company_option = _company_option(or_all=False)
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


@like_dataclass
class Asked(Struct, frozen=True):
    """The company and the what-ifs of a command line."""

    company: str | None = None
    trains: tuple[str, ...] | None = None
    rules: str | None = None
    phase: str | None = None
    mergers: tuple[str, ...] = ()  # as typed, like the lays and the tokens
    lays: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()

    def subject(self, start: "Position | Game") -> Subject:
        if self == _NOTHING and isinstance(start, Position) and start.company:
            return Subject(start)
        with hinting(lambda other: self._subject(start, other), chosen()):
            return self._subject(start, chosen())

    def read(
        self, labels: LabelSet
    ) -> tuple[list[whatifs.Merge], list[whatifs.Lay], list[tuple[str | None, str]]]:
        return (
            [_read_merger(text, labels) for text in self.mergers],
            [_read_lay(text, labels) for text in self.lays],
            [_read_token(text, labels) for text in self.tokens],
        )

    def _subject(self, start: "Position | Game", labels: LabelSet) -> Subject:
        mergers, lays, tokens = self.read(labels)
        subject = Subject(start)
        if self.rules is not None:
            subject = subject.trying(whatifs.Rules(self.rules))
        if self.phase is not None:
            subject = subject.trying(whatifs.Phase(self.phase))
        subject = subject.trying(*mergers)
        board = subject.position()
        company = (None if self.company == ALL else self.company) or board.company
        if company is None and len(board.companies) == 1:
            [company] = board.companies
        pieces: list[whatifs.WhatIf] = [*lays]
        pieces += [whatifs.Token(owner or company or board.asked(), at) for owner, at in tokens]
        if self.trains is not None:
            # First, or a game would skip the run after the tile; but a new company needs its token.
            place = 0 if company in board.companies else len(pieces)
            pieces.insert(place, whatifs.Trains(company or board.asked(), self.trains))
        return subject.trying(*pieces).about(company)


_NOTHING = Asked()


def _changes(
    *, trains: str, lay: str, token: str, merge: str, phase: str, or_all: bool = False
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The options that change a position, with these help texts. The command gets one `asked`."""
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
            help=f"{lay} Or say where its track leads, as in Lille:58/NW,S. May be repeated.",
        ),
        click.option(
            "--token",
            "tokens",
            multiple=True,
            metavar="D7",
            help=f"{token} FS:J11 is another company's. May be repeated.",
        ),
        click.option(
            "--merge", "mergers", multiple=True, metavar="14:BNR", help=f"{merge} May be repeated."
        ),
        _phase_option(phase),
        rules_option,
    )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gathered(**given: Any) -> Any:
            asked = Asked(**{name: given.pop(name) for name in Asked.__struct_fields__})
            asked.read(chosen())  # a slip is told before any file is opened
            return command(asked=asked, **given)

        result: Callable[..., Any] = gathered
        for option in reversed((_company_option(or_all=or_all), *own)):
            result = option(result)
        return result

    return decorate


what_if_options = partial(
    _changes,
    trains="What if the company had these trains?",
    lay="What if this tile lay here?",
    token="What if the company had a token here too?",
    merge="What if this minor merged into this corporation?",
    phase="What if it were this phase?",
)
change_options = _changes(
    trains="Give the company these trains, in place of its own.",
    lay="Lay this tile here.",
    token="Place a token of the company here.",
    merge="Merge this minor into this corporation, which gets its trains and its city.",
    phase="The new phase.",
)
