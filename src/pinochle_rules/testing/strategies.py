"""Hypothesis strategies for cards, hands, deals and games. They need the `testing` extra.

Each takes a `Rules`, and not a name or a path.
"""

from pinochle_rules import Card, Cards, Game, Rules
from pinochle_rules.packaging.extras import missing
from pinochle_rules.testing.plan import Plan
from pinochle_rules.testing.stacking import cut, dealt_by, write

try:
    from hypothesis import assume
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise missing(error, "testing") from None

__all__ = ["cards", "deals", "games", "hands"]

_NUMBERS = st.integers(0, 9999)


def cards(rules: Rules) -> st.SearchStrategy[Card]:
    """One card of the deck."""
    return st.sampled_from(rules.deck.distinct)


def hands(rules: Rules, size: int | None = None) -> st.SearchStrategy[Cards]:
    """A sorted hand that the deck can supply, of the full size unless another is given."""
    deck, count = rules.deck, rules.full_hand if size is None else size
    places = st.lists(st.integers(0, len(deck) - 1), min_size=count, max_size=count, unique=True)
    return places.map(lambda chosen: deck.sort(deck.cards[place] for place in chosen))


def deals(rules: Rules) -> st.SearchStrategy[str]:
    """A whole deal for `Game(deals=[...])`, with seat 0 as the dealer.

    It is any order of the deck, or one of the deals that `check` stacks, as for a big meld or a
    sweep.
    """
    shuffles = st.permutations(rules.deck.cards).map(lambda deck: write(cut(rules, deck)))
    plan = Plan(rules, "strategy")
    return shuffles | _NUMBERS.map(lambda number: dealt_by(rules, plan.game(number)[0].deals[0], 0))


def games(rules: Rules, phase: str | None = None) -> st.SearchStrategy[Game]:
    """A game in progress, dealt and played as `check` does it, stacked deals included.

    It is stopped at any point, or at a point in `phase` if that is given.
    """
    plan = Plan(rules, "strategy")
    if phase is not None:
        rules.phases[phase]

    @st.composite
    def game_at_some_point(draw: st.DrawFn) -> Game:
        script, choose = plan.game(draw(_NUMBERS))
        game = script.start(rules).copy()
        positions = [game.copy()]
        while not game.is_over and (action := choose(game)):
            game.apply(action)
            positions.append(game.copy())
        wanted = [each for each in positions if phase in (None, each.phase)]
        assume(wanted)
        return wanted[draw(st.integers(0, len(wanted) - 1))]

    return game_at_some_point()
