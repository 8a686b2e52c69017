"""The five real games, against the state that the site itself had after every action."""

import json
from string import ascii_uppercase as LETTERS

import pytest

from revenue import Game
from revenue.formats.games import read_game
from revenue.game.actions import BANK, POOL
from revenue.game.queries import GameView
from revenue.game.status import status
from revenue.site.exporting import export_game
from revenue.site.routes import write_run
from revenue.site.undoing import survivors
from tests.support import GAMES, needs_games

pytestmark = needs_games

NAMES = [
    "74045",
    "auto_pass_already_tokened",
    "can_hold_70_percent_before_operates",
    "can_pass_when_bid_equals_cash",
    "prohibit_buy_over_60",
]


def record(name):
    return json.loads((GAMES / f"{name}.json").read_text(encoding="utf-8"))


def as_traced(state):
    seats, over = range(len(state.names)), state.ending is not None
    view = status(GameView(state), 0, None)
    minors = [player["minors"] for player in view["players"]]
    companies = {c["name"]: [c["cash"], "".join(sorted(c["trains"]))] for c in view["companies"]}
    for name in state.corporations:
        companies[name] += [state.price(name), LETTERS[state.presidents[name]]]

    def percents(holder):
        return {
            n: 10 * state.shares(holder, n) for n in state.corporations if state.shares(holder, n)
        }

    line = {
        "round": state.round_name,
        "phase": state.board.phase,
        "bank": state.cash[BANK],
        "players": {
            LETTERS[seat]: [state.cash[seat], sorted(map(int, minors[seat])), percents(seat)]
            for seat in seats
        },
        "cos": companies,
        "pool": percents(POOL),
        "next": None if over else LETTERS[state.actor] if state.actor in seats else state.actor,
        "step": None if over else state.step,
    }
    if over:
        line["result"] = {LETTERS[seat]: state.worth(seat) for seat in seats}
    return line


@pytest.mark.parametrize("name", NAMES)
def test_the_state_is_the_sites_after_every_action(name):
    game = read_game(record(name))
    lines = (GAMES / "traces" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    traces = [json.loads(line) for line in lines]
    after = {played.move.id: played.after.state for played in game.history()}
    state = game.history()[0].before.state
    for trace in traces:
        number = trace.pop("id")
        state = after.pop(number, state)
        assert as_traced(state) == trace, f"after action {number}"
    assert not after
    assert game.warnings() == []
    assert Game.from_json(game.to_json()) == game


def moves(data):
    """Without undos, nesting, chat, standing orders and the fields that play no part."""
    ignored = {"id", "created_at", "user", "skip", "auto_actions"}
    return [
        {key: value for key, value in move.items() if key not in ignored}
        for _, action in survivors(data["actions"])
        for move in (action, *action.get("auto_actions", ()))
        if move["type"] not in ("message", "log") and not move["type"].startswith("program_")
    ]


@pytest.mark.parametrize("name", NAMES)
def test_importing_saving_and_exporting_gives_the_same_moves(name):
    data = record(name)
    again = export_game(Game.from_json(read_game(data).to_json()))
    assert moves(again) == moves(data)
    assert (again["players"], again["result"]) == (data["players"], data["result"])


@pytest.mark.parametrize("name", NAMES[:3])
def test_the_routes_that_we_write_are_those_that_the_site_wrote(name):
    def essence(routes):
        legs = [sorted(min(leg, leg[::-1]) for leg in r["connections"]) for r in routes]
        facts = [(r["train"][0], r["revenue"], sorted(r["nodes"])) for r in routes]
        return sorted(zip(legs, facts, strict=True))

    data = record(name)
    ours = [
        write_run(before, move.run) for before, move, _ in read_game(data).history() if move.run
    ]
    theirs = [move["routes"] for move in moves(data) if move["type"] == "run_routes"]
    assert theirs and list(map(essence, ours)) == list(map(essence, theirs))


def test_older_routes_without_revenue_give_the_same_game():
    data = record("74045")
    for action in data["actions"]:
        if "routes" in action:
            kept = ("train", "connections")
            action["routes"] = [{key: route[key] for key in kept} for route in action["routes"]]
    assert sorted(read_game(data).result().values()) == [6481, 6524, 6626, 7127]
