"""A preset is its switches, and nothing else."""

import ast
from dataclasses import fields

from revenue.board.switches import SWITCHES, Switches
from revenue.game.presets import REVISION, ruleset
from tests.support import ROOT

NAMES = {"STANDARD", "SITE", "RULEBOOK", *SWITCHES}
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "revenue").rglob("*.py")
}


def test_no_code_asks_for_a_preset_by_its_name():
    def names_one(node):
        words = (getattr(part, key, None) for part in ast.walk(node) for key in ("id", "value"))
        return any(isinstance(word, str) and word in NAMES for word in words)

    asking = [
        f"{path}:{node.lineno}"
        for path, text in SOURCES.items()
        if "rules" in text and any(name in text for name in NAMES)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Compare | ast.MatchValue) and names_one(node)
    ]
    assert not asking


def test_every_switch_is_set_by_a_preset_and_read_by_the_code():
    code = "".join(SOURCES.values())
    for switch in fields(Switches)[1:]:
        assert any(getattr(preset, switch.name) != switch.default for preset in SWITCHES.values())
        assert f".{switch.name}" in code


def test_an_older_revision_turns_switches_off_and_the_newest_turns_them_on_again():
    today = ruleset("18xx.games", ["extra_four_train"])
    first = today.at_revision(1)
    assert today.again_after_pool_share and not first.again_after_pool_share
    assert first.options == today.options and first.at_revision(REVISION) == today
