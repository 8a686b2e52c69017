"""What one can type in `18eu play`."""

from revenue.game.notation import verbs
from revenue.text import Message, in_use

_MOVES = {
    "bid 7 100, bid 105": "bid for a minor, or take it at the falling offer",
    "choose 7": "put a minor up for auction without a bid",
    "par {0:short} 90": "found a corporation",
    "buy {0:short}, sell {0:short} 2": "trade shares; also 'buy {0:short} from pool'",
    "exchange 7 {0:short}, close 7": "give up a minor, for a share or for nothing",
    "lay {1:hex} 201/2": "lay tile 201 on {1:hex}, turned 2 sides clockwise",
    "token {1:hex}, token {2:hex}-1": "place a token",
    "run best, run none": "run the trains",
    "run 2: Lille, Brussels": "or name stops; add '; 3: ...' or '; pullman {1:hex}'",
    "payout, half, withhold": "decide on the dividend",
    "buy 3, buy Pullman": "buy a train; also 'buy 3 from minor 7 for 120'",
    "discard 3": "give up a train",
    "issue 2, redeem 2": "move shares between treasury and pool",
    "pass": "do nothing more in this step",
    "bankrupt": "when a train cannot be paid for",
    "end": "stop and score the game, if all agree",
    "{0:short}: half then buy 5": "a whole turn; '{0:short}:' alone runs the best and pays out",
    "run for 460": "state a run by its total, if all agree",
    "set player Ann: cash 320": "correct what a table can state, if all agree; see 'help set'",
    "move {0:short} from Ann to Bo": "correct who holds a share, if all agree",
}
COMMANDS = {
    "moves": "list the legal moves in full; 'moves lay' only those with that word",
    "status": "show players, companies, market and trains",
    "hint": "show what the options would earn, and the expert's move with its reason",
    "map": "draw the map as an SVG file beside the game; or 'map FILE'",
    "log": "show what has happened lately; 'log 100' shows more",
    "undo": "go back to the last decision that a person made",
    "help": "show this; 'help lay' shows how to write one move",
    "quit": "leave; the game is saved after every move",
}
SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "advise": "hint"}


def _filled(template: str) -> str:
    return str(Message(template, "BNR", "C8", "A10"))


def help_text(topic: str) -> str:
    if topic in verbs():
        return f"Write {verbs(in_use())[topic]}."
    moves = [f"  {_filled(example):24} {_filled(meaning)}" for example, meaning in _MOVES.items()]
    commands = [f"  {name:<9} {meaning}" for name, meaning in COMMANDS.items()]
    return "\n".join(["Moves", *moves, "Other things to type", *commands])
