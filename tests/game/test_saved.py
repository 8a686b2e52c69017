import json
import os
import pickle
import subprocess
import sys
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import given

from revenue import Game, InputError
from revenue.formats.schemas import SCHEMAS
from revenue.game import saved
from revenue.game.presets import REVISION
from tests.game.sample import SAMPLE, damaged
from tests.game.tables import play

DATA = json.loads(SAMPLE.read_text(encoding="utf-8"))


def short_game():
    game = play(Game.new(["A", "B"]), "bid 2 100", "pass")
    while game.state.actor != "2":
        game.apply("pass" if game.state.auction is None else game.legal_actions()[0])
    return play(game, "lay C8 201/2", "lay C6 4/0", "run best")


def test_version_1_stays_readable_and_is_written_as_version_3():
    game = Game.load(SAMPLE)
    assert game.result() == {"Zoë": 140, "<b>x</b>": 170, "Kim": 105}
    assert game.status()["end"] == "agreed" and len(game.warnings()) == 1
    assert json.loads(game.to_json()) == DATA | {"version": 3, "revision": 1}
    jsonschema.validate(DATA, SCHEMAS["game"]())


def test_an_old_game_keeps_its_reading_and_goes_on_under_the_newest_rules():
    game = Game.load(SAMPLE)
    game.undo()
    assert game.state.rules.revision == REVISION
    game.apply("end agreed")
    data = json.loads(game.to_json())
    assert (data["version"], data["revision"]) == (3, 1)
    assert [entry.get("revision") for entry in data["actions"][-2:]] == [None, REVISION]
    again = Game.from_dict(data)
    assert [played.revision for played in again.history()[-3:]] == [1, 1, REVISION]
    assert again == game and again.to_json() == game.to_json()
    jsonschema.validate(data, SCHEMAS["game"]())


def test_a_new_game_records_the_revision_and_a_newer_one_is_named():
    data = json.loads(play(Game.new(["A", "B"]), "choose 1").to_json())
    assert (data["version"], data["revision"]) == (3, REVISION)
    with pytest.raises(InputError, match=r"revision.*newer 18eu"):
        Game.from_dict({**data, "revision": REVISION + 1})


def test_loading_needs_no_solver():
    code = "import sys, revenue; revenue.Game.load(sys.argv[1]).status(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, SAMPLE], text=True).split()
    assert not {"numba", "networkx", "revenue.routes.solve"} & set(modules)


def test_a_run_is_stored_in_full_with_its_best_revenue():
    entry = json.loads(short_game().to_json())["actions"][-1]
    assert (entry["action"], entry["best"], entry["run"]["revenue"]) == ("run", 40, 40)
    assert sorted(entry["run"]["routes"][0]["hexes"]) == ["C6", "C8"]


def test_copies_are_independent_and_games_pickle():
    game = Game.load(SAMPLE)
    twin = game.copy()
    assert str(twin.undo()) == "end agreed"
    assert game.finished and not twin.finished and twin != game
    assert pickle.loads(pickle.dumps(game)) == game
    with pytest.raises(InputError, match="no action to undo"):
        Game.new(["A", "B"]).undo()


def test_a_pickled_game_can_be_saved_to_the_file_that_it_came_from(tmp_path):
    path = tmp_path / "game.json"
    Game.new(["A", "B"]).save(path)
    first, second = (pickle.loads(pickle.dumps(Game.load(path))) for _ in range(2))
    play(first, "choose 1").save(path)
    with pytest.raises(InputError, match="changed by someone else"):
        play(second, "choose 2").save(path)
    assert Game.load(path) == first


def test_at_means_just_before_an_action():
    game = short_game()
    assert game.at(1) == Game.new(["A", "B"])
    assert game.at(game.last_id).position().company == "2"
    for unknown in (0, game.last_id + 1):
        with pytest.raises(InputError, match="no action with the id"):
            game.at(unknown)


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (lambda a: a[0].update(action="bid 2 1000"), r"action 1 \('bid 2 1000'\).*rule 3.2"),
        (lambda a: a[1].update(action="pas"), "action 2 .*did you mean"),
        (lambda a: a[1].update(extra=1), "action 2 .*unknown field 'extra'"),
        (lambda a: a.pop(1), "action 3 .*action 2 is missing"),
        (lambda a: a.insert(1, 7), "action 2: expected an object in {braces}, not a whole number"),
        (lambda a: a[1].update(copy="x"), "copy: expected a whole number or null, not text"),
        (lambda a: a[1].update(id=0), "id: must be at least 1"),
        (lambda a: a[1].update(certificates=[1] * 10), "must have at most 9 entries"),
        (lambda a: a[1].pop("action"), "'action' is missing"),
        (lambda a: a[-2].update(copy=99), "lay C6 4/0.*rule 7.7"),
        (lambda a: a[-1]["run"].update(revenue=400), "'run'.*earns 40, not the 400"),
        (lambda a: a[-1].update(recorded=400), "'run'.*only a move from 18xx.games"),
        (lambda a: a[-1].update(best=30), "'run'.*more than its best"),
        (lambda a: a[-1].pop("run"), "'run'.*needs its routes"),
        (lambda a: a.extend(a[-1:] * saved.MAX_ACTIONS), "more than the limit"),
    ],
)
def test_an_edited_save_is_refused_by_action_and_left_alone(tmp_path, edit, told):
    data = json.loads(short_game().to_json())
    edit(data["actions"])
    path, text = tmp_path / "game.json", json.dumps(data)
    path.write_text(text)
    with pytest.raises(InputError, match=told):
        Game.load(path)
    assert path.read_text() == text


def test_the_version_is_a_number_however_written_and_a_newer_one_is_named():
    assert Game.from_dict({**DATA, "version": 1.0}) == Game.load(SAMPLE)
    with pytest.raises(InputError, match="newer"):
        Game.from_dict({**DATA, "version": saved.VERSION + 1})


@given(damaged({**DATA, "actions": DATA["actions"][:150]}))
def test_any_damage_gives_a_game_or_our_own_error(data):
    with suppress(InputError):
        game = Game.from_dict(data)
        assert json.loads(game.to_json())["players"] == data["players"]


def test_a_new_game_never_overwrites(tmp_path):
    path = tmp_path / "game.json"
    short_game().save(path)
    with pytest.raises(InputError, match="already exists"):
        Game.new(["C", "D"]).save(path)
    assert Game.load(path) == short_game()


def test_the_second_of_two_writers_is_refused(tmp_path):
    path = tmp_path / "game.json"
    Game.new(["A", "B"]).save(path)
    first, second = Game.load(path), Game.load(path)
    play(first, "choose 1").save(path)
    with pytest.raises(InputError, match="changed by someone else"):
        play(second, "choose 2").save(path)
    play(first, "pass").save(path)
    assert Game.load(path) == first


def test_a_full_disk_leaves_the_old_game(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path, game = tmp_path / "game.json", Game.new(["A", "B"])
    game.save(path)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space"):
        patch.setattr(os, "fsync", full)
        play(game, "choose 1").save(path)
    assert Game.load(path).actions == []
    game.save(path)
    assert Game.load(path) == game


def test_names_are_any_text_and_stay_harmless_in_the_log():
    names = ["\x1b[2J", "1", "bank", "李, 😀"]
    game = play(Game.new(names), "choose 1")
    assert Game.from_json(game.to_json()).players == tuple(names)
    assert all(line.isprintable() for line in game.log)


@pytest.mark.parametrize(
    "names", [["A"], list("ABCDEFG"), ["A", "A"], ["A", " "], ["A", "B" * 101]]
)
def test_bad_players(names):
    with pytest.raises(InputError, match="players"):
        Game.new(names)
