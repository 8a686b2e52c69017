"""What an option does to the other companies, with no solve whose answer is already known."""

from collections import deque
from collections.abc import Sequence
from time import perf_counter

from revenue.analysis.advise.trains import engines
from revenue.analysis.plan.changes import ANY_SIDE
from revenue.analysis.plan.drafts import Builder, Draft
from revenue.board.hexes import HEXES, Token, opposite
from revenue.board.position import Position
from revenue.board.tiles import turned
from revenue.game import reach
from revenue.routes.variations import Pricer, Variation

_Question = tuple[str, int, Token | None]  # a rival, the key of the lays, and a city that is filled


class Rivals:
    def __init__(self, builder: Builder, pricer: Pricer) -> None:
        self.builder, self.pricer = builder, pricer
        position = builder.brief.position
        self._holders = position.holders()
        self._ranges = {
            name: _range(position, name, int(trains[0]), self._holders)
            for name, company in position.companies.items()
            if name != builder.company and (trains := engines(company.trains))
        }
        self._near: dict[object, list[str]] = {}
        self._known: dict[_Question, int] = {}

    def effects(self, drafts: Sequence[Draft]) -> list[dict[str, int] | None]:
        """For each option the change in each rival's best revenue; None if time ran out."""
        asked: dict[_Question, Variation] = {}
        questions = [self._questions(draft, asked) for draft in drafts]
        if asked and perf_counter() < self.pricer.deadline:
            prices = zip(asked, self.pricer.prices(asked.values()), strict=True)
            self._known.update((key, price.revenue) for key, price in prices if price.optimal)
        return [self._changes(each) for each in questions]

    def _questions(self, draft: Draft, asked: dict[_Question, Variation]) -> list[_Question]:
        """Those whose answers may differ from today's. The new ones are added to `asked`."""
        laid = draft.parent if draft.tokens and draft.parent else draft
        near = self._near_to(laid) if laid.key else []
        filled = draft.tokens[0] if draft.tokens and self._fills(laid, draft.tokens[0]) else None
        questions = []
        for name in near if filled is None else self._ranges:
            # Another's token matters only where it fills a city that the rival could pass.
            blocked = (
                filled if filled and (name in near or filled.hex in self._ranges[name]) else None
            )
            if blocked is None and name not in near:
                continue
            questions.append(question := (name, laid.key if name in near else 0, blocked))
            if question not in self._known and question not in asked:
                tokens = draft.tokens if blocked else ()
                asked[question] = Variation(draft.tiles, tokens, runner=name)
            if (name, 0, None) not in self._known:
                asked[name, 0, None] = Variation(runner=name)
        return questions

    def _changes(self, questions: list[_Question]) -> dict[str, int] | None:
        changes = {}
        for question in questions:
            before, after = self._known.get((question[0], 0, None)), self._known.get(question)
            if before is None or after is None:
                return None
            if after != before:
                changes[question[0]] = after - before
        return changes

    def _near_to(self, draft: Draft) -> list[str]:
        """The rivals with a train that could come to one of the new tiles."""
        if draft.tiles not in self._near:
            lays = [
                (hex_id, sum(1 << side for centre in turned(laid) for side in centre.sides))
                for hex_id, laid in draft.tiles
            ]
            self._near[draft.tiles] = [
                name
                for name, entries in self._ranges.items()
                if any(entries.get(hex_id, 0) & sides for hex_id, sides in lays)
            ]
        return self._near[draft.tiles]

    def _fills(self, draft: Draft, city: Token) -> bool:
        position, holders = self.builder.brief.position, self._holders
        if any(hex_id == city.hex for hex_id, _ in draft.tiles):
            position = self.builder.position(draft)
            holders = position.holders()
        return len(holders.get(city, ())) + 1 >= position.centres(city.hex)[city.city].slots


def _range(
    position: Position, company: str, length: int, holders: dict[Token, list[str]]
) -> dict[str, int]:
    """The hexes that a train of this length can come to, each with the sides it may come by.

    Every route holds a token, and counts no more cities than its train's number. So it meets its
    first piece of new track within that many cities of a token, on track that is there today.
    """
    tiles, own = position.tiles, position.companies[company].tokens
    entries = {city.hex: ANY_SIDE for city in own}
    counted: dict[tuple[str, int], int] = dict.fromkeys(own, 1)
    queue: deque[tuple[str, int]] = deque(own)
    while queue:
        hex_id, index = node = queue.popleft()
        for side in position.centres(hex_id)[index].sides:
            if (other := HEXES[hex_id].neighbours[side]) is None:
                continue
            kind, entry = HEXES[other].kind, opposite(side)
            count = counted[node] + (kind in ("city", "offboard"))
            if count > length:
                continue
            entries[other] = entries.get(other, 0) | 1 << entry
            centre = reach.centres_by_side(other, tiles.get(other)).get(entry)
            if centre is None or counted.get((other, centre), length + 1) <= count:
                continue
            counted[other, centre] = count
            stop = position.centres(other)[centre]
            full = kind == "city" and len(holders.get(Token(other, centre), ())) >= stop.slots
            if not full and (stop.through or kind not in ("offboard", "port")):
                (queue.appendleft if count == counted[node] else queue.append)((other, centre))
    return entries
