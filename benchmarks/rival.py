"""The bots of another commit: answers each line of JSON that it reads with one of its own.

It is run as a script, with that commit's package on the path.
"""

import json
import sys
from importlib import import_module
from time import process_time
from typing import Any

from revenue import Game, Position, make_bot, play_out, solve
from revenue.bots import next_action


class Rival:
    def begin(self, kinds: list[str], rules: str, seed: int) -> None:
        self.game = Game.new(list("ABCDEF"[: len(kinds)]), rules=rules)
        self.bots = [make_bot(kind, 10 * seed + seat) for seat, kind in enumerate(kinds)]

    def answer(self, moves: list[str]) -> str:
        for move in moves:
            self.game.apply(move)
        return str(next_action(self.game, dict(enumerate(self.bots))))

    def finish(self) -> tuple[str, float]:
        """The whole game, and its CPU time."""
        solve(Position.example("early"))
        start = process_time()
        play_out(self.game, self.bots)
        return self.game.to_json(), process_time() - start

    def time_playouts(self, moves: list[str], moments: list[int]) -> float:
        """The CPU time of one by the ledger of 907d12a, once the solver's answers are known."""
        ledger, seconds = import_module("revenue.bots.expert.forecast"), 0.0
        for move in moves:
            self.game.apply(move)
        for moment in moments:
            forecast = ledger.Forecast(self.game.at(moment), 0, "run")
            forecast.outlook(lambda _: "run", 8)
            start = process_time()
            forecast.outlook(lambda _: "run", 8)
            seconds += process_time() - start
        return seconds / (8 * len(moments))


if __name__ == "__main__":
    rival: Any = Rival()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(getattr(rival, name)(*arguments)), flush=True)
