"""What the what-ifs do to everybody: each company's best run, and each player's dividends."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from revenue.analysis.subject import Subject
from revenue.board.position import Position, position_of
from revenue.board.rules import COMPANIES, MINORS, company_label
from revenue.progress import part
from revenue.routes.result import Result
from revenue.routes.solve import DEFAULT_TIME_LIMIT, best_run, seconds_allowed
from revenue.text.columns import aligned

if TYPE_CHECKING:
    from revenue.game.game import Game


@dataclass(frozen=True, slots=True)
class CompanyChange:
    company: str
    before: Result | None  # None where it is not on the board
    after: Result | None
    dividends: Mapping[str, int]  # in a game: what each player gains or loses by it in a round

    @property
    def change(self) -> int:
        return _revenue(self.after) - _revenue(self.before)


@dataclass(frozen=True, slots=True)
class PlayerChange:
    """Dividends in one operating round, if every company runs its best and pays out."""

    player: str
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before


@dataclass(frozen=True, slots=True)
class Comparison:
    companies: tuple[CompanyChange, ...]
    players: tuple[PlayerChange, ...]  # in a game, as seated

    @property
    def optimal(self) -> bool:
        return all(run.optimal for row in self.companies for run in (row.before, row.after) if run)

    def to_dict(self) -> dict[str, Any]:
        return {
            "companies": [
                {
                    "company": row.company,
                    "before": row.before and row.before.revenue,
                    "after": row.after and row.after.revenue,
                    "change": row.change,
                    "dividends": dict(row.dividends),
                }
                for row in self.companies
            ],
            "players": [
                {"player": row.player, "before": row.before, "after": row.after}
                | {"change": row.change}
                for row in self.players
            ],
            "optimal": self.optimal,
        }

    def __str__(self) -> str:
        figures = "Before", "After", "Change"
        companies = (
            (company_label(row.company), _cell(row.before), _cell(row.after), _signed(row.change))
            for row in self.companies
        )
        text = aligned([("Best run", *figures), *companies])
        if self.players:
            players = ((p.player, p.before, p.after, _signed(p.change)) for p in self.players)
            text += f"\n\n{aligned([('Dividends', *figures), *players])}"
            text += "\nThese are for one round in which every company runs its best and pays out."
        return text if self.optimal else f"{text}\nA figure with 'at least' is not proved."


def compare(subject: Subject, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Comparison:
    """Every company's best run without the what-ifs and with them, in `time_limit` seconds."""
    subject, deadline = Subject.of(subject), monotonic() + seconds_allowed(time_limit)
    old, new = position_of(subject.start), subject.position()
    names = [name for name in COMPANIES if name in old.companies or name in new.companies]
    games = (None if isinstance(subject.start, Position) else subject.start), subject.game
    players = subject.game.players if subject.game else ()
    rows, sums = [], {player: PlayerChange(player, 0, 0) for player in players}
    for done, name in enumerate(names):
        share = max(deadline - monotonic(), 0) / (2 * (len(names) - done))
        with part("Finding each company's best run", done, len(names)):
            before, after = (
                best_run(board, name, time_limit=share) if name in board.companies else None
                for board in (old, new)
            )
        gains = {}
        for seat, player in enumerate(players):
            was, now = map(partial(_dividend, seat), games, (before, after))
            sums[player] = PlayerChange(player, sums[player].before + was, sums[player].after + now)
            gains[player] = now - was
        rows.append(CompanyChange(name, before, after, gains))
    return Comparison(tuple(rows), tuple(sums.values()))


def _dividend(seat: int, game: "Game | None", run: Result | None) -> int:
    if game is None or run is None or run.company not in game.operating_order:
        return 0
    if run.company in MINORS:
        return run.revenue // 2 if game.seat_of(run.company) == seat else 0
    return run.revenue * game.player(seat).shares.get(run.company, 0) // 10


def _revenue(result: Result | None) -> int:
    return result.revenue if result else 0


def _cell(result: Result | None) -> str:
    return "-" if result is None else result.amount()


def _signed(change: int) -> str:
    return f"{change:+}" if change else ""
