"""The score keeper's page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from browsing import button, downloaded, reach
from helpers import extended, table, with_rules
from keeping import bid, expect_scores, fill, tap_in
from pinochle_rules import ScoreSheet
from serving import NAMES

pytestmark = pytest.mark.slow


@pytest.fixture
def keeper(running, visit):
    def keeper(rules, *rows, size="phone"):
        sheet = ScoreSheet(rules, names=NAMES[: rules.players])
        for row in rows:
            sheet.add(**row)
        made = running.carry_on(sheet)
        page = visit(running.link(made["host"]), size)
        page.made = made
        return page

    return keeper


def test_a_deal_goes_from_the_bid_to_the_counters_and_shows_on_every_phone(running, visit):
    page = visit(running.url, "phone")
    expect(page.locator(".player")).to_have_count(4)
    page.get_by_text("Keep score").tap()
    button(page, "Start the score sheet").tap()
    button(page, "Enter a deal").tap()
    stored = running.join(page.url.partition("#")[2])
    other = visit(running.link(stored.state["links"]["onlooker"]), "phone")
    page.bring_to_front()
    bid(page, "South", 28, "Hearts")
    button(page, "Next").tap()
    button(page, "Count the hand of South").tap()
    tap_in(page, *(f"{rank} of spades" for rank in ("ace", "ten", "king", "queen", "jack")))
    expect(page.get_by_label("Meld for South")).to_have_value("2")
    button(page, "Bid and trump").tap()
    page.get_by_role("radio", name="Spades").check()
    fill(page, "Meld", North=4, West=10)
    expect(page.locator(".together").first).to_have_text("South and North: 19")
    button(page, "Play the cards").tap()
    expect(other.locator(".needs")).to_have_text("South and North need 9 in counters.")

    stored.until(lambda state: state["in_play"] and state["in_play"]["step"] == "counters")
    page.evaluate("localStorage.clear()")
    page.reload()
    button(page, "Enter the counters").tap()
    fill(page, "Counters", South=17, West=9)
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("The counters add up to 26")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    fill(page, "Counters", West="")
    button(page, "Save").dblclick()
    expect_scores(other, 36, 18)
    expect(other.locator(".in-play")).to_be_empty()

    page.get_by_text("South bid 28 in spades and made it").tap()
    button(page, "Correct row 1").tap()
    fill(page, "Meld")
    button(page, "Count the hand of South").tap()
    tap_in(page, "9 of spades")
    fill(page, "Counters", West=11)
    page.get_by_text("Tricks, if").tap()
    page.get_by_label("Tricks for West").fill("5")
    button(page, "Save").tap()
    expect_scores(page, 34, 21)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert ScoreSheet.load(downloaded(page, "Download the sheet")).entry(1)["tricks"] == (7, 5)


def test_counters_with_no_fixed_total_and_the_meld_of_a_partner_with_no_trick(keeper):
    page = keeper(table(deck={"hand": 10}, scoring={"save_meld": "own_trick"}))
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 25)
    page.get_by_label("Meld of partners with no trick: Ann and Cy").fill("6")
    fill(page, "Meld", Ann=15, Cy=6, Bo=4)
    fill(page, "Counters", Ann=13)
    expect(page.get_by_text("A deal has 17 to 25 in counters")).to_be_visible()
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("Fill in “Counters for Bo")
    fill(page, "Counters", Bo=8)
    button(page, "Save").tap()
    expect_scores(page, 28, 12)
    page.get_by_text("Ann bid 25 in spades and made it").tap()
    expect(page.get_by_text("of 6 does not count, as its holder took no trick")).to_be_visible()


@pytest.mark.on_site
def test_a_hand_that_is_counted_by_itself_can_be_used(keeper):
    page = keeper(table())
    button(page, "Count a hand").tap()
    button(page, "queen of spades").tap()
    button(page, "Close").tap()
    button(page, "Count a hand").tap()
    page.get_by_label("Whose hand").select_option("Bo")
    tap_in(page, "jack of diamonds")
    expect(page.get_by_label("Meld for Bo")).to_have_value("4")


def test_two_phones_can_enter_one_deal(keeper, visit):
    phones = [page := keeper(table()), visit(page.url, "phone")]
    for each in phones:
        button(each, "Enter a deal").tap()
        fill(each, "Meld")
    phones[0].get_by_label("Meld for Di").fill("12")
    expect(phones[1].get_by_label("Meld for Di")).to_have_value("12")
    phones[1].get_by_label("Meld for Bo").fill("7")
    expect(phones[0].locator(".together").last).to_have_text("Bo and Di: 19")


def test_a_deal_that_another_phone_has_scored_does_not_come_back(running, keeper):
    page = keeper(table())
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 25)
    other = running.join(page.made["host"])
    other.until(lambda state: state["in_play"] and state["in_play"]["trump"])
    other.ask("write", revision=0, deal={"bidder": 0, "bid": 25, "counters": [25, 0]})
    expect_scores(page, 25, 0)
    page.get_by_label("The bid", exact=True).fill("26")
    button(page, "Close").tap()
    other.ask("write", revision=1, number=1)
    expect_scores(page, 0, 0)
    expect(button(page, "Enter a deal")).to_be_visible()


def test_a_forgotten_deal_goes_where_it_belongs_by_the_keyboard_alone(keeper):
    last = {"bidder": 1, "bid": 25, "meld": [0, 30], "counters": [5, 20]}
    page = keeper(table(game={"target": 50}), last, size="desktop")
    expect(page.locator(".verdict")).to_have_text("Bo and Di win the game.")
    reach(page, page.locator(".score-sheet summary")).press("Enter")
    reach(page, button(page, "Insert before row 1")).press("Enter")
    reach(page, button(page, "A deal")).press("Enter")
    reach(page, page.get_by_role("radio", name="Ann")).press("Space")
    for label, figure in (
        ("The bid", "30"),
        ("Meld for Ann", "40"),
        ("Counters for Ann and Cy", "15"),
    ):
        reach(page, page.get_by_label(label, exact=True)).type(figure)
        page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Ann and Cy win the game.")
    expect(page.locator(".void")).to_contain_text("2 Bo bid 25")
    expect(page.locator(".score-sheet summary").first).to_be_focused()

    reach(page, button(page, "Play again")).press("Enter")
    reach(page, button(page, "Start the next game")).press("Enter")
    expect_scores(page, 0, 0)
    expect(page.locator(".games")).to_contain_text("Game 1: Ann and Cy won.")


def test_the_rest_is_filled_in_only_once_the_buried_counters_are_known(keeper):
    page = keeper(extended("three_classic"))
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 305, "Hearts")
    button(page, "Next").tap()
    expect(page.get_by_role("alert")).to_contain_text("The nearest is 300 or 310.")
    bid(page, "Ann", 300, "Hearts")
    fill(page, "Meld", Ann=150)
    fill(page, "Counters", Ann=140, Bo=50)
    button(page, "Save").tap()
    expect(buried := page.get_by_label("Counters buried")).to_be_focused()
    expect(buried).to_be_in_viewport(ratio=1)
    buried.fill("20")
    button(page, "Save").tap()
    expect_scores(page, 310, 50, 40)


def test_a_score_under_a_minimum_reads_as_sentences(keeper):
    row = {"bidder": 0, "bid": 50, "trump": "S", "meld": [59, 30], "counters": [14, 36]}
    page = keeper(extended("double_deck"), row)
    page.locator(".score-sheet summary").tap()
    expect(page.locator(".accounts p")).to_have_text(
        [
            "The meld of 59 does not count, as it takes 20 in counters to score. "
            "Nor do the 14 in counters. Ann and Cy were set at 50, and lost 50.",
            "Bo and Di scored 30 in meld and 36 in counters.",
        ]
    )


def test_the_endings_are_the_tables_own_in_its_words(keeper):
    page = keeper(with_rules("two_player", declare_out={}))
    button(page, "Enter a deal").tap()
    endings = page.get_by_label("How it ended")
    expect(endings.locator("option")).to_have_text(
        ["Played out", "Ann declared out", "Bo declared out"]
    )
    endings.select_option("Bo declared out")
    fill(page, "Meld", Bo=150)
    fill(page, "Counters", Ann=4)
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("Fill in “Counters for Bo”")
    fill(page, "Counters", Bo=4)
    button(page, "Save").tap()
    expect(page.locator(".verdict")).to_contain_text("Bo declared out and had enough")

    page = keeper(extended("binokel"))
    button(page, "Enter a deal").tap()
    bid(page, "Cy", 200, "Eichel")
    page.get_by_label("How it ended").select_option("Durch, made")
    button(page, "Save").tap()
    expect_scores(page, 0, 0, 1000)


def test_a_row_says_why_it_ended_and_the_keeper_may_say_which_rule_it_was(keeper):
    page = keeper(extended("double_deck"))
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 50)
    expect(page.get_by_label("Why")).to_be_hidden()
    page.get_by_label("How it ended").select_option("Set without play")
    expect(page.get_by_label("Why").locator("option")).to_have_text(
        ["Whichever fits", "The bidder has no marriage", "The bidder's side has too little meld"]
    )
    page.get_by_label("Why").select_option("The bidder has no marriage")
    expect(page.get_by_role("radio", name="Spades")).to_be_hidden()
    page.get_by_label("Why").select_option("Whichever fits")
    fill(page, "Meld", Ann=10, Bo=30)
    button(page, "Save").tap()
    expect_scores(page, -50, 30)
    expect(
        page.get_by_text("set without play: the bidder's side has too little meld")
    ).to_be_visible()


def test_a_score_keeper_is_asked_for_the_partner(keeper):
    page = keeper(extended("five_called_partner"))
    button(page, "Enter a deal").tap()
    bid(page, "Bo", 40)
    fill(page, "Meld", Ann=4, Bo=20, Di=10, Ed=6)
    fill(page, "Counters", Ann=5, Bo=20, Cy=5, Di=12)
    page.get_by_label("Partner").select_option("Bo")
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("Bo is the bidder, and the partner is")
    page.get_by_label("Partner").select_option("Di")
    button(page, "Save").tap()
    expect_scores(page, 22, 62, 18, 62, 24)


def test_a_score_keeper_names_melds_and_sees_the_ledger_and_who_sits_out(keeper):
    page = keeper(extended("check_pinochle"))
    button(page, "Enter a deal").tap()
    bid(page, "Bo", 250)
    fill(page, "Meld")
    page.get_by_label("Meld for Di").fill("60")
    page.get_by_label("Add a meld by name for Di").select_option("run")
    button(page, "Play the cards").tap()
    expect(page.get_by_role("alert")).to_contain_text("Run alone is 150.")
    fill(page, "Meld", Di=150)
    fill(page, "Counters", Ann=100)
    button(page, "Save").tap()
    expect(page.locator(".standings small")).to_have_text(["checks \N{MINUS SIGN}6", "checks 6"])

    page = keeper(extended("auction_units"))
    button(page, "Enter a deal").tap()
    page.get_by_label("Dealer").select_option("Cy")
    expect(page.locator(".auction .chip:visible")).to_have_text(["Ann", "Bo", "Di"])


def test_melds_by_name_add_up_or_are_shown_to_differ_from_the_figure(keeper):
    page = keeper(extended("check_pinochle"))
    button(page, "Enter a deal").tap()
    fill(page, "Meld")
    page.get_by_label("Add a meld by name for Ann").select_option("run")
    fill(page, "Meld", Ann=170)
    page.get_by_label("Add a meld by name for Ann").select_option("aces")
    expect(page.get_by_label("Meld for Ann")).to_have_value("270")
    expect(page.get_by_text("The names come to 250, and the figure is 270.")).to_be_visible()
    button(page, "Take Aces from Ann").tap()
    expect(page.get_by_label("Meld for Ann")).to_have_value("170")
    for name in ("run", "roundhouse"):
        page.get_by_label("Add a meld by name for Bo").select_option(name)
    expect(page.get_by_label("Meld for Bo")).to_have_value("350")


def test_counting_a_hand_asks_whose_and_changes_nothing_else(keeper):
    page = keeper(extended("auction_units"))
    button(page, "Enter a deal").tap()
    bid(page, "Bo", 300, "Hearts")
    fill(page, "Meld", Bo=100)
    button(page, "Close").tap()
    button(page, "Count a hand").tap()
    whose = page.get_by_label("Whose hand")
    expect(whose.locator("option")).to_have_text(["—", "Bo"])
    page.get_by_role("radio", name="Spades").check()
    tap_in(page, "king of spades", "queen of spades")
    expect(page.get_by_role("alert")).to_have_text("Choose whose hand it is.")
    whose.select_option("Bo")
    tap_in(page)
    expect(page.get_by_text("Bo has 100 in meld already.")).to_be_visible()
    button(page, "Replace it").tap()
    expect(page.get_by_label("Meld for Bo")).to_have_value("20")
    button(page, "Bid and trump").tap()
    expect(page.get_by_role("radio", name="Hearts")).to_be_checked()


def test_trump_is_asked_for_before_a_run_is_used(keeper):
    page = keeper(table())
    button(page, "Enter a deal").tap()
    fill(page, "Meld")
    button(page, "Count the hand of Ann").tap()
    tap_in(page, *(f"{rank} of hearts" for rank in ("ace", "ten", "king", "queen", "jack")))
    expect(page.locator(".counter .problem")).to_contain_text("Choose trump first")
    page.locator(".counter").get_by_role("radio", name="Hearts").check()
    tap_in(page)
    expect(page.get_by_label("Meld for Ann")).to_have_value("15")


def test_with_a_stock_melds_add_up_as_they_are_laid(keeper):
    page = keeper(extended("two_classic"))
    button(page, "Enter a deal").tap()
    page.get_by_role("radio", name="Hearts").check()
    fill(page, "Meld", Ann=100)
    for suit, total in (("hearts", "140"), ("clubs", "160")):
        button(page, "Count the hand of Ann").tap()
        tap_in(page, f"king of {suit}", f"queen of {suit}")
        expect(page.get_by_label("Meld for Ann")).to_have_value(total)
    button(page, "Trump", exact=True).click()
    page.get_by_role("radio", name="Spades").check()
    fill(page, "Meld")
    expect(page.get_by_label("Meld for Ann")).to_have_value("140")
    button(page, "Take Marriage from Ann").first.tap()
    expect(page.get_by_label("Meld for Ann")).to_have_value("120")


def test_the_form_asks_for_the_tricks_that_the_score_depends_on(keeper):
    page = keeper(table())
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 25)
    fill(page, "Meld", Bo=8)
    fill(page, "Counters", Ann=25)
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("took a trick with no counter in it")
    expect(page.get_by_label("Tricks for Ann")).to_be_focused()
    page.keyboard.type("11")
    button(page, "Save").tap()
    expect_scores(page, 25, 8)


def test_the_dealer_deals_again_after_a_misdeal_and_a_slip_is_pointed_out(keeper):
    rules = with_rules("three_player", {"seats": {"players": 4, "dealt_in": 3}}, misdeal={})
    was_set = {"bidder": 3, "bid": 20, "outcome": "set"}
    page = keeper(rules, was_set, was_set, {"outcome": "thrown_in", "declared": ["misdeal"]})
    button(page, "Enter a deal").tap()
    expect(page.get_by_label("Dealer")).to_have_value("2")
    button(page, "Close").tap()
    page.locator(".score-sheet summary").nth(1).tap()
    button(page, "Insert before row 2").tap()
    button(page, "A deal", exact=True).tap()
    bid(page, "Di", 20)
    fill(page, "Counters", Ann=5, Cy=5, Di=15)
    button(page, "Save").tap()
    expect(page.locator(".dealt")).to_have_text(
        ["Ann dealt.", "Bo dealt.", "Bo dealt, but it was Cy's turn.", "Cy dealt."]
    )
