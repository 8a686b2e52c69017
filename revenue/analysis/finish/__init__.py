"""Scores the last rounds: what each company will pay, and who will win (docs/table.md)."""

from collections.abc import Callable

from revenue.analysis.finish.playing import play_on
from revenue.analysis.finish.score import Finish, RoundPaid
from revenue.errors import expect
from revenue.game.game import Game
from revenue.progress import watching
from revenue.routes.solve import DEFAULT_TIME_LIMIT, seconds_allowed

__all__ = ["Finish", "RoundPaid", "finish"]


def finish(
    game: Game,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[str], None] | None = None,
) -> Finish:
    """Play the rest of a game, which is left as it is.

    `time_limit` is for each search. `progress` is called again and again with the round's name.
    """
    seconds_allowed(time_limit)
    with watching(progress and (lambda news: progress(news.reached))):
        return play_on(expect(game, Game, "game"), time_limit)
