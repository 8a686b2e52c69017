"""The page's types are those that Python declares. conftest.py holds the answers to them."""

from revenue.web.api.answers import ANSWERS, Look, Solved
from revenue.web.api.dispatch import endpoints
from tests.web.declared import faults
from tools.page_types import TYPES, page_types


def test_the_page_s_types_are_current():
    assert set(ANSWERS) == set(endpoints())
    assert TYPES.read_text(encoding="utf-8") == page_types(), "run python -m tools.page_types"


def test_an_answer_that_differs_from_its_declaration_is_found(api):
    answer = api("solve", position={"phase": 2})
    answer["position"]["phase"] = 2
    del answer["warnings"]
    assert faults(answer, Solved, "") == [".position.phase is 2", ".warnings is missing"]
    assert not faults({"file": None}, Look, "")


def test_a_request_is_refused_with_the_key_that_is_wrong(api):
    wrong = {
        "undo: expected true or false, not 'yes'": {"new": {"players": ["A", "B"]}, "undo": "yes"},
        "new: the key 'players' is missing": {"new": {}},
        "new.players: expected a list in [brackets], not 5": {"new": {"players": 5}},
        "give either 'new' or 'game'": {},
    }
    for message, request in wrong.items():
        assert api("game", 400, **request)["error"] == message
