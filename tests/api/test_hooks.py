"""What house rules can do, and how their answers combine."""

import pickle
from dataclasses import dataclass

import pluggy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import VARIANTS, do, finish_deal, fitting, play, reach, refused, rule, scored, table
from pinochle_rules import (
    Action,
    Card,
    Game,
    Hooks,
    IllegalAction,
    Line,
    Phase,
    PluginError,
    Refusal,
    Rules,
    hookimpl,
)
from pinochle_rules.core.dispatch.calls import ARGUMENTS
from pinochle_rules.core.hookspecs import ACTING

ENDS_EARLY = ("declare_out", "minimum_meld")
NO_CLUBS = rule("no_clubs", forbid=lambda action: action == "trump C" and "clubs are never trump")


@dataclass(frozen=True)
class Wild:
    card: str = ""
    deals: int = 0


class SecretCard:
    """Each deal has a secret card, which only the dealer knows."""

    name = "secret_card"

    @hookimpl
    def pinochle_phase_started(self, deal, rules):
        if deal.phase == "auction":
            card = deal.shuffled(rules.deck.distinct, "secret card")[0]
            deal.set_state(Wild(card, deal.state(Wild).deals + 1), for_game=True)

    @hookimpl
    def pinochle_show(self, deal, seat):
        return deal.state(Wild) if seat == deal.dealer else None


def game(*house, variant="four_partnership", **setup):
    return Game(table(variant, house), seed=1, **setup)


def test_an_objection_takes_an_action_off_the_list_and_names_its_plugin():
    played = reach(game(NO_CLUBS, rule("later", forbid=lambda: None)), "trump")
    assert played.legal_actions() == ("trump S", "trump H", "trump D")
    error = refused(played, "trump C")
    assert str(error) == "You can't name clubs trump: clubs are never trump (house rule no_clubs)."
    assert (error.code, error.plugin) == ("forbidden", "no_clubs")


def test_an_objection_may_carry_its_own_code_and_values():
    def forbid(action):
        return (
            Refusal("too_bold", "that is too bold", most=40) if (action.amount or 0) > 40 else None
        )

    error = refused(game(rule("timid", forbid=forbid)), "bid 41")
    assert (error.code, error.plugin, error.values["most"]) == ("too_bold", "timid", 40)


def test_objections_that_leave_no_legal_action_name_the_plugins():
    rest = rule("rest", forbid=lambda action: action.suit in ("S", "H", "D") and "no")
    played = do(game(NO_CLUBS, rest, "concede"), "pass; pass; pass")
    with pytest.raises(PluginError, match='"no_clubs" and "rest"') as caught:
        played.apply("bid 25")
    assert (caught.value.code, played.phase) == ("no_legal_action", "auction")


def test_the_latest_plugin_with_an_answer_wins():
    silent = rule("silent", card_points=lambda: None)
    one, two = rule("one", card_points=lambda: 1), rule("two", card_points=lambda: 2)
    assert table(house=[one, two, silent]).count_points("9S") == 2
    assert table(house=[two, one, silent]).count_points("9S") == 1


def test_a_wrapper_adjusts_the_answer_wherever_it_stands():
    def tenfold():
        return (yield) * 10

    wrapper, two = (
        rule("w", card_points=hookimpl(tenfold, wrapper=True)),
        rule("two", card_points=lambda: 2),
    )
    assert table(house=[wrapper, two]).count_points("9S") == 20
    assert table(house=[two, wrapper]).count_points("9S") == 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_wrappers_that_pass_each_answer_on_change_no_game(variant):
    def passing_on():
        def wrapper():
            return (yield)

        return hookimpl(wrapper, wrapper=True)

    wrappers = rule("w", **{name.removeprefix("pinochle_"): passing_on() for name in ARGUMENTS})
    house = [NO_CLUBS, *(name for name in fitting(variant) if name not in ENDS_EARLY)]
    direct, wrapped = (play(game(*each, variant=variant)) for each in (house, [*house, wrappers]))
    assert direct.all_events() == wrapped.all_events()
    assert direct.view(0).to_dict() == wrapped.view(0).to_dict()


def answering(way, answer):
    def wrapper():
        sent = yield
        return [*sent, answer] if isinstance(sent, list) else sent * 10 + answer

    return {"wraps": wrapper, "answers": lambda: answer, "abstains": lambda: None}[way]


WAYS = st.sampled_from(["wraps", "answers", "abstains"])
PLACES = st.sampled_from([{}, {"tryfirst": True}, {"trylast": True}])


@given(st.lists(st.tuples(WAYS, PLACES), max_size=5))
@settings(derandomize=True, max_examples=60, deadline=None)
def test_hooks_are_called_as_pluggy_itself_would_call_them(plugins):
    house = []
    for number, (way, place) in enumerate(plugins, 2):
        mark = hookimpl(wrapper=way == "wraps", **place)
        first, every = mark(answering(way, number)), mark(answering(way, (f"word{number}",)))
        house.append(rule(f"rule{number}", last_trick_points=first, all_declarations=every))
    ours = table(house=house).hooks

    manager = pluggy.PluginManager("pinochle_rules")
    manager.add_hookspecs(Hooks)
    for plugin in (rule("variant", last_trick_points=lambda: 1), *house):
        manager.register(plugin)
    assert ours.pinochle_last_trick_points() == manager.hook.pinochle_last_trick_points()
    assert ours.pinochle_all_declarations() == manager.hook.pinochle_all_declarations()


def test_the_hooks_that_act_are_those_that_say_so():
    marked = [name for name in ARGUMENTS if "*Acts.*" in getattr(Hooks, name).__doc__]
    assert marked == [*ACTING]


def test_all_the_counters_follow_the_tables_hooks():
    assert table().all_counters() == 25
    assert Rules.load("binokel").all_counters("Herz") == 250
    dearer = rule("dearer", card_points=lambda card, trump: 5 if card.suit is trump else None)
    assert table(house=[dearer]).all_counters("H") == 12 * 5 + 18 + 1


def test_the_duty_to_beat_follows_a_change_of_winner():
    def second_wins(trick):
        place = yield
        return len(trick) - 1 - trick[::-1].index(trick[place])

    rules = table(house=[rule("second", trick_winner=hookimpl(second_wins, wrapper=True))])
    assert rules.trick_winner("AH AH", trump="S") == 1
    assert rules.legal_plays("AH 9H", trick="AH", trump="S") == ("AH",)


def test_a_plugin_that_narrows_a_phases_list_is_named():
    narrow = rule("red", legal_trumps=lambda: ["hearts", "D"])
    played = reach(game(narrow, rule("other", legal_bids=lambda: None)), "trump")
    assert played.legal_actions() == ("trump H", "trump D")
    assert refused(played, "trump S").plugin == "red"


def test_a_plugin_that_narrows_the_plays_is_named():
    lowest = rule("lowest", legal_plays=lambda hand, trick: None if trick else hand[-1:])
    played = reach(game(lowest), "tricks")
    assert refused(played, f"play {played.view(0).hand[0]}").plugin == "lowest"


def test_a_plugin_that_narrows_a_list_may_say_why():
    def why_not(action):
        return action.verb == "trump" and "only red suits are trump"

    played = game(rule("red", legal_trumps=lambda: ["H", "D"], why_not=why_not))
    assert "only red suits are trump (house rule red)" in reach(played, "trump").why_not("trump S")
    assert played.why_not("trump H") is None


@pytest.mark.parametrize(("last", "outcome"), [("concede", "conceded"), (None, "played")])
def test_a_plugin_has_a_last_word_however_the_deal_ends(last, outcome):
    settle = rule("settle", deal_ended=lambda deal: setattr(deal, "declared", (deal.outcome,)))
    played = reach(game("concede", settle), "tricks")
    while not played.sheet:
        played.apply(last or played.legal_actions()[0])
    assert played.sheet[0].tally.declared == (outcome,)


def test_a_plugin_may_label_its_verbs():
    played = game(rule("wave", all_actions=lambda: {"wave": "wave a hand"}, offer=lambda: ["wave"]))
    assert played.view(1).choices[-1].label == "Wave a hand"
    assert game("shoot_the_moon").why_not("moon").startswith("You can't shoot the moon: it is not")


def test_a_plugin_adds_a_phase_of_its_own_and_may_end_the_game():
    class Toast(Phase):
        name, verbs = "toast", ("cheer", "resign")

        def legal_actions(self, deal):
            return [Action("cheer"), "Resign"]

        def apply(self, deal, action):
            deal.end_phase() if action == "cheer" else deal.end_game([1], "resigned")

    def phases():
        return (yield).insert_before("auction", Toast())

    played = game(rule("toast", phases=hookimpl(phases, wrapper=True)))
    assert [each.verb for each in played.legal_actions()] == ["cheer", "resign"]
    assert do(played.copy(), "cheer").phase == "auction"
    do(played, "resign")
    assert (played.winners, played.end_reason, played.sheet) == ((1,), "resigned", ())


@pytest.mark.parametrize("order", [1, -1])
def test_multipliers_multiply_together_and_bonuses_come_after_in_any_order(order):
    fine = rule("fine", bonus=lambda side: Line("fine", -1) if side == 0 else None)
    house = ["spades_double", fine, "double_set"][::order]
    row = scored(table(house=house), bidder=0, bid=30, counters=[5, 20], trump="S").rows[0]
    assert [line.points for line in row.lines[0]] == [-30, -30, -60, -1]
    assert row.points == (-121, 20)


def test_dropped_counters_do_not_help_the_bid():
    few = rule("few", drop_counters=lambda counters: "under 10" if counters < 10 else None)
    assert scored(table(house=[few]), bidder=0, bid=25, meld=[20, 0], counters=[9, 16]).scores == (
        -25,
        16,
    )


def test_a_bonus_sees_the_score_after_multipliers_and_before_other_bonuses():
    one, two = (rule(name, bonus=lambda points: Line("tithe", points // 10)) for name in "ab")
    rules = table(house=[one, "spades_double", two])
    sheet = scored(rules, bidder=0, bid=25, meld=[10, 0], counters=[15, 10], trump="S")
    assert sheet.scores == (60, 12)


def test_a_score_sheet_takes_only_words_that_a_house_rule_declares():
    with pytest.raises(IllegalAction, match=r'declares "mon"\. Did you mean "moon"') as caught:
        scored(table(house=["shoot_the_moon"]), bidder=0, bid=25, declared=["mon"])
    assert caught.value.code == "unknown_declaration"


def test_no_plugin_makes_a_game_endless():
    never_dealt = rule("never", phase_started=lambda deal: deal.end("thrown_in"))
    played = Game(table(house=[never_dealt], game={"max_deals": 5}))
    assert (len(played.sheet), played.end_reason) == (5, "max_deals")
    assert Game.loads(played.dumps(), plugins=[never_dealt]).is_over


def test_a_plugins_state_is_in_no_view_unless_it_shows_it():
    played = game(SecretCard())
    assert played.view(0).shown == {
        "secret_card": {"card": played.deal.state(Wild).card, "deals": 1}
    }
    assert played.view(1).shown == {}
    cards = ["|" + " ".join(played.view(1).hand)]
    one, other = (Game(played.rules, seed=seed, deals=cards) for seed in (1, 2))
    assert one.view(0).shown != other.view(0).shown
    assert pickle.dumps(one.view(1)) == pickle.dumps(other.view(1))


def test_state_lasts_for_the_deal_or_for_the_game_and_follows_undo():
    counting = rule("count", after_action=lambda deal: deal.set_state(deal.state(int) + 1))
    played = do(game(SecretCard(), counting), "pass; pass")
    played.undo()
    assert played.deal.state(int) == 1
    finish_deal(played)
    assert (played.deal.state(int), played.deal.state(Wild).deals) == (0, 2)


def test_an_observer_hears_each_event_once_after_it_has_taken_effect():
    heard = []
    observer = rule("log", on_event=lambda event, game: heard.append((event, game.revision)))
    played = game(observer)
    finish_deal(played)
    assert [event for event, _ in heard] == played.all_events()
    assert heard[-1][1] == played.revision


def test_an_observer_hears_nothing_of_copies_undo_loading_or_refusals():
    heard = []
    observer = rule("log", on_event=lambda event: heard.append(event))
    played = do(game(observer), "pass; bid 30")
    heard.clear()
    finish_deal(played.copy())
    played.undo()
    loaded = Game.loads(played.dumps(), plugins=[observer])
    with pytest.raises(IllegalAction):
        played.apply("pass", "bid 1")
    assert heard == []
    loaded.apply("pass")
    assert [event.type for event in heard] == ["pass"]


def test_a_plugin_may_write_suits_and_cards_as_text():
    def hearts(deal):
        if deal.phase == "passing":
            deal.trump = "hearts"
            deal.move("kh", 1, 0)
            deal.move(["AS"], 0, 1)
            deal.announce("swap", "{cards} in {suit}.", 0, "kh", suit="H")

    played = game(rule("hearts", phase_ended=hearts), deals=["QH AS AS TS TS KS KS | KH"])
    reach(played, "passing")
    while played.phase == "passing":
        played.apply(next(x for x in reversed(played.legal_actions()) if x.card.suit != "H"))
    view = played.view(0)
    assert "royal_marriage" in [each.name for each in view.meld[0]]
    assert "KH in hearts." in [each.text for each in view.events]
    assert sum(finish_deal(played).tally.tricks) == 12


def test_cards_written_as_text_in_a_tuple_reach_events_as_cards():
    def perform(action, deal):
        if action.verb == "play":
            deal.announce("flash", "{cards}", 0, ("kh",))
            deal.play(str(action.card))
            deal.end("conceded")
            return True
        return None

    played = reach(game(rule("mine", perform=perform)), "tricks")
    played.apply(played.legal_actions()[0])
    told = [each.cards[0] for each in played.all_events() if each.type in ("flash", "play")]
    assert (told[0], [type(card) for card in told]) == ("KH", [Card, Card])


def test_events_stay_in_order_when_an_observer_acts():
    heard = []

    def name_trump(event, game):
        heard.append(event.seq)
        if event.type == "bid":
            game.apply("trump S")

    played = do(game(rule("eager", on_event=name_trump)), "bid 25; pass; pass; pass")
    assert (played.phase, heard) == ("passing", [each.seq for each in played.all_events()])


def test_a_wrapper_may_add_an_objection():
    def forbid(action):
        return [*(yield), action == "bid 30" and "not 30"]

    error = refused(game(rule("mine", forbid=hookimpl(forbid, wrapper=True))), "bid 30")
    assert (error.code, error.plugin) == ("forbidden", "mine")


def test_a_label_or_a_reason_with_braces_stays_text():
    mine = rule(
        "mine",
        bonus=lambda: Line("{count} aces", 1),
        multiplier=lambda: ("{side}", 1),
        drop_counters=lambda: "{amount} {nothing}",
    )
    finish_deal(played := game(mine))
    told = " ".join(each.text for each in played.all_events() if each.type == "score")
    assert all(words in told for words in ("{count} aces, 1", "{side} (x1)", "{amount} {nothing}"))


def test_an_event_that_only_reads_like_a_play_moves_no_card_in_a_sample():
    def tease(deal):
        if deal.phase == "tricks":
            for meld in deal.meld[1]:
                deal.announce("play", "{seat} plays {cards}.", 1, meld.cards[:1])

    def no_clues():
        yield
        return []

    mine = rule("mine", phase_started=tease, clues=hookimpl(no_clues, wrapper=True))
    rules = table(house=[mine], passing={"cards": 0})
    view = reach(Game(rules, seed=1, deals=["| KH QH"]), "tricks").view(0)
    assert all("KH" in view.sample(seed).deal.hand(1) for seed in range(8))


def test_a_phase_need_not_label_the_actions_of_other_phases():
    class Asking(Phase):
        name, verbs = "asking", ("yes",)

        def legal_actions(self, deal):
            return ["yes"]

        def apply(self, deal, action):
            deal.end_phase()

        def label(self, action):
            return {"yes": "say yes"}.get(action)

    def phases():
        return (yield).insert_before("auction", Asking())

    played = game(rule("asks", phases=hookimpl(phases, wrapper=True)))
    assert played.why_not("pass").startswith("You can't pass: it is not the time")
