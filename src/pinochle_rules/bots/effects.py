"""What an action does, in words. It is found by trying, so it holds for any house rule's verb."""

from collections import Counter
from collections.abc import Iterator

from pinochle_rules import Action, Card, Choice, Game, PinochleError, PluginError, View
from pinochle_rules.words import series

_SAMPLES = 12
"""What differs between so many depends on the hidden cards, and is not said."""


def sample_of(view: View, seed: int | str) -> Game:
    try:
        return view.sample(seed)
    except PluginError:
        # A plugin has a secret that it cannot redraw. A view that has travelled goes without it.
        return View.loads(view.dumps(), rules=view.rules).sample(seed)


def effects_of(view: View, action: Action) -> list[str]:
    """The sentences that hold in every sample."""
    each_time = []
    try:
        for number in range(_SAMPLES):
            game = view.sample(number)
            game.apply(action)
            each_time.append([*_changes(view, game)])
    except PinochleError:  # A house rule allows no sample, or goes by the hidden cards.
        return []
    return [told for told in each_time[0] if all(told in others for others in each_time)]


def told_of(view: View, action: Action) -> list[str]:
    """What the table would be told of it."""
    try:
        game = sample_of(view, 0)
        game.apply(action)
    except PinochleError:
        return []
    events = game.view(view.seat).events[len(view.events) :]
    return [f"That is: {event.text}" for event in events if event.type == action.verb]


def meld_after(view: View, action: Action) -> Choice | None:
    """The best meld that the cards now held could lay, if this play were to take the trick."""
    if not any(x.name == view.phase and "meld" in x.verbs for x in view.rules.phases):
        return None
    held = Counter([*view.hand, *(view.pile("table", view.seat) or ())]) - Counter(action.cards)
    try:
        game = sample_of(view, 0)
        game.apply(action)
        ends = [game] if view.trick else [_after(game, x) for x in game.legal_actions()]
    except PinochleError:
        return None
    won = next((each for each in ends if each.to_act == view.seat), None)
    if won is None:
        return None
    melds = [
        choice
        for legal, choice in zip(won.legal_actions(), won.view(view.seat).choices, strict=True)
        if legal.verb == "meld" and Counter(legal.cards) <= held
    ]
    return max(melds, key=lambda each: each.points or 0, default=None)


def _after(game: Game, action: Action) -> Game:
    game = game.copy()
    game.apply(action)
    return game


def _changes(view: View, game: Game) -> Iterator[str]:
    assert view.seat is not None
    side = view.rules.side_of(view.seat)
    if game.is_over:
        yield "It ends the game."
        yield "You win it." if side in game.winners else "You do not win it."
    elif len(game.sheet) > len(view.sheet):
        yield "It ends the deal."
        row = game.sheet[len(view.sheet)]
        if points := row.points[side]:
            yield f"Your side {'scores' if points > 0 else 'loses'} {abs(points)}."
        elif not row.payments:
            yield "Your side scores nothing, and loses nothing."
    else:
        yield from _gains(view, game.view(view.seat), view.seat)


def _gains(view: View, after: View, seat: int) -> Iterator[str]:
    # What a later phase brings is not this action's doing.
    events = [each for each in after.events[len(view.events) :] if each.phase == view.phase]
    moved = Counter(card for each in events for card in each.cards)
    if got := (Counter(after.hand) - Counter(view.hand)) & moved:
        yield f"It brings you {series(_card_words(view, card) for card in got.elements())}."
    scored = sum(x.value for x in after.meld[seat]) - sum(x.value for x in view.meld[seat])
    if scored > 0 and after.phase == view.phase:
        yield f"It scores {scored} in meld."


def _card_words(view: View, card: Card) -> str:
    own = view.rules.words.name(card)
    return own if own != card else f"the {card.rank.name.lower()} of {card.suit.word}"
