"""Several devices in one served game: seats, questions, lost replies and restarts."""

import random
import re
import socket
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn

from revenue import Game, make_bot
from revenue.game.actions import BuyTrain
from revenue.web.api.served import game_file
from revenue.web.server import listening
from tests.web.devices import Device
from tests.web.games import before_trade, three_at_a_table

TRADE = "buy 2 from 2 for 5"


def test_a_device_alone_plays_and_answers_for_every_seat(server):
    server.start(before_trade())
    alone = Device(server, "laptop")
    alone.move(f"{TRADE} agreed")
    alone.move("pass")
    alone.ask("move", undo=True)
    alone.ask("move", undo=True)
    assert server.game == before_trade()
    alone.ask("move", redo=True)
    alone.move("end agreed")
    assert server.game.company(1).trains == ("2", "2") and server.game.finished


def test_a_device_moves_only_for_its_seats(server):
    server.start(Game.new(["Ann", "Bo", "Cy"]))
    both, laptop, watcher = (Device(server, name) for name in ("both", "laptop", "watcher"))
    both.ask("sit", seats=[1, 2])
    watcher.ask("sit", watch=True)
    assert [device.sees["plays"] for device in (both, laptop, watcher)] == [[1, 2], [0], []]
    assert watcher.sees["has_stand_in"]
    for other in (both, watcher):
        assert "Ann's move" in other.move("bid 1 100", 403)["plain"]
    laptop.move("bid 1 100")
    laptop.move("pass", 403)
    watcher.move("end agreed", 403)
    watcher.ask("move", 403, undo=True)
    both.move("pass")
    assert len(server.game.actions) == 2
    assert "both" not in str(laptop.look())  # a device's name is all that proves its seat


@pytest.mark.parametrize("offer", [TRADE, f"{TRADE} agreed", f"1: {TRADE} agreed"])
def test_a_sale_is_decided_by_the_sellers_device_whatever_the_buyer_sends(server, offer):
    server.start(before_trade())
    ann, bo, cy = server.seated(0, 1, 2)
    ann.move(offer)
    question = bo.sees["question"]
    assert question["waiting"] == [1] and "2-train of minor 2 for 5" in question["request"]
    ann.answer(True, 403)
    cy.answer(True, 403)
    cy.answer(False, 403)
    bo.answer(False)
    assert ann.sees["news"]["text"] == "Bo did not agree." and server.game == before_trade()
    ann.move(offer)
    bo.ask("answer", 409, question=question["id"], agree=True)
    server.start()
    bo.answer(True)
    assert server.game.company(2).trains == ()


def test_a_reserved_hex_is_asked_of_its_owner_and_the_asker_can_withdraw(server):
    game = three_at_a_table()
    game.apply("lay B9 9/1")
    server.start(game)
    ann, bo = server.seated(0, 1)
    ann.move("lay C8 201/0 agreed")
    assert "reserved for minor 2" in bo.sees["question"]["reason"]
    ann.answer(False)
    assert bo.sees["question"] is None and server.game == game
    ann.move("lay C8 201/0")
    bo.answer(True)
    assert "C8" in server.game.position().tiles


@pytest.mark.parametrize("move", ["end agreed", "set player Cy: cash 999 agreed"])
def test_what_needs_everybody_is_asked_of_all_others_also_out_of_turn(server, move):
    server.start(before_trade())
    ann, bo, cy = server.seated(0, 1, 2)
    cy.move(move)
    assert ann.sees["question"]["request"].startswith("Cy wants")
    bo.answer(True)
    assert server.game == before_trade()
    ann.answer(True)
    assert str(server.game.actions[-1]) == move
    ann.ask("move", undo=True)
    assert ann.sees["question"]["waiting"] == [2]


def test_a_question_is_worded_in_the_labels_of_the_device_that_reads_it(server):
    game = three_at_a_table()
    game.apply("lay B9 9/1")
    server.start(game)
    ann, bo = server.seated(0, 1)
    ann.ask("move", action="lay C8 201/0", labels="box")
    boxed = bo.send("file", {"device": bo.name, "labels": "box"})["file"]["devices"]
    assert "C8" in bo.sees["question"]["request"] and "C8" not in boxed["question"]["request"]
    bo.ask("answer", question=boxed["question"]["id"], agree=True, labels="box")
    assert "C8" in server.game.position().tiles


def test_keep_score_takes_consent_for_granted_but_not_seats_or_undo(server):
    server.start(Game.from_table(three_at_a_table().to_table(), options=["keep_score"]))
    ann, bo = server.seated(0, 1)
    bo.move("set minor 1: cash 50")
    bo.move(f"1: {TRADE}", 403)
    ann.move(f"1: {TRADE}")
    assert server.game.company(2).trains == ()
    bo.ask("move", undo=True)
    ann.answer(True)
    assert server.game.last_id == 1


def test_a_player_is_asked_before_her_move_is_undone_or_made_again(server):
    server.start(Game.new(["Ann", "Bo"]))
    ann, bo = server.seated(0, 1)
    ann.move("bid 1 100")
    bo.ask("move", undo=True)
    assert re.match("Bo would like to take back this: Ann .*100", ann.sees["question"]["request"])
    ann.answer(False)
    assert len(server.game.actions) == 1
    bo.ask("move", undo=True)
    ann.answer(True)
    bo.ask("move", redo=True)
    assert not server.game.actions
    ann.answer(True)
    ann.ask("move", undo=True)  # her own, so nobody is asked, but Bo is told
    assert not server.game.actions and bo.sees["news"]["text"].startswith("Taken back: Ann")


def test_redo_outlasts_the_server_until_the_game_goes_another_way(server):
    server.start(three_at_a_table())
    alone, games = Device(server, "laptop"), []
    for turn in ("1: lay B9 9/1", "2:", "3:"):
        alone.move(turn)
        games.append(server.game)
    for _ in games:
        alone.ask("move", undo=True)
    for game in games[:2]:
        server.start()
        alone.ask("move", redo=True)
        assert server.game == game
    games[1].apply("end agreed")
    server.start(games[1])
    assert not alone.sees["can_redo"]


def test_the_scorer_moves_for_all_but_cannot_answer_for_a_taken_seat(server):
    server.start(before_trade())
    (bo,), scorer = server.seated(1), Device(server, "scorer")
    scorer.ask("sit", score=True)
    assert Device(server, "newcomer").sees["plays"] == []
    scorer.move(f"{TRADE} agreed")
    scorer.answer(True, 403)
    bo.answer(True)
    while server.game.acting != 1:
        scorer.move("pass")
    before = server.game
    scorer.move("pass")
    scorer.ask("move", undo=True)  # its own slip
    assert server.game == before
    bo.move("pass")
    scorer.ask("move", undo=True)
    assert bo.sees["question"]["waiting"] == [1]


def test_a_bots_question_goes_to_the_seat_and_no_bot_takes_anothers_seat(server, monkeypatch):
    def choose(self, game, actions):
        return TRADE if BuyTrain("2", "2", 1, agreed=True) in actions else "pass"

    monkeypatch.setattr(type(make_bot("random", 0)), "choose", choose)
    server.start(before_trade())
    bo, laptop = *server.seated(1), Device(server, "laptop")
    laptop.ask("bots", 403, game=server.path.read_text(), bots=["random", "random"])
    laptop.ask("bots", game=server.path.read_text(), bots=["random"])
    laptop.move("pass", 403)
    for _ in range(2):
        laptop.ask("move", bot_move=True)
    laptop.answer(True, 403)
    assert server.game == before_trade()
    server.start()
    bo.answer(True)
    assert server.game.company(2).trains == ()


def test_a_seat_is_taken_over_only_on_purpose_and_from_a_device_that_is_away(server, monkeypatch):
    server.start(Game.new(["Ann", "Bo"]))
    (old,), new = server.seated(0), Device(server, "new")
    assert "in use" in new.ask("sit", 403, seats=[0], take_over=True)["plain"]
    monkeypatch.setattr(game_file, "AWAY_SECONDS", 0)
    assert new.sees["seats"][0]["taken"] == "away"
    new.ask("sit", 403, seats=[0])
    assert old.sees["plays"] == [0]
    new.ask("sit", seats=[0], take_over=True)
    assert old.sees["role"] == "watch" and "Ann's seat" in old.sees["news"]["text"]
    for seats in ([2], [-1]):
        new.ask("sit", 400, seats=seats)


@pytest.mark.parametrize("lost", ["the reply", "the seating's last write"])
def test_a_repeated_undo_takes_back_one_move_also_after_a_restart(server, lost):
    server.start(before_trade())
    alone = Device(server, "laptop")
    alone.move("pass")
    undo, unwritten = alone.request("move", undo=True), server.seating_file.read_bytes()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: alone.send("move", undo), range(3)))
    if lost != "the reply":
        server.seating_file.write_bytes(unwritten)
    server.start()
    assert server.game == before_trade()
    alone.move("pass")  # the game is again just the one that the undo was meant for
    alone.send("move", undo, 200 if lost == "the reply" else 409)
    assert server.game.last_id == before_trade().last_id + 1


def test_seats_and_bots_outlast_the_server_only_in_their_own_game(server):
    game = before_trade()
    server.start(game)
    (ann,) = server.seated(0)
    ann.ask("bots", 403, game=game.to_json(), bots=[None, "random"])
    Device(server, "laptop").ask("bots", game=game.to_json(), bots=[None, "random"])
    game.apply("pass")
    server.start(game)
    assert (ann.look()["bots"], ann.sees["role"]) == ([None, "random"], "seats")
    server.start(Game.new(game.players))
    assert (ann.look()["bots"], ann.sees["role"]) == ([], "seats")
    Game.new(["Di", "Ed"]).save(server.path, overwrite=True)
    assert ann.sees["role"] is None


def test_a_game_goes_on_where_its_seating_cannot_be_kept(server, caplog):
    server.seating_file.parent.write_text("not a folder")
    server.start(Game.new(["Ann", "Bo"]))
    server.seated(0)[0].move("bid 1 100")
    assert server.game.actions and caplog.text.count("will not outlast") == 1


def test_serve_shows_a_code_and_keeps_its_key_until_a_new_link_is_asked_for(
    cli, tmp_path, monkeypatch
):
    def key(*more):
        printed = cli("serve", path, "--host", "0.0.0.0", "--port", 0, *more).out
        assert printed.count("█") > 100
        return re.search(r"Scan the code .* http://192\.168\.1\.2:\d+/(\w{20})/", printed)[1]

    addresses = ["127.0.0.1", "172.17.0.1", "192.168.1.2"]
    monkeypatch.setattr(listening.Listener, "_addresses", lambda _: addresses)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    Game.new(["Ann", "Bo"]).save(path := tmp_path / "game.json")
    assert key() == key() != key("--new-link") == key()
    if sys.platform != "win32":
        assert (tmp_path / "state" / "served").stat().st_mode & 0o077 == 0


def test_since_my_move_is_all_that_the_others_did(api):
    game = before_trade()
    game.apply("1:")
    before, logged = game.position(), len(game.log)
    game.apply("2: lay C8 201/2")
    game.apply("3:")
    answer = api("since", game=game.to_json(), seats=[0])
    assert [line["text"] for line in answer["log"]] == game.log[logged:]
    assert answer["before"] == before.to_dict()
    assert api("since", game=game.to_json(), seats=[2])["log"] == []
    game.apply("set player Cy: cash 999 agreed")  # in Ann's turn
    assert api("since", game=game.to_json(), seats=[0])["before"] == before.to_dict()


def test_three_devices_play_a_set_of_rounds_through_lost_replies_and_restarts(server):
    """`expected` is played beside the server, by the engine alone."""
    luck, met, sent = random.Random(24), Counter(), []
    expected = three_at_a_table()
    server.start(expected)
    phones, bot = server.seated(0, 1, 2), make_bot("random", 24)

    def unreliably(phone, route, **fields):
        body = phone.request(route, **fields)
        sent.append((phone, route, body))
        trouble = luck.choice(["none", "none", "reply lost", "hung up"])
        met[trouble] += 1
        if trouble == "reply lost":
            phone.send(route, body)
        elif trouble == "hung up":  # so the move may or may not be made
            _send_and_hang_up(server, route, body)
        if trouble != "none" and met[trouble] % 8 == 0:
            met["restart"] += 1
            server.start()
        phone.send(route, body)

    def agreed(seats):
        for seat in seats:
            question, agree = phones[seat].sees["question"], met["yes"] <= met["no"]
            assert seat in question["waiting"]
            met["yes" if agree else "no"] += 1
            unreliably(phones[seat], "answer", question=question["id"], agree=agree)
            if not agree:
                return False
        return True

    while expected.round.name != "OR 2.2":
        seat = expected.acting
        other = (seat + luck.choice([1, 2])) % 3
        if expected.actions and luck.random() < 0.15:
            mover = expected.history()[-1].seat
            unreliably(phones[other], "move", undo=True)
            if agreed({mover} - {other}):
                met["undo"] += 1
                expected.undo()
        else:
            action = bot.choose(expected, expected.legal_actions())
            phones[other].move(str(action), 403)
            unreliably(phones[seat], "move", action=str(action))
            if agreed(expected.consenters(action)):
                expected.apply(action)
            bot = make_bot("random", luck.randrange(1000))
        phone, route, late = luck.choice(sent)
        assert server.client.post(f"api/{route}", json=late).status_code in (200, 409)
        assert phone.look()["game"].strip() == expected.to_json()
    assert server.game == expected
    assert [phone.sees["plays"] for phone in phones] == [[0], [1], [2]]
    assert set(met) == {"none", "reply lost", "hung up", "restart", "yes", "no", "undo"}


def _send_and_hang_up(server, route, body):
    request = server.client.build_request("POST", f"api/{route}", json=body)
    headers = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    with socket.create_connection((request.url.host, request.url.port)) as line:
        line.sendall(
            f"POST {request.url.path} HTTP/1.1\r\n{headers}\r\n".encode() + request.content
        )
