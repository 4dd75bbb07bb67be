"""What goes from one device to another, in real Chromium: rules, links, codes and a game's file."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from browsing import button, downloaded
from helpers import EXAMPLES, do, table
from keeping import expect_scores
from pinochle_rules import Game
from pinochle_rules.table import sharing
from pinochle_rules.table.messages import Share

pytestmark = pytest.mark.slow


def scanned(page):
    picture = Image.open(BytesIO(page.get_by_role("img", name="QR code").screenshot()))
    (code,) = zxingcpp.read_barcodes(picture)
    return code.text


def link_with(running, text):
    return f"{running.url}#rules={sharing.shared(Share(text=text))['packed']}"


def test_rules_go_by_a_link_or_its_code_and_replace_nothing(running, visit):
    page = visit(running.url, "phone")
    page.get_by_text("Real tables' rules").tap()
    page.get_by_role("radio", name="The star club").check()
    button(page, "Share these rules").tap()
    link = page.get_by_label("Link for these rules", exact=True).input_value()
    assert scanned(page) == link
    button(page, "Close").tap()

    page.get_by_text("Three players, each alone").tap()
    button(page, "Save by name").tap()
    page.get_by_label("A name for these rules").fill("The star club")
    page.keyboard.press("Enter")
    expect(page.locator(".mine b")).to_have_text(["The star club"])
    page.goto(f"{link}).")
    expect(page.locator(".mine b")).to_have_text(
        ["The star club not saved by name", "The star club"]
    )
    expect(page.locator("#notices")).to_contain_text("The rules from your link are chosen")
    star_club = (EXAMPLES / "tables/star_club.toml").read_text()
    assert downloaded(page, "Download").read_text() == star_club
    page.locator(".mine .tile").last.tap()
    assert "three_player" in downloaded(page, "Download").read_text()


@pytest.mark.on_site
def test_a_link_is_held_to_what_pasted_rules_are(running, visit):
    page = visit(link_with(running, 'extends = "/etc/passwd.toml"'), "phone")
    expect(page.locator("#notices")).to_contain_text("but no file")
    page.goto(link_with(running, 'extends = "two_player"\ngame.max_deals = 999'))
    expect(page.locator("#notices")).to_contain_text("at most 200 deals")
    page.goto(link_with(running, 'extends = "two_player"\n[plugins.nobodys]'))
    expect(page.locator("#notices")).to_contain_text("Whoever runs this table must install it")
    expect(page.locator(".mine")).to_have_count(0)
    page.goto(link_with(running, 'extends = "two_player"\nname = "<img src=x>"'))
    expect(page.locator("#chosen b")).to_have_text("<img src=x>")
    page.goto(link_with(running, 'extends = "binokel"')[:-5])
    expect(page.locator("#notices")).to_contain_text("cut short or damaged")
    expect(page.locator(".player")).to_have_count(2)


@pytest.mark.needs_server
def test_a_seats_code_is_its_link_and_a_second_score_keeper_has_one(running, visit):
    made = running.table()
    page = visit(running.link(made["host"]), "phone")
    button(page, "QR code for Bo").tap()
    assert scanned(page) == running.link(made["seats"][1])

    page = visit(running.link(running.table(kind="sheet")["host"]), "phone")
    button(page, "QR code for a second score keeper").tap()
    second = visit(scanned(page), "phone")
    button(second, "Penalty or bonus").tap()
    second.get_by_label("Points").fill("5")
    second.get_by_label("Reason").fill("Renege")
    button(second, "Save").tap()
    expect_scores(page, -5, 0)


def test_the_host_takes_an_unfinished_game_away_and_is_told_what_it_shows(running, visit):
    made = running.carry_on(game := do(Game(table(), seed=1), "pass; bid 25"))
    page = visit(running.link(made["seats"][0]), "phone")
    button(page, "More").tap()
    expect(button(page, "Score sheet")).to_be_visible()
    expect(button(page, "Download the game")).to_have_count(0)
    page.goto(running.link(made["host"]))
    for steps in (["Download the game"], ["More", "Download the game"]):
        for name in steps:
            button(page, name).tap()
        expect(page.get_by_role("dialog")).to_contain_text("can see every hand")
        with page.expect_download() as download:
            button(page, "Download", exact=True).tap()
        assert Game.load(download.value.path()).history == game.history
        page.goto(running.link(made["seats"][0]))


def test_enter_in_a_name_moves_on_and_the_form_speaks_as_players_do(running, visit):
    page = visit(running.url)
    page.get_by_label("Name of player 1").click()
    page.keyboard.type("Ann\nBo\nCy\nDi\n")
    expect(button(page, "Deal the cards")).to_be_focused()
    expect(page.get_by_label("Name of player 4")).to_have_value("Di")
    who = page.get_by_label("Who plays seat 2").locator("option")
    expect(who).to_have_text(["A person", "Careless bot", "Steady bot", "Strong bot"])

    page.get_by_text("Change the rules").click()
    for words, key in (
        ("play to 120", "game.target"),
        ("five nines is a misdeal", "plugins.misdeal"),
    ):
        page.get_by_label("Search the rules").fill(words)
        expect(page.locator(".switch:visible, .found > :visible")).to_have_attribute(
            "data-option", key
        )
    picture = {"name": "us.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"}
    page.set_input_files("#file", picture)
    expect(page.locator("#file-problem")).to_contain_text("“us.jpg” is a picture.")
