from itertools import cycle

import pytest

from revenue import Game, IllegalAction, InputError
from revenue.board.rules import PRESETS
from revenue.bots import Bot, RandomBot, SensibleBot, bot, make_bot, next_action, play_out
from revenue.bots.chance import draw
from revenue.game.actions import BuyTrain, Lay, Pass
from revenue.game.notation import read_action
from tests.game.tables import A, B, Table

LINE = {"C8": "201/1", "B7": "4/2", "B9": "9/1"}


def played(kinds, seed=0, **setup):
    game = Game.new([f"P{seat}" for seat in range(len(kinds))], **setup)
    play_out(game, [make_bot(kind, seed + seat) for seat, kind in enumerate(kinds)])
    return game


@pytest.mark.parametrize(("players", "rules"), list(zip([2, 3, 4, 5, 6, 2], cycle(PRESETS))))
def test_sensible_bots_play_a_game_like_a_real_one(rules, players):
    game = played(["sensible"] * players, rules=rules)
    assert (game.state.ending, game.position().phase) == ("bank", "8")
    assert 500 < len(game.actions) < 1100
    assert 20_000 < sum(game.result().values()) < 36_000
    assert all(run.paid == run.best for run in game.runs())


@pytest.mark.parametrize(("seat", "rules"), list(zip(range(4), cycle(PRESETS))))
def test_the_sensible_bot_beats_three_random_ones(rules, seat):
    game = played(["sensible" if s == seat else "random" for s in range(4)], rules=rules)
    worths = list(game.result().values())
    assert game.finished and worths[seat] == max(worths)


def test_bots_play_with_every_optional_rule_and_without_hints():
    options = ["no_hints", "pullman_in_limit", "extra_three_train", "extra_four_train"]
    game = played(["sensible", "random", "sensible"], options=options)
    assert game.finished and all(run.paid == run.best for run in game.runs())


def test_a_move_follows_from_the_seed_and_the_game_alone():
    game = played(["sensible", "random"])
    for move in [played.move for played in game.history()][::37]:
        reloaded = Game.from_json(game.at(move.id).to_json())
        reloaded.apply(next_action(reloaded, {0: SensibleBot(0), 1: RandomBot(1)}))
        assert reloaded.actions[-1] == move.action


def test_chance_is_the_same_everywhere():
    assert [draw(1000, 7, "lay", n) for n in range(3)] == [970, 487, 841]


class Scripted(Bot):
    def __init__(self, *wishes):
        self.wishes, self.seen = list(wishes), []

    def choose(self, game, actions):
        self.seen.append(actions)
        game.apply("end agreed")  # only on its copy
        return self.wishes.pop(0)


def trade(seller_trains="3", phase="3"):
    table = Table("standard", phase, tiles=LINE).minor("1", B, trains=seller_trains)
    return table.corporation("BNR", {A: 5}, "C8", cash=900, trains="3").turn("BNR", "train")


def test_a_refused_trade_is_taken_off_the_list():
    game, buyer = trade(), Scripted("buy 3 from minor 1 for 1", "pass")
    assert next_action(game, {A: buyer, B: SensibleBot()}) == Pass()
    assert [BuyTrain("3", "1", 1, True) in actions for actions in buyer.seen] == [True, False]
    assert not game.finished


def test_a_person_is_asked_and_without_one_the_answer_is_no():
    asked, wish = [], "buy 3 from minor 1 for 50"

    def ask(seat, action):
        asked.append((seat, action.price))
        return True

    assert next_action(trade(), {A: Scripted(wish)}, ask) == BuyTrain("3", "1", 50, True)
    assert asked == [(B, 50)]
    assert next_action(trade(), {A: Scripted(f"{wish} agreed", "pass")}) == Pass()


@pytest.mark.parametrize(
    ("wishes", "error"),
    [
        (["buy 3 from minor 1 for 1", "buy 3 from minor 1 for 2"], IllegalAction),
        (["buy 3 from minor 1 for 901"], IllegalAction),
        (["end agreed"], IllegalAction),
        ([None], InputError),
    ],
)
def test_a_bot_that_misbehaves_is_stopped(wishes, error):
    with pytest.raises(error):
        next_action(trade(), {A: Scripted(*wishes), B: Scripted()})


@pytest.mark.parametrize(
    ("trains", "train", "price", "agrees"),
    [
        ("3", "3", 1, False),
        ("3", "3", 200, False),
        ("3", "3", 320, True),  # a new train, and the 120 that this one earns
        ("32", "2", 99, False),
        ("32", "2", 100, True),  # it has no track to run on
    ],
)
def test_the_sensible_bot_refuses_a_bad_trade(trains, train, price, agrees):
    assert SensibleBot().agrees(trade(trains), B, BuyTrain(train, "1", price, True)) is agrees


def test_the_sensible_bot_allows_only_a_lay_that_serves_its_minor():
    table = Table("standard", tiles={"B9": "9/1", "B7": "4/2"})
    game = table.minor("1", A, trains="2").minor("2", B, trains="2").turn("1")
    lays = [action for action in game.legal_actions() if isinstance(action, Lay)]
    assert [str(lay) for lay in lays if SensibleBot().agrees(game, B, lay)] == [
        "lay C8 201/1 agreed"
    ]


def test_every_bot_lets_people_stop():
    for each in (SensibleBot(), RandomBot(), Scripted()):
        assert each.agrees(trade(), B, read_action("end"))


def test_a_game_that_never_ends_is_cut_off(monkeypatch):
    monkeypatch.setattr(bot, "MAX_ACTIONS", 30)
    game = played(["random"] * 2)
    assert (game.finished, len(game.actions)) == (False, 30)


def test_an_unknown_kind_gets_a_suggestion():
    assert isinstance(make_bot(" Random "), RandomBot)
    with pytest.raises(InputError, match="sensible"):
        make_bot("sensibel")


@pytest.mark.parametrize("seed", range(4))
def test_minor_1_finds_a_run_although_brussels_is_kept_for_another_player(seed):
    table = Table("standard").minor("1", A, trains="2").minor("2", B, trains="2")
    game = table.turn("1", first_turn=True, set_number=1)
    for _ in range(3):
        game.apply(next_action(game, {A: SensibleBot(seed)}))
    assert [str(action) for action in game.actions[:2]] == ["lay B9 8/1", "lay B7 58/0"]
    assert game.runs()[0].paid == 90


@pytest.mark.parametrize(("rivals_cash", "move"), [(0, "buy 2-train"), (500, "pass")])
def test_the_sensible_bot_buys_no_train_that_will_rust_before_it_runs(rivals_cash, move):
    table = Table("standard", "3", tiles=LINE).minor("1", A, cash=150)
    table.minor("3", A, cash=50, trains="2").corporation("DR", {B: 5}, "J5-0", rivals_cash, "3")
    table.state.trains_sold = {"2": 15, "3": 3}
    game = table.turn("1", "train", waiting=["3", "DR"])
    assert str(next_action(game, {A: SensibleBot()})).startswith(move)


@pytest.mark.parametrize(("number", "move"), [(1, "buy 2-train from minor 3"), (2, "pass")])
def test_a_sensible_minor_buys_no_2_train_just_before_corporations_are_founded(number, move):
    table = Table("standard", "2", tiles=LINE, players="ABCD")
    table.minor("2", A, cash=150, trains="2").minor("3", A, cash=100, trains="2")
    table.state.trains_sold = {"2": 15}
    game = table.turn("2", "train", waiting=["3"], number=number)
    assert str(next_action(game, {A: SensibleBot()})).startswith(move)
