"""After a game, in real Chromium: looking back, playing again, and finding the table again."""

import re

import pytest
from playwright.sync_api import expect

from browsing import button, downloaded, names_of, reach
from helpers import do, table
from pinochle_rules import Game, ScoreSheet
from serving import NAMES

pytestmark = pytest.mark.slow


@pytest.mark.on_site
def test_two_people_play_again_at_the_links_that_they_have(running, visit, seated):
    (game := Game(table("two_player"), seed=1, names=NAMES[:2])).forfeit(1)
    ann = seated(game)
    bo = visit(running.link(ann.made["seats"][1]))
    expect(bo.locator(".verdict")).to_have_text("Bo gave up, so Ann wins the game.")
    button(ann, "Play again").tap()
    expect(ann.locator(".held")).to_have_count(12)
    expect(bo.locator(".prompt")).to_have_text("The next game has been dealt.")
    expect(bo.locator(".verdict")).to_be_visible()
    reach(bo, button(bo, "Join the next game")).press("Enter")
    expect(bo.locator(".held")).to_have_count(12)

    for name in ("More", "Give up the game", "Give up"):
        button(ann, name, exact=True).tap()
    expect(bo.locator(".wins li")).to_have_text(["Ann: 1 game", "Bo: 1 game"])
    button(bo, "More").click()
    button(bo, "The games so far").click()
    with bo.expect_download() as download:
        bo.locator(".games li").first.get_by_role("button", name="Download").click()
    assert Game.load(download.value.path()).seed == "1"
    bo.keyboard.press("Escape")
    button(bo, "More").click()
    button(bo, "A new table").click()
    expect(bo.get_by_label("Name of player 2")).to_have_value("Bo")
    expect(bo.locator(".player")).to_have_count(2)


@pytest.mark.on_site
def test_a_player_steps_through_the_game_and_sees_their_mistake(seated):
    hand = "AH AH TH KH QH JH AS AC AD 9S JC JD"
    game = Game(table(passing={"cards": 0}), seed=1, deals=[hand], names=NAMES[:4])
    do(game, "pass; pass; pass; bid 25; trump C").forfeit(0)
    page = seated(game, "desktop")
    reach(page, button(page, "Step through")).press("Enter")
    expect(page.locator(".open-hand .card")).to_have_count(48)
    page.keyboard.press("Enter")
    expect(page.locator(".replay .story")).to_have_text("Bo passes.")
    page.keyboard.press("Escape")

    reach(page, button(page, "Review my play")).press("Enter")
    expect(page.get_by_text("1 clear mistake in 1 choice.")).to_be_visible()
    expect(page.locator(".mistakes")).to_contain_text("Trump clubsBetter: Trump hearts")
    reach(page, button(page, "See the cards")).press("Enter")
    expect(page.locator(".replay .advice")).to_contain_text("Better: Trump hearts")


@pytest.mark.on_site
def test_a_downloaded_sheet_and_a_record_are_opened_and_carried_on(running, visit, tmp_path):
    sheet = ScoreSheet(table(), names=NAMES[:4])
    sheet.add(bidder=0, bid=25, meld=[12, 6], counters=[17, 8])
    page = visit(running.link(running.carry_on(sheet)["host"]), "phone")
    file = downloaded(page, "Download the sheet")
    page.goto(running.url)
    expect(page.locator(".player")).to_have_count(4)
    page.set_input_files("#file", file)
    button(page, "Go on keeping score").tap()
    expect(page.locator(".standings b")).to_have_text(["29", "14", "150"])

    game = Game(table("two_player"), seed=1, names=NAMES[:2])
    (file := tmp_path / "game.toml").write_text(game.dumps().replace('seed = "1"', 'seed = "2"'))
    page.goto(running.url)
    expect(page.locator(".player")).to_have_count(4)
    page.set_input_files("#file", file)
    expect(page.locator("#file-problem")).to_contain_text("The file, deal 1: its cards are not")
    game.save(file)
    page.set_input_files("#file", file)
    page.get_by_label("Who plays for Bo").select_option("heuristic")
    button(page, "Open the game").tap()
    expect(page.locator(".played")).to_have_count(1)
    assert len(names_of(page, ".held")) == 12


def test_your_tables_are_told_apart_and_lead_to_ones_own_seat(running, visit):
    (over := Game(table("two_player"), seed=1, names=NAMES[:2], scores=[30, 8])).forfeit(1)
    gone = running.table()
    page = visit("about:blank", "phone")
    for secret in (gone["onlooker"], running.carry_on(over)["seats"][1]):
        page.goto(running.link(secret))
        expect(page.locator(".standings")).to_be_visible()
        page.goto(running.url)
    running.join(gone["host"]).ask("delete")

    page.get_by_label("Who plays seat 2").select_option("A person")
    button(page, "Deal the cards").tap()
    own = page.get_by_role("link", name="Sit here: South").get_attribute("href")
    for name in ("South", "West"):
        page.get_by_role("link", name=f"Sit here: {name}").tap()
        expect(page.locator(".held")).to_have_count(12)
        page.go_back()  # Only the fragment changes, so this returns before the page has reloaded.
        expect(page.get_by_role("link", name="Sit here: South")).to_be_visible()
    page.goto(running.url)
    rows = page.locator(".yours li")
    expect(rows.locator(".state")).to_have_text(["Deal 1", "Over", "Deleted"])
    expect(rows.first.locator("a")).to_have_attribute("href", own)
    expect(rows.nth(1)).to_contain_text(
        re.compile(r"Ann 30, Bo 8\. Ann won by forfeit\.You are Bo · .*\d:\d\d")
    )
    button(page, "Forget").tap()
    expect(rows).to_have_count(2)


def test_a_player_is_renamed_and_the_game_is_abandoned(running, visit, seated):
    ann = seated(Game(table("two_player"), seed=1, names=NAMES[:2]))
    host = visit(running.link(ann.made["host"]))
    button(host, "Change who plays for Bo").click()
    for name in ("Ann", "<b>Zoë"):
        host.get_by_label("Name", exact=True).fill(name)
        host.keyboard.press("Enter")
        if name == "Ann":
            expect(host.get_by_role("alert")).to_contain_text('Two players are called "Ann"')
    expect(ann.locator(".score")).to_contain_text("<b>Zoë")
    for name in ("More", "Change your name"):
        button(ann, name).tap()
    ann.get_by_label("Name", exact=True).fill("Annie")
    button(ann, "Rename").tap()
    expect(host.locator(".guest").first).to_contain_text("Annie")

    for name in ("Abandon the game", "Abandon it"):
        button(host, name).click()
    expect(ann.locator(".verdict")).to_have_text("The game was abandoned, and nobody wins.")
    expect(host.locator(".games")).to_contain_text("Game 1: Abandoned.")
    host.goto(running.url)
    expect(host.locator(".state")).to_have_text("Over")
    button(ann, "Play again").tap()
    expect(ann.locator(".held")).to_have_count(12)


@pytest.mark.needs_server
def test_the_host_chooses_among_the_computers_addresses(running, visit):
    def offer(route):
        urls = {"url": "http://192.168.1.7:8000", "other_urls": ["http://172.28.0.1:8000"]}
        route.fulfill(json=running.fetch("/api/offer")[2] | urls)

    host = visit(running.url)
    host.route("**/api/offer", offer)
    host.goto(running.link(running.table()["host"]))
    link = host.get_by_label("Link for Bo", exact=True)
    expect(link).to_have_value(re.compile("^http://192.168.1.7:8000/table#"))
    host.get_by_label("another address").select_option("http://172.28.0.1:8000")
    expect(link).to_have_value(re.compile("^http://172.28.0.1:8000/table#"))


def test_a_new_name_leaves_earlier_games_and_other_players_cards_as_they_were(
    running, seated, visit
):
    (game := Game(table(), seed=1, dealer=3, names=NAMES[:4])).forfeit(1)
    made = running.carry_on(game)
    running.join(made["host"]).ask("again", game=1)
    running.join(made["host"]).ask("rename", seat=2, name="Zoë")
    expect(visit(running.link(made["host"])).locator(".games")).to_contain_text("Ann and Cy won")

    cy = seated(do(game.at(0), "bid 25; pass; pass; pass; trump H"), "desktop", seat=2)
    cy.locator(".held").last.click()
    running.join(cy.made["host"]).ask("rename", seat=2, name="Zoë")
    expect(cy.locator(".score")).to_contain_text("Zoë")
    expect(button(cy, "1 of 3")).to_be_visible()
    cy.goto(running.url)
    expect(cy.locator(".yours li")).to_contain_text("You are Zoë")
