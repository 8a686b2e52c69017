"""The ledger is a fast copy of the game's money, so the engine is its judge."""

import pytest

from revenue import Game, make_bot, play_out
from revenue.board.rules import PRESETS
from revenue.bots.expert.forecast.ledger import Ledger
from revenue.game import actions as a
from revenue.game import market


def books(ledger):
    firms = {
        name: (f.cash, f.engines, f.pullman, f.price, f.held, f.treasury, f.pool, f.floated)
        for name, f in ledger.firms.items()
    }
    return firms, ledger.cash, ledger.phase, ledger.depot[0], ledger.pool, ledger.pullmans


def is_alone(played):
    """Whether all that happened was the move, with no turn or discard to follow unasked."""
    before, after = played.before, played.after
    same_turn = (before.round.name, before.operating) == (after.round.name, after.operating)
    return same_turn and not after.over_train_limit


@pytest.mark.parametrize("rules", PRESETS)
def test_a_move_changes_the_ledger_as_it_changes_the_game(rules):
    game = Game.new("A,B,C,D", rules=rules)
    play_out(game, [make_bot("sensible", seat) for seat in range(4)])
    kinds, compared = (a.Dividend, a.BuyTrain, a.Issue, a.BuyShare, a.Sell, a.Exchange), set()
    for played in game.history():
        if not isinstance(played.action, kinds) or played.before.step == "home":
            continue
        ledger = Ledger.of(played.before, played.seat)
        ledger.play(played.action)
        ours, theirs = books(ledger), books(Ledger.of(played.after, played.seat))
        if is_alone(played):
            assert ours == theirs, played
        elif isinstance(played.action, a.Dividend | a.Issue):
            assert ours[0][played.company] == theirs[0][played.company], played
        else:
            continue
        compared.add(type(played.action))
    assert compared == set(kinds)


@pytest.mark.parametrize(("rules", "price"), [("rulebook", 220), ("18xx.games", 225)])
def test_the_ledger_has_the_price_chart_of_its_preset(rules, price):
    game = Game.new("A,B", rules=rules)
    ledger = Ledger.of(game, 0)
    firm = ledger.found(0, 100)
    ledger.move(firm, (0, market.chart(game.ruleset)[0].index(price) - 1))
    ledger.pay_out(firm, 500, 500)
    assert firm.price == price
