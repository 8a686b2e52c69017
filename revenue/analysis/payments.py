"""The ledger: every payment of a game, by player, company and round."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from revenue.board.names import read_company
from revenue.board.rules import COMPANIES, company_label
from revenue.errors import InputError, expect, quote
from revenue.game.actions import BANK
from revenue.game.events import Holder, Payment
from revenue.game.game import Game
from revenue.storage.reading import suggestion
from revenue.text.columns import Row, columns_text, csv_text

_COLUMNS = ("action", "round", "payer", "payee", "cause", "company", "amount")
_CSV_COLUMNS = (*_COLUMNS, "payer_cash", "payee_cash")


class LedgerLine(NamedTuple):
    """`payer` and `payee` are each a seat, a company's name or `bank`."""

    action: int  # its id
    round: str
    payer: Holder
    payee: Holder
    amount: int
    cause: str
    company: str  # whose share, run, tile or train it is for; empty if nobody's
    payer_cash: int  # afterwards
    payee_cash: int


@dataclass(frozen=True, slots=True)
class Ledger:
    players: tuple[str, ...]
    lines: tuple[LedgerLine, ...]

    def by_round(self) -> dict[str, dict[Holder, int]]:
        """What each has received in each round, less what it has paid."""
        rounds: dict[str, Counter[Holder]] = {}
        for line in self.lines:
            gains = rounds.setdefault(line.round, Counter())
            gains[line.payer] -= line.amount
            gains[line.payee] += line.amount
        return {name: dict(gains) for name, gains in rounds.items()}

    def to_dict(self) -> dict[str, Any]:
        rounds = [
            {
                "round": name,
                "players": {who: gains.get(seat, 0) for seat, who in enumerate(self.players)},
                "companies": {company: gains[company] for company in COMPANIES if company in gains},
                "bank": gains.get(BANK, 0),
            }
            for name, gains in self.by_round().items()
        ]
        payments = [line._asdict() for line in self.lines]
        return {"players": list(self.players), "payments": payments, "rounds": rounds}

    def to_csv(self) -> str:
        return csv_text(self._rows(), _CSV_COLUMNS)

    def __str__(self) -> str:
        if not self.lines:
            return "No payment."
        columns = ("round", *(f"{name} " for name in self.players))  # a player may be named `round`
        sums = (
            dict(
                zip(columns, (name, *(gains.get(s) for s in range(len(self.players)))), strict=True)
            )
            for name, gains in self.by_round().items()
        )
        listed = columns_text(self._rows(), _COLUMNS, left=6)
        return f"{listed}\n\nWhat the players gained by these\n{columns_text(sums, columns)}"

    def _rows(self) -> Iterator[Row]:
        def named(holder: Holder) -> str:
            if isinstance(holder, int):
                return self.players[holder]
            return company_label(holder) if holder in COMPANIES else holder

        for line in self.lines:
            parties = {"payer": line.payer, "payee": line.payee, "company": line.company}
            yield line._asdict() | {key: named(holder) for key, holder in parties.items()}


def ledger(
    game: Game,
    *,
    player: int | str | None = None,
    company: str | None = None,
    round: str | None = None,
) -> Ledger:
    """Every payment; or those from or to a `player`, of or for a `company`, and in a `round`."""
    lines = list(_latest_first(expect(game, Game, "game")))[::-1]
    if player is not None:
        seat = game.player(player).seat
        lines = [line for line in lines if seat in (line.payer, line.payee)]
    if company is not None:
        name = read_company(company, "company")
        lines = [line for line in lines if name in (line.payer, line.payee, line.company)]
    if round is not None:
        chosen = _round(game, expect(round, str, "round"))
        lines = [line for line in lines if line.round == chosen]
    return Ledger(game.players, tuple(lines))


def _latest_first(game: Game) -> Iterator[LedgerLine]:
    """Each balance is counted back from the cash as it stands."""
    cash: Counter[Holder] = Counter({player.seat: player.cash for player in game.seats})
    cash.update({BANK: game.bank.cash, **{n: one.cash for n, one in game.companies.items()}})
    for action, name, paid in reversed(game.events()):
        if isinstance(paid, Payment):
            what = paid.payer, paid.payee, paid.amount, paid.cause, paid.company
            yield LedgerLine(action, name, *what, cash[paid.payer], cash[paid.payee])
            cash[paid.payer] += paid.amount
            cash[paid.payee] -= paid.amount


def _round(game: Game, given: str) -> str:
    names = {entry.round.replace(" ", "").lower(): entry.round for entry in game.events()}
    if (found := names.get("".join(given.lower().split()))) is None:
        hint = suggestion(given, list(names.values()))
        raise InputError(f"the game has no round {quote(given)}{hint}", "round")
    return found
