"""What the shipped rules let a seat conclude about the other hands."""

from helpers import reach, rule, table
from pinochle_rules import Game


def clues_at_first_lead(house=()):
    deal = "KS QS 9S | AS AS TS TS JS JS 9H 9H 9D 9D 9C 9C"
    game = reach(Game(table(house=house, passing={"cards": 0}), seed=1, deals=[deal]), "tricks")
    view = game.view(2)
    return view, {
        clue.seat: clue for each in view.rules.hooks.pinochle_clues(view) for clue in each
    }


def test_the_meld_tells_what_a_hand_held_and_that_it_had_no_more():
    view, clues = clues_at_first_lead()
    first = next(event.seq for event in view.events if event.phase == "meld")
    assert ({clue.seq for clue in clues.values()}, clues[1].holds) == ({first}, ())
    assert {"KS", "QS", "9S"} <= {*clues[0].holds}
    sort = view.rules.deck.sort
    assert (clues[1].allows(sort("KH")), clues[1].allows(sort("9S"))) == (True, False)
    assert clues[0].allows(sort("AS AS TS TS JS JS 9H 9H 9D 9D 9C 9C"))


def test_under_a_house_rules_count_a_whole_hand_must_come_to_just_what_was_counted():
    view, clues = clues_at_first_lead([rule("odd", count_meld=lambda: None), "concede"])
    bare = view.rules.deck.sort("AS AS TS TS JS JS 9H 9H 9D 9D 9C 9C")
    assert (clues[0].whole(bare), clues[1].whole(bare)) == (False, True)
    assert (clues[0].allows(bare), clues[0].allows(bare[1:])) == (False, True)


def test_one_house_rule_that_counts_is_enough_for_that():
    view, clues = clues_at_first_lead([rule("odd", count_meld=lambda: None)])
    assert not clues[0].whole(view.rules.deck.sort("AS AS TS TS JS JS 9H 9H 9D 9D 9C 9C"))


def test_where_nobody_melded_no_hand_had_any():
    values = dict.fromkeys(table().meld_rows.keys() - {"double_pinochle"}, 0)
    rules = table(meld={"values": values}, passing={"cards": 0})
    view = reach(Game(rules, seed=1, deals=["QS | QS"]), "tricks").view(2)
    (clues,) = filter(None, rules.hooks.pinochle_clues(view))
    assert {clue.seq for clue in clues} == {view.events[-1].seq + 1}
    assert [clue.allows(rules.deck.sort("QS QS JD JD")) for clue in clues] == [False] * 4
