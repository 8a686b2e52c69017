"""One subject for every question: a game or a board, a place in it, and a line of what-ifs."""

import json
import random

import pytest

from revenue import (
    Game,
    InputError,
    Position,
    Subject,
    advise,
    brief,
    compare,
    load_game,
    make_bot,
    plan,
    solve,
    tile_supply,
    whatifs,
)
from revenue.board.hexes import HEXES
from revenue.board.rules import CORPORATIONS, PHASES
from tests.support import GAMES, needs_games

FRANKFURT = whatifs.Lay("Frankfurt", "15/2")


@pytest.fixture(scope="module")
def real():
    return load_game(GAMES / "74045.json")


@pytest.fixture(scope="module")
def played():
    game, bot = Game.new(["Ann", "Bo", "Cy"]), make_bot("sensible", seed=1)
    while game.round.name != "OR 4.1":
        game.apply(bot.choose(game, game.legal_actions()))
    return game


def statuses(subject):
    return [tried.status for tried in subject.line]


@needs_games
def test_a_legal_tile_is_played_and_has_the_clicks_of_its_run(real):
    subject = Subject(real, [FRANKFURT], at=759)
    told = brief(subject)
    assert statuses(subject) == ["played"]
    assert solve(subject).revenue == told.result.revenue == 520
    assert "F9" in [click.hex for click in told.clicks[0].stops]
    assert not any(option.tiles for option in advise(subject).options)
    assert subject.played().position() == subject.position() != real.at(759).position()


@needs_games
def test_advice_and_plans_know_the_step_and_the_cash(real):
    assert not any(option.tiles for option in advise(Subject(real, at=760)).options)
    found = plan(Subject(real, at=759), to="C10", turns=1)
    assert found.cash == 16
    assert all(turn.cost <= 16 for one in found.plans for turn in one.turns)


@needs_games
def test_a_second_tile_changes_the_board_and_has_no_clicks(real):
    subject = Subject(real, [FRANKFURT, whatifs.Lay("C10", "9/0")], at=759)
    assert statuses(subject) == ["played", "changed"]
    assert not brief(subject).clicks
    with pytest.raises(InputError, match="only legal moves"):
        subject.played()


@needs_games
def test_an_undone_id_leads_to_where_that_action_was_made(real, tmp_path):
    record = json.loads((GAMES / "74045.json").read_text())
    standing = {one.id for one in real.history()}
    undo = next(a["id"] for a in record["actions"] if a["type"] == "undo")
    following = min(number for number in standing if number > undo)
    assert undo - 1 not in standing
    assert real.at(undo - 1) == real.at(following)
    assert f"action {undo - 1} was undone" in real.at(undo - 1).warnings()[0]


def first(game, word):
    """The first action that starts with a word, and the game before it."""
    one = next(p for p in game.history() if str(p.action).startswith(word) and p.company)
    return one, game.at(one.id)


def test_a_token_passes_the_track_step_first(played):
    for one in played.history():
        if one.before.step == "track" and one.company in CORPORATIONS:
            passed = played.at(one.id)
            passed.apply("pass")
            if passed.step == "token" and passed.actor == one.company:
                break
    token = passed.legal_actions()[0]
    city = str(token).removeprefix("token ")
    subject = Subject(played, [whatifs.Token(one.company, city)], at=one.id)
    assert [str(move) for move in subject.moves] == ["pass", str(token)]


def test_what_ifs_lapse_when_the_game_has_moved_on(played):
    one, before = first(played, "lay")
    lay = whatifs.Lay(one.action.hex, str(one.action.laid))
    kept = [tried.to_dict()["what_if"] for tried in Subject(before, [whatifs.Move("pass")]).line]
    kept += [what_if.to_dict() for what_if in Subject(before, [lay]).what_ifs]
    later = Subject(played, json.loads(json.dumps(kept)), at="OR 1.2")
    assert statuses(later) == ["lapsed", "lapsed"]
    assert later.position() == played.at("or1.2").position()
    assert len(later.warnings()) == 2


def test_a_what_if_lapses_without_the_one_that_it_needs():
    line = [whatifs.Lay("Lyon", "202/3"), whatifs.Token("FS", "Lyon"), whatifs.Trains("FS", "4")]
    subject = Subject(Position("4"), line)
    assert statuses(subject) == ["changed"] * 3
    assert statuses(Subject(Position("4"), subject.what_ifs[::2])) == ["changed", "lapsed"]
    with pytest.raises(InputError, match="FS is not in this position"):
        Subject(Position("4")).trying(line[2])


def test_a_round_names_its_first_moment(played):
    start = next(one for one in played.history() if one.round.name == "SR 2")
    assert played.at("sr 2") == played.at(start.id)
    with pytest.raises(InputError, match="it runs from auction to OR 4"):
        played.at("OR 9.1")


def test_a_merger_moves_the_trains_and_the_city():
    board = Position.example("early")
    minor, had = next(iter(board.companies.items()))
    merged = Subject(board, [whatifs.Merge(minor, "FS")]).position()
    assert minor not in merged.companies
    assert merged.companies["FS"] == had


def test_a_new_train_starts_its_phase_and_rusts_everybodys():
    board = Position.example("early")
    after = Subject(board, [whatifs.NewTrain(board.company, "4")]).position()
    assert after.phase == "4"
    assert not any("2" in company.trains for company in after.companies.values())
    assert "4" in after.companies[board.company].trains


def test_dividends_before_the_what_ifs_are_what_the_shares_get(played):
    game = played.at("OR 3.1")
    found = compare(Subject(game, [whatifs.Phase("8")]))
    for player, row in zip(game.seats, found.players, strict=True):
        halves = sum(solve(game, minor).revenue // 2 for minor in player.minors)
        floated = {name: n for name, n in player.shares.items() if game.corporation(name).floated}
        tenths = sum(solve(game, name).revenue * n // 10 for name, n in floated.items())
        assert row.before == halves + tenths > row.after
        assert row.change == sum(company.dividends[player.name] for company in found.companies)


@pytest.mark.parametrize("typed", ["58/NW,S", "58/s, northwest", "58/London,B9", "58/0"])
def test_a_tile_is_named_by_where_its_track_leads(typed):
    assert str(Position("2").what_if(tiles={"Lille": typed}).tiles["B7"]) == "58/0"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("58", r"needs a rotation; choose 58/0 to S \(B9\) and NW \(London\)"),
        ("58/S", "could lie in several ways"),
        ("58/N,S", "can have no such track"),
        ("58/Paris,S", "no side of Lille"),
    ],
)
def test_a_rotation_in_doubt_lists_the_choices(typed, told):
    with pytest.raises(InputError, match=told):
        Position("2").what_if(tiles={"Lille": typed})


def test_a_tile_that_is_turned_has_the_choices_of_the_bare_hex():
    with pytest.raises(InputError, match=r"choose 58/0 .*; or 58/"):
        Position("2").what_if(tiles={"Lille": "58/0"}).what_if(tiles={"Lille": "58"})


def test_the_supply_counts_what_is_laid():
    stock = {one.tile: one for one in tile_supply(Position("2").what_if(tiles={"Lille": "58/0"}))}
    assert stock["58"].left == stock["58"].total - 1
    assert "141" in stock["58"].upgrades


def any_what_if(subject, rng):
    board, game = subject.position(), subject.game
    company = rng.choice([*board.companies, "FS"])
    cities = [place.id for place in HEXES.values() if place.kind == "city"]
    move = whatifs.Move(str(rng.choice(game.legal_actions())).partition(" (")[0])
    return rng.choice(
        [
            *[move] * 6,
            whatifs.Lay(rng.choice(cities), f"{rng.choice([57, 14, 202])}/{rng.randrange(6)}"),
            whatifs.RemoveTile(rng.choice([*board.tiles, "C8"])),
            whatifs.Token(company, rng.choice(cities)),
            whatifs.Merge(str(rng.randint(1, 15)), rng.choice(CORPORATIONS)),
            whatifs.Close(rng.choice([company, board.company or company])),
            whatifs.NewTrain(company, rng.choice("345P")),
            whatifs.Trains(company, rng.choice(["", "3", "4,4,P"])),
            whatifs.Phase(rng.choice(list(PHASES))),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_any_line_can_be_stored_and_asked_about(played, seed):
    rng = random.Random(seed)
    start = played.at(rng.randint(1, played.last_id))
    subject = Subject(start)
    for _ in range(10):
        subject = Subject(start, [*subject.what_ifs, any_what_if(subject, rng)])
        assert subject.game.board.tiles == subject.position().tiles
        subject.game.status(solve=False)
    again = Subject(start, json.loads(json.dumps([one.to_dict() for one in subject.what_ifs])))
    assert (again.line, again.position()) == (subject.line, subject.position())
    assert compare(subject).optimal
