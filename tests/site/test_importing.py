"""Records of our own making, in the forms that the site writes."""

import json
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given

from revenue import Game, InputError
from revenue.formats.games import load_game, read_game
from revenue.site.exporting import export_game, export_json
from revenue.site.importing import import_game
from tests.game.sample import SAMPLE, damaged

PLAYERS = [{"id": 11, "name": "Ann"}, {"id": 12, "name": "Bob"}]
BID = {"type": "bid", "entity": 11, "entity_type": "player", "minor": "2", "price": 100}
PASS = {"type": "pass", "entity": 12, "entity_type": "player"}
RAISE = {**BID, "entity": 12, "price": 105}
UNDO, REDO, CHAT = {"type": "undo"}, {"type": "redo"}, {"type": "message", "message": "hi"}
EXPORT = export_game(Game.load(SAMPLE))


def record(*actions, **fields):
    numbered = [{"id": 10 * number, **action} for number, action in enumerate(actions, 1)]
    return {"title": "18EU", "players": PLAYERS, "actions": numbered, **fields}


def played(*actions):
    return [str(action) for action in read_game(record(*actions)).actions]


def test_an_undo_to_the_very_beginning_is_a_fresh_game():
    game = read_game(record(BID, PASS, {**UNDO, "action_id": 0}))
    assert game.status() == Game.new(["Ann", "Bob"], rules="18xx.games").status()


@pytest.mark.parametrize(
    ("actions", "standing"),
    [
        ([BID, PASS, CHAT, UNDO], ["bid 2 100"]),
        ([BID, PASS, UNDO, UNDO, CHAT, REDO], ["bid 2 100"]),
        ([BID, PASS, UNDO, UNDO, REDO, REDO], ["bid 2 100", "pass"]),
        ([BID, CHAT, PASS, {**UNDO, "action_id": 20}, RAISE], ["bid 2 100", "bid 2 105"]),
        ([BID, PASS, {"type": "log"}, UNDO], ["bid 2 100", "pass"]),
        ([{**BID, "auto_actions": [PASS]}, UNDO], []),
        (
            [BID, {"type": "program_auction_bid", "auto_actions": [RAISE]}],
            ["bid 2 100", "bid 2 105"],
        ),
        ([BID, {**CHAT, "auto_actions": [PASS]}], ["bid 2 100", "pass"]),
    ],
)
def test_undo_redo_chat_and_automatic_actions(actions, standing):
    assert played(*actions) == standing


def test_hotseat_players_are_known_by_name_and_go_back_so():
    data = record({**BID, "entity": "7"}, players=[{"name": "7"}, {"name": "Bob"}])
    again = export_game(read_game(data))
    assert (again["players"], again["actions"]) == (data["players"], data["actions"])


def test_an_id_undone_after_the_last_move_leads_to_the_end_also_after_saving():
    game = read_game(record(BID, PASS, UNDO))
    moment = Game.from_json(game.to_json()).at(20)
    assert moment == game
    assert moment.warnings() == import_game(record(BID, PASS, UNDO), at=20).warnings() != []


def test_at_takes_the_sites_ids_also_after_saving():
    data = record(BID, RAISE, UNDO, CHAT, PASS)
    for source in (data, json.loads(read_game(data).to_json())):
        assert [len(read_game(source, at).actions) for at in (10, 40, 50)] == [0, 1, 1]
        for gone in (20, 30):
            nearest = read_game(source, gone)
            assert nearest.actions == read_game(source, 40).actions
            assert "just before action 40" in nearest.warnings()[0]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (record(title="1830"), "1830"),
        (record(BID, BID), r"action 20 \(bid\).*Ann acts, but Bob must"),
        (record({**BID, "price": 5000}), "action 10.*rule 3.2"),
        (record({**BID, "auto_actions": [BID]}), r"action 10 \(its automatic bid\)"),
        (record({**BID, "type": "remove_token"}), r"action 10 \(remove_token\)"),
        (record({**BID, "price": "lots"}), "action 10.*price"),
        (record({**BID, "entity_type": "playr"}), "action 10.*entity_type.*playr"),
        (record(BID, UNDO, BID, REDO), "action 40.*nothing to redo"),
        (record(BID, {**PASS, "id": 5}), "action 5: its id"),
        (record(settings={"optional_rules": ["rusty"]}), "unknown option 'rusty'"),
        (record(*[CHAT] * 50_001), "more than the limit"),
    ],
)
def test_a_bad_record_is_refused_by_name(data, told):
    with pytest.raises(InputError, match=told):
        read_game(data)


def first_run(data):
    return next(a for a in data["actions"] if a["type"] == "run_routes" and a["routes"])


def test_a_stated_revenue_is_followed_and_reported():
    game = read_game(EXPORT)
    run = next(run for run in game.runs() if run.remarks)
    assert (run.action, run.paid - run.earns) == (first_run(EXPORT)["id"], 10)
    assert game.warnings() == [
        f"action {run.action}: {run.paid} was paid for a run that earns {run.earns}"
    ]


def test_an_illegal_run_is_followed_only_if_its_revenue_is_stated():
    data = deepcopy(EXPORT)
    route = first_run(data)["routes"][0]
    route["connections"] = [["A6", "N17"]]
    game = Game.from_json(read_game(data).to_json())
    assert game.result() == read_game(EXPORT).result() and "illegal run" in game.warnings()[0]
    assert export_game(game)["actions"] == data["actions"]
    del route["revenue"]
    with pytest.raises(InputError, match=f"action {first_run(data)['id']}.*no_track"):
        read_game(data)


def test_importing_can_store_each_best_revenue():
    assert {run.best for run in read_game(EXPORT).runs()} == {None}
    solved = import_game(EXPORT, solve=True).runs()
    assert [run.best for run in solved] == [run.best for run in Game.load(SAMPLE).runs()]


# These hold every type of action that the whole sample has.
@given(damaged({**EXPORT, "actions": EXPORT["actions"][:70] + EXPORT["actions"][-1:]}))
def test_any_damage_gives_a_game_or_our_own_error(data):
    game = None
    with suppress(InputError):
        game = read_game(data)
    if game is not None:
        assert Game.from_json(game.to_json()).state == game.state
        assert read_game(json.loads(export_json(game))).state.cash == game.state.cash


def test_either_kind_of_file_opens_but_only_a_saved_game_is_written_over(tmp_path):
    export, own = tmp_path / "export.json", tmp_path / "game.json"
    export.write_text(json.dumps(record(BID)))
    game = load_game(export)
    with pytest.raises(InputError, match="already exists"):
        game.save(export)
    assert Game.load(export) == game
    game.save(own)
    game = load_game(own)
    game.apply("pass")
    game.save(own)
    assert Game.load(own) == game


def test_a_blank_name_becomes_that_of_the_seat():
    game = read_game(record(BID, PASS, players=[{"id": 11, "name": ""}, PLAYERS[1]]))
    assert game.result() == {"Player 1": 650, "Bob": 750}


@pytest.mark.parametrize("actions", [[PASS], [BID, BID]])
def test_a_pinned_record_that_cannot_be_replayed_names_the_older_engine(actions):
    with pytest.raises(InputError, match="older version of its engine"):
        read_game(record(*actions, settings={"pin": "0a1b2c3"}))
    with pytest.raises(InputError, match="cannot be replayed") as unpinned:
        read_game(record(*actions))
    assert "older" not in str(unpinned.value)
