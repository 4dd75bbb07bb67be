"""What an action does, in words. It is found by trying, so it holds for any house rule's verb."""

from collections import Counter
from collections.abc import Iterator

from pinochle_rules import Action, Game, PinochleError, PluginError, View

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
    """What the table would be told of a call."""
    game = sample_of(view, 0)
    game.apply(action)
    events = game.view(view.seat).events[len(view.events) :]
    return [event.text for event in events if event.type == action.verb]


def _changes(view: View, game: Game) -> Iterator[str]:
    assert view.seat is not None
    rules, seat = view.rules, view.seat
    side = rules.side_of(seat)
    if game.is_over:
        yield "It ends the game."
        yield "You win it." if side in game.winners else "You do not win it."
    elif len(game.sheet) > len(view.sheet):
        yield "It ends the deal."
        points = game.sheet[len(view.sheet)].points[side]
        if points:
            yield f"Your side {'scores' if points > 0 else 'loses'} {abs(points)}."
        else:
            yield "Your side scores nothing, and loses nothing."
    elif game.phase == view.phase:  # What a later phase brings is not this action's doing.
        after = game.view(seat)
        got = [*(Counter(after.hand) - Counter(view.hand)).elements()]
        if got:
            yield f"It brings you {' '.join(map(rules.words.name, got))}."
        scored = sum(x.value for x in after.meld[seat]) - sum(x.value for x in view.meld[seat])
        if scored > 0:
            yield f"It scores {scored} in meld."
