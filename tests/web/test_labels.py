"""A request for the box's labels gets its sentences in them, and its data in ours."""

import re

import pytest

from revenue import Game
from tests.game.written import LATE

OURS_ALONE = r"\b(BNR|RBSR|RPR|AIRS|GSR|A10|K14)\b"
DATA = {"game", "text", "template", "action", "actions", "svg", "board"}


def sentences(value, key=""):
    if isinstance(value, dict):
        return [found for key, inner in value.items() for found in sentences(inner, key)]
    if isinstance(value, list):
        return [found for inner in value for found in sentences(inner, key)]
    return [value] if isinstance(value, str) and " " in value and key not in DATA else []


@pytest.mark.parametrize("route", ["game", "hint", "briefing", "finish", "advise", "review"])
def test_no_sentence_about_a_game_is_left_in_our_labels(api, route):
    game = Game.from_table(LATE)
    while game.round.kind == "stock":
        game.apply("pass")
    told = sentences(api(route, game=game.to_json(), labels="box"))
    assert told and not [text for text in told if re.search(OURS_ALONE, text)]


def test_a_refusal_is_worded_in_the_labels_and_also_without_its_keys(api):
    position = {"phase": "2", "tiles": {"A10": "9/0"}}
    refusal = api("solve", 400, position=position, labels="box")
    assert refusal["error"].startswith("position: tiles.A10 (J1 in the box): tile 9 is a plain")
    assert refusal["plain"].startswith("Paris (J1): tile 9 is a plain")
