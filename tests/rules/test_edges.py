"""Each option at the ends of its range, and the rules that only an odd table reaches."""

from itertools import chain

import pytest

from helpers import do, four_at_tricks, reach, refused, rule, scored, table
from pinochle_rules import (
    Action,
    Game,
    IllegalAction,
    Line,
    Pile,
    PluginError,
    Rules,
    RulesError,
    ScoreSheet,
    Suit,
    hookimpl,
)
from pinochle_rules.variants.three_player import WIDOW, TakeWidow
from pinochle_rules.variants.two_player import Stock


def bids(actions):
    return [action.amount for action in actions if action.verb == "bid"]


def verbs(rules):
    return {action.verb for action in rules.all_actions}


def told(game):
    return [event.text for event in game.events(None)]


def test_after_the_lowest_bid_the_next_is_one_step_up():
    game = do(Game(table(auction={"step": 5, "maximum": 40})), "bid 25")
    assert bids(game.legal_actions()) == [30, 35, 40]


def test_after_a_bid_off_the_scale_the_next_is_on_it_again():
    odd = rule("odd", legal_bids=lambda deal: [28] if deal.bid is None else None)
    rules = table(house=[odd], auction={"minimum": 26, "step": 5, "maximum": 41})
    assert bids(do(Game(rules), "bid 28").legal_actions()) == [31, 36, 41]


def test_a_maximum_between_two_steps_is_no_bid():
    assert refused(Game(table(auction={"step": 5})), "bid 99").code == "off_step"


@pytest.mark.parametrize(("all_pass", "amounts"), [("stick_dealer", [7, 25]), ("redeal", [25])])
def test_the_stuck_bid_is_an_action_only_where_the_dealer_can_be_stuck(all_pass, amounts):
    rules = table(auction={"maximum": 25, "stuck_bid": 7, "all_pass": all_pass})
    assert (bids(rules.all_actions), "pass" in rules.all_actions) == (amounts, True)


def test_ten_thousand_bids_are_the_most():
    auction = {"minimum": 30_000, "step": 3, "maximum": 59_999}
    assert table(auction=auction).options["auction.maximum"] == 59_999
    with pytest.raises(RulesError, match="over 10,000 possible bids"):
        table(auction=auction | {"maximum": 60_000})


def test_the_table_is_told_of_a_stuck_dealer_or_a_deal_thrown_in():
    game = do(Game(table()), "pass; pass; pass")
    assert game.view(0).prompt == "Bid: the dealer is stuck."
    assert "Seat 0 is stuck at 25." in told(do(game, "bid 25"))
    game = do(Game(table(auction={"all_pass": "redeal"})), "pass; pass; pass; pass")
    assert "Nobody bids, and the deal is thrown in." in told(game)


def test_a_bid_of_nothing_is_made_with_nothing():
    rules = table(auction={"minimum": 0})
    assert scored(rules, bidder=0, bid=0, counters=[0, 25]).rows[0].made is True


def test_one_option_of_a_table_leaves_the_variants_own_defaults_for_the_rest():
    assert table("three_player", auction={"step": 2}).options["auction.minimum"] == 20


def test_a_childs_custom_melds_add_to_its_parents(tmp_path):
    row = 'meld.custom.{} = {{kind = "odd", value = 1, cards = "AS"}}\n'
    (tmp_path / "a.toml").write_text('variant = "two_player"\n' + row.format("one"))
    (tmp_path / "b.toml").write_text('extends = "a.toml"\n' + row.format("other"))
    assert [*Rules.load(tmp_path / "b.toml").meld_rows][-2:] == ["one", "other"]


def test_a_pass_or_a_widow_of_no_cards_has_no_verb_and_no_event():
    assert verbs(table()) - verbs(table(passing={"cards": 0})) == {"give"}
    rules = table("three_player", widow={"cards": 0})
    assert verbs(table("three_player")) - verbs(rules) == {"bury"}
    assert [text for text in told(reach(Game(rules), "trump")) if "takes" in text] == []


def test_a_whole_hand_may_be_passed_and_a_hand_may_be_one_card():
    rules = table(deck={"ranks": "A", "copies": 1}, passing={"cards": 1})
    game = reach(Game(rules), "passing")
    assert (rules.hand_size, game.view(2).piles) == (1, ())
    game.apply(game.legal_actions()[0])
    assert game.view(0).hand_sizes == (2, 1, 0, 1)


def test_a_pass_waits_in_a_pile_that_only_its_giver_sees():
    game = reach(Game(table(), seed=1), "passing")
    game.apply(action := game.legal_actions()[0])
    assert [game.view(seat).pile("pass", 2) for seat in range(4)] == [(), (), action.cards, ()]


def test_a_widow_is_shown_unless_it_is_said_not_to_be():
    assert TakeWidow(WIDOW).shown is True


def test_the_last_trick_and_any_rank_may_be_worth_nothing():
    rules = table(tricks={"last": 0, "points": {"A": 0, "K": 1}})
    assert scored(rules, bidder=0, bid=25, counters=[0, 8]).scores == (-25, 8)


@pytest.mark.parametrize(
    ("variant", "phase"), [("four_partnership", "tricks"), ("two_player", "stock")]
)
def test_a_house_rule_picks_the_leader_of_every_trick(variant, phase):
    game = reach(Game(table(variant, [rule("west", leader=lambda: 1)]), seed=3), phase)
    while not game.sheet:
        deal = game.deal
        game.apply(game.legal_actions()[0])
    assert {trick.seats[0] for trick in deal.tricks} == {1}
    assert 0 in {trick.winner for trick in deal.tricks}


def test_the_duty_to_trump_names_the_suit_that_was_led():
    game = four_at_tricks("AH | AS AS TS TS KS KS QS QS JS JS 9S 9C")
    assert "with no hearts you must trump" in str(refused(do(game, "play AH"), "play 9C"))


def putting_away(keep):
    """A rule that leaves each seat so many cards, as play starts."""

    def put_away(deal):
        if "play" in deal.rules.phases[deal.phase].verbs and not deal.tricks:
            for seat, hand in enumerate(deal.hands):
                deal.move(hand[keep[seat] :], seat, Pile("away"))

    return rule("short", phase_started=put_away)


def test_a_trick_that_empties_both_hands_is_not_the_last_while_there_is_a_stock():
    game = Game(table("two_player", [putting_away([1, 1])], tricks={"points": {}, "last": 7}))
    for _ in range(2):
        game.apply(game.legal_actions()[0])
    assert game.deal.tricks[0].points == 0


def test_play_goes_on_until_every_hand_is_empty():
    def sit_out(deal):
        return ["rest"] if deal.phase == "tricks" and not deal.hand(deal.to_act) else None

    resting = rule("resting", offer=sit_out, all_actions=lambda: ["rest"])
    house = [putting_away([2, 1, 1, 1]), resting]
    game = reach(Game(table(house=house, tricks={"points": {}, "last": 7})), "tricks")
    for _ in range(4):
        game.apply(game.legal_actions()[0])
    assert (game.sheet, game.deal.tricks[0].points) == ((), 0)


@pytest.mark.parametrize("outcome", ["thrown_in", "stopped"])
def test_a_deal_that_is_not_scored_has_no_bidder_though_someone_bid(outcome):
    halt = rule("halt", after_action=lambda deal: deal.end(outcome))
    (row,) = do(Game(table(house=[halt])), "bid 30").sheet
    assert (row.tally.bidder, row.tally.bid, row.tally.buried, row.made) == (None, None, 0, None)


def test_a_deal_that_was_stopped_may_have_had_all_its_counters():
    sheet = scored(table("two_player"), counters=[20, 5], tricks=[20, 4], outcome="stopped")
    assert sheet.scores == (0, 0)


@pytest.mark.parametrize("facts", [{"tricks": [1, 0]}, {"counters": [1, 0], "tricks": [0, 0]}])
def test_a_deal_that_was_conceded_has_no_trick_and_no_counter(facts):
    with pytest.raises(IllegalAction, match="not played out has no counters or tricks"):
        scored(bidder=0, bid=25, outcome="conceded", **facts)


@pytest.mark.parametrize("outcome", ["conceded", "set"])
def test_where_nobody_bids_nobody_is_set(outcome):
    with pytest.raises(IllegalAction, match="nobody bids"):
        scored(table("two_player"), outcome=outcome)


def test_the_buried_cards_are_worth_at_most_as_many_aces():
    rules, deal = Rules.load("three_classic"), {"bidder": 0, "bid": 300, "trump": "H"}
    most = 3 * rules.count_points("AS")
    rest = rules.count_points(rules.deck.cards) + rules.options["tricks.last"] - most
    assert scored(rules, **deal, buried=most, counters=[rest, 0, 0]).rows[0].tally.buried == most
    with pytest.raises(IllegalAction, match=f"worth at most {most}"):
        scored(rules, **deal, buried=most + 1, counters=[rest - 1, 0, 0])


@pytest.mark.parametrize(
    ("facts", "lines"),
    [
        ({"outcome": "conceded"}, [[("conceded at 25", -25)], [("meld", 4)]]),
        ({"outcome": "set"}, [[("set without play at 25", -25)], [("meld", 4)]]),
        (
            {"counters": [1, 24]},
            [
                [("set at 25 with 2 in meld and 1 in counters", -25)],
                [("meld", 4), ("counters", 24)],
            ],
        ),
        (
            {"counters": [25, 0], "tricks": [11, 1]},
            [
                [("meld", 2), ("counters", 25)],
                [("meld of 4 lost: not enough taken in tricks", 0), ("meld", 0), ("counters", 0)],
            ],
        ),
    ],
)
def test_a_row_explains_itself(facts, lines):
    rules = table(scoring={"save_meld": "counter"})
    (row,) = scored(rules, bidder=0, bid=25, meld=[2, 4], **facts).rows
    assert [[(x.label, x.points) for x in side] for side in row.lines] == lines


def dropping(reason):
    """A rule under which side 1 keeps nothing."""
    hooks = dict.fromkeys(("drop_meld", "drop_counters"), lambda side: side and reason)
    return rule(reason, **hooks)


def test_a_factor_of_three_triples_and_the_first_reason_by_the_alphabet_is_given():
    house = [rule("thrice", multiplier=lambda: ("thrice", 3))]
    house += map(dropping, "ba")
    (row,) = scored(table(house=house), bidder=0, bid=25, meld=[10, 4], counters=[20, 5]).rows
    assert row.points == (90, 0)
    assert row.lines[1][:2] == (Line("meld of 4 lost: a", 0), Line("counters of 5 lost: a", 0))


def test_a_games_rows_are_numbered_from_one():
    game = do(Game(table(auction={"all_pass": "redeal"})), ";".join(["pass"] * 8))
    assert [row.number for row in game.sheet] == [1, 2]
    assert ScoreSheet(game.rules).add(outcome="thrown_in").number == 1


def after_a_marriage(**stock):
    """Seat 1 has laid KH QH, and has won another trick. It still holds one of each."""
    deal = "9S 9S JC | AS AS KH QH KH QH QS JD TD TD 9D 9D | 9C TC TC KC KC"
    game = Game(table("two_player", stock=stock), seed=1, deals=[deal])
    return do(game, "play AS; play 9S; meld marriage KH QH; play AS; play 9S")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("meld marriage KH** QH", "you have no KH**, but you have KH (a star marks a copy"),
        ("meld double_pinochle QS QS JD JD", "you have no more QS."),
        ("meld marriage KS QS", "you have no KS."),
        ("meld marriage KH* QH", "may join only a bigger meld of its kind"),
    ],
)
def test_a_two_handed_meld_is_refused_for_the_very_copy_that_is_wrong(action, words):
    assert words in str(refused(after_a_marriage(), action))


def test_where_no_meld_grows_a_melded_card_joins_no_other():
    game = after_a_marriage(meld_upgrade="never")
    assert "may join no other meld" in str(refused(game, "meld marriage KH* QH"))


@pytest.mark.parametrize("action", ["meld marriage KH* QH", "meld pinochle QS* JD*"])
def test_a_house_rule_cannot_lay_a_meld_that_is_barred(action):
    game = after_a_marriage()
    deal, stock = game.deal, game.rules.phases[Stock]
    stock.lay_meld(deal, Action("meld pinochle QS JD"))
    with pytest.raises(ValueError, match="cannot be laid"):
        stock.lay_meld(deal, Action(action))


def test_two_handed_actions_are_all_that_twelve_cards_allow_and_no_more():
    actions = table("two_player").all_actions
    assert ("play AS**" in actions, "play AS***" in actions) == (True, False)
    assert "meld dix 9S**" not in actions
    assert {"meld marriage KS** QS", "meld double_pinochle QS* QS** JD JD*"} <= {*actions}
    # With a second copy of each on the table, these would be 11 cards and 12.
    row = {"kind": "odd", "value": 1, "cards": "AS TS KS QS JS 9S AH"}
    actions = table("two_player", meld={"custom": {"long": row}}).all_actions
    assert "meld long AS** TS** KS** QS** JS* 9S* AH" in actions
    assert "meld long AS** TS** KS** QS** JS** 9S* AH" not in actions


@pytest.mark.parametrize(
    ("variant", "options", "words"),
    [
        ("four_partnership", {"auction": {"all_pass": "redeal"}}, "nobody scores"),
        ("four_partnership", {"game": {"both_out": "higher"}}, "- Once a side has the target"),
        ("four_partnership", {"passing": {"cards": 1}}, "the bidder 1 card face down"),
        ("four_partnership", {"passing": {"cards": 0}}, "No cards are passed."),
        ("four_partnership", {"game": {"target": 9}}, "game.target is 9, not 150\n"),
        ("three_player", {"widow": {"shown": False}}, "a widow of 3, unseen."),
        ("three_player", {"widow": {"order": "trump_then_bury"}}, "names trump, and then buries"),
        ("three_player", {"widow": {"cards": 0}}, "There is no widow."),
        ("three_player", {"house": [rule("x", sides=lambda: [[0, 1], [2]])]}, "sides are seats"),
    ],
)
def test_the_rules_in_words_follow_each_option(variant, options, words):
    assert words in table(variant, **options).describe()


def test_every_two_handed_meld_that_can_be_written_has_just_its_cards():
    rules = table("two_player")
    melds = [action for action in rules.all_actions if action.verb == "meld"]
    shapes = {x: [*chain(*map(row.shapes, Suit))] for x, row in rules.meld_rows.items()}
    assert len(melds) > 100
    assert [each for each in melds if each.cards not in shapes[each.name]] == []


def test_a_deck_supplies_only_the_ranks_and_the_copies_that_it_has():
    deck = table().deck
    assert [*map(deck.can_supply, ("QS QS JD", "QS QS QS JD", "QS 8D"))] == [True, False, False]


def test_a_phase_that_needs_a_bidder_says_so_where_there_is_no_auction():
    @hookimpl(wrapper=True)
    def phases():
        return (yield).replace("auction")

    with pytest.raises(PluginError, match="needs a bidder, so it must follow an auction"):
        Game(table(house=[rule("mine", phases=phases)]))
