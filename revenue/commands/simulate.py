"""`18eu simulate`."""

import re
from contextlib import closing
from pathlib import Path

import click

from revenue.board.rules import DEFAULT_RULES
from revenue.bots.kinds import Maker, import_maker
from revenue.commands import options, output
from revenue.commands.batching import batch_options, with_bar
from revenue.errors import InputError
from revenue.simulation.games import simulate
from revenue.simulation.plot import plot_format
from revenue.simulation.record import GameRecord
from revenue.simulation.summary import summarise
from revenue.storage import filekinds
from revenue.storage.files import place_of

_ENDINGS = {"bank": "the bank broke", None: "unfinished"}


@click.command("simulate")
@click.option("--games", type=int, default=10, show_default=True, metavar="N", help="How many.")
@click.option(
    "--players",
    default="4",
    show_default=True,
    metavar="P",
    help="A number of sensible bots, or a bot for each seat: expert, sensible, random or "
    "MODULE:CLASS.",
)
@click.option("--rotate", is_flag=True, help="Move the players on by one seat in each game.")
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="S", help="Of the first game."
)
@options.rules_option
@options.optional_rules_option
@batch_options
@click.option(
    "--out",
    type=options.PATH,
    metavar="DIR",
    help="Keep the games, the summary and its plot here. The same command then resumes the batch.",
)
@click.option(
    "--plot", type=options.PATH, metavar="FILE", help="Draw the summary: PNG, SVG or PDF."
)
@options.force_option
@options.json_option
def simulate_command(
    games: int,
    players: str,
    rotate: bool,
    seed: int,
    rules: str | None,
    optional_rules: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    out: str | None,
    plot: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Let bots play whole games, and sum them up.

    Each game gets a line, and follows from its seed alone. If one fails the others go on, and
    the exit code is 1. With --json the summary goes to standard error.

    \b
    Examples:
      18eu simulate --games 100 --players 4 --out batch
      18eu simulate --games 20 --players sensible,random,random --plot wins.png
      18eu simulate --games 40 --players expert,sensible,sensible,sensible --rotate
    """
    if plot is not None:
        _check_plot(plot, out)
    for path, kind in _outputs(out, plot):
        if Path(path).parent.is_dir():
            output.refuse_loss(path, kind, force=force)
    batch = simulate(
        games,
        _read_players(players),
        seed=seed,
        rules=rules or DEFAULT_RULES,
        options=optional_rules,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        rotate=rotate,
    )
    records: list[GameRecord] = []
    try:
        with closing(batch), closing(with_bar(batch, "Games", games)) as shown:
            for record in shown:
                records.append(record)
                _print(record, as_json)
    except KeyboardInterrupt:
        _report(records, out, plot, force, as_json)
        if out is not None:
            output.warn([f"stopped after {len(records)} of {games} games; run it again to resume"])
        raise
    _report(records, out, plot, force, as_json)
    return output.BROKEN_RULE if any(record.error for record in records) else output.OK


def _check_plot(plot: str, out: str | None) -> None:
    """Before the games, so that a slip does not cost the batch."""
    plot_format(plot)
    folder = Path(plot).parent
    if not folder.is_dir() and (out is None or folder != Path(out)):
        raise InputError("cannot be written: its folder does not exist", place_of(plot))


def _outputs(out: str | None, plot: str | None) -> list[tuple[str, filekinds.Kind]]:
    kept = (("summary.txt", filekinds.SUMMARY), ("summary.svg", filekinds.PLOT))
    in_folder = [] if out is None else [(str(Path(out) / name), kind) for name, kind in kept]
    return in_folder + ([] if plot is None else [(plot, filekinds.PLOT)])


def _read_players(text: str) -> int | list[str | Maker]:
    if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", text):
        return int(text)
    words = re.findall(r"[^,\s]+", text)
    return [import_maker(word, "--players") if ":" in word else word for word in words]


def _print(record: GameRecord, as_json: bool) -> None:
    if as_json:
        output.say_json(record.to_dict())
    if record.error is not None:
        output.warn([f"the game failed: {record.error}"], f"seed {record.seed}")
    elif not as_json:
        worths = ", ".join(f"{name}: {worth}" for name, worth in record.result.items())
        length = f"phase {record.phase}, {record.actions} actions"
        ending = _ENDINGS.get(record.end, f"ended by {record.end}")
        output.say(f"Seed {record.seed}: {ending} ({length}); {worths}")


def _report(
    records: list[GameRecord], out: str | None, plot: str | None, force: bool, as_json: bool
) -> None:
    if not records:
        return
    summary = summarise(records)
    if as_json:
        output.complain(str(summary))
    else:
        output.say(f"\n{summary}")
    for path, kind in _outputs(out, plot):
        if kind is filekinds.SUMMARY:
            output.save(path, f"{summary}\n", kind, force=force)
        elif summary.finished:
            summary.plot(path, overwrite=force)
