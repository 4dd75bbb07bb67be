"""Which action a note means on one turn, and why not if the referee refuses it."""

from collections import Counter
from collections.abc import Sequence

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.log import Move
from pinochle_rules.core.referee import step
from pinochle_rules.core.refusals import admit
from pinochle_rules.core.sight import log_seen_by
from pinochle_rules.core.text.phrases import quote, series
from pinochle_rules.notes.entries import About, Acted, Misfit
from pinochle_rules.notes.forcing import concealed, hidden_cards, legal_with, with_hand
from pinochle_rules.rules.rules import Rules


def is_unseen(deal: Deal, seat: int, action: Action) -> bool:
    """Whether an action moves its card out of the sight of `seat`."""
    seen = log_seen_by(seat, step(deal, action)._log, deal._log)
    return any(type(each) is Move and each.unseen for each in seen[1:2])


def is_note_of(deal: Deal, seat: int, entry: Acted, unseen: Action) -> bool:
    """Whether a note is of another seat's unseen action, which may as well have been left out."""
    if not entry.has_verb or entry.action.verb != unseen.verb:
        return False
    if entry.seat is not None:
        return entry.seat == deal.to_act
    # Cards that the seat cannot have seen yet are those that it gives itself.
    return not (entry.action.cards and _acts_before_seeing(deal, seat, unseen))


def _acts_before_seeing(deal: Deal, seat: int, action: Action) -> bool:
    """Whether `seat` has a turn with the verb of another's action before any card comes to it."""
    while same := [each for each in deal._legal if each.verb == action.verb]:
        if deal.to_act == seat:
            return True
        before, deal = deal, step(deal, same[0])
        if deal.hands[seat] != before.hands[seat]:
            break
    return False


def meant(deal: Deal, seat: int, entry: Acted) -> Action:
    """The note's action, with what it leaves out filled in if only one thing can be meant."""
    action = entry.action
    if action in deal._legal:
        return action
    possible = _possible(deal, seat)
    verbs = {each.verb for each in possible if each.card and not each.name}
    if not entry.has_verb and len(verbs) == 1:
        action = Action(*verbs, *action.split()[1:])
    is_on_table = any("*" in each for each in possible)
    if action in possible or not (is_on_table or action.verb == "meld"):
        return action
    alike = [each for each in possible if _is_alike(action, each, deal.rules)]
    if len({(each.name, each.cards) for each in alike}) > 1:
        options = series(map(quote, alike[:3]), "or")
        raise Misfit("bad_note", f"Say which is meant, as in {options}.", is_sure=True)
    # Where a copy that is not written with a star cannot be concealed, it is the one on the table.
    return min(alike, key=lambda each: sum(each.stars), default=action)


def other_copies(deal: Deal, seat: int, action: Action) -> list[Action]:
    """The same action with other copies of its cards, the fewest from the table first."""
    if not any(card in pile for card in action.cards for pile in deal.piles.values()):
        return []
    parts = action.verb, action.name, action.cards
    same = [x for x in _possible(deal, seat) if (x.verb, x.name, x.cards) == parts and x != action]
    return sorted(same, key=lambda each: sum(each.stars))


def _possible(deal: Deal, seat: int) -> Sequence[Action]:
    return deal._legal if deal.to_act == seat else legal_with(deal, hidden_cards(deal, seat))


def _is_alike(noted: Action, legal: Action, rules: Rules) -> bool:
    # A marriage that is said to be in the trump suit is the royal one.
    one, other = (rules.meld_rows.get(each.name or "") for each in (noted, legal))
    is_kin = bool(one and other and one.ranks and one.ranks == other.ranks)
    return (
        noted.verb == legal.verb
        and (noted.name in (None, legal.name) or (is_kin and bool(noted.cards or noted.suit)))
        and noted.cards in ((), legal.cards)
        and (not any(noted.stars) or noted.stars == legal.stars)
        and (noted.suit is None or {card.suit for card in legal.cards} == {noted.suit})
    )


def why_not(deal: Deal, seat: int, action: Action) -> Misfit:
    """Why the seat to act cannot take an action."""
    is_own, is_its_verb = deal.to_act == seat, action.verb in deal._phase.verbs
    who = "your turn" if is_own else f"the turn of seat {deal.to_act}"
    if action.verb == "meld" and (misfit := _why_no_meld(deal, seat, action, who)):
        return misfit
    if not is_own and is_its_verb and action.cards:
        named, pool = concealed(action), hidden_cards(deal, seat)
        if lack := none_left(deal, named, pool):
            return lack
        deal = with_hand(deal, pool)
    try:
        admit(deal, action)
        reason = "No hand that it could hold allows that."
    except IllegalAction as error:
        reason = str(error)
        if error.code == "wrong_phase":
            cause = f"It is {who}, and not the time for that. {asked(deal)} Is a note missing?"
            return Misfit("impossible_note", cause, about=About.TURN)
    except NotationError as error:
        return Misfit("bad_note", f"It is {who}. {error}", is_sure=True)
    if not is_own:
        reason = f'It would be told: "{reason}"'
    cause = f"It is {who}. {reason} Mend this note, or add any that is missing before it."
    return Misfit("impossible_note", cause, is_sure=is_own and is_its_verb)


def _why_no_meld(deal: Deal, seat: int, action: Action, who: str) -> Misfit | None:
    """The referee reads only a meld that has its name and its cards, and knows nothing of notes."""
    rules, is_own = deal.rules, deal.to_act == seat
    if "meld" not in deal._phase.verbs:
        cause = f"It is {who}, and no meld may be laid now. {asked(deal)}"
        return Misfit("impossible_note", cause, about=About.TURN)
    if any(each.verb == "play" for each in deal._legal):
        when = "before" if "draw" in rules.all_actions else "just after"
        cause = (
            f"It is {who}, to play a card. Only the winner of a trick melds, and that is noted "
            f"{when} the draw."
        )
        return Misfit("impossible_note", cause, about=About.TURN)
    if action.name and action.cards:
        return None
    shapes = [x for row in rules.meld_rows.values() for x in row.shapes(deal.trump)]
    if not action.name and sorted(action.cards) not in map(sorted, shapes):
        cause = "Give the name or the cards of one meld, as a trick allows no more."
    else:
        what = rules.words.name(action.name).replace("_", " ") if action.name else "such meld"
        what += f" in {rules.words.name(action.suit)}" if action.suit else ""
        cause = f"{'You have' if is_own else 'It can have'} no {what} to lay: a card of it is "
        cause += "not in your hand" if is_own else "in your hand or played"
        cause += ", or is melded already."
    return Misfit("impossible_note", f"It is {who}. {cause}", is_sure=is_own)


def none_left(deal: Deal, cards: Sequence[Card], hidden: Sequence[Card]) -> Misfit | None:
    """The misfit if some of these cards are not among the hidden ones."""
    for card in Counter(cards) - Counter(hidden):
        name, copies = deal.rules.words.name(card), deal.rules.deck.copies
        cause = (
            f"That is one {name} too many: the deck has {copies}, and you hold or have seen "
            f"{copies - hidden.count(card)} elsewhere. Check this note, the hand and the notes "
            f"with {name}."
        )
        return Misfit("impossible_note", cause, is_sure=True)
    return None


def asked(deal: Deal) -> str:
    """It goes by the phase alone, as a prompt may tell of cards that are made up."""
    return f"The next action starts with {series(map(quote, deal._phase.verbs), 'or')}."
