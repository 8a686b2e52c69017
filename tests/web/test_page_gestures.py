"""One gesture makes one decision, and the keyboard reaches everything, in Chromium."""

from playwright.sync_api import expect

from revenue import Game, Position
from tests.web.axe import serious_faults
from tests.web.games import TWO_TRAINS, sample, with_missed_run


def _moves(player):
    return [str(action) for action in Game.from_json(player.item()["game"]).actions]


def test_a_double_tap_makes_one_move_and_bankruptcy_asks(player):
    auction = Game.new(["A", "B", "C", "D"])
    auction.apply("choose 1")
    player.play_on(auction)
    for count, (apart, slip) in enumerate(((150, 0), (300, 0), (200, 36)), 2):
        player.double_tap(player.button("Pass"), apart, slip)
        assert len(_moves(player)) == count

    player.play_on(sample("forced-purchase").at(186))
    player.double_tap(player.page.get_by_role("button", name="3-train for 200"), 200)
    assert _moves(player)[185:] == ["buy 3-train from bank for 200"]

    player.play_on(sample("pass-then-bankrupt"))
    player.double_tap(player.button("Lay no tile"), 250)
    expect(player.dialog).to_have_count(0)
    player.double_tap(player.button("Declare bankruptcy"), 150)
    player.press("Cancel")
    assert _moves(player)[443:] == ["pass"]
    player.press("Declare bankruptcy", "Go bankrupt")
    assert _moves(player)[443:] == ["pass", "bankrupt"]


def test_a_double_tap_changes_the_board_once(player):
    def steps():
        return len(player.item()["past"])

    player.open(TWO_TRAINS)
    player.tap("D7")
    player.double_tap(player.button("Tile 57/1"), 150)
    assert steps() == 1
    token, places = player.button("SNCF token in D7"), player.sheet.locator(".token")
    before = places.all_inner_texts()
    player.double_tap(token, 300)
    expect(token).to_have_attribute("aria-pressed", "true")
    assert (steps(), places.all_inner_texts()) == (2, before)
    player.press("Close")

    player.view("Advice")
    revenue = player.page.locator(".option .amount").first.inner_text()
    player.double_tap(player.button("Put this on the board"), 200)
    assert steps() == 3
    expect(player.page.locator(".caption")).to_have_text(f"BNR: {revenue}")  # and no further tile
    player.press("Undo")
    expect(player.total).not_to_have_text(revenue)

    player.view("Check")
    player.double_tap(player.hex("C8"), 150)
    expect(player.button("Brussels ×")).to_be_visible()


def _tab_to(player, name):
    """Press Tab until the control of that name has the keyboard."""
    named = """() => {
      const node = document.activeElement;
      return node.ariaLabel ?? (node.querySelector(":scope.way b") ?? node).textContent;
    }"""
    for _ in range(80):
        player.page.keyboard.press("Tab")
        if player.page.evaluate(named) == name:
            return
    raise AssertionError(f"Tab does not reach {name}")


def _keys(player, *keys):
    for key in keys:
        (player.page.keyboard.type if key.islower() else player.page.keyboard.press)(key)
        player.wait()


def test_the_best_run_and_the_checker_work_by_keyboard_alone(laptop):
    _tab_to(laptop, "With the box")
    laptop.new_board("start")
    _tab_to(laptop, "Paris (A10)")
    _keys(laptop, "bruss", "Enter")
    _tab_to(laptop, "Tile 201/2")
    _keys(laptop, "Enter")
    expect(laptop.hex("C8")).to_be_focused()
    _keys(laptop, "ArrowUp", "Enter")
    _tab_to(laptop, "Tile 4/0")
    _keys(laptop, "Space")
    _tab_to(laptop, "Minor 2, trains 2, best 40")
    _keys(laptop, "Enter")
    expect(laptop.total).to_have_text("40")
    expect(laptop.page.locator(".glance [data-key='2']")).to_be_focused()
    _tab_to(laptop, "Check")
    _keys(laptop, "Enter")
    _tab_to(laptop, "Antwerp (C6)")
    _keys(laptop, "Enter", "ArrowRight", "ArrowLeft", "ArrowDown", "Enter")
    expect(laptop.panel).to_contain_text("Legal, and the best")

    laptop.open(with_missed_run().to_json())
    laptop.view("Review")
    slider = laptop.page.get_by_label("Move", exact=True)
    last = int(slider.input_value())
    slider.focus()
    _keys(laptop, "ArrowLeft", "ArrowLeft")
    expect(slider).to_be_focused()
    expect(laptop.page.locator(".stepper h3")).to_contain_text(f"move {last - 1}")


def test_axe_finds_nothing_serious_on_any_screen(player):
    faults = []

    def look():
        faults.extend(serious_faults(player))

    look()
    player.open(Position.example("middle").to_json())
    look()
    player.press("Trace", "SNCF")
    look()
    player.press("Done")
    player.tap("D7")
    look()
    player.press("tokens")
    look()
    player.view("Check")
    player.tap("B17", "A10", "J5")
    look()
    player.view("Advice")
    look()
    player.view("Home")
    look()
    player.open(with_missed_run().to_json())
    look()
    player.view("Review")
    player.press("Previous missed run")
    look()
    player.play_on(sample("forced-purchase"))
    look()
    player.press("End the game")
    look()
    assert not faults, "\n".join(faults)
