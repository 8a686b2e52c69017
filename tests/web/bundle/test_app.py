"""The bundle in Chromium: starting, working offline, and taking an update."""

import json
import os
import threading
import time

from playwright.sync_api import expect

from benchmarks.browser import serving
from revenue import Position
from revenue.storage.saving import save_folder
from revenue.web.assets import page_files
from revenue.web.bundle.runtime import runtime_files, supplier
from revenue.web.bundle.writer import bundle_files
from tests.support import suite
from tests.web.bundle.club import PATH, hand_in, own_host, wait_until_kept
from tests.web.games import after_auction, before_first_run, with_missed_run

DENSE = suite("dense")[0]
LATE = Position.example("late").to_json()
CACHES = "caches.keys()"
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const found = registration.installing;
  while (found?.state === "installing") await new Promise((go) => setTimeout(go, 20));
  return found?.state;
}"""


def next_version(bundle):
    page = page_files() | page_files("static")
    page["index.html"] = page["index.html"].replace(b"<title>18EU", b"<title>Next 18EU")
    with supplier(lambda step: None) as supply:
        return bundle_files(page, runtime_files(supply), (bundle / "licences.txt").read_bytes())


def test_an_evening_at_the_club_with_the_host_gone(bundle, newcomer, tmp_path):
    player, asked, warned = newcomer, [], []
    player.page.on("console", lambda message: message.type == "warning" and warned.append(message))
    player.page.context.on("request", lambda request: asked.append(request.url))
    with own_host(bundle, tmp_path) as host:
        player.visit(host.link + PATH)
        player.open(json.dumps(DENSE["position"]))
        expect(player.total).to_have_text(str(DENSE["best"]))
        wait_until_kept(player)
        verdict = player.page.context.new_cdp_session(player.page).send("Page.getAppManifest")
        assert not verdict["errors"]
        assert json.loads(verdict["data"])["display"] == "standalone"
    player.reload()
    expect(player.total).to_have_text(str(DENSE["best"]))

    hand_in(player, "paste", before_first_run().position().to_json())
    expect(player.total).to_have_text("40")
    player.press("Share")
    expect(player.page.locator(".qr svg")).to_be_visible()
    player.press("Close")
    player.view("Check")
    player.tap("C8", "C6")
    expect(player.total).to_have_text("40")

    hand_in(player, "drop", with_missed_run().to_json())
    player.view("Review")
    expect(player.panel).to_contain_text("1 of 1 runs below the best; 40 lost")
    player.play_on(before_first_run())
    player.unfold("The expert's move")
    player.press("Make this move")
    player.reload()
    expect(player.log).to_contain_text("for 40")

    player.play_on(after_auction(options=["keep_score"]))
    player.lay("B9", "8/1")
    player.lay("B7", "58/0")
    player.press("Pay out", "Ledger")
    expect(player.sheet).to_contain_text("dividend, Minor 1")
    assert all(url.removeprefix("blob:").startswith(host.link) for url in asked)
    assert not warned  # as a worker does before Python starts without the snapshot


def test_the_board_is_edited_while_python_is_on_its_way(bundle, newcomer, tmp_path):
    player, arrives = newcomer, threading.Event()
    with own_host(bundle, tmp_path) as host:
        host.before = lambda path: path.endswith(".bin") and arrives.wait(120)
        player.page.goto(host.link + PATH)
        player.page.get_by_label("New board", exact=True).select_option("start")
        player.page.get_by_label("Company", exact=True).select_option("2")
        for hex_id, tile in {"C8": "201/2", "C6": "4/0"}.items():
            player.touch_on(player.hex(hex_id), wait=False)
            player.touch_on(player.button(f"Tile {tile}"), wait=False)
        expect(player.panel).to_contain_text("Starting")
        assert set(player.item()["position"]["tiles"]) == {"C8", "C6"}
        player.pause(1600)  # so slow a line does without the snapshot
        arrives.set()
        player.wait()
        expect(player.total).to_have_text("40")


def test_a_lost_download_is_explained_and_can_be_tried_again(bundle, newcomer, tmp_path):
    player = newcomer
    with own_host(bundle, tmp_path) as host:
        (lost,) = tmp_path.rglob("package.bin")
        content = lost.read_bytes()
        lost.write_bytes(content[:1000])
        host.headers = {"Cache-Control": "no-store"}
        player.visit(host.link + PATH)
        player.press("Look at an example")
        expect(player.panel).to_contain_text("has not arrived")
        lost.write_bytes(content)
        player.press("Try again")
        expect(player.panel).to_contain_text("Proved best")


def test_an_update_arrives_whole_or_not_at_all(bundle, newcomer, tmp_path):
    player, page, files = newcomer, newcomer.page, next_version(bundle)
    with own_host(bundle, tmp_path) as host:
        player.visit(host.link + PATH)
        player.open(LATE)
        wait_until_kept(player)
        before = page.evaluate(CACHES)

        half_uploaded = next(name for name in files if name.endswith("/build.js"))
        save_folder(tmp_path / PATH, files | {half_uploaded: b"export const ver"})
        stamp(tmp_path, later=60)
        assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        assert page.evaluate(CACHES) == before
        player.reload()
        expect(player.total).to_have_text("970")
        assert page.title() == "18EU"

        save_folder(tmp_path / PATH, files)
        stamp(tmp_path, later=120)
        host.asked.clear()
        page.evaluate(LOOK_FOR_UPDATE)
        expect(page.locator("#banners")).to_contain_text("A new version is ready")
        assert not [path for path in host.asked if path.endswith(".bin")]
    with page.expect_navigation():
        player.button("Reload").click()
    wait_until_kept(player)
    assert page.title() == "Next 18EU"
    expect(player.total).to_have_text("970")
    (after,) = page.evaluate(CACHES)
    assert [after] != before


def stamp(folder, later):
    """The host tells files apart by the second in which they were written."""
    for file in folder.rglob("*"):
        os.utime(file, (time.time() + later,) * 2)


def test_a_device_without_room_says_so_and_still_works(link, newcomer):
    player = newcomer
    origin = link.removesuffix("/" + PATH)
    device = player.page.context.new_cdp_session(player.page)
    device.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2**20})
    player.visit(link)
    expect(player.page.locator("#banners")).to_contain_text("no room to keep the page")
    assert player.page.evaluate(CACHES) == []
    player.open(LATE)
    expect(player.total).to_have_text("970")


def test_with_storage_forbidden_the_work_can_be_downloaded(link, newcomer):
    player = newcomer
    player.page.add_init_script("""
      const forbid = () => { throw new DOMException("denied", "SecurityError"); };
      for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get: forbid });
      }
      Object.defineProperty(navigator, "serviceWorker", { get: forbid });
    """)
    player.visit(link)
    player.open(LATE)
    expect(player.page.locator("#banners")).to_contain_text("does not work offline")
    with player.page.expect_download() as saved:
        player.press("Download the board")
    assert Position.load(saved.value.path()) == Position.example("late")


def test_opened_as_a_file_the_page_says_what_to_do(bundle, newcomer):
    newcomer.page.goto((bundle / "index.html").as_uri())
    expect(newcomer.page.get_by_role("alert")).to_contain_text("Put its folder on a web host")
    newcomer.faults.clear()  # the browser's own complaints


def test_a_browser_that_is_too_old_is_told_so_on_both_hosts(link, newcomer):
    newcomer.page.add_init_script("delete window.DecompressionStream")  # as before Safari 16.4
    with serving() as listener:
        for address in (link, listener.links()[0]):
            newcomer.page.goto(address)
            expect(newcomer.page.get_by_role("alert")).to_contain_text("needs Safari 16.4")
    newcomer.faults.clear()  # the modules have lost their page
