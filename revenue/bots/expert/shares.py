"""What each corporation's shares are worth to the bot, and so which to buy and which to sell."""

from collections.abc import Sequence

from revenue.bots.expert.choice import Hint
from revenue.bots.expert.forecast.ledger import Firm, Ledger
from revenue.bots.expert.forecast.playouts import Outlook
from revenue.game import market
from revenue.game.actions import TREASURY, Action, BuyShare, Pass, Sell
from revenue.game.presets import HOLDING_LIMIT
from revenue.text import short_name

_LATER = 50  # the percent by which the sets after the next count; a share can be changed then
_SWAP = 25  # what a change of shares must gain


class ShareAppraisal:
    """From the forecast of a game in which the bot does nothing special."""

    def __init__(self, ledger: Ledger, outlook: Outlook) -> None:
        self.ledger, self.me = ledger, ledger.me
        self.reserve = max(end.short for end in outlook.ends)
        self.room = ledger.certificate_room(self.me)
        self.soon: dict[str, int] = {}  # a share's dividends and rise in the next set
        self.total: dict[str, int] = {}  # and up to the end
        self.called: dict[str, int] = {}
        for firm in ledger.corporations():
            ends = [end.firms[firm.name] for end in outlook.ends]
            self.soon[firm.name] = sum(end.after_set for end in ends) // len(ends) - firm.price
            final = sum(end.dividends + end.price for end in ends)
            self.total[firm.name] = final // len(ends) - firm.price
            self.called[firm.name] = max(end.called for end in ends)
        later = [self.total[name] - self.soon[name] for name in self.soon]
        self._usual = sum(later) // max(len(later), 1)
        # While cash and not the certificate limit is what binds, a dear share crowds out others.
        tight = ledger.cash[self.me] < ledger.average_price * max(self.room, 1) and self.room > 0
        rates = sorted(100 * self.gain(f) // f.price for f in ledger.corporations() if f.floated)
        self._interest = max(0, rates[len(rates) // 2]) if rates and tight else 0

    def gain(self, firm: Firm) -> int:
        later = self.total[firm.name] - self.soon[firm.name] - self._usual
        return self.soon[firm.name] + later * _LATER // 100

    def merit(self, firm: Firm, held: int) -> int:
        """Of the `held`-th share. From the second on, the corporation can be left to the bot."""
        risk = 0
        if firm.owner != self.me and held >= 2 and self.called[firm.name]:
            taking = held > firm.held[firm.owner]
            risk = self.called[firm.name] // (1 if taking else 6)
        elif firm.owner == self.me and held <= max(_others(firm, self.me)):
            risk = -100  # it keeps the presidency
        return self.gain(firm) - firm.price * self._interest // 100 - risk

    def loss(self, sale: Sell) -> int:
        """What selling gives up: the shares' merit, and the fall of the price."""
        firm = self.ledger.firms[sale.corporation]
        held = firm.held[self.me]
        others = _others(firm, self.me)
        exposed = 2 * (held - sale.shares) - max(others) // 2 - sum(others) // (2 * len(others))
        merits = sum(self.merit(firm, held - sold) for sold in range(sale.shares))
        return merits + self.fall(sale) * exposed * 3 // 4

    def fall(self, sale: Sell) -> int:
        firm = self.ledger.firms[sale.corporation]
        return firm.price - market.price_at(self.ledger.rules, market.down(firm.cell, sale.shares))

    def spare(self, actions: Sequence[Action]) -> list[Sell]:
        """The largest block of each corporation that keeps the bot's presidencies, worst first."""
        blocks = {
            sale.corporation: sale
            for sale in actions
            if isinstance(sale, Sell) and not self.hands_over(sale)
        }
        return sorted(blocks.values(), key=lambda sale: self.loss(Sell(sale.corporation)))

    def hands_over(self, sale: Sell) -> bool:
        firm = self.ledger.firms[sale.corporation]
        kept = firm.held[self.me] - sale.shares
        return firm.owner == self.me and kept < max(_others(firm, self.me))

    def purchase_merit(self, firm: Firm, from_treasury: bool) -> int:
        # The price of a treasury share goes to the corporation, whoever runs it.
        funds = (12 if firm.owner == self.me else -2) * from_treasury
        scarce = 6 * (firm.treasury + firm.pool <= 2)
        return self.merit(firm, firm.held[self.me] + 1) + funds + scarce

    def describe(self, name: str) -> str:
        firm = self.ledger.firms[name]
        return (
            f"share of {short_name(name)}, at {firm.price}, should gain {self.soon[name]}"
            " in dividends and price in the next two operating rounds,"
            f" and {self.total[name]} by the end"
        )


def _others(firm: Firm, me: int) -> list[int]:
    return [count for seat, count in enumerate(firm.held) if seat != me]


def invest(
    appraisal: ShareAppraisal,
    actions: Sequence[Action],
    sold: frozenset[str],
    bought: frozenset[str],
) -> Hint:
    """`sold` and `bought` are the corporations that the bot has dealt in during this round."""
    ledger, me = appraisal.ledger, appraisal.me
    funds = ledger.cash[me] - appraisal.reserve
    wanted = [
        firm
        for firm in ledger.corporations()
        if (firm.treasury or firm.pool)
        and firm.held[me] < HOLDING_LIMIT
        and firm.name not in sold
        and (firm.floated or firm.owner == me or firm.treasury <= 6)
        and appraisal.gain(firm) > 0
    ]
    offers = {
        action: appraisal.purchase_merit(firm, action.source == TREASURY)
        for action in actions
        for firm in wanted
        if isinstance(action, BuyShare) and action.corporation == firm.name
        if firm.price <= funds
        or (firm.owner == me and action.source == TREASURY and appraisal.called[firm.name])
    }
    offers = {offer: merit for offer, merit in offers.items() if _pays(appraisal, offer)}
    if offers:
        best = max(offers, key=offers.__getitem__)
        text = f"A {appraisal.describe(best.corporation)}."
        others = [offer for offer in offers if offer.corporation != best.corporation]
        if others:
            second = max(others, key=offers.__getitem__).corporation
            text += f" The next best, {short_name(second)}, should gain {appraisal.soon[second]}"
            text += f" and {appraisal.total[second]}."
        return Hint(best, text)
    swaps = {
        (Sell(block.corporation), firm.name): appraisal.merit(firm, firm.held[me] + 1)
        - appraisal.loss(Sell(block.corporation))
        for block in appraisal.spare(actions)
        if block.corporation not in bought and Sell(block.corporation) in actions
        for firm in wanted
        if firm.name != block.corporation and appraisal.room >= 0
        if firm.price <= funds + ledger.firms[block.corporation].price
    }
    if swaps and max(swaps.values()) > _SWAP:
        sale, name = max(swaps, key=swaps.__getitem__)
        return Hint(sale, _swap_text(appraisal, sale, name))
    text = f"You have {ledger.cash[me]} in cash and room for {max(appraisal.room, 0)} more"
    text += " certificates, and no purchase or change of shares would pay."
    if appraisal.reserve:
        text += f" About {appraisal.reserve} may be needed for a forced train purchase."
    return Hint(Pass(), text)


def _swap_text(appraisal: ShareAppraisal, sale: Sell, wanted: str) -> str:
    firm = appraisal.ledger.firms[sale.corporation]
    text = f"That makes way for {short_name(wanted)}. A {appraisal.describe(wanted)}."
    text += f" A {appraisal.describe(firm.name)}."
    if firm.owner == appraisal.me:
        return text
    if firm.held[appraisal.me] >= 2 and (called := appraisal.called[firm.name]):
        text += f" {short_name(firm.name)} could be left to you, and may need {called} for a train."
    if fall := appraisal.fall(sale):
        text += f" The sale also takes {fall} off each of the rivals' shares."
    return text


def _pays(appraisal: ShareAppraisal, purchase: BuyShare) -> bool:
    firm = appraisal.ledger.firms[purchase.corporation]
    taking = firm.owner != appraisal.me and firm.held[appraisal.me] >= firm.held[firm.owner]
    return appraisal.total[firm.name] > taking * appraisal.called[firm.name]
