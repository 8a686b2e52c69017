"""The names and coordinates of the box."""

import re

import click
import pytest

from revenue import Game, IllegalAction, InputError, Labels, Position, position_svg
from revenue.board.hexes import HEXES
from revenue.board.labels import BOX_HEXES
from revenue.board.names import read_company, read_hex
from revenue.commands.main import COMMANDS, program
from tests.commands.games import opening, with_missed_run, write
from tests.game.written import LATE

BOX = ("--labels", "box")
OURS_ALONE = r"\b(BNR|RBSR|RPR|AIRS|GSR|A10|K14)\b"


def test_the_manual_s_examples(cli):
    route = ("--route", "5: F5, E10, N11")
    outcome = cli("check", "example:late", "--company", "NS", *BOX, *route)
    assert outcome.code == 0 and outcome.out.startswith("Legal run for NS: 240")
    answer = cli(*BOX, "check", "example:late", *route, "--json").json
    assert (answer["legal"], answer["revenue"], answer["company"]) == (True, 240, "DR")


def test_the_printed_coordinates():
    printed = {"Paris": "J1", "Brussels": "H3", "Munich": "L7", "Hamburg": "B7", "Rome": "V7"}
    assert {name: BOX_HEXES[read_hex(name)] for name in printed} == printed
    box = Labels()
    assert box.read("M-8") == box.read("m 8") == HEXES["G12"].neighbours[5]  # as the rulebook says
    assert all(box.read(box.text(hex_id)) == hex_id for hex_id in HEXES)
    assert box.read("exchange M8 dr") == "exchange 8 GSR"


@pytest.mark.parametrize(
    ("typed", "ours"),
    {
        "kpev": "RPR",
        "KKOB": "AIRS",
        "kköb": "AIRS",
        "KKOEB": "AIRS",
        "Ns": "DR",
        "dr": "DR",
    }.items(),
)
def test_a_name_of_the_box_that_is_not_ours_too_is_always_accepted(typed, ours):
    assert read_company(typed) == ours
    game = Game.from_table(LATE.replace("Ann\n", "Cy\n", 1))
    game.apply(f"sell {typed} 1")
    assert str(game.actions[0]) == f"sell {ours} 1"


def test_dr_is_the_german_corporation_only_under_the_box_s_labels(cli):
    ask = ("solve", "example:late", "--company", "dr", "--json")
    assert (cli(*ask, *BOX).json["company"], cli(*ask).json["company"]) == ("GSR", "DR")


def test_every_command_takes_the_flag():
    context = click.Context(program)
    for name in COMMANDS:
        parameters = program.get_command(context, name).params
        assert any("--labels" in p.opts for p in parameters), name


def test_edit_takes_the_box_s_labels_and_writes_ours(cli, tmp_path):
    path = tmp_path / "late.json"
    Position.example("late").save(path)
    assert cli("edit", path, "--remove-tile", "H1", "--remove-company", "dr", *BOX).code == 0
    position = Position.load(path)
    assert "A8" not in position.tiles and {"DR", "GSR"} & {*position.companies} == {"DR"}


@pytest.mark.parametrize(
    "command",
    [
        ("status",),
        ("finish",),
        ("solve",),
        ("advise", "--company", "sncb"),
        ("bench",),
        ("plan", "--company", "sncb", "--turns", "1"),
        ("table",),
        ("show", "--svg", "-"),
    ],
    ids=lambda command: command[0],
)
def test_nothing_is_left_in_our_labels(cli, command):
    outcome = cli(command[0], "-", *command[1:], *BOX, stdin=LATE)
    assert outcome.code == 0 and "SNCB" in outcome.out
    assert not re.search(OURS_ALONE, outcome.out + outcome.err)


def test_tables_stay_aligned(cli):
    lines = cli("status", "-", *BOX, stdin=LATE).out.splitlines()
    start = next(i for i, line in enumerate(lines) if line.startswith("company"))
    assert len(set(map(len, lines[start : start + 10]))) == 1


def test_players_and_files_keep_their_names_and_files_keep_our_labels(cli, tmp_path):
    players = ("BNR", "C8", "DR Who", "D")
    path = write(tmp_path / "A10 GSR.json", opening(players=players))
    outcome = cli("act", path, "lay h3 201/2", *BOX)
    assert "lays 201/2 on Brussels (H3)" in outcome.out and "Minor 2 (BNR) must" in outcome.out
    assert str(Game.load(path).actions[-1]) == "lay C8 201/2"
    status = cli("status", path, *BOX).out
    assert "DR Who" in status and not re.search("SNCB|NS", status) and "\nC8 " in status
    assert cli("status", path, "--json", *BOX).out == cli("status", path, "--json").out
    assert "A10 GSR.json" in cli("status", path, "--at", 999, *BOX).err
    assert "BNR, C8, DR Who" in cli("show", path, "--svg", "-", *BOX).out
    undone = cli("undo", path, "--json", *BOX).out
    assert "BNR" in undone


def test_an_audit_keeps_the_players_names(cli, tmp_path):
    path = write(tmp_path / "C8.json", with_missed_run(players=("BNR", "B", "C", "D")))
    for extra in ((), ("--html", "-")):
        told = cli("audit", path, *extra, *BOX).out
        assert "BNR" in told and not re.search("SNCB|H3.json", told)


def test_play_is_in_the_box_s_labels_throughout(cli, tmp_path):
    path = write(tmp_path / "game.json", opening(players=("BNR", "B")))
    told = cli("play", path, *BOX, stdin="moves h3\nlay C8 201/2\nlay H3 201/2\n").out
    assert "BNR>" in told and "  lay H3 201/0 " in told and "  lay C8 201/2\n" in told
    assert "(without --labels box) this would work" in told
    assert str(Game.load(path).actions[-1]) == "lay C8 201/2"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("check", "--route", "5: F5, E10, N11"), "on the box it is Vienna, our K14"),
        (("check", "--route", "5: F5, E10"), r"box \(--labels box\) this would work"),
        (("check", "--route", "5: E6, J5", *BOX), r"\(without --labels box\) this would work"),
        (("solve", "--pin", "5: F5, E10"), r"box \(--labels box\) this would work"),
        (("solve", "--token", "K10"), r"box \(--labels box\) this would work"),
        (("solve", "--lay", "H3:582/0"), r"box \(--labels box\) this would work"),
        (("solve", "--lay", "A10:583/3", *BOX), "no hex A10.*it would be Paris J1"),
        (("solve", "--lay", "H4:9/0", *BOX), "no hex H4; did you mean H3 or H5"),
        (("solve", "--lay", "h3", *BOX), "'h3' needs a hex and a tile, as in H3:201/2"),
    ],
)
def test_a_coordinate_is_never_guessed_but_the_other_reading_is_named(cli, arguments, told):
    position = Position.example("late").what_if(tiles={"J11": "57/0"}, company="DR")
    outcome = cli(arguments[0], "-", *arguments[1:], stdin=position.to_json())
    assert outcome.code != 0 and re.search(told, outcome.err)


@pytest.mark.parametrize("words", [("A10.json",), ("--backend", "DR")])
def test_a_complaint_quotes_the_user_s_own_words(cli, words):
    told = cli("solve", "example:late", *words, *BOX).err
    assert words[-1] in told and not re.search(r"J1|\bNS", told)


def test_an_error_has_the_box_s_labels_even_where_the_answer_is_json(cli):
    ask = ("solve", "example:middle", "--company", "dr", *BOX)
    told = cli(*ask, "--json").err
    assert told == cli(*ask).err and "DR is not in this position" in told and "SNCB" in told


def test_no_hint_where_the_other_reading_fails_too(cli):
    assert "--labels" not in cli("check", "example:late", "--route", "5: F5, F7").err
    with pytest.raises(IllegalAction, match="would work"):
        opening().apply("lay H3 201/2")
    with pytest.raises(IllegalAction) as refused:
        opening().apply("lay H3 57/2")
    assert "would work" not in str(refused.value)


def test_a_file_s_own_words_are_quoted_as_they_stand(cli):
    told = cli("solve", "-", *BOX, stdin='{"phase": "2", "tiles": {"J1": "9/0"}}').err
    assert "'J1'" in told and "our A10 (files always use ours)" in told
    told = cli("solve", "-", *BOX, stdin='{"phase": "2", "tiles": {"C8": "9/0"}}').err
    assert "tiles.C8 (H3 in the box): " in told and "Brussels (H3)" in told
    told = cli("solve", "example:late", "--company", "NS", "--trains", "3", *BOX).err
    assert "NS: the 3-train has rusted" in told


def test_the_map_has_the_box_s_colours_and_coordinates():
    position = Position.example("late").what_if(company="BNR")
    ours, box = (position_svg(position, labels=labels) for labels in ("18xx.games", "box"))
    assert ">V<" in box and ">22<" not in box and ">22<" in ours and ">V<" not in ours
    assert 'fill="#ddaa00"' in box and ">KKÖB<" in box and "#ddaa00" not in ours
    assert ">M10<" in position_svg(Position("2"), labels="box")
    with pytest.raises(InputError, match="did you mean box"):
        position_svg(position, labels="bax")
