"""Games and tables that a release wrote load to the same state for ever."""

import gzip
import json
from pathlib import Path

import pytest

from revenue import Game, finish

WRITTEN = [
    case
    for path in sorted(Path(__file__).parent.glob("*.jsonl.gz"))
    for case in map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
]
SAVES = {case["id"]: case for case in reversed(WRITTEN)}  # under one name, the oldest


@pytest.mark.parametrize("saved", WRITTEN, ids=lambda case: case["id"])
def test_a_released_file_loads_to_its_state_and_plays_on(saved):
    if "table" in saved:
        game = Game.from_table(saved["table"])
        assert finish(game).worth == saved["finish"]
    else:
        game = Game.from_json(json.dumps(saved["game"]))
    assert len(game.actions) == saved["actions"]
    assert game.finished == saved["finished"]
    assert game.status(solve=False)["bank"] == saved["bank"]
    assert game.result() == saved["worth"]
    assert game.position().to_dict() == saved["position"]

    if game.actions:
        game.undo()
    game.apply(game.legal_actions()[0])
    assert Game.from_json(game.to_json()).result() == game.result()
