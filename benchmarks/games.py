"""Seeded games of bots, of today's and of the release that they are measured against."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.versus import earlier_tree
from revenue import Game, Played, make_bot, play_out

RELEASE = "907d12a"
FIRST_SEED = 1_000_000  # no seed from here on is used in fitting, or in making the expert
_RULES = ("rulebook", "18xx.games", "standard")

Ask = Callable[..., Any]  # with the name and the arguments of a method in rival.py


@contextmanager
def release() -> Iterator[Ask | None]:
    """None if this checkout's history lacks it."""
    with earlier_tree(RELEASE) as tree:
        if tree is None:
            yield None
            return
        script = [sys.executable, "-P", str(Path(__file__).with_name("rival.py"))]
        env, pipe = {**os.environ, "PYTHONPATH": str(tree)}, subprocess.PIPE
        with subprocess.Popen(script, cwd=tree, env=env, stdin=pipe, stdout=pipe) as process:

            def ask(*order: object) -> Any:
                assert process.stdin and process.stdout
                process.stdin.write(json.dumps(order).encode() + b"\n")
                process.stdin.flush()
                return json.loads(process.stdout.readline())

            yield ask


def mixed_table(seed: int) -> tuple[list[str], str]:
    """Three to five bots, three in ten of them sensible and the rest experts; and the rules."""
    luck = Random(seed)
    kinds = ["sensible" if luck.random() < 0.3 else "expert" for _ in range(3 + seed % 3)]
    return kinds, _RULES[seed // 3 % 3]


def played(kinds: list[str], rules: str, seed: int) -> Game:
    game = Game.new(list("ABCDEF"[: len(kinds)]), rules=rules)
    play_out(game, [make_bot(kind, 10 * seed + seat) for seat, kind in enumerate(kinds)])
    return game


def kept_games(folder: Path, seeds: Iterable[int], play: Callable[[int], str]) -> Iterator[Game]:
    """`play` gives the saved game of a seed. Those in the folder are not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        path = folder / f"{seed}.json"
        if not path.exists():
            path.write_text(play(seed), encoding="utf-8")
        yield Game.load(path)


def round_starts(history: list[Played]) -> list[int]:
    """The place in a history of the first move of each round after the auction."""
    names = [move.round.name for move in history]
    return [place for place in range(1, len(names)) if names[place] != names[place - 1]]
