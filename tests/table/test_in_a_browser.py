"""Games in real Chromium. A phone is played by touch, and a desktop by the keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from browsing import CORNER, Person, button, names_of, play
from helpers import EXAMPLES, GAMES, do, extended, table
from pinochle_rules import Game, Rules, load_plugin
from serving import NAMES

pytestmark = pytest.mark.slow


def test_two_people_and_two_bots_play_a_deal_through_a_reload_and_a_killed_server(server, visit):
    host = visit(server.start().url)
    for seat, name in enumerate(NAMES[:4], 1):
        host.get_by_label(f"Name of player {seat}").fill(name)
    host.get_by_label("Who plays seat 2").select_option("A person")
    host.get_by_role("button", name="Deal the cards").click()
    link = {
        x: host.get_by_label(f"Link for {x}", exact=True).input_value()
        for x in ("Ann", "Bo", "onlookers")
    }
    ann, bo = Person(visit(link["Ann"])), Person(visit(link["Bo"], "phone"))
    onlooker = visit(link["onlookers"])
    expect(host.get_by_text("is at the table")).to_have_count(2)
    expect(onlooker.locator(".seat")).to_have_count(4)
    expect(onlooker.locator(".card:not(.back)")).to_have_count(0)
    onlooker.close()

    def what_bo_sees():
        return names_of(bo.page, ".held, .played .card, .seat")

    play([ann], until=lambda: bo.step(but_not="follow") == "follow")
    expect(bo.page.locator(".trick:not(.done) .played").first).to_be_visible()
    before = what_bo_sees()
    bo.page.reload()
    expect(bo.page.locator(".turn.mine")).to_be_visible()
    assert what_bo_sees() == before

    server.kill()
    expect(ann.page.get_by_text("The connection is lost")).to_be_visible()
    server.start()
    expect(ann.page.locator("#line")).to_be_empty()
    expect(bo.page.locator("#line")).to_be_empty()
    assert what_bo_sees() == before

    play([ann, bo])
    view = server.join(link["onlookers"].split("#")[1]).view
    for person in (ann, bo):
        totals = person.page.locator(".score-panel .total").all_inner_texts()
        assert [int(each.replace("\N{MINUS SIGN}", "-")) for each in totals] == view["scores"]
    ann.press(".choices .main")
    expect(ann.page.locator(".held")).to_have_count(12)
    assert server.log == ""


def test_three_handed_by_touch_shows_the_widow_and_ends_with_the_record(seated):
    game = Game(table("three_player", game={"max_deals": 1}), seed=1, names=NAMES[:3])
    do(game, "pass; pass")
    page = seated(game, "phone", [None, "heuristic", "heuristic"])
    expect(page.locator(".middle .pile .back")).to_have_count(3)
    ann = Person(page)
    play([ann], lambda: page.locator("[data-key=send]").count())
    expect(button(page, "Bury 0 of 3")).to_be_disabled()
    expect(page.locator(".middle .pile .card:not(.back)")).to_have_count(3)
    expect(page.locator(".held .tag.new")).to_have_count(3)
    play([ann])
    assert ann.done == {"bid 20", "send", "trump H", "shown meld", "lead", "follow"}

    with page.expect_download() as download:
        page.get_by_role("button", name="Download the record").tap()
    game = Game.load(download.value.path())
    expect(page.locator(".verdict")).to_contain_text(game.names[game.winners[0]])
    expect(page.locator(".over-panel")).to_contain_text("Ann bid 20 in hearts")


def test_two_handed_by_keyboard_shows_the_stock_and_lays_meld(seated):
    hands = "AS AS AH AD AC KS QS JD TS TS KH QH | 9H 9H 9D 9D 9C 9C JH JH JC JC QC QC | 9S"
    game = Game(table("two_player"), seed=1, dealer=1, deals=[hands], names=NAMES[:2])
    page = seated(game, "desktop", [None, "heuristic"])
    expect(page.locator(".rack")).to_contain_text("Stock 23")
    assert names_of(page, ".rack .card:not(.back)") == ["9 of spades"]
    ann = Person(page)
    play([ann], lambda: page.locator(".held .tag.meld").count())
    assert "meld" in ann.done
    play([ann])
    expect(page.locator(".score-panel")).to_contain_text("Deal 1: Played with spades as trump")


def test_a_card_says_why_not_a_hint_shows_one_and_a_double_click_acts_once(running, seated):
    hands = "AS KS 9S AH KH 9H AD KD 9D AC KC 9C | TS TS"
    game = Game(table(passing={"cards": 0}), seed=1, deals=[hands])
    do(game, "pass; pass; bid 25; pass; trump H")
    do(game, next(each for each in game.legal_actions() if each.card.suit == "D"))
    page = seated(game, "desktop", hurried=False)
    expect(page.locator(".held.legal")).to_have_count(len(game.legal_actions()))
    page.get_by_role("button", name="ace of spades, not allowed").click(position=CORNER)
    expect(page.get_by_role("alert")).to_contain_text("you must follow suit with diamonds")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".held.legal.hinted")).to_have_count(1)
    page.locator(".hinted").dblclick(position=CORNER, delay=60)
    expect(page.locator(".prompt")).to_have_text(re.compile("(Waiting for|device to) Seat 1"))
    expect(page.get_by_role("alert")).to_be_empty()
    assert running.join(page.made["onlooker"]).view["revision"] == game.revision + 1


@pytest.mark.needs_server
def test_a_finished_trick_stays_though_the_next_has_begun(running, seated):
    game = do(Game(table("two_player"), seed=1, deals=["9C | AC | 9S"]), "play AC")
    page = seated(game, "desktop", hurried=False)
    page.clock.install(time=0)
    page.reload()
    expect(page.locator(".turn.mine")).to_be_visible()
    page.clock.pause_at(3600)
    page.get_by_role("button", name="9 of clubs").first.click(position=CORNER)
    expect(page.locator(".won")).to_have_text("Seat 1 takes it for 1")

    other = running.join(page.made["seats"][1])
    other.act("draw")
    other.act()
    other.socket.close()
    expect(page.locator(".seat").first).to_contain_text("away")  # So the page has heard it all.
    page.clock.run_for(1400)
    expect(page.locator(".trick.done .played")).to_have_count(2)
    page.clock.run_for(1000)
    expect(page.locator(".trick:not(.done) .played")).to_have_count(1)


@pytest.mark.on_site
def test_a_plugins_verbs_are_buttons_and_names_stay_text(seated):
    file = EXAMPLES / "house_rules" / "forecast.py"
    given = {"variant": "four_partnership", "name": "<i>x</i>", "passing": {"cards": 0}}
    rules = Rules.from_dict(given, plugins=[load_plugin(file), "concede"])
    names = ["<img src=x onerror=a()>", "JD", "</script>", "&amp;"]
    game = do(Game(rules, seed=1, names=names), "pass; pass; pass; bid 25; trump S")
    page = seated(game, "phone")
    page.get_by_role("button", name="Continue").tap()
    assert sorted(page.locator(".name bdi").all_text_contents()) == sorted(names)
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>x</i>")
    expect(page.locator(".log")).to_contain_text("JD passes.")

    page.get_by_label("Amount to forecast").select_option("7")
    page.get_by_role("button", name="Forecast 7").tap()
    expect(page.locator(".note")).to_have_text("Forecast: 7")
    page.get_by_role("button", name="Concede").tap()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("In place of the first lead"))
    page.get_by_role("button", name="Yes").tap()
    expect(page.locator(".score-panel")).to_contain_text(
        f"{names[0]} bid 25 in spades and conceded"
    )
    expect(page.locator("main img, main i, main script")).to_have_count(0)


def test_the_last_trick_is_shown_and_a_second_enter_does_nothing(running, seated):
    rules = table("three_player", deck={"ranks": "A K Q", "copies": 1}, widow={"cards": 0})
    game = do(Game(rules, seed=1, dealer=0, deals=["AS AH AD AC"]), "pass; pass; bid 20; trump S")
    page = seated(game, "desktop", [None, "random", "random"], hurried=False)
    page.clock.install(time=0)
    page.reload()
    expect(page.get_by_role("button", name="Continue")).to_be_focused()
    page.clock.pause_at(3600)
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 }), 0")
    page.keyboard.press("Enter")
    expect(page.locator(".held.legal").first).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hinted")).to_have_count(1)

    running.join(page.made["seats"][0]).play_until(lambda state: state["view"]["sheet"])
    shown = set()
    while not page.locator(".score-panel").count():
        page.clock.run_for(250)
        shown.add(tuple(page.locator(each).count() for each in (".held", ".done .played")))
    assert (0, 3) in shown


def test_a_choice_of_a_card_that_is_not_held_is_a_button_too(running, seated):
    file = running.folder / "call.py"
    game = do(
        Game(table(house=[load_plugin(file)]), deals=["| | KH KH"]), "pass; pass; pass; bid 25"
    )
    page = seated(game, "desktop")
    page.get_by_role("button", name="Give king of hearts").click()
    expect(page.locator(".log")).to_contain_text("Seat 0 calls.")


def test_the_host_reseats_and_deletes_and_a_missing_table_keeps_its_link(server, visit):
    made = server.start().table()
    page = visit(server.link(made["host"]), "phone")
    page.get_by_role("button", name="Change who plays for Bo").tap()
    page.get_by_role("button", name="Strong bot").tap()
    expect(page.get_by_text("is the strong bot")).to_be_visible()

    server.kill()
    server.start("--db", server.folder / "other.db")
    expect(page.get_by_text("There is no table here")).to_be_visible()
    server.kill()
    page.goto(server.start().url)
    page.get_by_role("link", name="Four players").tap()
    page.get_by_role("button", name="Delete the table").tap()
    page.get_by_role("button", name="Delete it").tap()
    expect(page.locator(".player")).to_have_count(4)
    expect(page.get_by_text("Your tables")).to_be_hidden()
    page.goto(server.link(made["seats"][0]))
    expect(page.get_by_role("alert")).to_have_text("The host has deleted this table.")


def test_the_hand_is_in_sight_on_small_screens_and_a_misdeal_is_explained(seated):
    rules = table(house=["misdeal", "pass_with_help"])
    game = Game(rules, seed=1, dealer=3, deals=["9S 9S 9H 9H 9D 9C"], names=NAMES[:4])
    page = seated(game, "phone")
    for width, height in ((375, 553), (320, 568), (667, 375), (844, 390), (375, 667)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".held:last-child .card", ".choices", ".middle", ".seats"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    button(page, "misdeal").tap()
    expect(page.get_by_role("dialog")).to_contain_text("nines")
    button(page, "Yes").tap()
    expect(page.locator(".score-panel h2")).to_have_text("Deal 1: Misdeal, with no score")
    expect(page.locator(".score-panel .token")).to_have_count(6)


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_of_each_further_game_can_be_played_on_a_phone(seated, name):
    rules = extended(name, game={"max_deals": 1})
    game = Game(rules, seed=4, dealer=rules.players - 1, names=NAMES[: rules.players])
    page = seated(game, "phone", [None, *["heuristic"] * (rules.players - 1)])
    play([Person(page)])
    expect(page.locator(".over-panel")).to_contain_text("the game")
    assert not re.search(r"null|undefined|NaN|\[object", page.locator("body").inner_text())
