"""Games that a release saved load to the same state for ever."""

import gzip
import json
from pathlib import Path

import pytest

from revenue import Game

_LINES = gzip.decompress((Path(__file__).parent / "games-version-1.jsonl.gz").read_bytes())
SAVES = {case["id"]: case for case in map(json.loads, _LINES.splitlines())}


@pytest.mark.parametrize("name", SAVES)
def test_a_released_game_loads_to_its_state_and_plays_on(name):
    saved = SAVES[name]
    game = Game.from_json(json.dumps(saved["game"]))
    assert len(game.actions) == saved["actions"]
    assert game.finished == saved["finished"]
    assert game.status(solve=False)["bank"] == saved["bank"]
    assert game.result() == saved["worth"]
    assert game.position().to_dict() == saved["position"]

    game.undo()
    game.apply(game.legal_actions()[0])
    assert Game.from_json(game.to_json()).result() == game.result()
