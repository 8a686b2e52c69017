"""`18eu serve`."""

from contextlib import suppress
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from revenue.commands import options, output
from revenue.errors import InputError

if TYPE_CHECKING:
    from revenue.web.api.documents import Opened

_EXTRA = ("starlette", "uvicorn", "psutil", "segno")


@click.command("serve")
@click.argument("file", type=options.PATH, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8018,
    show_default=True,
    metavar="P",
    help="The port to listen on; 0 is any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The address to listen on. 0.0.0.0 lets in a phone that has the printed link.",
)
@click.option(
    "--new-link",
    is_flag=True,
    help="Free the seats of a saved game, and shut out the devices that have its earlier link.",
)
def serve_command(file: str | None, port: int, host: str, new_link: bool) -> None:
    """Open the map as a page for a laptop or a phone.

    The page has a calculator, a run checker, advice, a review of games and hot-seat play, and
    works offline. FILE is a position, an 18xx.games export, or a saved game, to which every move
    is then saved. In a saved game, each player's phone can take a seat.

    \b
    Examples:
      18eu serve example:late
      18eu serve game.json --host 0.0.0.0
    """
    if not all(map(find_spec, _EXTRA)):
        raise InputError(f"the page needs the extra 'web': pip install {' '.join(_EXTRA)}")
    from revenue.text import in_use
    from revenue.web.server.listening import build_server, listen

    opened = None if file is None else _open(file, new_link)
    listener = listen(host, port, opened.key if opened else None)
    with listener.socket:
        server = build_server(listener, opened)
        ending = "#labels=box" if in_use() == "box" else ""
        output.say("\n".join(f"The page is at {link}{ending}" for link in listener.links()))
        for link in listener.network_links()[:1]:
            _show_code(f"{link}{ending}")
        if listener.key:
            output.say("Anyone on this network who has the link can use the page.")
        output.say("Ctrl-C stops it.")
        with suppress(KeyboardInterrupt):
            server.run([listener.socket])


def _show_code(link: str) -> None:
    import segno

    code = StringIO()
    segno.make_qr(link, error="L").terminal(code, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # a terminal without block characters has the link alone
        for line in code.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")  # on any theme, as a camera expects it
        output.say(f"Scan the code with a phone to open {link}")


def _open(file: str, new_link: bool) -> "Opened":
    from revenue.formats.inputs import read_source
    from revenue.storage.filekinds import SAVED_GAME, kind_of
    from revenue.web.api.documents import Opened
    from revenue.web.api.served.game_file import ServedGame

    source, path = read_source(file), Path(file)
    if file == "-" or not path.is_file():
        return Opened(path.name, source.content())
    if source.game is not None and kind_of(source.record) is SAVED_GAME:
        return ServedGame(path, _seating_file(path), anew=new_link)
    return Opened(path.name, source.content(), path)


def _seating_file(game: Path) -> Path:
    """Not beside the game, whose folder may be shared, since the link's key is in it."""
    from hashlib import sha256

    from platformdirs import user_state_path

    name = sha256(bytes(game.resolve())).hexdigest()[:32]
    return user_state_path("18eu", appauthor=False) / "served" / f"{name}.json"
