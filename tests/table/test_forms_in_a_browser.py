"""The first page and the score keeper's, in real Chromium."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from helpers import PRESETS, VARIANTS, fitting
from pinochle_rules import Rules, ScoreSheet, load_plugin
from serving import PATIENCE, Server

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)
LUCKY = '''
"""Some ranks bring luck."""
from dataclasses import dataclass
from typing import Literal
from pinochle_rules import hookimpl

@dataclass(frozen=True)
class Options:
    seats: tuple[int, ...] = (1,)
    odds: float = 0.5
    mood: Literal["glad", "grim"] | None = None
    aloud: bool = False

@hookimpl
def pinochle_forbid(action):
    return None
'''


@pytest.fixture(scope="module")
def server(tmp_path_factory, chromium):
    server = Server(folder := tmp_path_factory.mktemp("server"))
    (folder / "lucky.py").write_text(LUCKY)
    yield server.start("--plugin", folder / "lucky.py")
    server.kill()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def paste(page, text):
    page.get_by_label("The text of a TOML rules file").fill(text)
    page.get_by_role("button", name="Use these rules").click()


def test_the_form_is_grouped_and_shows_a_warning_beside_its_field(server, visit):
    page = visit(server.url, "phone")
    page.get_by_text("Partnerships, scored in tens").click()
    page.get_by_text("Change the house rules").click()
    expect(page.locator("h3.part").first).to_have_text("Deal")
    page.get_by_label("Raise target").check()
    beside = page.locator('[data-option="plugins.raise_target"] .warning')
    expect(beside).to_contain_text("Raise target: by is 25, which suits a game to 150")
    expect(page.locator("#chosen .warning")).to_have_count(1)
    page.locator('[data-option="plugins.raise_target.by"] input').fill("250")
    expect(page.locator(".warning")).to_have_count(0)


def test_the_form_comes_from_the_schema_and_goes_to_a_rules_file(server, visit):
    page = visit(server.url, "phone")
    page.get_by_text("Three-handed auction").click()
    page.get_by_text("Change the house rules").click()
    expect(page.get_by_label("Spades double")).to_be_checked()
    expect(page.get_by_label("Kitty")).to_have_count(0)

    page.get_by_label("Minimum", exact=True).fill("lots")
    expect(page.locator(".field .problem")).to_contain_text('whole number from 0, not "lots"')
    page.get_by_label("Minimum", exact=True).fill("250")
    page.get_by_label("Spades double").uncheck()
    page.get_by_label("Lucky").check()
    page.get_by_label("Seats", exact=True).fill("0, 2")
    page.get_by_label("Odds").fill("0.125")
    page.get_by_label("Mood").select_option("grim")
    page.get_by_label("Aloud").select_option("yes")
    page.get_by_text("Values", exact=True).click()
    page.locator('[data-option="meld.values.dix"] input').fill("0")
    page.get_by_text("Custom", exact=True).click()
    page.get_by_role("textbox", name="Name of the new entry").fill("Triangle")
    page.get_by_role("button", name="Add").click()
    for name, value in {"Kind": "own", "Value": "8", "Cards": "KS QS JD"}.items():
        page.get_by_role("group", name="Triangle").get_by_label(name).fill(value)
    page.get_by_text("Suits", exact=True).click()
    page.get_by_label("H", exact=True).fill("Herz")
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    lucky = {"seats": [0, 2], "odds": 0.125, "mood": "grim", "aloud": True}
    triangle = {"kind": "own", "value": 8, "cards": "KS QS JD"}
    wanted = {
        "extends": "three_classic",
        "auction": {"minimum": 250},
        "meld": {"values": {"dix": 0}, "custom": {"triangle": triangle}},
        "words": {"suits": {"H": "Herz"}},
        "plugins": {"spades_double": {"enabled": False}, "lucky": lucky},
    }
    available = [load_plugin(server.folder / "lucky.py")]
    rules = Rules.load(downloaded(page, "Download as TOML"), available=available)
    assert rules == Rules.from_dict(wanted, available=available)


def test_a_game_chosen_as_the_page_loads_is_the_one_that_starts(server, visit):
    page, held = visit("about:blank"), []
    page.route("**/api/rules", lambda route: held.append(route))
    page.goto(server.url)
    with page.expect_request(lambda asked: "three_classic" in (asked.post_data or "")):
        page.get_by_text("Three-handed auction").click()
    held[0].continue_()
    expect(page.get_by_role("button", name="Deal the cards")).to_be_enabled()
    page.unroute("**/api/rules")
    expect(page.locator(".player")).to_have_count(3)
    assert Rules.load(downloaded(page, "Download as TOML")) == Rules.load("three_classic")


def test_pasted_rules_fill_the_form_and_any_rules_print_as_one_sheet(server, visit):
    page = visit(server.url)
    page.get_by_text("Paste a rules file").click()
    expect(page.locator(".player")).to_have_count(4)
    paste(page, 'variant = "two_player"\ngame.targt = 9')
    expect(page.locator("#paste-problem")).to_contain_text('Did you mean "target"?')

    every = "".join(f"plugins.{name} = {{}}\n" for name in fitting("four_partnership"))
    for name, more in [*((each, "") for each in (*VARIANTS, *PRESETS)), ("double_deck", every)]:
        title = f"Our {name}{len(more)}"
        paste(page, f'extends = "{name}"\nname = "{title}"\n{more}')
        expect(page.locator("#chosen")).to_contain_text(title)
        expect(page.locator(".player")).to_have_count(Rules.load(name).players)
        page.get_by_role("button", name="Read or print the rules").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        (sheet,) = PdfReader(BytesIO(page.pdf(format="Letter"))).pages
        assert "The score" in sheet.extract_text()
        assert "Deal the cards" not in sheet.extract_text()
        page.keyboard.press("Escape")


def test_a_score_keeper_counts_a_hand_enters_deals_and_corrects_an_old_one(server, visit):
    page = visit(server.url, "phone")
    expect(page.locator(".player")).to_have_count(4)
    page.get_by_text("Keep score").tap()
    page.get_by_role("button", name="Start the score sheet").tap()
    totals = page.locator(".standings li:not(.target) b")

    def begin(bidder, bid, counters):
        page.get_by_role("button", name="Enter a deal").tap()
        page.get_by_label("Bidder", exact=True).select_option(bidder)
        page.get_by_label("The bid", exact=True).fill(bid)
        page.get_by_label("Counters for South and North").fill(counters)

    begin("South", "28", "10+7")
    page.get_by_role("radio", name="Spades").check()
    page.get_by_role("button", name="Count a hand of South and North").tap()
    for rank in ("ace", "ten", "king", "queen", "jack", "9", "9"):
        page.get_by_role("button", name=f"{rank} of spades").tap()
    expect(page.locator(".count")).to_contain_text("Meld 17 with 7 cards")
    page.get_by_role("button", name="Add to the meld").tap()
    page.get_by_label("Counters for West and East").fill("9")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("the counters add up to 26")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.reload()
    page.get_by_role("button", name="Enter a deal").tap()
    expect(page.get_by_label("Meld for South and North")).to_have_value("17")
    page.get_by_label("Counters for West and East").fill("")  # It gets the rest.
    page.get_by_role("button", name="Save").dblclick()
    expect(totals).to_have_text(["34", "8"])

    begin("West", "25", "5")
    page.get_by_label("Meld for West and East").fill("4+6")
    page.get_by_role("button", name="Save").tap()
    expect(totals).to_have_text(["39", "38"])

    page.get_by_text("South bid 28 in spades and made it").tap()
    page.get_by_role("button", name="Correct row 1").tap()
    page.get_by_label("The bid", exact=True).fill("35")
    page.get_by_role("button", name="Save").tap()
    expect(totals).to_have_text(["\N{MINUS SIGN}30", "38"])
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert ScoreSheet.load(downloaded(page, "Download the sheet")).scores == (-30, 38)


def test_pasted_rules_are_dealt_with_no_more_ado_and_play_again_keeps_them(server, visit):
    page = visit(server.url)
    expect(page.locator(".player")).to_have_count(4)
    page.get_by_text("Paste a rules file").click()
    page.get_by_label("The text of a TOML rules file").fill('extends = "club.toml"')
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.locator("#problem")).to_contain_text("but no file")
    text = 'variant = "three_player"\nname = "Ours"\nplugins.misdeal = {}'
    page.get_by_label("The text of a TOML rules file").fill(text)
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.locator(".seat")).to_have_count(3)

    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Give up the game").click()
    page.get_by_role("button", name="Give up", exact=True).click()
    page.evaluate("localStorage.clear()")  # As for a guest.
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#chosen")).to_have_text("Ours. House rules: misdeal.")


def keep_score(page, title):
    page.get_by_text(title).click()
    page.get_by_text("Keep score").click()
    expect(page.locator("#chosen")).to_contain_text(title)
    page.get_by_role("button", name="Start the score sheet").click()
    page.get_by_role("button", name="Enter a deal").click()
    page.get_by_label("Bidder", exact=True).select_option("1")


def test_a_score_keeper_is_asked_for_the_partner(server, visit):
    keep_score(page := visit(server.url), "Five-handed, with a called partner")
    page.get_by_label("The bid", exact=True).fill("40")
    for part, figures in (("Meld", [4, 20, 0, 10, 6]), ("Counters", [5, 20, 5, 12, 8])):
        for box, figure in zip(page.get_by_label(f"{part} for").all(), figures, strict=True):
            box.fill(str(figure))
    page.get_by_label("Partner").select_option("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("the partner is someone else")
    page.get_by_label("Partner").select_option("3")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".standings li:not(.target) b")).to_have_text(
        ["22", "62", "18", "62", "24"]
    )


def test_a_score_keeper_names_melds_and_sees_the_ledger(server, visit):
    keep_score(page := visit(server.url), "Check pinochle")
    page.get_by_label("The bid", exact=True).fill("250")
    page.get_by_label("Meld for West and East").fill("150")
    page.get_by_label("Melds by name").last.fill("run")
    page.get_by_label("Counters for South and North").fill("100")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".standings")).to_contain_text("checks \N{MINUS SIGN}6 / 6")
