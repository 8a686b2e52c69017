"""How the expert decides by the forecast: the moves race, and the poor ones drop out early."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from revenue.forecasting.comparing import Line, Trial, after, lead_over
from revenue.game.actions import Action
from revenue.game.notation import action_text

# The playouts so far, and the moves that go on. Near the end they are shorter, so more are played.
_HEATS = ((32, 4), (96, 3), (192, 2), (320, 2))
_FULL_LENGTH, _SHORTEST = 12, 4  # operating rounds
_WARINESS = 50  # the percent of its noise by which a move must beat the usual one


class Ruling(NamedTuple):
    line: Line
    other: Line = ()  # the best that begins with another move, if there was a choice
    lead: int = 0  # of `line` over that one, as in `Difference`
    noise: int = 0

    @property
    def move(self) -> Action:
        return self.line[0]

    def __str__(self) -> str:
        """What decided, as a sentence to follow another."""
        if not self.other:
            return ""
        other = f"'{', then '.join(map(action_text, self.other))}'"
        if not self.lead and not self.noise:
            return f" In the forecast, {other} comes to just the same."
        if self.lead <= 0:
            return (
                f" The forecast cannot tell it from {other}: the difference is within its noise of"
                f" {max(self.noise, 1):,}, so the usual play decides."
            )
        text = f" By the forecast it gains you {self.lead:,} ± {self.noise:,} on your best rival,"
        text += f" compared with {other}."
        return text if self.lead > self.noise else f"{text} That is a close call."


def rule(trial: Trial, lines: Sequence[Line], usual: Collection[Line] = ()) -> Ruling:
    """The line with the best lead. One of the `usual` stays unless another is likely better."""
    lines = list(dict.fromkeys([*usual, *lines]))
    if len(lines) == 1:
        return Ruling(lines[0])
    played = dict(zip(lines, trial.playouts([after(trial.game, x) for x in lines]), strict=True))
    length = _FULL_LENGTH
    for count, going_on in _HEATS:
        for line in lines:
            played[line].play(count * _FULL_LENGTH // length)
        if count == _HEATS[0][0]:
            rounds = played[lines[0]].rounds
            length = min(max(sum(rounds) // len(rounds) + 1, _SHORTEST), _FULL_LENGTH)
        lines.sort(key=lambda line: -sum(played[line].leads))
        first = next((line for line in lines if line in usual), lines[0])
        others = list({x[0]: x for x in reversed(lines) if x[0] != first[0]}.values())
        others.sort(key=lines.index)
        if not others:
            return Ruling(first)
        gains = {line: lead_over(played[line], played[first]) for line in others[:going_on]}
        # A move that is well behind has lost, and one that is far ahead has won.
        open_ones = [line for line, (lead, noise) in gains.items() if 3 * lead + 2 * noise > 0]
        lead, noise = gains[others[0]]
        if not open_ones or (open_ones == others[:1] and lead > 2 * noise):
            break
        lines = [first, *open_ones]
    margin = noise * _WARINESS // 100 if first in usual else 0
    if lead <= margin:
        return Ruling(first, others[0], -lead, noise)
    second = others[1] if len(gains) > 1 and gains[others[1]][0] > 0 else first
    return Ruling(others[0], second, *lead_over(played[others[0]], played[second]))
