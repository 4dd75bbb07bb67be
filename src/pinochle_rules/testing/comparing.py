"""Tells how two games, or two views, differ."""

from itertools import zip_longest

from msgspec.structs import replace

from pinochle_rules import Card, Deal, Game, PluginError, View

_LONGEST = 120


def all_cards(deal: Deal) -> list[Card]:
    places = (*deal.hands, *deal.piles.values(), deal.trick, *[x.cards for x in deal.tricks])
    return [card for place in places for card in place]


def games_differ(one: Game, other: Game) -> str | None:
    """What any seat sees otherwise in the two, their revisions aside."""
    for seat in (*range(one.rules.players), None):
        if words := views_differ(one.view(seat), other.view(seat)):
            return words
    return None


def views_differ(one: View, other: View) -> str | None:
    other = replace(other, revision=one.revision, rules=one.rules)
    if one == other:
        return None
    for ours, theirs in zip_longest(one.events, other.events):
        if ours != theirs:
            if ours and theirs and ours.text == theirs.text:
                return _either(f'the event "{ours.text}"', ours.to_dict(), theirs.to_dict())
            told = [f'"{each.text}"' if each else "missing" for each in (ours, theirs)]
            return f"an event is {told[0]} in one and {told[1]} in the other"
    return _either("the view", one.to_dict(), other.to_dict()) or (
        "what samples are built from differs: state that is kept with public=True, "
        "how many cards have moved, or which have passed through its own hand with no event"
    )


def json_differs(one: View, other: View) -> str | None:
    """For equal views. Equality passes over a sentence's values, and fields with compare=False."""
    try:
        texts = one.dumps(), replace(other, revision=one.revision).dumps()
    except PluginError:  # Then nothing travels.
        return None
    if texts[0] == texts[1]:
        return None
    first = next(place for place, (x, y) in enumerate(zip_longest(*texts)) if x != y)
    start = max(first - 60, 0)
    ours, theirs = (_short(text[start:]) for text in texts)
    return (
        f"view.dumps() has ...{ours} in one and ...{theirs} in the other, as may come of the "
        "values of a Sentence, or of state that is kept with public=True"
    )


def _either(what: str, one: dict[str, object], other: dict[str, object]) -> str | None:
    for name, ours in one.items():
        theirs = other[name]
        if ours == theirs:
            continue
        if name == "legal_actions" and isinstance(ours, list) and isinstance(theirs, list):
            for action in (*ours, *theirs):
                if (action in ours) != (action in theirs):
                    return f'"{action}" is legal in one and not in the other'
        return f"{name} in {what} is {_short(ours)} in one and {_short(theirs)} in the other"
    return None


def _short(value: object) -> str:
    text = str(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
