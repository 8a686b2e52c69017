"""The typed views show what the status shows, and cannot change a game."""

import pytest

from revenue import Game, InputError
from tests.game.tables import SITE, STANDARD, A, B, C, Table, play
from tests.released.test_games import SAVES

GAME = Game.from_dict(SAVES["standard-2"]["game"])  # with bankruptcies
MOMENTS = [GAME.at(played.id) for played in GAME.history()[::11]]


def test_players_and_the_bank_agree_with_the_status():
    for game in [*MOMENTS, GAME]:
        status = game.status(solve=False)
        assert status["players"] == [
            {
                "name": p.name,
                "cash": p.cash,
                "worth": p.worth,
                "minors": list(p.minors),
                "shares": {name: 10 * number for name, number in p.shares.items()},
                "certificates": p.certificates,
                "bankrupt": p.bankrupt,
            }
            for p in game.seats
        ]
        bank = game.bank
        shown = [game.round.name, game.phase, game.priority.name, game.ending]
        shown += [bank.cash, bank.broken, list(bank.unfounded), game.player(0).certificate_limit]
        keys = "round phase priority end bank bank_broken unfounded certificate_limit"
        assert shown == [status[key] for key in keys.split()]
        for row in status["trains"]:
            train = row["train"]
            assert (row["new"], row["pool"]) == (
                bank.new_trains[train],
                bank.pool_trains.count(train),
            )
            assert bank.on_sale.get(train) == (row["price"] if row["on_sale"] else None)


def test_companies_agree_with_the_status():
    assert any(game.corporations for game in MOMENTS)
    for game in MOMENTS:
        rows = {row["name"]: row for row in game.status(solve=False)["companies"]}
        for name, company in game.companies.items():
            row = rows[name]
            assert (company.president.name, list(company.trains)) == (
                row["president"],
                row["trains"],
            )
            assert [t.hex for t in company.tokens] == [t.split("-")[0] for t in row["tokens"]]
            keys = ["name", "kind", "cash", "train_limit", "spare_tokens"]
            keys += ["price", "floated", "operated"] * (name in game.corporations)
            assert [getattr(company, key) for key in keys] == [row[key] for key in keys]
        for name, company in game.corporations.items():
            unsold = [company.treasury_shares, company.pool_shares]
            assert [10 * number for number in unsold] == [
                rows[name][k] for k in ("treasury", "pool")
            ]
            assert sum(company.holdings) + sum(unsold) == 10
            assert name in company.president.presidencies


def test_the_turn_and_the_history_agree_with_the_status():
    for game, played in zip(MOMENTS, GAME.history()[::11], strict=True):
        status, turn = game.status(solve=False), game.turn
        acting = (turn.player.seat, turn.player.name, turn.company and turn.company.name)
        assert acting == tuple(status["acting"].values())
        assert turn.step == status["step"]
        if lot := status["auction"]:
            assert (turn.auction.minor, turn.auction.high_bid) == (lot["minor"], lot["high_bid"])
        if operating := status["operating"]:
            assert (turn.operating.name, turn.revenue) == (
                operating["company"],
                operating["revenue"],
            )
        assert (played.seat, played.player, played.company) == acting
        assert (played.round.name, played.phase) == (status["round"], status["phase"])
    assert GAME.turn is None
    assert [line for played in GAME.history() for line in played.log] == GAME.log[1:]


def test_the_history_tells_the_phase_before_a_purchase_and_who_discarded_out_of_order():
    table = Table(SITE, phase="3").minor("1", B, trains="33").minor("4", C, trains="33")
    table.corporation("BNR", {A: 6}, "C8", cash=300).state.trains_sold["3"] = 5
    game = play(table.turn("BNR", "train"), "buy 4")
    assert (game.history()[0].phase, game.phase) == ("3", "4")
    assert [game.company(name).train_room for name in ("1", "BNR")] == [-1, 2]
    while game.turn.step != "discard":
        game.apply("pass")
    assert game.turn.company.name == "1"
    last = play(game, "discard 3 from minor 4").history()[-1]
    assert (last.company, last.seat, last.player) == ("4", C, "C")


@pytest.mark.parametrize(
    ("trains", "step", "forced"), [("", "train", True), ("2", "train", False), ("", "track", False)]
)
def test_a_corporation_must_buy_only_at_its_train_step_and_without_a_train(trains, step, forced):
    table = Table(STANDARD).corporation("BNR", {A: 6}, "C8", cash=300, trains=trains)
    turn = table.turn("BNR", step).turn
    assert (turn.step, turn.must_buy) == (step, forced)


def test_a_view_keeps_its_moment_and_cannot_be_changed():
    game = Game.new(["A", "B"])
    before = game.player("A")
    play(game, "bid 2 100", "pass")
    assert (before.cash, game.player("A").cash) == (750, 650)
    assert before != game.player(0) == game.company("minor 2").president
    with pytest.raises(AttributeError):
        before.cash = 1
    with pytest.raises(TypeError):
        game.companies["3"] = game.company(2)


@pytest.mark.parametrize(
    ("ask", "told"),
    [
        (lambda game: game.player("Anne"), "did you mean Ann"),
        (lambda game: game.player(-1), "from 0 to 1"),
        (lambda game: game.company("BNR"), "BNR is not in play"),
        (lambda game: game.corporation("2"), "minor 2 is no corporation"),
    ],
)
def test_asking_for_what_is_not_there(ask, told):
    with pytest.raises(InputError, match=told):
        ask(play(Game.new(["Ann", "Bo"]), "bid 2 100", "pass"))


def test_equal_views_are_not_unequal():
    game = Game.new("Ann,Ben")
    assert (game.player(0) != game.player(0), game.player(0) != game.player(1)) == (False, True)
