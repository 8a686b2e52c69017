"""`18eu audit`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from revenue.analysis.audit import Audit, audit, combined
from revenue.analysis.audit.text import CSV_COLUMNS, audit_text, csv_rows, totals_text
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
@click.option("--csv", "as_csv", is_flag=True, help="Print one row of CSV for each run.")
@click.option("--html", type=options.PATH, metavar="OUT", help="Write a report with maps.")
@options.force_option
@options.time_limit_option
@batch_options
def audit_command(
    files: tuple[str, ...],
    at: options.At | None,
    as_json: bool,
    as_csv: bool,
    html: str | None,
    force: bool,
    time_limit: float,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    """Compare every run of a game with the best one.

    Each FILE is an 18xx.games export or a saved game; - is standard input. A file that cannot be
    read is reported, and the others are still audited.

    \b
    Examples:
      18eu audit game.json
      18eu audit game.json --html report.html
      18eu audit games/*.json --csv > runs.csv
    """
    if as_json + as_csv + (html == "-") > 1:
        raise InputError("only one of --json, --csv and --html - can have standard output")
    if files.count(STDIN) > 1:
        raise InputError("standard input can be read only once")
    output.refuse_loss(html, filekinds.REPORT, force=force)
    done: list[tuple[str, Audit]] = []
    work = partial(_audit_record, at=at, time_limit=time_limit)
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


def _audit_record(item: tuple[str, object], at: options.At | None, time_limit: float) -> Audit:
    name, record = item
    if isinstance(record, InputError):
        raise record
    with within(name):
        return audit(read_game(record, at), time_limit=time_limit)


def _report(name: str, error: Exception, as_json: bool) -> None:
    message = str(error) if isinstance(error, InputError) else f"{name}: {error!r}"
    if as_json:
        output.say_json({"file": name, "error": message})
    output.complain(f"error: {printable(message)}")


def _say_csv(name: str, found: Audit, header: bool) -> None:
    rows = [tuple(map(row.get, CSV_COLUMNS)) for row in csv_rows(found, name)]
    if header:
        rows.insert(0, CSV_COLUMNS)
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
