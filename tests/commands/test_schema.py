import json

import pytest
from jsonschema import Draft202012Validator

from revenue import Position, solve
from revenue.formats.schemas import SCHEMAS
from tests.commands.samples import short_game
from tests.support import ROOT, suite


def validator(kind):
    return Draft202012Validator(SCHEMAS[kind]())


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_published_schemas_are_current(cli, kind):
    published = json.loads((ROOT / "docs" / "schemas" / f"{kind}.schema.json").read_text())
    Draft202012Validator.check_schema(published)
    assert cli("schema", kind).json == published, f"write it again with `18eu schema {kind}`"


def test_the_suites_and_our_own_output_validate():
    positions, runs = validator("position"), validator("run")
    for case in suite("real")[::8] + suite("dense") + suite("checks")[::8]:
        positions.validate(case["position"])
    for case in suite("real") + suite("checks"):
        runs.validate(case.get("run", {"routes": []}))
    position = Position.example("middle")
    positions.validate(position.to_dict())
    runs.validate(solve(position).run.to_dict())
    validator("game").validate(json.loads(short_game().to_json()))


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("position", {}),
        ("position", {"phase": "7"}),
        ("position", {"phase": "2", "tils": {}}),
        ("position", {"phase": "2", "tiles": {"C9": "8/0"}}),
        ("position", {"phase": "2", "tiles": {"B9": "8/6"}}),
        ("position", {"phase": "2", "companies": {"BNR": {"tokens": ["C6"]}}}),
        ("game", {"format": "18eu-game", "version": 1, "actions": []}),
        ("run", {"routes": [{"train": "3"}]}),
        ("run", {"routes": [{"train": "3", "hexes": ["Z1"]}]}),
    ],
)
def test_the_schemas_refuse_mistakes(kind, data):
    assert not validator(kind).is_valid(data)
