import pytest

from revenue import InputError, Route, Run, check
from tests.routes.track_builder import build

POSITION = build("C8 C6 C4", trains="3,P", tokens=["C8"])


@pytest.mark.parametrize(
    "run",
    [
        Run([Route(3, ["c4", "c6", "c8"])], "c8"),
        Run((Route("3", stops=("Rotterdam", "Bruxelles")),), ("Brussels",), "80"),
        Run((Route("3-train", stops="Rotterdam - Brussels"),), ["C8"]),
    ],
)
def test_a_run_built_by_hand_is_read_like_a_file(run):
    report = check(POSITION, run)
    assert (report.revenue, report.gap) == (80, 0)


def test_an_unknown_hex_in_a_run_built_by_hand_is_an_input_error():
    with pytest.raises(InputError, match=r"routes\[0\].hexes\[1\]: unknown hex 'Z9'"):
        check(POSITION, Run((Route("3", ("C8", "Z9")),)))


def test_stops_beside_hexes_count_for_nothing():
    route = {"train": "3", "hexes": ["C8", "C6"], "stops": ["home", "the next town"]}
    assert check(POSITION, Run.from_dict({"routes": [route]})).revenue == 40


def test_the_time_limit_is_as_for_solve():
    report = check(POSITION, Run(), time_limit=None)
    assert (report.best, report.optimal) == (80, True)
    with pytest.raises(InputError, match="0 or more seconds"):
        check(POSITION, Run(), time_limit=-1)
