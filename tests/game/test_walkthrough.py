"""A short game under the standard rules, from the setup to the second stock round."""

from revenue import Game
from tests.game.tables import play, texts


def idle(game, until):
    """Everyone else declines and passes; a chooser takes the lowest minor."""
    while not until(game.state):
        choose = texts(game, "choose")
        game.apply(choose[0] if choose else "run none" if game.state.step == "run" else "pass")


def at(round_name, actor, step="track"):
    return lambda state: (state.round_name, state.actor, state.step) == (round_name, actor, step)


def figures(game):
    state = game.state
    price = state.price("BNR") if "BNR" in state.corporations else None
    return state.cash[0], state.cash.get("2"), state.cash.get("BNR"), price


def test_every_figure_of_every_step():
    game = Game.new(["P1", "P2", "P3", "P4"], rules="standard")
    assert figures(game) == (350, None, None, None)
    assert figures(play(game, "bid 2 100", "pass", "pass", "pass")) == (250, 0, None, None)

    idle(game, at("OR 1.1", "2"))
    assert figures(play(game, "lay C8 201/2", "lay C6 4/0")) == (250, 0, None, None)
    assert figures(play(game, "run 2: Brussels, Antwerp")) == (270, 20, None, None)
    idle(game, at("OR 1.2", "2"))
    assert figures(play(game, "lay C4 3/5", "run 2: C8 C6 C4")) == (295, 45, None, None)

    idle(game, at("SR 1", 0, "shares"))
    assert figures(play(game, "par BNR 90")) == (115, 45, 180, 90)
    assert game.state.corporations["BNR"].cell == (3, 4)
    assert figures(play(game, "exchange 2 BNR")) == (115, None, 125, 90)
    assert game.state.shares(0, "BNR") == 3
    assert game.position().to_dict()["companies"]["BNR"] == {"trains": ["2"], "tokens": ["C8"]}
    play(game, "pass", "pass", "pass", "buy BNR")
    assert not game.state.corporations["BNR"].floated
    assert figures(play(game, "buy BNR")) == (25, None, 305, 90)
    assert game.state.corporations["BNR"].floated

    idle(game, at("OR 2.1", "BNR"))
    assert game.status()["priority"] == "P3"
    assert figures(play(game, "lay B7 3/5", "run 2: C8 C6 C4")) == (25, None, 305, 90)
    assert game.log[-1] == "BNR leaves 10 on the table: the best run earns 60"
    assert figures(play(game, "payout")) == (45, None, 330, 90)
    assert figures(play(game, "buy 3")) == (45, None, 130, 90)
    assert game.position().phase == "3"

    idle(game, at("OR 2.2", "BNR", "run"))
    assert game.status()["best_run"]["revenue"] == 90
    assert figures(play(game, "run 3: C8 C6 C4; 2: C8 B7")) == (45, None, 130, 90)
    assert figures(play(game, "payout")) == (81, None, 175, 100)
    assert game.state.corporations["BNR"].cell == (3, 5)
    assert figures(play(game, "buy Pullman")) == (81, None, 75, 100)
    idle(game, at("OR 2.2", "BNR", "issue"))
    assert "issue 1" in texts(game)
    assert figures(play(game, "pass")) == (81, None, 75, 100)

    assert game.status()["round"] == "SR 2"
    assert [player["cash"] for player in game.status()["players"]] == [81, 274, 350, 350]
    assert game.status()["bank"] == 10_870
    idle(game, at("SR 2", 0, "shares"))
    assert "sell BNR 1" in texts(game)
    ours = [(run.company, run.paid, run.best) for run in game.runs()]
    assert ours == [("2", 40, 40), ("2", 50, 50), ("BNR", 50, 60), ("BNR", 90, 90)]
