"""For each law, plugins that break it. Each function makes a new one, as some keep state."""

import random
import secrets
import sys
from dataclasses import dataclass

from helpers import rule
from pinochle_rules import (
    Fact,
    Goal,
    Ledger,
    Line,
    Payment,
    Phase,
    Pile,
    Refusal,
    Sentence,
    Team,
    hookimpl,
)


def keeps_state_on_itself():
    class Grudge:
        name = "faulty"

        def __init__(self):
            self.bids = 0

        @hookimpl
        def pinochle_after_action(self, action):
            self.bids += action.verb == "bid"

    return Grudge()


def keeps_state_in_its_module_once():
    plugin = rule(
        "faulty",
        after_action=lambda action: action.verb == "trump" and plugin.named.add(action),
        forbid=lambda action: action == "trump C" and action in plugin.named and "not again",
    )
    plugin.named = set()
    return plugin


def uses_the_random_module():
    return rule("faulty", forbid=lambda action: action == "bid 99" and random.random() > 2 and "no")


def uses_unseeded_randomness():
    return rule("faulty", bonus=lambda: Line("luck", secrets.randbelow(10**9)))


def forbids_by_chance():
    return rule(
        "faulty", forbid=lambda action: action == "trump C" and secrets.randbelow(2) and "no"
    )


def _with_two_who_sit_out(**hooks):
    sides = [[0, 2], [1, 3], [4, 5]]
    return rule("faulty", sides=lambda: sides, sitting_out=lambda: [4, 5], **hooks)


def gives_the_turn_to_an_idle_seat():
    def phase_started(deal):
        if deal.phase == "trump":
            deal.to_act = 4

    return _with_two_who_sit_out(phase_started=phase_started)


def shows_a_hand_to_an_idle_seat():
    def phase_started(deal):
        if deal.phase == "tricks":
            deal.whisper("reveal", "{cards}", 0, deal.hand(0), to=[4], others="A look.")

    return _with_two_who_sit_out(phase_started=phase_started)


def _with_a_secret_partner(choose, tell=lambda deal, partner: None, **hooks):
    def settle(deal):
        deal.secret_facts = {"partner": choose(deal)}

    def phase_started(deal):
        if deal.phase == "auction":
            settle(deal)
            tell(deal, deal.secret_facts["partner"])

    facts = {"partner": Fact("seat", "Partner")}
    hooks = {"redraw": settle, "phase_started": phase_started} | hooks
    return rule("faulty", all_facts=lambda: facts, **hooks)


def _by_lot(deal):
    return deal.shuffled(deal.seats_in, "partner")[0]


def leaks_the_partner_as_an_ally():
    def holder(deal):
        return next((seat for seat in deal.seats_in if "AS" in deal.hand(seat)), 0)

    return _with_a_secret_partner(holder, allies=lambda deal: [deal.secret_facts["partner"]])


def leaks_the_partner_in_a_whisper():
    def tell(deal, partner):
        deal.whisper("reveal", "It is you.", partner, to=[partner], others="It is a secret.")

    return _with_a_secret_partner(_by_lot, tell)


def takes_a_secret_partner_for_none():
    def teams(facts):
        pair = {0, facts.get("partner", 0)}
        return [Team(pair), Team({0, 1, 2, 3} - pair)]

    return _with_a_secret_partner(
        _by_lot, teams=teams, sides=lambda: [[0], [1], [2], [3]], phases=_no_pass
    )


@hookimpl(wrapper=True)
def _no_pass():
    return (yield).replace("passing")


def _paying_at_the_end(payment):
    return rule(
        "faulty",
        goal=lambda: Goal(None, 50),
        ledgers=lambda: {"chips": Ledger()},
        final_payments=lambda: [payment],
    )


def pays_half_a_chip_at_the_end():
    return _paying_at_the_end(Payment("chips", "game", 0.5, 0, 1))


def pays_from_nowhere_at_the_end():
    return _paying_at_the_end(Payment("chips", "game", 1, 0))


def never_redraws_the_partner():
    plugin = _with_a_secret_partner(_by_lot)
    del plugin.pinochle_redraw
    return plugin


def pays_from_nowhere():
    return rule(
        "faulty",
        ledgers=lambda: {"chips": Ledger()},
        payments=lambda row: [Payment("chips", "made", 1, to=0)] if row.made else None,
    )


def loses_a_card():
    def after_action(action, deal):
        if action == "trump H":
            deal.hands = (deal.hands[0][1:], *deal.hands[1:])

    return rule("faulty", after_action=after_action)


def offers_an_undeclared_action():
    return rule(
        "faulty",
        offer=lambda deal: ["yield"] if deal.is_first_lead else None,
        perform=lambda action, deal: deal.end("conceded") or True if action == "yield" else None,
    )


def raises_on_a_rare_card():
    def after_action(action, deal):
        return 1 / (action != "play JD" or len(deal.tricks) < 12)

    return rule("faulty", after_action=after_action)


def raises_on_a_sweep():
    return rule("faulty", bonus=lambda tally: Line("share", 12 // (12 - max(tally.tricks))))


def raises_on_a_big_meld():
    def phase_ended(deal):
        assert all(meld.name != "double_jacks" for melds in deal.meld for meld in melds)

    return rule("faulty", phase_ended=phase_ended)


def raises_on_its_own_verb():
    return rule(
        "faulty",
        all_actions=lambda: ["royal"],
        offer=lambda deal: ["royal"] if sum(x.rank == "K" for x in deal.hands[0]) > 5 else None,
        perform=lambda action: {}[action] if action == "royal" else None,
    )


def raises_as_the_cards_are_dealt():
    return rule("faulty", offer=lambda deal: deal.no_such_thing)


def exits_the_program():
    return rule("faulty", bonus=lambda: sys.exit())


def cannot_list_its_words():
    return rule("faulty", all_declarations=lambda: 1 / 0)


def leaves_no_legal_action():
    return rule("faulty", forbid=lambda action, deal: action == "play QS" and "never the queen")


def never_ends_a_phase():
    return rule("faulty", perform=lambda deal: deal.phase == "passing" and deal.trump == "D")


def forgets_that_its_verb_was_taken():
    return rule(
        "faulty",
        all_actions=lambda: ["stakes"],
        offer=lambda deal: ["stakes"] if deal.is_first_lead else None,
        perform=lambda action: action == "stakes",
    )


def loops_for_ever():
    def phase_started(deal):
        while deal.trump == "H":
            pass

    return rule("faulty", phase_started=phase_started)


def cannot_say_why_not():
    class Toast(Phase):
        name, verbs = "toast", ("toast",)

        def all_actions(self, rules):
            return ["toast 1", "toast 2"]

        def legal_actions(self, deal):
            return ["toast 1"]

        def why_not(self, deal, action):
            return action.card.suit

        def apply(self, deal, action):
            deal.end_phase()

    def phases():
        return (yield).insert_after("auction", Toast())

    return rule("faulty", phases=hookimpl(phases, wrapper=True))


def leaks_a_hand():
    return rule("faulty", show=lambda deal: deal.hand(2))


def leaks_one_card_late():
    return rule("faulty", show=lambda deal: deal.hand(1)[0] if len(deal.tricks) == 8 else None)


def leaks_in_the_values_of_a_sentence():
    def phase_started(deal):
        if deal.phase == "trump":
            deal.announce("look", Sentence("look", "{seat} takes a look.", at=deal.hand(1)), 1)

    return rule("faulty", phase_started=phase_started)


def leaks_in_the_values_of_a_refusal():
    def forbid(action, deal):
        return action == "trump C" and Refusal("no_clubs", "not clubs", left=deal.hand(1))

    return rule("faulty", forbid=forbid)


def leaks_the_pass():
    def after_action(action, seat, deal):
        if action.verb == "give":
            deal.announce("gossip", "{cards}", seat, deal.pile(Pile("pass", seat, "owner")))

    return rule("faulty", after_action=after_action)


def leaks_in_a_refusal():
    def forbid(action, deal):
        return action == "trump C" and f"the next hand has {deal.hand(deal.left_of(deal.to_act))}"

    return rule("faulty", forbid=forbid)


def leaks_a_bet_to_the_partner():
    def offer(deal):
        may_bet = deal.phase == "trump" and not deal.state(bool)
        return [f"bet {card}" for card in deal.hand(deal.to_act)] if may_bet else None

    def perform(action, deal):
        if action.verb == "bet":
            seat = deal.to_act
            deal.set_state(True)
            deal.whisper("bet", "{cards}", seat, action.cards, to=[seat, seat ^ 2], others="A bet.")
        return action.verb == "bet"

    def all_actions(rules):
        return [f"bet {card}" for card in rules.deck.distinct]

    return rule("faulty", all_actions=all_actions, offer=offer, perform=perform)


def fails_on_a_sheet_with_no_trump():
    return rule("faulty", bonus=lambda tally: Line(tally.trump.word, 0) if tally.bid else None)


def fails_on_a_long_streak():
    def bonus(standing):
        assert [row.made for row in standing.rows] != [False] * 7

    return rule("faulty", bonus=bonus)


def makes_counters_from_nothing():
    def tally():
        tally = yield
        return tally.replace(counters=tuple(each + bool(each) for each in tally.counters))

    return rule("faulty", tally=hookimpl(tally, wrapper=True))


def declares_an_unlisted_word():
    return rule("faulty", phase_ended=lambda deal: setattr(deal, "declared", ("shh",)))


def shares_state_between_copies():
    """It counts a deal's actions in a closure, which is right only if one game is played."""
    taken = []

    def phase_started(deal):
        if deal.phase == "auction":
            taken.clear()

    def after_action(action, deal):
        taken.append(action)
        deal.announce("count", "That is action {amount}.", amount=len(taken))

    return rule("faulty", phase_started=phase_started, after_action=after_action)


def changes_its_options():
    @dataclass
    class Options:
        bonus: int = 1

        def __post_init__(self):
            self.bonus *= 10

    plugin = rule("faulty", bonus=lambda options: Line("gift", options.bonus))
    plugin.Options = Options
    return plugin


def announces_words_for_a_number():
    return rule("faulty", phase_ended=lambda deal: deal.announce("toast", "Cheers.", amount="two"))


def with_a_secret(redraw):
    """Each deal has a secret number, which seat 0 is shown."""
    return rule(
        "faulty",
        phase_started=lambda deal: deal.set_state(deal.shuffled(range(50), "secret")[0]),
        show=lambda deal, seat: deal.state(int) if seat == 0 else None,
        redraw=redraw,
    )


def redraws_what_the_seat_knows():
    return with_a_secret(lambda deal: deal.set_state(-1))


def redraws_by_chance():
    def redraw(deal, view):
        deal.set_state(view.shown.get("faulty", secrets.randbelow(10**9)))

    return with_a_secret(redraw)


def redraws_the_bid():
    return rule("faulty", redraw=lambda deal: setattr(deal, "bid", 1))


def dropping_clues(keeps):
    def clues():
        return [[clue for clue in answer if keeps(clue)] for answer in (yield)]

    return rule("faulty", clues=hookimpl(clues, wrapper=True))


def forgets_how_seats_followed():
    return dropping_clues(lambda clue: clue.holds)


def forgets_the_meld():
    return dropping_clues(lambda clue: not clue.holds)


def makes_the_cards_public():
    return rule("faulty", phase_started=lambda deal: deal.set_state(deal.hands, public=True))


def moves_as_many_cards_as_a_hand_has_aces():
    def phase_started(deal):
        aces = [card for card in deal.hand(1) if card.rank == "A"]
        deal.move(aces, 1, Pile("sleeve"))
        deal.move(aces, Pile("sleeve"), 1)

    return rule("faulty", phase_started=phase_started)


BY_LAW = {
    "plugins_keep_no_state": [keeps_state_on_itself, keeps_state_in_its_module_once],
    "one_seed_gives_one_game": [
        uses_the_random_module,
        uses_unseeded_randomness,
        forbids_by_chance,
    ],
    "cards_are_conserved": [loses_a_card],
    "idle_seats_stay_out": [gives_the_turn_to_an_idle_seat, shows_a_hand_to_an_idle_seat],
    "actions_are_declared": [offers_an_undeclared_action],
    "nothing_raises": [
        raises_on_a_rare_card,
        raises_on_a_sweep,
        raises_on_a_big_meld,
        raises_on_its_own_verb,
        raises_as_the_cards_are_dealt,
        pays_half_a_chip_at_the_end,
        exits_the_program,
        cannot_list_its_words,
    ],
    "someone_can_act": [leaves_no_legal_action],
    "games_end": [never_ends_a_phase, forgets_that_its_verb_was_taken, loops_for_ever],
    "refusals_give_a_reason": [cannot_say_why_not],
    "secret_facts_stay_secret": [
        leaks_the_partner_as_an_ally,
        leaks_the_partner_in_a_whisper,
        takes_a_secret_partner_for_none,
        never_redraws_the_partner,
    ],
    "hidden_cards_stay_hidden": [
        leaks_a_hand,
        leaks_one_card_late,
        leaks_the_pass,
        leaks_in_a_refusal,
        leaks_in_the_values_of_a_refusal,
        leaks_in_the_values_of_a_sentence,
        leaks_a_bet_to_the_partner,
        makes_the_cards_public,
        moves_as_many_cards_as_a_hand_has_aces,
    ],
    "ledgers_balance": [pays_from_nowhere, pays_from_nowhere_at_the_end],
    "the_score_sheet_agrees": [
        makes_counters_from_nothing,
        declares_an_unlisted_word,
        fails_on_a_sheet_with_no_trump,
        fails_on_a_long_streak,
    ],
    "copies_and_undo_agree": [shares_state_between_copies],
    "records_replay": [changes_its_options],
    "views_fit_the_schema": [announces_words_for_a_number],
    "samples_look_the_same": [redraws_what_the_seat_knows, redraws_the_bid],
    "samples_depend_on_the_view": [redraws_by_chance],
    "samples_fit_the_play": [
        forgets_how_seats_followed,
        forgets_the_meld,
    ],
}
