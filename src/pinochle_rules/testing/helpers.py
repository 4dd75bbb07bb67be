"""Short ways for a test to reach a point in a game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pinochle_rules import Action, Deal, Game, PinochleError, Row, Rules, Suit, parse_cards
from pinochle_rules.testing.player import any_kind, by_kind, is_usual, longest_deal
from pinochle_rules.words import printable, suggest

_UNTOLD = ("deal", "hand", "sit_out", "ledger")


def stack(
    rules: Rules | str,
    hands: Mapping[int, str] | Sequence[str] = (),
    *,
    rest: str = "",
    seed: int | str = 0,
    dealer: int = 0,
    scores: Iterable[int] | None = None,
) -> Game:
    """Start a game whose first deal gives these seats these cards.

    The cards that are not given are dealt from a seeded shuffle.

    Args:
        rules: The table, or its name or path.
        hands: Some or all of each seat's cards, by seat or in seat order, as in `{2: "AH KH"}`.
        rest: The widow, or the turned card and then the stock from the top.
        seed: It fixes the shuffle.
        dealer: The seat that deals first.
        scores: Each side's total at the start.
    """
    rules = rules if isinstance(rules, Rules) else Rules.load(rules)
    piles: list[Iterable[str]] = [()] * rules.players
    listed = hands.split("|") if isinstance(hands, str) else hands
    for seat, cards in listed.items() if isinstance(listed, Mapping) else enumerate(listed):
        rules.side_of(seat)
        piles[seat] = parse_cards(cards)
    deal = "|".join(map(" ".join, [*piles, parse_cards(rest)]))
    return Game(rules, seed=seed, dealer=dealer, scores=scores, deals=[deal])


def play_to(
    game: Game,
    phase: str,
    *,
    bidder: int | None = None,
    bid: int | None = None,
    trump: str | None = None,
) -> Game:
    """Play for every seat until `phase` of this deal, and return the same game.

    Seats give back or bury the cards that they receive, where they can, so hands stay as they were
    stacked. Each seat plays its first legal card. A seat takes a house rule's action only if it has
    no other, and then the first on the list. In a plugin's phase, it prefers a shipped verb such as
    `pass`.

    Args:
        game: The game, which is changed.
        phase: The name of a phase in which someone acts, such as `"tricks"`.
        bidder: The seat that wins the auction. By default it is the first that can bid.
        bid: The winning bid. By default it is the lowest.
        trump: The suit that the bidder names, or `"none"`. By default it is the first legal one.

    Raises:
        PinochleError: If the deal does not come to that phase.
    """
    acted_in = [each.name for each in game.rules.phases if each.verbs]
    if phase not in acted_in:
        message = f'Nobody acts in a phase "{phase}". {suggest(phase, acted_in)}'
        raise PinochleError(printable(message), "not_reached", phase=phase)
    number = game.deal.number
    if not _play(game, phase, bidder, bid, trump):
        last = [each.text for each in game.all_events() if each.type not in _UNTOLD]
        told = " ".join(last[-len(game.scores) - 1 :])
        message = f'Deal {number} ended without coming to the phase "{phase}". {told}'
        raise PinochleError(printable(message), "not_reached", phase=phase)
    return game


def play_out(
    game: Game, *, bidder: int | None = None, bid: int | None = None, trump: str | None = None
) -> Row:
    """Play as `play_to` does to the end of this deal, and return its row of the score sheet."""
    done = len(game.sheet)
    _play(game, None, bidder, bid, trump)
    if len(game.sheet) == done:
        raise PinochleError("The game is over, and no deal was scored.", "not_reached")
    return game.sheet[done]


def _play(
    game: Game, phase: str | None, bidder: int | None, bid: int | None, trump: str | None
) -> bool:
    """Whether `phase` was reached before the deal ended."""
    if bidder is not None:
        game.rules.side_of(bidder)
    start, random = game.deal, Random(0)
    for count in range(most := longest_deal(game.rules)):
        deal = game.deal
        if game.is_over or deal.number != start.number:
            return False
        if game.phase == phase:
            return True
        legal = game.legal_actions()
        usual = by_kind(filter(is_usual, legal))
        if "bid" in usual or ("pass" in usual and deal.phase == "auction"):
            game.apply(_call(deal, usual, bidder, bid))
        elif "trump" in usual and trump is not None:
            game.apply(Action("trump", trump if trump == "none" else Suit(trump)))
        elif parting := usual.get("give") or usual.get("bury"):
            new = Counter(deal.hand(deal.to_act)) - Counter(start.hand(deal.to_act))
            game.apply(next((each for each in parting if each.card in new), parting[-1]))
        else:
            # The first action of a plugin's phase may be one that never ends it.
            first = usual.get("pass", [next(filter(is_usual, legal), legal[0])])[0]
            game.apply(first if usual or count < most // 2 else any_kind(random, legal))
    message = f'Deal {start.number} never gets past the phase "{game.phase}".'
    raise PinochleError(printable(message), "not_reached", phase=phase)


def _call(
    deal: Deal, usual: Mapping[str, list[Action]], bidder: int | None, bid: int | None
) -> str:
    is_bidder = deal.bidder is None if bidder is None else deal.to_act == bidder
    if is_bidder and bid is not None:
        return f"bid {bid}"
    if "bid" not in usual:
        return "pass"
    # A dealer who is stuck cannot choose a bid, so the seat before opens for it to raise.
    is_needed = deal.bid is None and bidder == deal.left_of(deal.to_act)
    is_needed = is_needed and len(deal.passed) == len(deal.seats_in) - 2
    opens = is_needed and (usual["bid"][0].amount or 0) < (bid or 0)
    return usual["bid"][0] if is_bidder or opens else "pass"
