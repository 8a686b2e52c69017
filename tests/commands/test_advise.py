import json

from revenue import Game
from tests.commands.samples import BEST, case, position


def test_json_has_the_fixed_keys_and_each_option_can_be_solved(cli):
    answer = cli("advise", "-", "--json", "--top", 3, stdin=position()).json
    assert (answer["base"], len(answer["options"])) == (BEST, 3)
    assert [(t["train"], t["cost"]) for t in answer["trains"]] == [("3", 200), ("P", 100)]
    for option in answer["options"]:
        moves = [f"--lay={place}:{laid}" for place, laid in option.get("tiles", {}).items()]
        moves += [f"--token={option['token']}"] if "token" in option else []
        solved = cli("solve", "-", "--json", *moves, stdin=position()).json
        assert solved["revenue"] == option["revenue"] > BEST


def test_the_text_names_places_rivals_and_trains(cli):
    out = cli("advise", "example:middle").out
    assert "BNR earns 210 as it stands" in out and "on Lyon (B17)" in out
    assert "rivals: minor 13 +10, minor 14 +10" in out and "starts phase 5" in out


def test_a_bad_case_spoils_only_its_line(cli):
    cases = "\n".join([case("a"), json.dumps({"id": "b", "position": {}}), case("c")])
    outcome = cli("advise", "-", "--json", stdin=cases)
    assert outcome.code == 2
    assert [(line["id"], line.get("base")) for line in outcome.lines] == [
        ("a", BEST),
        ("b", None),
        ("c", BEST),
    ]
    assert cli("advise", "-", stdin=cases).out.startswith(f"a: BNR earns {BEST} as it stands; ")


def test_a_game_knows_the_first_turn_and_a_position_is_told(cli):
    game = Game.new(["A", "B"])
    while game.state.round == "auction":
        game.apply(game.legal_actions()[-1])
    in_game = cli("advise", "-", "--json", "--company", 2, stdin=game.to_json()).json
    bare = game.position().to_json()
    told = cli("advise", "-", "--json", "--company", 2, "--first-turn", stdin=bare).json
    assert in_game["options"][0]["revenue"] == told["options"][0]["revenue"] == 80
    assert (in_game["cash"], told["cash"]) == (0, None)
    assert cli("advise", "-", "--first-turn", stdin=game.to_json()).code == 2


def test_what_if_changes_the_position_first(cli):
    answer = cli("advise", "example:middle", "--trains", "2", "--json").json
    assert (
        answer["base"] == cli("solve", "example:middle", "--trains", "2", "--json").json["revenue"]
    )


def test_between_the_operating_rounds_it_weighs_the_minors(cli):
    out = cli("advise", "-", stdin=Game.new(["Ann", "Bob"]).to_json()).out
    assert out.startswith("What each minor is worth, and the most that Ann should bid:")
