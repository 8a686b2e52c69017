"""A game as it stands, as text."""

from collections.abc import Sequence
from itertools import zip_longest

from revenue.board.hexes import MINOR_HOMES, place_label
from revenue.board.names import token_text
from revenue.board.rules import company_label
from revenue.commands.terminal.layout import WIDTH, flowing, labelled
from revenue.commands.terminal.moves import turn_text
from revenue.game import depot, market
from revenue.game.actions import POOL, train_label
from revenue.game.game import Game
from revenue.game.views import CorporationView
from revenue.text import capital, coordinate, printable, short_name
from revenue.text.columns import columns_text

RECENT_LINES = 8


def status_text(game: Game, log_lines: int = RECENT_LINES) -> str:
    return _blocks(overview(game), log_text(game, log_lines), turn_text(game))


def overview(game: Game) -> str:
    ranked = sorted(game.corporations.values(), key=lambda corporation: corporation.rank)
    broken = " (broken)" if game.bank.broken else ""
    rules = ", ".join([f"{game.rules} rules", *game.options])
    return _blocks(
        f"{capital(game.round.name)}, phase {game.phase}, bank {game.bank.cash}{broken}; {rules}",
        _players(game, ranked),
        _corporations(game, ranked),
        _minors(game),
        _market(game, ranked),
        "\n".join([*_trains(game), *_openings(game)]),
    )


def log_text(game: Game, lines: int) -> str:
    """Each action's first line has its id, as `--at` takes it."""
    numbered = [
        ("" if index else str(action or ""), line)
        for action, told in _log_by_action(game)
        for index, line in enumerate(told)
    ]
    width = len(str(game.last_id))
    recent = [f"  {n:>{width}}  {line}" for n, line in numbered[-lines:]] if lines else []
    return "\n".join(["Log", *recent]) if recent else ""


def _log_by_action(game: Game) -> list[tuple[int, Sequence[str]]]:
    history = game.history()
    opening = history[0].before if history else game
    return [(0, opening.latest_log), *((played.id, played.log) for played in history)]


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _players(game: Game, ranked: list[CorporationView]) -> str:
    rows: list[dict[str, object]] = []
    for player in game.seats:
        priority = " (priority)" if player.seat == game.priority.seat else ""
        row = {
            short_name(name): f"{'*' if name in player.presidencies else ''}{10 * number}%"
            for name, number in player.shares.items()
        }
        row["player"] = player.name + priority + (" (bankrupt)" if player.bankrupt else "")
        row["certs"] = f"{player.certificates}/{player.certificate_limit}"
        rows.append({**row, "cash": player.cash, "worth": player.worth})
    if ranked:
        treasury = {short_name(c.name): c.treasury_shares for c in ranked}
        pool = {short_name(c.name): c.pool_shares for c in ranked}
        for holder, held in (("(treasury)", treasury), ("(pool)", pool)):
            rows.append({"player": holder, **{name: f"{10 * n}%" for name, n in held.items() if n}})
    columns = ["player", "cash", "worth", "certs", *(short_name(c.name) for c in ranked)]
    return columns_text(rows, columns)


def _corporations(game: Game, ranked: list[CorporationView]) -> str:
    rows = [
        {
            "company": short_name(c.name) + ("" if c.floated else " (unfloated)"),
            "president": c.president.name,
            "trains": " ".join(c.trains) or "-",
            "tokens": " ".join(coordinate(token_text(city, game.board.tiles)) for city in c.tokens),
            "spare": c.spare_tokens,
            "price": c.price,
            "cash": c.cash,
        }
        for c in ranked
    ]
    return columns_text(rows, list(rows[0]), left=4) if rows else ""


def _minors(game: Game) -> str:
    rows = [
        {
            "minor": name,
            "owner": minor.president.name,
            "home": place_label(MINOR_HOMES[name].hex),
            "trains": " ".join(minor.trains) or "-",
            "cash": minor.cash,
        }
        for name, minor in game.companies.items()
        if minor.kind == "minor"
    ]
    return columns_text(rows, list(rows[0]), left=4) if rows else ""


def _market(game: Game, ranked: list[CorporationView]) -> str:
    """The chart, with the corporations under their prices in order of arrival."""
    if not ranked:
        return ""
    lines = ["Market"]
    shown = max(WIDTH // 5, *(c.cell[1] + 2 for c in ranked))
    for row, prices in enumerate(market.chart(game.ruleset)):
        cells = [
            [str(price), *(short_name(c.name) for c in ranked if c.cell == (row, column))]
            for column, price in enumerate(prices[:shown])
        ]
        for words in zip_longest(*cells, fillvalue=""):
            lines.append("".join(word.rjust(5) for word in words).rstrip())
    return "\n".join(lines)


def _trains(game: Game) -> list[str]:
    bank, now, later = game.bank, list[str](), list[str]()
    for train, new in bank.new_trains.items():
        stock = [] if new == 0 else ["no limit" if new is None else f"{new} new"]
        if pooled := bank.pool_trains.count(train):
            stock.append(f"{pooled} in the {POOL}")
        if stock:
            offer = f"{train_label(train)} {depot.list_price(train)} ({', '.join(stock)})"
            (now if train in bank.on_sale else later).append(offer)
    return labelled("On sale", now) + labelled("Later", later)


def _openings(game: Game) -> list[str]:
    """The hexes that minors hold, their exchanges, and the corporations still to be founded."""
    partners: dict[str, list[str]] = {}
    for player in game.seats:
        for option in game.exchanges(player.seat):
            minor = f"{company_label(option.minor)} ({printable(player.name)})"
            pool = f" ({POOL})" if option.source == POOL else ""
            partners.setdefault(minor, []).append(short_name(option.corporation) + pool)
    unfounded = game.bank.unfounded if game.round.kind == "stock" else ()
    return [
        *labelled(
            "Reserved", (f"{place_label(h)} for minor {m}" for h, m in game.reserved.items())
        ),
        *labelled(
            "Exchanges", (f"{m} for {' or '.join(shares)}" for m, shares in partners.items())
        ),
        *flowing("Unfounded  ", map(short_name, unfounded), ", "),
    ]
