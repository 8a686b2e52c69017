import json
import pickle
from html.parser import HTMLParser

import pytest

from revenue import Game
from revenue.analysis.audit import Total, audit, combined
from revenue.analysis.audit import page as pages
from revenue.analysis.audit.text import audit_text
from revenue.formats.games import read_game
from tests.commands import games
from tests.support import GAMES, needs_games, suite


def figures(found):
    return [(run.company, run.player, run.ran, run.best) for run in found.runs]


def test_a_missed_run_comes_with_the_better_routes_and_the_totals():
    found = audit(games.with_missed_run())
    assert figures(found) == [("2", "P1", 40, 40), ("2", "P1", 40, 50)]
    assert found.runs[0].best_run is None
    assert {*found.runs[1].best_run.routes[0].stops} == {"C8", "C6", "C4"}
    assert found.by_company() == [Total("2", 2, 1, 80, 90, 10, 5)]
    assert [total.lost for total in found.by_player()] == [10, 0, 0, 0]
    assert found.summary() == "1 of 2 runs below the best; 10 lost."
    assert pickle.loads(pickle.dumps(found)) == found


def test_an_export_gives_what_the_saved_game_gives():
    assert figures(audit(read_game(games.exported()))) == figures(audit(games.with_missed_run()))


def test_a_stored_best_is_history():
    data = json.loads(games.with_missed_run().to_json())
    first, second = (action for action in data["actions"] if "best" in action)
    first["best"], second["best"] = 70, 40
    found = audit(Game.from_dict(data))
    assert [(run.best, run.optimal) for run in found.runs] == [(70, False), (40, True)]
    [warning] = found.warnings
    assert "stored a best of 70; a new search finds 40" in warning
    assert "70+" in audit_text(found) and "not proved for 1" in found.summary()


def test_a_stated_revenue_is_reported_and_the_routes_are_priced_afresh():
    record = games.exported()
    action = games.site_runs(record)[1]
    action["routes"][0]["revenue"] = 90
    found = audit(read_game(record))
    assert (found.runs[1].ran, found.runs[1].paid, found.lost) == (40, 90, 10)
    assert found.warnings == [f"action {action['id']}: 90 was paid for a run that earns 40"]


@pytest.mark.parametrize(("paid", "ran"), [(20, 20), (500, 50)])
def test_an_illegal_run_counts_as_paid_but_cannot_hide_other_losses(paid, ran):
    record = games.exported()
    tokenless = {"train": "2-1", "connections": [["C6", "C4"]], "revenue": paid}
    games.site_runs(record)[1]["routes"] = [tokenless]
    found = audit(read_game(record))
    run = found.runs[1]
    assert (run.legal, run.paid, run.ran, run.best) == (False, paid, ran, 50)
    assert "no_token" in found.warnings[0]
    assert ("an illegal run" in audit_text(found)) == (ran < 50)
    assert ("against the rules" in pages.audit_page([("game", found)])) == (ran < 50)


def test_a_recorded_route_off_the_track_can_be_shown():
    record = games.exported()
    astray = {"train": "2-1", "connections": [["C8", "D9", "N17"]], "revenue": 10}
    games.site_runs(record)[1]["routes"] = [astray]
    found = audit(read_game(record))
    assert found.lost == 40 and "no_track" in found.warnings[0]
    assert "an illegal run: 2: Brussels" in audit_text(found)
    assert Page(("game", found)).maps == 2


def test_games_are_combined_by_the_players_names():
    other = games.with_missed_run(players=("P1", "Q"))
    whole = combined([audit(games.with_missed_run()), audit(other)])
    assert [(t.name, t.lost) for t in whole.by_player() if t.runs] == [("P1", 20)]
    assert whole.players == (*games.PLAYERS, "Q")


class Page(HTMLParser):
    def __init__(self, *audits):
        super().__init__()
        self.tags, self.links, self.ids, self.text, self.maps = [], [], [], "", 0
        self.feed(pages.audit_page(audits))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for key, value in attrs if key.endswith(("href", "src"))]
        self.ids += [value for key, value in attrs if key == "id"]
        self.maps += ("class", "map") in attrs

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_names_as_text():
    found = audit(games.with_missed_run(players=("<b>x</b>", "Zoë $a$ 李")))
    page = Page(("<script>.json", found))
    assert not {"b", "script", "link", "img"} & {*page.tags}
    assert all(name in page.text for name in (*found.players, "<script>.json", "Rotterdam"))
    assert page.links and {link.removeprefix("#") for link in page.links} <= {*page.ids}
    assert page.maps == 2 and "figure" in page.tags


def test_only_the_costliest_runs_get_maps(monkeypatch):
    monkeypatch.setattr(pages, "MOST_MAPS", 1)
    idle = audit(games.opening(*games.FIRST_TURN[:2], "run none", rules="standard"))
    page = Page(("a", audit(games.with_missed_run())), ("b", idle), ("c", audit(games.opening())))
    assert (page.maps, page.tags.count("article")) == (2, 2)
    assert "No train has run yet." in page.text
    text = pages.audit_page([("a", audit(games.with_missed_run())), ("b", idle)])
    [mapped] = [part for part in text.split("<article")[1:] if 'class="map"' in part]
    assert "40 lost" in mapped  # and not the run that lost 10


@needs_games
def test_a_real_game():
    found = audit(read_game(json.loads((GAMES / "74045.json").read_bytes())))
    assert (len(found.missed), found.lost, found.warnings) == (15, 360, [])
    assert sum(t.lost for t in found.by_player()) == sum(t.lost for t in found.by_company()) == 360
    known = {(case["best"], case.get("revenue")) for case in suite("real")}
    assert {(run.best, run.ran) for run in found.missed} <= known
