import json
import os
import shutil
import signal
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Game, InputError, make_bot, play_out, summarise
from revenue.bots import RandomBot
from revenue.simulation import games as simulation
from revenue.simulation.folder import JOURNAL, Folder
from revenue.simulation.games import simulate

SAMPLE = Path(__file__).parent / "results-version-1.jsonl"
PLAYERS = ["sensible", "random", "sensible"]
SETTINGS = {"players": PLAYERS, "rules": "standard", "options": []}


def batch(games=4, **arguments):
    return simulate(games, PLAYERS, seed=7, rules="standard", **arguments)


def files(folder):
    return {path.name: path.read_text() for path in folder.glob("*.json*")}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    return list(batch(out=folder)), folder


@pytest.fixture
def copy(original, tmp_path):
    return shutil.copytree(original[1], tmp_path / "copy")


@pytest.fixture
def replayed(monkeypatch):
    """The seeds of the games that get played."""
    seeds = []

    def noting(game, bots):
        seeds.append(bots[0].seed // 10)
        play_out(game, bots)

    monkeypatch.setattr(simulation, "play_out", noting)
    return seeds


def test_each_record_tells_of_its_saved_game(original):
    records, folder = original
    assert [record.seed for record in records] == [7, 8, 9, 10]
    assert len({record.actions for record in records}) > 1
    for record in records:
        game = Game.load(folder / f"{record.seed}.json")
        assert (record.result, record.actions) == (game.result(), len(game.actions))
        assert (record.finished, record.end) == (True, game.state.ending)
        assert record.rounds == sum(line.startswith("== OR") for line in game.log)
        for minor, sale in record.minors.items():
            owner = game.players[sale.seat]
            assert f"{owner} gets minor {minor} for {sale.price or 'nothing'}" in game.log


def test_a_minors_worth_is_its_payments_and_its_share(original):
    log = Game.load(original[1] / "7.json").log
    prices = {
        c["name"]: c.get("price") for c in Game.load(original[1] / "7.json").status()["companies"]
    }
    exchanged = 0
    for minor, sale in original[0][0].minors.items():
        worth, share = 0, None
        for line, following in pairwise(log):
            words = line.replace(",", "").split()
            if line.startswith(f"Minor {minor} keeps ") and " pays " in line:
                worth += int(words[3])
            elif f" exchanges minor {minor} for " in line:
                share = words[-1]
            elif line.startswith(f"Minor {minor} closes") and " gets a share of " in following:
                share = following.split()[-4]
            elif line.startswith(f"{share} pays out "):
                worth += int(words[4])
        exchanged += share is not None
        assert sale.worth == worth + prices.get(share, 0)
    assert exchanged


def test_a_seed_gives_the_same_game_in_every_version_of_python(original):
    # A change to the bots changes this on purpose; nothing else may.
    first = original[0][0]
    assert (first.actions, list(first.result.values())) == (632, [10179, 627, 10911])


def test_two_processes_play_the_same_games(original, tmp_path):
    assert list(batch(jobs=2, out=tmp_path)) == original[0]
    assert files(tmp_path) == files(original[1])


def test_a_cluster_plays_the_same_games_though_a_worker_is_killed(original, tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        records = batch(8, scheduler=cluster.scheduler_address, out=tmp_path)
        first = next(records)
        busy = {worker.name for worker in cluster.scheduler.workers.values() if worker.processing}
        os.kill(cluster.workers[min(busy)].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        rest = list(records)
    assert [first, *rest] == [*original[0], *simulate(4, PLAYERS, seed=11, rules="standard")]
    assert files(tmp_path)["10.json"] == files(original[1])["10.json"]


def test_an_interrupted_batch_resumes(original, tmp_path, replayed):
    with closing(batch(out=tmp_path)) as records:
        next(records)
        assert sorted(files(tmp_path)) == ["7.json", JOURNAL]
        with pytest.raises(InputError, match="in use by another batch"):
            next(batch(out=tmp_path))
    assert list(batch(2, out=tmp_path)) == original[0][:2]
    assert replayed == [7, 8]


def test_what_a_kill_or_a_user_has_damaged_is_played_again(original, copy, replayed):
    (copy / "7.json").unlink()
    (copy / "8.json").write_text(files(copy)["8.json"][:40], newline="\r\n")  # as on Windows
    (copy / JOURNAL).write_bytes((copy / JOURNAL).read_bytes()[:-30])
    assert list(batch(out=copy)) == original[0]
    assert (replayed, files(copy)) == ([7, 8, 10], files(original[1]))


def test_a_game_that_a_user_has_written_in_is_not_replaced(original, copy):
    annotated = "// Worth a second look.\n" + files(copy)["7.json"]
    (copy / "7.json").write_text(annotated)
    assert list(batch(out=copy)) == original[0]
    assert files(copy) == {**files(original[1]), "7.json": annotated}


@pytest.mark.parametrize(
    ("call", "place"),
    [
        (lambda: simulate("2", 2), "games"),
        (lambda: simulate(1, None), "players"),
        (lambda: simulate(1, seed=0.5), "seed"),
        (lambda: simulate(1, jobs="2"), "jobs"),
        (lambda: summarise(None), "records"),
        (lambda: summarise([1]), "records[0]"),
        (lambda: make_bot(None), "kind"),
        (lambda: play_out(Game.new("A,B"), None), "bots"),
        (lambda: play_out(Game.new("A,B"), [RandomBot(), None]), "bots[1]"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, place):
    with pytest.raises(InputError, match="expected") as caught:
        call()
    assert caught.value.place == place


@pytest.mark.parametrize(
    "other", [{"players": 3}, {"rules": "18xx.games"}, {"options": ["extra_four_train"]}]
)
def test_other_settings_are_refused(original, copy, other):
    with pytest.raises(InputError, match=f"holds a batch with {next(iter(other))} "):
        next(simulate(1, **{"players": PLAYERS, "rules": "standard", "out": copy, **other}))
    assert files(copy) == files(original[1])


@pytest.mark.parametrize("name", ["7.json", JOURNAL])
def test_a_strangers_file_is_left_as_it_is(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match=name):
        next(batch(out=tmp_path))
    assert (tmp_path / name).read_text() == "{}"


def test_a_journal_of_version_1_is_still_read(tmp_path, replayed):
    shutil.copy(SAMPLE, tmp_path / JOURNAL)
    (tmp_path / "7.json").write_text("{}")
    [record] = batch(1, out=tmp_path)
    assert (record.to_dict(), replayed) == (json.loads(SAMPLE.read_text().splitlines()[1]), [])


@given(st.integers(0, 1000), st.integers(0, 9), st.binary(max_size=6))
def test_any_damage_to_the_journal_gives_our_own_error_or_none(tmp_path_factory, at, cut, new):
    folder, data = tmp_path_factory.mktemp("damaged"), SAMPLE.read_bytes()
    (folder / JOURNAL).write_bytes(data[:at] + new + data[at + cut :])
    try:
        assert Folder(folder, SETTINGS).record(7) is None  # its game is not there
    except InputError as error:
        assert JOURNAL in error.place


class Unlucky(RandomBot):
    def choose(self, game, actions):
        if self.seed // 10 == 1 and len(game.actions) > 5:
            raise ValueError("no\x1bidea")
        return super().choose(game, actions)


def test_a_failed_game_is_reported_and_the_rest_go_on(tmp_path):
    before, failed, after = simulate(3, ["sensible", Unlucky], out=tmp_path)
    assert before.finished and after.finished and "error" not in after.to_dict()
    assert (failed.seed, failed.finished) == (1, False)
    assert failed.error == f"at action {failed.actions + 1}: ValueError: no\\x1bidea"
    assert sorted(files(tmp_path)) == ["0.json", "2.json", JOURNAL]


def test_a_bot_that_exits_fails_only_its_own_game():
    def leaver(seed):
        raise SystemExit(3)

    errors = [record.error for record in simulate(2, ["random", leaver])]
    assert errors == ["at action 1: SystemExit: 3"] * 2


def test_rotating_moves_each_bot_on_by_a_seat_and_keeps_its_name(original, tmp_path):
    records = list(batch(3, rotate=True, out=tmp_path))
    assert [list(record.result).index("random 2") for record in records] == [2, 0, 1]
    assert records[2] == original[0][2]  # seed 9 is a whole turn round
    assert all(min(record.result, key=record.result.get) == "random 2" for record in records)
    assert list(batch(3, rotate=True, out=tmp_path)) == records
    with pytest.raises(InputError, match="with rotating seats"):
        next(batch(out=tmp_path))
    with pytest.raises(InputError, match="without rotating seats"):
        next(batch(rotate=True, out=original[1]))
