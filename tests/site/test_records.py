"""Games played in the site's own engine, and records that are old, cut short or altered."""

import gzip
import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest

from revenue import Game, IllegalAction, InputError
from revenue.site.exporting import export_game
from revenue.site.importing import import_game
from tests.released.test_games import SAVES
from tests.support import GAMES, needs_games

SAMPLES = Path(__file__).parent / "samples"


@cache
def sample(name):
    return gzip.decompress((SAMPLES / name).read_bytes())


def record(name):
    return json.loads(sample("records.json.gz"))[name]


def shared(path):
    return json.loads((GAMES.parent / path).read_text(encoding="utf-8"))


def played(number):
    return json.loads(sample("played.jsonl.gz").splitlines()[number])


@pytest.mark.parametrize("number", range(30))
def test_a_game_of_the_sites_engine_opens_with_its_worths(number):
    data = played(number)
    game = import_game(data)
    worths = dict(zip((str(p["id"]) for p in data["players"]), game.result().values(), strict=True))
    assert worths == data["result"] and game.finished == (data["status"] == "finished")
    assert not game.origin.notes


def test_a_city_without_a_tile_has_the_number_of_its_hex():
    data = record("token-on-empty-city")
    game = import_game(data)
    assert str(game.actions[-1]) == "token D19"
    assert export_game(game)["actions"][-1]["city"] == "D19-2-0"
    data["actions"][-1]["city"] = "D19-0-0"  # as our first exports had it
    assert export_game(import_game(data))["actions"][-1]["city"] == "D19-2-0"


def test_a_player_exchanges_twice_running_after_a_pool_share():
    first, second = import_game(record("final-exchange-pool-share")).history()[-2:]
    assert first.action.source == "pool" and first.seat == second.seat


@pytest.mark.parametrize("name", ["pool-order-bankruptcy", "pool-order-pullmans"])
def test_an_export_buys_the_copy_that_came_to_the_pool_first(name):
    data = record(name)
    game = import_game(data)
    bought, pool = (
        export_game(game)["actions"][-1]["train"],
        game.history()[-1].before.trains_at("pool"),
    )
    assert bought != data["actions"][-1]["train"]
    assert bought == next(f"{t.name}-{t.copy}" for t in pool if t.name == bought[0])


@needs_games
def test_an_old_record_may_sell_the_extra_train_first():
    game = import_game(shared("faults/site-2022-extra-train.json"))
    assert (game.state.board.phase, game.state.cash["SNCF"]) == ("3", 550)
    assert game.position().companies["SNCF"].trains == ("3", "2", "2")
    assert export_game(game)["actions"][-1]["train"] == "3-0"


def test_trains_that_swap_names_keep_them_for_the_rest_of_the_record():
    data = next(
        d for d in map(played, range(30)) if "extra_four_train" in json.dumps(d["settings"])
    )
    text = json.dumps(data)
    for old, new in [("4-4", "x"), ("4-3", "4-4"), ("4-2", "4-3"), ("4-1", "4-2"), ("4-0", "4-1")]:
        text = text.replace(f'"train": "{old}"', f'"train": "{new}"')
    older = json.loads(text.replace('"train": "x"', '"train": "4-0"'))
    assert older != data and import_game(older) == import_game(data)


@needs_games
def test_the_old_question_about_the_token_after_a_pool_share_loads_with_a_warning():
    game = import_game(shared("faults/site-2023-token-question.json"))
    assert ["until 2024" in warning for warning in game.warnings()] == [True]
    assert Game.from_json(game.to_json()).state == game.state
    with pytest.raises(IllegalAction, match="no longer asks"):
        export_game(game)


def test_the_token_that_an_old_record_takes_over_after_a_pool_share_is_placed():
    data = record("final-exchange-pool-share")
    before = import_game(data, at=641)
    [city] = before.state.tokens("15")
    tile = f"{before.state.board.tiles[city.hex].tile}-{before.state.copies[city.hex]}"
    data["actions"][-1] = {"id": 642, "type": "place_token", "entity": "DR", "city": f"{tile}-0"}
    game = import_game(data)
    assert city in game.state.tokens("DR") and "until 2024" in game.warnings()[0]
    assert import_game(data, at=642).state.step == "replace"


def test_an_archived_game_says_that_its_moves_are_deleted():
    for actions in ({"actions": []}, {"actions": None}, {}):
        data = {"title": "18EU", "players": played(0)["players"], "status": "archived", **actions}
        with pytest.raises(InputError, match=r"archived.*deleted its moves"):
            import_game(data)


def test_a_result_that_the_moves_do_not_give_is_warned_of():
    data = played(0)
    data["result"]["7"] += 1
    game = import_game(data)
    assert game.warnings() == Game.from_json(game.to_json()).warnings()
    assert f"worth of {data['result']['7']}, but its moves lead to" in game.warnings()[0]
    assert not import_game(data, at=data["actions"][-1]["id"]).warnings()


def test_a_finished_game_that_is_cut_short_is_warned_of():
    data = {**record("token-on-empty-city"), "status": "finished"}
    assert "its moves stop short" in import_game(data).warnings()[0]


def test_a_move_that_cannot_be_replayed_offers_the_game_before_it():
    data = record("token-on-empty-city")
    broken = deepcopy(data)
    broken["actions"][427]["shares"] = ["RPR_0"]
    with pytest.raises(InputError, match=r"action 428 .* opens with --at 428") as caught:
        import_game(broken)
    assert Game.from_json(caught.value.details["game"]) == import_game(data, at=428)


@pytest.mark.parametrize(("mode", "known"), [("multi", False), ("hotseat", None)])
def test_the_setting_for_route_finders_is_kept(mode, known):
    data = {**played(0), "actions": [], "mode": mode, "settings": {"auto_routing": False}}
    assert import_game(data).origin.auto_routing is known


@pytest.mark.parametrize("name", [name for name in SAVES if name.startswith("pool-share")])
def test_an_old_save_with_the_old_order_is_not_exported_as_if_it_were_the_sites(name):
    with pytest.raises(IllegalAction, match="earlier reading"):
        export_game(Game.from_dict(SAVES[name]["game"]))


def test_an_old_save_that_todays_reading_plays_alike_is_exported():
    game = Game.from_dict(SAVES["imported"]["game"])
    assert import_game(export_game(game)).result() == game.result()
