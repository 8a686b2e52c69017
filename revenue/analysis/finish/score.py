"""How a game ends if nothing more is built, bought or sold."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from textwrap import fill
from typing import Any, NamedTuple

from revenue.board.rules import MINORS
from revenue.game import views
from revenue.game.events import Ending
from revenue.text import and_text, printable, short_name
from revenue.text.columns import columns_text

_WIDTH = 79
_MOST_ROUNDS = 8  # beyond this, rounds that pay alike share a line

ASSUMPTIONS = (
    "Nobody builds, or buys or sells a share or a train, unless a rule forces it.",
    "Each company makes its best run. A corporation pays it all out, and a minor pays half.",
    "Share prices move by the rules, and the game ends with the set of operating rounds in which "
    "the bank breaks.",
)


@dataclass(frozen=True, slots=True)
class RoundPaid:
    """One operating round. `pays` has the revenue of each company that runs, in their order."""

    round: str
    pays: Mapping[str, int]


class Margin(NamedTuple):
    """The bank gets through the set that ends with `round`, and is down to `cash` on the way."""

    round: str
    cash: int


@dataclass(frozen=True, slots=True)
class Finish:
    """`players` and `corporations` show the end of the game."""

    start: str  # the round from which it was played on
    operated: tuple[str, ...]  # the companies that had already paid in that round
    rounds: tuple[RoundPaid, ...]
    forced: tuple[str, ...]  # what the rules made anybody do
    bank_breaks: str | None  # the round; None if it had broken before, or never does
    ending: Ending
    optimal: bool  # whether every run is proved best
    players: tuple[views.PlayerView, ...]
    corporations: Mapping[str, views.CorporationView]
    worth_before: Mapping[str, int]
    prices_before: Mapping[str, int]
    last_round: str
    bank_lasts: Margin | None = None  # the tightest of the sets before the last
    bank_short: int | None = None  # what it would need to get through the last set too
    other_ending: "Finish | None" = None  # where one of these is close: from that set on

    def __str__(self) -> str:
        blocks = (_heading, _payments, _forced, _players, _verdict)
        return "\n\n".join(filter(None, (block(self) for block in blocks)))

    @property
    def worth(self) -> dict[str, int]:
        """In seating order."""
        return {player.name: player.worth for player in self.players}

    @property
    def winners(self) -> list[str]:
        most = max(self.worth.values())
        return [name for name, worth in self.worth.items() if worth == most]

    def to_dict(self) -> dict[str, Any]:
        other = self.other_ending
        return {
            "worth": self.worth,
            "winners": self.winners,
            "assumptions": list(ASSUMPTIONS),
            "start": self.start,
            "operated": list(self.operated),
            "rounds": [{"round": paid.round, "pays": dict(paid.pays)} for paid in self.rounds],
            "forced": list(self.forced),
            "bank_breaks": self.bank_breaks,
            "bank_lasts": self.bank_lasts._asdict() if self.bank_lasts else None,
            "bank_short": self.bank_short,
            "last_round": self.last_round,
            "other_ending": other
            and {"last_round": other.last_round, "worth": other.worth, "winners": other.winners},
            "end": self.ending,
            "optimal": self.optimal,
            "players": [
                {"name": p.name, "before": self.worth_before[p.name], "cash": p.cash}
                | {"shares": p.worth - p.cash, "worth": p.worth}
                for p in self.players
            ],
            "prices": [
                {"company": name, "before": self.prices_before.get(name), "price": c.price}
                for name, c in self.corporations.items()
            ],
        }


def ending_text(score: Finish) -> str:
    if score.ending == "deadlock":
        return "Nothing earns, so the bank never breaks; this is the score once prices stand still."
    if score.ending == "bankruptcy":
        return "The game ends because all but one player are bankrupt."
    if score.ending == "agreed":
        return "The players agreed to stop."
    if score.bank_breaks and score.bank_lasts:
        lasts = f"lasts through {score.bank_lasts.round} by {score.bank_lasts.cash}"
        return f"The bank {lasts}, and breaks in {score.bank_breaks}."
    if score.bank_breaks:
        return f"The bank breaks in {score.bank_breaks}."
    return "The bank is broken already."


def other_ending_text(score: Finish) -> str:
    other = score.other_ending
    if other is None:
        return ""
    if score.bank_lasts and other.last_round == score.bank_lasts.round:
        change = f"{score.bank_lasts.cash + 1} more"
    else:
        change = f"{score.bank_short} less"
    return (
        f"That is close. If the bank pays out {change}, the game ends with {other.last_round} "
        f"instead, and {winner_text(other)}"
    )


def winner_text(score: Finish) -> str:
    winners = [printable(name) for name in score.winners]
    verb = "share the win" if winners[1:] else "wins"
    return f"{and_text(winners)} {verb} with {max(score.worth.values())}."


def _heading(score: Finish) -> str:
    if not score.rounds and not score.forced and score.worth == score.worth_before:
        cause = "can run without building" if score.ending == "deadlock" else "is left to run"
        return f"No company {cause}, so this is the score as it stands."
    points = (
        fill(line, _WIDTH, initial_indent="- ", subsequent_indent="  ") for line in ASSUMPTIONS
    )
    return "\n".join([f"Played on from {score.start} to the end, assuming this:", *points])


def _payments(score: Finish) -> str:
    if not score.rounds:
        return ""
    paying = dict.fromkeys(name for paid in score.rounds for name in paid.pays)
    names = [*(m for m in MINORS if m in paying), *(n for n in paying if n not in MINORS)]
    names += [name for name in score.corporations if name not in paying]
    many = len(score.rounds) > _MOST_ROUNDS
    rows: list[dict[str, object]] = []
    for _, alike in groupby(score.rounds, key=lambda paid: paid.pays if many else paid.round):
        first, *others = alike
        label = f"{first.round} to {others[-1].round[3:]}, each" if others else first.round
        rows.append({"round": label, **dict.fromkeys(names, "-"), **first.pays})
    if score.corporations:
        rows.append({"round": "price now", **score.prices_before})
        rows.append({"round": "final price", **{n: c.price for n, c in score.corporations.items()}})
    legend = "What each company pays (a share gets a tenth"
    legend += "; a minor's owner gets half)" if names[0] in MINORS else ")"
    earlier = f"Already paid in {score.start}: {', '.join(map(short_name, score.operated))}"
    rows = [{short_name(key): cell for key, cell in row.items()} for row in rows]
    lines = [legend, columns_text(rows, ["round", *map(short_name, names)])]
    return "\n".join([*lines, earlier] if score.operated else lines)


def _forced(score: Finish) -> str:
    lines = [f"  {line}" for line in score.forced]
    return "\n".join(["Forced by the rules", *lines]) if lines else ""


def _players(score: Finish) -> str:
    rows = [
        {"player": p.name, "worth now": score.worth_before[p.name], "final cash": p.cash}
        | {"shares": p.worth - p.cash, "final worth": p.worth}
        for p in sorted(score.players, key=lambda player: -player.worth)
    ]
    if other := score.other_ending:
        for row in rows:
            row[f"ending with {other.last_round}"] = other.worth[str(row["player"])]
    return columns_text(rows, list(rows[0]))


def _verdict(score: Finish) -> str:
    lines = [ending_text(score), winner_text(score)]
    if not score.optimal:
        lines.insert(1, "A search ran out of time, so a company may be able to earn more.")
    if score.other_ending:
        lines.append(other_ending_text(score))
    return "\n".join(lines)
