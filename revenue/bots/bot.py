"""The interface of a bot, and how bots take their turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from revenue.errors import IllegalAction, InputError, a_type, expect, quote
from revenue.game.actions import Action, BuyTrain, Discard, End, Lay, RunTrains
from revenue.game.game import Game
from revenue.game.notation import action_text, read_action

MAX_ACTIONS = 5_000  # several times a real game; only bots that never earn get this far


class Bot(ABC):
    """Subclass this. Each call gets a copy of the game, on which the bot may try things out."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @abstractmethod
    def choose(self, game: Game, actions: Sequence[Action]) -> Action | str:
        """The move of the seat `game.acting`, as an action or its text.

        `actions` are the legal ones, less any that another player has just refused.
        """

    def agrees(self, game: Game, seat: int, action: Action) -> bool:
        """Whether `seat` lets the acting player buy its train, lay on its reserved hex or stop."""
        return isinstance(action, End)


def best_run_action(game: Game) -> RunTrains:
    """In full where hints are off, as `run best` is then refused."""
    return RunTrains(None if game.ruleset.offers_best else game.best().run)


def safe_actions(game: Game) -> list[Action]:
    """The legal ones, less a discard after which a refused trade would leave no move (10.7)."""
    legal = game.legal_actions()
    bound = game.step == "pullman" and game.ruleset.pullman_makes_room
    if bound and all(purchase.agreed for purchase in game.pullman_replacements()):
        return [action for action in legal if not isinstance(action, Discard)]
    return legal


def next_action(
    game: Game, bots: Mapping[int, Bot], ask: Callable[[int, Action], bool] | None = None
) -> Action:
    """The acting bot's move, with every agreement that it needs. The game is left as it is.

    `bots` are by seat. A seat without one is asked through `ask(seat, action)`, or else refuses.
    """
    if game.acting is None or game.acting not in bots:
        raise InputError("no bot is to act")

    def agrees(seat: int, action: Action) -> bool:
        if seat in bots:
            return bots[seat].agrees(game.copy(), seat, action)
        return ask is not None and ask(seat, action)

    legal = safe_actions(game)
    refused: set[tuple[str, ...] | None] = set()
    while True:
        left = [action for action in legal if _deal(action) not in refused] if refused else legal
        action = _read(bots[game.acting].choose(game.copy(), left))
        if not isinstance(action, Lay | BuyTrain) or not (seats := game.consenters(action)):
            return action
        if _deal(action) in refused:
            rule = "7.9" if isinstance(action, Lay) else "10.3"
            raise IllegalAction(
                rule, f"the bot insists on '{action_text(action)}', which was refused"
            )
        action = replace(action, agreed=True)
        game.copy().apply(action)  # nobody is asked about a move that is illegal anyway
        if all(agrees(seat, action) for seat in seats):
            return action
        refused.add(_deal(action))


def play_out(game: Game, bots: Sequence[Bot]) -> None:
    """Let one bot for each seat play until the game is over, or for 5,000 actions."""
    count = len(expect(game, Game, "game").players)
    if not isinstance(bots, Collection):
        raise InputError(f"expected a list of {count} bots, not {a_type(bots)}", "bots")
    if len(bots) != count:
        raise InputError(f"{count} seats need as many bots, not {len(bots)}", "bots")
    seats = dict(enumerate(bots))
    for seat, bot in seats.items():
        if isinstance(bot, type) or not hasattr(bot, "choose"):
            raise InputError(
                f"expected a bot, not {quote(bot)}; pass make_bot(kind, seed)", f"bots[{seat}]"
            )
    for _ in range(MAX_ACTIONS):
        if game.finished:
            return
        game.apply(next_action(game, seats))


def _read(chosen: object) -> Action:
    action = read_action(chosen) if isinstance(chosen, str) else chosen
    if not isinstance(action, Action):
        raise InputError(f"a bot must return an action or its text, not {quote(chosen)}")
    if isinstance(action, End):
        raise IllegalAction("13.4", "a bot may agree to stop, but not ask for it")
    return action


def _deal(action: Action) -> tuple[str, ...] | None:
    """What a refusal covers: the hex whatever the tile, the train whatever the price."""
    if isinstance(action, Lay):
        return (action.hex,)
    return (action.train, str(action.source)) if isinstance(action, BuyTrain) else None
