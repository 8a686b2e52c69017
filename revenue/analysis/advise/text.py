"""Advice as a player reads it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from revenue.analysis.plan.text import city_label, moves_text
from revenue.board.rules import company_label
from revenue.game.actions import a_train, train_label
from revenue.game.notation import action_text
from revenue.text import capital, printable, short_name
from revenue.text.columns import Row, columns_text

if TYPE_CHECKING:
    from revenue.analysis.advise import options
    from revenue.analysis.plan.found import Plan

_ALTERNATIVES = 3  # named under an option; the JSON has them all
_DIVIDENDS = {"payout": "Pay out", "half": "Pay half of", "withhold": "Withhold"}

_Remarked = tuple[Row, Sequence[str]]


def advice_text(advice: options.Advice) -> str:
    return "\n\n".join(_turn(advice) if advice.company else _between_rounds(advice))


def advice_line(advice: options.Advice) -> str:
    """Only the best option, for a list of cases."""
    if not advice.company:
        return "no company is operating"
    if not advice.options:
        return f"{_earns(advice)}, and can build nothing"
    best = advice.options[0]
    cost = f" at a cost of {best.cost}" if best.cost else ""
    later = (
        f", {best.expected_gain:+} for {_listed(advice.expected_trains)}" if _buys(advice) else ""
    )
    proof = "" if advice.optimal else " (not proved best)"
    moves = moves_text(best.tiles, best.token)
    return f"{_earns(advice)}; {best.revenue} after {moves}{cost}{later}{proof}"


def _turn(advice: options.Advice) -> Iterator[str]:
    cash = "" if advice.cash is None else f" and has {advice.cash} in cash"
    yield "\n".join([f"{_earns(advice)}{cash}.", *_outlook(advice)])
    if advice.options:
        yield _table([_option_row(option, advice) for option in advice.options])
        shown = sum(1 + len(option.equivalents) for option in advice.options)
        yield f"These rows cover {shown} of {advice.tried} legal options."
    else:
        when = "" if advice.cash is None else " in what is left of its turn"
        yield f"It can lay no tile and place no token{when}."
    after = "After the first row's build:\n" if advice.options else ""
    if advice.dividends:
        yield after + _table([_dividend_row(option) for option in advice.dividends])
    # A train that would only take the place of its like is no news.
    if rows := [_train_row(t, advice) for t in advice.trains if t.train not in t.discards]:
        yield ("" if advice.dividends else after) + _table(rows)
    if not advice.optimal or not all(offer.optimal for offer in advice.trains):
        cause = "Interrupted" if advice.interrupted else "Time ran out"
        yield (
            f"{cause}: {advice.unproved} of {advice.tried} options are unproved, "
            "and a revenue marked >= may be higher."
        )


def _between_rounds(advice: options.Advice) -> Iterator[str]:
    if advice.minors:
        yield f"What each minor is worth, and the most that {_player(advice)} should bid:"
        yield _table([_minor_row(option) for option in advice.minors], left=2)
    if advice.shares:
        yield f"The corporations, for {_player(advice)}:"
        yield _table([_share_row(option) for option in advice.shares], left=3)
    if advice.mergers:
        yield "What each merger does for the corporation:"
        yield _table([_merger_row(option) for option in advice.mergers], left=3)
    if advice.homes:
        yield "Where a new corporation could start:"
        yield _table([_home_row(option) for option in advice.homes], left=2)
    if not (advice.minors or advice.shares or advice.mergers or advice.homes):
        yield "There is nothing to weigh now. Name a company for advice on its next turn."
    if advice.assumptions:
        yield "\n".join(advice.assumptions)


def _player(advice: options.Advice) -> str:
    return printable(str(advice.player))


def _earns(advice: options.Advice) -> str:
    return f"{capital(company_label(advice.company))} earns {advice.base} as it stands"


def _buys(advice: options.Advice) -> bool:
    owned = advice.position.companies[advice.company].trains
    return sorted(advice.expected_trains) != sorted(owned)


def _outlook(advice: options.Advice) -> Iterator[str]:
    if _buys(advice) and advice.options:
        later = advice.expected_phase != advice.position.phase
        phase = f" in phase {advice.expected_phase}" if later else ""
        yield (
            f"It is likely to run {_listed(advice.expected_trains)} next turn{phase}, for "
            f"{advice.expected_base} on today's track. Options are ranked by what they add."
        )
    owned = advice.position.companies[advice.company].trains
    yield from (_rusting_text(each, owned) for each in advice.rusting)


def _rusting_text(rusting: options.Rusting, owned: Sequence[str]) -> str:
    count = owned.count(rusting.train)
    its = f"Its {train_label(rusting.train)}{'s rust' if count > 1 else ' rusts'}"
    when = {
        None: "",
        0: ", which is the next on sale",
        1: ", after 1 more new train",
    }.get(rusting.sales_before, f", after {rusting.sales_before} more new trains")
    left = f"What is left earns {rusting.revenue}" if rusting.revenue else "It then earns nothing"
    return f"{its} with the first {train_label(rusting.by)}{when}. {left}."


def _listed(trains: Sequence[str]) -> str:
    return "+".join(trains) or "none"


def _table(rows: list[_Remarked], left: int = 1) -> str:
    """The figures in columns, with each row's remarks on lines of their own below it."""
    cells = [row for row, _ in rows]
    header, rule, *lines = columns_text(cells, list(cells[0]), left).split("\n")
    body = ("\n    ".join([line, *row[1]]) for line, row in zip(lines, rows, strict=True))
    return "\n".join([header, rule, *body])


def _figures(item: options.Option | options.TrainOffer) -> Row:
    revenue = item.revenue if item.optimal else f">={item.revenue}"
    return {"Revenue": revenue, "Gain": f"{item.gain:+}"}


def _option_row(option: options.Option, advice: options.Advice) -> _Remarked:
    row = {"Build": moves_text(option.tiles, option.token), **_figures(option)}
    if _buys(advice):
        row[f"For {_listed(advice.expected_trains)}"] = f"{option.expected_gain:+}"
    remarks = [f"the owner of {company_label(minor)} must agree" for minor in option.consent]
    if option.shortfall and _buys(advice):
        remarks.append(f"leaves it {option.shortfall} short of the expected trains")
    if option.later_gain:
        remarks.append(f"the next turn can add {option.later_gain}")
    if option.rivals is None:
        remarks.append("rivals: not worked out in time")
    elif option.rivals:
        changes = (f"{company_label(name)} {change:+}" for name, change in option.rivals.items())
        remarks.append(f"rivals: {', '.join(changes)}")
    if option.equivalents:
        named = [
            " + ".join(map(action_text, other.actions))
            for other in option.equivalents[:_ALTERNATIVES]
        ]
        more = len(option.equivalents) - len(named)
        remarks.append(f"as good now: {'; '.join(named)}" + (f"; {more} more" if more else ""))
    return {**row, "Cost": option.cost}, remarks


def _train_row(offer: options.TrainOffer, advice: options.Advice) -> _Remarked:
    row = {"Buy": train_label(offer.train), **_figures(offer), "Cost": offer.cost}
    remarks = [f"not now: {offer.obstacle}"] if offer.obstacle else []
    events = [f"starts phase {offer.phase}"] if offer.phase != advice.position.phase else []
    events += [f"rusts its {train_label(train)}" for train in dict.fromkeys(offer.rusts)]
    if offer.discards:
        events.append(f"it must give up {' and '.join(map(a_train, offer.discards))}")
    if events:
        remarks.append(f"{', '.join(events)}, and the trains are then {', '.join(offer.trains)}")
    return row, [*remarks, *rival_losses(offer)]


def rival_losses(offer: options.TrainOffer) -> list[str]:
    """A line for each president's companies."""
    lines = []
    for player in dict.fromkeys(loss.player for loss in offer.rivals):
        losses = [loss for loss in offer.rivals if loss.player == player]
        who = "the others" if player is None else f"{printable(player)}'s companies"
        told = "; ".join(map(_loss_text, losses))
        lines.append(f"{who} {sum(loss.gain for loss in losses):+} a run: {told}")
    return lines


def _loss_text(loss: options.RivalLoss) -> str:
    lost = a_train(loss.loses[0]) if len(loss.loses) == 1 else _listed(loss.loses)
    events = [f"loses {lost}"] if loss.loses else []
    if loss.over_limit:
        events.append(f"must discard {loss.over_limit}")
    if not loss.trains:
        events.append("has no train")
    return f"{company_label(loss.company)} {' and '.join(events)} ({loss.gain:+})"


def _share_row(option: options.ShareOption) -> _Remarked:
    row = {
        "Corporation": short_name(option.corporation),
        "President": option.president,
        "Trains": _listed(option.trains),
        "Price": option.price,
        "Run": option.revenue if option.optimal else f">={option.revenue}",
        "A share": option.per_share,
        "Treasury": f"{10 * option.treasury_shares}%",
        "Pool": f"{10 * option.pool_shares}%",
        "Yours": f"{10 * option.held}%",
    }
    return row, share_remarks(option)


def share_remarks(option: options.ShareOption) -> list[str]:
    remarks = [] if option.floated else ["It has not floated, so it does not run yet."]
    remarks += [_rusting_text(each, option.trains) for each in option.rusting]
    if option.next_train is None:
        remarks.append(f"It has {option.cash}, and is full of trains that never rust.")
    else:
        means = f"lacks {option.lacking} for" if option.lacking else "can pay for"
        remarks.append(f"It has {option.cash}, and {means} {a_train(option.next_train)}.")
    president = printable(option.president)
    if option.could_leave_it:
        remarks.append(f"{president} could leave it to you.")
    elif option.could_leave_it_if_you_buy:
        remarks.append(f"If you buy a share, {president} could leave it to you.")
    elif option.heir is not None:
        remarks.append(f"{president} could leave it to {printable(option.heir)}.")
    return remarks


def _dividend_row(option: options.DividendOption) -> _Remarked:
    row = {
        "Dividend": f"{_DIVIDENDS[option.kind]} {option.revenue}",
        "A share": option.per_share,
        "Price": f"{option.price} ({option.price_change:+})",
        "Cash": option.cash,
    }
    if option.next_train:
        lacking = f"{option.lacking} short" if option.lacking else "can pay"
        row[train_label(option.next_train)] = lacking
    paid = [
        f"{name} +{amount} (has {option.player_cash[name]})"
        for name, amount in option.players.items()
        if amount
    ]
    return row, [", ".join(paid)] if paid else []


def _merger_row(option: options.MergerOption) -> _Remarked:
    what = f"{company_label(option.minor)} into" if option.minor else "the minor's city for"
    row = {
        "Merger": f"{what} {short_name(option.corporation)}",
        "Player": option.player,
        "Trains": _listed(option.trains),
        "Revenue": option.revenue,
        "Gain": f"{option.gain:+}",
        "Cash": f"{option.cash} ({option.cash_gain:+})",
    }
    remarks = []
    if option.token:
        without = option.revenue - option.token_gain
        remarks.append(f"with a token in {city_label(option.token)}; {without} without it")
    if option.minor and option.share != "treasury":
        share = "a share from the pool" if option.share else "no share"
        remarks.append(f"its owner gets {share}, and the corporation neither cash, trains nor city")
    if option.discards:
        remarks.append(f"it must give up {' and '.join(map(a_train, option.discards))}")
    if option.expected_trains != option.trains:
        trains = _listed(option.expected_trains)
        remarks.append(
            f"once it has bought trains ({trains}), the gain is {option.expected_gain:+}"
        )
    return row, remarks


def _home_row(option: options.HomeOption) -> _Remarked:
    row = {
        "Home": city_label(option.city),
        "Trains": _listed(option.expected_trains),
        "Today": option.expected_revenue,
        **_revenues(option.plan),
    }
    if option.minor is None:
        return row, _steps(option.plan)
    trains = f"the trains {_listed(option.trains)}, which earn {option.revenue}"
    if len(option.trains) == 1:
        trains = f"{a_train(option.trains[0])}, which earns {option.revenue}"
    brings = f"brings {option.cash} and {trains if option.trains else 'no train'}"
    return row, [f"{company_label(option.minor)} {brings}", *_steps(option.plan)]


def _minor_row(option: options.MinorOption) -> _Remarked:
    row = {"Minor": company_label(option.minor), "Home": city_label(option.city)}
    row["Worth"] = f"about {option.estimated_worth}"
    row["Bid up to"] = "" if option.most_to_bid is None else str(option.most_to_bid)
    sale = ["on sale now"] if option.on_sale else []
    if option.owner is not None:
        sale.append(f"sold to {option.owner}")
    return {**row, **_revenues(option.plan)}, ["; ".join([*sale, *_steps(option.plan)])]


def _revenues(plan: Plan) -> Row:
    turns = {f"Turn {number}": turn.revenue for number, turn in enumerate(plan.turns, 1)}
    return turns | {"Total": plan.total}


def _steps(plan: Plan) -> list[str]:
    steps = [
        f"turn {number}: {moves_text(turn.tiles, turn.token)}"
        + (f" for {turn.cost}" if turn.cost else "")
        for number, turn in enumerate(plan.turns, 1)
        if turn.actions
    ]
    return ["; ".join(steps)] if steps else []
