"""Uses the page as a person would: by the map and by what its controls say."""

import json

from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds; only a failing test or a loaded machine uses them

expect.set_options(timeout=PATIENCE)

# Playwright's own waiting looks only twice a second, which adds up over a game.
_UNTIL = """async (selector) => {
  const deadline = Date.now() + 60000;
  while (!document.querySelector(selector)) {
    if (Date.now() > deadline) throw new Error(`no ${selector}`);
    await new Promise((resume) => setTimeout(resume, 5));
  }
}"""

# A touch becomes a click only some time after the browser has acknowledged it.
_COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"
_CLICKED = """async (count) => {
  const deadline = Date.now() + 60000;
  while (window.clicks < count) {
    if (Date.now() > deadline) throw new Error("a tap has made no click");
    await new Promise((resume) => setTimeout(resume, 5));
  }
}"""

# Where a finger would touch an element. A person who means a second tap in one place pauses first,
# and so does one who means to press the same control again, although it has moved.
_AIM = """async (node) => {
  const deadline = Date.now() + 60000;
  window.clicks = 0;
  if (!node.closest("#panes")) node.scrollIntoView({ block: "nearest" });
  for (;;) {
    const { x, y, width, height } = node.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    const top = document.elementFromPoint(...point);
    const shield = document.querySelector("#shield:not([hidden])")?.getBoundingClientRect();
    const away = shield && Math.hypot(...[shield.x, shield.y].map(
      (edge, axis) => edge + shield.width / 2 - point[axis]));
    const tooSoon = shield && (away < shield.width / 2 + 3 || node === window.aimedAt);
    if (node.contains(top) && !node.disabled && !tooSoon) {
      window.aimedAt = node;
      return point;
    }
    if (Date.now() > deadline) throw new Error(`out of reach: ${node.outerHTML.slice(0, 200)}`);
    await new Promise((resume) => setTimeout(resume, 10));
  }
}"""


class Player:
    def __init__(self, page, *, touch):
        self.page, self.touch, self.faults = page, touch, []
        self.gestures = 0
        self.panel, self.total = page.locator("#panel"), page.locator("#panel .total")
        self.toast, self.prompt = page.locator("#toast"), page.locator(".prompt")
        self.source, self.log = page.locator("#source"), page.locator(".log")
        self.dialog, self.sheet = page.locator("dialog"), page.locator("#sheet")
        self._device = None
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_COUNT_CLICKS)
        page.on("pageerror", self.faults.append)
        page.on("console", self._note)

    def _note(self, message):
        # A request that fails is the page's to explain; a breach of the content policy is a fault.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def wait(self, selector="body[aria-busy=false]"):
        self.page.evaluate(_UNTIL, selector)

    def pause(self, milliseconds):
        self.page.wait_for_timeout(milliseconds)

    def visit(self, link):
        self.page.goto(link)
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def second_tab(self, ending=""):
        other = Player(self.page.context.new_page(), touch=self.touch)
        other.visit(self.page.url.partition("#")[0] + ending)
        return other

    def stored(self, name):
        return json.loads(self.page.evaluate("(key) => localStorage[key]", f"18eu.1.{name}"))

    def button(self, name):
        """By all that it says, or by its title where smaller words follow."""
        titled = self.page.locator("button.way", has=self.page.get_by_text(name, exact=True))
        return self.page.get_by_role("button", name=name, exact=True).or_(titled)

    def hex(self, hex_id):
        return self.page.locator(f".pane:first-child [data-hex={hex_id}]")

    def aim(self, target):
        return target.evaluate(_AIM)

    def touch_at(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)
        self.gestures += 1

    def touch_on(self, target, *, wait=True):
        self.touch_at(self.aim(target))
        self.page.evaluate(_CLICKED, 1)
        if wait:
            self.wait()

    def double_tap(self, target, apart, slip=0):
        """Two taps, `apart` milliseconds by the page's clock, and `slip` pixels side by side."""
        (x, y), start = self.aim(target), self.page.evaluate("Date.now()") / 1000
        for tap in range(2):
            if tap:
                self.pause(apart)
            self._press([(x + slip * (tap - 0.5), y)], start + tap * apart / 1000)
        self.page.evaluate(_CLICKED, 2)
        self.wait()

    def drag(self, points):
        self._press(points)
        self.gestures += 1
        self.wait()

    def fingers(self, kind, *points, **more):
        touches = [{"x": x, "y": y} for x, y in points]
        self._send("Input.dispatchTouchEvent", type=kind, touchPoints=touches, **more)

    def _press(self, points, time=None):
        when = {} if time is None else {"timestamp": time}
        steps = [("touchStart", "mousePressed", points[0])]
        steps += [("touchMove", "mouseMoved", point) for point in points[1:]]
        for finger, mouse, (x, y) in [*steps, ("touchEnd", "mouseReleased", points[-1])]:
            if self.touch:
                self.fingers(finger, *[(x, y)] * (finger != "touchEnd"), **when)
            else:
                fields = {"type": mouse, "x": x, "y": y, "button": "left", "clickCount": 1}
                self._send("Input.dispatchMouseEvent", **fields, **when)

    def _send(self, method, **fields):
        self._device = self._device or self.page.context.new_cdp_session(self.page)
        self._device.send(method, fields)

    def tap(self, *hexes):
        for hex_id in hexes:
            self.touch_on(self.hex(hex_id))

    def press(self, *names):
        for name in names:
            self.touch_on(self.button(name))

    def unfold(self, title):
        self.touch_on(self.page.locator("summary", has_text=title))

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        self.gestures += 2  # one opens the list
        self.wait()

    def view(self, name):
        self.touch_on(self.page.locator("#views").get_by_role("button", name=name, exact=True))

    def items(self):
        """The list of recent boards and games as it is stored, the last used first."""
        stored = self.page.evaluate("() => ({ ...localStorage })")
        found = [json.loads(text) for key, text in stored.items() if ".recent." in key]
        return sorted(found, key=lambda item: -item["usedAt"])

    def item(self):
        """The one that is open."""
        key = self.page.evaluate("JSON.parse(sessionStorage['18eu.1.subject']).key")
        return self.stored(f"recent.{key}")

    def reopen(self, name):
        self.view("Home")
        self.touch_on(self.page.locator(".recent .way", has_text=name))

    def return_with(self, stored):
        """Come back to a browser in which an earlier release has stored this."""
        self.page.evaluate("sessionStorage.clear(), localStorage.clear()")
        self.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
        self.reload()

    def new_board(self, name):
        if not self.page.get_by_label("New board", exact=True).count():
            self.view("Home")
        self.choose("New board", name)

    def lay(self, hex_id, tile):
        self.tap(hex_id)
        self.press(f"Tile {tile}")

    def open(self, text, name="file.json", *, wait=True):
        file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        self.page.locator("#file").set_input_files(file)
        if wait:
            self.wait()

    def paste(self, text):
        self.view("Home")
        self.press("Paste…")
        self.page.get_by_label("A link, a game or a board").fill(text)
        self.press("Open it")

    def play_on(self, game):
        self.open(game.to_json())
        self.wait(".prompt")
