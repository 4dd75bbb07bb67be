"""Shows that no deal can fit what is known, where counting cards is enough, and says why."""

from random import Random

from pinochle_rules.core.cards import Card
from pinochle_rules.core.sight import Clue
from pinochle_rules.notes.entries import Misfit, Note
from pinochle_rules.notes.knowing import Known
from pinochle_rules.rules.rules import Rules
from pinochle_rules.sampling.redeal import Redealer


def has_plain_clues(rules: Rules) -> bool:
    """Whether a card that fails a clue fails it in any hand. A house rule may have it otherwise."""
    return not rules.has_hook("pinochle_legal_plays", in_house_rule=True)


def disproof(known: Known, last: Note | None) -> Misfit | None:
    """The cause is put as if all had fitted before the note `last`."""
    cause = _too_many(known)
    if has_plain_clues(known.deal.rules):
        cause = cause or _broken_clue(known, last)
        if not cause and not _can_be_shared(known.dealer):
            cause = (
                "The cards that are still out could then not be shared among the hands in any way "
                "that the tricks and the meld allow. Check this note and the earlier ones."
            )
    return Misfit("impossible_note", cause, is_sure=True) if cause else None


def _can_be_shared(dealer: Redealer) -> bool:
    """Whether each card has a hand left that may hold it, and there is room for them all."""
    for place, conditions in enumerate(dealer.conditions):
        sure = dealer.sure(place)
        if not all(each.is_of_whole_hand or each.holds_for(sure) for each in conditions):
            return False
    return dealer.draft(Random(0).random, is_strict=True) is not None


def _too_many(known: Known) -> str | None:
    rules = known.deal.rules
    for card, at_least in known.knowledge.at_least.items():
        sure = {places: count for places, count in at_least.items() if count}
        alone = sum(count for places, count in sure.items() if len(places) == 1)
        if max([alone, *sure.values()]) > known.hidden[card]:
            name = rules.words.name(card)
            return (
                f"That is one {name} too many: the deck has {rules.deck.copies}, and they are in "
                f"your hand, played, or known to lie elsewhere. Check the notes with {name}."
            )
    return None


def _broken_clue(known: Known, last: Note | None) -> str | None:
    """A clue that fails with just the cards that a hand is sure to have had."""
    for place, conditions in known.knowledge.conditions.items():
        hand = [
            card
            for card, at_least in known.knowledge.at_least.items()
            for places, count in at_least.items()
            if places == {place}
            for _ in range(count)
        ]
        for condition in conditions:
            if not condition.is_of_whole_hand and not condition.holds_for(hand):
                then = [*condition.hand_then(hand)]
                return _cause(known, condition.clue, then, last)
    return None


def _cause(known: Known, clue: Clue, hand: list[Card], last: Note | None) -> str:
    rules, note = known.deal.rules, known.note_of(clue)
    assert clue.allows
    if known.is_of_meld(clue):
        melds = known.goals[clue.seat][1].melds_in(tuple(hand))
        cards = rules.words.say(" ".join(rules.deck.sort([*{x for m in melds for x in m.cards}])))
        return (
            f"Seat {clue.seat} would have had {cards}, which is more meld than {note} gives it. "
            "Give all of that seat's meld, or none."
        )
    # Leave only the cards that are to blame.
    own = known.cards_at(clue.seq)
    for card in [*hand]:
        rest = [*hand]
        rest.remove(card)
        if card not in own and not clue.allows(tuple(rest)):
            hand = rest
    blamed = [card for card in dict.fromkeys(hand) if card not in own]
    cards = rules.words.say(" ".join(blamed)) or "that card"
    if note == last:
        return (
            f"Seat {clue.seat} is known to have held {cards}, and so the rules would not let it do "
            "that. Check this note, and the one that shows that card."
        )
    return (
        f"Seat {clue.seat} cannot have had {cards}, or the rules would not have allowed what it "
        f"did in {note}. Check both notes."
    )
