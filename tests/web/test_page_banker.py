"""The table's screen, in Chromium: a game with `keep_score`."""

import csv
from statistics import median

import pytest
from playwright.sync_api import expect

from revenue import Game, ledger
from tests.game.written import LATE
from tests.support import GAMES, needs_games
from tests.web.axe import serious_faults
from tests.web.games import MARKUP, after_auction
from tests.web.scorer import Scorer, kept_from

KEEP = {"options": ["keep_score"]}
SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
_NOTE_LOCKS = """() => {
  window.locks = 0;
  const held = { release: () => window.locks-- };
  navigator.wakeLock.request = async () => (window.locks++, held);
}"""


def kept(player):
    return Game.from_json(player.item()["game"])


def late():
    """The first corporation of an operating round is to take its turn."""
    game = Game.from_table(LATE, **KEEP)
    while not game.operating:
        game.apply("pass")
    return game


def fill(player, label, text):
    player.page.get_by_label(label, exact=True).fill(str(text))


def tap_figure(player, what):
    player.touch_on(player.page.locator(f'.figure[aria-label^="{what}:"]'))


def end_turn(player):
    player.touch_on(player.panel.locator(".ending.primary"))


@needs_games
def test_a_real_game_is_kept_on_a_phone_to_its_recorded_worths(phone):
    game = Game.load(GAMES / "saved" / "rails-A.json")
    phone.play_on(kept_from(game, "OR 1.1"))
    scorer = Scorer(phone)
    actions = scorer.keep(game, "OR 1.1")
    turns = scorer.plain_turns
    print(
        f"{phone.gestures} gestures, {actions} actions; {len(turns)} plain turns: {sorted(turns)}"
    )
    assert kept(phone).result() == game.result()
    for name, worth in game.result().items():
        expect(phone.page.locator(".standings tr", has_text=name)).to_contain_text(str(worth))
    assert median(turns) <= 3


def test_the_box_leads_through_the_auction_s_outcome_to_a_drawn_tile(player):
    player.page.evaluate(_NOTE_LOCKS)
    player.press("With the box", "Keep the score of a new game")
    fill(player, "Player 1", "Ann")
    fill(player, "Player 2", MARKUP)
    player.press("Start the game", *(f"Minor {n}" for n in range(1, 8)), MARKUP)
    expect(player.button("8 without an owner")).to_be_disabled()
    player.press(*(f"Minor {n}" for n in range(8, 16)))
    fill(player, "Cash left to Ann", 40)
    fill(player, f"Cash left to {MARKUP}", 25)
    player.press("Start operating")
    expect(player.prompt).to_have_text("Minor 1, run by Ann")
    assert [seat.cash for seat in kept(player).seats] == [40, 25]
    assert player.page.evaluate("locks") == 1

    player.drag([player.aim(player.hex(name)) for name in ("A10", "B9", "B7")])
    expect(player.page.locator(".entered")).to_contain_text("lay I2 8/1")  # as the box names B9
    player.lay("B7", "58/0")
    player.view("Home")
    assert player.page.evaluate("locks") == 0
    player.view("Game")
    player.reload()
    expect(player.page.locator(".payouts tbody td")).to_have_text(["45", "45"])
    end_turn(player)
    assert (kept(player).player("Ann").cash, kept(player).operating) == (85, "2")

    player.press("Undo")  # the turn comes back as it was entered, and then goes piece by piece
    expect(player.total).to_have_text("90")
    player.press("Undo")
    expect(player.page.locator(".entered .chip")).to_have_count(1)


def test_a_slip_is_corrected_by_a_tap_on_it(player):
    game = late()
    player.play_on(game)
    tap_figure(player, "Cash of Ann")
    fill(player, "Cash", "-5")
    player.press("Correct")
    expect(player.toast).to_be_visible()
    fill(player, "Cash", 321)
    player.press("Correct")
    tap_figure(player, "GSR held by Cy")
    player.touch_on(player.sheet.get_by_label("One share less, to").get_by_text("Bo"))
    tap_figure(player, "Price of GSR")
    fill(player, "Price", 100)
    player.press("Correct")
    tap_figure(player, "Trains of GSR")
    fill(player, "Trains", "8")
    player.press("Correct")
    player.press("Show all of the map")
    player.tap("J11")
    player.press("Correct this hex…", "tokens")
    player.press("FS token in J11")
    player.tap("L9")
    player.press("Correct this hex…", "Tile 9/0")

    now = kept(player)
    assert now.player("Ann").cash == 321
    assert now.player("Cy").shares["GSR"] == game.player("Cy").shares["GSR"] - 1
    assert (now.corporation("GSR").price, now.company("GSR").trains) == (100, ("8",))
    assert {token.hex for token in now.company("FS").tokens} == {"K14", "H19", "M16", "I18"}
    assert str(now.board.tiles["L9"]) == "9/0"


def test_a_total_shows_its_gap_and_review_shows_it_without_routes(phone):
    game = after_auction(**KEEP)
    phone.play_on(game)
    phone.lay("B9", "8/1")
    phone.lay("B7", "58/0")
    for total, remark in (
        (120, "30 above the best of 90: a tile may be missing"),
        (70, "20 below"),
    ):
        phone.touch_on(phone.total)
        fill(phone, "Total", total)
        phone.press("Record")
        expect(phone.panel.locator(".caution")).to_contain_text(remark)
    end_turn(phone)
    assert kept(phone).player("Ann").cash == game.player("Ann").cash + 35
    phone.view("Review")
    phone.press("Previous missed run")
    expect(phone.page.locator(".comparison")).to_contain_text("20 below the best of 90")
    expect(phone.page.locator(".comparison")).to_contain_text("stated this total, and no routes")


def test_a_lesser_run_is_tapped_out(laptop):
    game = after_auction(**KEEP)
    game.apply("1:")
    laptop.play_on(game)
    laptop.lay("C8", "201/3")
    laptop.lay("C6", "4/0")
    laptop.touch_on(laptop.total)
    laptop.press("Tap out the routes", "Show all of the map")
    laptop.tap("C8", "C6")
    laptop.press("Record this run")
    end_turn(laptop)
    assert kept(laptop).runs()[-1].run.routes[0].hexes in (("C8", "C6"), ("C6", "C8"))


def test_the_ledger_is_narrowed_and_downloaded(laptop):
    game = late()
    for _ in range(2):
        game.apply(f"{game.operating}:")
    laptop.play_on(game)
    laptop.press("Ledger")
    laptop.choose("Player", "1")
    lines = ledger(game, player=1).lines
    expect(laptop.sheet.locator("table").last.locator("tbody tr")).to_have_count(len(lines))
    with laptop.page.expect_download() as download:
        laptop.press("Download CSV")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8").splitlines())
    assert [int(row["amount"]) for row in rows] == [line.amount for line in lines] != []


def test_a_laptop_shows_the_whole_table_at_once(laptop):
    laptop.play_on(late())
    for part in (".payouts", ".order", ".stakes", ".market", ".trains-left"):
        expect(laptop.page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_turn_and_a_correction_need_only_the_keyboard(laptop):
    def reach(target):
        for _ in range(120):
            if target.evaluate("(node) => node === document.activeElement"):
                return
            laptop.page.keyboard.press("Tab")
        pytest.fail(f"Tab never comes to {target}")

    def enter(target, text=""):
        reach(target)
        laptop.page.keyboard.type(f"{text}\n")
        laptop.wait()

    laptop.play_on(after_auction(**KEEP))
    enter(laptop.page.locator("[data-hex][tabindex='0']"), "B9")
    enter(laptop.button("Tile 8/1"))
    enter(laptop.panel.locator(".ending"))
    enter(laptop.page.locator('[aria-label^="Cash of Ann:"]'))
    enter(laptop.sheet.get_by_label("Cash", exact=True), "77")
    game = kept(laptop)
    assert (str(game.board.tiles["B9"]), game.operating, game.seats[0].cash) == ("8/1", "2", 77)
    expect(laptop.page.locator('[aria-label^="Cash of Ann:"]')).to_be_focused()


def test_axe_finds_nothing_serious_on_the_table_s_screen(phone):
    phone.play_on(Game.new(SIX, **KEEP))
    phone.press("Minor 3", "Bo")
    faults = serious_faults(phone)
    phone.play_on(after_auction(**KEEP))
    faults += serious_faults(phone)
    phone.play_on(late())
    faults += serious_faults(phone)
    tap_figure(phone, "GSR held by Cy")
    faults += serious_faults(phone)
    phone.press("Close")
    end_turn(phone)
    phone.press("Ledger")
    faults += serious_faults(phone)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("options", [[], ["keep_score"]])
def test_the_end_of_a_game_of_six_shows_all_and_undo_speaks_plainly(phone, options):
    phone.play_on(after_auction(SIX, options=options))
    phone.press("End the game", "All agree")
    shown = phone.panel.locator(".standings")
    for name in SIX:
        expect(shown).to_contain_text(name)
    expect(shown).to_be_in_viewport(ratio=0.99)
    phone.press("Undo")
    expect(phone.toast).to_contain_text("Taken back: The game is over")
    expect(phone.toast).not_to_contain_text("==")
