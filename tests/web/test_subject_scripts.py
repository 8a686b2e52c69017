"""The subject, the list of recent boards and games, and what earlier releases stored, in Node."""

import json

from revenue import Game, Position
from revenue.web.api.documents import describe
from tests.site.stand_in import RUN, until
from tests.web.games import SAMPLES, TWO_TRAINS, after_auction, before_first_run, sample
from tests.web.scripts import in_node

_VISIT = """
const storage = (content) => Object.assign(Object.create({
  getItem(key) { return this[key] ?? null; },
  setItem(key, text) {
    const size = Object.values({ ...this, [key]: text }).join("").length;
    if (data.full || size > data.room) throw new Error("full");
    this[key] = text;
  },
  removeItem(key) { delete this[key]; },
}), content);
globalThis.localStorage = storage(data.stored);
globalThis.sessionStorage = storage({});
const list = await page("core/recent");
const s = await page("core/subject");
const earlier = (await page("core/earlier")).takeEarlier();
const value = await (async () => { STEPS })();
return { value, earlier, items: list.recent(), open: s.openItem(), stored: { ...localStorage } };
"""
BOARD = Position.from_json(TWO_TRAINS).to_dict()
LAY = {"kind": "lay", "hex": "D7", "tile": "57/1"}


def visit(steps="", stored=None, **data):
    """Load the page's scripts over what is `stored`, and run the steps."""
    return in_node(_VISIT.replace("STEPS", steps), stored=stored or {}, **data)


def arrivals(api, *records):
    opened = [api("open", **{k: v for k, v in each.items() if k != "status"}) for each in records]
    return visit(
        "return data.opened.map((each) => s.arrive(each, { name: 'Pasted' }));", opened=opened
    )


def test_a_reload_keeps_the_place_the_what_ifs_the_goals_and_redo():
    steps = """
      s.arrive(data.game, { name: "A game", cut: "It breaks off." });
      s.goToMove(40); s.tryOut(data.lay); s.tryOut({ kind: "phase", phase: "4" }); s.undo();
      s.set({ goals: ["D7"], company: "2" });
    """
    before = visit(steps, game=describe(before_first_run()), lay=LAY)
    assert visit(stored=before["stored"])["open"] == before["open"]
    asked = visit("s.redo(); return s.request();", before["stored"])["value"]
    assert (asked["at"], [each["kind"] for each in asked["what_ifs"]]) == (40, ["lay", "phase"])


def test_one_what_if_is_removed_and_all_are_left_and_brought_back_in_one_step():
    steps = """
      s.addBoard(data.board, { name: "A board" });
      s.tryOut(...["3", "4", "5"].map((phase) => ({ kind: "phase", phase })));
      const phases = () => s.subject().whatIfs.map(({ phase }) => phase).join();
      return [() => s.dropWhatIf(1), s.dropWhatIfs, s.undo].map((step) => (step(), phases()));
    """
    assert visit(steps, board=BOARD)["value"] == ["3,5", "", "3,5"]


def test_games_are_known_by_their_id_and_never_by_their_name(api):
    found = arrivals(api, until(RUN - 2), until(RUN - 2, id=8), until(RUN - 1))
    listed = [(item["about"]["id"], item["about"]["moves"]) for item in found["items"]]
    assert listed == [("site 7", RUN - 1), ("site 8", RUN - 2)]


def test_an_older_download_is_a_moment_and_a_later_one_wins_although_moves_were_undone(api):
    older = arrivals(api, until(RUN - 1), until(RUN - 2))
    assert older["value"] == [False, True]
    assert (older["open"]["about"]["moves"], older["open"]["at"]) == (RUN - 1, RUN - 1)
    undone = arrivals(api, until(RUN - 1), until(RUN - 1, {"type": "undo"}))["open"]
    assert (undone["about"]["moves"], undone["at"]) == (RUN - 2, None)


def test_a_saved_game_grows_by_a_later_copy_and_a_branch_is_listed_beside_it():
    branch = after_auction()
    branch.apply("lay B9 8/1")
    games = [describe(game) for game in (after_auction(), before_first_run(), branch)]
    items = visit("for (const g of data.games) s.arrive(g, { name: 'x' });", games=games)["items"]
    assert [Game.from_json(item["game"]) for item in items] == [branch, before_first_run()]


def test_a_site_game_that_was_played_on_is_the_players_own_and_replaces_nothing(api):
    site = api("open", **{k: v for k, v in until(RUN - 1).items() if k != "status"})
    copies = [Game.from_json(site["game"]).at(at) for at in (5, RUN - 1)]
    for copy in copies:
        copy.apply(copy.legal_actions()[-1])
    games = [site, *map(describe, copies)]
    items = visit("for (const g of data.games) s.arrive(g, { name: 'x' });", games=games)["items"]
    listed = [(item["game"], item["own"]) for item in reversed(items)]
    assert listed == [(game["game"], game is not site) for game in games]


def test_a_tab_that_has_missed_another_tabs_moves_does_not_write_over_them():
    steps = """
      s.arrive(data.short, { name: "x" });
      const key = `18eu.1.recent.${s.subject().key}`;
      localStorage[key] = JSON.stringify({ ...s.subject(), game: data.long.game });
      s.set({ company: "2" });
      return JSON.parse(localStorage[key]).game;
    """
    long = describe(before_first_run())
    assert visit(steps, short=describe(after_auction()), long=long)["value"] == long["game"]


def test_a_full_storage_gives_up_old_undo_steps_to_keep_a_game():
    edits = """
      s.addBoard(data.board, { name: "Old" });
      for (let count = 0; count < 50; count++) s.change({ edited: true });
    """
    stored, game = visit(edits, board=BOARD)["stored"], describe(before_first_run())
    room = len("".join(stored.values())) + 100
    stored = visit("s.arrive(data.game, { name: 'New' });", stored, game=game, room=room)["stored"]
    new, old = visit(stored=stored)["items"]
    assert (new["game"], old["position"], old["past"]) == (game["game"], BOARD, [])


def test_a_game_grows_and_shrinks_under_the_what_ifs():
    steps = """
      s.arrive(data.short, { name: "x" }); s.tryOut(data.lay);
      const grow = ({ game, about }) => (s.grow(s.subject().key, game, about), s.request());
      const grown = grow(data.long);
      s.goToMove(400);
      return [grown, grow(data.short)];
    """
    long = sample("forced-purchase")
    games = {"long": describe(long), "short": describe(long.at(300))}
    found = visit(steps, lay=LAY, **games)["value"]
    assert found == [{"game": each["game"], "what_ifs": [LAY]} for each in games.values()]


def test_a_tab_keeps_what_another_has_listed_and_only_deleting_takes_an_item_away():
    steps = """
      s.addBoard(data.board, { name: "Mine" });
      localStorage["18eu.1.recent.other"] = JSON.stringify({ name: "Other", position: data.board });
      localStorage["18eu.1.recent.damaged"] = "{";
      for (let count = 0; count < 40; count++) s.addBoard(data.board, { name: `${count % 30}` });
      list.refresh();
      list.forget(s.subject().key);
    """
    after = visit(stored=visit(steps, board=BOARD)["stored"])
    names = {item["name"] for item in after["items"]}
    assert names == {"Mine", "Other", *map(str, range(30))} - {"9"}


def stored_by(release):
    found = json.loads((SAMPLES / f"stored-{release}.json").read_text(encoding="utf-8"))
    return found.get("stored", found)


def test_all_that_8f317d4_stored_arrives_in_the_list_once():
    stored = stored_by("8f317d4")
    old = {key.removeprefix("18eu.1."): json.loads(text) for key, text in stored.items()}
    found = visit(stored=stored)
    items = {item["name"]: item for item in found["items"]}
    assert set(items) == {"An earlier visit", "The game in Play", "missed.json"}
    board, play, review = items["An earlier visit"], items["The game in Play"], items["missed.json"]
    assert found["open"] == board and board["pinned"] == {"BNR": old["board"]["pins"]}
    for steps in ("past", "future"):
        assert [s["position"] for s in board[steps]] == [s["position"] for s in old["board"][steps]]
    assert (play["game"], play["bots"], play["own"]) == (*old["game"].values(), True)
    assert review["game"] == old["review"]["game"]
    assert Game.from_json(review["game"]).at(review["at"]).step == "run"  # as it was shown
    again = visit("list.forget(s.subject().key);", found["stored"])
    assert len(visit(stored=again["stored"])["items"]) == 2


def test_all_that_907d12a_stored_arrives_in_the_list():
    stored, game = stored_by("907d12a"), before_first_run().to_json()
    old = json.loads(stored["18eu.1.game"])
    more = {
        "game": old | {"replaced": {"game": game, "bots": ["random", None]}},
        "review": {"name": "Game 7", "game": game, "step": None, "inPlay": False},
        "following": {"link": "https://18xx.games/game/7", "name": "Game 7", "version": "1"},
        "served-game": {"name": None, "game": game, "bots": [None, "expert"], "left": False},
        "newest": {"games": [{"name": "seen.json", "about": {}, "position": BOARD}]},
        "page": {"mode": "review", "served": ""},
    }
    stored |= {f"18eu.1.{key}": json.dumps(value) for key, value in more.items()}
    found = visit(stored=stored)
    items = {item["name"]: item for item in found["items"]}
    assert {name: item["bots"] for name, item in items.items()} == {
        "file.json": [],
        "The board of seen.json": [],
        "The game in Play": [None, None],
        "The game before the last": ["random", None],
        "The served game": [None, "expert"],
        "Game 7": [],
    }
    assert items["file.json"]["position"] == json.loads(stored["18eu.1.board"])["position"]
    assert (found["open"]["name"], found["open"]["followed"]) == ("Game 7", True)
    assert found["earlier"] == {"view": "review"}


def test_a_full_storage_shows_the_earlier_work_and_leaves_it_where_it_is():
    stored = stored_by("8f317d4") | {"18eu.1.newest": '{"games": 3}'}
    found = visit(stored=stored, full=True)
    assert (len(found["items"]), found["stored"]) == (3, stored)
