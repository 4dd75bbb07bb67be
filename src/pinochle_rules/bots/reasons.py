"""The facts behind a hint, as sentences. Each is true of what the seat can see."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from pinochle_rules import Action, Card, PinochleError, Rules, Suit, View
from pinochle_rules.bots.appraisal import appraise
from pinochle_rules.bots.card_sets import SET_VERBS
from pinochle_rules.bots.effects import effects_of, meld_after, told_of
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.words import series, so_many

_POOR = 0.45
"""Any lower chance is told as 4 times in 10 or fewer."""
_HOUSE_RULE = re.compile(r"^- `\w+`: (.*)", re.MULTILINE)
"""Its line in the printed rules."""


def reasons_for(view: View, actions: Sequence[Action]) -> list[str]:
    """At least one."""
    action, offer = actions[0], offer_of(view.legal_actions, view.seat == view.bidder)
    if len(view.legal_actions) == 1 and len(actions) == 1:
        return ["It is your only choice."]
    if action in offer.unknown:
        return _of_house_verb(view, action)
    if offer.verb == "bid" or (action == "pass" and view.phase == "auction"):
        return [*_of_auction(view, action)]
    if action.verb == "trump":
        return [_meld(view, view.hand, action.suit, "Your hand melds")]
    if action.verb in SET_VERBS:
        return [*_of_parting(view, [card for each in actions for card in each.cards])]
    if action.verb == "play":
        return [*_of_play(view, action)]
    if points := view.choices[view.legal_actions.index(action)].points:
        return [f"It scores {points}."]
    return [*_of_declining(view, action)]


def _of_house_verb(view: View, action: Action) -> list[str]:
    """The most telling of what can be found out about it."""
    if effects := effects_of(view, action):
        return effects
    rules, told = view.rules, told_of(view, action)
    call = next((each for each in rules.all_calls if each.action == action), None)
    if call and call.played_out and call.by == "bidder" and call.told:
        return [*told, _strength(view, view.hand, "hold")]
    rule = _rule_for(rules, action)
    if call and not rule:
        rule = next((each.summary for each in rules.plugins if each.name == call.plugin), None)
    if rule:
        return [rule]
    return told or [f"This table's rules offer “{_label(view, action)}”."]


def _rule_for(rules: Rules, action: Action) -> str | None:
    """The sentence of a house rule that has this action or its verb in backticks, and the next."""
    lines = _HOUSE_RULE.findall(rules.describe().replace(" **(changed)**", ""))
    for words, line in product((f"`{action}`", f"`{action.verb}`", f"`{action.verb} "), lines):
        sentences = re.split(r"(?<=\.) ", line)
        for place, sentence in enumerate(sentences):
            if words in sentence:
                told = " ".join(sentences[place : place + 2])
                return re.sub("`(.*?)`", lambda found: f"“{found[1].replace('_', ' ')}”", told)
    return None


def _of_declining(view: View, action: Action) -> Iterator[str]:
    others = [each for each in view.legal_actions if each != action]
    if any(each.verb == "meld" for each in others):
        yield "It lays no meld now, and keeps those cards in your hand."
    if labels := [f"“{_label(view, each)}”" for each in others if each.verb != "meld"]:
        yield f"The deal goes on without {series(labels[:3], 'or')}."


def _label(view: View, action: Action) -> str:
    return view.choices[view.legal_actions.index(action)].label


def _of_auction(view: View, action: Action) -> Iterator[str]:
    lowest = min((x.amount for x in view.legal_actions if x.verb == "bid" and x.amount), default=0)
    yield from _prospects(view, action.amount or lowest)
    if action.verb == "bid" and (action.amount or 0) > lowest:
        if len(view.passed) == len(view.seats_in) - 1:
            yield f"It jumps past {lowest}, the lowest bid."
        elif view.rules.options.get("auction.bids_each") == 1:
            yield f"It jumps past {lowest}, as you will get no second bid."
        else:
            yield f"It jumps past {lowest}, so that the others must go higher to take the bid."
    elif action == "pass" and view.bidder in view.allies:
        yield f"{view.names[view.bidder]}, who is with you, has the bid."
    if action.verb != "bid":
        return
    if view.bidder in view.allies:
        names_trump = any("trump" in phase.verbs for phase in view.rules.phases)
        why = "you name trump to suit this hand" if names_trump else "this hand plays it"
        yield f"It takes the bid from {view.names[view.bidder]}, who is with you, so that {why}."
    else:
        yield from _threat(view)
    yield from _sacrifice(view, action.amount or lowest)


def _threat(view: View) -> Iterator[str]:
    """It is why a poor hand may have to bid."""
    if view.bidder is None or view.bid is None or view.target is None:
        return
    short = view.target - view.scores[view.rules.side_of(view.bidder)]
    if 0 < short <= view.bid:
        yield f"{view.names[view.bidder]} has the bid, and is only {short} short of the target."


def _sacrifice(view: View, bid: int) -> Iterator[str]:
    hope = _best_hope(view, bid)
    if hope is None or hope[1] >= _POOR:
        return
    bids = offer_of(view.legal_actions, is_bidder=False).actions
    if Heuristics().caller(SeatState.of_view(view), bids).is_about_to_lose():
        yield "The chance is poor, but the bid is to keep the other side from going out on theirs."


def _best_hope(view: View, bid: int) -> tuple[Suit | None, float] | None:
    """The likeliest trump for a bid, and the chance of making it."""
    is_as_dealt = len(view.hand) == view.rules.full_hand and view.trump is None
    hopes = [x for x in appraise(view.rules, view.hand) if bid in x.chances] if is_as_dealt else []
    if not hopes:
        return None
    best = max(hopes, key=lambda each: (each.chances[bid], sum(each.chances.values())))
    return best.trump, best.chances[bid]


def _prospects(view: View, bid: int) -> Iterator[str]:
    start = "As it stands, your hand melds"
    if not (hope := _best_hope(view, bid)):
        yield _meld(view, view.hand, _best_trump(view, view.hand), start)
        return
    trump, chance = hope
    yield _meld(view, view.hand, trump, start)
    match round(10 * chance):
        case 0:
            yield f"It would seldom make {bid}."
        case 10:
            yield f"It would nearly always make {bid}."
        case times:
            yield f"It would make {bid} about {so_many(times, 'time')} in 10."


def _best_trump(view: View, hand: Sequence[Card]) -> Suit | None:
    """Trump, or while it is still to be named, the suit that melds the most."""
    if view.trump or view.facts.get("no_trump"):
        return view.trump

    def worth(suit: Suit) -> tuple[int, int]:
        return view.rules.count_meld(hand, suit).total, sum(card.suit is suit for card in hand)

    return max(Suit, key=worth)


def _meld(view: View, hand: Sequence[Card], trump: Suit | None, start: str) -> str:
    meld = view.rules.count_meld(hand, trump).total
    if trump is None:
        return f"{start} {meld}, with no trump."
    word, length = view.rules.words.name(trump), sum(card.suit is trump for card in hand)
    return f"{start} {meld}, with {word} as trump. You have {length} of that suit."


def _of_parting(view: View, cards: Sequence[Card]) -> Iterator[str]:
    kept = [*(Counter(view.hand) - Counter(cards)).elements()]
    yield from _contract(view)
    if _is_yet_to_meld(view):
        yield _meld(view, kept, _best_trump(view, kept), "The cards that you keep meld")
    else:
        yield _strength(view, kept, "keep")
    emptied = [suit for suit in Suit if suit in {x.suit for x in cards} - {x.suit for x in kept}]
    trumps = sum(card.suit is view.trump for card in cards)
    if view.bidder in view.allies and trumps:
        yield f"It gives the bidder {so_many(trumps, 'trump')}."
    elif emptied:
        yield f"It leaves you with no {series(map(view.rules.words.name, emptied), 'or')}."
    is_burial = all(each.verb != "give" for each in view.legal_actions)
    points = view.rules.count_points(cards, view.trump)
    if is_burial and points and _counters_count(view):
        yield f"Those that go are worth {points} in counters."


def _strength(view: View, cards: Sequence[Card], verb: str) -> str:
    """Both ends are told, as a contract may be to take tricks or to lose them."""
    high = sum(not _higher(view, card) for card in cards)
    low = sum(not _lower(view, card) for card in cards)
    top = so_many(high, "card") if high else "no card"
    return f"You {verb} {top} at the top of a suit, and {low or 'none'} at the bottom."


def _is_yet_to_meld(view: View) -> bool:
    assert view.seat is not None
    assert view.phase is not None
    phases = [phase.name for phase in view.rules.phases]
    if "meld" not in phases[phases.index(view.phase) :]:
        return False
    with suppress(PinochleError):
        return not view.rules.hooks.pinochle_bar_meld(view.sample(0).deal, view.seat)
    return not view.declared


def _of_play(view: View, action: Action) -> Iterator[str]:
    card = action.cards[0]
    yield from _contract(view)
    yield _following(view, card) if view.trick else _leading(view, card)
    head = view.rules.trick_winner([*(each.card for each in view.trick), card], view.trump)
    if head < len(view.trick):
        points = view.rules.card_points(view.trump)
        is_forced = all(points[x.cards[0]] > 0 for x in view.legal_actions if x.verb == "play")
        if is_forced and view.trick[head].seat not in view.allies and _counters_count(view):
            yield "Every card that you may play is a counter."
    elif (view.trick or not _higher(view, card)) and (meld := meld_after(view, action)):
        yield f"Taking the trick lets you meld, for {meld.points}."


def _following(view: View, card: Card) -> str:
    rules, cards = view.rules, [*(each.card for each in view.trick), card]
    head = rules.trick_winner(cards, view.trump)
    does = "takes" if len(cards) == len(view.seats_in) else "heads"
    if head == len(view.trick):
        if not _counters_count(view):
            return f"This card {does} the trick."
        return (
            f"It {does} the trick, which has {rules.count_points(cards, view.trump)} in counters."
        )
    seat, points = view.trick[head].seat, rules.card_points(view.trump)[card]
    who = f"{view.names[seat]}, who is with you," if seat in view.allies else view.names[seat]
    if not _counters_count(view):
        return f"This card stays under, and {who} {does} the trick."
    adds = f"adds {points} in counters" if points else "adds no counter"
    return f"{who} {does} the trick, and this card {adds}."


def _leading(view: View, card: Card) -> str:
    higher, out = _higher(view, card), len(_still_out(view, card.suit))
    if not higher:
        return "No card of this suit that is still out can beat it."
    told = f"Of the {so_many(out, 'card')} of this suit still out, {higher} can beat it."
    if not _counters_count(view):
        return told
    points = view.rules.card_points(view.trump)[card]
    return f"{told} It risks {f'{points} in counters' if points else 'no counter'}."


def _still_out(view: View, suit: Suit) -> list[Card]:
    own = [x for pile in view.piles if pile.seat == view.seat for x in pile.cards or ()]
    seen = Counter([*view.hand, *own, *(x for trick in view.tricks for x in trick.cards)])
    return [x for x in (Counter(view.rules.deck.cards) - seen).elements() if x.suit is suit]


def _higher(view: View, card: Card) -> int:
    """How many cards of its suit that are still out would beat it."""
    out = _still_out(view, card.suit)
    return sum(view.rules.trick_winner([card, each], view.trump) for each in out)


def _lower(view: View, card: Card) -> int:
    out = _still_out(view, card.suit)
    return sum(view.rules.trick_winner([each, card], view.trump) for each in out)


def _counters_count(view: View) -> bool:
    return not _contract_words(view)


def _contract_words(view: View) -> list[str]:
    """What has been declared that may change what the tricks are played for."""
    rules = view.rules
    calls = [call for call in rules.all_calls if not call.played_out or call.by == "defender"]
    harmless = {call.word(seat) for call in calls for seat in view.seats_in}
    harmless -= {ending.after for ending in rules.all_endings}
    return [word for word in view.declared if word not in harmless]


def _contract(view: View) -> Iterator[str]:
    """What the table was told of it, as in "Ann plays durch, for every trick"."""
    verbs = {word.split()[0] for word in _contract_words(view)}
    return (event.text for event in view.events if event.type in verbs)
