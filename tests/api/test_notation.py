import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import VARIANTS, table
from pinochle_rules import Action, Card, Game, NotationError, PinochleError, Suit, parse_cards

TENS = ["TS", "ts", "10s", "10♠", "T♤", " t♠\ufe0f ", "♠10", "ST", "10 ♠", "10-S", "\U0001f0aa"]
TENS += ["ten of spades", "Ten Spades", "10 of S", "\uff11\uff10\uff33", "the ten of spades"]


@pytest.mark.parametrize("text", TENS)
def test_a_card_is_read_as_people_type_it(text):
    assert Card(text) is Card("TS")
    assert (str(Card(text)), Card(text).rank, Card(text).suit) == ("TS", "T", Suit.SPADES)


@pytest.mark.parametrize("text", ["H", "h", "hearts", "Hearts", "♥", "♡", Suit.HEARTS])
def test_a_suit_is_read_as_people_type_it(text):
    assert Suit(text) is Suit.HEARTS


@pytest.mark.parametrize("cards", ["AS, 10h,9c", ["AS", Card("TH"), "9♣"], ("AS TH", "9C")])
def test_cards_are_taken_as_text_or_as_objects(cards):
    assert parse_cards(cards) == ("AS", "TH", "9C")


@pytest.mark.parametrize(
    "hand",
    [
        "ASKS10H9H",
        "A♠K♠10♥9♥",
        "A ♠ K ♠ 10 ♥ 9 ♥",
        "AS; KS/TH + 9H",
        "AS-KS-TH-9H",
        "['AS', 'KS', 'TH', '9H']",
        "AS\xa0KS\tTH\n9H",
        "♠A KS ♥10 9♥",
        "AK♠ 109♥",
        "ace of spades, K♠, ♥10, H9",
        "♠ A K ♥ 10 9",
        "♠AK♥T9",
        "S:AK H:T9",
        "Spades: ace, king. Hearts: ten, nine",
        "ace of spades, king of spades, ten of hearts and nine of hearts",
        "\U0001f0a1\U0001f0ae\U0001f0ba\U0001f0b9",
    ],
)
def test_a_hand_is_read_in_any_common_way(hand):
    assert parse_cards(hand) == ("AS", "KS", "TH", "9H")


@pytest.mark.parametrize(
    ("hand", "word"),
    [
        ("A KS", "A"),
        ("AS K", "K"),
        ("AS 1S", "1S"),
        ("ASS", "ASS"),
        ("aces", "aces"),
        ("AS ♥K 6C", "6C"),
        ("2 AS", "2"),
        ("ace of spades, kng of hearts", "kng"),
        ("♠A K ♥ ♦9", "♥"),
        ("AS ♥K Q", "Q"),
        ("AS | KS", "|"),
        ("AS-JS", "AS-JS"),
        ("♠ A - J ♥ 9", "♠ A - J"),
    ],
)
def test_a_hand_that_could_be_misread_is_refused_at_its_word(hand, word):
    with pytest.raises(NotationError) as caught:
        parse_cards(hand)
    assert (caught.value.code, caught.value.values) == ("bad_card", {"text": word})


@pytest.mark.parametrize("text", ["AS KS", "", "AS x"])
def test_a_card_is_one_card(text):
    with pytest.raises(NotationError, match="is not a card"):
        Card(text)


def test_a_hyphen_parts_two_cards_that_cannot_be_the_ends_of_a_range():
    assert parse_cards("KS-QS AS-JD") == ("KS", "QS", "AS", "JD")
    assert parse_cards("♠A-♠Q-♠9") == parse_cards("- AS\n- QS\n- 9S") == ("AS", "QS", "9S")


def test_a_range_in_the_usual_order_of_ranks_is_refused_too():
    for hand in ("10S-AS", "♠10-A", "AS-10S KH QH JH", "10S-KS", "9S-JS", "♠ 9 10-A ♥ K Q J"):
        with pytest.raises(NotationError, match="may be a range"):
            parse_cards(hand)
    with pytest.raises(PinochleError, match="may be a range"):
        custom_ranks("10-A")
    assert table(deck={"ranks": "A-10 K-Q J-9"}).deck.ranks == tuple("ATKQJ9")


def custom_ranks(ranks):
    custom = {"ours": {"kind": "ours", "value": 5, "ranks": ranks, "suit": "any"}}
    return table(meld={"custom": custom}).meld_rows["ours"].ranks


@pytest.mark.parametrize("around", ["{}", "({})", "[{}]", "'{}'", "{}.", "9H;{}", "{}/9H"])
@pytest.mark.parametrize("mark", ["-", " - ", "  -", "--", "..", "...", " . . . ", "…", ", ..., "])
def test_what_may_be_a_range_is_refused_however_it_is_written(around, mark):
    for ends in ("AS|JS", "A ♠|J ♠", "♠A|J", "♠ A|♠ J", "S:A|J", "ace of spades|9 of spades"):
        with pytest.raises(NotationError, match=r"may be a range. Name each one"):
            parse_cards(around.format(ends.replace("|", mark)))
    for ends in ("A|J", "nine|king"):
        with pytest.raises(PinochleError, match=r"ours: .* may be a range"):
            custom_ranks(around.replace("H", "").format(ends.replace("|", mark)))


@pytest.mark.parametrize(
    "ranks", ["J+", "A K ...", "K -", "A\u2013J", "A to J", "A~J", "A \u2192 J"]
)
def test_so_is_any_other_way_to_say_and_so_on(ranks):
    with pytest.raises(PinochleError, match=r"may be a range|is not a rank"):
        table(deck={"ranks": ranks})


@pytest.mark.parametrize(
    "ranks", ["a king and a queen", "A King", "a K, a Q", "a 10 and a 9", "king and a q", "a ten"]
)
def test_the_word_a_is_not_taken_for_an_ace(ranks):
    with pytest.raises(PinochleError, match="may or may not have an ace"):
        custom_ranks(ranks)
    with pytest.raises(NotationError, match="may or may not have an ace"):
        parse_cards(f"spades: {ranks}")


@pytest.mark.parametrize(
    "ranks", ["a k q", "A K and Q", "A, K, Q", "ace king queen", "A-K-Q", "akq"]
)
def test_the_letter_a_is_an_ace(ranks):
    assert custom_ranks(ranks) == "A K Q"


def test_a_deck_sorts_text_too_and_names_a_card_that_it_lacks():
    deck = table().deck
    assert [x.rank for x in deck.sort("9h ks as")] == [
        x.rank for x in deck.sort(["9H", "KS", "AS"])
    ]
    assert deck.sort("9h ks as") == ("AS", "KS", "9H")
    with pytest.raises(NotationError, match="no 8S"):
        deck.sort("8S")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Play Queen of Spades", "play QS"),
        ("play 9 ♠*", "play 9S*"),
        ("give ♥A", "give AH"),
        ("bury 10-C", "bury TC"),
        ("bid 9 spades", "bid 9 S"),
        ("meld Double-Pinochle QS QS JD JD", "meld double_pinochle QS QS JD JD"),
        ("meld royal marriage K♥, queen of hearts", "meld royal_marriage KH QH"),
        ("say no way", "say no way"),
        ("BID  26", "bid 26"),
        ("trump ♥", "trump H"),
        ("play 10♠*", "play TS*"),
        ("meld Pinochle jd, qs*", "meld pinochle QS* JD"),
        ("meld double_pinochle JD* QS** JD QS*", "meld double_pinochle QS* QS** JD JD*"),
        ("pass help", "pass help"),
    ],
)
def test_an_action_prints_one_way(typed, printed):
    assert str(Action(typed)) == printed
    assert {Action(typed)} == {Action(printed)}


def test_an_action_has_its_parts():
    meld = Action("meld", "pinochle", "QS*", Card("JD"))
    assert (meld.verb, meld.name, meld.cards, meld.stars) == (
        "meld",
        "pinochle",
        ("QS", "JD"),
        (1, 0),
    )
    assert (Action("bid", 26).amount, Action("trump H").suit, Action("play AS").card) == (
        26,
        "H",
        "AS",
    )


@pytest.mark.parametrize("value", [Card("AS"), Action("play QS*")])
def test_cards_and_actions_are_immutable_values(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, type(twin)) == (value, type(value))
    with pytest.raises(AttributeError):
        value.suit = Suit.CLUBS


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Start with a verb"),
        ("AS", "Start with a verb"),
        ("bdi 26", 'Did you mean "bid"'),
        ("bid", 'like "bid 26"'),
        ("bid lots", 'like "bid 26"'),
        ("bid 2.5", "not a card, a suit or a whole number"),
        ("bid 25 26", "at most one number"),
        ("trump S H", "at most one number and one suit"),
        ("bid " + "9" * 997, "at most 1,000 characters"),
        ("play XX", 'like "play AS"'),
        ("play AS KS", 'like "play AS"'),
        ("play 8S", "no 8S"),
        ("trump", 'like "trump H"'),
        (None, "no verb"),
        ("\x1b[2J", r"\\x1b"),
    ],
)
def test_an_unreadable_action_is_told_from_an_illegal_one(typed, words):
    with pytest.raises(NotationError, match=words):
        Game(table()).apply(typed)


GAMES = [Game(table(variant), seed=1) for variant in VARIANTS]
WORDS = ["play", "meld", "bid", "draw", "run", "QS", "QS*", "9c**", "S", "-1", "30", "*", "♠"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=4).map(" ".join))
def test_any_text_is_taken_or_refused_with_our_own_error(typed):
    for game in GAMES:
        twin = game.copy()
        try:
            twin.apply(typed)
        except PinochleError as error:
            said = str(error)
        else:
            said = None
        assert twin.revision == (said is None)
        assert said is None or min(said) >= " "


@pytest.mark.parametrize("action", ["draw", "bury 9C", "meld run AS KS QS", "bid 9".ljust(1000)])
def test_an_action_of_another_table_is_readable_and_so_illegal(action):
    assert Game(table()).why_not(action).startswith("You can't")
