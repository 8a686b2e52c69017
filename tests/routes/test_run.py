"""Reading runs and typed routes."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import InputError, Route, Run
from revenue.routes.typed import read_typed_route
from tests.board.mangling import mangled

RUN = Run((Route("3", ("C4", "C6", "C8")), Route("2", stops=("D1", "D3"))), ("C8",), 120)


def test_round_trips():
    assert Run.from_json(RUN.to_json()) == RUN
    assert RUN.to_dict()["pullman"] == "C8"
    assert Run.from_dict({"routes": [], "pullman": ""}) == Run()
    two = Run(RUN.routes, ("C8", "C8"))
    assert Run.from_dict(two.to_dict()) == two


def test_a_run_typed_by_hand_equals_the_clean_one():
    text = """{"Routes": [ // ours
        {"TRAIN": 3, "hexes": [" c4", "Antwerpen", "BRUXELLES",]},
        {"train": "2-train", "stops": "amsterdam port -> Amsterdam"},
    ], "pullman": "brussels", "revenue": "120"}"""
    assert Run.from_json(text) == RUN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected an object"),
        ({"route": []}, "unknown key 'route'; did you mean routes"),
        ({"routes": [{"hexes": []}]}, r"routes\[0\]: the key 'train' is missing"),
        ({"routes": [{"train": 3}]}, "needs 'hexes' or 'stops'"),
        ({"routes": [{"train": 7, "hexes": []}]}, r"routes\[0\].train: unknown train '7'"),
        ({"routes": [{"train": 3, "stops": ["C8", "Brusels"]}]}, r"stops\[1\].*mean Brussels"),
        ({"routes": [{"train": 3, "hexes": ["C8"] * 301}]}, "limit of 300"),
        ({"routes": [{"train": 3, "hexes": []}] * 25}, "limit of 24"),
        ({"routes": [], "revenue": -10}, "revenue: expected a whole number"),
        ({"routes": [], "pullman": True}, "pullman: expected"),
    ],
)
def test_refuses_a_run_without_meaning(data, message):
    with pytest.raises(InputError, match=message):
        Run.from_dict(data)


@pytest.mark.parametrize(
    "text",
    [
        "3:D1 D3 D7",
        " 3 : d1,d3 , d7, ",
        "3-train: Amsterdam port - Amsterdam - Köln",
        "3: Amsterdam Port → Amsterdam ➜ Koeln",
        "3: port of Amsterdam=>Amsterdam->KOLN",
        "3: Amsterdam port Amsterdam Cologne",
        "3: D1–D3—D7",
        "3: Amsterdam port (D1), Amsterdam (D3), Cologne (D7)",
    ],
)
def test_typed_routes(text):
    assert read_typed_route(text) == ("3", ("D1", "D3", "D7"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("C8 C6", "must start with its train"),
        ("3: Rotterdam, Antwerb", "did you mean Antwerp"),
        ("3: port, Amsterdam", "say Marseille port, Amsterdam port"),
        ("3: Amsterdam prot, Amsterdam", "did you mean Amsterdam port"),
        ("3: Cologne (D3), Dortmund", "Cologne is D7, not D3"),
        ("3: A10-1, B11", "name only the hex, A10"),
    ],
)
def test_a_typed_route_is_never_guessed(text, message):
    with pytest.raises(InputError, match=message):
        read_typed_route(text)


@given(mangled(RUN.to_dict()))
def test_any_json_is_a_run_or_an_input_error(data):
    with suppress(InputError):
        run = Run.from_dict(data)
        assert Run.from_json(run.to_json()) == run


@given(st.text() | st.text("3: ,-()C8AP10port").map("3:".__add__))
def test_any_text_is_a_route_or_an_input_error(text):
    with suppress(InputError):
        train, places = read_typed_route(text)
        assert read_typed_route(f"{train}: {' '.join(places)}") == (train, places)
