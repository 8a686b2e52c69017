"""Sets up a game at any moment, without playing up to it."""

import pytest

from revenue import Game, IllegalAction
from revenue.board.hexes import MINOR_HOMES
from revenue.board.names import read_laid, read_token
from revenue.board.rules import MINORS, PHASES, PRESETS, SITE, STANDARD
from revenue.game import flow, market
from revenue.game.actions import BANK, TREASURY
from revenue.game.history import Moment
from revenue.game.move import Move
from revenue.game.notation import read_action
from revenue.game.state import Corporation, Train

A, B, C, D = range(4)

every_preset = pytest.mark.parametrize("rules", PRESETS)
# For a rule that the rulebook changes, which test_rulebook.py covers.
both_presets = pytest.mark.parametrize("rules", [STANDARD, SITE])


class Table:
    """Lay out pieces, then start a round: `Table("standard").minor("7", A).stock_round()`."""

    def __init__(self, rules, phase="2", players="ABC", options=(), cash=None, tiles=None):
        state = self.state = Game.new(list(players), rules=rules, options=options).state.copy()
        state.auction, state.set_number = None, 2
        state.board = state.board.what_if(phase=phase, tiles=tiles)
        laid = [(hex_id, tile) for hex_id, (tile, _) in state.board.tiles.items()]
        state.copies = {h: [t for _, t in laid[:i]].count(tile) for i, (h, tile) in enumerate(laid)}
        state.trains_sold = {name: state.rules.supply(name) for name in PHASES if name < phase}
        for seat, amount in enumerate(cash or ()):
            state.pay(BANK, seat, amount - state.cash[seat], "dividend", "")
        self.trains_made = 100  # copies that the bank never sells

    def lay(self, hex_id, tile):
        self.state.board = self.state.board.with_tile(hex_id, read_laid(tile))
        self.state.copies = {**self.state.copies, hex_id: 0}
        return self

    def _equip(self, name, seat, cash, trains):
        self.state.open_company(name, seat)
        self.state.pay(BANK, name, cash, "dividend", "")
        self.trains_made += 10
        made = (Train(train, self.trains_made + i) for i, train in enumerate(trains))
        self.state.set_trains(name, tuple(made))

    def minor(self, name, seat, cash=0, trains=""):
        self._equip(name, seat, cash, trains)
        self.state.add_token(name, MINOR_HOMES[name])
        return self

    def corporation(self, name, holdings, tokens, cash=0, trains="", price=100, operated=True):
        """The first holder is president; the treasury gets the shares that nobody holds."""
        state, president = self.state, next(iter(holdings))
        self._equip(name, president, cash, trains)
        for token in tokens.split():
            state.add_token(name, read_token(token, state.board.tiles))
        singles, held = list(range(1, 9)), {}
        for holder, count in holdings.items():
            first = (0,) if holder == president else ()
            held[holder] = first + tuple(singles.pop(0) for _ in range(count - 2 * len(first)))
        held[TREASURY] = tuple(singles)
        cell = market.PAR_CELLS[price] if isinstance(price, int) else price
        state.arrivals += 1
        founded = Corporation(cell, state.arrivals, held, len(singles) <= 5, operated)
        state.corporations = {**state.corporations, name: founded}
        return self

    def _start(self, **fields):
        for name, value in fields.items():
            setattr(self.state, name, value)
        flow.advance(self.state)
        return Game(Moment(self.state))

    def stock_round(self):
        return self._start(round="stock", step="shares")

    def final_exchange(self, buyer=A):
        """From the end of the set in which `buyer`'s company began phase 5."""
        fields = {"round": "operating", "operating_number": 2, "step": "next round"}
        return self._start(first_five=buyer, **fields)

    def turn(self, company, step="track", waiting=(), number=1, **fields):
        first = company not in MINORS and not self.state.corporations[company].operated
        fields = {"first_turn": first, "waiting": tuple(waiting), **fields}
        return self._start(
            round="operating", operating_number=number, operating=company, step=step, **fields
        )


def play(game, *actions):
    for action in actions:
        game.apply(action)
    return game


def under_revision(revision, game, *actions):
    """Play as an older save is replayed."""
    for action in actions:
        game.play(Move(action=read_action(action), id=game.next_id), revision=revision)
    return game


def texts(game, verb=""):
    return [str(action) for action in game.legal_actions() if str(action).startswith(verb)]


def refused(game, action):
    """The rule that refuses an action, which must leave the game as it was."""
    before, state = game.copy(), repr(game.state)
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    assert game == before and repr(game.state) == state
    return caught.value.rule


def idle(game):
    """Do as little as the rules allow."""
    if game.state.step == "run":
        game.apply("run best" if game.state.rules.must_run_best else "run none")
    else:
        game.apply("payout" if game.state.step == "dividend" else "pass")


def pass_until(game, step, actor=None):
    for _ in range(100):
        if game.state.step == step and actor in (None, game.state.actor):
            return game
        idle(game)
    raise AssertionError(f"the step {step} never came")


def trains(game, company):
    return "".join(game.position().companies[company].trains)


def tokens(game, company):
    return game.position().to_dict()["companies"][company]["tokens"]


def pool_trains(game):
    return "".join(sorted(train.name for train in game.state.pool_trains))
