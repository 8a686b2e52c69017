"""What one device sees of a served game and may do in it, and whom that makes the server ask."""

from dataclasses import dataclass
from typing import Any

from revenue.errors import InputError
from revenue.game import actions as a
from revenue.game.captions import consent
from revenue.game.game import Game
from revenue.game.history import Played
from revenue.game.log import log_lines
from revenue.game.notation import read_action
from revenue.web.api.choices import present
from revenue.web.api.documents import Conflict, NotYours
from revenue.web.api.records import game_text, replayed
from revenue.web.api.seats import ConsentNeeded, Seats
from revenue.web.api.served.seating import Question, Seating, Step, new_id

_ANYBODYS = a.End | a.Correct  # no seat's own move, and possible in every turn


@dataclass
class Visit:
    """Its methods change `seating` and `game`; the caller keeps or drops both."""

    device: str
    seating: Seating
    game: Game  # replaced, never changed
    present: set[str]  # the devices that have looked lately

    def describe(self) -> dict[str, Any]:
        seating, news = self.seating, self.seating.news
        return {
            "moment": seating.moment,
            "role": seating.role(self.device),
            "plays": seating.played_by(self.device),
            "answers": seating.answered_by(self.device),
            "seats": [
                {"name": name, "taken": self._where(seating.holders.get(seat))}
                for seat, name in enumerate(seating.players)
            ],
            "scorer": self._where(seating.scorer),
            "has_stand_in": any(seating.role(device) is None for device in self.present),
            "can_redo": bool(seating.redos),
            "question": seating.question and self._worded(seating.question),
            "news": news and {"id": news.id, "text": news.text, "own": news.cause == self.device},
        }

    def sit(self, seats: list[int], *, score: bool, watch: bool, take_over: bool) -> None:
        """Give up this device's role, and take the one that is asked for, if any."""
        seating = self.seating
        if not set(seats) <= set(seating.people):
            raise InputError("only a seat of this game that no bot plays can be taken", "seats")
        if score and self.device != seating.scorer:
            seating.tell("Another device now keeps the score for all.", self.device)
        seating.release(self.device)
        for seat in seats:
            self._displace(seating.holders.get(seat), f"{seating.players[seat]}'s seat", take_over)
            seating.holders[seat] = self.device
        if score:
            self._displace(seating.scorer, "The score", take_over)
            seating.scorer = self.device
        if watch:
            seating.watchers.append(self.device)

    def seat_bots(self, bots: list[str | None]) -> None:
        seating, own = self.seating, self.seating.answered_by(self.device)
        if seating.role(self.device) == "watch":
            raise NotYours("this device only watches")
        people, seating.bots = seating.people, bots
        for seat in filter(seating.is_bot, people):
            if seat not in own:
                raise NotYours(f"this device cannot give {seating.players[seat]}'s seat to a bot")
            if seating.holders.pop(seat, None) and not seating.held_by(self.device):
                seating.watchers.append(self.device)
        if seating.people != people:
            seating.question = None

    def act(self, action: a.Action) -> None:
        """The word `agreed` counts for this device's own seats alone."""
        if not isinstance(action, _ANYBODYS) and self.game.acting is not None:
            self._check_plays(self.game.acting)
        self._check_plays_any()
        asked = set(self.game.consenters(action))
        if isinstance(action, _ANYBODYS) and not self.game.ruleset.keeps_score:
            asked = {player.seat for player in self.game.seats if not player.bankrupt}
        if self._others(asked):
            action = self.game.with_consent(action)
        after = self.game.copy()
        self._bots().apply(after, action)  # nobody is asked about a move that is illegal anyway
        for played in self._between(after):
            asked |= set(played.before.consenters(played.action))  # a turn may sell a presidency
            if isinstance(played.action, a.Discard) and len(played.before.legal_actions()) > 1:
                self._check_plays(played.seat)  # it may name any company that is over its limit
        self._ask(self._others(asked), Step("action", str(action)), after)

    def go(self, step: Step) -> None:
        """An undo or a redo, to which those must agree whose moves it concerns."""
        self._check_plays_any()
        after = self._outcome(step)
        moves = self._between(after)
        self._ask(
            self._others({seat for move in moves for seat in self._owners(move)}), step, after
        )

    def move_bot(self, answers: tuple[bool, ...] = ()) -> None:
        """Any device may set a bot going, but no bot overtakes a question."""
        if self.seating.question:
            return
        after = self.game.copy()
        try:
            self._bots().move(after, answers)
        except ConsentNeeded as asked:
            step = Step("bot", str(asked.action), answers)
            self.seating.question = Question(new_id(), None, step, [asked.seat])
        else:
            self._make(Step("bot"), after, None)

    def answer(self, question_id: str, *, agree: bool) -> None:
        """For all of this device's seats that are asked. The asker's no withdraws the question."""
        seating, question = self.seating, self.seating.question
        if question is None or question.id != question_id:
            raise Conflict("that question is no longer open")
        own = [seat for seat in seating.answered_by(self.device) if seat in question.waiting]
        if not own and (agree or question.asker != self.device):
            raise NotYours(f"this question is for {seating.names(question.waiting)}")
        question.waiting = [seat for seat in question.waiting if seat not in own]
        if question.asker is None:
            seating.question = None
            self.move_bot((*question.step.answers, agree))
        elif not agree:
            seating.question = None
            text = f"{seating.names(own)} did not agree." if own else "The question is withdrawn."
            seating.tell(text, self.device)
        elif not question.waiting:
            self._make(question.step, self._outcome(question.step), question.asker)

    def _ask(self, seats: list[int], step: Step, after: Game) -> None:
        """With nobody to ask, the step is made, and overtakes any question."""
        question = self.seating.question
        if not seats:
            self._make(step, after, self.device)
        elif question and question.asker != self.device:
            raise NotYours(f"{self.seating.names(question.waiting)} must first answer a question")
        else:
            self.seating.question = Question(new_id(), self.device, step, seats)

    def _outcome(self, step: Step) -> Game:
        after = self.game.copy()
        if step.kind == "redo":
            if not self.seating.redos:
                raise InputError("there is no move to bring back")
            after = replayed(self.seating.furthest)
            while len(after.actions) > self.seating.redos[-1]:
                after.undo()
        elif step.kind == "undo":
            self._bots().undo(after)
        else:
            after.apply(step.action)
        return after

    def _make(self, step: Step, after: Game, device: str | None) -> None:
        seating = self.seating
        if step.kind == "undo":
            if not seating.redos:
                seating.furthest = game_text(self.game)
            seating.redos.append(len(self.game.actions))
            seating.tell(f"Taken back: {_summary(self.game, self._between(after))}.", device or "")
        elif step.kind == "redo":
            seating.redos.pop()
        else:
            seating.furthest, seating.redos = "", []
            seating.movers = {n: by for n, by in seating.movers.items() if n <= self.game.last_id}
            if device:
                seating.movers |= {played.id: device for played in self._between(after)}
        self.game, seating.question = after, None

    def _between(self, other: Game) -> list[Played]:
        """The moves that only one of the two games has."""
        shorter, longer = sorted((self.game.history(), other.history()), key=len)
        return longer[len(shorter) :]

    def _owners(self, played: Played) -> list[int]:
        """Whom a move concerns, unless this device has made it, as a scorer makes everybody's."""
        mover = self.seating.movers.get(played.id)
        if isinstance(played.action, _ANYBODYS) and (seats := self.seating.held_by(mover)):
            return seats
        return [] if mover == self.device and self.seating.scorer == mover else [played.seat]

    def _others(self, seats: set[int]) -> list[int]:
        own = self.seating.answered_by(self.device)
        return [seat for seat in self.seating.people if seat in seats and seat not in own]

    def _bots(self) -> Seats:
        return Seats(self.seating.bots, self.game)

    def _check_plays(self, seat: int) -> None:
        if seat not in self.seating.played_by(self.device):
            name = self.seating.players[seat]
            raise NotYours(f"that is {name}'s move, and this device does not play that seat")

    def _check_plays_any(self) -> None:
        watches = self.seating.role(self.device) == "watch"
        if watches or (self.seating.people and not self.seating.played_by(self.device)):
            raise NotYours("this device plays no seat")

    def _displace(self, holder: str | None, what: str, take_over: bool) -> None:
        """A phone may be lost, so a role can be taken from one that is away. It then watches."""
        if holder is None:
            return
        if holder in self.present:
            raise NotYours(f"{what} is in use on another device; give it up there first")
        if not take_over:
            raise NotYours(f"{what} belongs to a device that is away, and may only be taken over")
        if len(self.seating.held_by(holder)) <= 1:
            self.seating.watchers.append(holder)
        self.seating.tell(f"{what} has gone to another device.", self.device)

    def _where(self, holder: str | None) -> str | None:
        if holder is None:
            return None
        if holder == self.device:
            return "here"
        return "elsewhere" if holder in self.present else "away"

    def _worded(self, question: Question) -> dict[str, Any]:
        step, seats = question.step, self.seating.held_by(question.asker)
        asker = self.seating.names(seats) if seats else None
        if step.kind in ("action", "bot"):
            action = read_action(step.action)
            request, reason = consent(
                self.game, action, asker if isinstance(action, _ANYBODYS) else None
            )
            svg = present(self.game, action).get("svg") if isinstance(action, a.Lay) else None
        else:
            verb = "take back" if step.kind == "undo" else "bring back"
            moves = _summary(self.game, self._between(self._outcome(step)))
            request = f"{asker or 'Another device'} would like to {verb} this: {moves}."
            reason, svg = "A move stays as it is unless its player agrees.", None
        return {
            "id": question.id,
            "waiting": question.waiting,
            "own": question.asker == self.device,
            "request": request,
            "reason": reason,
            "svg": svg,
        }


def _summary(game: Game, moves: list[Played]) -> str:
    lines = [line for move in moves for line in log_lines(move.after.latest_events, game.players)]
    first, *more = [line["text"] for line in lines] or ["the last move"]
    return f"{first}, and what followed" if more else first
