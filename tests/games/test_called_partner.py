import pytest

from helpers import do, extended, play, refused, scored
from pinochle_rules import IllegalAction, Rules, ScoreSheet
from pinochle_rules.testing import check, play_out, play_to, stack

RULES = Rules.load("five_called_partner")
SECRET = extended("five_called_partner", plugins={"called_partner": {"secret": True}})
DEAL = {"bidder": 1, "bid": 40, "facts": {"partner": 3}}
DEAL |= {"meld": [4, 20, 0, 10, 6], "counters": [5, 20, 5, 12, 8]}


def with_rules(**plugins):
    return extended("five_called_partner", plugins=plugins)


def called(hands, rules=RULES):
    """Seat 1 has bid, and calls the ace of spades."""
    return do(play_to(stack(rules, hands), "call", bidder=1, trump="H"), "call AS")


def test_the_deal():
    assert (len(RULES.deck), RULES.hand_size, RULES.goal.target) == (80, 16, 500)
    assert stack(RULES).legal_actions()[1] == "bid 35"


def test_the_pair_pool_all_and_the_others_their_counters():
    sheet = scored(RULES, **DEAL)
    assert sheet.scores == (22, 62, 18, 62, 24)
    assert sheet.rows[0].tally.team_of(3) == (1, 3)


def test_each_partner_loses_the_bid_and_double_under_double_set():
    assert scored(RULES, **DEAL | {"bid": 63}).scores == (22, -63, 18, -63, 24)
    assert scored(with_rules(double_set={}), **DEAL | {"bid": 63}).scores[1::2] == (-126, -126)


def test_a_trick_by_a_team_saves_the_meld_of_all_in_it():
    assert scored(RULES, **DEAL | {"counters": [0, 0, 1, 49, 0]}).scores == (5, 79, 1, 79, 7)
    assert scored(
        RULES, **DEAL | {"counters": [0, 0, 0, 50, 0], "tricks": [0, 0, 0, 16, 0]}
    ).scores == (0, 80, 0, 80, 0)


def test_minimums_and_the_moon_are_the_teams():
    rules = with_rules(minimum_meld={"points": 25}, minimum_counters={"points": 18})
    assert scored(rules, **DEAL).scores == (18, 62, 18, 62, 18)
    moon = {"counters": [0, 30, 0, 20, 0], "tricks": [0, 9, 0, 7, 0], "declared": ["moon"]}
    assert scored(with_rules(shoot_the_moon={}), **DEAL | moon).scores == (0, 105, 0, 105, 0)


def test_in_play_the_partners_meld_counts_toward_the_minimum():
    rules = with_rules(minimum_meld={"points": 100})
    bare = "TS TS TS TS TH TH TH TH TD TD TD TD TC TC TC TC"
    assert called({1: bare, 3: "AS AS AS AS AH AH AD AD AC AC"}, rules).phase == "tricks"
    poor = called({1: bare, 3: "AS AS AS AS AH AH AH AH JS JS JS JS JH JH JH JH"}, rules)
    assert poor.sheet[0].points[1::2] == (-35, -35)


def test_a_partner_goes_out_with_the_bidder():
    assert scored(RULES, [499, 0, 0, 440, 0], **DEAL).winners == (3,)
    assert scored(RULES, [499, 440, 0, 440, 0], **DEAL).winners == (1, 3)


@pytest.mark.parametrize(
    ("hands", "partner"),
    [
        ({0: "AS", 2: "AS AS AS"}, 0),
        ({4: "AS", 3: "AS", 2: "AS AS"}, 4),
        ({1: "AS " * 3, 2: "AS"}, 2),
    ],
)
def test_the_first_holder_from_the_bidders_right_is_the_partner_and_says_so(hands, partner):
    game = called(hands)
    assert game.view(None).facts == {"partner": partner}
    assert f"Seat {partner} is the partner." in [event.text for event in game.events(None)]
    assert (game.view(1).allies, game.view(partner).allies) == ((partner,), (1,))
    assert play_out(game).tally.team_of(1) == tuple(sorted((1, partner)))


def test_the_bidder_cannot_call_a_card_that_nobody_else_holds():
    game = play_to(stack(RULES, {1: "AS AS AS AS"}), "call", bidder=1)
    assert str(refused(game, "call AS")) == "You can't call AS: nobody else can hold AS."


def test_a_secret_partner_is_known_to_nobody_else_until_they_play_the_card():
    game = called({4: "AS AS", 2: "AS AS"}, SECRET)
    assert [game.view(seat).allies for seat in range(5)] == [(), (), (), (), (1,)]
    play(game, lambda game: game.view(None).facts)
    last = [x for x in game.events(None) if x.type in ("reveal", "play")][-2:]
    assert [x.text for x in last] == ["Seat 4 is the partner.", "Seat 4 plays AS."]


def test_samples_guess_at_a_secret_partner_and_keep_a_known_one():
    game = called({4: "AS AS", 2: "AS AS"}, SECRET)

    def partners(seat):
        return {game.view(seat).sample(n).deal.all_facts["partner"] for n in range(20)}

    assert (partners(4), len(partners(1)) > 1, 2 in partners(2)) == ({4}, True, False)


def test_a_secret_partner_keeps_the_laws():
    assert check(SECRET, games=5).unsampled is None


@pytest.mark.slow
def test_a_call_that_a_swap_of_cards_makes_illegal_is_not_taken_for_a_leak():
    # In one of these games, a swap gives the bidder the last copy of the called card.
    assert check(SECRET, laws=["secret_facts_stay_secret"], games=17).deals


def test_a_secret_partner_is_made_known_and_loses_too_when_the_bidder_concedes():
    rules = with_rules(called_partner={"secret": True}, concede={})
    game = do(called({4: "AS AS AS AS"}, rules), "concede")
    assert "Seat 4 is the partner." in [event.text for event in game.events(None)]
    assert game.scores[1::3] == (-35, -35)


@pytest.mark.parametrize(
    ("facts", "code", "words"),
    [
        ({"partner": 1}, "bad_partner", "seat 1 is the bidder, and the partner is someone else"),
        ({}, "bad_partner", "it needs a partner"),
        ({"partner": "3"}, "bad_fact", 'must be a seat from 0 to 4, not "3"'),
        ({"partner": True}, "bad_fact", "must be a seat from 0 to 4, not true"),
        ({"partner": 5}, "bad_fact", "must be a seat from 0 to 4, not 5"),
        ({"partnre": 3}, "bad_fact", 'Did you mean "partner"'),
        (["partner"], "bad_fact", "must be a dict"),
    ],
)
def test_a_wrong_partner_is_refused_and_changes_nothing(facts, code, words):
    sheet = scored(RULES, **DEAL)
    before = sheet.dumps()
    for enter in (sheet.add, lambda **row: sheet.replace(1, **row)):
        with pytest.raises(IllegalAction, match=words) as caught:
            enter(**DEAL | {"facts": facts})
        assert (caught.value.code, sheet.dumps()) == (code, before)


def test_a_sheet_keeps_its_facts():
    sheet = scored(RULES, **DEAL)
    sheet.add(**DEAL | {"facts": {"partner": 0}})
    again = ScoreSheet.loads(sheet.dumps())
    assert (again.rows, again.entry(2)["facts"]) == (sheet.rows, {"partner": 0})


def test_a_sample_gives_the_called_card_to_the_only_seat_that_can_be_the_secret_partner():
    game = called({1: "KS", 0: "AS", 4: "AS", 2: "AS", 3: "AS"}, SECRET)
    do(game, "play KS; play AS; play AS; play AS")
    for seat in (1, 2, None):
        deals = [game.view(seat).sample(n).deal for n in range(10)]
        assert {(x.all_facts["partner"], "AS" in x.hand(0)) for x in deals} == {(0, True)}


@pytest.mark.parametrize(
    ("rule", "row"),
    [
        ("minimum_meld", {"meld": [12, 8, 12, 10, 22], "outcome": "set"}),
        ("concede", {"meld": [12, 0, 12, 10, 22], "outcome": "conceded"}),
        ("meld_makes_bid", {"meld": [0, 44, 0, 10, 0], "outcome": "made"}),
    ],
)
def test_a_deal_that_ends_after_the_call_needs_its_partner(rule, row):
    sheet = ScoreSheet(with_rules(**{rule: {}}))
    with pytest.raises(IllegalAction, match="it needs a partner"):
        sheet.add(bidder=1, bid=40, **row)
    points = sheet.add(bidder=1, bid=40, facts={"partner": 3}, **row).points
    assert points[1] == points[3] != 0


def test_a_bidder_who_concedes_before_the_call_has_no_partner():
    rules = with_rules(concede={"when": "trump"})
    row = {"bidder": 1, "bid": 40, "meld": [4, 0, 0, 10, 6], "outcome": "conceded"}
    assert scored(rules, **row).scores == (4, -40, 0, 10, 6)
