import errno
import os
import random
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import pytest

from revenue.errors import InputError
from revenue.storage.files import MAX_FILE_BYTES, decode, read_text, write_file
from tests.game.written import EARLY, LATE


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_reads_any_common_encoding(tmp_path, encoding):
    (tmp_path / "f").write_bytes('["Köln"]'.encode(encoding))
    assert read_text(tmp_path / "f") == '["Köln"]'


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"])
def test_tables_and_positions_with_any_names_keep_every_letter(encoding):
    chance = random.Random(1)
    names = ["Zoë", "Köln", "Ærø", "“Jo”", "€", "François", "Íñigo", "ß", "Šárka", "Ann – Bo"]
    for _ in range(60):
        text = chance.choice([LATE, EARLY, '{"id": "Ann"}', '["Bo"]']) + chance.choice(["", "\n"])
        text = text.replace("Ann", chance.choice(names)).replace("Bo", chance.choice(names))
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_line_with_many_accents_keeps_its_letters(encoding):
    assert decode("# ÅsaÆgir\n".encode(encoding)) == "# ÅsaÆgir\n"


def test_refuses_what_cannot_be_read(tmp_path):
    for path in (tmp_path / "missing", tmp_path, "nul\0name"):
        with pytest.raises(InputError, match="cannot be read"):
            read_text(path)
    with pytest.raises(InputError, match="limit of 16 MB"):
        decode(b" " * (MAX_FILE_BYTES + 1))


def test_a_full_disk_leaves_the_old_text_and_no_litter(tmp_path, monkeypatch):
    write_file(tmp_path / "f", "old")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="cannot be written: No space left"):
        write_file(tmp_path / "f", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need a right")
def test_replacing_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_file(link, "Köln")
    assert link.is_symlink()
    assert (target.read_text(encoding="utf-8"), target.stat().st_mode & 0o777) == ("Köln", 0o600)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nowhere.*cannot be written"):
        write_file(tmp_path / "nowhere" / "f", "text")


@pytest.mark.parametrize(("refusals", "held"), [(3, "new"), (1000, "old")])
def test_a_save_on_windows_waits_a_moment_for_a_reader(tmp_path, monkeypatch, refusals, held):
    path, rename, tries = tmp_path / "game.json", Path.replace, count(1)
    path.write_text("old")

    def busy(draft, target):
        if next(tries) > refusals:
            return rename(draft, target)
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(InputError, match="Access is denied") if held == "old" else nullcontext():
        write_file(path, "new")
    assert path.read_text() == held and list(tmp_path.iterdir()) == [path]
