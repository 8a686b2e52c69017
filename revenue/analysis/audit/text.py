"""An audit as tables for a terminal, and as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import indent

from revenue.analysis.audit import Audit, AuditedRun, Total
from revenue.board.hexes import place_name
from revenue.board.rules import company_label
from revenue.routes.explain import explain_items, itemise
from revenue.routes.run import Run
from revenue.text import printable, short_name
from revenue.text.columns import Row, columns_text

RUN_COLUMNS = ("action", "round", "company", "player", "ran", "best", "lost")
CSV_COLUMNS = (*RUN_COLUMNS, "paid", "optimal", "legal", "run", "best_run", "notes", "file")
TOTAL_COLUMNS = ("runs", "missed", "ran", "best", "lost")


def audit_text(audit: Audit) -> str:
    """Every run, then the missed ones in full, and last what a reader wants first: the totals."""
    if not audit.runs:
        return audit.summary()
    runs = columns_text(map(run_row, audit.runs), RUN_COLUMNS, left=4)
    return "\n\n".join([runs, *map(_missed, audit.missed), totals_text(audit)])


def totals_text(audit: Audit) -> str:
    tables = _totals("company", audit.by_company()), _totals("player", audit.by_player())
    return "\n\n".join([*tables, audit.summary()])


def csv_rows(audit: Audit, file: str) -> Iterator[Row]:
    for run in audit.runs:
        routes = {
            "run": "stated" if run.stated else routes_text(run.run),
            "best_run": run.best_run and routes_text(run.best_run),
        }
        yield run.to_dict() | routes | {"notes": " / ".join(run.notes), "file": file}


def run_row(run: AuditedRun) -> Row:
    """The cells of RUN_COLUMNS for people: no loss is blank, and `+` marks an unproved best."""
    best = run.best if run.optimal else f"{run.best}+"
    return run.to_dict() | {
        "company": short_name(run.company),
        "best": best,
        "lost": run.lost or None,
    }


def routes_text(run: Run) -> str:
    parts = [f"{r.train}: {', '.join(map(place_name, r.stops or r.hexes))}" for r in run.routes]
    return " / ".join([*parts, *(f"Pullman: {place_name(stop)}" for stop in run.pullman)])


def _totals(kind: str, totals: list[Total]) -> str:
    label = short_name if kind == "company" else str
    return columns_text(
        ({kind: label(t.name), **asdict(t)} for t in totals), (kind, *TOTAL_COLUMNS)
    )


def _missed(run: AuditedRun) -> str:
    who = f"{company_label(run.company)} ({printable(run.player)})"
    lines = [f"Action {run.action}, {run.round}: {who} ran for {run.ran} and lost {run.lost}"]
    played = _itemised(run, run.run) if run.legal else f"    an illegal run: {routes_text(run.run)}"
    lines += ["  Played", "    stated by its total alone" if run.stated else played]
    if run.best_run:
        lines += ["  Better", _itemised(run, run.best_run)]
        if run.legal and not run.stated:
            lines.append(f"  Difference: {_difference(run.run, run.best_run)}")
    return "\n".join(lines)


def _difference(played: Run, better: Run) -> str:
    def calls(run: Run) -> Counter[str]:
        stops = (place_name(stop) for route in run.routes for stop in route.stops)
        return Counter([*stops, *(f"the Pullman at {place_name(stop)}" for stop in run.pullman)])

    changes = {"adds": calls(better) - calls(played), "drops": calls(played) - calls(better)}
    told = [f"{verb} {', '.join(stops.elements())}" for verb, stops in changes.items() if stops]
    return "; ".join(told) or "the same stops, joined for a higher red-to-red bonus"


def _itemised(audited: AuditedRun, run: Run) -> str:
    text = explain_items(itemise(audited.position, run, audited.company), dividend=False)
    return indent(text, "  ")
