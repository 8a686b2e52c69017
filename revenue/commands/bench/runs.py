"""`18eu bench --every-run`: the best revenues of whole games, like with like."""

from collections.abc import Iterator
from typing import Any

from revenue.analysis.bench.likeness import Likeness, like_runs
from revenue.board.position import Position
from revenue.commands import output
from revenue.commands.batching import with_bar
from revenue.commands.bench.common import Settings, warn
from revenue.errors import InputError
from revenue.formats.inputs import Source
from revenue.routes.solve import best_run
from revenue.text.columns import columns_text, csv_text

_FIGURES = ("runs", "lowest", "median", "highest")
_MOST_COLUMNS = 6  # files that get a column each in the table


def show_runs(sources: list[Source], settings: Settings) -> int:
    if settings.train_sets or settings.phase:
        raise InputError("takes each run with its own trains, in its own phase", "--every-run")
    runs, code = [], output.OK
    warnings: dict[str, list[str]] = {}  # by file
    for source in with_bar(sources, "Files", len(sources)):
        told = warnings.setdefault(source.name, [])
        for position in _positions(source, settings, told):
            if position is None:
                code = output.BAD_INPUT
            elif (name := position.company) and settings.company in (None, name):
                result = best_run(
                    position.what_if(rules=settings.rules), time_limit=settings.time_limit
                )
                if result.optimal:
                    runs.append((source.name, Likeness.of(position, name), result.revenue))
                else:
                    warn(["a run was not proved in time, and is left out"], source.name, told)
    groups = like_runs(runs)
    names = list(dict.fromkeys(source.name for source in sources))
    if settings.as_json:
        for group in groups:
            output.say_json(group.to_dict(), [w for name in group.revenues for w in warnings[name]])
    elif settings.as_csv:
        rows = (_flat(group.to_dict(), names) for group in groups)
        output.say_document(csv_text(rows, ["minor", "home", "phase", "trains", *_FIGURES, *names]))
    elif not groups:
        output.say("No train has run.")
    else:
        files = names if 1 < len(names) <= _MOST_COLUMNS else []
        table = [{"company": g.likeness.label, **_flat(g.to_dict(), names)} for g in groups]
        columns = ["company", "phase", "trains", *_FIGURES, *files]
        legend = "Each figure is the best revenue that the run could have earned."
        if files:
            legend += " A file's column has its median."
        output.say(f"{columns_text(table, columns, 3)}\n\n{legend}")
    return code


def _positions(source: Source, settings: Settings, told: list[str]) -> Iterator[Position | None]:
    """Each run of a game, or each case. One that is refused is reported, and given as None."""
    if source.game is not None:
        warn(source.game.warnings(), source.name, told)
        yield from (run.position for run in source.game.runs())
        return
    for case in source.cases:
        if isinstance(case.content, InputError):
            output.report(case, case.content, as_json=settings.as_json)
            yield None
        elif case.position.company is None and settings.company not in case.position.companies:
            warn(["it names no company, and is left out"], case.place, told)
        else:
            company = case.position.company or settings.company
            position = case.position.what_if(company=company, rules=settings.rules)
            warn(position.warnings(), case.place, told)
            yield position


def _flat(group: dict[str, Any], names: list[str]) -> dict[str, object]:
    by_file = {name: group["by_file"].get(name) for name in names}
    return {**by_file, **group, "trains": "+".join(group["trains"])}
