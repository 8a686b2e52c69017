"""`18eu watch`."""

import time
from threading import Event

import click

from revenue.analysis.briefing import brief, clicks_text
from revenue.commands import options, output
from revenue.errors import InputError, within
from revenue.game.game import Game
from revenue.site.following import GIVE_UP_SECONDS, POLL_SECONDS, watch
from revenue.site.links import read_link
from revenue.text import printable


@click.command("watch")
@click.argument("link")
@options.time_limit_option
@options.json_option
def watch_command(link: str, time_limit: float, as_json: bool) -> None:
    """Follow a game on 18xx.games, and print the turn's best run whenever it has moved.

    The site is asked once in 10 seconds, and less often while nothing moves. It stops when the
    game ends, after 6 hours without a move, or at Ctrl-C. With --json, each change is one line.

    \b
    Example:
      18eu watch https://18xx.games/game/12345
    """
    with within(printable(link)):
        if read_link(link).action is not None:
            output.warn(["watch follows the game as it is now, so ?action= is left out"])
    earlier: Game | None = None
    gave_up = Event()
    for game in watch(link, on_error=_tell_trouble, on_quiet=gave_up.set):
        told = earlier.warnings() if earlier else []
        output.warn([text for text in game.warnings() if text not in told], printable(link))
        undone = earlier is not None and game.actions[: len(earlier.actions)] != earlier.actions
        if as_json:
            facts = {"action": game.last_id, "undone": undone, "finished": game.finished}
            output.say_json(facts | brief(game, time_limit=time_limit).to_dict(), game.warnings())
        else:
            output.say(_news(game, undone, time_limit, first=earlier is None))
        earlier = game
    if gave_up.is_set():
        hours = GIVE_UP_SECONDS // 3600
        output.complain(f"No move has been seen for {hours} hours. Run watch again to go on.")
    elif not as_json and earlier is not None and not earlier.finished:
        output.say("The site says that the game is over.")


def _tell_trouble(error: InputError, seconds: float) -> None:
    output.warn([f"{error} (next try in {seconds:g} s)"])


def _news(game: Game, undone: bool, time_limit: float, *, first: bool) -> str:
    briefing = brief(game, time_limit=time_limit)
    change = "A move was undone; back at" if undone else "After"
    lines = [] if first else [f"[{time.strftime('%H:%M:%S')}] {change} action {game.last_id}"]
    lines.append(briefing.headline)
    if briefing.result is not None and briefing.clicks:
        lines += [str(briefing.result), clicks_text(briefing.clicks)]
    if game.finished:
        ranked = sorted(game.result().items(), key=lambda item: -item[1])
        return "\n".join([*lines, *(f"  {printable(name)}: {worth}" for name, worth in ranked)])
    if first:
        lines.append(f"Looking for moves every {POLL_SECONDS} s, then less often; Ctrl-C stops.")
    return "\n".join([*lines, ""])
