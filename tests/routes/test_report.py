import pytest

from revenue import InputError, Position, Route, Run, check, solve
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


@pytest.mark.parametrize(
    "run",
    [
        "3: Rotterdam, Brussels",
        ["3: C4 C6 C8"],
        Route("3", ("C4", "C6", "C8")),
        (Route("3", stops=("Rotterdam", "Brussels")),),
    ],
)
def test_routes_need_not_be_wrapped_in_a_run(run):
    assert check(POSITION, run).revenue == 50


def test_a_result_is_checked_for_its_own_company():
    position = Position.example("late")
    report = check(position, solve(position, "FS"))
    assert (report.company, report.legal, report.gap) == ("FS", True, 0)


@pytest.mark.parametrize(
    ("position", "run", "advice"),
    [
        ("late.json", Run(), r"pass Position.load\(path\)"),
        (POSITION, {"routes": []}, r"run: .* pass Run.from_dict\(data\)"),
        (POSITION, None, "expected a Run, not None"),
        (POSITION, [7], r"routes\[0\]: expected a Route, not an int"),
    ],
)
def test_a_wrong_argument_is_told_what_to_pass(position, run, advice):
    with pytest.raises(InputError, match=advice):
        check(position, run)


def test_a_wrong_total_does_not_make_the_routes_illegal():
    report = check(POSITION, Run((Route("3", ("C4", "C6", "C8")),), revenue=60))
    assert str(report).startswith("Legal routes but a wrong total")
    assert report.summary().startswith("wrong total; ")


def test_it_is_an_8_train():
    report = check(POSITION.what_if(trains="8"), ["8: C4 C6", "8: C6 C8"])
    assert "2 routes need an 8-train" in str(report)


@pytest.mark.parametrize(("rules", "told"), [("rulebook", True), ("standard", False)])
def test_a_run_below_the_best_is_told_where_the_rules_require_the_best(rules, told):
    report = check(POSITION.what_if(rules=rules), "3: C4 C6 C8")
    assert report.legal and ("rule 9.11" in str(report)) == told
