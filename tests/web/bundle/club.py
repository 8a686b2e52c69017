"""What the bundle's tests share."""

import json
import shutil
from contextlib import contextmanager

from benchmarks.hosting import hosting

PATH = "our club/18eu/"

_WITH_TRANSPORT = """async (argument) => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  return (SCRIPT)(send, argument);
}"""

_HAND_IN = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "dropped.json"));
  document.body.dispatchEvent(kind === "paste"
    ? new ClipboardEvent(kind, { clipboardData: data, bubbles: true })
    : new DragEvent(kind, { dataTransfer: data, bubbles: true }));
}"""


@contextmanager
def own_host(bundle, folder):
    """A copy of the bundle on a host of its own, for a test that changes either."""
    shutil.copytree(bundle, folder / PATH)
    with hosting(folder) as host:
        yield host


def in_page(player, script, argument):
    """Call a JavaScript function with the transport's `send`, past the page's views."""
    return player.page.evaluate(_WITH_TRANSPORT.replace("SCRIPT", script), argument)


def ask_worker(player, route, body):
    script = "(send, [route, text]) => send(route, JSON.parse(text)).then(JSON.stringify)"
    return json.loads(in_page(player, script, [route, json.dumps(body)]))


def hand_in(player, kind, text):
    """`kind` is "paste", for the text itself, or "drop", for a file that holds it."""
    player.page.evaluate(_HAND_IN, [kind, text])
    player.wait()


def wait_until_kept(player):
    player.wait("#offline[data-standing=saved]")
