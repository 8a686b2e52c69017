"""Moves of the site's preset that today's site itself cannot carry out."""

from revenue.errors import IllegalAction
from revenue.game.actions import Bankrupt, Exchange
from revenue.game.history import Played
from revenue.game.move import TOKEN_QUESTION


def refusal(played: Played, rule: str, cause: str) -> IllegalAction:
    text = "run" if played.move.run else played.move.action
    return IllegalAction(rule, f"action {played.move.id} ({text}) differs on 18xx.games: {cause}")


def went_bankrupt(played: Played) -> bool:
    """A bankruptcy that the site cannot carry out ends the game instead (11.8)."""
    return played.after.player(played.seat).bankrupt != played.before.player(played.seat).bankrupt


def check_playable(played: Played) -> None:
    before, move, after = played
    if move.site and move.site.get(TOKEN_QUESTION):
        raise refusal(played, "12.5", "it no longer asks about the token after a pool share")
    if isinstance(move.action, Exchange) and before.step == "home":
        founder = before.player(played.seat)
        if founder.certificates >= founder.certificate_limit:
            raise refusal(played, "5.7", "the founder has no room there for the minor's share")
    elif isinstance(move.action, Bankrupt):
        company = after.companies.get(before.operating)
        if went_bankrupt(played) and company and company.cash == before.company(company.name).cash:
            cause = "a fault of the site refuses a bankrupt who leaves the new president no cash"
            raise refusal(played, "11.4", cause)
    elif failure := before.site_failure(move.action, after):
        raise refusal(played, "11.8", failure)
