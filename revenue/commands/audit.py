"""`18eu audit`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from revenue.analysis.audit import Audit, audit, combined
from revenue.analysis.audit.text import (
    CSV_COLUMNS,
    DECISION_COLUMNS,
    audit_text,
    csv_rows,
    totals_text,
)
from revenue.commands import options, output
from revenue.commands.batching import batch, batch_options
from revenue.commands.labels import chosen
from revenue.errors import InputError, within
from revenue.formats.games import read_game
from revenue.formats.inputs import read_document
from revenue.formats.streams import STDIN, name_of
from revenue.storage import filekinds
from revenue.text import printable, using
from revenue.text.columns import csv_line


@click.command("audit")
@click.argument("files", metavar="FILE...", type=options.PATH, nargs=-1, required=True)
@options.at_option
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each run or decision.")
@click.option("--html", type=options.PATH, metavar="OUT", help="Write a report with maps.")
@click.option("--chances", is_flag=True, help="Estimate who was winning in each round.")
@click.option("--decisions", is_flag=True, help="Also find the moves that cost their players most.")
@click.option("--seed", type=int, default=0, show_default=True, help="Decides the estimates' luck.")
@options.force_option
@options.time_limit_option
@batch_options
def audit_command(
    files: tuple[str, ...],
    at: options.At | None,
    as_json: bool,
    as_csv: bool,
    html: str | None,
    chances: bool,
    decisions: bool,
    seed: int,
    force: bool,
    time_limit: float,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    """Look back on a game: missed runs, worths and costly moves.

    Compares every run with the best one, and gives each player's worth after every round and their
    income by source. All that is exact. --chances and --decisions add estimates.

    Each FILE is an 18xx.games export or a saved game; - is standard input. A file that cannot be
    read is reported, and the others are still audited.

    \b
    Examples:
      18eu audit game.json
      18eu audit game.json --decisions --html report.html
      18eu audit games/*.json --csv > runs.csv
    """
    if as_json + as_csv + (html == "-") > 1:
        raise InputError("only one of --json, --csv and --html - can have standard output")
    if as_csv and chances and html is None:
        raise InputError(
            "--csv has the runs, or with --decisions the decisions; use --json", "--chances"
        )
    if files.count(STDIN) > 1:
        raise InputError("standard input can be read only once")
    output.refuse_loss(html, filekinds.REPORT, force=force)
    done: list[tuple[str, Audit]] = []
    ask = partial(audit, decisions=decisions, seed=seed, time_limit=time_limit)
    work = partial(_audit_record, at=at, ask=ask, chances=chances or decisions, report=bool(html))
    read = _records(files)
    with batch(work, read, "Auditing", jobs=jobs, scheduler=scheduler, total=len(files)) as answers:
        for name, answer in zip(map(name_of, files), answers, strict=True):
            if answer.error is not None and len(files) > 1:
                _report(name, answer.error, as_json)
                continue
            found = answer.result()
            output.warn(found.warnings, name)
            if as_json:
                output.say_json({"file": name, **found.to_dict()})
            elif as_csv:
                _say_csv(name, found, header=not done)
            elif html is None:
                output.say(_titled(name, audit_text(found)) if files[1:] else audit_text(found))
            done.append((name, found))
    if done:
        _finish(done, html, force, quiet=as_json or as_csv or html == "-")
    return output.OK if len(done) == len(files) else output.BAD_INPUT


def _records(files: tuple[str, ...]) -> Iterator[tuple[str, object]]:
    """Read here, as a cluster's workers need not see our files. An error takes its file's turn."""
    for file in files:
        try:
            yield name_of(file), read_document(file)
        except InputError as error:
            yield name_of(file), error


def _audit_record(
    item: tuple[str, object],
    at: options.At | None,
    ask: partial[Audit],
    chances: bool,
    report: bool,
) -> Audit:
    """A report has the chances wherever the game allows a forecast."""
    name, record = item
    if isinstance(record, InputError):
        raise record
    with within(name):
        game = read_game(record, at)
        return ask(game, chances=chances or (report and (game.ruleset.hints or game.finished)))


def _report(name: str, error: Exception, as_json: bool) -> None:
    message = str(error) if isinstance(error, InputError) else f"{name}: {error!r}"
    if as_json:
        output.say_json({"file": name, "error": message})
    output.complain(f"error: {printable(message)}")


def _say_csv(name: str, found: Audit, header: bool) -> None:
    columns = CSV_COLUMNS if found.decisions is None else DECISION_COLUMNS
    rows = [tuple(map(row.get, columns)) for row in csv_rows(found, name)]
    if header:
        rows.insert(0, columns)
    if rows:
        output.say_document("".join(map(csv_line, rows)))


def _titled(title: str, text: str) -> str:
    return f"== {title} ==\n\n{text}\n"


def _finish(done: list[tuple[str, Audit]], html: str | None, force: bool, quiet: bool) -> None:
    whole = combined(found for _, found in done)
    if html is not None:
        from revenue.analysis.audit.page import audit_page

        # A report gets passed on, so it does not give away the folders.
        with using(chosen()):  # also beside JSON
            page = audit_page([(Path(name).name, found) for name, found in done])
        output.save(html, page, filekinds.REPORT, force=force)
        if not quiet:
            with output.after_saving():
                output.say(f"{whole.summary()} The report is in {name_of(html)}.")
    elif len(done) > 1 and not quiet:
        output.say(_titled(f"All {len(done)} games", totals_text(whole)).rstrip())
