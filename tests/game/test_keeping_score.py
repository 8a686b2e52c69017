"""Whole evenings: real games kept by turns, joined at any turn, and random ones with slips."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby
from random import Random

import pytest

from benchmarks.random_games import check_conservation, new_game, random_action
from revenue import Game, IllegalAction, InputError, audit, finish, load_game
from revenue.board.hexes import HEXES
from revenue.board.lays import next_tiles
from revenue.board.rules import CORPORATIONS, MINORS, TRAINS
from revenue.game import actions as a
from revenue.game import market
from revenue.game.events import Payment
from revenue.game.move import Move
from tests.game.scores import MIDDLE
from tests.game.tables import play
from tests.support import GAMES, needs_games

REAL = [GAMES / "saved" / "rails-A.json", *sorted(GAMES.glob("*.json"))]
real_game = cache(load_game)


def turns(game):
    """Its history, with each company's turn in one list and each other move in its own."""

    def turn_of(played):
        return (played.round.name, played.before.operating or played.id)

    return [list(moves) for _, moves in groupby(game.history(), turn_of)]


def as_told(turn):
    """What a player says of a turn: what was built and bought, and whatever was unusual."""
    if not (company := turn[0].before.operating):
        return turn[0].action
    told = []
    for played in turn:
        if played.run and played.run.revenue < played.move.best:
            told.append(a.RunFor(played.run.revenue))
        elif not played.run and played.action not in (a.Pass(), a.Dividend("payout")):
            told.append(played.action)
    return a.WholeTurn(company, tuple(told))


def score_sheet(real):
    return Game.new(real.players, rules=real.rules, options=[*real.options, "keep_score"])


@needs_games
def test_a_real_game_kept_by_whole_turns_reaches_its_worths():
    real = real_game(REAL[0])
    game = score_sheet(real)
    for turn in turns(real):
        game.apply(str(as_told(turn)))
    assert game.finished and game.result() == real.result()


def differences(game, truth):
    """The correction that a look at the real table prompts."""
    lines = [
        f"player {p.name}: cash {p.cash}" for p in truth.seats if p.cash != game.player(p).cash
    ]
    for name, company in truth.companies.items():
        if company.cash != game.company(name).cash:
            lines.append(f"{name}: cash {company.cash}")
    return lines


@needs_games
def test_a_real_game_reaches_its_worths_with_slips_that_are_corrected_later():
    real = real_game(REAL[0])
    game, due, slipped = score_sheet(real), {}, []
    for number, turn in enumerate(turns(real)):
        told, last = as_told(turn), turn[-1].after
        late = last.round.set_number >= 5 and not due
        moves, name = getattr(told, "moves", ()), getattr(told, "company", "")
        paid = next((p.run.revenue for p in turn if p.run), 0)
        if late and "tile" not in slipped and [type(m) for m in moves] == [a.Lay]:
            told = replace(told, moves=(a.RunFor(paid),))
            due[number + 3] = f"tiles: {moves[0].hex} {moves[0].laid}"
            slipped.append("tile")
        elif late and "dividend" not in slipped and name and not moves and last.operating:
            told, right = replace(told, moves=(a.Dividend("withhold"),)), last.corporation(name)
            due[number + 2] = f"{name}: price {right.price} row {right.cell[0] + 1}"
            slipped.append("dividend")
        elif late and "share" not in slipped and isinstance(told, a.BuyShare):
            buyer = turn[0].player
            other = min(last.seats, key=lambda p: p.shares.get(told.corporation, 0)).name
            game.apply(told)
            told = f"move {told.corporation} from {buyer} to {other}"
            due[number + 3] = f"{turn[0].action.corporation} from {other} to {buyer}"
            slipped.append("share")
        game.apply(str(told))
        if number in due:
            game.apply(f"set {'; '.join([due.pop(number), *differences(game, last)])}")
    assert sorted(slipped) == ["dividend", "share", "tile"] and not due
    assert game.finished and game.result() == real.result()
    assert Game.from_json(game.to_json()).result() == real.result()


def played_on(table, history):
    """The rest of a game from a table. Its pieces are numbered afresh, and it asks its own way."""
    game = Game.from_table(table)
    assert game.warnings() == []
    for played in history:
        asked = played.before.decision
        while game.decision != asked and played.action != a.Pass():
            game.apply(a.Pass())
        if game.decision == asked:
            move = played.move
            game.play(
                Move(action=move.action, id=game.next_id, recorded=move.recorded, site=move.site)
            )
    return game


def check_joining(path, every):
    real = real_game(path)
    history, moment, tables = real.history(), real.copy(), 0
    starts = {id(turn[0].move) for turn in turns(real) if turn[0].round.kind != "auction"}
    for index in reversed(range(len(history))):
        moment.undo()
        first = history[index]
        begins = first.before.operating or first.before.step in ("shares", "exchange")
        if id(first.move) in starts and begins and not moment.has_sold_in_turn:
            tables += 1
            if (tables - 1) % every == 0:
                game = played_on(moment.to_table(), history[index:])
                assert game.result() == real.result(), f"from action {first.id}"
    return tables


@needs_games
@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_a_table_at_the_start_of_a_turn_plays_on_to_the_recorded_worths(path):
    check_joining(path, every=37)


def at_turn(lines, table=MIDDLE):
    return Game.from_table(table.replace("round: OR 3.1", lines))


def test_a_table_stands_at_a_companys_turn():
    game = at_turn("round: OR 3.2\nTurn: fs")
    assert (game.turn.company.name, game.turn.waiting, game.warnings()) == ("FS", (), [])
    assert finish(game).operated == ("BNR",)
    assert Game.from_json(game.to_json()) == game == Game.from_table(game.to_table())


def test_a_company_that_has_withheld_does_not_operate_twice():
    table = MIDDLE.replace("price 82 row 4", "price 100 row 3")
    game = play(Game.from_table(table), "BNR: withhold")
    text = game.to_table()
    assert "turn: FS\nwaiting: none\n" in text and Game.from_table(text).turn.waiting == ()


@pytest.mark.parametrize("turn", ["BNR: withhold", "BNR: half then issue 2"])
def test_a_table_that_leaves_open_who_has_operated_is_not_scored_until_that_is_said(turn):
    table = MIDDLE.replace("price 82 row 4", "price 100 row 3")
    real = play(Game.from_table(table), turn)
    typed = Game.from_table(real.to_table().replace("waiting: none\n", ""))
    assert typed.operating == "FS" and "BNR may have had a turn" in typed.warnings()[0]
    for game in (typed, Game.from_json(typed.to_json()), Game.from_table(typed.to_table())):
        with pytest.raises(InputError, match="'waiting: BNR' if all are"):
            finish(game)
    assert finish(play(typed, "set waiting: none agreed")).worth == finish(real).worth


@pytest.mark.parametrize("lines", ["round: OR 3.1\nturn: BNR", "round: SR 3\nturn: Bo"])
def test_a_turn_alone_is_enough_where_nothing_is_in_doubt(lines):
    game = at_turn(lines)
    assert game.warnings() == []
    assert finish(game).worth == finish(at_turn(lines.partition("\n")[0])).worth


def test_a_table_names_the_turn_at_the_very_start_of_a_round():
    game = play(Game.from_table(MIDDLE), "BNR:", "FS:")
    assert "round: OR 3.2\nturn: BNR\n" in game.to_table()
    assert "\nturn: Bo\n" in play(game, "BNR:", "FS:").to_table()


def test_a_lone_pullman_is_written_and_read_where_the_rules_leave_one():
    game = Game.from_table(f"rules: 18xx.games\n{MIDDLE}")
    play(game, "set FS: trains P agreed")
    assert Game.from_table(game.to_table()).company("FS").trains == ("P",)


def test_a_table_in_a_stock_round_keeps_the_passes_and_the_sales():
    game = play(at_turn("round: SR 3"), "sell BNR", "pass", "pass")
    text = game.to_table()
    assert "turn: Ann\npasses: 1\n" in text and "sold BNR" in text
    joined = Game.from_table(text)
    for one in (game, joined):
        play(one, "pass")
        assert a.BuyShare("BNR", "pool") not in one.legal_actions()
        assert play(one, "pass").priority.name == "Cy" and one.round.name == "OR 4.1"


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("round: OR 3.1\nturn: Ann", "name a company, not a player"),
        ("round: OR 3.1\nturn: DR", "DR is not in play"),
        ("round: SR 3\nturn: FS", "no player is named 'FS'"),
        ("round: OR 3.1\nturn: FS\nwaiting: FS", "FS would operate twice"),
        ("round: OR 3.1\nwaiting: FS", "only a company's turn"),
        ("round: SR 3\nturn: Ann\npasses: 3", "would have ended the round"),
        ("round: SR 3\npasses: 1", "only at a player's turn"),
    ],
)
def test_a_turn_that_cannot_be_is_refused(lines, named):
    with pytest.raises(InputError, match=named):
        at_turn(lines)


def random_line(game, random):
    pick = random.choice
    player, other = pick(game.players), pick(game.players)
    company, corporation = pick([*game.companies, "7"]), pick([*game.corporations, "FS"])
    place, city = pick(list(HEXES)), pick([h for h in HEXES if HEXES[h].kind == "city"])
    tile = pick([*next_tiles(place, game.board.tiles.get(place)), "9"])
    fleet = random.choices([game.phase, game.bank.next_train, pick(TRAINS)], k=random.randrange(3))
    row = random.randrange(4)
    price = f"price {pick(market.chart(game.ruleset)[row])} row {row + 1}"
    return pick(
        [
            f"player {player}: cash {random.randrange(600)}",
            f"{company}: cash {random.randrange(600)}",
            f"player {player}: {corporation} {random.randrange(7)}0%",
            f"{corporation} from {pick([player, 'pool', 'treasury'])} to {pick([other, 'pool'])}",
            f"{corporation}: {price}",
            f"{corporation}: {pick(['new', 'operated', 'closed', f'tokens {city}'])}",
            f"{pick(CORPORATIONS)}: president {player}, {price}, tokens {city}",
            f"{pick(MINORS)}: {pick(['closed', f'owner {player}'])}",
            f"{company}: trains {' '.join(fleet) or 'none'}",
            f"tiles: {place} {tile}/{random.randrange(6)}",
            f"tiles: {pick([*game.board.tiles, place])} none",
            f"priority: {player}",
            f"turn: {company if game.operating else player}",
            f"round: {pick(['SR 3', 'OR 3.2', 'final exchange', f'OR 2.1; turn: {company}'])}",
        ]
    )


def check_table(game):
    try:
        text = game.to_table()
    except InputError as error:
        assert "is under way" in str(error)
    else:
        assert Game.from_table(text).state.standing() == game.state.standing()


def play_with_slips(seed):
    game, random, made = new_game(seed), Random(seed), Counter()
    for number in range(3000):
        if game.finished:
            return game, made
        before, dice, legal = game.copy(), random.random(), game.legal_actions()
        assert legal
        if dice < 0.3 and number < 400:
            lines = (random_line(game, random) for _ in range(random.choice([1, 1, 2])))
            kind, action = "correction", f"set {'; '.join(lines)} agreed"
        elif dice < 0.5 and game.step == "run":
            kind, action = "stated run", f"run for {random.randrange(90)}0 agreed"
        elif dice < 0.4 and game.operating:
            kind, action = (
                "whole turn",
                a.WholeTurn(game.operating, (random_action(legal, random),)),
            )
        else:
            kind, action = "move", random_action(legal, random)
        try:
            game.apply(action)
        except (IllegalAction, InputError):
            assert kind in ("correction", "whole turn") and game.state is before.state
            continue
        made[kind] += 1
        check_conservation(game.state)
        if kind == "correction" and game.step == "track" and not game.finished:
            check_table(game)
        if random.random() < 0.1:
            game.undo()
            assert game.state is before.state
    raise AssertionError("the game has stalled")


@pytest.mark.parametrize("seed", range(3))
def test_random_games_with_slips_stay_accounted_for_and_load(seed):
    game, made = play_with_slips(seed)
    assert made.keys() == {"correction", "stated run", "whole turn", "move"}
    loaded = Game.from_json(game.to_json())
    assert loaded == game and loaded.state == game.state and loaded.log == game.log
    gains = Counter()
    for entry in game.events():
        if isinstance(paid := entry.event, Payment):
            gains.update({paid.payee: paid.amount, paid.payer: -paid.amount})
    assert len({player.cash - gains[player.seat] for player in game.seats}) == 1
    assert len(audit(game).runs) == len(game.runs())
