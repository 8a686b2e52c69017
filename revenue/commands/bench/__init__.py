"""`18eu bench`: gathers the positions, and hands them to one of its uses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from revenue.analysis.bench.generator import FULL, hard_board
from revenue.board.data import examples
from revenue.board.moments import read_at
from revenue.board.names import read_trains
from revenue.board.position import Position
from revenue.commands import options
from revenue.commands.batching import batch_options
from revenue.commands.bench.common import Settings
from revenue.errors import InputError
from revenue.formats.cases import Case
from revenue.formats.inputs import Source, read_source
from revenue.routes.solve import BACKENDS, Backend

if TYPE_CHECKING:
    from revenue.analysis.bench.heat import HeatKind

MAX_GENERATED = 10_000
_BUILT_IN_TILES = range(10, 80, 10)


@click.command("bench")
@click.argument("files", nargs=-1, type=options.PATH, metavar="[FILE]...")
@click.option(
    "--at",
    "moments",
    callback=lambda _, __, texts: tuple(read_at(text, "--at") for text in texts),
    multiple=True,
    metavar="N",
    help="In a game: just before the action whose id is N, or at a round. May be repeated.",
)
@click.option(
    "--generate", type=click.IntRange(1, MAX_GENERATED), metavar="N", help="Add N random boards."
)
@click.option(
    "--tiles",
    type=click.IntRange(1, FULL),
    metavar="T",
    help="Tiles on each random board. The default is as many as the supply allows.",
)
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="Of the first random board.")
@options.company_option
@click.option("--all-companies", is_flag=True, help="In a case file too, ask about every company.")
@click.option(
    "--trains",
    "train_sets",
    multiple=True,
    metavar="6,5",
    help="A set of trains to try. May be repeated. The default is 3, 5, 6+5 and 8+8+P.",
)
@options.phase_option
@options.rules_option
@click.option(
    "--every-run",
    is_flag=True,
    help="Compare all the runs of the games, like with like: by minor or home, phase and trains.",
)
@click.option(
    "--heat",
    type=click.Choice(["tokens", "track"], case_sensitive=False),
    help="What a token in each city would add for the company, or where track pays most.",
)
@click.option("--svg", type=options.PATH, metavar="OUT", help="Draw that heat map on the board.")
@click.option("--speed", is_flag=True, help="Time the solver. The next three options imply it.")
@click.option(
    "--backend",
    "backends",
    type=click.Choice(BACKENDS, case_sensitive=False),
    multiple=True,
    help="A back end to time. May be repeated. The default is numba and ortools.",
)
@click.option("--save", type=options.PATH, metavar="OUT", help="Keep the timings in a file.")
@click.option("--compare", type=options.PATH, metavar="OLD", help="Compare with kept timings.")
@options.force_option
@options.time_limit_option
@batch_options
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print only CSV.")
def bench_command(
    files: tuple[str, ...],
    moments: tuple[options.At, ...],
    generate: int | None,
    tiles: int | None,
    seed: int | None,
    train_sets: tuple[str, ...],
    every_run: bool,
    heat: "HeatKind | None",
    svg: str | None,
    speed: bool,
    backends: tuple[Backend, ...],
    save: str | None,
    compare: str | None,
    **shared: Any,
) -> int:
    """Compare positions, or time the solver.

    For each FILE (a position, a case file or a game) it shows what every company earns at best
    with its own trains and with others, its number of legal routes, and the change since the
    first position. Different games are compared like with like, by minor or home, phase and
    trains. With --speed, or with no position at all, it times the back ends instead.

    \b
    Examples:
      18eu bench example:late --trains 5 --trains 8,8,P
      18eu bench game.json --at 400 --at 600 --csv
      18eu bench first.json second.json --every-run
      18eu bench example:middle --heat tokens --svg heat.svg
      18eu bench --save before.json
      18eu bench --generate 20 --backend numba
    """
    settings = Settings(**shared, train_sets=tuple(dict.fromkeys(map(_read_set, train_sets))))
    if settings.as_json and settings.as_csv:
        raise InputError("choose one of --json and --csv")
    if generate is None and (tiles, seed) != (None, None):
        raise InputError("--tiles and --seed need --generate")
    if moments and not files:
        raise InputError("--at needs a game")
    timing = bool(speed or backends or save or compare)
    if timing + every_run + (heat is not None) > 1:
        raise InputError("choose one of --every-run, --heat and --speed")
    if svg is not None and heat is None:
        raise InputError("needs --heat tokens or --heat track", "--svg")
    sources = [_open(file, at) for file in files for at in moments or [None]]
    if generate:
        seeds = range(seed or 0, (seed or 0) + generate)
        sources.append(Source("generated", (_generated(s, tiles or FULL) for s in seeds), True))
    if heat is not None:
        from revenue.commands.bench.heat import show_heat

        return show_heat(sources, settings, heat, svg)
    if every_run:
        from revenue.commands.bench.runs import show_runs

        if not sources:
            raise InputError("needs one game or more", "--every-run")
        return show_runs(sources, settings)
    if timing or not sources:
        from revenue.commands.bench.speed import show_speed

        sources = sources or [Source("built in", _built_in(), True)]
        return show_speed(settings.questions(sources), settings, backends, save, compare)
    from revenue.commands.bench.survey import show_survey

    games = {source.name for source in sources if source.game is not None}
    return show_survey(settings.questions(sources), settings, across_games=len(games) > 1)


def _read_set(text: str) -> tuple[str, ...]:
    if trains := read_trains(text, "--trains"):
        return trains
    raise InputError("needs a train or more, as in 6,5", "--trains")


def _open(file: str, at: options.At | None) -> Source:
    source = read_source(file, at)
    if source.is_case_file:
        return source
    case = source.only_case()
    label = case.place if at is None else f"{case.place} at {at}"
    return replace(source, cases=iter([replace(case, id=label, place=label)]))


def _generated(seed: int, tiles: int) -> Case:
    name = f"generated-{seed}"
    return Case(name, name, hard_board(seed, tiles))


def _built_in() -> Iterator[Case]:
    """The examples and some boards between them, the same in every installation."""
    shipped = (Case(name, f"example:{name}", Position.example(name)) for name in examples())
    return chain(shipped, (_generated(tiles, tiles) for tiles in _BUILT_IN_TILES))
