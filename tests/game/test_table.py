"""A game that starts from a written table."""

import csv
import io
import json
import random
import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Game, InputError, advise, export_game, load_game
from revenue.board.rules import PRESETS
from revenue.formats.schemas import SCHEMAS
from revenue.text import BOX, using
from tests.game.sample import damaged
from tests.game.tables import play
from tests.game.written import EARLY, LATE
from tests.released.test_games import SAVES
from tests.support import GAMES, needs_games

VERSION_2 = Path(__file__).with_name("version-2.json")
ODD_NAMES = [
    "Jo: #1 # x",
    'a"b',
    "DR",
    "Zoë, 李",
    "x\ny",
    "Who?",
    " a  b",
    "“Q”",
    "'R'",
    "J.",
    "\u200e1",
]


def changed(text, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return Game.from_table(text)


def played_on_from_each_round(game, every=1):
    history = game.history()
    starts = [i + 1 for i, (a, b) in enumerate(pairwise(history)) if a.round.name != b.round.name]
    earlier = game.copy()
    for start in starts[::-every]:
        while len(earlier.actions) > start:
            earlier.undo()
        table = Game.from_table(earlier.to_table())
        assert table.warnings() == []
        for played in history[start:]:
            table.apply(played.action)
        yield table


@needs_games
@pytest.mark.parametrize(
    "name",
    [
        "74045.json",
        "auto_pass_already_tokened.json",
        "can_hold_70_percent_before_operates.json",
        "prohibit_buy_over_60.json",
        "saved/rails-A.json",
    ],
)
def test_tables_from_real_games_reach_the_recorded_worths(name):
    game = load_game(GAMES / name)
    tables = list(played_on_from_each_round(game, every=5))
    assert tables and all(table.finished and table.result() == game.result() for table in tables)
    recorded = json.loads((GAMES / name).read_text("utf-8")).get("result")
    assert not recorded or sorted(recorded.values()) == sorted(tables[-1].result().values())


def test_tables_from_a_game_with_bankruptcies_reach_its_worths():
    game = Game.from_dict(SAVES["standard-2"]["game"])
    tables = list(played_on_from_each_round(game, every=5))
    assert len(tables) > 3 and all(table.result() == game.result() for table in tables)


def test_what_is_left_out_is_worked_out():
    game = Game.from_table(EARLY)
    bnr, bank = game.corporation("BNR"), game.bank
    assert (game.phase, game.round.name, game.turn.company.name) == ("3", "OR 2.1", "1")
    assert (bnr.president.name, bnr.treasury_shares, bnr.floated) == ("Ann", 4, True)
    assert (bank.cash, bank.new_trains["3"], bank.pool_trains) == (11_495, 4, ("2",) * 12)
    assert game.company(7).tokens[0].hex == "J5" and game.priority.name == "Bo"
    assert game.warnings() == []


def test_a_table_that_works_only_in_the_other_labels_says_so():
    with using(BOX):
        printed = Game.from_table(EARLY).to_table()
    with pytest.raises(InputError, match="add the line 'labels: box'") as caught:
        changed(printed, "labels: box", "")
    assert "--labels" not in str(caught.value)
    with pytest.raises(InputError, match="without the line 'labels: box'"):
        Game.from_table(f"labels: box\n{EARLY}")
    with pytest.raises(InputError, match=r"^tiles: F3: tile 57 is a city tile, and Antwerp"):
        changed(printed, "F3 4/0", "F3 57/0")


def test_an_extra_train_shows_the_option():
    game = changed(
        EARLY, "12x2", "13x2", "trains 3 2", "trains 3 3 3 3", "7: cash 0", "7: cash 0, trains 3 3"
    )
    assert game.options == ("extra_three_train",)


def test_a_corporation_with_most_of_its_shares_unsold_has_not_floated():
    game = changed(EARLY, "BNR 40%", "BNR 20%*", " row 4", "", "treasury 40%", "treasury 60%, new")
    assert not game.corporation("BNR").floated and "BNR" not in game.turn.waiting
    assert game.corporation("BNR").cell == (3, 4)


def test_the_order_of_the_lines_says_whose_marker_is_on_top():
    lines = LATE.replace(": SR 6", ": OR 7.1").splitlines()
    first, second = (next(i for i, x in enumerate(lines) if x.startswith(n)) for n in ("DR", "BNR"))
    assert Game.from_table("\n".join(lines)).turn.waiting[-3:] == ("DR", "GSR", "BNR")
    lines[first], lines[second] = lines[second], lines[first]
    assert Game.from_table("\n".join(lines)).turn.waiting[-3:] == ("BNR", "GSR", "DR")


def test_a_bank_that_is_a_little_off_is_a_warning():
    game = changed(LATE, "bank: 2788", "bank: 2750")
    assert game.bank.cash == 2750 and "38 less than the 2788" in game.warnings()[0]


@pytest.mark.parametrize(
    ("table", "edits", "told"),
    [
        (LATE, ("FS 20%, ", ""), "FS: its shares add up to 80%: Bo 60%, Cy 20%; give the other 20"),
        (LATE, (", GSR 20%", ""), "GSR: its shares add up to 80%.*'pool 50%' or 'treasury 20%'"),
        (LATE, (", pool 50%", ""), "BNR: its shares add up to 50%"),
        (EARLY, ("treasury 40%", "pool 0"), "BNR: its shares add up to 60%"),
        (
            LATE,
            ("200 row 2", "200", "165 row 3", "165"),
            r"RPR.*\(row 1 or 2 .*SNCF.*row 1, 2 or 3",
        ),
        (LATE, ("cash 612, ", ""), "SNCF: add the cash"),
        (EARLY, ("minor 7: cash 0", ""), "minor 7: add the cash"),
        (LATE, ("trains 5 P, tokens A10-1", "tokens A10-1"), "a 5-train.*'pool trains: 5'"),
        (EARLY, ("BNR 40%", "BNR 20%*", "treasury 40%", "treasury 60%"), "add 'new' if"),
        (
            LATE,
            ("priority: Ann", "", "GSR 50%", "GSR 70%", "pool 30%", "pool 10%"),
            "priority: add",
        ),
        (LATE, ("SR 6", "OR 2", "GSR 20%", "GSR 20%, minors 10"), "add 'first 5-train: NAME'"),
        (LATE, ("SR 6", "OR 2", "bank: 2788", "", "2061", "20610"), "more than the game's money"),
        (LATE, ("SR 6", "OR 2", "2788", "broken", "2061", "20610"), r"cash \(Cy has 20610\)"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_only_a_guess_could_fill_is_refused_with_what_to_add(table, edits, told):
    with pytest.raises(InputError, match=told):
        changed(table, *edits)


def test_cash_may_be_left_out_where_the_bank_proves_that_there_is_none():
    assert changed(EARLY, "minor 7: cash 0", "bank: 11495") == Game.from_table(EARLY)


def test_a_priority_that_decides_no_figure_is_only_a_warning():
    assert "taken to be with Ann" in changed(EARLY, "priority: Bo", "").warnings()[0]


@pytest.mark.parametrize(
    "minors", ["minor #1, minor #7", "minors #1 #7 # two", "minor # 1, minor 7"]
)
def test_a_hash_before_a_number_starts_no_remark(minors):
    assert changed(EARLY, "BNR 40%, minors 1 7", f"{minors}\n  BNR 40%") == Game.from_table(EARLY)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("cuts", [r"(?<=:) |, |^ +", ": |, |^ +", "\n"])
def test_a_table_saved_from_a_spreadsheet_is_the_same_table(separator, quoting, cuts):
    rows = [re.split(cuts, line.rstrip(",")) for line in LATE.splitlines()]
    width = max(map(len, rows))
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=separator, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    assert Game.from_table(sheet.getvalue()) == Game.from_table(LATE)


@pytest.mark.parametrize("end", ["\r", "\u2028", "\u2029", "\x85"])
def test_any_line_end_will_do(end):
    assert Game.from_table(LATE.replace("\n", end)) == Game.from_table(LATE)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_table_we_write_we_read(seed):
    chance = random.Random(seed)
    names = chance.sample(ODD_NAMES, 2 + seed % 5)
    game = Game.new(names, rules=PRESETS[seed % len(PRESETS)])
    written = 0
    while not game.finished and len(game.actions) < 450:
        before = game.round.name
        game.apply(chance.choice(game.legal_actions()))
        if game.round.name == before or game.finished:
            continue
        try:
            text = game.to_table()
        except InputError as error:
            assert "nobody had a choice" in str(error)
            continue
        again = Game.from_table(text)
        assert (again.to_table(), again.result(), again.warnings()) == (text, game.result(), [])
        written += 1
    assert written > 3


@pytest.mark.parametrize("moved", [1, 3])
def test_a_pool_with_more_trains_than_any_company_could_own_is_read_back(moved):
    edits = ["12x2", f"{12 + moved}x2"]
    edits += ["trains 3 2", "trains 3", "20, trains 2", "20", "35, trains 2", "35"][: 2 * moved]
    game = changed(EARLY, *edits)
    assert len(game.bank.pool_trains) == 12 + moved and Game.from_table(game.to_table()) == game


def test_a_broken_bank_ends_the_game_with_its_set():
    game = changed(LATE, ": SR 6", ": OR 2", "bank: 2788", "bank: broken")
    assert game.bank.broken and (game.round.kind, game.round.number) == ("operating", 2)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("GSR 20%", "GSR 30%", "GSR: its shares add up to 110%: Ann 50%, Cy 30%, the pool 30%"),
        ("pool 20%", "pool 10%", "DR: its shares add up to 90%"),
        ("GSR 20%", "GSR 25%", "Cy: GSR: a share is 10%"),
        ("GSR 20%", "GSR 20%*", "Cy holds 20% and cannot be president"),
        ("GSR 50%", "GSR 20%", r"Ann or Cy could be president.*'GSR 20%\*'"),
        ("BNR 50%", "BNR 10%", "BNR: no player holds the 20%"),
        ("bank: 2788", "bank: 788", "bank: has 788, which is 2000 less than the 2788"),
        ("trains 8 8", "trains 8 5", "4 5-trains are in play, and the game has 3"),
        ("trains 8 8", "trains 8 4", "RPR: the 4-trains have rusted"),
        ("trains 8 8", "trains P", "RPR: a Pullman cannot be kept"),
        ("price 245", "price 240", "no price of 240; did you mean 220 or 245"),
        ("245 row 2", "245 row 4", "245 is in row 1 or 2"),
        ("price 245 row 2, ", "", "RBSR: its share price is missing"),
        ("A10-1 E6", "Paris E6", r"BNR: Paris \(A10\) has 2 cities"),
        ("A10-1 E6", "A10-1 D3", r"Amsterdam \(D3\) has 2 slots but 3 tokens"),
        ("A8 9/0", "A8 9/0, Lille 4/2", "line 19: B7 is given twice"),
        ("A8 9/0", "A8 9", "line 19: cannot read 'A8 9, "),
        ("B17 202/4", "A14 544/0, A16 544/0, A18 544/0, B17 202/4", "tile 544 is laid 4 times"),
        ("cash 2145, ", "", "Bo: the player's cash is missing"),
        ("cash 2145", "cash ?", "line 7: a question mark"),
        ("cash 54", "cash 5.4", "line 10: cash: expected a whole number"),
        ("cash 54", "cash 54, cash 55", "line 10: cash is given twice"),
        ("price 245", "prise 245", "line 10: cannot read 'prise 245'; did you mean price"),
        ("cash 54", "cahs 54", "line 10: cannot read 'cahs 54'; did you mean cash"),
        ("cash 3029", "csah 3029", "line 6: cannot read 'csah 3029'; did you mean cash"),
        ("tokens Dresden", "tokns Dresden", "line 10: cannot read 'tokns .*did you mean tokens"),
        ("pool 20%", "sold 20%", "cannot read 'sold 20%'; each part begins with a word"),
        ("trains 8 6", "trains 8 7", "line 10: trains: unknown train '7'"),
        ("trains 8 P", "trains 8 P P", "FS: a company has at most one Pullman"),
        ("trains 8 6", "trains 8 5", "the game has 3: RBSR, SNCF, GSR, BNR"),
        ("priority: Ann", "priority: Anna", "no player is named 'Anna'; did you mean Ann"),
        ("priority: Ann", "prority: Ann", "line 4: unknown name 'prority'; did you mean priority"),
        ("player Bo:", "Bo:", "write 'player Bo:'"),
        ("player Bo:", "player Ann:", "two players are named 'Ann'"),
        ("round: SR 6", "", "the round is missing"),
        ("SR 6", "OR 7.3", "round: cannot read 'OR 7.3'"),
        ("SR 6", "final exchange", "needs phase 5 or later, and a minor"),
        ("bank: 2788", "bank: broken", "a broken bank ends the game"),
        ("bank: 2788", "phase: 6", "an 8-train is in play"),
        ("GSR 20%", "GSR 20%, minors 10", "no minor is left in a stock round"),
        ("GSR:  price", "NS: price", "add the line 'labels: box'"),
    ],
)
def test_what_does_not_add_up_is_named(old, new, told):
    with pytest.raises(InputError, match=told):
        changed(LATE, old, new)


@pytest.mark.parametrize(
    "edits",
    [
        ("cash 3029", "£3,029"),
        ("cash 3029, RBSR 60%, RPR 60%", "Cash: 3029 kbs 6 rpr 60"),
        ("RBSR 60%, RPR 60%", "60% RBSR; 6 shares of RPR"),
        ("trains 8 6", "Trains: 8-train, 6-train"),
        ("trains 8 P", "trains 8+Pullman"),
        ("tokens J5 J7 D7", "tokens Berlin, Dresden, Köln,"),
        (", pool 20%, treasury 20%", "\npool: DR 2"),
        ("pool 20%, treasury 20%", "treasury 20 %"),
        (", treasury 20%", ""),
        ("cash 3029", "3029 €", "cash 54", "cash 54,00", "RBSR 60%", "RBSR 60.00%"),
        ("cash 3029", "cash 3.029,00 €", "cash 2145", "2 145€", "2788", "2788 EUR", "54", "54,-"),
        ("trains 8 P", "trains 8 & P", "priority: Ann", "priority: Ann."),
        ("player Ann", "player “Ann”", "player Bo", "player ‘Bo’", "player Cy", "player „Cy“"),
        ("round", "\u200eround", "player Ann", "player \u200eAnn", "3029", "\u202a3029\u202c"),
        ("player Ann", "player ”Ann”", "player Bo", "player »Bo«", "player Cy", "player « Cy »"),
        ("cash 54", "cash 54,0", "RBSR 60%", "RBSR 60,0%", "3029", "3029.", "Bo", "\u061cBo"),
        ("priority: Ann", "priority: Ann,", "M16 582/5", "M16 582/5.", "9/0, A10", "9/0 & A10"),
        ("cash 54, ", "cash 54,\n  "),
        ("A8 9/0, A10 583/3,", "A8: #9/0\nA10: 583/3 # Paris\ntiles:"),
        ("round: SR 6", "\ufeff- Round = stock round 6"),
        ("priority: Ann", "priority:\xa0ann\r"),
        ("round: SR 6", "round SR 6.", "bank: 2788", "bank 2 788", "priority:", "priority"),
        ("bank: 2788", "bank: about £2.788, not broken", "cash 3029", "money = £ 3 029"),
        ("priority: Ann", "-----\nPlayers:", "GSR 50%", "GSR 50%, priority."),
        ("player Ann:", "player Ann -", "player Bo: ", "Player: Bo,", "RBSR: ", "RBSR "),
        ("RBSR 60%, RPR 60%, FS 20%", "shares RBSR 60% (president), 6x RPR and FS x2"),
        ("cash 54", "£54", "RPR: ", "corporation RPR:", "tokens G12", "stations G12"),
        ("trains 8 8", "trains 2x8", "trains 8 P", "trains 8P", "trains 8 6", "trains 8 and 6"),
        ("pool 20%", "20% in the pool", "pool 30%", "market 30%", "tiles: ", "tiles\n"),
    ],
)
def test_other_ways_to_type_it(edits):
    assert changed(LATE, *edits) == Game.from_table(LATE)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_survives_being_written_down(name):
    quoted = json.dumps(name)
    game = Game.from_table(EARLY.replace("Bo", quoted))
    assert game.players == ("Ann", name) and Game.from_table(game.to_table()) == game


def test_a_table_is_an_ordinary_game_except_for_the_site(tmp_path):
    game = play(Game.from_table(LATE), "sell FS 1", "buy GSR from pool")
    game.save(tmp_path / "game.json")
    again = Game.load(tmp_path / "game.json")
    assert again == game and again.player("Ann").shares["GSR"] == 6
    assert advise(again, "BNR").to_dict()["company"] == "BNR"
    assert [str(again.undo()), str(again.undo())] == ["buy GSR from pool", "sell FS 1"]
    assert again == game.at(1) == Game.from_table(LATE) != changed(LATE, "2788", "2780")
    with pytest.raises(InputError, match="no action to undo"):
        again.undo()
    with pytest.raises(InputError, match="began from a table"):
        export_game(game)
    with pytest.raises(InputError, match="Ann in SR 6 is under way; it began with action 1"):
        game.at(2).to_table()


def test_the_order_of_the_legal_moves_survives_a_save():
    lines = LATE.splitlines()
    lines.insert(9, lines.pop(next(i for i, line in enumerate(lines) if line.startswith("FS"))))
    game = Game.from_table("\n".join(lines))
    assert Game.from_json(game.to_json()).legal_actions() == game.legal_actions()


def test_version_2_stays_readable_and_is_written_as_version_3():
    data = json.loads(VERSION_2.read_text("utf-8"))
    game = Game.load(VERSION_2)
    assert game.result() == {"Ann": 492, "Bo": 246}
    named = data["table"] | {"rules": "standard"}  # which its release left out
    assert json.loads(game.to_json()) == data | {"table": named, "version": 3}
    jsonschema.validate(data, SCHEMAS["game"]())
    with pytest.raises(InputError, match="table: it does not have the players"):
        Game.from_dict({**data, "players": ["Bo", "Ann"]})


def test_a_table_in_json_keeps_the_standard_rules_that_its_release_left_out():
    table = json.loads(VERSION_2.read_text("utf-8"))["table"]
    game = Game.from_table(table)
    assert game.rules == "standard" and "earlier release" in game.warnings()[0]
    assert Game.load(VERSION_2).warnings() == Game.from_json(game.to_json()).warnings() == []
    assert Game.from_table(table | {"rules": "rulebook"}).rules == "rulebook"
    typed = {key: value for key, value in table.items() if key != "phase"}
    assert Game.from_table(typed).rules == "rulebook"


@given(st.data())
def test_any_damage_to_the_text_gives_a_game_or_our_own_error(data):
    start = data.draw(st.integers(0, len(EARLY)))
    scrap = st.sampled_from([*EARLY.split(), *'\n,:"*%#0?-', "pool", "new", "bank: -5\n", "\ud800"])
    text = EARLY[:start] + data.draw(scrap) + EARLY[start + data.draw(st.integers(0, 9)) :]
    with suppress(InputError):
        game = Game.from_table(text)
        assert Game.from_json(game.to_json()) == game == Game.from_table(game.to_table())


@given(damaged({"actions": json.loads(Game.from_table(EARLY).to_json())["table"]}))
def test_any_damage_to_the_json_gives_a_game_or_our_own_error(data):
    with suppress(InputError):
        game = Game.from_table(data.get("actions"))
        assert Game.from_json(game.to_json()).status(solve=False) == game.status(solve=False)
