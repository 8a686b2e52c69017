"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest

from tests.support import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def test_the_readme_s_first_run_prints_what_it_shows(cli):
    command = blocks(README, "sh")[0].rpartition("/18eu ")[2]
    shown = set(blocks(README, "text")[0].splitlines()) - {"  ..."}
    assert shown <= set(cli(*command.split()).out.splitlines())


def test_the_readme_s_tour(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tour,) = blocks(README, "console")
    for example in tour.split("$ 18eu ")[1:]:
        command, _, shown = example.partition("\n")
        outcome = cli(*shlex.split(command))
        assert (outcome.code, outcome.out[: len(shown)]) == (0, shown), command


@pytest.mark.parametrize("page", [README, ROOT / "docs/library.md"], ids=lambda page: page.name)
def test_the_python_examples(page):
    code = "".join(blocks(page, "python"))
    assert "assert" in code
    exec(compile(code, page.name, "exec"), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
