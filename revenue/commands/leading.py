"""What a command says first about a game that is not over."""

from revenue.analysis.briefing import brief
from revenue.game.game import Game


def briefing_text(game: Game) -> str:
    """Whose turn it is, the best run and its clicks, and a blank line; nothing after the end."""
    return "" if game.finished else f"{brief(game)}\n"
