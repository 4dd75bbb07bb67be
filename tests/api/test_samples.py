import pickle
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from helpers import (
    EXAMPLES,
    PRESETS,
    VARIANTS,
    do,
    finish_deal,
    four_at_tricks,
    in_mid_trick,
    play,
    reach,
    rule,
    table,
    words,
)
from pinochle_rules import (
    Clue,
    Game,
    IllegalAction,
    Meld,
    NotationError,
    Phases,
    Pile,
    PluginError,
    RecordError,
    Rules,
    hookimpl,
    load_plugin,
)
from pinochle_rules.testing import check, play_to, stack
from pinochle_rules.variants.common import Melding, Tricks
from pinochle_rules.variants.two_player import STOCK


def dealt(view, count=40):
    return [view.sample(seed).deal for seed in range(count)]


def held(view, seat, count=40):
    """Each card that any sample gives a seat."""
    return {card for deal in dealt(view, count) for card in deal.hand(seat)}


def always(view, seat):
    """The cards that every sample gives a seat."""
    hands = [Counter(deal.hand(seat)) for deal in dealt(view)]
    return sorted(card for card in hands[0] for _ in range(min(hand[card] for hand in hands)))


@pytest.mark.parametrize("name", [*VARIANTS, *PRESETS])
def test_at_each_turn_of_a_game_a_sample_has_the_same_view_and_the_whole_deck(name):
    rules, rng = Rules.from_dict({"extends": name, "game": {"max_deals": 2}}), random.Random(0)

    def look(game):
        view = game.view(rng.choice([None, *range(rules.players)]))
        sample = view.sample(1)
        assert sample.view(view.seat) == view
        deal = sample.deal
        places = (*deal.hands, *deal.piles.values(), deal.trick, *(x.cards for x in deal.tricks))
        assert sorted(sum(places, ())) == sorted(rules.deck.cards)

    look(play(Game(rules, seed=3), look))


def test_two_games_with_equal_views_give_equal_samples_and_never_the_deals_to_come():
    one, other = (
        Game(table(), seed=n, deals=["AS AS TS TS KS KS QS QS JS JS 9S 9S"]) for n in (1, 2)
    )
    assert one.deal.hands != other.deal.hands
    samples = [game.view(0).sample(1) for game in (one, other)]
    assert samples[0].deal.hands == samples[1].deal.hands != one.deal.hands
    assert samples[0].deal.hands != one.view(0).sample(2).deal.hands
    for game in (one, *samples):
        finish_deal(game)
    assert samples[0].deal.hands == samples[1].deal.hands != one.deal.hands


def test_a_seed_gives_the_same_sample_on_any_platform_whatever_was_asked_before():
    view = play(Game(table(), seed=1), in_mid_trick).view(0)
    dealt(view)
    assert words(view.sample(5).deal.hand(1)) == "AS KS QS QH JH AD 9D KC QC JC"
    assert pickle.loads(pickle.dumps(view)).sample("5").deal.hands == view.sample(5).deal.hands
    assert view.sample().deal.hands != view.sample().deal.hands
    with pytest.raises(NotationError, match="A seed is"):
        view.sample(1.5)


def test_a_card_that_nothing_is_known_of_is_as_likely_in_any_hidden_place():
    view = stack(table("three_player"), {0: "AS"}).view(0)
    assert view.hand.count("AS") == 1
    deals = dealt(view, 1100)
    counts = [sum("AS" in deal.hand(seat) for deal in deals) for seat in (1, 2)]
    assert counts == [pytest.approx(500, abs=60)] * 2


HANDS = (
    "AH AH TH KH 9H 9H AD AD 9D 9C AC AC | TS TS JS JS 9S KD KD TD TD TC TC JC | JH TH KS KS | QH"
)


def test_a_seat_that_did_not_follow_is_never_given_that_suit():
    game = four_at_tricks(HANDS, trump="S")
    assert "H" in {card.suit for card in held(game.view(0), 1)}
    view = do(game, "play AH; play 9S").view(0)
    assert {card.suit for card in held(view, 1)} == {"S", "D", "C"}


def test_a_seat_that_did_not_beat_has_no_card_that_would_have():
    game = four_at_tricks("KD AH | JD 9D 9S 9S 9H 9H 9C 9C TS TS TH TH | AD AD TD TD", trump="S")
    assert {"AD", "TD"} <= held(game.view(0), 1)
    assert not {"AD", "TD"} & held(do(game, "play KD; play 9D").view(0), 1)


def test_each_hand_has_the_meld_that_was_counted_and_no_more():
    for name in ("four_no_pass", "double_deck"):
        rules = Rules.from_dict({"extends": name, "plugins": {"minimum_meld": {"enabled": False}}})
        game = play_to(stack(rules, {1: "KS QS KH QH"}), "tricks", trump="S")
        for deal in dealt(game.view(0), 15):
            assert [rules.count_meld(hand, "S").melds for hand in deal.hands] == [*game.deal.meld]


def test_a_seat_that_melded_a_card_has_its_twin_as_often_as_in_real_deals():
    rules, cases, real, sampled = Rules.load("four_no_pass"), 0, 0, 0
    for seed in range(400):
        game = play_to(Game(rules, seed=seed), "tricks", bidder=0, trump="H")
        view = game.view(0)
        shown = [{card for meld in melds for card in meld.cards} for melds in view.meld]
        once = Counter([*view.hand, *shown[1], *shown[2], *shown[3]])
        guess = view.sample(seed).deal
        for seat in (1, 2, 3):
            for card in [card for card in shown[seat] if once[card] == 1]:
                cases += 1
                real += game.deal.hand(seat).count(card) == 2
                sampled += guess.hand(seat).count(card) == 2
    assert cases > 1000
    assert sampled / cases == pytest.approx(real / cases, abs=0.04)


def test_the_partner_knows_the_cards_passed_until_they_come_back():
    game = stack(table(), {3: "AS AS TH", 1: "9C 9C JC"})
    do(reach(do(game, "bid 25"), "passing"), "give AS; give AS; give TH")
    assert (always(game.view(3), 1), always(game.view(0), 1)) == (["AS", "AS", "TH"], [])
    game.apply("give 9C")
    for deal in dealt(game.view(3)):
        assert Counter(deal.hand(1) + deal.pile(Pile("pass", 1, "owner"))) >= Counter(AS=2, TH=1)
    view = do(game, "give AS; give JC").view(3)
    assert {"AS", "TH"} <= set(always(view, 1))


def test_a_widow_that_was_shown_is_in_the_bidders_hand_or_buried():
    game = reach(do(stack(table("three_player"), rest="AS AS 9D"), "bid 20"), "trump")
    buried = [deal.pile(Pile("buried", 1, "owner")) for deal in dealt(game.view(0))]
    assert 0 < sum("AS" in cards for cards in buried) < len(buried)
    for deal, cards in zip(dealt(game.view(0)), buried, strict=True):
        assert Counter(deal.hand(1) + cards) >= Counter(["AS", "AS", "9D"])


def test_two_handed_play_tells_nothing_until_the_stock_is_gone_but_meld_is_remembered():
    game = do(stack(table("two_player"), {0: "AH", 1: "9D KH QH"}, rest="9S"), "play 9D; play AH")
    assert "D" in {card.suit for card in held(game.view(1), 0)}
    game.apply("meld marriage KH QH")
    assert len({deal.pile(STOCK) for deal in dealt(game.view(0))}) == 40
    onlooker = reach(game, "tricks").view(None)
    picked_up = [each for each in onlooker.events if each.type == "pick_up"]
    assert picked_up
    assert all(Counter(x.cards) <= Counter(always(onlooker, x.seat)) for x in picked_up)


def test_shipped_rules_that_look_at_a_hand_give_their_clues():
    rules = table(house=["lead_trump"], passing={"cards": 0})
    game = play_to(stack(rules, {1: "9H 9H 9D 9D 9C 9C AH AH AD AD TC TC"}), "tricks", trump="S")
    assert "S" in {card.suit for card in held(game.view(0), 1)}
    assert "S" not in {card.suit for card in held(do(game, "play 9H").view(0), 1)}
    game = play_to(stack(table(house=["trump_marriage"]), {1: "KD QD"}), "passing", trump="D")
    assert always(game.view(0), 1) == ["KD", "QD"]


def test_a_changed_rule_of_following_is_kept_even_if_more_cards_can_free_a_player():
    def legal_plays(hand, trick):
        is_long = trick and sum(card.suit is trick[0].suit for card in hand) > 2
        return hand if is_long else None

    rules = table(house=[rule("long_suit", legal_plays=legal_plays)])
    for seed in range(3):
        game = play(Game(rules, seed=seed), lambda game: len(game.deal.tricks) == 9)
        for deal in dealt(game.view(None), 5):
            hands = [[*hand] for hand in deal.hands]
            for trick in reversed(deal.tricks):
                for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
                    hands[seat].append(card)
                    legal = rules.legal_plays(hands[seat], trick.cards[:place], trump=deal.trump)
                    assert card in legal


def wrapping(**hooks):
    return rule("odd", **{name: hookimpl(each, wrapper=True) for name, each in hooks.items()})


def changes_trump():
    def after_action(deal):
        if len(deal.tricks) == 3:
            deal.trump = "S" if deal.trump == "H" else "H"

    return rule("odd", after_action=after_action)


def melds_before_trump():
    def phases():
        usual = yield
        return Phases(*(usual[name] for name in ("auction", "meld", "trump", "tricks")))

    return wrapping(phases=phases)


def subclasses_the_phases():
    class Counting(Melding):
        def start(self, deal):
            super().start(deal)

    class Playing(Tricks):
        def legal_actions(self, deal):
            return list(super().legal_actions(deal))

    def phases():
        return (yield).replace("meld", Counting()).replace("tricks", Playing())

    return wrapping(phases=phases)


def leads_from_the_longest_suit():
    def legal_plays(hand, trick):
        cards, length = (yield), Counter(card.suit for card in hand)
        return cards if trick else [x for x in cards if length[x.suit] == max(length.values())]

    return wrapping(legal_plays=legal_plays)


def lends_a_card_unseen():
    def after_action(deal):
        if len(deal.tricks) == 3:
            deal.move(card := deal.hand(0)[:1], 0, 1)
            deal.move(card, 1, 0)

    return rule("odd", after_action=after_action)


@pytest.mark.parametrize(
    "make",
    [
        changes_trump,
        melds_before_trump,
        subclasses_the_phases,
        leads_from_the_longest_suit,
        lends_a_card_unseen,
    ],
)
def test_an_odd_rule_need_do_nothing_for_samples(make):
    laws = ["samples_look_the_same", "samples_fit_the_play"]
    assert check(table(house=[make()]), games=12, laws=laws).unsampled is None


def test_a_subclass_of_a_phase_keeps_its_clues():
    game = four_at_tricks(HANDS, house=[subclasses_the_phases()])
    assert "H" not in {card.suit for card in held(do(game, "play AH; play 9S").view(0), 1)}


def test_a_change_of_trump_is_always_an_event():
    game = play(Game(table(house=[changes_trump()]), seed=1), lambda x: len(x.deal.tricks) == 3)
    event = game.view(None).events[-1]
    assert (event.type, event.text) == ("trump", f"Trump is now {game.deal.trump.word}.")


def test_a_plugins_meld_stays_in_the_hand_that_must_hold_it():
    def melding(cards):
        def phase_ended(deal):
            if deal.phase == "auction":
                deal.add_meld(2, Meld("nines", cards, 2))

        rules = table(house=[rule("nines", phase_ended=phase_ended)])
        return reach(stack(rules, {2: "9S 9H", 0: "9C 9C"}), "trump")

    assert always(melding(("9S", "9H")).view(0), 2) == ["9H", "9S"]
    with pytest.raises(PluginError, match="in_hand=False"):
        melding(("9C",))


def showing(**where):
    def phase_started(deal):
        if deal.phase == "auction":
            deal.whisper(
                "reveal", "{cards}", 0, deal.hand(2)[:2], to=[0], others="A peek.", **where
            )

    return rule("peek", phase_started=phase_started)


def test_revealed_cards_stay_where_they_were_seen_for_those_who_saw_them():
    game = Game(table(house=[showing(at=2)]), seed=1)
    assert always(game.view(0), 2) == sorted(game.deal.hand(2)[:2])
    assert always(game.view(1), 2) == []
    assert "A peek." in [each.text for each in game.view(0).sample(0).view(1).events]
    with pytest.raises(
        PluginError, match=r"not in the hand of seat 0\. Say where they lie with at="
    ):
        Game(table(house=[showing()]), seed=1)


def test_hands_that_a_plugin_assigns_are_no_longer_known():
    def after_action(deal):
        deal.hands = (deal.hands[0], deal.hands[2], deal.hands[1], deal.hands[3])

    game = Game(table(house=[showing(at=2), rule("swap", after_action=after_action)]), seed=1)
    assert always(do(game, "pass").view(0), 2) == []


def test_a_sample_has_only_the_actions_that_its_seat_was_told_of():
    game = do(stack(table(), {3: "AS"}), "bid 25; pass; pass; pass; trump H; give AS")
    assert game.view(3).sample(0).deal.actions == game.deal.actions
    assert game.view(0).sample(0).deal.actions == (*game.deal.actions[:-1], (3, "give"))


def test_a_sample_has_no_past_but_its_own_play_can_be_undone_and_pickled():
    game = Game(table(), seed=1)
    finish_deal(game)
    view = play(game, in_mid_trick).view(1)
    sample = view.sample(0)
    start = sample.deal.hands
    with pytest.raises(IllegalAction, match="nothing to undo"):
        sample.undo()
    with pytest.raises(NotationError, match="no past"):
        sample.trace_score(1)
    finish_deal(sample)
    with pytest.raises(RecordError, match="no past"):
        sample.dumps()
    assert sample.events(1)[: len(view.events)] == [*view.events]
    assert str(sample.sheet[1].points[0]) in sample.trace_score(2).result
    sample.forfeit(0)
    twin = pickle.loads(pickle.dumps(sample))
    assert twin.view(2) == sample.view(2)
    for _ in range(sample.revision - view.revision):
        twin.undo()
    assert (twin.deal.hands, twin.legal_actions()) == (start, view.sample(0).legal_actions())


def test_no_observer_hears_of_a_sample():
    heard = []
    game = Game(table(house=[rule("log", on_event=lambda event: heard.append(event))]), seed=1)
    heard.clear()
    finish_deal(game.view(0).sample(0))
    assert heard == []


@dataclass(frozen=True)
class Count:
    calls: int = 0


def counting(**how):
    def after_action(deal):
        deal.set_state(Count(deal.state(Count).calls + 1), **how)

    return table(house=[rule("count", after_action=after_action)])


def test_public_state_is_kept_and_secret_state_is_refused():
    sample = do(Game(counting(public=True, for_game=True)), "pass; pass").view(0).sample(0)
    assert sample.deal.state(Count).calls == 2
    calls = len(reach(sample, "tricks").deal.actions)
    finish_deal(sample)
    assert sample.deal.state(Count).calls == calls + 48
    with pytest.raises(PluginError, match=r"class Count.*pinochle_redraw.*public=True") as caught:
        do(Game(counting()), "pass").view(0).sample(0)
    assert caught.value.code == "secret_state"


def test_a_secret_that_is_kept_for_the_game_outlasts_the_sampled_deal():
    def phase_started(deal):
        if deal.number == 1:
            deal.set_state("true", for_game=True)

    plugin = rule("luck", phase_started=phase_started, redraw=lambda deal: deal.set_state("guess"))
    game = play(Game(table(house=[plugin]), seed=1), in_mid_trick)
    finish_deal(sample := game.view(0).sample(0))
    assert sample.deal.state(str) == "guess"


def test_a_sample_of_a_finished_game_is_scored_as_it_was():
    game = play(Game(table(game={"max_deals": 1}), seed=1))
    assert game.view(0).sample(0).trace_score().result == game.trace_score().result


def test_a_secret_is_redrawn_for_those_who_do_not_know_it():
    forecast = load_plugin(EXAMPLES / "house_rules/forecast.py")
    game = do(play_to(stack(table(house=[forecast])), "forecast", bidder=1), "forecast 7")
    told = {
        seat: {x.state(forecast.Written).tricks for x in dealt(game.view(seat))} for seat in (0, 1)
    }
    assert (told[1], len(told[0]) > 8) == ({7}, True)
    assert game.view(0).sample(0).deal.actions[-1] == (1, "forecast")
    del forecast.pinochle_redraw
    game = do(play_to(stack(table(house=[forecast])), "forecast"), "forecast 7")
    with pytest.raises(PluginError, match='Plugin "forecast" keeps secret state'):
        game.view(0).sample(0)


def test_a_sample_keeps_what_a_plugin_shows_of_hidden_cards():
    aces = rule("aces", show=lambda deal: sum(card.rank == "A" for card in deal.hand(2)))
    view = Game(table(house=[aces]), seed=1).view(0)
    assert all(view.sample(seed).view(0).shown == view.shown for seed in range(10))


@pytest.mark.parametrize(
    ("clue", "code", "said"),
    [
        (Clue(1, 0, holds="AS AS AS"), "no_sample", "None fits"),
        (Clue(1, 0, allows=lambda hand: len(hand) < 3), "no_sample", "None fits"),
        (Clue(1, 0, allows=lambda hand: 1 / 0), "plugin_failed", "a test from pinochle_clues"),
        (Clue(9, 0), "bad_answer", "a seat from 0 to 3"),
        (Clue(1, 0, holds="XX"), "bad_answer", "is not a card"),
        ("void", "bad_answer", "of type Clue"),
    ],
)
def test_a_clue_that_cannot_be_names_its_plugin(clue, code, said):
    with pytest.raises(PluginError, match=said) as caught:
        Game(table(house=[rule("hint", clues=lambda: [clue])]), seed=1).view(0).sample(0)
    assert (caught.value.code, caught.value.plugin) == (code, "hint")
