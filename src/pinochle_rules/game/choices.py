"""The legal actions of a view, as an app offers them.

`at_once` and a choice's `points` are found by trying the action on a deal that is made from the
view, so they hold for any plugin's phase.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.referee import step

if TYPE_CHECKING:
    from pinochle_rules.game.game import View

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
    legal, numbers = view.legal_actions, view._menu.numbers
    points = _points_of_melds(view)
    return tuple(
        Choice(
            text=action,
            verb=action.verb,
            label=_label(view, action),
            cards=action.cards,
            stars=action.stars,
            amount=action.amount,
            suit=action.suit,
            name=action.name,
            points=points.get(action),
            number=numbers.get(action),
        )
        for action in legal
    )


def at_once(view: View) -> int:
    """How many cards may go together. It is found by trying, so it holds for any phase."""
    actions = [x for x in view.legal_actions if x.verb in SEVERAL_AT_ONCE]
    if not actions:
        return 1 if view.legal_actions else 0
    deal, count = _deal_to_try(view), 0
    with suppress(PluginError):  # A plugin's failure in a trial must not spoil the view.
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


def _points_of_melds(view: View) -> dict[Action, int]:
    """What each meld would score. It is tried, since that may be only a difference."""
    melds = [each for each in view.legal_actions if each.verb == "meld"]
    if not melds:
        return {}
    deal, points = _deal_to_try(view), {}
    before = sum(meld.value for meld in deal.meld[deal.to_act])
    for action in melds:
        with suppress(PluginError):
            after = step(deal, action).meld[deal.to_act]
            points[action] = sum(meld.value for meld in after) - before
    return points


def _deal_to_try(view: View) -> Deal:
    from pinochle_rules.sampling.blank import any_deal

    return any_deal(view)


def _label(view: View, action: Action) -> str:
    assert view.phase is not None
    dispatcher = view.rules._dispatcher
    label = str(view.rules.words.say(dispatcher.label(dispatcher.phases[view.phase], action)))
    return label[:1].upper() + label[1:]
