"""The events alone must tell where all the money and every piece is."""

from collections import Counter, defaultdict

import pytest

from revenue import Game, make_bot
from revenue.game import events as e
from revenue.text import BOX, using


class Ledger:
    def __init__(self, game):
        self.cash = Counter(
            {player.seat: player.cash for player in game.seats}, bank=game.bank.cash
        )
        self.shares, self.trains, self.tokens = defaultdict(Counter), Counter(), Counter()
        self.tiles, self.prices, self.phase = {}, {}, "2"

    def enter(self, event):
        match event:
            case e.Payment(payer, payee, amount):
                assert amount > 0
                self.cash.update({payer: -amount, payee: amount})
            case e.SharesMoved(name, shares, giver, taker, cause, amount):
                if cause == "founding":
                    self.shares[name], self.prices[name] = Counter(treasury=10), amount // 2
                self.shares[name][giver] -= shares
                self.shares[name][taker] += shares
            case e.TrainMoved(train, giver, taker):
                self.trains.update({(giver, train): -1, (taker, train): 1})
            case e.TokenMoved(company, _, cause):
                self.tokens[company] += -1 if cause == "removed" else 1
            case e.TileLaid(_, hex_id, laid):
                self.tiles[hex_id] = laid
            case e.PriceMoved(name, before, after):
                assert self.prices[name] == before
                self.prices[name] = after
            case e.PhaseBegan(phase):
                self.phase = phase

    def check(self, game):
        companies = game.companies.values()
        cash = {p.seat: p.cash for p in game.seats} | {c.name: c.cash for c in companies}
        assert self.cash == Counter(cash, bank=game.bank.cash)
        for name, view in game.corporations.items():
            held = Counter(dict(enumerate(view.holdings)))
            held.update(treasury=view.treasury_shares, pool=view.pool_shares)
            assert (self.shares[name], self.prices[name]) == (held, view.price)
        owned = Counter((c.name, train) for c in companies for train in c.trains)
        owned.update(("pool", train) for train in game.bank.pool_trains)
        assert Counter({key: n for key, n in self.trains.items() if key[0] != "bank"}) == owned
        assert self.tokens == Counter({c.name: len(c.tokens) for c in companies})
        assert (self.tiles, self.phase) == (dict(game.position().tiles), game.phase)


@pytest.mark.parametrize(("rules", "seed"), [("rulebook", 2), ("18xx.games", 4)])
def test_the_events_account_for_all_cash_and_pieces_after_every_move(rules, seed):
    game, bot = Game.new(["Ann", "Bo", "Cy"], rules=rules), make_bot("random", seed)
    ledger = Ledger(game)
    while not game.finished:
        game.apply(bot.choose(game, game.legal_actions()))
        for event in game.state.events:
            ledger.enter(event)
        ledger.check(game)
    assert game.events()[-1].event == e.GameEnded(game.ending, tuple(game.result().values()))


def test_an_entry_has_its_action_and_its_round():
    game, bot = Game.new(["Ann", "Bo"]), make_bot("random", 1)
    for action in ("bid 7 105", "pass"):
        game.apply(action)
    assert (2, "auction", e.Payment(0, "bank", 105, "auction", "7")) in game.events()
    while game.round.kind != "stock":
        game.apply(bot.choose(game, game.legal_actions()))
    runs = [entry for entry in game.events() if isinstance(entry.event, e.TrainsRun)]
    assert [(run.action, run.round) for run in runs] == [(r.action, r.round) for r in game.runs()]


def test_a_log_that_has_been_read_still_follows_the_labels_and_the_moves():
    game, bot = Game.new(["Ann", "Ben"]), make_bot("sensible", 1)
    while not game.position().tiles:
        game.apply(bot.choose(game, game.legal_actions()))
    ours = game.log
    with using(BOX):
        assert game.log != ours
    game.log.clear()
    assert game.log == ours
    game.undo()
    assert game.log == ours[: len(game.log)] != ours


def test_the_log_follows_moves_takebacks_and_copies():
    game = Game.new(["A", "B"])
    for move in ("choose 1", "pass", None, None, "bid 2 100", "pass", None):
        game.log.clear()
        twin, before = game.copy(), game.log
        game.apply(move) if move else game.undo()
        assert game.log == Game.from_json(game.to_json()).log != before == twin.log
