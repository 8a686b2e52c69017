"""What a batch keeps of each game."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from revenue.board.rules import MINORS, paid_out
from revenue.game.actions import Dividend, Exchange
from revenue.game.game import Game


@dataclass(frozen=True, slots=True)
class MinorRecord:
    seat: int
    price: int
    # Its payments to the owner, and the later dividends and final price of the share that it
    # became, as if that share had been kept.
    worth: int


@dataclass(frozen=True, slots=True)
class GameRecord:
    """One simulated game. If it failed, `error` says why and `result` is empty."""

    seed: int
    finished: bool = False
    end: str | None = None  # "bank", "bankruptcy" or, very rarely, "deadlock"
    actions: int = 0
    result: dict[str, int] = field(default_factory=dict)  # each player's worth, by seat
    phase: str | None = None
    rounds: int = 0  # operating rounds begun
    minors: dict[str, MinorRecord] = field(default_factory=dict)
    error: str | None = None

    @classmethod
    def of(cls, seed: int, game: Game) -> Self:
        rounds = 2 * (game.round.set_number - 1) + game.round.number
        return cls(
            seed,
            game.finished,
            game.ending,
            game.last_id,
            game.result(),
            game.phase,
            rounds,
            _minors(game),
        )

    @property
    def winners(self) -> list[int]:
        """The seats with the highest worth."""
        worths = list(self.result.values())
        return [seat for seat, worth in enumerate(worths) if worth == max(worths)]

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "error" or value}

    def to_row(self, seats: int) -> dict[str, object]:
        """For a spreadsheet. Every game of so many seats has the same columns."""
        plain = ("seed", "finished", "end", "phase", "rounds", "actions")
        row: dict[str, object] = {key: getattr(self, key) for key in plain}
        names = list(self.result)
        row["winner"] = " / ".join(names[seat] for seat in self.winners) if self.finished else None
        for seat in range(seats):
            row[f"player_{seat + 1}"] = names[seat] if names else None
            row[f"worth_{seat + 1}"] = self.result[names[seat]] if names else None
        for minor in MINORS:
            sale = self.minors.get(minor)
            row[f"minor_{minor}_owner"] = sale and names[sale.seat]
            row[f"minor_{minor}_price"] = sale and sale.price
            row[f"minor_{minor}_worth"] = sale and sale.worth
        return row | {"error": self.error}


def _minors(game: Game) -> dict[str, MinorRecord]:
    bought: dict[str, tuple[int, int]] = {}
    worth = dict.fromkeys(MINORS, 0)
    became: dict[str, str] = {}  # the corporation of the share that each minor gave
    for played in game.history():
        before, move, after = played
        if before.step == "auction":
            for minor in after.board.companies.keys() - bought.keys():
                bought[minor] = after.seat_of(minor), after.bank.cash - before.bank.cash
        elif move.earns and before.operating in MINORS:
            worth[before.operating] += move.earns // 2
        elif isinstance(move.action, Exchange):
            name = move.action.corporation
            had, has = (
                moment.corporation(name).holdings[played.seat] for moment in (before, after)
            )
            if has > had:
                became[move.action.minor] = name
        elif isinstance(move.action, Dividend) and before.turn:
            for minor in (minor for minor, name in became.items() if name == before.operating):
                worth[minor] += paid_out(move.action.kind, before.turn.revenue) // 10
        became = {minor: name for minor, name in became.items() if name in after.board.companies}
    for minor, name in became.items():
        worth[minor] += game.corporation(name).price
    return {minor: MinorRecord(*bought[minor], worth[minor]) for minor in MINORS if minor in bought}
