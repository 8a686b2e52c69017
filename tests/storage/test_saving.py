"""The one rule for every writer, and saves that fail or are killed."""

import json
import os
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from revenue import Game, InputError, Position
from revenue.storage import filekinds
from revenue.storage.files import write_file
from revenue.storage.saving import refuse_folder_loss, save, save_folder
from tests.commands import games, samples
from tests.support import run_program

GAME = games.opening(rules="18xx.games")
EXPORT = json.dumps(games.exported())
HELD = {
    "position": samples.position(),
    "position with a title": samples.position(title="Friday"),
    "case file": f"{samples.case(1)}\n{samples.case(2)}\n",
    "saved game": games.with_missed_run().to_json(),
    "saved game with a typo": GAME.to_json().replace(",", "", 1),
    "export": EXPORT,
    "export with a typo": EXPORT.replace(",", "", 1),
    "export played on at the site": EXPORT.replace('"type"', '"created_at": 1, "type"', 1),
    "download": json.dumps(games.exported() | {"user": {"id": 1}}),
    "text": "Shopping: milk\n",
    "one byte": "\xc3",
    "someone's drawing": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>',
    "map without our mark": '<svg xmlns="x" viewBox="0" role="img" aria-label="" font-family="Helv',
    "someone's page": "<!doctype html>\n<title>Mine</title>",
    "picture": "\x89PNG\r\n\x1a\n\0\0",
}
# A command with its input and output, and what it may replace.
WRITERS = {
    "export IN OUT": "export",
    "solve IN --company 2 --svg OUT": None,
    "show IN --svg OUT": None,
    "audit IN --html OUT": None,
    "plan example:early --turns 1 --svg OUT": None,
    "bench example:early --backend numba --save OUT": None,
    "simulate --games 1 --players random,random --plot OUT": None,
    "new OUT --players A,B": None,
    "act IN pass --out OUT": None,
    "undo IN --out OUT": None,
    "import EXPORT OUT": None,
}


@pytest.fixture
def write(cli, tmp_path):
    paths = {
        "IN": games.write(tmp_path / "in.json", GAME),
        "EXPORT": games.write(tmp_path / "export.json", json.loads(EXPORT)),
        "OUT": tmp_path / "out.svg",
    }
    return lambda command, *flags: cli(*(paths.get(w, w) for w in command.split()), *flags)


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_a_file_of_another_kind(write, tmp_path, command):
    out = tmp_path / "out.svg"
    for name in HELD.keys() - {WRITERS[command]}:
        out.write_bytes(held := HELD[name].encode("latin-1"))
        outcome = write(command)
        assert (outcome.code, outcome.out) == (2, ""), name
        assert "already exists and holds" in outcome.err and "--force" in outcome.err
        assert out.read_bytes() == held


@pytest.mark.parametrize("command", [c for c in WRITERS if not c.startswith(("bench", "sim"))])
def test_force_replaces_on_purpose_and_an_earlier_output_needs_none(write, tmp_path, command):
    out = tmp_path / "out.svg"
    out.write_text(HELD["text"])
    assert write(command, "--force").code == 0 and "milk" not in out.read_text("utf-8")
    is_game = filekinds.kind_of_file(out.read_bytes()) is filekinds.SAVED_GAME
    assert write(command).code == (2 if is_game else 0)
    out.write_text("")
    assert write(command).code == 0


def test_a_position_replaces_only_a_position(tmp_path):
    path, position = tmp_path / "file.json", Position.example("early")
    for name in HELD.keys() - {"position"}:
        path.write_text(HELD[name], "latin-1")
        with pytest.raises(InputError, match="left as it is"):
            position.save(path)
    position.save(path, overwrite=True)
    Position.example("late").save(path)
    assert Position.load(path) == Position.example("late")


def test_a_game_is_not_replaced_by_its_own_position(tmp_path):
    path = games.write(tmp_path / "game.json", GAME)
    with pytest.raises(InputError, match="holds a saved game"):
        Game.load(path).position().save(path)
    assert Game.load(path) == GAME


def test_a_read_only_file_is_never_replaced(cli, tmp_path):
    path = games.write(tmp_path / "game.json", GAME)
    path.chmod(0o444)
    for command in (["undo", path], ["new", path, "--players", "A,B", "--force"]):
        outcome = cli(*command)
        assert outcome.code == 2 and "read-only" in outcome.err
    assert Game.load(path) == GAME


def test_a_save_clears_the_drafts_that_kills_have_left(tmp_path):
    kept = [".f.notes.tmp", ".g.0123abcd.tmp", "f"]
    for name in (".f.0123abcd.tmp", ".f.ffffffff.tmp", *kept):
        (tmp_path / name).touch()
    write_file(tmp_path / "f", "new")
    assert sorted(path.name for path in tmp_path.iterdir()) == kept


def test_a_writer_survives_another_that_clears_its_draft(tmp_path, monkeypatch):
    def overtaken(_):
        monkeypatch.undo()
        write_file(tmp_path / "f", "the quicker")

    monkeypatch.setattr(os, "fsync", overtaken)
    write_file(tmp_path / "f", "the slower")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the slower"]


def test_what_has_changed_since_it_was_read_is_not_replaced(tmp_path):
    path = tmp_path / "p.json"
    path.write_text(samples.position(phase="4"))
    with pytest.raises(InputError, match="changed by someone else"):
        save(path, "{}", filekinds.POSITION, seen=samples.position())


def test_of_two_writers_that_read_the_same_text_only_one_saves(tmp_path, monkeypatch):
    path, seen, rivals = tmp_path / "p.json", samples.position(), []
    path.write_text(seen)

    def overtaken(_):
        monkeypatch.undo()
        rivals.append(pool.submit(save, path, "second", filekinds.POSITION, seen=seen))
        wait(rivals, timeout=0.2)  # which it spends waiting for the lock

    with ThreadPoolExecutor() as pool:
        monkeypatch.setattr(os, "fsync", overtaken)
        save(path, "first", filekinds.POSITION, seen=seen)
    assert "changed by someone else" in str(rivals[0].exception())
    assert path.read_text() == "first"


def test_a_refused_save_leaves_nothing_beside_the_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="left as it is"):
        GAME.save(tmp_path / "notes")
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]


def test_a_folder_loses_only_what_was_written_to_it(tmp_path):
    save_folder(tmp_path, {"index.html": b"1", "old/a.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    save_folder(tmp_path, {"index.html": b"2", "new/a.js": b"2"})
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"CNAME", "index.html", "new"}
    (tmp_path / "index.html").write_text("mine too")
    with pytest.raises(InputError, match=r"index\.html: is not as 18eu wrote it"):
        save_folder(tmp_path, {"new/a.js": b"3", "index.html": b"3"})
    assert (tmp_path / "new/a.js").read_bytes() == b"2"
    save_folder(tmp_path, {"index.html": b"3"}, overwrite=True)
    assert (tmp_path / "index.html").read_bytes() == b"3"


def test_a_file_that_is_no_longer_wanted_stays_if_the_user_has_changed_it(tmp_path):
    save_folder(tmp_path, {"index.html": b"1", "old.js": b"1"})
    (tmp_path / "old.js").write_text("mine")
    save_folder(tmp_path, {"index.html": b"2"})
    assert (tmp_path / "old.js").read_text() == "mine"


def test_a_folder_s_list_cannot_reach_outside_it(tmp_path):
    save_folder(tmp_path / "site", {"notes": b"same"})
    (tmp_path / "notes").write_bytes(b"same")
    [listing] = (tmp_path / "site").glob(".*")
    listing.write_text(listing.read_text().replace("notes", "../notes"))
    save_folder(tmp_path / "site", {"index.html": b"1"}, overwrite=True)
    assert (tmp_path / "notes").exists()


def test_a_folder_that_was_half_written_is_still_known_as_ours(tmp_path):
    with pytest.raises(InputError):
        save_folder(tmp_path, {"index.html": b"1", "index.html/cannot be": b"1"})
    save_folder(tmp_path, {"index.html": b"2"})
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_text_beyond_the_size_limit_is_not_taken_for_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("revenue.storage.files.MAX_FILE_BYTES", 100)
    (tmp_path / "notes").write_text("\n" * 200 + "mine")
    with pytest.raises(InputError, match="left as it is"):
        GAME.save(tmp_path / "notes")


def test_someone_elses_folder_and_a_file_are_no_place_for_a_folder_of_output(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="already holds other files"):
        refuse_folder_loss(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        refuse_folder_loss(tmp_path / "notes" / "site", overwrite=True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_exit_codes_hold_when_output_cannot_be_written(tmp_path):
    path = games.write(tmp_path / "game.json", GAME)
    with Path("/dev/full").open("w") as full:
        lost = {"capture_output": False, "stdout": full, "stderr": full}
        assert run_program("act", path, "pass", **lost).returncode == 0
        assert run_program("solve", tmp_path / "none", **lost).returncode == 2
        assert run_program("examples", **lost).returncode == 2
    assert len(Game.load(path).actions) == len(GAME.actions) + 1
