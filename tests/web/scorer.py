"""Keeps the score of a recorded game on the table's screen, as someone at that table would."""

from itertools import groupby

from revenue import Game
from revenue.game import actions as a
from revenue.game.captions import DIVIDEND_LABELS, caption


def kept_from(game, start):
    """The game as a table that keeps its score, from the start of a round or a turn."""
    return Game.from_table(game.at(start).to_table(), options=["keep_score"])


class Scorer:
    def __init__(self, player):
        self.player = player
        self.plain_turns = []  # the gestures of each operating turn that buys nothing

    def keep(self, game, start, until=None):
        """Enter the moves of `game` from the start of one round to that of another."""
        first, last = game.at(start).next_id, game.at(until).last_id if until else game.last_id
        moves = [(game.at(p.id), p.action) for p in game.history() if first <= p.id <= last]
        for (_, company), turn in groupby(moves, lambda m: (m[0].round.name, m[0].operating)):
            if company:
                self._operate(list(turn))
            else:
                for before, action in turn:
                    self._enter(before, action, self.player.panel)
        return len(moves)

    def _operate(self, turn):
        player, start = self.player, self.player.gestures
        ending, buys = player.panel.locator(".ending.primary"), False
        for before, action in turn:
            if isinstance(action, a.Dividend):
                ending = player.panel.locator(".ending", has_text=DIVIDEND_LABELS[action.kind])
            elif not isinstance(action, a.Pass | a.RunTrains):
                buys |= not isinstance(action, a.Lay | a.PlaceToken)
                self._enter(before, action, player.sheet)
        player.touch_on(ending)
        if not buys:
            self.plain_turns.append(player.gestures - start)

    def _enter(self, before, action, place):
        player, told = self.player, caption(before, action)
        if isinstance(action, a.Lay):
            player.lay(action.hex, action.laid)
        elif isinstance(action, a.PlaceToken):
            tokens = [
                move
                for move in before.legal_actions()
                if isinstance(move, a.PlaceToken) and move.hex == action.hex
            ]
            player.tap(action.hex)
            index = tokens.index(action) if len(tokens) > 1 else 0
            player.touch_on(player.sheet.get_by_role("button", name="Place a token").nth(index))
        elif told.group == "Buy from the bank":
            player.touch_on(player.panel.get_by_role("button", name=f"Buy {told.label}"))
        elif not told.group or told.group == "Discard":
            player.press(told.label)
        elif before.operating:
            player.press(f"{told.group}…")
            self._choose(told, action, place)
        else:
            self._choose(told, action, place.locator(f'.group[data-key="{told.group}"]'))

    def _choose(self, told, action, group):
        player, own_shares = self.player, isinstance(action, a.Issue | a.Redeem)
        if told.subject and group.locator("select").count():
            if group.locator("select").input_value() != told.subject:
                player.choose(told.group, told.subject)
        elif told.subject:
            chip = group.get_by_role("button", name=told.subject, exact=True)
            if chip.get_attribute("aria-pressed") == "false":
                player.touch_on(chip)
        if not group.get_by_label("Price", exact=True).count():
            # What a corporation's own shares bring depends on the dividend that is still to come.
            label = told.label.partition(" for ")[0] if own_shares else told.label
            exact = not (told.detail or own_shares)
            player.touch_on(group.get_by_role("button", name=label, exact=exact))
            return
        field = group.get_by_label("Price", exact=True)
        if field.input_value() != str(action.price):
            field.fill(str(action.price))
            player.gestures += 1 + len(str(action.price))  # a tap on the field, and each digit
        player.touch_on(group.get_by_role("button", name="Buy", exact=True))
