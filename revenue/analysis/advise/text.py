"""Advice as a player reads it."""

from revenue.analysis.advise.advice import Advice, Option, TrainOffer
from revenue.board.hexes import place_label
from revenue.board.rules import company_label
from revenue.game.actions import train_label
from revenue.tables import table_text

_ALTERNATIVES = 3  # named under an option; the JSON has them all


def advice_text(advice: Advice) -> str:
    cash = "" if advice.cash is None else f" and has {advice.cash} in cash"
    parts = [f"{_earns(advice)}{cash}."]
    if advice.options:
        parts.append(_table([_option_row(option) for option in advice.options], "Build"))
        shown = sum(1 + len(option.equivalents) for option in advice.options)
        parts.append(f"These rows cover {shown} of {advice.tried} legal options.")
    else:
        when = "" if advice.cash is None else " in what is left of its turn"
        parts.append(f"It can lay no tile and place no token{when}.")
    if advice.trains:
        parts.append(_table([_train_row(offer, advice) for offer in advice.trains], "Buy"))
    if not advice.optimal or not all(offer.optimal for offer in advice.trains):
        cause = "Interrupted" if advice.interrupted else "Time ran out"
        parts.append(
            f"{cause}: {advice.unproved} of {advice.tried} options are unproved, "
            "and a revenue marked >= may be higher."
        )
    return "\n\n".join(parts)


def advice_line(advice: Advice) -> str:
    """Only the best option, for a list of cases."""
    if not advice.options:
        return f"{_earns(advice)}, and can build nothing"
    best = advice.options[0]
    cost = f" at a cost of {best.cost}" if best.cost else ""
    proof = "" if advice.optimal else " (not proved best)"
    return f"{_earns(advice)}; {best.revenue} after {_moves(best)}{cost}{proof}"


def _earns(advice: Advice) -> str:
    name = company_label(advice.company)
    return f"{name[0].upper()}{name[1:]} earns {advice.base} as it stands"


def _table(rows: list[tuple[str, Option | TrainOffer, list[str]]], title: str) -> str:
    """The figures in columns, with each row's remarks on lines of their own below it."""
    cells = [
        {
            title: text,
            "Revenue": item.revenue if item.optimal else f">={item.revenue}",
            "Gain": f"{item.gain:+}",
            "Cost": item.cost,
        }
        for text, item, _ in rows
    ]
    header, rule, *lines = table_text(cells, list(cells[0])).split("\n")
    body = (
        "\n    ".join([line, *remarks]) for line, (_, _, remarks) in zip(lines, rows, strict=True)
    )
    return "\n".join([header, rule, *body])


def _moves(option: Option) -> str:
    moves = [f"{laid} on {place_label(hex_id)}" for hex_id, laid in option.tiles.items()]
    if option.token is not None:
        hex_id = option.token.partition("-")[0]
        moves.append(f"token in {place_label(hex_id).replace(hex_id, option.token)}")
    return ", then ".join(moves)


def _option_row(option: Option) -> tuple[str, Option, list[str]]:
    remarks = [f"the owner of minor {minor} must agree" for minor in option.consent]
    if option.rivals is None:
        remarks.append("rivals: not worked out in time")
    elif option.rivals:
        changes = (f"{company_label(name)} {change:+}" for name, change in option.rivals.items())
        remarks.append(f"rivals: {', '.join(changes)}")
    if option.equivalents:
        named = [" + ".join(other.actions) for other in option.equivalents[:_ALTERNATIVES]]
        more = len(option.equivalents) - len(named)
        remarks.append(f"as good: {'; '.join(named)}" + (f"; {more} more" if more else ""))
    return _moves(option), option, remarks


def _train_row(offer: TrainOffer, advice: Advice) -> tuple[str, TrainOffer, list[str]]:
    remarks = [f"not now: {offer.obstacle}"] if offer.obstacle else []
    if offer.phase != advice.position.phase:
        remarks.append(
            f"starts phase {offer.phase}, and the trains are then {', '.join(offer.trains)}"
        )
    return train_label(offer.train), offer, remarks
