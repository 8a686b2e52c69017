"""An action as history keeps it."""

from typing import Any

from msgspec import Struct

from revenue.errors import IllegalAction
from revenue.game.actions import Action
from revenue.routes.run import Run
from revenue.text import Words

TOKEN_QUESTION = "token_question"  # a key of `Move.site`


class Move(Struct, kw_only=True, gc=False):
    """Playing a move fills in what was left open, so that a replay decides nothing anew."""

    action: Action
    id: int = 0
    copy: int | None = None  # which of the equal tiles or trains
    certificates: tuple[int, ...] = ()  # which certificates, in order; 0 is the president's
    best: int | None = None  # the best revenue, at a run that has been solved
    proved: bool = True  # whether `best` is
    recorded: int | None = None  # the revenue that 18xx.games paid, whatever the routes earn
    site: dict[str, Any] | None = None  # set on a move of that site: its own optional fields
    # The rest follows from the above and is not read from a file.
    run: Run | None = None  # with its stops and prices
    earns: int | None = None  # by the checker; None if the run is illegal
    remarks: tuple[str, ...] = ()  # where a site's record was followed against our reading

    def breach(self, rule: str, message: Words, *parts: object) -> None:
        """Refuse the move over a fine point, unless the site has already accepted it."""
        error = IllegalAction(rule, message, *parts)
        if self.site is None:
            raise error
        self.remarks += (str(error),)
