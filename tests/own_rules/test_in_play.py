"""What the effects do in a game and on a sheet, and what the bots make of them."""

import pytest

from helpers import choice, do, extended, refused, rule
from pinochle_rules import Game, IllegalAction, Rules, RulesError, ScoreSheet
from pinochle_rules.testing import check, play_out, play_to, stack

SET = {"bidder": 0, "bid": 30, "meld": [4, 8], "counters": [10, 15]}
HEARTS = "AH AH TH KH QH 9H AS TS 9S AC JC 9D"


def own(base="four_no_pass", more=None, **rules):
    named = {name: {"says": f"The rule {name}.", **keys} for name, keys in rules.items()}
    return extended(base, rule=named, **more or {})


def at_the_lead(rules, trump="H"):
    return play_to(stack(rules, {1: HEARTS}), "tricks", bidder=1, trump=trump)


def leads(game):
    return " ".join(action.card or action for action in game.legal_actions())


def test_a_line_and_a_refusal_tell_the_rules_own_sentence():
    rules = own(bonus={"add": 3}, forty={"forbid": "bid 40"})
    assert [*ScoreSheet(rules).add(**SET).lines[1]][-1].label == "The rule bonus."
    error = refused(Game(rules, seed=1), "bid 40")
    assert (str(error), error.plugin) == (
        "You can't bid 40: The rule forty (house rule forty).",
        "forty",
    )
    with pytest.raises(IllegalAction, match="The rule forty"):
        ScoreSheet(rules).add(**SET | {"bid": 40})


def test_a_result_that_a_rule_settles_has_its_line():
    rules = own(near={"result": "made", "when": "meld + counters >= 14"})
    near, far = (ScoreSheet(rules).add(**SET | {"meld": [meld, 8]}) for meld in (4, 2))
    assert (near.points, near.lines[0][-1].label) == ((14, 23), "made: The rule near.")
    assert not far.made
    assert not any("near" in line.label for lines in far.lines for line in lines)


def test_no_meld_is_lost_for_want_of_a_trick_in_a_deal_that_is_not_counted():
    rules = own(reneged={"ask": "side", "counted": False})
    row = ScoreSheet(rules).add(bidder=0, bid=30, meld=[10, 8], facts={"reneged": 0})
    assert row.points == (-30, 8)


def test_the_stages_of_the_score_keep_their_order_whatever_the_files():
    effects = {
        "bonus": {"add": 1, "when": "defender"},
        "triple": {"times": 3, "when": "defender"},
        "no_meld": {"lose": "meld"},
    }
    for rules in (own(**effects), own(**dict(reversed(effects.items())))):
        assert ScoreSheet(rules).add(**SET).points == (-30, 46)


def test_meld_that_is_lost_for_the_result_does_not_change_the_result():
    rules = own(won={"lose": "meld", "when": "made"}, lost={"lose": "counters", "when": "set"})
    made = ScoreSheet(rules).add(**SET | {"meld": [20, 8]})
    assert (made.made, made.points) == (True, (10, 15))
    assert ScoreSheet(rules).add(**SET).points == (-30, 8)


def test_meld_that_is_lost_for_the_result_is_not_kept_for_any_other_rule():
    lost = {"lose": "meld", "when": "defender and made"}
    stakes = {"plugins": {"meld_stakes": {"melds": {"aces": 1}}}}
    rules = own(more=stakes, lost=lost, kept={"add": "kept_meld"})
    deal = {"bidder": 0, "melds": [["run"], ["aces"]], "counters": [15, 10], "trump": "H"}
    made, lost = (ScoreSheet(rules).add(**deal, bid=bid) for bid in (30, 31))
    assert (made.points, lost.points) == ((45, 10), (-16, 30))
    assert [sum(x.to == 1 for x in row.payments) for row in (made, lost)] == [0, 1]


def test_no_side_wins_for_taking_no_trick_with_no_cards():
    rules = own("auction_units", shut_out={"win": True, "when": "tricks == 0"})
    sheet = ScoreSheet(rules)
    sheet.add(outcome="thrown_in", dealer=3)
    sheet.add(
        bidder=1, bid=300, meld=[0, 200, 0, 0], counters=[0, 150, 50, 50], trump="H", dealer=0
    )
    assert sheet.winners == ()


def test_nothing_is_asked_of_a_deal_that_is_thrown_in_or_of_a_side_that_sits_out():
    seats = {"seats": {"players": 4, "dealt_in": 3}}
    sheet = ScoreSheet(own("three_player", seats, bonus={"add": 5}, fee={"pay": 1, "to": "pot"}))
    assert sheet.add(outcome="thrown_in").points == (0, 0, 0, 0)
    row = sheet.add(dealer=1, bidder=0, bid=20, counters=[20, 0, 3, 2])
    assert (row.points, sheet.ledgers["stakes"].sides) == ((25, 0, 8, 7), (-1, 0, -1, -1))


@pytest.mark.parametrize(
    ("to", "chips"), [("others", (4, -2, -2)), ("bidder", (4, -2, -2)), ("nobody", (0, -2, -2))]
)
def test_who_is_paid(to, chips):
    sheet = ScoreSheet(own("three_player", fee={"pay": 2, "when": "defender", "to": to}))
    sheet.add(bidder=0, bid=20, counters=[20, 3, 2])
    assert sheet.ledgers["stakes"].sides == chips


def test_names_are_pooled_with_a_called_partner():
    rules = own("five_called_partner", bonus={"add": "meld + 100 * has('aces')", "when": "bidder"})
    melds = [["run"], [], ["aces"], ["kings"], []]
    row = {"bidder": 0, "bid": 35, "melds": melds, "counters": [20, 10, 10, 5, 5]}
    lines = ScoreSheet(rules).add(**row, facts={"partner": 2}).lines
    assert [side[-1].points for side in lines] == [125, 20, 125, 20, 20]


def test_a_forbid_gives_way_where_it_would_leave_no_move():
    trump, no_aces = ({"forbid": "play", "when": x} for x in ("suit != trump", "rank == 'A'"))
    only_clubs, nothing = {"forbid": "play", "when": "suit != 'C'"}, {"forbid": "play"}
    assert leads(at_the_lead(own(trump=trump, no_aces=no_aces))) == "TH KH QH 9H"
    assert leads(at_the_lead(own(trump=trump, only_clubs=only_clubs))) == "AH TH KH QH 9H"
    assert leads(at_the_lead(own(nothing=nothing, only_clubs=only_clubs))) == "AC JC"


def test_a_seat_that_is_asked_for_a_word_may_always_play_on():
    rules = own(word={"offer": "kontra", "at": "meld"}, bold={"forbid": "pass", "when": "bidder"})
    game = play_to(stack(rules, {1: HEARTS}), "kontra")
    assert do(game, "pass; pass; pass").legal_actions() == ("pass", "kontra")
    assert game.to_act == game.deal.bidder


def test_with_no_trump_no_hand_holds_a_dix_and_a_sheet_minds_a_forbid():
    more = {"auction": {"no_trump": True}}
    word = {"offer": "nine", "at": "first_lead", "when": "bidder and holds('dix')"}
    rules = own(more=more, word=word, low={"forbid": "trump none", "when": "bid == 30"})
    for trump, is_offered in (("H", True), ("none", False)):
        game = play_to(stack(rules, {1: HEARTS}), "trump", bidder=1)
        assert ("nine" in do(game, f"trump {trump}").legal_actions()) == is_offered
    assert ScoreSheet(rules).add(**SET | {"bid": 31}, trump="none").made is False
    with pytest.raises(IllegalAction, match="The rule low"):
        ScoreSheet(rules).add(**SET, trump="none")


def test_a_second_round_is_no_first_call_and_its_bid_may_have_been_free():
    more = {"auction": {"second_round": True, "stuck_bid": 15}}
    word = {"offer": "misdeal", "at": "auction", "when": "calls == 0", "then": "redeal"}
    early = {"offer": "blind", "at": "before auction"}
    rules = own(more=more, early=early, word=word, pity={"add": 5, "when": "stuck"})
    game = do(Game(rules, seed=1), "pass; pass; pass; pass")
    assert "misdeal" in game.legal_actions()
    assert do(game, "pass; pass; pass; pass").legal_actions() == ("pass", "bid 15")
    with pytest.raises(IllegalAction, match="whether the dealer was stuck"):
        ScoreSheet(rules).add(**SET | {"bid": 15}, dealer=0)


def test_an_ending_tells_nothing_of_buried_counters():
    rules = own("three_player", rich={"end": "made", "at": "trick", "when": "counters >= 4"})
    for seed in range(8):
        game = play_to(Game(rules, seed=seed), "tricks")
        while not game.sheet:
            game.apply(game.legal_actions()[0])
        tricks = [x for x in game.events(0) if x.type == "trick"]
        assert sum(x.amount for x in tricks if x.seat == tricks[-1].seat) >= 4


@pytest.mark.parametrize("when", ["bidder and meld < 10", "bidder and dealer"])
def test_an_ending_may_not_go_by_a_secret_team(when):
    def table(secret, when=when):
        more = {"plugins": {"called_partner": {"secret": secret}}}
        return own("four_cutthroat", more, board={"end": "set", "at": "meld", "when": when})

    assert table(secret=False).warnings == table(True, "bidder and held_meld < 10").warnings == ()
    with pytest.raises(RulesError, match="would give away a secret partner"):
        table(secret=True)


def test_another_rules_event_is_not_taken_for_a_word():
    word = {"offer": "reveal", "at": "first_lead", "when": "holds('A') > 2"}
    rules = own("four_turned_trump", word=word)
    for seed in range(10):
        game = play_to(Game(rules, seed=seed), "tricks")
        assert game.view(game.to_act).sample(1).to_act == game.to_act


def test_an_ask_may_not_take_the_name_of_a_fact():
    with pytest.raises(RulesError, match=r"\[rule\] partner has the name of something"):
        own("five_called_partner", partner={"ask": "flag"})


def test_it_gives_way_to_a_plugins_bar_too_and_never_forces_a_concession():
    plugins = {"plugins": {"lead_trump": {}, "concede": {}}}
    rules = own(more=plugins, no_trump={"forbid": "play", "when": "suit == trump"})
    assert leads(at_the_lead(rules)) == "AH TH KH QH 9H concede"


def test_a_player_who_may_not_bid_may_pass_though_another_rule_says_to_open():
    game = Game(own(more={"plugins": {"must_open": {}}}, no_bids={"forbid": "bid"}), seed=1)
    assert game.legal_actions() == ("pass",)
    assert do(game, "pass; pass; pass").legal_actions() == ("bid 15",)


def test_a_plugin_that_asks_what_is_forbidden_as_it_offers_is_answered():
    def offer(deal, rules):
        return None if rules.hooks.pinochle_forbid(rules.all_actions[1], deal) else []

    rules = own(low={"forbid": "bid", "when": "amount < 20"})
    asking = Rules.from_dict(rules.to_dict(), plugins=[rule("asking", offer=offer)])
    assert Game(asking, seed=1).legal_actions()[:2] == ("pass", "bid 20")


@pytest.mark.parametrize(
    ("holding", "count"),
    [
        ("'A'", 4),
        ("9", 3),
        ("trump", 6),
        ("'spades'", 3),
        ("'AH'", 2),
        ("'AH AS'", 1),
        ("'A T'", 2),
        ("'A', 'C'", 1),
        ("'marriage'", 1),
        ("'marriage', 'S'", 0),
        ("'dix'", 1),
        ("'aces around'", 0),
    ],
)
def test_holds_counts_ranks_suits_cards_and_melds(holding, count):
    word = {"offer": "mine", "at": "first_lead", "when": f"bidder and holds({holding}) == {count}"}
    assert "mine" in at_the_lead(own(word=word)).legal_actions()


def test_defenders_are_asked_in_turn_and_only_once_the_word_before_theirs_is_said():
    rules = own(
        kontra={"offer": "kontra", "at": "meld", "when": "defender"},
        re={"offer": "re", "at": "meld", "when": "bidder and said('kontra')"},
        again={"times": 4, "when": "said('re')"},
    )
    game = play_to(stack(rules), "kontra", bidder=1)
    assert (game.to_act, game.legal_actions()) == (2, ("pass", "kontra"))
    assert do(game.copy(), "pass; pass").phase == "tricks"
    assert do(game, "kontra; re").deal.declared == ("kontra", "re")
    with pytest.raises(IllegalAction, match="re is said only after kontra"):
        ScoreSheet(rules).add(**SET, declared=["re"])


def test_a_sheet_holds_a_row_to_a_bidders_word_and_to_an_ending():
    rules = own(
        high={"offer": "high", "at": "first_lead", "when": "bidder and bid >= 40"},
        bare={"end": "set", "at": "meld", "when": "bidder and not meld"},
    )
    sheet = ScoreSheet(rules)
    for row, words in (
        (SET | {"declared": ["high"]}, "high could not be said, as The rule high"),
        (SET | {"meld": [0, 8]}, 'The rule bare. Give the outcome "set"'),
    ):
        with pytest.raises(IllegalAction, match=words):
            sheet.add(**row)
    assert sheet.add(bidder=0, bid=30, meld=[0, 8], outcome="set").tally.ended_by == "bare"


def test_a_deal_that_ends_before_the_meld_can_score_what_was_held():
    rules = own(
        none={"end": "set", "at": "before trump"},
        held={"score": "held_meld", "when": "defender and not played"},
    )
    game = stack(rules, {1: HEARTS, 0: "QS JD 9C 9C TC TC TD TD TS JS JS 9S"})
    defenders = sum(rules.count_meld(game.deal.hand(seat), None).total for seat in (0, 2))
    assert play_out(game, bidder=1).points == (defenders, -16)
    assert defenders >= 4


def test_a_sheet_asks_for_what_a_rule_reads_and_a_row_does_not_tell():
    by_trump = ScoreSheet(own(red={"add": 1, "when": "trump in 'HD'"}))
    with pytest.raises(IllegalAction, match="give the trump"):
        by_trump.add(**SET)

    stuck, row = {"score": 0, "when": "bidder and stuck"}, SET | {"bid": 25, "dealer": 0}
    assert ScoreSheet(own("four_partnership", free=stuck)).add(**row).points == (0, 23)
    may_open = ScoreSheet(
        own("four_partnership", {"auction": {"first_call": "dealer"}}, free=stuck)
    )
    with pytest.raises(IllegalAction, match="whether the dealer was stuck"):
        may_open.add(**row | {"meld": [0, 8]})
    assert may_open.add(**row | {"meld": [0, 8]}, facts={"stuck": False}).points == (-25, 23)


@pytest.mark.parametrize(
    ("ask", "answer", "points"),
    [("side", 1, (0, 1)), ("seat", 2, (1, 0)), ("flag", True, (1, 1)), ("by_side", [3, 4], (3, 4))],
)
def test_an_answer_is_read_by_the_name_of_the_rule_that_asks(ask, answer, points):
    sheet = ScoreSheet(own(noted={"ask": ask}, tell={"score": "1 * noted"}))
    assert sheet.add(**SET).points == (0, 0)
    assert sheet.add(**SET, facts={"noted": answer}).points == points


def test_a_no_cannot_stop_the_count():
    sheet = ScoreSheet(own(fouled={"ask": "flag", "counted": False}))
    assert sheet.add(bidder=0, bid=30, facts={"fouled": True}).points == (-30, 0)
    with pytest.raises(IllegalAction, match="has no answer for fouled"):
        sheet.add(**SET, facts={"fouled": False})


def hands_of(seat, view, count=12):
    return [view.sample(seed).deal.hand(seat) for seed in range(count)]


def test_a_lead_that_a_forbid_let_through_tells_that_the_hand_had_no_other():
    game = stack(
        own(trump={"forbid": "play", "at": "first_lead", "when": "suit != trump"}),
        {1: "AS AS TS TS KS 9S AC AC TC TC JC 9D"},
    )
    do(play_to(game, "tricks", bidder=1, trump="H"), "play AS")
    assert not any(card.suit == "H" for hand in hands_of(1, game.view(2)) for card in hand)


@pytest.mark.parametrize(
    ("keys", "action"),
    [
        ({"forbid": "bid", "when": "holds('A') < 4"}, "bid 16"),
        ({"offer": "aces_up", "at": "auction", "when": "holds('A') >= 4"}, "aces_up"),
    ],
)
def test_a_bid_or_a_word_tells_what_the_hand_must_hold(keys, action):
    game = do(stack(own(aces=keys), {1: HEARTS}, seed=3), action)
    hands = hands_of(1, game.view(None))
    assert all(sum(card.rank == "A" for card in hand) >= 4 for hand in hands)


def test_a_hand_too_rare_to_find_does_not_stop_the_bots():
    rare = "AS AS AH AH AD AD AC AC"
    game = stack(own(rare={"forbid": "bid", "when": f"not holds('{rare}')"}), {1: rare})
    assert len(hands_of(1, do(game, "bid 16").view(None), 2)) == 2


def test_the_bots_weigh_a_word_by_what_the_rules_make_it_worth():
    def says_it(worth):
        word = {"offer": "boast", "at": "first_lead", "when": "bidder"}
        game = at_the_lead(own(word=word, worth={"add": worth, "when": "bidder and said('boast')"}))
        return choice(game) == "boast"

    assert (says_it(50), says_it(-50)) == (True, False)


def test_a_check_names_a_rule_that_never_applied():
    rules = own(often={"add": 1}, never={"add": 1, "when": "total > 100000 and not stuck"})
    report = check(rules, games=1, laws=["nothing_raises"])
    assert (report.idle_rules, report.silent_hooks) == (("never",), {})
    assert "Never applied in these games: never." in str(report)
