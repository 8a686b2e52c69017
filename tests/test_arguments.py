"""What a program passes by mistake either works, or gets an InputError that says what to pass."""

import json

import pytest

from revenue import Game, InputError, Position, Run, load_game, solve
from tests.commands import games

GAME = games.with_missed_run()
EARLY = Position.example("early")


@pytest.mark.parametrize(
    "use", [Position.load, Run.load, Game.load, load_game, EARLY.save, GAME.save]
)
@pytest.mark.parametrize("given", [None, b"game.json", EARLY])
def test_what_is_no_path_is_refused_by_every_load_and_save(use, given):
    with pytest.raises(InputError, match="expected a file's name or a Path"):
        use(given)


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda: Game(["Ann", "Ben"]), r"Game\.new\(players\)"),
        (lambda: Game.new(4), "expected names"),
        (lambda: GAME.at(None), "expected a whole number"),
        (lambda: GAME.company([1]), "expected text, not a list"),
        (lambda: GAME.copy().apply(solve(EARLY)), r"not a Result; .* actions\.RunTrains"),
        (lambda: solve(GAME.position(), GAME.company(2)), r"not a CompanyView; pass its \.name"),
        (lambda: Position.from_dict(json.loads(GAME.to_json())), "is a saved game"),
        (lambda: Position.example(None), "expected text"),
        (lambda: EARLY.what_if(tokens=1.5), "token: expected"),
        (lambda: EARLY.what_if(trains=1.5), "trains: expected"),
    ],
)
def test_a_slip_is_told_what_to_pass(slip, told):
    with pytest.raises(InputError, match=told):
        slip()


def test_a_what_if_takes_the_tiles_and_tokens_of_another_position():
    late = Position.example("late")
    bare, tokens = Position("8"), late.companies[late.company].tokens
    built = bare.what_if(tiles=late.tiles, company=late.company, tokens=tokens)
    assert (built.tiles, built.companies[late.company].tokens) == (late.tiles, tokens)
    one = bare.what_if(tiles=late.tiles, company=late.company, tokens=tokens[0])
    assert one.companies[late.company].tokens == tokens[:1]


def test_a_player_is_found_again_at_another_moment():
    assert GAME.at("1").player(GAME.seats[1]).cash == Game.new(GAME.players).seats[1].cash
