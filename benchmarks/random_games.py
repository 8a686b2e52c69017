"""Seeded random games, with every invariant of the engine checked after every action.

`python -m benchmarks.random_games FIRST COUNT [RULES]` plays a range of seeds and prints counts.
With RULES, all games have that preset, and only the accounts are checked, which is quicker.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from random import Random

import msgspec

from benchmarks.figures import Figure
from revenue.batch import run_batch
from revenue.board.rules import CORPORATION_TOKENS, MINORS, PHASES, PRESETS, TRAINS
from revenue.board.tiles import TILES
from revenue.errors import IllegalAction
from revenue.formats.games import read_game
from revenue.game import actions as a
from revenue.game import flow, presets
from revenue.game.game import Game
from revenue.game.move import Move
from revenue.game.notation import read_action
from revenue.game.saved import SavedAction, entry_of, read_move
from revenue.game.state import PRESIDENT, State
from revenue.site.exporting import export_json

# Uniform choice would dawdle in stock rounds and never buy a train from the bank.
_WEIGHTS = {a.Pass: 1.0, a.Lay: 8.0, a.Sell: 0.25, a.Par: 1.5, a.Discard: 0.2, a.BuyTrain: 1.5}

_read = lru_cache(maxsize=20_000)(read_action)  # the same texts are listed again and again


def new_game(seed: int, rules: str | None = None) -> Game:
    """Seeds go round the presets and the numbers of players."""
    options = [option for option in presets.OPTIONS[:4] if Random(f"{seed}{option}").random() < 0.3]
    preset = rules or PRESETS[seed % len(PRESETS)]
    return Game.new(list("ABCDEF"[: 2 + seed % 5]), rules=preset, options=options)


def random_action(legal: list[a.Action], random: Random) -> a.Action:
    """First a kind of action, then one of that kind, then a price."""
    kinds = list(dict.fromkeys(map(type, legal)))
    [kind] = random.choices(kinds, [_WEIGHTS.get(kind, 1.0) for kind in kinds])
    options = [action for action in legal if type(action) is kind]
    from_bank: list[a.Action]
    from_bank = [o for o in options if isinstance(o, a.BuyTrain) and o.source == a.BANK]
    favoured = from_bank or [option for option in options if option == a.RunTrains()]
    action = random.choice(favoured if favoured and random.random() < 0.8 else options)
    if isinstance(action, a.Bid | a.BuyTrain) and action.up_to and action.price:
        step = 5 if isinstance(action, a.Bid) else 1
        top = action.up_to if step == 1 else min(action.up_to, action.price + 20)
        return replace(action, price=random.randrange(action.price, top + 1, step))
    return action


def check_conservation(state: State) -> None:
    assert sum(state.cash.values()) == presets.BANK
    assert all(cash >= 0 for holder, cash in state.cash.items() if holder != a.BANK)
    assert state.presidents.keys() == state.trains.keys() == state.board.companies.keys()
    assert state.rules.register_lags or not state.bankrupt & set(state.presidents.values())
    _check_shares(state)
    _check_trains(state)
    pieces = [(laid.tile, state.copies[hex_id]) for hex_id, laid in state.board.tiles.items()]
    assert len(set(pieces)) == len(pieces)
    assert all(number < TILES[tile].count for tile, number in pieces)
    for city, holders in state.board.holders().items():
        assert len(set(holders)) == len(holders) <= state.board.centres(city.hex)[city.city].slots
    for name, company in state.board.companies.items():
        founding = state.merger is not None and state.merger.corporation == name
        assert 1 - founding <= len(company.tokens) <= (1 if name in MINORS else CORPORATION_TOKENS)


def _check_shares(state: State) -> None:
    for name, corporation in state.corporations.items():
        held, president = corporation.certificates, state.presidents[name]
        assert sorted(number for numbers in held.values() for number in numbers) == list(range(9))
        assert PRESIDENT in held[president]
        largest = max(state.registered(seat, name) for seat in state.solvent_from(0))
        assert state.registered(president, name) >= largest
        assert state.bankrupt or state.shares(a.POOL, name) <= presets.POOL_LIMIT


def _check_trains(state: State) -> None:
    trains = [*state.pool_trains, *(train for own in state.trains.values() for train in own)]
    rusted = {phase.rusts for phase in PHASES.values() if phase.name <= state.board.phase}
    for name in TRAINS:
        sold = 0 if name in rusted else state.trains_sold.get(name, 0)
        unowned = [m for m in MINORS if state.auction and m not in state.presidents and name == "2"]
        copies = [t.copy for t in trains if t.name == name] + [int(m) - 1 for m in unowned]
        assert sorted(copies) == list(range(sold))
        assert sold <= (state.rules.supply(name) or sold)
    for company, own in state.trains.items():
        assert sorted(t.name for t in own) == sorted(state.board.companies[company].trains)
    if state.step == "track" and not state.ending:
        assert not state.crowded()


def check_choices(game: Game, legal: list[a.Action]) -> None:
    """Every listed action applies, at both ends of its price range, and so does its text."""
    assert legal and len(set(legal)) == len(legal)
    for action in legal:
        assert _read(str(action)) == action
        if isinstance(action, a.RunTrains):
            game.copy().apply(action)
            continue
        flow.after(game.state, Move(action=action))
        if isinstance(action, a.Bid | a.BuyTrain) and action.up_to:
            flow.after(game.state, Move(action=replace(action, price=action.up_to)))


def _snapshot(state: State) -> list[object]:
    """The fields, with a copy of each that could be changed in place."""
    board = state.board
    fields = (*msgspec.structs.astuple(state), board.tiles, board.companies)
    return [field.copy() if isinstance(field, dict | list) else field for field in fields]


def play(seed: int) -> Game:
    """One whole game. A broken invariant raises AssertionError."""
    game, random = new_game(seed), Random(seed)
    while not game.finished:
        before, snapshot, legal = game.copy(), _snapshot(game.state), game.legal_actions()
        check_choices(game, legal)
        action = random_action(legal, random)
        game.apply(action)
        check_conservation(game.state)
        undone = game.copy()
        assert undone.undo() == action and undone == before and _snapshot(undone.state) == snapshot
        # Loading replays entry by entry, so this is the save's round trip in linear time.
        move = game.last_move
        assert move is not None
        written = msgspec.json.decode(msgspec.json.encode(entry_of(move)), type=SavedAction)
        undone.play(read_move(written, {}))
        assert undone.state == game.state and undone.last_move == game.last_move
    assert not game.legal_actions()
    loaded = Game.from_json(game.to_json())
    assert loaded == game and loaded.state == game.state
    return game


def play_through(seed: int, rules: str) -> Game:
    """One whole game, checking only that all money, shares, trains and tiles are accounted for."""
    game, random = new_game(seed, rules), Random(seed)
    while not game.finished:
        game.apply(random_action(game.legal_actions(), random))
        check_conservation(game.state)
    return game


def survives_export(game: Game) -> bool:
    """False if a game of another preset than the site's is refused, as it may be."""
    try:
        again = read_game(json.loads(export_json(game)))
    except IllegalAction as error:
        assert not game.state.rules.replays_site or error.rule == "11.4"
        return False
    assert again.result() == game.result() and again.position().tiles == game.position().tiles
    assert not again.warnings()
    assert not game.state.rules.replays_site or (again.actions[:-1], again.state.cash) == (
        game.actions[:-1],  # a bankruptcy that jams the site goes there as the end of the game
        game.state.cash,
    )
    return True


def tally(seeds: range, rules: str | None = None) -> Counter[str]:
    counts = Counter[str]()
    for seed in seeds:
        try:
            game = play_through(seed, rules) if rules else play(seed)
            exported = survives_export(game)
        except Exception as error:
            error.add_note(f"in the game with seed {seed}")
            raise
        counts["Games"] += 1
        counts["Actions"] += len(game.actions)
        counts[f"Ended by {game.state.ending}"] += 1
        counts["Bankruptcies"] += len(game.state.bankrupt)
        counts["Games with a bankruptcy"] += bool(game.state.bankrupt)
        counts["Games with a final exchange"] += "== Final exchange ==" in game.log
        counts["Games exported and read back"] += exported
    return counts


def measure(quick: bool) -> list[Figure]:
    batches = [range(first, first + 10) for first in range(0, 10 if quick else 1000, 10)]
    counts = sum((outcome.result() for outcome in run_batch(tally, batches)), Counter[str]())
    return [Figure(f"Random play: {name.lower()}", number) for name, number in counts.items()]


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    print(json.dumps(tally(range(first, first + count), *sys.argv[3:])))
