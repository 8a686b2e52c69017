"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest

import revenue
from tests.support import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def test_the_readme_s_first_run_prints_what_it_shows(cli):
    command = blocks(README, "sh")[0].rpartition("/18eu ")[2]
    shown = set(blocks(README, "text")[0].splitlines()) - {"  ..."}
    assert shown <= set(cli(*command.split()).out.splitlines())


def test_the_readme_s_tour(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tour = "".join(blocks(README, "console"))
    for example in tour.split("$ 18eu ")[1:]:
        command, _, shown = example.partition("\n")
        outcome = cli(*shlex.split(command))
        assert (outcome.code, outcome.out[: len(shown)]) == (0, shown), command


@pytest.mark.parametrize("name", ["README.md", "docs/library.md", "docs/core.md"])
def test_the_python_examples(name):
    code = "".join(blocks(ROOT / name, "python"))
    assert "from revenue" in code
    exec(compile(code, name, "exec"), {})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_index_names_every_page():
    index = README.read_text("utf-8").partition("## The manual")[2]
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in index] == []


def test_the_reference_names_all_that_is_public():
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [name for name in revenue.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
