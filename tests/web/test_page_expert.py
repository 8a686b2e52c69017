"""The expert's move: its route, and the page in Chromium."""

from playwright.sync_api import expect

from revenue import Game
from tests.web.games import after_auction


def test_the_route_names_the_move_its_hex_and_its_reason(api):
    answer = api("hint", game=after_auction().to_json())
    assert (answer["action"], answer["hex"]) == ("lay B9 8/1", "B9")
    assert "Lille" in answer["reason"]


def test_the_experts_move_is_shown_at_each_step_and_can_be_made(phone):
    phone.play_on(after_auction())
    phone.unfold("The expert's move")
    advice = phone.page.locator(".expert")
    expect(advice).to_contain_text("lay B9 8/1")
    phone.press("Make this move")
    expect(advice).to_contain_text("from 0 to 90")
    assert str(Game.from_json(phone.item()["game"]).actions[-1]) == "lay B9 8/1"
    for following in ("run best", "Done with trains"):
        phone.press("Make this move")
        expect(advice.locator("strong")).to_have_text(following)
