import six_handed

from pinochle_rules import Rules
from pinochle_rules.testing import law_tests, play_out, stack

RULES = Rules.load("six_handed", plugins=[six_handed])


def test_six_players_hold_twenty_cards_each():
    view = stack(RULES).view(0)
    assert (view.hand_sizes, view.allies, view.target) == ((20,) * 6, (2, 4), 750)


def test_bids_run_from_75_to_500():
    _, lowest, *_, highest = stack(RULES).legal_actions()
    assert (lowest, highest) == ("bid 75", "bid 500")


def test_a_deal_has_72_counters_and_3_for_the_last_trick():
    tally = play_out(stack(RULES)).tally
    assert (sum(tally.counters), sum(tally.tricks)) == (75, 20)


def test_five_of_a_meld_score_as_their_best_split():
    # A triple and a double, 150 + 100, beat a quadruple and a single, 200 + 10.
    assert RULES.count_meld("AS AH AD AC " * 5, trump="S").total == 250
    # A quadruple and a single, 90 + 4, beat a triple and a double, 60 + 30.
    assert RULES.count_meld("QS JD " * 5, trump="H").total == 94


test_laws = law_tests(RULES, games=9)
