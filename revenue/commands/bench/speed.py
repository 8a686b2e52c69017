"""`18eu bench --speed`: the back ends side by side."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import msgspec

from revenue.analysis.bench import speed
from revenue.analysis.bench.machine import describe_machine
from revenue.analysis.bench.speed import BackendTimes, SpeedReport, Speedup, Timing
from revenue.batch import WorkerDied
from revenue.board.position import Position
from revenue.commands import output
from revenue.commands.batching import batch
from revenue.commands.bench.common import Question, Settings, warn
from revenue.errors import InputError, within
from revenue.formats.inputs import read_document
from revenue.routes.solve import Backend
from revenue.storage import filekinds
from revenue.storage.files import place_of
from revenue.text.columns import Row, columns_text, csv_text

_USUAL_BACKENDS: tuple[Backend, ...] = ("numba", "ortools")


def show_speed(
    questions: Iterable[Question],
    settings: Settings,
    backends: Sequence[Backend],
    save: str | None,
    compare: str | None,
) -> int:
    earlier = None
    if compare is not None:
        data = read_document(compare)
        with within(place_of(compare)):
            earlier = speed.read_report(data)
    if save == "-":
        raise InputError("needs a file; --json prints the same", "--save")
    output.refuse_loss(save, filekinds.BENCH_RESULT, force=settings.force)
    questions = list(questions)
    labels, positions, code = _gather(questions, settings)
    suite = speed.suite_digest(positions)
    if earlier is not None and earlier.suite != suite:
        raise InputError("was measured on other positions, so it does not compare", "--compare")
    timings = {
        backend: _time(backend, labels, positions, settings)
        for backend in dict.fromkeys(backends or _USUAL_BACKENDS)
    }
    summaries = [speed.backend_times(backend, labels, found) for backend, found in timings.items()]
    report = SpeedReport("18eu-bench", 1, describe_machine(), suite, summaries)
    warnings = [f"{one.case.label}: {text}" for one in questions for text in one.warnings]
    for label, *answers in zip(labels, *timings.values(), strict=True):
        if speed.contradict(answers):
            warn(["the back ends disagree; please report this position"], label, warnings)
            code = max(code, output.BROKEN_RULE)
    _print(report, earlier, settings, warnings)
    if save is not None:
        text = json.dumps(msgspec.to_builtins(report), indent=2) + "\n"
        output.save(save, text, filekinds.BENCH_RESULT, force=settings.force)
    return code


def _gather(
    questions: Iterable[Question], settings: Settings
) -> tuple[list[str], list[Position], int]:
    """Everything to solve, with a label for each, and the exit code so far."""
    labels, positions, code = [], [], output.OK
    for case, companies, _ in questions:
        if isinstance(case.content, InputError):
            code = output.report(case, case.content, as_json=False)
        for name in companies:
            for trains in filter(
                None, settings.train_sets or [case.position.companies[name].trains]
            ):
                labels.append(case.label if len(companies) == 1 else f"{case.label}, {name}")
                positions.append(replace(case.position.with_trains(name, trains), company=name))
    if not positions:
        raise InputError("there is nothing to time: no position has a company with a train")
    return labels, positions, code


def _time(
    backend: Backend, labels: list[str], positions: list[Position], settings: Settings
) -> list[Timing]:
    """A new process for each back end keeps their memory apart; one job, their times."""
    timings = []
    with batch(
        partial(speed.time_solve, backend=backend, time_limit=settings.time_limit),
        positions,
        backend,
        jobs=settings.jobs or 1,
        scheduler=settings.scheduler,
        isolate=True,
    ) as outcomes:
        for label, outcome in zip(labels, outcomes, strict=True):
            if isinstance(outcome.error, WorkerDied):
                raise InputError(str(outcome.error), label)
            timings.append(outcome.result())
    return timings


def _print(
    report: SpeedReport, earlier: SpeedReport | None, settings: Settings, warnings: list[str]
) -> None:
    changes = [] if earlier is None else speed.changes(report, earlier)
    if earlier is not None and not changes:
        warn(["it holds none of these back ends"], "--compare", warnings)
    if earlier is not None and earlier.machine != report.machine:
        warn([f"it was measured on {earlier.machine!r}"], "--compare", warnings)
    if settings.as_json:
        extra = {} if earlier is None else {"changes": [change._asdict() for change in changes]}
        output.say_json({**msgspec.to_builtins(report), **extra}, warnings)
    elif settings.as_csv:
        since = {change.backend: change._asdict() for change in changes}
        rows = [{**msgspec.to_builtins(s), **since.get(s.backend, {})} for s in report.backends]
        columns = [*BackendTimes.__struct_fields__, *(Speedup._fields[1:] if changes else ())]
        output.say_document(csv_text(rows, columns))
    else:
        output.say(f"{report.machine}\n\n{_table(list(map(_summary_row, report.backends)))}\n")
        output.say("\n".join(map(_signature, report.backends)))
        if changes:
            output.say(
                f"\nAgainst the earlier result:\n\n{_table(list(map(_change_row, changes)))}"
            )


def _table(rows: list[Row]) -> str:
    return columns_text(rows, list(rows[0]))


def _summary_row(summary: BackendTimes) -> Row:
    return {
        "back end": summary.backend,
        "proved": f"{summary.proved}/{summary.positions}",
        "median": _duration(summary.median_seconds),
        "worst": _duration(summary.worst_seconds),
        "total": _duration(summary.total_seconds),
        "nodes": f"{summary.nodes:,}",
        "peak memory": summary.peak_mb and f"{summary.peak_mb:.0f} MB",
        "worst on": summary.worst,
    }


def _signature(summary: BackendTimes) -> str:
    complete = summary.proved == summary.positions
    signature = summary.nodes if complete else "none, as not every search finished"
    return f"Signature of {summary.backend}: {signature}"


def _change_row(change: Speedup) -> Row:
    signatures = {True: "same", False: f"was {change.earlier_nodes}", None: "unknown"}
    return {
        "back end": change.backend,
        "median": _speedup(change.median_speedup),
        "worst": _speedup(change.worst_speedup),
        "total": _speedup(change.total_speedup),
        "signature": signatures[change.same_signature],
    }


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms"


def _speedup(ratio: float) -> str:
    return f"{ratio:.2f}x faster" if ratio >= 1 else f"{1 / ratio:.2f}x slower"
