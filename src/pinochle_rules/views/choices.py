"""The legal actions of a view, as an app offers them."""

from collections import Counter
from contextlib import suppress

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.referee import step
from pinochle_rules.core.view import View, need_text
from pinochle_rules.drawing.menu import Menu
from pinochle_rules.sampling.sampler import any_deal

SEVERAL_AT_ONCE = ("give", "bury")


class Choice(Struct, frozen=True):
    """A legal action in parts, so that a client parses no text."""

    text: Action
    """The action itself, to give to `Game.apply`."""
    verb: str
    """The action's first word, such as `"bid"`."""
    label: str
    """Words for a button, such as "Bid 27".

    A label has no code. To word it in another language, use `verb`, `name`, `amount`, `suit` and
    `cards`. A `pass` in the phase `challenge` means "play on".
    """
    cards: Cards
    """The cards that the action names."""
    stars: tuple[int, ...]
    """The number of stars after each of `cards`. Stars pick a copy that lies on the table."""
    amount: int | None
    """The action's number, such as a bid, or `None`."""
    suit: Suit | None
    """The suit that the action names, or `None`."""
    name: str | None
    """Any other word of the action, such as the name of a meld, or `None`."""
    points: int | None
    """What a choice to meld would score. It is `None` for any other choice."""
    number: int | None
    """The number that a person may type for this choice, which `View.read` takes.

    It is `None` for each bid above the lowest, and for every choice if such a number could be
    mistaken for a bid.
    """


def choices_of(view: View) -> tuple[Choice, ...]:
    legal, numbers = view.legal_actions, Menu(view.legal_actions).numbers
    melds = [each for each in legal if each.verb == "meld"]
    deal = any_deal(view) if melds else None
    points = {each: _points(deal, each) for each in melds} if deal else {}
    return tuple(
        Choice(
            action,
            action.verb,
            _label(view, action),
            action.cards,
            action.stars,
            action.amount,
            action.suit,
            action.name,
            points.get(action),
            numbers.get(action),
        )
        for action in legal
    )


def at_once(view: View) -> int:
    """Found by trying, so that it holds for any plugin's phase."""
    if not (actions := [x for x in view.legal_actions if x.verb in SEVERAL_AT_ONCE]):
        return 1 if view.legal_actions else 0
    deal, count = any_deal(view), 0
    with suppress(PluginError):  # In a line that may never be played.
        while actions:
            count += 1
            before, deal = deal, step(deal, actions[0])
            if not _goes_on(before, deal):
                break
            actions = [x for x in deal._legal if x.verb in SEVERAL_AT_ONCE]
    return count


def _goes_on(before: Deal, after: Deal) -> bool:
    """Whether the same seat is still to act, with fewer cards and none new."""
    seat = before.to_act
    is_same_turn = (after.to_act, after.phase) == (seat, before.phase)
    return is_same_turn and Counter(after.hands[seat]) < Counter(before.hands[seat])


def _points(deal: Deal, action: Action) -> int | None:
    """Found by trying too, as a meld may score only a difference, and house rules have a say."""
    with suppress(PluginError):
        before, after = (x.meld[deal.to_act] for x in (deal, step(deal, action)))
        return sum(x.value for x in after) - sum(x.value for x in before)
    return None


def _label(view: View, action: Action) -> str:
    assert view.phase is not None
    rules = view.rules
    try:
        label = need_text(rules._host.label(rules.phases[view.phase], action), "label")
    except Exception as error:
        rules._host.phases[view.phase].fail(error)
    label = str(rules.words.say(label))
    return label[:1].upper() + label[1:]
