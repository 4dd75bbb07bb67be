"""A hint: what `search` would do, what it makes of the other choices, and the facts behind that.

All of it comes from the seat's view.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from pinochle_rules import Action, Card, Game, Suit, View
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import Table
from pinochle_rules.table.thinking import Question, Thinker, Worths
from pinochle_rules.words import so_many

_SHOWN = 3


async def advise(table: Table, thinker: Thinker, game: Game) -> Json:
    """`game` is a copy, in which the cards of a pass or a burial are chosen one by one."""

    def look() -> tuple[View, int, Question]:
        view = game.view(game.to_act)
        return view, view.at_once, thinker.question(view)

    view, at_once, question = await table.work(look)
    action, worths = await thinker.advise(question, weigh=at_once < 2)
    actions = [Action(action)]
    while at_once > 1 and actions[-1].cards:
        await table.work(game.apply, actions[-1])
        _, at_once, question = await table.work(look)
        action, _ = await thinker.advise(question, weigh=False)
        actions.append(Action(action))
    reasons = await table.work(lambda: [*_reasons(view, actions)])
    return {"actions": actions, "reasons": reasons, "worths": _best(view, actions[0], worths)}


def _best(view: View, choice: Action, worths: Worths) -> list[Json]:
    """The choice, and the best of the rest. One bid stands for all, as most differ only by luck."""
    bid = next((each for each in (choice, *view.legal_actions) if each.verb == "bid"), None)
    ranked = dict.fromkeys(map(Action, (choice, *worths))) if worths else {}
    shown = [(each, worths[each]) for each in ranked if each.verb != "bid" or each == bid]
    return [{"action": action} | asdict(worth) for action, worth in shown[:_SHOWN]]


def _reasons(view: View, actions: Sequence[Action]) -> Iterator[str]:
    action = actions[0]
    if len(view.legal_actions) == 1:
        yield "It is your only choice."
    elif action.verb in ("bid", "pass") and view.phase == "auction":
        yield _meld_with(view, view.hand, None, "Your hand melds")
    elif action == "trump none":
        yield _meld_with_none(view, view.hand, "Your hand melds")
    elif action.verb == "trump":
        yield _meld_with(view, view.hand, action.suit, "Your hand melds")
    elif action.verb in ("give", "bury"):
        kept = Counter(view.hand) - Counter(card for each in actions for card in each.cards)
        yield _meld_with(view, [*kept.elements()], view.trump, "The cards that you keep meld")
        yield from _parted_with(view, [card for each in actions for card in each.cards])
    elif action.verb == "play" and action.card:
        yield _following(view, action.card) if view.trick else _leading(view, action.card)
    elif points := view.choices[view.legal_actions.index(action)].points:
        yield f"It scores {points}."


def _meld_with(view: View, hand: Sequence[Card], trump: Suit | None, start: str) -> str:
    def worth(suit: Suit) -> tuple[int, int]:
        return view.rules.count_meld(hand, suit).total, sum(card.suit is suit for card in hand)

    if view.facts.get("no_trump"):
        return _meld_with_none(view, hand, start)
    suit = trump or max(Suit, key=worth)
    (meld, length), word = worth(suit), view.rules.words.name(suit)
    most = "" if trump else "at most "
    return f"{start} {most}{meld}, with {word} as trump. You have {length} of that suit."


def _meld_with_none(view: View, hand: Sequence[Card], start: str) -> str:
    return f"{start} {view.rules.count_meld(hand, None).total}, with no trump."


def _parted_with(view: View, cards: Sequence[Card]) -> Iterator[str]:
    trumps = sum(card.suit is view.trump for card in cards)
    if view.bidder in view.allies and trumps:
        yield f"It gives the bidder {so_many(trumps, 'trump')}."
    elif view.seat == view.bidder and (points := view.rules.count_points(cards, view.trump)):
        yield f"Those that go are worth {points} in counters."


def _following(view: View, card: Card) -> str:
    rules, cards = view.rules, [*(each.card for each in view.trick), card]
    head = rules.trick_winner(cards, view.trump)
    is_last = len(cards) == len(view.seats_in)
    if head == len(view.trick):
        worth = rules.count_points(cards, view.trump)
        return f"It {'takes' if is_last else 'heads'} the trick, which has {worth} in counters."
    seat, points = view.trick[head].seat, rules.card_points(view.trump)[card]
    who = f"{view.names[seat]}, who is with you," if seat in view.allies else view.names[seat]
    adds = f"adds {points} in counters" if points else "adds no counter"
    return f"{who} {'takes' if is_last else 'heads'} the trick, and this card {adds}."


def _leading(view: View, card: Card) -> str:
    rules = view.rules
    own = [x for pile in view.piles if pile.seat == view.seat for x in pile.cards or ()]
    seen = Counter([*view.hand, *own, *(x for trick in view.tricks for x in trick.cards)])
    out = [x for x in (Counter(rules.deck.cards) - seen).elements() if x.suit is card.suit]
    higher = sum(rules.trick_winner([card, each], view.trump) for each in out)
    if not higher:
        return "No card of its suit that is still out can beat it."
    points = rules.card_points(view.trump)[card]
    risk = f"risks {points} in counters" if points else "risks no counter"
    return (
        f"Of the {len(out)} cards of its suit that are still out, {higher} can beat it. It {risk}."
    )
