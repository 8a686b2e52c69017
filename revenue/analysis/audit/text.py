"""An audit as tables for a terminal, and as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from textwrap import indent

from revenue.analysis.audit import Audit, Total
from revenue.analysis.audit.accounts import SOURCES
from revenue.analysis.audit.runs import AuditedRun
from revenue.board.hexes import place_name
from revenue.board.rules import company_label
from revenue.routes.explain import explain_items, itemise
from revenue.routes.run import Run
from revenue.text import printable, short_name
from revenue.text.columns import Row, aligned, columns_text

RUN_COLUMNS = ("action", "round", "company", "player", "ran", "best", "lost")
_CSV_DETAILS = ("paid", "optimal", "legal", "run", "best_run", "notes", "file", "losses")
CSV_COLUMNS = (*RUN_COLUMNS, *_CSV_DETAILS)
DECISION_COLUMNS = (*RUN_COLUMNS[:4], "move", "better", "cost", "noise", "worth", "wins", "file")
TOTAL_COLUMNS = ("runs", "missed", "ran", "best", "lost", "own_loss")
LOSSES = (
    "Lost is revenue. The own loss is the part of it that the president, or the treasury, would "
    "have had.\nLost by others is what the runs of other presidents cost the player."
)
ESTIMATES = "These are estimates, fitted to games of bots."
COSTS = (
    "A cost is in final worth over the best rival's, and only one above its noise (±) is listed. "
    "Bids and track are not judged."
)
NO_DECISIONS = "No move was clearly worse than another."
_DECISIONS_EACH = 3  # in the text; the JSON and the report have them all

Sheet = list[list[str]]  # the first row is the header


def audit_text(audit: Audit) -> str:
    """Every run, then the missed ones in full, and last what a reader wants first: the totals."""
    parts = []
    if audit.runs:
        parts.append(columns_text(map(run_row, audit.runs), RUN_COLUMNS, left=4))
        parts += map(_missed, audit.missed)
    if audit.worths:
        parts += [aligned(worths_sheet(audit)), aligned(income_sheet(audit))]
    parts.append(totals_text(audit) if audit.runs else audit.summary())
    return "\n\n".join([*parts, *_estimates(audit)])


def _estimates(audit: Audit) -> Iterator[str]:
    if audit.chances:
        yield aligned(chances_sheet(audit))
    if audit.decisions:
        yield f"Each player's costliest decisions, of {len(audit.decisions)} in all:"
        yield aligned(decisions_sheet(audit, _DECISIONS_EACH), left=5)
    if audit.decisions is not None:
        yield f"{COSTS if audit.decisions else NO_DECISIONS}\n{ESTIMATES}"
    elif audit.chances:
        yield ESTIMATES


def worths_sheet(audit: Audit) -> Sheet:
    rows = (
        [each.round if each.ended else f"{each.round}, so far", *map(str, each.worth.values())]
        for each in audit.worths
    )
    return [["worth after", *audit.players], *rows]


def income_sheet(audit: Audit) -> Sheet:
    each = list(audit.income.values())
    rows = ([SOURCES[source], *(str(sums[source]) for sums in each)] for source in each[0])
    in_all = ["In all", *(str(sum(sums.values())) for sums in each)]
    return [["income", *audit.players], *rows, in_all]


def chances_sheet(audit: Audit) -> Sheet:
    from revenue.analysis.forecast import percent

    sheet = [["chance to win at", *audit.players]]
    for each in audit.chances or ():
        if each.round == "end":
            sheet.append(["the end", *("won" if wins else "" for wins in each.wins.values())])
        else:
            sheet.append([each.round, *map(percent, each.wins.values())])
    return sheet


def decisions_sheet(audit: Audit, most_each: int | None = None) -> Sheet:
    sheet = [["player", "action", "round", "move", "better", "cost", "chance to win"]]
    for player in audit.players:
        for each in [one for one in audit.decisions or () if one.player == player][:most_each]:
            who = f"{company_label(each.company)}: " if each.company else ""
            moves = [f"{who}{each.move_text}", each.better_text]
            points = -round(100 * each.wins)
            change = f"{points:+} {'point' if abs(points) == 1 else 'points'}"
            figures = [f"{each.cost} ± {each.noise}", change if points else "the same"]
            sheet.append([player, str(each.action), each.round, *moves, *figures])
    return sheet


def losses_text(run: AuditedRun) -> str:
    """Who is the poorer for a missed run."""
    losers = [*run.losses.items(), (company_label(run.company), run.company_loss)]
    return ", ".join(f"{name} {loss}" for name, loss in losers if loss)


def totals_text(audit: Audit) -> str:
    sheets = totals_sheet("company", audit.by_company()), totals_sheet("player", audit.by_player())
    tables = map(aligned, sheets)
    return "\n\n".join([*tables, *([LOSSES] if audit.lost else []), audit.summary()])


def csv_rows(audit: Audit, file: str) -> Iterator[Row]:
    """The decisions if they were asked for, and otherwise the runs."""
    if audit.decisions is not None:
        for each in audit.decisions:
            yield each.to_dict() | {"better": " / ".join(map(str, each.better)), "file": file}
        return
    for run in audit.runs:
        routes = {
            "run": "stated" if run.stated else routes_text(run.run),
            "best_run": run.best_run and routes_text(run.best_run),
        }
        told = {"notes": " / ".join(run.notes), "file": file, "losses": losses_text(run)}
        yield run.to_dict() | routes | told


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


def totals_sheet(kind: str, totals: list[Total]) -> Sheet:
    label = str if kind == "player" else short_name
    columns = (*TOTAL_COLUMNS, "lost_by_others") if kind == "player" else TOTAL_COLUMNS
    rows = ([label(t.name), *(str(getattr(t, c)) for c in columns)] for t in totals)
    return [[kind, *(column.replace("_", " ") for column in columns)], *rows]


def _missed(run: AuditedRun) -> str:
    who = f"{company_label(run.company)} ({printable(run.player)})"
    lines = [f"Action {run.action}, {run.round}: {who} ran for {run.ran} and lost {run.lost}"]
    played = _itemised(run, run.run) if run.legal else f"    an illegal run: {routes_text(run.run)}"
    lines += ["  Played", "    stated by its total alone" if run.stated else played]
    if run.best_run:
        lines += ["  Better", _itemised(run, run.best_run)]
        if run.legal and not run.stated:
            lines.append(f"  Difference: {_difference(run.run, run.best_run)}")
    return "\n".join([*lines, f"  It cost: {printable(losses_text(run))}"])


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
