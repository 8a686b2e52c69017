"""What the bundle's tests share."""

import shutil
from contextlib import contextmanager

from benchmarks.hosting import hosting

PATH = "our club/18eu/"

# As the page asks the engine, but past its views.
_SEND = """async ([route, body]) => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  return send(route, body);
}"""


@contextmanager
def own_host(bundle, folder):
    """A copy of the bundle on a host of its own, for a test that changes either."""
    shutil.copytree(bundle, folder / PATH)
    with hosting(folder) as host:
        yield host


def ask_worker(player, route, body):
    return player.page.evaluate(_SEND, [route, body])


def wait_until_kept(player):
    player.wait("#offline[data-standing=saved]")
