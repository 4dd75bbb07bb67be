from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import MELD_TABLES, four_at_tricks, table, words
from pinochle_rules import NotationError, Suit

STANDARD = table()
RUN = "AS TS KS QS JS"
DOUBLE_DECK = {"ranks": "A T K Q J", "copies": 4}


def meld(hand, trump="S", rules=STANDARD):
    return rules.count_meld(hand, trump=trump).total


def items(hand, trump="S", rules=STANDARD):
    return [each.name for each in rules.count_meld(hand, trump=trump).melds]


def around(rank, times=1):
    return words([rank + suit for suit in "SHDC"] * times)


def test_the_deck_is_two_each_of_nine_to_ace_in_four_suits():
    assert Counter(STANDARD.deck.cards) == {rank + suit: 2 for rank in "9TJQKA" for suit in "SHDC"}


@pytest.mark.parametrize(("high", "low"), ["AT", "TK", "KQ", "QJ", "J9"])
def test_cards_rank_ace_ten_king_queen_jack_nine(high, low):
    assert STANDARD.trick_winner(f"{low}H {high}H", trump="S") == 1
    assert STANDARD.trick_winner(f"{high}H {low}H", trump="S") == 0


def test_two_decks_in_one_process_each_keep_their_own_rank_order():
    king_high = table(deck={"ranks": "A K Q J T 9"})
    assert king_high.trick_winner("TH KH", trump="S") == 1
    assert STANDARD.trick_winner("TH KH", trump="S") == 0


def test_hand_size_follows_from_the_deck():
    assert table(deck={"ranks": "A T K Q J 9 8 7"}).hand_size == 16
    assert table(deck=DOUBLE_DECK).hand_size == 20
    assert table("two_player", deck=DOUBLE_DECK).hand_size == 12


@pytest.mark.parametrize(
    ("name", "hand", "value"),
    [
        ("run", RUN, 15),
        ("royal_marriage", "KS QS", 4),
        ("marriage", "KH QH", 2),
        ("pinochle", "QS JD", 4),
        ("double_pinochle", "QS QS JD JD", 30),
        ("dix", "9S", 1),
        ("aces", around("A"), 10),
        ("kings", around("K"), 8),
        ("queens", around("Q"), 6),
        ("jacks", around("J"), 4),
        ("double_aces", around("A", 2), 100),
        ("double_kings", around("K", 2), 80),
        ("double_queens", around("Q", 2), 60),
        ("double_jacks", around("J", 2), 40),
    ],
)
def test_each_row_of_the_standard_table(name, hand, value):
    assert (items(hand), meld(hand)) == ([name], value)


def test_a_run_and_a_dix_must_be_in_trump():
    assert items(f"{RUN} 9S", trump="H") == ["marriage"]


def test_tens_and_nines_have_no_around():
    assert meld(f"{around('T')} 9H 9D 9C") == 0


def test_a_card_counts_in_melds_of_different_kinds():
    assert items("KS QS JD", trump="H") == ["marriage", "pinochle"]


def test_a_card_counts_only_once_in_a_kind():
    assert items("KH QH QH") == ["marriage"]
    assert items("QS JD JD") == ["pinochle"]


def test_a_marriage_and_a_run_are_one_kind():
    assert meld(RUN) == meld(f"{RUN} KS") == 15


def test_a_run_does_not_swallow_a_second_marriage():
    assert meld(f"{RUN} KS QS") == 19


def test_two_runs_are_thirty():
    assert (items(f"{RUN} {RUN}"), meld(f"{RUN} {RUN}")) == (["run", "run"], 30)


def test_a_double_pinochle_is_not_lost_in_a_full_hand():
    assert meld(f"{RUN} 9S KS QS JD JD JC JH") == 54


def test_of_two_equal_counts_the_one_with_fewer_items_is_shown():
    rules = table(meld={"values": {"double_pinochle": 8}})
    assert items("QS QS JD JD", rules=rules) == ["double_pinochle"]


def test_the_best_total_stands_even_when_the_bigger_meld_is_worth_less():
    rules = table(meld={"values": {"double_pinochle": 7, "royal_marriage": 16}})
    assert items(f"{RUN} QS JD JD", rules=rules) == ["royal_marriage", "pinochle", "pinochle"]


def test_partners_never_pool_cards():
    game = four_at_tricks(
        "KH KH KD KD AS AS TS TS 9H 9H 9D 9D | JS JS JH JH JD JD AH AH AD AD TH TH"
        "| QH QH QD QD AC AC TC TC 9C 9C TD TD"
    )
    assert game.view(None).meld[0] == game.view(None).meld[2] == ()


def test_meld_is_shown_to_all_after_trump_and_then_picked_up():
    game = four_at_tricks("KH QH AS AS TS TS AH AH TH TH 9D 9D")
    shown = [each for each in game.events(1) if each.type == "meld" and each.seat == 0]
    assert [(words(each.cards), each.amount) for each in shown] == [("KH QH", 2)]
    assert len(game.view(0).hand) == 12


def test_a_table_writes_its_own_values_and_zero_drops_a_row():
    rules = table(meld={"values": {"double_aces": 50, "dix": 0, "double_run": 150}})
    assert meld(around("A", 2), rules=rules) == 50
    assert items(f"{RUN} {RUN} 9S", rules=rules) == ["double_run"]


@pytest.mark.parametrize(
    ("suit", "counts"), [("trump", [9, 4]), ("plain", [8, 9]), ("any", [9, 9])]
)
def test_a_custom_meld_of_ranks(suit, counts):
    row = {"kind": "sequence", "value": 9, "ranks": "K K Q Q", "suit": suit}
    rules = table(meld={"custom": {"twins": row}})
    assert [meld("KS KS QS QS", trump, rules) for trump in "SH"] == counts


def test_a_custom_meld_of_cards_competes_only_within_its_kind():
    row = {"kind": "pinochle", "value": 7, "cards": "KS QS JD"}
    rules = table(meld={"custom": {"triangle": row}})
    assert items("KS QS JD", "H", rules) == ["marriage", "triangle"]


def values(name):
    return {name: row.value for name, row in table(meld={"table": name}).meld_rows.items()}


def test_the_classic_table_is_ten_times_the_standard_with_a_double_run():
    tenfold = {name: value * 10 for name, value in values("standard").items()}
    assert values("classic") == tenfold | {"double_run": 1500}


@pytest.mark.parametrize(("spare", "value"), [("KS", 19), ("QS", 19), ("KS QS", 23), (RUN, 150)])
def test_the_long_runs_table(spare, value):
    assert meld(f"{RUN} {spare}", rules=table(meld={"table": "long_runs"})) == value


def test_the_no_doubles_table_scores_twice_the_single():
    singles = {name: value for name, value in values("standard").items() if "double" not in name}
    assert values("no_doubles") == singles
    assert meld(around("A", 2), rules=table(meld={"table": "no_doubles"})) == 20


@pytest.mark.parametrize(
    ("cards", "ladder"),
    [
        ("AH TH KH QH JH", [15, 150, 225, 300]),
        ("QS JD", [4, 30, 60, 90]),
        (around("A"), [10, 100, 150, 200]),
        (around("K"), [8, 80, 120, 160]),
        (around("Q"), [6, 60, 90, 120]),
        (around("J"), [4, 40, 60, 80]),
    ],
)
def test_the_double_deck_table(cards, ladder):
    rules = table(deck=DOUBLE_DECK, meld={"table": "double_deck"})
    assert [meld([cards] * times, "H", rules) for times in (1, 2, 3, 4)] == ladder
    assert "dix" not in rules.meld_rows


@pytest.mark.parametrize("hand", ["QS QS QS", "8S"])
def test_cards_that_the_deck_cannot_supply_are_refused(hand):
    with pytest.raises(NotationError, match="deck"):
        meld(hand)


def best_by_search(rules, hand, trump):
    """The best total, by trying every meld in turn: slow, and unlike the real counter."""

    @cache
    def best(kind, cards):
        held = Counter(cards)
        totals = [
            row.value + best(kind, tuple((held - Counter(shape)).elements()))
            for row in rules.meld_rows.values()
            if row.kind == kind
            for shape in row.shapes(trump)
            if Counter(shape) <= held
        ]
        return max(totals, default=0)

    kinds = {row.kind for row in rules.meld_rows.values()}
    return sum(best(kind, tuple(sorted(hand))) for kind in kinds)


@pytest.mark.parametrize("name", MELD_TABLES)
def test_any_hand_counts_its_best_and_the_items_add_up(name):
    across = {"kind": "sequence", "value": 7, "cards": "KS QH QD"}
    deck = DOUBLE_DECK if name == "double_deck" else {}
    rules = table(deck=deck, meld={"table": name, "custom": {"across": across}})

    @settings(max_examples=60)
    @given(st.integers(), st.integers(0, 30), st.sampled_from(Suit))
    def check(seed, size, trump):
        hand = Random(seed).sample(rules.deck.cards, size)
        count = rules.count_meld(hand, trump=trump)
        assert count.total == sum(each.value for each in count.melds)
        assert count.total == best_by_search(rules, hand, trump)
        used = Counter(
            (rules.meld_rows[each.name].kind, card) for each in count.melds for card in each.cards
        )
        assert all(times <= hand.count(card) for (_, card), times in used.items())

    check()


def test_many_small_melds_that_one_big_one_ties_together_are_counted():
    """Tried in every order, these would take more memory than a machine has."""
    custom = {f"lone_{x.lower()}": {"ranks": x, "suit": "any", "value": 1} for x in "ATKQJ9"}
    everything = " ".join(table().deck.distinct)
    custom["everything"] = {"cards": everything, "value": 30}
    rules = table(meld={"custom": {x: y | {"kind": "own"} for x, y in custom.items()}})
    hand = f"{everything} {everything}".split()[:-1]
    assert rules.count_meld(hand, "S").total == table().count_meld(hand, "S").total + 30 + 23
