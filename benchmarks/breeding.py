"""Breeds legal boards that are hard for the search.

`python -m benchmarks.breeding START SECONDS FILE` starts from a position file, or from the tight
board of a seed. It moves tiles and tokens at random, keeps each change that does not lower the
search's nodes, and writes each such board to FILE.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from revenue import InputError, Position, solve
from revenue.analysis.bench.generator import generate, possible_lays
from revenue.board.hexes import HEXES, opposite
from revenue.board.reach import free_cities, side_bits, supply
from revenue.board.rules import PHASES
from revenue.board.tiles import COLOURS, Laid


def breed(board: Position, seconds: float, random: Random) -> Iterator[Position]:
    """Ever harder descendants of a board, for so much CPU time."""
    end, nodes = time.process_time() + seconds, solve(board, backend="numba").nodes
    while time.process_time() < end:
        change = random.choices((_relay, _swap, _move_token), (3, 3, 1))[0]
        child = change(board, random)
        # A board with much less joined track is seldom harder, so it is not worth a solve.
        if child != board and _joins(child) >= _joins(board) - 1 and _is_legal(child):
            found = solve(child, backend="numba").nodes
            if found >= nodes:
                board, nodes = child, found
                yield board


def _lays(board: Position, hex_id: str) -> list[Laid]:
    newest = COLOURS.index(PHASES[board.phase].colour)
    return [laid for laid, _, _ in possible_lays(hex_id, newest)]


def _relay(board: Position, random: Random) -> Position:
    """Turn a tile, or put one from the supply in its place."""
    hex_id, left = random.choice(list(board.tiles)), supply(board.tiles)
    left[board.tiles[hex_id].tile] += 1
    lays = [laid for laid in _lays(board, hex_id) if left[laid.tile]]
    return replace(board, tiles={**board.tiles, hex_id: random.choice(lays)}) if lays else board


def _swap(board: Position, random: Random) -> Position:
    one, other = random.sample(list(board.tiles), 2)
    tiles = dict(board.tiles)
    for here, there in ((one, other), (other, one)):
        lays = [laid for laid in _lays(board, here) if laid.tile == board.tiles[there].tile]
        if not lays:
            return board
        tiles[here] = random.choice(lays)
    return replace(board, tiles=tiles)


def _move_token(board: Position, random: Random) -> Position:
    name = random.choice([name for name, company in board.companies.items() if company.tokens])
    company = board.companies[name]
    tokens = list(company.tokens)
    tokens[random.randrange(len(tokens))] = random.choice(free_cities(board))
    return board.with_company(name, replace(company, tokens=tuple(tokens)))


def _joins(board: Position) -> int:
    """The hex sides at which the track of two hexes meets."""
    sides = {hex_id: side_bits(hex_id, board.tiles.get(hex_id)) for hex_id in HEXES}
    ends = sum(
        sides[hex_id] >> side & sides[other] >> opposite(side) & 1
        for hex_id, place in HEXES.items()
        for side, other in enumerate(place.neighbours)
        if other
    )
    return ends // 2


def _is_legal(board: Position) -> bool:
    try:
        return not Position.from_dict(board.to_dict()).warnings()
    except InputError:
        return False


@click.command()
@click.argument("start")
@click.argument("seconds", type=float)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def main(start: str, seconds: float, file: Path) -> None:
    """Breed from START, a position file or a seed, for SECONDS of CPU time."""
    if start.isdecimal():
        board = generate(int(start), trains=("8", "8", "P"), polish=3)
    else:
        board = Position.load(start)
    bred = board
    for bred in breed(board, seconds, Random(start)):
        file.write_text(json.dumps(bred.to_dict()) + "\n", encoding="utf-8")
    before, after = (solve(each, backend="numba") for each in (board, bred))
    click.echo(f"From {before.nodes:,} nodes to {after.nodes:,}, in {after.seconds * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
