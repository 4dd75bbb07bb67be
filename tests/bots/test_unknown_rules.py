"""Bots judge what they have never met by the table's own scoring."""

import pytest

from helpers import BiddersChoice, choice, do, extended, rule, table
from pinochle_rules import Game, Ledger, Line, Payment, Team, bots, hookimpl
from pinochle_rules.bots.survey import surveys

BOTS = [("heuristic", {}), ("search", {"effort": 1500})]
STRONG = "AH AH TH KH QH JH AS AC AD 9S 9C JD"
each_bot = pytest.mark.parametrize(("bot", "options"), BOTS)


class Choosing(BiddersChoice):
    """Before the meld, the bidder takes one of some actions, and its words are declared."""

    name, verbs = "choosing", ("pass", "ruin", "pick", "bid")

    def apply(self, deal, action):
        deal.declared += (str(action),)
        deal.end_phase()


def choosing(prices, **hooks):
    """A game at that choice. `prices` has what each action adds to the bidder's score."""

    @hookimpl(wrapper=True)
    def phases():
        return (yield).insert_before("meld", Choosing(*prices))

    def bonus(tally, side):
        points = sum(map(prices.get, tally.declared))
        return Line("choice", points) if side == tally.bidding_side else None

    rules = table(
        house=[rule("choosing", phases=phases, bonus=bonus, **hooks)], passing={"cards": 0}
    )
    return do(Game(rules, seed=1, deals=[STRONG]), "pass; pass; pass; bid 25; trump H")


@each_bot
@pytest.mark.parametrize("seed", range(3))
def test_an_action_is_not_free_because_the_meld_follows_it(bot, options, seed):
    view = choosing({"ruin": -100, "pass": 0}).view(0)
    assert bots.get(bot, seed=seed, **options).choose(view) == "pass"


@each_bot
@pytest.mark.parametrize("best", [0, 17, 39])
def test_none_of_many_actions_is_passed_over(bot, options, best):
    prices = {f"pick {number}": 20 if number == best else -number for number in range(40)}
    assert choice(choosing(prices), bot, **options) == f"pick {best}"


@each_bot
@pytest.mark.parametrize("price", [-9, 9])
def test_a_familiar_verb_in_a_strange_place_is_tried_too(bot, options, price):
    game = choosing({"pass": 0, "bid 26": price})
    assert (choice(game, bot, **options) == "bid 26") == (price > 0)


@each_bot
@pytest.mark.parametrize("chips", [-5, 5])
def test_a_ledger_counts(bot, options, chips):
    def payments(row):
        return [Payment("chips", "ruin", chips, to=0, by=1)] if "ruin" in row.tally.declared else []

    game = choosing({"pass": 0, "ruin": 0}, ledgers=lambda: {"chips": Ledger()}, payments=payments)
    assert (choice(game, bot, **options) == "ruin") == (chips > 0)


def surveyed(rules, deals):
    return next(each for each in surveys(rules, "test") if each.deals >= deals)


@pytest.mark.slow
def test_a_called_partner_is_counted_on():
    survey = surveyed(extended("five_called_partner"), 12)
    assert survey.stuck <= 3
    assert survey.made >= 6


def test_a_strangers_teams_are_counted_on():
    def teams(bidder):
        return None if bidder is None else [Team((bidder, (bidder + 1) % 4))]

    tables = {"seats": {"players": 4}, "widow": {"cards": 0}, "auction": {"minimum": 23}}
    alone, helped = (
        surveyed(table("three_player", house, **tables), 25)
        for house in ([], [rule("neighbours", teams=teams)])
    )
    assert helped.stuck <= 10 < alone.stuck


def test_where_a_rule_writes_the_tally_a_bid_is_tried_in_samples():
    @hookimpl(wrapper=True)
    def tally():
        tally = yield
        gift = [30 * (side == tally.bidding_side) for side in range(2)]
        return tally.replace(meld=tuple(map(sum, zip(tally.meld, gift, strict=True))))

    poor = ["| | 9S 9S 9H 9H 9D 9D 9C 9C JS JS JH QC"]
    rules = table(house=[rule("gift", tally=tally)], auction={"maximum": 26})
    assert choice(do(Game(rules, seed=1, deals=poor), "bid 25")) == "bid 26"


@pytest.mark.parametrize(
    "tables",
    [
        {"scoring": {"when_set": "nothing"}},
        {"scoring": {"when_set": "nothing", "when_made": "bid"}, "plugins": {"bidder_melds": {}}},
    ],
)
def test_a_set_that_costs_nothing_does_not_send_the_bids_to_the_maximum(tables):
    survey = surveyed(table("three_player", **tables), 20)
    assert (survey.at_maximum, survey.made >= 10) == (0, True)


POOR = "9S 9S 9H 9H 9D 9D 9C 9C JS JS JH QC"
MIGHTY = "AH AH TH TH KH KH QH QH JH JH AS AS"


@pytest.mark.parametrize(
    "house",
    [
        rule("grace", bid_made=lambda tally, meld, counters: meld + counters >= tally.bid - 1),
        rule("ratio", bid_made=lambda tally, meld, counters: meld + counters >= tally.bid * 0.95),
        rule("strict", bid_made=lambda tally, meld, counters: counters >= 20),
        rule(
            "by_list",
            bid_made=lambda tally: None if dict.fromkeys(range(25, 100), 1)[tally.bid] else False,
        ),
        rule(
            "by_name",
            bonus=lambda tally, side: Line(max(tally.melds[side]), 1) if tally.meld[side] else None,
        ),
    ],
    ids=lambda house: house.__name__,
)
def test_bids_stay_sane_where_the_sheet_scores_a_made_up_deal_otherwise(house):
    said = [choice(Game(table(house=[house]), seed=1, deals=[f"| {x}"])) for x in (POOR, MIGHTY)]
    assert said[0] == "pass"
    assert 25 <= said[1].amount <= 45


@pytest.mark.parametrize(("points", "verb"), [(200, "bid"), (-200, "pass")])
def test_a_bid_is_judged_by_what_the_table_pays_for_it(points, verb):
    def bonus(tally, side):
        return Line("bidder", points) if side == tally.bidding_side else None

    hand = STRONG if points < 0 else POOR
    game = Game(table(house=[rule("bidder", bonus=bonus)]), seed=1, deals=[f"| {hand}"])
    assert choice(game).verb == verb


@pytest.mark.parametrize("suit", "HS")
def test_trump_is_judged_by_what_the_table_pays_for_it(suit):
    def multiplier(tally, side):
        return ("double", 2) if (side, tally.trump) == (tally.bidding_side, suit) else None

    rules = table(house=[rule("double", multiplier=multiplier)])
    game = Game(rules, seed=1, deals=["AH TH KH QH JH AS TS KS QS JS AC AD"])
    assert choice(do(game, "pass; pass; pass; bid 25")) == f"trump {suit}"


@each_bot
def test_a_durch_is_played_only_with_a_hand_for_it(bot, options):
    def said(hand):
        game = do(Game(extended("binokel"), seed=1, deals=[hand]), "pass; pass; bid 150")
        return choice(game, bot, **options)

    assert said("AS AS TS TS KS KS AH AH TH TH AC AC") == "durch"
    assert said("AS TS KS QS JS AH KH QH JC QC KD JD") == "trump S"
