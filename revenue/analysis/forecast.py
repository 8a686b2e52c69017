"""`forecast`: who is winning, and what a move would do to that."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from revenue.analysis.subject import Subject
from revenue.errors import IllegalAction, InputError, expect, quote
from revenue.forecasting.chances import PlayerForecast, players_of
from revenue.forecasting.comparing import Difference, Trial, difference
from revenue.forecasting.playouts import Playouts
from revenue.game.actions import Action
from revenue.game.game import Game
from revenue.game.notation import action_text, read_action
from revenue.progress import part
from revenue.text import printable
from revenue.text.columns import columns_text

PLAYOUTS = 2_000
MOST_PLAYOUTS = 100_000
MOST_MOVES = 20


@dataclass(frozen=True, slots=True)
class MoveForecast:
    """The forecast after a move, or a line of moves, and what the mover gains by it."""

    moves: tuple[Action, ...]
    players: tuple[PlayerForecast, ...]
    gain: Difference

    def to_dict(self) -> dict[str, Any]:
        players = [asdict(player) for player in self.players]
        return {"moves": list(map(str, self.moves)), "players": players, **self.gain._asdict()}

    @property
    def text(self) -> str:
        return ", then ".join(map(action_text, self.moves))


@dataclass(frozen=True, slots=True)
class Forecast:
    """An estimate from playouts, never a proof. It is exact only once the game is over."""

    round: str
    before: tuple[PlayerForecast, ...]  # as the game stands
    mover: str | None
    after: tuple[MoveForecast, ...]  # gains are over the first; if it is alone, over the usual play
    last_rounds: dict[str, float]  # the chance that the game ends with each
    playouts: int  # 0 once the game is over

    @property
    def players(self) -> tuple[PlayerForecast, ...]:
        """In seating order; after the first move, if moves were given."""
        return self.after[0].players if self.after else self.before

    def to_dict(self) -> dict[str, Any]:
        data = {
            "round": self.round,
            "players": [asdict(player) for player in self.players],
            "last_rounds": self.last_rounds,
            "playouts": self.playouts,
        }
        if self.after:
            data["before"], data["mover"] = [asdict(p) for p in self.before], self.mover
            data["after"] = [move.to_dict() for move in self.after]
        return data

    def __str__(self) -> str:
        if not self.playouts:
            rows = [{"Player": p.name, "Final worth": f"{p.worth:,}"} for p in self.before]
            return f"The game is over.\n\n{columns_text(rows, list(rows[0]))}"
        parts = [f"Forecast in {_the(self.round)}, from {self.playouts:,} playouts."]
        parts.append(_players_text(self.before))
        parts += [f"After {m.text}:\n\n{_players_text(m.players)}" for m in self.after]
        if self.after:
            parts.append(self._comparison())
        likely = [(name, chance) for name, chance in self.last_rounds.items() if chance >= 0.05]
        ends = ", ".join(f"{name} ({percent(chance)})" for name, chance in likely)
        parts.append(
            f"The game is likely to end with {ends}.\n"
            "These are estimates, fitted to games of bots. A range holds four times in five."
        )
        return "\n\n".join(parts)

    def _comparison(self) -> str:
        against = self.after[0].text if len(self.after) > 1 else "the usual play"
        lines = [
            f"The lead of {printable(str(self.mover))} over the best rival, against {against}:"
        ]
        for move in self.after[1:] or self.after:
            verdict = "better" if move.gain.lead > 0 else "worse"
            verdict = verdict if move.gain.is_clear else "too close to call"
            lines.append(f"  {move.text}: {move.gain.lead:+,} ± {move.gain.noise:,}, {verdict}")
        return "\n".join(lines)


def _the(round_name: str) -> str:
    return round_name if round_name[-1].isdigit() else f"the {round_name}"


def percent(chance: float) -> str:
    """No estimate reads as a certainty."""
    whole = round(100 * chance)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"


def _players_text(players: Sequence[PlayerForecast]) -> str:
    rows = [
        {
            "Player": player.name,
            "Final worth": f"{round(player.worth, -1):,}",
            "Range": f"{round(player.low, -1):,} to {round(player.high, -1):,}",
            "Wins": percent(player.wins),
        }
        for player in players
    ]
    return columns_text(rows, list(rows[0]))


def forecast(
    game: Game | Subject,
    *,
    after: Iterable[Action | str] | Action | str = (),
    seed: int = 0,
    playouts: int = PLAYOUTS,
) -> Forecast:
    """The same game and seed give the same forecast on any machine.

    The moves of `after` are compared. One that is legal only after the one before goes on from it.
    """
    if isinstance(game, Subject):
        if game.game is None:
            raise InputError("a forecast needs a game or a table, and this is a bare board")
        game = game.game
    expect(game, Game, "game")
    expect(seed, int, "seed")
    if not 1 < expect(playouts, int, "playouts") <= MOST_PLAYOUTS:
        raise InputError(f"expected 2 to {MOST_PLAYOUTS:,}, not {quote(playouts)}", "playouts")
    require_hints(game)
    lines = _lines(game, [after] if isinstance(after, str | Action) else list(after))
    with part("Playing the game to its end"):
        standing, *tried = Trial(game, seed).playouts([game, *(moment for _, moment in lines)])
        for each in (standing, *tried):
            each.play(playouts)
    reference = tried[0] if len(tried) > 1 else standing
    return Forecast(
        game.round.name,
        players_of(standing),
        None if game.acting is None else game.players[game.acting],
        tuple(
            MoveForecast(line, players_of(each), difference(each, reference))
            for (line, _), each in zip(lines, tried, strict=True)
        ),
        _last_rounds(tried[0] if tried else standing),
        0 if game.finished else playouts,
    )


def require_hints(game: Game) -> None:
    if not game.ruleset.hints and not game.finished:
        raise InputError("hints are off in this game, so there is no forecast before its end")


def _last_rounds(played: Playouts) -> dict[str, float]:
    if played.moment.finished:
        return {}
    clock, rounds = played.ledger.start.table.clock, played.rounds
    return {
        f"OR {(clock + more) // 2 + 1}.{(clock + more) % 2 + 1}": rounds.count(more) / len(rounds)
        for more in sorted(set(rounds))
    }


def _lines(game: Game, moves: Sequence[Action | str]) -> list[tuple[tuple[Action, ...], Game]]:
    if len(moves) > MOST_MOVES:
        raise InputError(f"at most {MOST_MOVES} moves can be compared", "after")
    lines: list[tuple[tuple[Action, ...], Game]] = []
    for given in moves:
        move = read_action(given, tiles=game.board.tiles) if isinstance(given, str) else given
        moment = game.copy()
        if any(line == (move,) for line, _ in lines):  # as in `pass` and `pass`
            lines[-1] = _going_on(lines[-1], move)
            continue
        try:
            moment.apply(move)
            lines.append(((move,), moment))
        except IllegalAction as refusal:
            if not lines:
                raise
            try:
                lines[-1] = _going_on(lines[-1], move)
            except IllegalAction:
                raise refusal from None
    return lines


def _going_on(
    line: tuple[tuple[Action, ...], Game], move: Action
) -> tuple[tuple[Action, ...], Game]:
    moves, moment = line
    moment.apply(move)
    return (*moves, move), moment
