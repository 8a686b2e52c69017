"""Audits as one HTML page that needs no other file and runs no script."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files

from revenue.analysis.audit import Audit, Total, combined, text
from revenue.analysis.audit.plot import COLOURS, SIGNS, chances_plot, revenue_plot, worths_plot
from revenue.analysis.audit.runs import AuditedRun
from revenue.analysis.audit.text import RUN_COLUMNS, routes_text, run_row
from revenue.board.rules import MINORS, company_label
from revenue.draw.geometry import RADIUS, middle
from revenue.draw.legend import CORNER, SIZE
from revenue.draw.picture import board_svg, line_svg
from revenue.draw.routes import train_names
from revenue.draw.svg import pair, plain
from revenue.game.actions import train_label
from revenue.routes.explain import Stop, itemise
from revenue.routes.run import Run

MOST_MAPS = 60  # missed runs of one page that get maps: the costliest. Each pair weighs 100 kB.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LEAST_HEIGHT = 8 * RADIUS


def audit_page(audits: Sequence[tuple[str, Audit]]) -> str:
    """The report on one game or several, each given with its name."""
    whole = combined(audit for _, audit in audits)
    costliest = sorted(whole.missed, key=lambda run: -run.lost)[:MOST_MAPS]
    mapped = set(map(id, costliest))
    several = len(audits) > 1
    title = plain(f"{len(audits)} games" if several else audits[0][0])
    body = [f"<header><p>18EU audit</p><h1>{title}</h1></header>"]
    if several:
        body += [_headline(whole), _games(audits), _totals(whole)]
    for number, (name, audit) in enumerate(audits, 1):
        heading = f'<h1 id="game{number}">{plain(name)}</h1>' if several else ""
        body.append(f"<section>{heading}{_game(audit, f'game{number}', mapped)}</section>")
    style = files("revenue.analysis.audit").joinpath("page.css").read_text(encoding="utf-8")
    page = "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>18EU audit: {title}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            *body,
            "<footer>Made with 18eu, an unofficial tool for David Hecht's game 18EU.</footer>",
            "</body>\n</html>\n",
        ]
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # survives any pipe or editor


def _game(audit: Audit, anchor: str, mapped: set[int]) -> str:
    if not audit.runs:
        return f"<p>{audit.summary()}</p>{_notes(audit)}{_worths(audit)}{_estimates(audit)}"
    parts = [_headline(audit), _notes(audit), _worths(audit), _estimates(audit)]
    parts += [_plot("Revenue over the game, by president", audit, revenue_plot), _totals(audit)]
    if audit.missed:
        parts.append(
            "<h2>Runs below the best <small>with the stops that differ marked</small></h2>"
        )
        parts += [_missed(run, anchor, id(run) in mapped) for run in audit.missed]
    return "\n".join([*parts, _every_run(audit, anchor)])


def _headline(audit: Audit) -> str:
    best = sum(run.best for run in audit.runs)
    per_mille = 1000 * (best - audit.lost) // best if best else 1000  # never rounds up to 100%
    figures = {
        "runs": len(audit.runs),
        "below the best": len(audit.missed),
        "lost in all": audit.lost,
        "of the best revenue was run": f"{per_mille / 10:g}%",
    }
    cards = "".join(f"<li><strong>{value}</strong> {name}</li>" for name, value in figures.items())
    proved = all(run.optimal for run in audit.runs)
    return f'<ul class="figures">{cards}</ul>' + ("" if proved else f"<p>{audit.summary()}</p>")


def _notes(audit: Audit) -> str:
    items = "".join(f"<li>{plain(warning)}</li>" for warning in audit.warnings)
    return items and f'<h2>Where the record differs</h2><ul class="card notes">{items}</ul>'


def _worths(audit: Audit) -> str:
    if not audit.worths:
        return ""
    return (
        _plot("Worth after every round", audit, worths_plot)
        + _figures(text.worths_sheet(audit))
        + f"<h2>Where it came from</h2>{_sheet(text.income_sheet(audit), 'income')}"
    )


def _estimates(audit: Audit) -> str:
    parts = []
    if audit.chances:
        title = f"Chances to win <small>{text.ESTIMATES}</small>"
        parts += [_plot(title, audit, chances_plot), _figures(text.chances_sheet(audit))]
    if audit.decisions is not None:
        parts.append(f"<h2>Costly decisions <small>{text.ESTIMATES}</small></h2>")
        if audit.decisions:
            parts += [_sheet(text.decisions_sheet(audit), "decisions"), _aside(text.COSTS)]
        else:
            parts.append(f"<p>{text.NO_DECISIONS}</p>")
    return "".join(parts)


def _figures(sheet: text.Sheet) -> str:
    return (
        f'<details class="numbers"><summary>As a table</summary>{_sheet(sheet, "even")}</details>'
    )


def _aside(sentences: str) -> str:
    return f"<p><small>{plain(sentences)}</small></p>"


def _plot(title: str, audit: Audit, draw: Callable[[Audit, bool], str]) -> str:
    """The title is markup."""
    key = "".join(
        f'<li><span style="color:{colour}">{sign}</span> {plain(player)}</li>'
        for player, colour, sign in zip(audit.players, COLOURS, SIGNS, strict=False)
    )
    return (
        f"<h2>{title}</h2>"
        f'<figure class="card plot"><ul>{key}</ul><div class="wide">{draw(audit, False)}</div>'
        f'<div class="narrow">{draw(audit, True)}</div></figure>'
    )


def _table(columns: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    """The cells are markup."""
    head = "".join(f"<th>{column}</th>" for column in columns)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="card sheet {kind}">{table}</div>'


def _sheet(sheet: text.Sheet, kind: str = "") -> str:
    head, *rows = ([plain(cell) for cell in row] for row in sheet)
    return _table(head, rows, kind)


def _totals(audit: Audit) -> str:
    def table(kind: str, totals: list[Total]) -> str:
        return f"<h2>By {kind}</h2>{_sheet(text.totals_sheet(kind, totals))}" if totals else ""

    companies = audit.by_company()
    players = table("player", audit.by_player()) + _aside(text.LOSSES)
    corporations = table("corporation", [total for total in companies if total.name not in MINORS])
    minors = table("minor", [total for total in companies if total.name in MINORS])
    return f'<div class="pair"><div>{players}{corporations}</div><div>{minors}</div></div>'


def _games(audits: Sequence[tuple[str, Audit]]) -> str:
    rows = (
        [f'<a href="#game{n}">{plain(name)}</a>', *map(str, (len(a.runs), len(a.missed), a.lost))]
        for n, (name, a) in enumerate(audits, 1)
    )
    return "<h2>By game</h2>" + _table(("game", "runs", "missed", "lost"), rows)


def _every_run(audit: Audit, anchor: str) -> str:
    def cells(run: AuditedRun) -> list[str]:
        row = run_row(run)
        numbers = [plain(str(row[column])) for column in RUN_COLUMNS[:-1]]
        lost = f'<a href="#{anchor}-{run.action}">{run.lost}</a>' if run.lost else ""
        return [*numbers, lost, plain(routes_text(run.run))]

    table = _table((*RUN_COLUMNS, "routes"), map(cells, audit.runs), "runs")
    return f"<details><summary>All {len(audit.runs)} runs</summary>{table}</details>"


def _missed(run: AuditedRun, anchor: str, mapped: bool) -> str:
    view = _view(run) if mapped else None
    sides = _side("Played", run, run.run, run.legal, view)
    if run.best_run:
        sides += _side("Best" if run.optimal else "Better", run, run.best_run, True, view)
    return (
        f'<article class="card" id="{anchor}-{run.action}"><h3>{plain(company_label(run.company))} '
        f"<small>{plain(run.player)} · {run.round} · action {run.action}</small>"
        f'<mark>{run.lost} lost</mark></h3><div class="pair">{sides}</div>'
        f"{_aside(f'It cost: {text.losses_text(run)}')}</article>"
    )


def _side(title: str, audited: AuditedRun, run: Run, legal: bool, view: str | None) -> str:
    picture = ""
    if view:
        place = f'x="{CORNER.real}" y="{CORNER.imag}" width="{SIZE.real}" height="{SIZE.imag}"'
        board = board_svg(audited.position, run, audited.company)
        picture = f'<svg class="map" viewBox="{view}"><svg {place}>{board}</svg></svg>'
    if audited.stated and run is audited.run:
        return (
            f"<div><h4>{title}</h4>{picture}<p>Stated as {audited.paid}, without routes.</p></div>"
        )
    if not legal:
        routes = plain(routes_text(run))
        return f"<div><h4>{title}, against the rules</h4>{picture}<p>{routes}</p></div>"
    items = itemise(audited.position, run, audited.company)
    other = audited.best_run if run is audited.run else audited.run
    shared = {hex_id for route in (other or run).routes for hex_id in route.stops}
    rows = []
    for index, (route, name) in enumerate(zip(items.routes, train_names(run), strict=True)):
        stops = [_stop(stop, stop.hex in shared) for stop in route.stops]
        if route.bonus:
            stops.append(f"red-to-red {route.bonus}")
        rows.append((line_svg(index, name), " – ".join(stops), route.revenue))
    rows += [("Pullman", _stop(s, s.hex in (other or run).pullman), s.value) for s in items.pullman]
    rows += [(train_label(train), "not used", 0) for train in items.idle]
    lines = "".join("<tr><td>{}</td><td>{}</td><td>{}</td></tr>".format(*row) for row in rows)
    heading = f"<h4>{title} <strong>{items.total}</strong></h4>"
    return f'<div>{heading}{picture}<table class="routes">{lines}</table></div>'


def _stop(stop: Stop, in_both: bool) -> str:
    name = plain(stop.name) if in_both else f"<em>{plain(stop.name)}</em>"
    return f"<span>{name} <small>{stop.value}</small></span>"


def _view(audited: AuditedRun) -> str:
    """The part of the map that holds both runs, as a viewBox."""
    routes = (*audited.run.routes, *(audited.best_run or Run()).routes)
    points = [middle(hex_id) for route in routes for hex_id in route.hexes]
    if not points:
        return f"{pair(CORNER)} {pair(SIZE)}"
    across, down = [point.real for point in points], [point.imag for point in points]
    top, height = _span(down, _LEAST_HEIGHT, CORNER.imag, SIZE.imag)
    left, width = _span(across, 1.2 * height, CORNER.real, SIZE.real)
    return f"{pair(complex(left, top))} {pair(complex(width, height))}"


def _span(values: list[float], least: float, start: float, size: float) -> tuple[float, float]:
    """Where a view of `values` starts along one side of the map, and how long it is."""
    length = min(size, max(least, max(values) - min(values) + 3 * RADIUS))
    centred = (min(values) + max(values) - length) / 2
    return min(max(centred, start), start + size - length), length
