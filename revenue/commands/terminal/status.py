"""Everything on the table, as text. `view` is what `Game.status` gives."""

from revenue.board.hexes import MINOR_HOMES, place_label
from revenue.board.rules import company_label
from revenue.commands.terminal.layout import WIDTH, capital, flowing, labelled, length, player_name
from revenue.commands.terminal.moves import turn_text
from revenue.game.actions import POOL, train_label
from revenue.game.game import Game
from revenue.game.status import Json
from revenue.tables import table_text

RECENT_LINES = 8


def status_text(game: Game, log_lines: int = RECENT_LINES) -> str:
    return _blocks(table_state(game), log_text(game, log_lines), turn_text(game))


def table_state(game: Game) -> str:
    view = game.status(solve=False)
    supplies = "\n".join([*_trains(view), *_reserved(view)])
    companies = _corporations(view), _minors(view), _market(view)
    return _blocks(_heading(view), _players(view), *companies, supplies)


def log_text(game: Game, lines: int) -> str:
    recent = game.log[-lines:] if lines else []
    return "\n".join(["Log", *(f"  {line}" for line in recent)]) if recent else ""


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _heading(view: Json) -> str:
    bank = f"bank {view['bank']}" + " (broken)" * view["bank_broken"]
    rules = ", ".join([f"{view['rules']} rules", *view["options"]])
    return f"{capital(view['round'])}, phase {view['phase']}, {bank}; {rules}"


def _players(view: Json) -> str:
    corporations = _ranked(view)
    rows = []
    for player in view["players"]:
        name = player["name"]
        marks = " (priority)" * (name == view["priority"]) + " (bankrupt)" * player["bankrupt"]
        shares = {
            c["name"]: f"{'*' * (c['president'] == name)}{player['shares'][c['name']]}%"
            for c in corporations
            if c["name"] in player["shares"]
        }
        certificates = f"{player['certificates']}/{view['certificate_limit']}"
        rows.append({**player, **shares, "player": name + marks, "certs": certificates})
    for holder in ("treasury", "pool") if corporations else ():
        shares = {c["name"]: f"{c[holder]}%" for c in corporations if c[holder]}
        rows.append({"player": f"({holder})", **shares})
    return table_text(
        rows, ["player", "cash", "worth", "certs", *(c["name"] for c in corporations)]
    )


def _ranked(view: Json) -> list[Json]:
    founded = (company for company in view["companies"] if company["kind"] == "corporation")
    return sorted(founded, key=lambda company: company["rank"])


def _company_row(company: Json) -> Json:
    trains, tokens = " ".join(company["trains"]) or "-", " ".join(company["tokens"])
    return {**company, "trains": trains, "tokens": tokens}


def _corporations(view: Json) -> str:
    rows = [
        _company_row(c)
        | {"company": c["name"] + " (unfloated)" * (not c["floated"]), "spare": c["spare_tokens"]}
        for c in _ranked(view)
    ]
    columns = ("company", "president", "trains", "tokens", "spare", "price", "cash")
    return table_text(rows, columns, left=4) if rows else ""


def _minors(view: Json) -> str:
    rows = [
        _company_row(c)
        | {"minor": c["name"], "owner": c["president"]}
        | {"home": place_label(MINOR_HOMES[c["name"]].hex)}
        for c in view["companies"]
        if c["kind"] == "minor"
    ]
    return table_text(rows, ("minor", "owner", "home", "trains", "cash"), left=4) if rows else ""


def _market(view: Json) -> str:
    """The chart, with the corporations under their prices in order of arrival."""
    markers: dict[tuple[int, ...], list[str]] = {}
    for company in _ranked(view):
        markers.setdefault(tuple(company["cell"]), []).append(company["name"])
    if not markers:
        return ""
    lines = ["Market"]
    shown = max(WIDTH // 5, *(column + 2 for _, column in markers))
    for row, prices in enumerate(view["market"]):
        cells = [[str(price), *markers.get((row, i), ())] for i, price in enumerate(prices[:shown])]
        for depth in range(max(map(len, cells))):
            words = ("".join(cell[depth : depth + 1]) for cell in cells)
            lines.append("".join(" " * (5 - length(word)) + word for word in words))
    return "\n".join(line.rstrip() for line in lines)


def _trains(view: Json) -> list[str]:
    def offer(row: Json) -> str:
        stock = ["no limit" if row["new"] is None else f"{row['new']} new"] * (row["new"] != 0)
        stock += [f"{row['pool']} in the {POOL}"] * bool(row["pool"])
        return f"{train_label(row['train'])} {row['price']} ({', '.join(stock)})"

    now = [offer(row) for row in view["trains"] if row["on_sale"]]
    later = [offer(row) for row in view["trains"] if not row["on_sale"]]
    return labelled("On sale", now) + labelled("Later", later)


def _reserved(view: Json) -> list[str]:
    reserved = (f"{place_label(h)} for minor {minor}" for h, minor in view["reserved"].items())
    partners: dict[tuple[str, str], list[str]] = {}
    for option in view["exchanges"]:
        share = option["corporation"] + f" ({POOL})" * (option["source"] == POOL)
        partners.setdefault((option["minor"], option["player"]), []).append(share)
    exchanges = (
        f"{company_label(minor)} ({player_name(player)}) for {' or '.join(shares)}"
        for (minor, player), shares in partners.items()
    )
    unfounded = view["unfounded"] if view["round"].startswith("SR") else ()
    return [
        *labelled("Reserved", reserved),
        *labelled("Exchanges", exchanges),
        *flowing("Unfounded  ", unfounded, ", "),
    ]
