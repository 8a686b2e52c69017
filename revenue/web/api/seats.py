"""Who sits where: people, who answer on the page, and bots, which answer here."""

from collections.abc import Sequence
from typing import Annotated

from revenue.bots import Bot, make_bot, next_action
from revenue.bots.kinds import read_kind
from revenue.errors import IllegalAction, InputError
from revenue.game.actions import Action, End, Lay
from revenue.game.game import Game
from revenue.storage.reading import read_word


class ConsentNeeded(Exception):
    """A bot's move waits for a person's consent."""

    def __init__(self, seat: int, action: Action) -> None:
        super().__init__(seat, action)
        self.seat = seat
        self.action = action


def _read_kind(value: object, place: str) -> str:
    return read_kind(read_word(value, place), place)


Bots = Sequence[Annotated[str, _read_kind] | None]  # a bot, or None for a person, by seat


def seated(kinds: Sequence[str | None], game: Game) -> list[str | None]:
    if len(kinds) > len(game.players):
        raise InputError(f"the game has only {len(game.players)} seats", "bots")
    return list(kinds)


class Seats:
    def __init__(self, kinds: Sequence[str | None], game: Game) -> None:
        self._bots: dict[int, Bot] = {}
        for seat, kind in enumerate(seated(kinds, game)):
            if kind is None:
                continue
            # Seeded by the moment, so that a bot asks the same again once it has its answer.
            self._bots[seat] = make_bot(kind, game.last_id * len(game.players) + seat)

    def apply(self, game: Game, action: Action) -> None:
        """A person's move, to which any bot that it concerns must agree."""
        for seat in game.consenters(action):
            if seat in self._bots and not self._bots[seat].agrees(game.copy(), seat, action):
                rule = {Lay: "7.9", End: "13.4"}.get(type(action), "10.3")
                raise IllegalAction(rule, f"{game.label(seat)} does not agree")
        game.apply(action)

    def move(self, game: Game, answers: Sequence[bool]) -> None:
        """A bot's move. `answers` are those that people have given to its questions so far."""
        left = iter(answers)

        def ask(seat: int, action: Action) -> bool:
            answer = next(left, None)
            if answer is None:
                raise ConsentNeeded(seat, action)
            return answer

        game.apply(next_action(game, self._bots, ask))

    def undo(self, game: Game) -> None:
        """Back to a person's last move, as the bots would only play theirs again."""
        game.undo()
        while game.acting in self._bots:
            if not game.last_id:  # with a bot in every seat, this would erase the whole game
                raise InputError("there is no move to undo in a seat that a person plays")
            game.undo()
