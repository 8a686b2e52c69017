"""Uses the page as a person would: by the map and by what its controls say."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# Playwright's own waiting looks only twice a second, which adds up over a game.
_UNTIL = """async (selector) => {
  const deadline = Date.now() + 30000;
  while (!document.querySelector(selector)) {
    if (Date.now() > deadline) throw new Error(`no ${selector}`);
    await new Promise((resume) => setTimeout(resume, 5));
  }
}"""


class Player:
    def __init__(self, page, *, touch):
        self.page, self.touch, self.faults = page, touch, []
        self.panel, self.total = page.locator("#panel"), page.locator("#panel .total")
        self.toast, self.prompt = page.locator("#toast"), page.locator(".prompt")
        page.on("pageerror", self.faults.append)
        page.on("console", self._note)

    def _note(self, message):
        # A refusal by the API is an answer; a breach of the content policy is a fault.
        if message.type == "error" and "status of 4" not in message.text:
            self.faults.append(message.text)

    def wait(self, selector="body[aria-busy=false]"):
        self.page.evaluate(_UNTIL, selector)

    def visit(self, link):
        self.page.goto(link)
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def touch_on(self, target):
        (target.tap if self.touch else target.click)()
        self.wait()

    def tap(self, *hexes):
        for hex_id in hexes:
            self.touch_on(self.page.locator(f".pane:first-child [data-hex={hex_id}]"))

    def press(self, name):
        self.touch_on(self.page.get_by_role("button", name=name, exact=True))

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        self.wait()

    def mode(self, name):
        link = self.page.get_by_role("link", name=name)
        self.touch_on(link)
        expect(link).to_have_attribute("aria-current", "true")
        self.wait()

    def lay(self, hex_id, tile):
        self.tap(hex_id)
        self.press(f"Tile {tile}")

    def open(self, text, name="file.json"):
        file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        self.page.locator("#file").set_input_files(file)
        self.wait()

    def play_on(self, game):
        self.open(game.to_json())
        self.press("Play on from here")
        expect(self.prompt).to_be_visible()
