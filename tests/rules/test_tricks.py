import pytest

from helpers import do, finish_deal, four_at_tricks, refused, table, words
from pinochle_rules import NotationError

STANDARD = table()
DEAL = (
    "KH AS AS TS TS KS KS QS QS JS JS 9C | 9H AH AD AD TD TD KD KD QD QD JD JD"
    "| 9S 9S 9D 9D AC AC TC TC KC KC QC QC"
)


def legal(hand, trick, rules=STANDARD):
    return words(rules.legal_plays(hand, trick=trick, trump="S"))


def test_the_bidder_leads_any_card():
    game = four_at_tricks(DEAL)
    assert game.to_act == 0
    assert words(each.card for each in game.legal_actions()) == "AS TS KS QS JS KH 9C"


def test_follow_suit_if_you_can():
    assert legal("9H JH AS AD", "KH") == "JH 9H"


def test_beat_the_highest_card_if_you_can():
    assert legal("9H KH TH AH", "JH KH") == "AH TH"


def test_once_a_lead_is_trumped_any_card_of_the_suit_will_do():
    assert legal("9H AH", "KH 9S") == "AH 9H"


def test_trump_if_you_cannot_follow():
    assert legal("9S AS AD", "KH") == "AS 9S"


def test_over_trump_if_someone_has_trumped():
    assert legal("9S QS AS AD", "KH QS") == "AS"


def test_trump_even_if_you_cannot_over_trump():
    assert legal("9S JS AD", "KH QS") == "JS 9S"


def test_throw_any_card_only_if_you_can_do_neither():
    assert legal("AD 9C 9C", "KH QS") == "AD 9C"


def test_a_partner_must_be_beaten_too():
    assert legal("AH 9H", "KH JH") == "AH"


def test_of_two_identical_cards_the_first_wins():
    assert STANDARD.trick_winner("9H AH AH KH", trump="S") == 1


def test_the_highest_trump_wins():
    assert STANDARD.trick_winner("AH 9S JS AD", trump="S") == 2


def test_a_card_of_a_third_suit_never_wins():
    assert STANDARD.trick_winner("9H AD AC", trump="S") == 0


def test_the_winner_of_a_trick_leads_the_next():
    game = do(four_at_tricks(DEAL), "play KH; play AH; play 9S; play 9H")
    assert (game.to_act, game.view(None).tricks_won) == (2, (0, 0, 1, 0))


@pytest.mark.parametrize(
    ("must_beat", "plain_lead", "trump_lead", "over_ruff", "after_ruff"),
    [
        ("always", "AH", "AS", "AS", "AH 9H"),
        ("trump", "AH 9H", "AS", "AS", "AH 9H"),
        ("trump_lead", "AH 9H", "AS", "AS 9S", "AH 9H"),
        ("never", "AH 9H", "AS 9S", "AS 9S", "AH 9H"),
        ("led_suit", "AH", "AS", "AS", "AH"),
    ],
)
def test_each_choice_of_must_beat(must_beat, plain_lead, trump_lead, over_ruff, after_ruff):
    rules = table(tricks={"must_beat": must_beat})
    assert legal("AH 9H AS 9C", "KH", rules) == plain_lead
    assert legal("AS 9S 9C", "KS", rules) == trump_lead
    assert legal("AS 9S 9C", "KH KS", rules) == over_ruff
    assert legal("AH 9H AS 9C", "KH KS", rules) == after_ruff


def test_aces_tens_and_kings_are_counters():
    assert [STANDARD.count_points(rank + "H") for rank in "ATKQJ9"] == [1, 1, 1, 0, 0, 0]


def test_the_last_trick_earns_one_more_for_25_a_deal():
    game = four_at_tricks(DEAL, game={"max_deals": 1})
    assert sum(finish_deal(game).tally.counters) == 25
    extra = [each.points - STANDARD.count_points(each.cards) for each in game.view(None).tricks]
    assert extra == [0] * 11 + [1]


def test_a_table_of_points_is_replaced_whole():
    assert table(tricks={"points": {"10": 5}}).count_points("AS TS KS") == 5


@pytest.mark.parametrize(
    ("script", "card", "code", "reason"),
    [
        ("play KH", "9H", "must_beat", "you must beat KH if you can, and you hold AH"),
        ("play KH", "AD", "must_follow", "you must follow suit with hearts, and you hold AH"),
        ("play KH", "AC", "not_held", "you hold no AC"),
        ("play KH; play AH", "AC", "must_trump", "with no hearts you must trump, and you hold 9S"),
    ],
)
def test_an_illegal_play_says_which_rule_forbids_it(script, card, code, reason):
    error = refused(do(four_at_tricks(DEAL), script), f"play {card}")
    assert (error.code, str(error)) == (code, f"You can't play {card}: {reason}.")


def test_questions_about_impossible_tricks_are_refused():
    with pytest.raises(NotationError, match="AH is given 3 times"):
        legal("AH AH", "AH")
    with pytest.raises(NotationError, match="from 0 to 3 cards"):
        legal("AH", "9H 9H JH JH")
    with pytest.raises(NotationError, match="from 1 to 4 cards"):
        STANDARD.trick_winner("", trump="S")
