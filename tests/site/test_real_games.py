"""The five real games, against the state that the site itself had after every action."""

import json
from string import ascii_uppercase as LETTERS

import pytest

from revenue import Game
from revenue.game.actions import BANK, POOL
from revenue.site.records import read_game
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
    minors = {seat: state.minors(seat) for seat in seats}
    companies = {
        name: [state.cash[name], "".join(sorted(company.trains))]
        for name, company in state.board.companies.items()
    }
    for name in state.corporations:
        companies[name] += [state.price(name), LETTERS[state.presidents[name]]]
    if state.merger and state.merger.minor:  # the site keeps its empty shell a little longer
        companies[state.merger.minor] = [0, ""]
        minors[state.turn].append(state.merger.minor)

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
    after = {played.move.id: played.after for played in game.history()}
    state = game.history()[0].before
    for trace in traces:
        number = trace.pop("id")
        state = after.pop(number, state)
        assert as_traced(state) == trace, f"after action {number}"
    assert not after
    assert game.warnings() == []
    assert Game.from_json(game.to_json()) == game
