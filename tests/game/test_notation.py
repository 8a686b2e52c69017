from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Game, IllegalAction, InputError
from revenue.board.hexes import HEXES
from revenue.board.rules import COMPANIES, CORPORATIONS, MINORS, TRAINS
from revenue.board.tiles import TILES, Laid
from revenue.game import actions as a
from revenue.game.notation import read_action, verbs
from revenue.routes.run import Route, Run
from tests.game.sample import SAMPLE
from tests.game.scores import MIDDLE

one = st.sampled_from
minors, corporations, hexes, trains = one(MINORS), one(CORPORATIONS), one(list(HEXES)), one(TRAINS)
prices, flags, sources = st.integers(0, 999), st.booleans(), one([None, a.POOL, a.TREASURY])
places = st.lists(hexes, min_size=1, max_size=5).map(tuple)
engines = one(TRAINS[:-1])
routes = st.builds(Route, engines, places) | st.builds(Route, engines, stops=places)
runs = st.builds(
    Run,
    st.lists(routes, max_size=3).map(tuple),
    st.lists(hexes, max_size=2).map(tuple),
    st.none() | prices,
)
sellers = one([None, a.BANK, a.POOL, *COMPANIES])
ACTIONS = st.one_of(
    one([a.Pass(), a.Bankrupt(), a.End(), a.End(True), *a.DIVIDENDS]),
    st.builds(a.Choose, minors) | st.builds(a.Close, minors),
    st.builds(a.Bid, st.none() | minors, prices, st.none() | prices),
    st.builds(a.Par, corporations, prices) | st.builds(a.Sell, corporations, prices),
    st.builds(a.BuyShare, corporations, sources),
    st.builds(a.Exchange, minors, corporations, sources),
    st.builds(a.Lay, hexes, st.builds(Laid, one(list(TILES)), st.integers(0, 5)), flags),
    st.builds(a.PlaceToken, hexes, one([None, 0, 1, 2])),
    st.builds(a.RunTrains, st.none() | runs),
    st.builds(a.BuyTrain, trains, sellers, st.none() | prices, flags),
    st.builds(a.Discard, trains, one([None, *COMPANIES])),
    st.builds(a.Issue, prices) | st.builds(a.Redeem, prices),
)
TERMS = "C8 201/2 A10-1 3: ; P from pool for agreed 100 best via - 20%"
WORDS = [*verbs(), *COMPANIES, *TERMS.split()]


@given(ACTIONS)
def test_text_round_trips_in_any_case_and_spacing(action):
    text = str(action)
    assert read_action(text) == read_action(f"  {text.swapcase().replace(' ', '  ')}\r\n") == action
    assert str(read_action(text)) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Lay Bruxelles #201 / 2", "lay C8 201/2"),
        ("lay c8:201/2 with consent", "lay C8 201/2 agreed"),
        ("lay Köln 57 1", "lay D7 57/1"),
        ("lay Lille:58/NW,S", "lay B7 58/0"),
        ("lay Lille 58 / London, B9 agreed", "lay B7 58/0 agreed"),
        ("found bnr at 90", "par BNR 90"),
        ("bid minor 7 for £105", "bid 7 105"),
        ("buy a BNR share from the pool", "buy BNR from pool"),
        ("buy dr pool", "buy DR from pool"),
        ("buy train 3", "buy 3-train"),
        ("buy 3 200", "buy 3-train for 200"),
        ("buy p", "buy Pullman"),
        ("buy 4 train from m7 120", "buy 4-train from minor 7 for 120"),
        ("sell 2 shares of BNR", "sell BNR 2"),
        ("sell bnr 30%", "sell BNR 3"),
        ("sell BNR", "sell BNR 1"),
        ("merge minor 7 into DR", "exchange 7 DR"),
        ("token Wien - 1", "token K14-1"),
        ("pay half", "half"),
        ("dividend payout", "payout"),
        ("run 3: Rotterdam -> Antwerp; Brussels", "run 3: C4, C6, C8"),
        (
            "run 3t: C8 C6, 2: C8-B7, Pullman on Brussels",
            "run 3: C8, C6; 2: C8-B7; pullman C8",
        ),
        ("run 2: D3, Amsterdam port; P: D3", "run 2: D3, D1; pullman D3"),
    ],
)
def test_as_people_type_it(typed, meant):
    assert str(read_action(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("lya C8 201/2", "did you mean lay"),
        ("lay C8 201", "write 'lay C8 201/2'"),
        ("lay Lille 58/S", "could lie in several ways"),
        ("lay C8 201/6", "rotation from 0 to 5"),
        ("par BRN 90", "did you mean BNR"),
        ("exchange BNR 7", "name a minor"),
        ("sell BNR 15%", "no number of shares"),
        ("buy BNR for 90", "write 'buy BNR'"),
        ("run", "run best"),
        ("run C8 C6", "cannot read"),
        ("", "unknown action"),
        ("pass " * 3000, "limit"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, told):
    with pytest.raises(InputError, match=told):
        read_action(typed)


MOMENTS = {played.before.step: played.move.id for played in Game.load(SAMPLE).history()}


@given(
    one([Game.load(SAMPLE).at(number) for number in MOMENTS.values()]),
    ACTIONS | st.text() | st.lists(one(WORDS), max_size=6).map(" ".join),
)
def test_any_action_is_played_or_refused_with_our_own_error(start, action):
    game = start.copy()
    with suppress(InputError, IllegalAction):
        game.apply(action)
        game.undo()
    assert game == start and game.state == start.state


def test_the_old_tile_tells_which_upgrade_a_new_side_means():
    game = Game.from_table(MIDDLE)  # Brussels has track to SW and NW
    with pytest.raises(InputError, match="several ways"):
        read_action("lay C8 578/S")
    game.apply("lay C8 578/S")
    assert game.position().tiles["C8"] == Laid("578", 0)
