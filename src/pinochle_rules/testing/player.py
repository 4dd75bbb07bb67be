"""Plays for every seat, seeing all the cards, and steers a deal to where chance seldom goes."""

from collections.abc import Iterable, Sequence
from random import Random

from pinochle_rules import Action, Deal, Game, Rules
from pinochle_rules.testing.stacking import Stack, strength

_USUAL = frozenset({"bid", "pass", "trump", "give", "bury", "play", "meld", "draw"})
_USUAL_PHASES = frozenset({"auction", "trump", "passing", "widow", "stock", "tricks"})
_AUCTIONS = ("star", "star", "star", "other", "overbid", "all_pass", "close", "wild")


def is_usual(action: Action) -> bool:
    """Whether a table with no house rules could have it."""
    if action == "trump none":
        return True
    return action.verb in _USUAL and (action.name is None or action.verb == "meld")


def kind(action: Action) -> str:
    """An action without its cards and numbers, as in "play" or "pass help"."""
    return action.verb if is_usual(action) or not action.name else f"{action.verb} {action.name}"


def by_kind(actions: Iterable[Action]) -> dict[str, list[Action]]:
    kinds: dict[str, list[Action]] = {}
    for action in actions:
        kinds.setdefault(kind(action), []).append(action)
    return kinds


def any_kind(random: Random, actions: Iterable[Action]) -> Action:
    """Each kind is as likely as the next, or one `pass` would be lost among hundreds of bids."""
    return random.choice(random.choice(list(by_kind(actions).values())))


def longest_deal(rules: Rules) -> int:
    """The number of actions after which a deal is taken to be endless."""
    return 1000 + 10 * len(rules.deck)


class Player:
    """Plays one deal. It leans to one of the house rules' verbs, if there are any."""

    def __init__(self, random: Random, stack: Stack, verbs: Sequence[str], auction: str | None):
        self._random, self._stack = random, stack
        self._auction = auction or random.choice(_AUCTIONS)
        self._favourite = random.choice(verbs or [""])
        self._appetite = random.choice((0, 0, 0.02, 1) if len(verbs) < 2 else (0, 0.02, 1, 1))

    def choose(self, game: Game) -> Action:
        random, legal = self._random, game.legal_actions()
        kinds = by_kind(legal)
        usual = {name: some for name, some in kinds.items() if is_usual(some[0])}
        for name, some in kinds.items():
            is_favourite = name == self._favourite
            if name not in usual and random.random() < (self._appetite if is_favourite else 0.005):
                self._appetite /= 2  # A verb that may be repeated must not hold up the deal.
                return random.choice(some)
        if not usual or game.phase not in _USUAL_PHASES:
            return any_kind(random, legal)

        deal, stack = game.deal, self._stack
        if "bid" in usual and "pass" in usual:
            return self._call(deal, usual["bid"]) or usual["pass"][0]
        if "trump none" in usual.get("trump", ()) and random.random() < 0.3:
            return Action("trump none")
        if wanted := [each for each in usual.get("trump", ()) if each.suit is stack.trump]:
            return wanted[0]
        if "meld" in usual and random.random() < 0.9:
            most = max(len(each.cards) for each in usual["meld"]) * random.randrange(2)
            whole = [each for each in usual["meld"] if each.cards == stack.kept]
            return random.choice(whole or [x for x in usual["meld"] if len(x.cards) >= most])
        actions = random.choice(list(usual.values()))
        if deal.to_act == stack.star and all(each.card for each in actions):
            if stack.sweeps:
                return self._to_sweep(deal, actions)
            actions = [each for each in actions if each.card not in stack.kept] or actions
        return random.choice(actions)

    def _call(self, deal: Deal, bids: Sequence[Action]) -> Action | None:
        random, star = self._random, self._stack.star
        match self._auction:
            case "star" | "overbid" if deal.to_act == star:
                return bids[-1] if self._auction == "overbid" else bids[0]
            case "other" if deal.to_act == deal.left_of(star):
                return bids[0]
            case "close" if random.random() < 0.6:
                return bids[0]
            case "wild" if random.random() < 0.6:
                return random.choice(bids)
        return None

    def _to_sweep(self, deal: Deal, actions: Sequence[Action]) -> Action:
        """Part with the weakest card. Play the weakest that nobody can beat, or else the best."""
        rules, trump = deal.rules, deal.trump or self._stack.trump
        rising = sorted(actions, key=lambda each: strength(rules, each.cards[0], trump))
        if rising[0].verb != "play":
            return rising[0]
        seat = deal.to_act
        theirs = [hand for other, hand in enumerate(deal.hands) if other != seat]
        theirs += [cards for pile, cards in deal.piles.items() if pile.seat not in (None, seat)]
        rivals = {card for cards in theirs for card in cards}
        for action in rising:
            card = action.cards[0]
            suits = ((deal.trick or action.cards)[0].suit, trump)
            power = strength(rules, card, trump)
            # Of two that are equal the first wins, so the trick must be beaten, and hands matched.
            if (
                card.suit in suits
                and all(strength(rules, x, trump) < power for x in deal.trick if x.suit in suits)
                and all(strength(rules, x, trump) <= power for x in rivals if x.suit in suits)
            ):
                return action
        return rising[-1]
