"""`18eu simulate`."""

import re
from collections.abc import Sized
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
from revenue.text.columns import csv_line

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
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each game.")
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
    as_csv: bool,
) -> int:
    """Let bots play whole games, and sum them up.

    Each game gets a line, and follows from its seed alone. If one fails the others go on, and
    the exit code is 1. With --json or --csv the summary goes to standard error.

    \b
    Examples:
      18eu simulate --games 100 --players 4 --out batch
      18eu simulate --games 20 --players sensible,random,random --plot wins.png
      18eu simulate --games 40 --players expert,sensible,sensible,sensible --rotate
    """
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    if plot is not None:
        _check_plot(plot, out)
    for path, kind in _outputs(out, plot):
        if Path(path).parent.is_dir():
            output.refuse_loss(path, kind, force=force)
    seated, as_data = _read_players(players), as_json or as_csv
    batch = simulate(
        games,
        seated,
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
                if as_csv:
                    _print_row(record, seated, header=len(records) == 1)
                elif as_json:
                    output.say_json(record.to_dict())
                _print(record, as_data)
    except KeyboardInterrupt:
        _report(records, out, plot, force, as_data)
        if out is not None:
            output.warn([f"stopped after {len(records)} of {games} games; run it again to resume"])
        raise
    _report(records, out, plot, force, as_data)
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


def _print_row(record: GameRecord, seated: int | Sized, header: bool) -> None:
    row = record.to_row(seated if isinstance(seated, int) else len(seated))
    output.say_document((csv_line(row) if header else "") + csv_line(row.values()))


def _print(record: GameRecord, as_data: bool) -> None:
    if record.error is not None:
        output.warn([f"the game failed: {record.error}"], f"seed {record.seed}")
    elif not as_data:
        worths = ", ".join(f"{name}: {worth}" for name, worth in record.result.items())
        length = f"phase {record.phase}, {record.actions} actions"
        ending = _ENDINGS.get(record.end, f"ended by {record.end}")
        output.say(f"Seed {record.seed}: {ending} ({length}); {worths}")


def _report(
    records: list[GameRecord], out: str | None, plot: str | None, force: bool, as_data: bool
) -> None:
    if not records:
        return
    summary = summarise(records)
    if as_data:
        output.complain(str(summary))
    else:
        output.say(f"\n{summary}")
    for path, kind in _outputs(out, plot):
        if kind is filekinds.SUMMARY:
            output.save(path, f"{summary}\n", kind, force=force)
        elif summary.finished:
            summary.plot(path, overwrite=force)
