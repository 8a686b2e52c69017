"""The last rounds as text."""

from itertools import groupby
from textwrap import fill

from revenue.analysis.finish.score import ASSUMPTIONS, Score
from revenue.board.rules import MINORS
from revenue.errors import printable
from revenue.tables import table_text
from revenue.wording import verbatim

_WIDTH = 79
_MOST_ROUNDS = 8  # beyond this, rounds that pay alike share a line


def finish_text(score: Score) -> str:
    blocks = [_heading(score), _payments(score), _forced(score), _players(score), _verdict(score)]
    return "\n\n".join(filter(None, blocks))


def ending_text(score: Score) -> str:
    if score.ending == "deadlock":
        return "Nothing earns, so the bank never breaks; this is the score once prices stand still."
    if score.ending == "bankruptcy":
        return "The game ends because all but one player are bankrupt."
    if score.ending == "agreed":
        return "The players agreed to stop."
    if score.bank_breaks:
        return f"The bank breaks in {score.bank_breaks}."
    return "The bank is broken already."


def winner_text(score: Score) -> str:
    winners = [verbatim(printable(name)) for name in score.winners]
    verb = "share the win" if winners[1:] else "wins"
    named = " and ".join(filter(None, (", ".join(winners[:-1]), winners[-1])))
    return f"{named} {verb} with {max(score.worth.values())}."


def _heading(score: Score) -> str:
    if not score.rounds and not score.forced and score.worth == score.worth_before:
        cause = "can run without building" if score.ending == "deadlock" else "is left to run"
        return f"No company {cause}, so this is the score as it stands."
    points = (
        fill(line, _WIDTH, initial_indent="- ", subsequent_indent="  ") for line in ASSUMPTIONS
    )
    return "\n".join([f"Played on from {score.start} to the end, assuming this:", *points])


def _payments(score: Score) -> str:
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
    earlier = f"Already paid in {score.start}: {', '.join(score.operated)}"
    return "\n".join(
        [legend, table_text(rows, ["round", *names]), *[earlier] * bool(score.operated)]
    )


def _forced(score: Score) -> str:
    lines = [f"  {line}" for line in score.forced]
    return "\n".join(["Forced by the rules", *lines]) if lines else ""


def _players(score: Score) -> str:
    rows = [
        {"player": p.name, "worth now": score.worth_before[p.name], "final cash": p.cash}
        | {"shares": p.worth - p.cash, "final worth": p.worth}
        for p in sorted(score.players, key=lambda player: -player.worth)
    ]
    return table_text(rows, list(rows[0]))


def _verdict(score: Score) -> str:
    doubt = ["A search ran out of time, so a company may be able to earn more."] * (
        not score.optimal
    )
    return "\n".join([ending_text(score), *doubt, winner_text(score)])
