"""The ledger of a game, for the page."""

from revenue.analysis.payments import ledger
from revenue.web.api.records import Replayed
from revenue.web.api.requests import Json


def payments(
    game: Replayed,
    player: int | None = None,  # a seat
    company: str | None = None,
    round: str | None = None,
) -> Json:
    """The payments that are asked for, and the rounds and companies that there are to ask for."""
    whole, asked = ledger(game), ledger(game, player=player, company=company, round=round)
    return asked.to_dict() | {
        "csv": asked.to_csv(),
        "all_rounds": list(whole.by_round()),
        "all_companies": sorted({line.company for line in whole.lines if line.company}),
    }
