"""Hands of a given size, hands that start empty, and meld that needs its holder's own trick."""

from dataclasses import dataclass

import pytest

from helpers import (
    do,
    extended,
    finish_deal,
    reach,
    rule,
    scored,
    self_play,
    table,
    with_rules,
)
from pinochle_rules import (
    Game,
    IllegalAction,
    Phase,
    Phases,
    Pile,
    PluginError,
    Rules,
    RulesError,
    ScoreSheet,
    Standing,
    hookimpl,
)
from pinochle_rules.questions import meld_that_counts
from pinochle_rules.table import outlook
from pinochle_rules.table.sheet_form import form
from pinochle_rules.testing import check
from pinochle_rules.variants import common
from pinochle_rules.variants.three_player import Widow

TEN_EACH = table(deck={"hand": 10})
ONE_DEAL = {"max_deals": 1}


def told(row, side):
    return [(line.label, line.points) for line in row.lines[side]]


@pytest.mark.parametrize(
    ("rules", "hands", "piles", "tricks"),
    [
        (TEN_EACH, (10,) * 4, {"undealt": 8}, 10),
        (table(deck={"hand": 12}), (12,) * 4, {}, 12),
        (table("four_turned_trump", deck={"hand": 9}), None, {"undealt": 12}, 9),
        (
            with_rules(tables={"deck": {"hand": 10}}, kitty={"cards": 3}),
            (10,) * 4,
            {"kitty": 3, "undealt": 5},
            10,
        ),
        (
            table("three_player", deck={"hand": 12}, seats={"players": 4, "dealt_in": 3}),
            (0, 12, 12, 12),
            {"widow": 3, "undealt": 9},
            12,
        ),
        (table("two_player", deck={"hand": 9}), (9, 9), {"turned": 1, "stock": 29}, 24),
    ],
)
def test_hands_of_a_given_size_leave_the_rest_undealt(rules, hands, piles, tricks):
    game = Game(rules, seed=1)
    view = game.view(1)
    assert piles.items() <= {pile.name: pile.size for pile in view.piles}.items()
    assert (rules.undealt, rules.all_tricks) == (piles.get("undealt", 0), tricks)
    assert not view.pile("undealt")
    assert hands in (None, view.hand_sizes)
    assert sum(finish_deal(game).tally.tricks) == tricks


def test_a_deal_scores_all_the_counters_but_the_undealt():
    game = Game(TEN_EACH, seed=1, deals=["| | | | AS AS AH KD 9C 9C 9D 9D"])
    assert sum(finish_deal(game).tally.counters) == 25 - 4
    assert Game.loads(game.dumps()).sheet == game.sheet


@pytest.mark.parametrize(("total", "fits"), [(16, False), (17, True), (25, True), (26, False)])
def test_a_sheet_bounds_the_counters_by_what_the_undealt_cards_could_hold(total, fits):
    row = {"bidder": 0, "bid": 25, "meld": [20, 0], "counters": [total - 5, 5]}
    if fits:
        assert scored(TEN_EACH, **row).scores == (15 + total, 5)
    else:
        with pytest.raises(IllegalAction, match=f"add up to {total}, and a deal has 17 to 25"):
            scored(TEN_EACH, **row)


def test_where_every_card_counts_no_deal_has_all_the_counters():
    rules = extended("binokel", deck={"hand": 10})  # Of its 6 undealt, each is worth 2 to 11.
    assert (rules.fewest_counters(), rules.all_counters()) == (250 - 66, 250 - 12)
    assert (form(rules)["fewest_counters"]["S"], form(rules)["counters"]["S"]) == (184, 238)
    assert "leaves out 6 cards, which nobody sees or scores" in rules.describe()
    assert "from 184 to 238 in counters" in rules.describe()


def test_a_sheet_asks_for_the_tricks_if_every_counter_was_undealt():
    rules = table(deck={"hand": 5}, tricks={"last": 0})
    row = {"bidder": 0, "bid": 25, "meld": [25, 4], "counters": [0, 0]}
    with pytest.raises(IllegalAction, match="Give each side's tricks"):
        scored(rules, **row)
    assert scored(rules, **row, tricks=[5, 0]).scores == (25, 0)


def test_undealt_cards_are_no_widow():
    assert not form(TEN_EACH)["has_buried"]
    with pytest.raises(IllegalAction, match="buried cards are worth at most 0"):
        scored(TEN_EACH, bidder=0, bid=25, counters=[10, 10], buried=1)
    entry = {"bidder": 0, "bid": 28, "trump": "H", "meld": (19, 6)}
    needs = outlook.of_deal(ScoreSheet(TEN_EACH), entry)["needs"]
    assert needs == {"counters": 9, "trick": False, "buried": False}


@pytest.mark.parametrize(
    ("name", "hand", "words"),
    [
        ("four_partnership", 13, "48 cards do not make 4 hands of 13. Deal at most 12"),
        ("three_player", 16, "less 3 set aside, do not make 3 hands of 16. Deal at most 15"),
        ("four_partnership", 0, "a whole number from 1"),
        ("four_partnership", 2, "a pass of 3 is more than the 2 cards in a hand"),
        ("two_player", 24, "leave no stock after hands of 24"),
        ("five_called_partner", 12, "a partner cannot be called"),
    ],
)
def test_a_hand_that_cannot_be_played_is_refused(name, hand, words):
    with pytest.raises(RulesError, match=rf"\[deck\] hand.*{words}"):
        extended(name, deck={"hand": hand})


HEAP = Pile("heap")


class Drawing(Phase):
    """In turn, each player draws the top card, or the bottom one."""

    name = "drawing"
    verbs = ("top", "bottom")

    def all_actions(self, rules):
        return self.verbs

    def start(self, deal):
        deal.to_act = deal.left_of(deal.dealer)

    def legal_actions(self, deal):
        return self.verbs

    def apply(self, deal, action):
        seat, card = deal.to_act, deal.pile(HEAP)[0 if action == "top" else -1]
        deal.move([card], HEAP, seat)
        others = "{seat} draws a card."
        deal.whisper("draw", "{seat} draws {cards}.", seat, [card], to=[seat], others=others)
        deal.to_act = deal.left_of(seat)
        if not deal.pile(HEAP):
            deal.end_phase()

    def prompt(self, deal):
        return "Draw a card."


class Drawn:
    """The players draw their hands, and then bid."""

    is_variant = True
    traits = ("auction",)

    @dataclass(frozen=True)
    class Options:
        deck: common.Dealing = common.Dealing()
        seats: common.Seats = common.Seats()
        auction: common.Auction = common.Auction(minimum=20)
        widow: Widow = Widow(cards=0)
        meld: common.Melding = common.Melding()
        tricks: common.Tricks = common.Tricks()
        scoring: common.BiddingScoring = common.BiddingScoring()
        game: common.BiddingEnding = common.BiddingEnding()

    @hookimpl
    def pinochle_set_aside(self, rules, options):
        return {HEAP: len(rules.deck) - options.widow.cards}

    @hookimpl
    def pinochle_phases(self, options):
        widow = options.widow.phases()
        return Phases(Drawing(), options.auction, *widow, options.meld, options.tricks)


def drawn(**tables):
    return Rules.from_dict({"variant": "drawn", **tables}, plugins=[Drawn()])


THREE_OF_FOUR = {"seats": {"players": 4, "sides": "alone", "dealt_in": 3}, "widow": {"cards": 3}}


@pytest.mark.parametrize(("tables", "out", "size"), [({}, [], 12), (THREE_OF_FOUR, [0], 15)])
def test_hands_may_start_empty(tables, out, size):
    rules = drawn(**tables)
    assert (rules.hand_size, rules.full_hand, rules.all_tricks) == (0, size, size)
    assert (form(rules)["hand_size"], form(rules)["has_buried"]) == (size, bool(tables))
    assert "with no cards" in rules.describe()
    game = Game(rules, seed=1)
    assert game.view(1).hand_sizes == (0,) * 4
    assert [x.seat for x in game.view(1).events if x.type == "sit_out"] == out
    view = do(game, "top; top; bottom; top; top").view(1)
    assert view.sample(1).view(1) == view
    assert max(reach(game, "auction").view(1).hand_sizes) == size
    assert sum(finish_deal(game).tally.tricks) == size


def test_bots_bid_and_play_with_drawn_hands():
    (row,) = self_play(drawn(game=ONE_DEAL), "heuristic", seed=1).sheet
    assert (sum(row.tally.tricks), sum(row.tally.counters)) == (12, 25)


def test_a_house_rule_goes_by_the_size_of_a_drawn_hand():
    assert not drawn(plugins={"misdeal": {}, "pass_left": {}}).warnings


def test_drawn_hands_must_be_equal():
    with pytest.raises(RulesError, match="48 cards, less 3 set aside, do not make 4 equal hands"):
        drawn(widow={"cards": 3})


OWN_TRICK = {"save_meld": "own_trick"}
PAIRS = extended("binokel_pairs", scoring=OWN_TRICK)
WORKED = {"bidder": 0, "bid": 250, "trump": "H", "meld": [210, 40], "counters": [130, 120]}
LOST = {"unsaved_meld": [60, 0]}
LINES = [("meld of 60 lost: its holder took no trick", 0), ("meld", 150), ("counters", 130)]


def test_a_sheet_takes_off_the_meld_of_a_partner_with_no_trick():
    sheet = scored(PAIRS, **WORKED, facts=LOST)
    assert (sheet.scores, told(sheet.rows[0], 0)) == ((280, 160), LINES)
    assert meld_that_counts(PAIRS, sheet.rows[0].tally, 0, Standing((0, 0), 1000)) == 150
    assert ScoreSheet.loads(sheet.dumps()).rows == sheet.rows
    assert scored(PAIRS, **WORKED).scores == (340, 160)


def worked_game(rules):
    """Seat 0 has a run, seat 2 four queens and no trick, and seat 1 a Binokel."""
    deal = (
        "KS JS JS AH TH KH QH JH JD | AS TS QS TH KH KD JD AC JC | TS QS QH TD TD QD QD TC QC | "
        "AS AH JH AD KD TC KC KC JC | KS AD AC QC"
    )
    plays = (
        "JH KH QH AH AD JD JD TD KD KH KD QD AH TH TD JH QH JC TC KC JS TS TS AS TC TH AC QC "
        "KS AS QS JC QS QD KC JS"
    )
    game = Game(rules, seed=1, deals=[deal], dealer=3)
    do(game, "bid 250; pass; pass; pass; trump H; bury AD; bury KS; bury AC; bury QC")
    game.apply(*[f"play {card}" for card in plays.split()])
    return game


def test_a_game_takes_off_the_meld_of_a_partner_with_no_trick():
    (row,) = worked_game(PAIRS).sheet
    assert (row.points, told(row, 0)) == ((280, 160), LINES)
    assert (row.tally.meld, row.tally.facts) == ((210, 40), {"unsaved_meld": (60, 0)})
    usual = worked_game(Rules.load("binokel_pairs"))
    assert (usual.sheet[0].points, usual.rules.all_facts) == ((340, 160), {})


def test_lost_meld_does_not_make_the_bid():
    assert scored(PAIRS, **WORKED | {"bid": 290}, facts=LOST).scores == (-580, 160)


def test_meld_that_was_lost_in_play_did_not_put_the_bid_out_of_reach():
    rules = with_rules(tables={"scoring": OWN_TRICK}, out_of_reach={})
    row = {"bidder": 0, "bid": 40, "meld": [20, 0], "counters": [20, 5]}
    assert scored(rules, **row, facts={"unsaved_meld": [10, 0]}).scores == (-40, 5)


def test_a_called_partner_needs_a_trick_too():
    rules = extended("five_called_partner", scoring=OWN_TRICK)
    row = {"bidder": 0, "bid": 50, "meld": [40, 20, 30, 20, 0], "counters": [30, 0, 0, 10, 10]}
    facts = {"partner": 2, "unsaved_meld": [0, 20, 30, 0, 0]}
    assert scored(rules, **row, facts=facts).scores == (70, 20, 70, 40, 20)
    assert "saves the meld of all" not in rules.describe()


def test_players_who_are_alone_have_no_fact_to_give():
    rules = table("three_player", scoring=OWN_TRICK)
    row = {"bidder": 0, "bid": 20, "meld": [4, 4, 4], "counters": [20, 5, 0], "tricks": [12, 3, 0]}
    assert (rules.all_facts, scored(rules, **row).scores) == ({}, (24, 9, 0))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"facts": {"unsaved_meld": [0, 60]}}, "side 1 has 40 in meld"),
        ({"facts": {"unsaved_meld": [-10, 0]}}, "from 0 to 210"),
        ({"facts": LOST, "outcome": "conceded", "counters": None}, "not played out"),
    ],
)
def test_a_sheet_refuses_lost_meld_that_cannot_be(row, words):
    with pytest.raises(IllegalAction, match=words):
        scored(PAIRS, **WORKED | row)


def test_stakes_for_melds_are_refused_where_only_some_may_count():
    with pytest.raises(RulesError, match="save_meld: meld_stakes cannot tell"):
        with_rules(tables={"scoring": OWN_TRICK}, meld_stakes={})


def test_rules_that_drop_some_meld_take_at_most_all_of_it():
    house = [rule(x, drop_some_meld=lambda x=x: (x, 6)) for x in ("late", "bent")]
    (row,) = scored(table(house=house), bidder=1, bid=25, meld=[10, 0], counters=[25, 0]).rows
    assert [label for label, _ in told(row, 0)[:2]] == [
        "meld of 6 lost: bent",
        "meld of 4 lost: late",
    ]
    assert row.points[0] == 25
    with pytest.raises(PluginError, match="a whole number from 0"):
        scored(
            table(house=[rule("ours", drop_some_meld=lambda: ("gift", -1))]),
            bidder=0,
            bid=25,
            meld=[10, 0],
            counters=[25, 0],
        )


@pytest.mark.parametrize(
    "rules",
    [drawn, lambda: extended("binokel_pairs", deck={"hand": 6}, scoring=OWN_TRICK)],
    ids=["drawn", "undealt and own trick"],
)
def test_the_laws_hold(rules):
    assert check(rules(), games=3).games == 3
