"""What only a published site has, in real Chromium: no network, its own storage, and a frame."""

import re
import shutil
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from browsing import Person, button, downloaded, names_of, play
from helpers import EXAMPLES, table
from keeping import bid, expect_scores, fill
from pinochle_rules import Game, ScoreSheet, load_plugin
from pinochle_rules.table import sharing
from pinochle_rules.table.messages import Share
from serving import CHROMIUM_FLAGS, HURRY, PATIENCE
from sites import PATH, FileServer, Site

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "reduced_motion": "reduce"}
RULES = 'name = "Sunday"\nextends = "four_partnership"\n[auction]\nminimum = 20\n'
FILL_LOCAL_STORAGE = """() => {
    for (let size = 2 ** 22; size >= 1; size /= 2)
        try { for (;;) localStorage.setItem(Math.random(), "x".repeat(size)); } catch {}
}"""
# Chromium takes half a minute to notice a new quota, once it has written.
NO_MORE_ROOM = """void (IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
})"""
NEWER_DATABASE = """new Promise((resolve) => {
    indexedDB.open(`pinochle ${location.pathname}`, 2).onsuccess = () => resolve();
})"""
FORMER = "from pinochle_rules import hookimpl\n@hookimpl\ndef pinochle_forbid(): pass"
KEPT = "It now works with no network"


@pytest.fixture
def files(published, tmp_path):
    """A copy of the site, on a server that the test may stop."""
    shutil.copytree(published.site, tmp_path / "host" / PATH)
    with closing(FileServer(tmp_path / "host")) as files:
        yield files


@pytest.fixture
def launch(browser, chromium, files, tmp_path):
    """Starts the browser on the same profile each time. Nothing may be fetched from elsewhere."""
    faults, asked = [], []

    @contextmanager
    def launch():
        start = browser.browser_type.launch_persistent_context
        with start(
            tmp_path / "profile", executable_path=chromium, args=CHROMIUM_FLAGS, **PHONE
        ) as context:
            context.add_init_script(HURRY)
            context.set_default_timeout(PATIENCE * 1000)
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("request", lambda request: asked.append(request.url))
            yield context

    yield launch
    assert faults == []
    assert [url for url in asked if not url.removeprefix("blob:").startswith(files.origin)] == []


@pytest.fixture
def phone(launch):
    with launch() as context:
        yield context


def opened(context, url):
    (page := context.new_page()).goto(url)
    return page


def start(page, kind="Play here", words="Deal the cards"):
    expect(page.locator(".player").first).to_be_visible()
    page.get_by_text(kind, exact=True).tap()
    button(page, words).tap()
    expect(page.locator(".standings")).to_be_visible()


def penalty(page, points):
    page.bring_to_front()  # A tab behind another draws one frame a second.
    button(page, "Penalty or bonus").tap()
    page.get_by_label("Points").fill(str(points))
    page.get_by_label("Reason").fill("Renege")
    button(page, "Save", exact=True).tap()


def test_a_shared_link_plays_and_scores_with_no_network_and_both_outlast_a_restart(files, launch):
    link = f"{files.url}#rules={sharing.shared(Share(text=RULES))['packed']}"
    with launch() as context:
        page = opened(context, link)
        expect(page.locator("#chosen")).to_contain_text("Sunday")
        expect(page.get_by_text(KEPT)).to_be_visible()
        files.close()
        context.set_offline(True)
        page.reload()
        start(page)
        expect(page.get_by_role("heading", level=1)).to_have_text("Sunday")
        play([Person(page)])
        scores = page.locator(".score-panel .total").all_inner_texts()

        page.get_by_role("link", name="All tables").tap()
        start(page, "Keep score", "Start the score sheet")
        button(page, "Enter a deal").tap()
        bid(page, "South", 20)
        fill(page, "Meld", South=12, West=6)
        fill(page, "Counters", South=17)
        button(page, "Save").tap()
        expect_scores(page, 29, 14)

    with launch() as context:
        context.set_offline(True)
        page = opened(context, files.url)
        sheet, game = (page.locator(".yours li").nth(place) for place in (0, 1))
        expect(sheet).to_contain_text("South and North 29, West and East 14.")
        expect(game).to_contain_text("South and North {}, West and East {}.".format(*scores))
        sheet.locator("a").tap()
        stored = ScoreSheet.load(downloaded(page, "Download the sheet"))
        assert (stored.scores, stored.rules.options["auction.minimum"]) == ((29, 14), 20)
        page.go_back()
        game.locator("a").tap()
        expect(page.locator(".held")).to_have_count(12)
        page.goto(f"{files.url}rules.html")
        expect(page.get_by_text("The deck has 48 cards")).to_be_visible()


def test_a_deal_outlasts_a_closed_tab_and_a_second_tab_shares_it(files, phone):
    start(first := opened(phone, files.url))
    person = Person(first)
    play([person], until=lambda: person.step(but_not="follow") == "follow")
    expect(first.locator(".turn.mine")).to_be_visible()
    link, hand = first.url, names_of(first, ".held")
    first.close()

    one, other = opened(phone, link), opened(phone, link)
    for page in (one, other):
        expect(page.locator(".turn.mine")).to_be_visible()
        assert names_of(page, ".held") == hand
    for played, page in enumerate((one, other, one), 1):
        page.bring_to_front()
        expect(page.locator(".turn.mine")).to_be_visible()
        Person(page).press(".held.legal")
        for each in (one, other):
            if played < len(hand):
                expect(each.locator(".held")).to_have_count(len(hand) - played)
        if played + 1 >= len(hand):
            break


def test_two_people_hand_the_device_over_and_see_only_their_own_cards(files, phone):
    page = opened(phone, files.url)
    page.get_by_label("Who plays seat 2").select_option("A person")
    start(page)
    page.get_by_role("link", name="Sit here: South").tap()
    page.locator("[data-key=pass]").wait_for()
    first = names_of(page, ".held")
    page.locator("[data-key=pass]").tap()
    expect(page.locator(".prompt")).to_have_text("Hand the device to West.")
    expect(page.locator(".held:visible")).to_have_count(0)
    button(page, "I am West").tap()
    expect(page.locator(".turn.mine")).to_be_visible()
    assert names_of(page, ".held:visible") not in (first, [])


def test_a_table_whose_plugin_is_gone_can_be_downloaded_and_deleted(browser, files, tmp_path):
    (file := tmp_path / "former.py").write_text(FORMER)
    game = Game(table("two_player", house=[plugin := load_plugin(file)]))
    with browser.new_context(**PHONE) as context:
        made = (site := Site(files, context, tmp_path, [file])).carry_on(game)
        page = opened(context, site.link(made["host"]))
        expect(page.get_by_role("alert")).to_contain_text('needs the plugin "former"')
        assert Game.load(downloaded(page, "Download"), plugins=[plugin]).seed == game.seed
        for name in ("Delete the table", "Delete it"):
            button(page, name).tap()
        expect(page.locator(".player")).to_have_count(4)
        page.goto(site.link("never-was"))
        expect(page.get_by_role("alert")).to_contain_text("A table stays in the browser in which")


def test_a_newer_build_takes_over_and_keeps_the_tables(npm, files, launch, run, tmp_path):
    with launch() as context:
        page = opened(context, files.url)
        expect(page.get_by_text(KEPT)).to_be_visible()
        start(page, "Keep score", "Start the score sheet")
        penalty(page, 5)
        expect_scores(page, -5, 0)

        (tmp_path / "sunday.toml").write_text(RULES)
        run(f"publish sunday.toml --out {files.site}")
        penalty(page, 2)  # The tab of the old build goes on.
        expect_scores(page, -7, 0)
        (pack := files.site / files.build / "table.zip.pack").rename(tmp_path / "late")
        old, page = page, opened(context, files.url)
        expect(page.locator("#chosen")).to_contain_text("Four players")
        expect(page.get_by_text(KEPT)).to_be_visible()
        (tmp_path / "late").rename(pack)
        page.reload()
        old.bring_to_front()
        old.get_by_role("link", name="All tables").tap()
        expect(old.locator(".player")).to_have_count(4)
        button(old, "Load it").tap()
        page = old
        expect(page.locator("#chosen")).to_contain_text("Sunday")
        button(page, "Share these rules").tap()
        expect(page.get_by_label("Link for these rules", exact=True)).to_have_value(files.url)
        assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [files.build]

    files.close()
    with launch() as context:
        page = opened(context, files.url)
        expect(page.locator("#chosen")).to_contain_text("Sunday")
        expect(page.locator(".yours li")).to_contain_text("South and North \N{MINUS SIGN}7")


def test_a_full_store_is_told_of_and_takes_the_table_once_there_is_room(files, phone):
    page = opened(phone, files.url)
    limit = phone.new_cdp_session(page).send
    limit("Storage.overrideQuotaForOrigin", {"origin": files.origin, "quotaSize": 1})
    start(page, "Keep score", "Start the score sheet")
    expect(page.get_by_role("alert")).to_contain_text("This browser's storage is full")
    button(page, "Close").tap()
    penalty(page, 5)
    expect_scores(page, -5, 0)
    button(page, "Not saved").tap()
    with page.expect_download() as download:
        button(page, "Download", exact=True).tap()
    assert ScoreSheet.load(download.value.path()).scores == (-5, 0)

    limit("Storage.overrideQuotaForOrigin", {"origin": files.origin})
    penalty(page, 2)
    expect(button(page, "Not saved")).to_be_hidden()
    page.reload()
    expect_scores(page, -7, 0)


def test_what_one_tab_could_not_save_is_not_undone_by_another(files, phone):
    start(one := opened(phone, files.url), "Keep score", "Start the score sheet")
    expect_scores(other := opened(phone, one.url), 0, 0)
    one.workers[0].evaluate(NO_MORE_ROOM)
    penalty(one, 5)
    button(one.get_by_role("dialog", name="not saved"), "Close").tap()
    penalty(other, 1)
    expect_scores(other, -1, 0)
    penalty(one, 2)
    expect_scores(one, -7, 0)
    button(one, "Not saved").tap()
    expect(one.get_by_role("alert")).to_contain_text("Another tab has changed a table")
    other.reload()
    expect_scores(other, -1, 0)

    button(one, "Close").tap()
    one.get_by_role("link", name="All tables").tap()
    with one.expect_event("dialog") as asked:
        one.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_a_table_is_listed_once_there_is_room_and_is_not_gone_while_it_cannot_be_read(files, phone):
    page = opened(phone, files.url)
    page.evaluate(FILL_LOCAL_STORAGE)
    start(page, "Keep score", "Start the score sheet")
    button(page, "Close").tap()
    page.evaluate("localStorage.clear()")
    penalty(page, 5)
    expect(button(page, "Not saved")).to_be_hidden()

    page.evaluate(NEWER_DATABASE)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("belongs to a newer version of this site")
    page.get_by_role("link", name="All tables").tap()
    expect(page.locator(".yours .state")).to_have_text("Cannot be read now")
    expect(button(page, "Forget")).to_have_count(0)


def test_an_emptied_cache_is_filled_again_and_another_program_keeps_its_address(files, phone):
    page = opened(phone, files.url)
    expect(page.get_by_text(KEPT)).to_be_visible()
    count = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    whole = page.evaluate(count)
    page.evaluate("async () => caches.delete((await caches.keys())[0])")
    page.reload()
    expect(page.get_by_text(KEPT)).to_be_visible()
    assert page.evaluate(count) == whole
    (files.site / "index.html").write_text("<h1>Something else</h1>")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Something else")


def test_with_storage_refused_a_game_is_played_and_can_be_downloaded(files, launch, tmp_path):
    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    blocks_site_data = '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    (profile / "Preferences").write_text(blocks_site_data)
    with launch() as context:
        page = opened(context, files.url)
        expect(page.locator("#notices")).to_contain_text("does not let the page store anything")
        start(page)
        button(page, "Close").tap()
        page.locator("[data-key=pass]").tap()
        expect(page.locator(".log")).to_contain_text("South passes.")
        button(page, "Not saved").tap()
        assert Game.load(downloaded(page, "Download")).history[0].action == "pass"


def test_the_page_of_rules_needs_no_python_and_no_script_and_is_one_sheet(browser, files):
    for has_scripts in (False, True):
        with browser.new_context(java_script_enabled=has_scripts) as context:
            page = opened(context, f"{files.url}rules.html")
            expect(button(page, "Print")).to_have_count(int(has_scripts))
            (sheet,) = PdfReader(BytesIO(page.pdf(format="Letter"))).pages
            assert "The game is to 150" in sheet.extract_text()
    assert [path for path in files.asked if re.search("pack|pyodide|worker", path)] == []


def test_it_shows_its_progress_says_what_failed_and_can_be_installed(files, phone):
    (pack := files.site / files.build / "table.zip.pack").rename(aside := files.site / "aside")
    page = opened(phone, files.url)
    expect(page.get_by_role("alert").last).to_contain_text("The site lacks table.zip.pack")
    aside.rename(pack)
    button(page, "Try again").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text(KEPT)).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_text("To play on several phones")).to_be_visible()
    errors = phone.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert errors == {"installabilityErrors": []}


def test_the_example_page_of_another_origin_is_told_how_a_game_ended_once(browser, files, tmp_path):
    example = (EXAMPLES / "club_page.html").read_text().replace('"pinochle/"', f'"{files.url}"')
    (tmp_path / "club.html").write_text(example)
    with ExitStack() as stack:
        club = stack.enter_context(closing(FileServer(tmp_path)))
        context = stack.enter_context(browser.new_context(**PHONE))
        page = opened(context, f"{club.origin}/club.html")
        page.evaluate("window.told = []; addEventListener('message', (x) => told.push(x.data))")
        start(frame := page.frame_locator("iframe"))
        for name in ("More", "Give up the game", "Give up"):
            button(frame, name, exact=True).tap()
        expect(page.locator("#news")).to_have_text("Won by West and East.")
        frame.get_by_role("link", name="All tables").tap()
        frame.locator(".yours a").tap()
        expect(frame.locator(".verdict")).to_be_visible()
        (told,) = page.evaluate("told")
    assert {"game": 1, "kind": "game", "end_reason": "forfeit"}.items() <= told.items()
