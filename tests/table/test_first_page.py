"""The first page, in real Chromium: one set of rules, of which nothing typed is lost."""

import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from browsing import button, downloaded, reach
from helpers import EXAMPLES, fitting
from pinochle_rules import Rules, load_plugin

pytestmark = pytest.mark.slow
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


@pytest.fixture
def page(running, visit):
    page = visit(running.url, "phone")
    expect(page.locator(".player")).to_have_count(4)
    for fold in ("More games", "Change the rules", "The rules as text"):
        page.get_by_text(fold).tap()
    return page


def field(page, key):
    """A control, once the folds around it are open."""
    node = page.locator(f'#options:enabled [data-option="{key}"]')
    node.evaluate("(x) => { while ((x = x.parentNode.closest('details'))) x.open = true; }")
    return node.locator("input, select").first


def dealt(page, running):
    """The rules of the table that is dealt."""
    button(page, "Deal the cards").click()
    page.wait_for_url(re.compile("#."))
    return running.join(page.url.partition("#")[2]).ask("rules")["rules"]


def test_pasted_rules_stay_when_a_field_is_typed_in(page, running):
    text = page.locator("#text")
    text.evaluate(PASTE, '# Ours\nvariant = "three_player"\nplugins.misdeal.nines = 4\n')
    field(page, "widow.cards").fill("6")
    field(page, "auction.minimum").fill("22")
    rules = dealt(page, running)
    assert (rules["plugins"]["misdeal"]["nines"], rules["widow"]["cards"]) == (4, 6)
    assert rules["auction"]["minimum"] == 22
    page.go_back()
    assert "# Ours" in downloaded(page, "Download").read_text()


def test_what_is_typed_outlasts_another_game_a_reload_and_an_untick(page):
    field(page, "plugins.misdeal").check()
    field(page, "plugins.misdeal.nines").fill("lots")
    field(page, "plugins.misdeal").uncheck()
    page.get_by_text("Three players, each alone").tap()
    expect(page.locator(".player")).to_have_count(3)
    page.get_by_label("Name of player 2").fill("Joe")
    page.reload()
    expect(page.get_by_label("Name of player 2")).to_have_value("Joe")
    page.get_by_text("not saved by name").tap()
    field(page, "plugins.misdeal").check()
    expect(field(page, "plugins.misdeal.nines")).to_have_value("lots")
    field(page, "plugins.misdeal.nines").fill("6")

    button(page, "Save by name").tap()
    page.get_by_label("A name for these rules").fill("Sunday")
    page.keyboard.press("Enter")
    expect(page.locator(".mine b")).to_have_text(["Sunday"])
    field(page, "plugins.misdeal.nines").fill("7")
    expect(page.locator(".mine b")).to_have_text(["Sunday not saved by name", "Sunday"])
    page.reload()
    page.locator(".mine .tile").last.tap()
    expect(field(page, "plugins.misdeal.nines")).to_have_value("6")


def test_an_older_tab_does_not_undo_what_another_has_saved(page, running):
    field(page, "game.target").fill("200")
    expect(page.locator(".mine")).to_contain_text("Target 200")
    other = page.context.new_page()
    other.goto(running.url)
    field(other, "game.target").fill("300")
    button(other, "Save by name").tap()
    other.get_by_label("A name for these rules").fill("Sunday")
    other.keyboard.press("Enter")
    expect(other.locator(".mine b")).to_have_text(["Sunday"])
    field(page, "game.target").fill("210")
    expect(page.locator(".mine span")).to_have_text(["Target 210", "Target 300"])


@pytest.mark.needs_server
def test_the_game_that_was_ticked_while_the_network_was_down_is_dealt(page, running):
    page.context.set_offline(True)
    page.get_by_text("Three-handed auction").tap()
    expect(page.locator("#chosen")).to_contain_text("The server cannot be reached")
    page.context.set_offline(False)
    assert dealt(page, running) == Rules.load("three_classic").to_dict()


def test_a_presets_values_and_scale_hold_and_a_warning_stands_by_its_field(page):
    page.get_by_text("Partnerships, scored in tens").tap()
    expect(page.locator("#options section").first).to_contain_text("Switched onConcede")
    page.get_by_label("Search the rules").fill("target rises")
    expect(page.locator(".switch:visible, .found > :visible")).to_have_count(1)
    page.get_by_label("Raise target").check()
    expect(by := field(page, "plugins.raise_target.by")).to_have_value("250")
    by.fill("")
    expect(by).to_have_attribute("placeholder", "250")
    page.get_by_label("Search the rules").fill("")
    field(page, "game.target").fill("120")
    beside = page.locator('[data-option="game.target"] .warning')
    expect(beside).to_contain_text("Game: “Target” is 120, which one deal reaches")
    for key in ("auction.minimum", "tricks.points.A"):
        field(page, key).fill("300")
        field(page, key).fill("")
    field(page, "tricks.points.Q").fill("10")
    options = Rules.load(downloaded(page, "Download")).options
    assert [options[f"tricks.points.{rank}"] for rank in "AKQ"] == [10, 10, 10]
    assert options["auction.minimum"] == 250


def test_a_bad_value_is_gone_to_in_the_forms_words_by_the_keyboard_alone(running, visit):
    page = visit(running.url)
    expect(page.locator(".player")).to_have_count(4)
    for fold in ("Change the rules", "Auction"):
        reach(page, page.locator("summary", has_text=fold).first).press("Enter")
    reach(page, minimum := page.get_by_label("Minimum", exact=True)).type("120")
    reach(page, page.locator("summary", has_text="Change the rules")).press("Enter")
    reach(page, button(page, "Deal the cards")).press("Enter")
    expect(minimum).to_be_focused()
    problem = page.locator(".field .problem")
    expect(problem).to_be_in_viewport(ratio=1)
    expect(problem).to_contain_text("Lower “Minimum” under Auction or raise “Maximum” under")


@pytest.mark.on_site
def test_the_form_comes_from_the_schema_and_goes_to_a_rules_file(page, running):
    page.get_by_text("Three-handed auction").tap()
    expect(field(page, "plugins.spades_double")).to_be_checked()
    expect(page.get_by_label("Kitty")).to_have_count(0)
    field(page, "plugins.spades_double").uncheck()
    field(page, "plugins.lucky").check()
    field(page, "plugins.lucky.seats").fill("0, 2")
    field(page, "plugins.lucky.odds").fill("0.125")
    field(page, "plugins.lucky.mood").select_option("grim")
    field(page, "plugins.lucky.aloud").select_option("yes")
    field(page, "meld.values.dix").fill("0")
    field(page, "words.suits.H").fill("Herz")
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    lucky = {"seats": [0, 2], "odds": 0.125, "mood": "grim", "aloud": True}
    wanted = {
        "extends": "three_classic",
        "meld": {"values": {"dix": 0}},
        "words": {"suits": {"H": "Herz"}},
        "plugins": {"spades_double": {"enabled": False}, "lucky": lucky},
    }
    available = [load_plugin(running.folder / "lucky.py")]
    rules = Rules.load(downloaded(page, "Download"), available=available)
    assert rules == Rules.from_dict(wanted, available=available)


@pytest.mark.on_site
def test_a_real_table_and_a_file_are_starts(page):
    page.get_by_text("Real tables' rules").tap()
    page.get_by_text("The star club").tap()
    assert (
        downloaded(page, "Download").read_text() == (EXAMPLES / "tables/star_club.toml").read_text()
    )

    data = 'extends = "two_classic"\nname = "Bei Müllers"'.encode("utf-16")
    page.set_input_files("#file", {"name": "x.toml", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#chosen")).to_contain_text("Bei Müllers")


@pytest.mark.needs_server
def test_the_first_releases_last_rules_are_a_start(page):
    last = json.dumps(Rules.load("binokel").to_dict())
    page.evaluate("(text) => localStorage.setItem('pinochle.rules', text)", last)
    page.reload()
    assert Rules.load(downloaded(page, "Download")) == Rules.load("binokel")


def test_typed_rules_are_guarded_and_any_rules_print_as_one_sheet(running, visit):
    page = visit(running.url)
    page.get_by_text("The rules as text").click()
    expect(page.locator(".player")).to_have_count(4)
    for text, words in (("game.targt = 9", 'mean "target"?'), ("a b", "line 2"), ("", "no file")):
        page.locator("#text").fill(f'extends = "{"two_player" if text else "a.toml"}"\n{text}')
        expect(page.locator("#text-problem")).to_contain_text(words)

    every = "".join(f"plugins.{name} = {{}}\n" for name in fitting("four_partnership"))
    for name, more in (("two_player", ""), ("binokel", ""), ("double_deck", every)):
        page.locator("#text").fill(f'extends = "{name}"\n{more}')
        button(page, "Read or print").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        (sheet,) = PdfReader(BytesIO(page.pdf(format="Letter"))).pages
        assert "The score" in sheet.extract_text()
        assert "Deal the cards" not in sheet.extract_text()
        page.keyboard.press("Escape")


def test_the_table_marks_what_the_first_page_marked(page):
    def marked():
        items = page.locator("dialog.rules li", has_text="(changed)")
        expect(items).to_have_count(2)
        return items.all_text_contents()

    page.get_by_role("radio", name="Partnerships, scored in tens").check()
    field(page, "game.target").fill("1000")
    field(page, "plugins.misdeal").check()
    button(page, "Read or print").tap()
    before = marked()
    button(page, "Close").tap()
    button(page, "Deal the cards").tap()
    button(page, "Rules", exact=True).tap()
    assert marked() == before


def test_an_emptied_field_goes_back_to_the_real_tables_value(page, running):
    page.get_by_text("Real tables' rules").tap()
    page.get_by_role("radio", name="The star club").check()
    expect(page.locator("#chosen")).to_contain_text("House rules: meld stakes")
    field(page, "game.target").fill("900")
    expect(page.locator("#text")).to_have_value(re.compile("target = 900"))
    field(page, "game.target").fill("")
    expect(field(page, "game.target")).to_have_attribute("placeholder", "1000")
    assert dealt(page, running)["game"]["target"] == 1000


@pytest.mark.needs_server
def test_what_a_browser_kept_under_0_3_opens_whole(page):
    stored = EXAMPLES.parent / "tests/stored/release_0_3/local_storage.json"
    page.evaluate("(kept) => Object.assign(localStorage, kept)", json.loads(stored.read_bytes()))
    page.reload()
    expect(page.locator(".mine span")).to_have_text(["Target 210", "Target 200"])
    expect(page.locator(".mine b").last).to_have_text("Sunday")
    expect(field(page, "game.target")).to_have_value("210")
    expect(page.get_by_label("Name of player 2")).to_have_value("Zoë")
    expect(page.locator(".yours li")).to_contain_text("South, Zoë and East")
