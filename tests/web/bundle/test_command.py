"""`18eu bundle`: what it writes, and what it leaves alone."""

import re
import shutil

from playwright.sync_api import expect

from benchmarks.hosting import hosting
from revenue.web.assets import page_files
from revenue.web.bundle import writer


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_it_is_small_and_says_whose_work_it_holds(bundle):
    files = files_in(bundle)
    assert sum(map(len, files.values())) <= 18_000_000
    legal = files["licences.txt"].decode()
    for words in (
        "Mozilla Public License",
        "PYTHON SOFTWARE",
        "Jim Crist",
        "Lars Heuer",
    ):
        assert words in legal
    assert legal.partition("\n18eu\n")[2].lstrip().startswith("MIT License")
    named = re.findall(r'(?:href|src)="([^"]*)"', files["index.html"].decode())
    assert len(named) > 20
    assert set(named) <= set(files)


def test_a_bundle_replaces_only_the_pages_transport():
    ours = {*page_files("static"), "build.js", "runtime.js", "start.js"}
    assert ours & set(page_files()) == {"transport.js", "host.js"}


def test_a_second_run_gives_the_same_version_and_keeps_the_clubs_files(cli, bundle, tmp_path):
    folder = shutil.copytree(bundle, tmp_path / "site")
    (folder / "CNAME").write_text("club.example")
    before = files_in(folder)
    outcome = cli("bundle", folder)
    assert outcome.code == 0
    assert "WebAssembly" in outcome.err
    assert files_in(folder) == before


def test_with_box_labels_the_page_starts_in_them_until_a_player_chooses(
    cli, bundle, newcomer, tmp_path
):
    folder = shutil.copytree(bundle, tmp_path / "site")
    assert cli("bundle", folder, "--labels", "box").code == 0
    # A new version, so that those who have installed the page get it too.
    worker = "service-worker.js"
    assert files_in(folder)[worker].splitlines()[0] != files_in(bundle)[worker].splitlines()[0]
    with hosting(folder) as host:
        newcomer.visit(host.link)
        expect(newcomer.hex("A10")).to_have_attribute("aria-label", "Paris (J1)")
        newcomer.page.get_by_label("Names and coordinates of the box").uncheck()
        newcomer.reload()
        expect(newcomer.hex("A10")).to_have_attribute("aria-label", "Paris (A10)")


def test_other_files_are_refused_before_any_work(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "supplier", None)
    (tmp_path / "index.html").write_text("our club")
    for target in (tmp_path, tmp_path / "index.html", "-"):
        outcome = cli("bundle", target)
        assert (outcome.code, outcome.out) == (2, "")
    assert files_in(tmp_path) == {"index.html": b"our club"}
