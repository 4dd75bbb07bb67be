"""From one seat's notes to its view, and to advice."""

import random
from statistics import fmean

import pytest

from helpers import PRESETS, VARIANTS, extended, rule, table
from noting import known, notes_of, position_of, turns_of_a_deal
from pinochle_rules import NotationError, Position, Rules, bots

HAND = "AH AH TH KH QH JH AS AC AD 9S JC JD"
HEARTS = "pass; pass; pass; 15; hearts"
PASSING = "pass; pass; pass; 25; hearts"
SHIPPED = (*VARIANTS, *PRESETS)
HOUSES = {
    "kitty": ("four_partnership", {"kitty": {"shown": False}, "simultaneous_pass": {}}),
    "pass_left": ("four_partnership", {"pass_left": {"cards": 2}, "pass_with_help": {}}),
    "marriages": ("four_partnership", {"trump_marriage": {}, "marriage_to_bid": {}}),
    "hidden_meld": ("double_deck", {"minimum_meld": {"shown": False}}),
    "late_burial": ("three_classic", {"burying": {"after_meld": True}}),
}


def position(notes, rules="four_no_pass", seat=0, hand=HAND, **more):
    rules = Rules.load(rules) if isinstance(rules, str) else rules
    notes = notes.split("; ") if notes else []
    return Position.from_notes(rules, notes, seat=seat, hand=hand, **{"seed": 1, **more})


def refusal(*arguments, **more):
    with pytest.raises(NotationError) as caught:
        position(*arguments, **more)
    return caught.value


def cuts(rules, seed, count):
    """Some turns of a seeded deal, and the last at which there is a choice."""
    turns = [each for each in turns_of_a_deal(rules, seed) if each[0].legal_actions[1:]]
    return [*random.Random(seed).sample(turns, min(count, len(turns))), turns[-1]]


def check_views(rules, seed, count, style="cards"):
    for view, game in cuts(rules, seed, count):
        found = position_of(game, view.seat, style)
        assert found.not_given == ()
        assert [known(each) for each in found.views] == [known(view)]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_seats_notes_give_its_true_view(name):
    check_views(Rules.load(name), seed=1, count=2, style="each")


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSES)
def test_so_they_do_under_house_rules(name):
    base, plugins = HOUSES[name]
    check_views(extended(base, plugins=plugins), seed=2, count=3)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_the_advice_agrees_with_evaluate_on_the_true_view(name):
    (view, game), _ = cuts(Rules.load(name), seed=5, count=1)
    advice = bots.advise_position(position_of(game, view.seat), seed=1)
    truth = bots.get("search", seed=2, effort=2000).evaluate(view)
    assert len(advice.worths) > 1
    for action, worth in advice.worths.items():
        # The two 95% intervals, and half as much again, as some fifty worths are compared.
        noise = 1.5 * (worth.high - worth.points + truth[action].high - truth[action].points)
        assert worth.points == pytest.approx(truth[action].points, abs=noise + 1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["total", "names", None])
@pytest.mark.parametrize("name", ["double_deck", "five_called_partner"])
def test_meld_may_be_recalled_in_part_or_not_at_all(name, style):
    turns = [x for x in turns_of_a_deal(Rules.load(name), 0) if len(x[0].tricks) == 2]
    view, game = turns[0]
    found = position_of(game, view.seat, style)
    assert len(found.views) == 8
    assert len({each.meld for each in found.views}) > 1
    assert "meld of seat" in found.not_given[0]
    for each in found.views:
        assert (each.hand, each.tricks) == (view.hand, view.tricks)
        for melds, true in zip(each.meld, view.meld, strict=True):
            if style:
                assert sum(x.value for x in melds) == sum(x.value for x in true)
            if style == "names":
                assert sorted(x.name for x in melds) == sorted(x.name for x in true)


def test_every_play_that_some_hand_allows_is_taken():
    rules = Rules.load("three_player")
    view, game = [x for x in turns_of_a_deal(rules, 1) if x[0].trick][-8]
    seat = (view.seat + 1) % 3
    hand, notes = notes_of(game, seat)
    possible = {x for n in range(200) for x in game.view(seat).sample(n).legal_actions()}
    taken = set()
    for card in rules.deck.distinct:
        # The unreadable note is reached only if the play fits.
        told = "; ".join([*notes, card, "?"])
        if refusal(told, rules, seat, hand, dealer=view.dealer).values["text"] == "?":
            taken.add(f"play {card}")
    assert taken == possible


@pytest.mark.parametrize(
    "notes",
    [
        "p; Pass; seat 3 passes; me: bids 25; ♥; got as, ks, 9h; 9s jc jd; 10h",
        f"{PASSING}; give AS; give KS; give 9H; pass 9S JC JD; lead ten of hearts",
        f"{PASSING}; give; give ?; give a card; receive AS KS 9H; give 9S JC JD; TH",
    ],
)
def test_notes_are_read_as_people_and_programs_write_them(notes):
    view = position(f"{notes}; trick 9H QH JH", "four_partnership").views[0]
    assert " ".join(view.hand) == "AS AS KS AH AH KH QH JH 9H AD AC"
    assert (view.bid, view.trump, view.last_trick.cards) == (25, "H", ("TH", "9H", "QH", "JH"))


@pytest.mark.parametrize("unseen", ["", "give; " * 6, "give KS KS QS; give KS 9C 9C; "])
def test_what_others_pass_unseen_may_be_left_out_and_tells_nothing(unseen):
    found = position(f"25; pass; pass; pass; clubs; {unseen}AS; QS; 9S", "four_partnership")
    assert [each.seat for each in found.views[0].trick] == [1, 2, 3]
    assert [x.cards for x in found.views[0].events if x.type == "give"] == [()] * 6


@pytest.mark.parametrize(
    "meld", ["KS QS JD", "marriage in spades, pinochle", "marriage KS QS for 2; 1: meld pinochle 4"]
)
def test_a_meld_is_read_by_its_cards_or_its_names(meld):
    for view in position(f"{HEARTS}; 1: meld {meld}").views:
        assert {(x.name, x.cards) for x in view.meld[1]} == {
            ("marriage", ("KS", "QS")),
            ("pinochle", ("QS", "JD")),
        }


@pytest.mark.parametrize(
    ("notes", "total"),
    [
        ("9H; 9H", 2),
        ("KS QS; KS QS", 4),
        ("marriage KS QS; KS QS", 4),
        ("KS QS; QS JD", 6),
        ("KS QS JD, pinochle", 6),
        ("2; 4", 6),
        ("KS QS; 2; QS JD; 4", 6),
    ],
)
def test_the_notes_of_a_seats_meld_add_up(notes, total):
    view = position("; 1: meld ".join([HEARTS, *notes.split("; ")])).views[0]
    assert sum(each.value for each in view.meld[1]) == total


@pytest.mark.parametrize("meld", ["dix, spade marriage", "dix spade marriage", "♠ marriage, dix"])
def test_a_suit_may_come_before_its_meld(meld):
    for view in position(f"{HEARTS}; 1: meld {meld}").views:
        assert {each.cards for each in view.meld[1]} == {("KS", "QS"), ("9H",)}


@pytest.mark.parametrize(
    ("notes", "number", "words"),
    [
        ("give 9S JC; AS", 8, 'You give 3 cards, and the notes have 2. Add the rest to note 7 ("g'),
        ("give 9S JC; 1: meld 4", 8, "You give 3 cards, and the notes have 2"),
        ("AH 9H JH QH", 7, "You give 3 cards at that point, and the note has 4"),
        ("AH; 9H; JH; QH", 7, "You give 3 cards at that point, and the note has 1"),
        ("give 9S JC JD AS", 7, "You give 3 cards, and the notes have 4"),
    ],
)
def test_a_pass_is_never_mixed_up_with_the_play(notes, number, words):
    error = refusal(f"{PASSING}; receive TH KS 9H; {notes}", "four_partnership")
    assert error.values["note"] == number
    assert words in str(error)


def test_one_note_is_not_two_seats_passes():
    error = refusal(f"{PASSING}; give TH KS 9H 9S", "four_partnership")
    assert "cards of two turns" in str(error)


def test_the_cards_that_were_passed_may_come_back():
    notes = "pass; 25; pass; pass; hearts; give 9S JC JD; receive 9S JC JD; AS QS"
    assert "JC" in position(notes, "four_partnership").views[0].hand


def test_a_bare_receive_tells_nothing():
    notes = "25; pass; pass; pass; clubs; give; give; give; 1: receive; receive; AS QS 9S"
    assert len(position(notes, "four_partnership").views[0].trick) == 3


def test_a_kitty_is_a_widow_and_a_short_burial_is_told_its_size():
    notes = "pass; pass; 20; kitty 9C 9D TS; bury 9C 9D; hearts"
    error = refusal(notes, "three_player", hand=f"{HAND} KC QC 9D")
    assert "You bury 3 cards, and the notes have 2" in str(error)


def test_a_draw_may_be_the_twin_of_the_card_just_played():
    hand = "AS AS QS KH QH AD QD JD 9D AC KC QC"
    (view,) = position("turned TC; QD 9S; draw 9S", "two_player", 1, hand).views
    assert (len(view.hand), view.hand.count("9S")) == (12, 1)


def test_a_card_with_no_star_is_the_one_on_the_table_if_a_later_note_needs_that():
    hand = "AH TH KH QH JH AS TS QS 9S JC JD 9H"
    notes = "turned JC; AD JD; meld kings KS KH KD KC; draw 9D; AD 9D; meld marriage KS QS; draw KS"
    (view,) = position(f"{notes}; TD", "two_player", 0, hand).views
    assert (view.pile("table", 1).count("KS"), view.hand.count("KS")) == (1, 1)
    # Here it takes two stars: the king was melded again, and then played.
    notes = notes.replace("draw KS", "draw 9C; KS 9S; draw KS; TD")
    assert position(notes, "two_player", 0, hand).views[0].pile("table", 1).count("KS") == 0


@pytest.mark.parametrize(
    ("meld", "name"),
    [
        ("meld marriage in hearts", "royal_marriage"),
        ("1: meld heart marriage", "royal_marriage"),
        ("aces around", "aces"),
    ],
)
def test_a_two_handed_meld_is_read_as_it_is_said(meld, name):
    (view,) = position(f"turned 9H; 9S 9C; {meld}; draw KS", "two_player", seat=1).views
    assert [each.name for each in view.meld[1]] == [name]


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ("9S 9C; meld kings", "You have no kings to lay"),
        ("9S 9C; meld marriage in spades", "You have no marriage in spades to lay"),
        ("9S AS; meld aces", "It can have no aces to lay"),
        ("9S 9C; meld KH QH AS", "cards of one meld"),
        ("9S 9C; draw KS; meld run", "noted before the draw"),
    ],
)
def test_a_two_handed_meld_that_cannot_be_laid_is_told_why(notes, words):
    error = refusal(f"turned 9H; {notes}", "two_player", seat=1)
    assert error.code == "impossible_note"
    assert words in str(error)


@pytest.mark.parametrize(
    ("notes", "melds"),
    [
        ("turned 9H; 0: meld 9H", 1),
        ("turned KH; 9S AS; exchange; 0: meld 9H; draw KS; 9C", 1),
        ("turned KH; 9S AS; 0: meld 9H; exchange; draw KS; 9C", 1),
        ("turned KH; 9S AS; exchange; meld dix; draw KS; 9C", 2),
    ],
)
def test_a_dix_that_scores_by_itself_may_be_noted(notes, melds):
    rules = extended("two_player", plugins={"dix_exchange": {}})
    assert len(position(notes, rules, seat=1).views[0].meld[0]) == melds


def test_scores_are_refused_only_if_the_game_is_surely_over():
    assert refusal("", seat=1, scores=[160, 20]).code == "bad_scores"
    assert position("", seat=1, scores=[160, 160]).views
    assert position("", table(game={"both_out": "extra_deal"}), 1, scores=[160, 155]).views
    never = rule("never", verdict=lambda standing: None)
    assert position("", table(house=[never]), 1, scores=[160, 20]).views


def test_two_handed_notes_may_be_short():
    notes = "turned 9H; AS 9S; run; draw KS; 9S AS; marriage KD QD; draw QS; KD*"
    (view,) = position(notes, "two_player", seat=1).views
    assert [[x.name for x in melds] for melds in view.meld] == [["marriage"], ["run"]]
    assert (view.pile("table", 0), view.hand[:2]) == (("QD",), ("KS", "QS"))


def test_a_draw_cannot_be_the_last_copy_of_a_card_that_was_just_melded():
    error = refusal("turned 9H; 9S AS; meld pinochle QS JD; draw JD", "two_player", seat=1)
    assert (error.values["note"], error.code) == (4, "impossible_note")


@pytest.mark.slow
def test_the_last_card_of_the_stock_may_be_shown():
    rules = extended("two_classic", stock={"draw_first": True, "show_last": True})
    for view, game in [*turns_of_a_deal(rules, 12)][-22:-14]:
        assert known(position_of(game, view.seat).views[0]) == known(view)


def test_a_tables_own_words_are_read():
    hand = "AH AH TH KH QH JH AS AC AD TS JC JD"
    notes = "150; pass; pass; Dabb KS KS QS QS; Herz; bury Schippen-König KS QS"
    assert position(notes, "binokel", hand=hand, dealer=2).views[0].pile("buried", 0)


@pytest.mark.parametrize(
    ("notes", "number", "code", "words"),
    [
        ("pass; bid 3; pass", 2, "impossible_note", "the minimum bid is 16"),
        ("pass, pass, 25", 1, "bad_note", 'one call to a note, as in "pass" "pass" "25"'),
        ("banana", 1, "bad_note", '"receive", "widow", "turned"'),
        ("widow", 1, "bad_note", "Give its cards"),
        (f"{HEARTS}; 1: meld marriage 2; 1: meld 4", 7, "impossible_note", "4 in all, or on top"),
        ("pass; 3: pass", 2, "impossible_note", "turn of seat 2"),
        ("pass; pass", None, "missing_note", "stop at the turn of seat 3"),
        ("pass; AS", 2, "impossible_note", "not the time"),
        (f"{HEARTS}; KD", 6, "impossible_note", "you hold no KD"),
        (f"{HEARTS}; AS; AS; AS; banana", 8, "impossible_note", "one AS too many"),
        (f"{HEARTS}; AS; banana; AS; AS", 7, "bad_note", 'no verb "banana"'),
        (f"{HEARTS}; AS 9C 9S JS; AC 9C TC KC; 9S; KS; QS; QS; AH", 9, "impossible_note", "note 6"),
        (f"{HEARTS}; 1: meld KS QS; AS; 9C; 9S; JS", 8, "impossible_note", "known to have held"),
        (f"{HEARTS}; 1: meld 0; AS QS 9S JS; AD JD", 8, "impossible_note", "more meld than note 6"),
        (f"{HEARTS}; AH; 9C; 9C; JC; AH", 9, "impossible_note", "could then not be shared"),
        (f"{HEARTS}; 1: meld KH QH; 2: meld KH QH", 7, "impossible_note", "one KH too many"),
        (f"{HEARTS}; 0: meld 5", 6, "impossible_note", "not your meld, which is 25"),
        (f"{HEARTS}; 1: meld KS", 6, "impossible_note", "KS is in no meld"),
        (f"{HEARTS}; 1: meld mariage", 6, "bad_note", 'Did you mean "marriage"'),
        (f"{HEARTS}; meld 4", 6, "bad_note", "whose meld"),
        (f"{HEARTS}; 1: meld 150", 6, "no_deal_found", "there may be a rare one"),
        ("1: meld 4", 1, "impossible_note", "No meld has been shown"),
        ("pass" + " " * 300 + "!", 1, "bad_note", "at most 300"),
        ("; ".join(["pass"] * 501), None, "bad_note", "over 500"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_the_first_note_that_does_not_fit_is_named(notes, number, code, words):
    error = refusal(notes)
    assert (error.values["note"], error.code) == (number, code)
    assert words in str(error)
    if number:
        assert error.values["text"] == notes.split("; ")[number - 1]
        assert str(error).startswith(f'Note {number} ("{error.values["text"][:9]}')


def test_a_third_copy_in_a_pass_is_put_down_to_its_own_note():
    error = refusal(f"{PASSING}; give AS; give AH; give 9H", "four_partnership")
    assert error.values == {"note": 7, "text": "give AH"}


def test_notes_past_the_end_of_the_deal_are_refused():
    rules = Rules.load("four_no_pass")
    *_, (view, game) = turns_of_a_deal(rules, 1)
    hand, notes = notes_of(game, view.seat)
    told = "; ".join([*notes, *view.legal_actions, "pass"])
    error = refusal(told, rules, view.seat, hand, dealer=view.dealer)
    assert (error.code, error.values["note"]) == ("impossible_note", len(notes) + 2)
    assert "The deal is over" in str(error)


def test_a_deal_that_only_rare_meld_would_keep_going_is_not_called_impossible():
    rules = extended("four_no_pass", plugins={"minimum_meld": {"points": 70}})
    notes = "16; pass; pass; pass; spades"
    assert refusal(f"{notes}; AS KS QS", rules).code == "no_deal_found"
    meld = "1: meld KS KS QS QS JD TS JS AS; 3: meld KD KD QD QD KC KC QC QC"
    lower = extended("four_no_pass", plugins={"minimum_meld": {"points": 31}})
    assert position(f"{notes}; {meld}; AS 9S TS", lower).views[0].trick


@pytest.mark.parametrize(
    ("rules", "seat", "hand", "notes", "needed"),
    [
        ("four_partnership", 0, HAND, f"{PASSING}", '"receive CARD CARD CARD" at the end'),
        ("three_player", 0, f"{HAND} KC QC 9D", "pass; pass; 20; bury 9S", '"widow CARD CARD'),
        ("two_player", 1, HAND, "AS", '"turned CARD" before it'),
        ("two_player", 1, HAND, "turned 9H; AS 9S; draw; AH", '"draw CARD" before it'),
        ("four_turned_trump", 1, HAND, "", '"turned CARD"'),
    ],
)
def test_cards_that_the_seat_got_are_never_made_up(rules, seat, hand, notes, needed):
    error = refusal(notes, rules, seat, hand)
    assert error.code == "missing_note"
    assert needed in str(error)


def test_a_partners_meld_is_found_that_keeps_the_deal_going():
    hand = "TS KS KS JS AH AH KH KH AD TD KD JD JD AC AC KC QC QC JC JC"
    notes = "50; pass; pass; pass; clubs"
    for view in position(notes, "double_deck", 1, hand).views:
        assert sum(x.value for x in view.meld[1] + view.meld[3]) >= 20


def test_a_widow_or_a_partner_that_is_left_out_is_said_to_be():
    found = position("20; pass; pass; spades; AS", "three_player", 2, f"{HAND} KC QC 9D")
    assert "widow were not given" in found.not_given[0]
    hand = "AH AH TH KH QH JH AS AC AD TS JC JD KC QC KD QD"
    found = position(
        "35; pass; pass; pass; pass; spades; call KS; AS", "five_called_partner", 2, hand
    )
    assert "partner was not given" in found.not_given[0]
    assert len({each.facts["partner"] for each in found.views}) > 1


def test_a_strangers_rule_has_its_say():
    def forbid(action):
        return "clubs are never trump" if action == "trump C" else None

    rules = table(passing={"cards": 0}, house=[rule("no_clubs", forbid=forbid)])
    assert "house rule no_clubs" in str(refusal("25; pass; pass; pass; clubs", rules))


def test_the_hand_the_seat_and_the_deal_are_checked():
    assert refusal("", hand=f"{HAND} KD").code == "bad_hand"
    assert refusal("", hand="AS AS AS").code == "not_in_deck"
    assert refusal("", seat=4).code == "bad_seat"
    assert "sits out" in str(refusal("", "auction_units"))
    assert refusal("", deal=0).code == "no_deal"
    with pytest.raises(NotationError, match="list of texts"):
        Position.from_notes(table(), "pass", seat=0, hand=HAND)


@pytest.mark.parametrize(("deal", "is_last"), [(2, False), (3, True)])
def test_the_last_deal_of_a_game_ends_it(deal, is_last):
    rules = table(game={"max_deals": 3})
    (view,) = position("", rules, seat=1, deal=deal, scores=[5, 7]).views
    assert (view.deal_number, view.scores) == (deal, (5, 7))
    game = view.sample(1)
    while len(game.sheet) < deal:
        game.apply(game.legal_actions()[0])
    assert game.is_over == is_last


def test_advice_without_the_meld_is_the_average_over_the_deals_that_fit():
    view, game = [x for x in turns_of_a_deal(table(), 0) if x[0].tricks and not x[0].trick][-3]
    found = position_of(game, view.seat, meld=None)
    advice = bots.advise_position(found, seed=1)
    action, search = advice.actions[0], bots.get("search", seed=2, effort=300)
    mean = fmean(search.evaluate(each)[action].points for each in found.views)
    assert advice.worths[action].low <= mean <= advice.worths[action].high
    assert advice.reasons
    assert advice == bots.advise_position(position_of(game, view.seat, meld=None), seed=1)


def test_a_blank_note_is_passed_over_and_keeps_its_number():
    def read(*notes):
        return Position.from_notes(table(), notes, seat=2, hand=HAND, seed=1)

    assert read("", "bid 25", " ").views[0].bid == 25
    with pytest.raises(NotationError, match="Note 2 "):
        read("", "bid 2")
