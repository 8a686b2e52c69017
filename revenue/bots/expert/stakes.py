"""What a company's run is worth to the expert, by its shares and by who stands in its way."""

from collections.abc import Iterable, Sequence

from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import PHASES, PULLMAN, longest_first
from revenue.building.earnings import board_of, word
from revenue.forecasting.comparing import Trial
from revenue.game.actions import a_train
from revenue.game.depot import list_price
from revenue.game.game import Game
from revenue.game.views import CompanyView, CorporationView
from revenue.routes.variations import Pricer, Variation
from revenue.text import and_text

_PLAYOUTS = 24
# The percent of the rivals' gain that counts as the bot's loss. Early on, track that helps a rival
# may yet come to help the bot.
_EARLY_RIVALRY, _RIVALRY = 60, 100


class Stakes:
    """Of the acting player, from a short forecast."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, played = game, Trial(game, seed).standing
        played.play(_PLAYOUTS)
        self.seat, self.rounds_left = played.seat, sorted(played.rounds)[_PLAYOUTS // 2]
        rivals = [p.seat for p in game.seats if p.seat != self.seat and not p.bankrupt]
        ends = list(zip(*played.worths, strict=True))
        best = [max(rivals, key=worths.__getitem__) for worths in ends] + rivals
        rivalry = _RIVALRY if PHASES[game.phase].late else _EARLY_RIVALRY
        # A rival counts by how often they end as the best one.
        self._weights = [-rivalry * best.count(p.seat) // len(best) for p in game.seats]
        self._weights[self.seat] = 100

    def of(self, company: CompanyView) -> int:
        """The percent of its revenue that the bot gains on its best rival."""
        president = self._weights[company.president.seat]
        if not isinstance(company, CorporationView):
            return president * 75 // 100  # half is paid, and the rest is half as good
        held = sum(n * weight for n, weight in zip(company.holdings, self._weights, strict=True))
        return (2 * held + company.treasury_shares * president) // 20

    def effects(self, builder: str, variations: Sequence[Variation]) -> list[dict[str, int]]:
        """For each change to the board, what it adds to each other company's run."""
        position = self.game.position()
        board, pricer = board_of(position), Pricer(position, builder)
        effects: list[dict[str, int]] = [{} for _ in variations]
        places = [{move[0] for move in (*each.tiles, *each.tokens)} for each in variations]
        for name, company in self.game.companies.items():
            if name == builder or not company.tokens or not word(company.trains).rstrip(PULLMAN):
                continue
            near = {*board.reach(name).entries, *(city.hex for city in company.tokens)}
            touched = [index for index, hexes in enumerate(places) if not near.isdisjoint(hexes)]
            if touched:
                base = board.revenue(name, word(company.trains))
                prices = pricer.prices([variations[i]._replace(runner=name) for i in touched])
                for index, price in zip(touched, prices, strict=True):
                    if price.revenue != base:
                        effects[index][name] = price.revenue - base
        return effects

    def worth(self, effect: dict[str, int]) -> int:
        """To the bot, in 1/100 a turn."""
        return sum(self.of(self.game.company(name)) * change for name, change in effect.items())


def later_trains(game: Game, company: CompanyView) -> tuple[str, ...]:
    """Those that the company is likely to run in its next turns."""
    new, trains = game.bank.next_train, company.trains
    engines = [train for train in trains if train != PULLMAN]
    if not isinstance(company, CorporationView):
        rich = (
            company.cash >= list_price(new) - 40
            and company.train_room > 0
            and new not in PERMANENT_TRAINS
        )
        return longest_first((*engines[:1], new)) if rich or not engines else trains
    lasts = not PERMANENT_TRAINS.isdisjoint(engines)
    if lasts and (company.cash < list_price(new) or len(engines) > 1):
        return trains
    kept = [train for train in engines[:1] if train != PHASES[new].rusts and train != "2"]
    return longest_first((max(new, "4"), *kept, *(train for train in trains if train == PULLMAN)))


def trains_text(trains: Iterable[str]) -> str:
    return and_text(map(a_train, longest_first(trains))) or "no train"
