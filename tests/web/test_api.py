"""The JSON routes, as docs/reference.md describes them."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Game, Position
from revenue.board.hexes import HEXES
from revenue.board.lays import distinct, fitting_lays
from revenue.bots import KINDS, Bot
from revenue.web.api.choices import present
from tests.web.games import MARKUP, TWO_TRAINS, after_auction, before_first_run, with_missed_run

LATE = Position.example("late").to_dict()
EARLY = Position.example("early").to_dict()


def test_a_hex_offers_every_tile_that_play_could_bring_there(client):
    hexes = client.get("api/start").json()["hexes"]
    for hex_id in ("A10", "J5", "K16", "C8", "B7", "A8", "D7", "G2"):
        reachable, level = set(), [None]
        while level := {new for old in level for new in fitting_lays(hex_id, old)}:
            reachable |= level
        offered = hexes[hex_id]["lays"]
        assert sorted(offered) == sorted(map(str, distinct(tuple(sorted(reachable)))))


def test_tokens_follow_a_tile_up_and_down(api):
    start = {"phase": 5, "companies": {"7": {"tokens": ["J5-1"]}, "9": {"tokens": ["J5-0"]}}}
    green = api("solve", position=start, lay={"Berlin": "581/0"})["position"]
    assert green["companies"]["7"]["tokens"] == ["J5-0"]
    back = api("solve", position=green, lay={"J5": None})["position"]
    assert back == Position.from_dict(start).to_dict()
    crowded = api("solve", position=LATE, lay={"Cologne": "57/0"})
    assert "Cologne (D7) has no room left for GSR" in crowded["warnings"]
    Position.from_dict(crowded["position"])


def test_only_the_pins_that_cannot_be_run_are_lifted(api):
    short, north = {"train": "2", "stops": ["C8", "B7"]}, {"train": "3", "stops": ["C8", "C6"]}
    pins = [{**north, "train": "5"}, short, {**short, "train": "3"}, north]
    answer = api("best", position=json.loads(TWO_TRAINS), pins=pins)
    assert [pin["index"] for pin in answer["lifted"]] == [0, 2]
    assert answer["result"]["revenue"] == 80


def test_a_link_too_long_for_a_qr_code_is_refused(api):
    assert "too long for a QR code" in api("qr", 400, text="x" * 3000)["error"]


def test_broken_rules_and_bad_input_are_told_apart(api):
    pin = {"train": "8", "stops": ["London", "Rome"]}
    assert api("solve", 422, position=LATE, pins=[pin])["violations"]
    assert api("game", 422, new={"players": ["A", "B"]}, action="bid 1 101")["rule"] == "3.2"
    assert "lay.C6" in api("solve", 400, position=LATE, lay={"C6": "57/0"})["error"]
    assert "did you mean position" in api("solve", 400, postion=LATE)["error"]


def test_open_tells_files_apart_in_any_encoding(client):
    def opened(text):
        return client.post("api/open", content=text.encode("utf-16")).json()

    assert opened(f"// Köln\n{json.dumps(LATE)}") == {"position": LATE, "game": None}
    assert opened(json.dumps({"id": 1, "position": LATE}))["position"] == LATE
    game = with_missed_run()
    assert Game.from_json(opened(game.to_json())["game"]) == game


def test_each_advised_position_earns_what_is_advised(api):
    options = api("advise", position=Position.example("middle").to_dict())["options"]
    assert options
    for option in options:
        assert api("solve", position=option["position"])["result"]["revenue"] == option["revenue"]


def test_a_bot_refuses_to_give_its_train_away(api):
    game = before_first_run()
    game.apply("run best")
    trade = {"game": game.to_json(), "action": "buy 2 from minor 1 for 1 agreed"}
    assert "Ann does not agree" in api("game", 422, **trade, bots=["sensible"])["error"]
    assert "from minor 1 for 1" in str(api("game", **trade)["log"])


def test_a_bot_waits_for_a_persons_consent(api, monkeypatch):
    class Trespasser(Bot):
        def choose(self, game, actions):
            return next((a for a in actions if getattr(a, "hex", "") == "C8"), "pass")

    monkeypatch.setitem(KINDS, "trespasser", lambda seed: Trespasser())
    game = after_auction()
    game.apply("lay B9 9/1")
    request = {"game": game.to_json(), "bots": ["trespasser"], "bot_move": True}
    asked = api("game", **request)
    assert (asked["question"]["player"], asked["game"]) == (MARKUP, game.to_json())
    for answer in (True, False):
        tiles = api("game", **request, answers=[answer])["status"]["position"]["tiles"]
        assert ("C8" in tiles) == answer


def test_undo_goes_back_past_the_bots_moves(api):
    bots = [None, "random"]
    mine = api("game", new={"players": ["A", "B"]}, action="bid 1 100")
    theirs = api("game", game=mine["game"], bots=bots, bot_move=True)
    assert api("game", game=theirs["game"], bots=bots, undo=True)["status"]["actions"] == 0


def test_undo_with_a_bot_in_every_seat_erases_nothing(api):
    game = api("game", new={"players": ["A", "B"]}, action="bid 1 100")["game"]
    refused = api("game", 400, game=game, bots=["random", "random"], undo=True)
    assert refused["error"] == "there is no move to undo in a seat that a person plays"


@pytest.mark.parametrize("rules", ["standard", "18xx.games"])
def test_every_legal_move_of_a_game_has_a_control_of_its_own(rules):
    game, chance = Game.new(["A", "B", "C"], rules=rules), random.Random(1)
    while not game.finished and game.last_id < 700:
        actions = game.legal_actions()
        views = [present(game, action) for action in actions if not hasattr(action, "laid")]
        assert len({json.dumps(view) for view in views}) == len(views)
        assert not {view["label"] for view in views} & set(map(str, actions))  # none is unworded
        game.apply(chance.choice(actions))


_SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 400),
    st.floats(),
    st.text(st.characters(), max_size=6),
    st.sampled_from([*list(HEXES)[:20], "57/0", "584/0", "8", "P", "pass", "run best", "random"]),
)
_KEYS = ("phase", "routes", "train", "stops", "hexes", "players", "options", "C8", "J5", "actions")
_JUNK = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS), inner),
    max_leaves=6,
)
_ROUTE = {"train": "2", "stops": ["C8", "C6"]}
_GAME = before_first_run().to_json()
_SOUND = [
    ("solve", {"position": EARLY, "lay": {"J5": "584/0"}, "pins": [], "time_limit": 1}),
    ("check", {"position": EARLY, "run": {"routes": [_ROUTE]}, "time_limit": 1}),
    ("plan", {"position": EARLY, "turns": 1, "to": [], "trains": [2], "top": 1}),
    ("heat", {"position": EARLY, "kind": "tokens", "company": "2"}),
    ("advise", {"position": EARLY, "time_limit": 1}),
    ("advise", {"game": _GAME}),
    ("review", {"game": _GAME, "time_limit": 1}),
    ("game", {"new": {"players": ["A", "B"], "rules": "standard", "options": []}}),
    ("game", {"game": _GAME, "action": {"routes": [_ROUTE]}, "bots": [None]}),
    ("game", {"game": _GAME, "bot_move": True, "bots": [None, "random"], "answers": [True]}),
    ("game", {"game": _GAME, "at": 3}),
    ("game", {"game": _GAME, "undo": True}),
    ("game", {"game": _GAME, "become": _GAME}),
    ("best", {"position": EARLY, "pins": [_ROUTE], "what_ifs": [{"kind": "phase", "phase": 3}]}),
    ("check", {"position": EARLY, "run": {"routes": [_ROUTE]}, "add_towns": False}),
    ("companies", {"position": EARLY, "time_limit": 1}),
    ("guesses", {"position": EARLY, "tiles": [{"hex": "J5", "tiles": [None, "581/0"]}]}),
    ("since", {"game": _GAME, "seats": [0]}),
    ("qr", {"text": "#board="}),
    ("open", EARLY),
]


def _spoil(data, value):
    """`value` with junk in one place, at any depth."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 4)) == 4:
        return data.draw(_JUNK)
    key = data.draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    spoilt = value.copy()
    spoilt[key] = _spoil(data, value[key])
    return spoilt


@pytest.mark.parametrize(("route", "fields"), _SOUND)
def test_the_requests_to_be_spoilt_are_sound(api, route, fields):
    assert "error" not in api(route, **fields)


@given(st.data())
def test_any_request_gives_a_result_or_one_of_our_errors(client, data):
    route, sound = data.draw(st.sampled_from(_SOUND))
    for body in (json.dumps(_spoil(data, sound)).encode(), data.draw(st.binary(max_size=8))):
        response = client.post(f"api/{route}", content=body)
        assert response.status_code in (200, 400, 422)
        assert ("error" in response.json()) == (response.status_code != 200)
