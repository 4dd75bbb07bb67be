"""Trick play: what must be played, which card wins, and what it is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import MappingProxyType
from typing import Annotated, Any, Literal

from msgspec import Meta

from pinochle_rules import (
    Action,
    Card,
    Cards,
    Clue,
    Deal,
    Event,
    Rank,
    Refusal,
    Rules,
    Sentence,
    Suit,
    Trick,
    View,
    hookimpl,
)
from pinochle_rules.variants.common.cards import CardPhase, distinct
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.variants.common.seats import has_partners
from pinochle_rules.words import series

_Points = Annotated[int, Meta(ge=0)]
_Readings = set[tuple[int, ...]]
PLAY, LEAD = Sentence("ask_play", "Play a card."), Sentence("ask_lead", "Lead a card.")
_TAKES = Sentence("trick", "{seat} takes the trick, worth {amount}.")
_MUST_BEAT = {
    "always": "You must take the lead of the trick if you can, even from a partner.",
    "trump": "When you play a trump, you must take the lead of the trick if you can.",
    "trump_lead": "When trump is led, you must take the lead of the trick if you can.",
    "never": "You need never take the lead of a trick.",
    "led_suit": "You must take the lead of the trick if you can, "
    "and must top the suit led even after someone has trumped it.",
}


def play_to_trick(deal: Deal, card: Card, *, may_be_last: bool = True) -> bool:
    """Play a card from the hand, and pass the turn. Return whether that finished the trick.

    A trick that leaves every hand empty is the last trick, unless `may_be_last` is false.
    """
    seat, rules = deal.to_act, deal.rules
    deal.play(card)
    cards, seats = deal.trick, deal.trick_seats
    count = len(deal.seats_in)
    if len(cards) < count:
        deal.to_act = (seat + 1) % count if count == rules.players else deal.left_of(seat)
        return False

    winner = seats[rules.hooks.pinochle_trick_winner(cards, deal.trump)]
    worth, points = rules.card_points(deal.trump), 0
    for each in cards:
        points += worth[each]
    if may_be_last and not any(deal.hands):
        points += rules.hooks.pinochle_last_trick_points()
    deal.tricks += (Trick(seats, cards, winner, points),)
    deal.trick = deal.trick_seats = ()
    deal.to_act = winner
    deal.announce("trick", _TAKES, winner, cards, amount=points)
    return True


@dataclass(frozen=True, kw_only=True)
class Tricks(CardPhase):
    """The `[tricks]` table, and the phase in which the hands are played out."""

    name = "tricks"
    verbs = ("play",)
    _ignores_partners = False

    must_beat: Literal["always", "trump", "trump_lead", "never", "led_suit"] = "always"
    """When a player who can head the trick must do so (crawl, or overtrump).

    - `"always"`: on every trick, even if a partner is winning it, unless `beat_partner` is false.
    - `"trump"`: only when the player is playing a trump.
    - `"trump_lead"`: only when trump was led.
    - `"never"`: a player never has to head the trick.
    - `"led_suit"`: on every trick. A player who follows suit must also top the cards of that suit
      after someone has trumped them.

    Under all five, a player must follow suit, and must trump when void unless `must_trump` is
    false. In `two_player`, none of these duties applies until the stock is gone.
    """
    must_trump: bool = True
    """Whether a player who is void in the suit led must trump. If not, any card will do.

    With `false`, `must_beat` binds only a player who follows suit.
    """
    beat_partner: bool = True
    """Whether a player must beat or trump even while a partner is winning the trick.

    With `false`, that player must only follow suit, and may play any card when void. A partner is
    a player on the same side, or in a team that everyone knows of. So a secret partner is none
    until revealed, and neither is a fellow defender who plays alone.
    """
    points: Mapping[Rank, _Points] = field(
        default_factory=lambda: MappingProxyType({Rank.ACE: 1, Rank.TEN: 1, Rank.KING: 1}),
        hash=False,
    )
    """What each rank of counters, or pointers, is worth in a trick. A rank left out is worth 0.

    It adds to the table of the rules that the file extends. The file that names the `variant`
    gives the whole table, as in `{ A = 11, T = 10, K = 4, Q = 3, J = 2 }`.
    """
    last: _Points = 1
    """What the last trick adds."""

    def start(self, deal: Deal) -> None:
        deal.to_act = deal.rules.hooks.pinochle_leader(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        partners = () if self._ignores_partners else self._partners_in_trick(deal)
        hand, hooks = deal.hands[deal.to_act], deal.rules.hooks
        return self.actions_for(hooks.pinochle_legal_plays(hand, deal.trick, deal.trump, partners))

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        if refusal := super().why_not(deal, action):
            return refusal
        rules, hand, trick, trump = deal.rules, deal.hand(deal.to_act), deal.trick, deal.trump
        partners = self._partners_in_trick(deal)
        allowed = Tricks.pinochle_legal_plays(self, hand, trick, trump, partners, rules)
        by_house_rules = rules.hooks.pinochle_legal_plays(hand, trick, trump, partners)
        if action.card in allowed or not set(by_house_rules) <= set(allowed):
            return None  # A house rule is in the way, and the core finds out which.
        suit = allowed[0].suit
        if action.cards[0].suit is suit:
            rivals = self._rivals(trick, suit)
            best = rivals[rules.hooks.pinochle_trick_winner(rivals, trump)]
            reason = "you must beat {best} if you can, and you hold {cards}"
            return Refusal("must_beat", reason, best=best, cards=tuple(allowed))
        if suit is trick[0].suit:
            reason = "you must follow suit with {suit}, and you hold {cards}"
            return Refusal("must_follow", reason, suit=suit, cards=tuple(allowed))
        text = "with no {led} you must trump, and you hold {cards}"
        reason = Sentence("must_trump", text, led=trick[0].suit, suit=suit, cards=tuple(allowed))
        return Refusal("must_trump", reason, suit=suit, cards=tuple(allowed))

    def apply(self, deal: Deal, action: Action) -> None:
        if play_to_trick(deal, action.cards[0]):
            if any(deal.hands):
                deal.to_act = deal.rules.hooks.pinochle_leader(deal)
            else:
                deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return PLAY if deal.trick else LEAD

    @hookimpl
    def pinochle_leader(self, deal: Deal) -> int:
        if deal.tricks:
            return deal.tricks[-1].winner
        return deal.left_of(deal.dealer) if deal.bidder is None else deal.bidder

    @hookimpl
    def pinochle_allies(self, deal: Deal, seat: int, rules: Rules) -> Sequence[int]:
        if seat in self._partners:
            return self._partners[seat]
        allies = _partners_of(seat, deal, deal.facts)
        if not rules.has_hook("pinochle_teams"):
            self._partners[seat] = allies
        return allies

    @hookimpl
    def pinochle_legal_plays(
        self, hand: Cards, trick: Cards, trump: Suit | None, partners: tuple[int, ...], rules: Rules
    ) -> Sequence[Card]:
        if not trick:
            return distinct(hand)
        is_spared = partners and not self.beat_partner
        if is_spared and rules.hooks.pinochle_trick_winner(trick, trump) in partners:
            return _of_suit(hand, trick[0].suit) or distinct(hand)
        cards = _of_suit(hand, trick[0].suit) or _of_suit(hand, trump if self.must_trump else None)
        if len(cards) < 2:
            return cards or distinct(hand)
        if self.must_beat != "always":
            suit = cards[0].suit
            if not self._must_beat(trick[0].suit is trump, suit is trump):
                return cards
            trick = self._rivals(trick, suit)
        winner, place, higher = rules.hooks.pinochle_trick_winner, len(trick), []
        for card in cards:
            if winner(trick + (card,), trump) == place:  # noqa: RUF005 (it is quicker)
                higher.append(card)
        return higher or cards

    @hookimpl
    def pinochle_trick_winner(self, trick: Cards, trump: Suit | None, rules: Rules) -> int:
        order, best = rules.deck.order, trick[0]
        for card in trick:
            if card is not best and (
                order[card] < order[best] if card.suit is best.suit else card.suit is trump
            ):
                best = card
        return trick.index(best)

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        # Finding the partners would slow each play, so it is left out if nothing can go by them:
        # no option, no house rule, and no subclass.
        is_asked = rules.has_hook("pinochle_legal_plays", in_house_rule=True)
        is_usual = type(self) is Tricks and self.beat_partner
        object.__setattr__(self, "_ignores_partners", is_usual and not is_asked)

    @hookimpl
    def pinochle_warnings(self, rules: Rules) -> dict[str, str]:
        found = {}
        counters = [x for x in (Rank.ACE, Rank.TEN, Rank.KING) if x in rules.deck.ranks]
        if missing := [rank for rank in counters if rank not in self.points]:
            found["tricks.points"] = (
                f"leave out {series(missing)}. Give each a value, or 0 if it is worth nothing."
            )
        if not self.beat_partner and not has_partners(rules):
            found["tricks.beat_partner"] = "does nothing, as nobody has a partner. Leave it out."
        elif not self.beat_partner and not self._has_duties:
            found["tricks.beat_partner"] = (
                "does nothing, as nobody need ever beat or trump. Leave it out."
            )
        return found

    @hookimpl
    def pinochle_card_points(self, card: Card) -> int:
        return self.points.get(card.rank, 0)

    @hookimpl
    def pinochle_last_trick_points(self) -> int:
        return self.last

    @hookimpl
    def pinochle_clues(self, view: View, rules: Rules) -> list[Clue]:
        """Each play was legal from the hand that it was made from."""
        bound = [phase.name for phase in rules.phases if isinstance(phase, Tricks)]

        def was_legal(
            card: Card, trick: Cards, trump: Suit | None, readings: _Readings, hand: Cards
        ) -> bool:
            for partners in readings:
                if card in rules.hooks.pinochle_legal_plays(hand, trick, trump, partners):
                    return True
            return False

        def is_free(card: Card, trick: Cards, trump: Suit | None) -> bool:
            """Whether a play is legal from any hand, so that samples need not test it."""
            played = (*trick, card)
            if not self._ignores_partners or card.suit is not played[0].suit:
                return False
            return rules.hooks.pinochle_trick_winner(played, trump) == len(trick)

        clues, trump = [], None
        trick: Cards = ()
        plays: list[Event] = []
        for event in view.events:
            if event.type == "play" and event.seat is not None and event.cards:
                if event.phase in bound and not is_free(event.cards[0], trick, trump):
                    readings = self._partners_then(view, event.seat, plays)
                    test = partial(was_legal, event.cards[0], trick, trump, readings)
                    clues.append(Clue(event.seat, event.seq, allows=test))
                trick += event.cards
                plays.append(event)
            elif event.type == "trick":
                trick, plays = (), []
            elif event.type == "trump":
                trump = event.suit
        return clues

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        ranks = [rank for rank in rules.deck.ranks if self.points.get(rank)]
        counters = series(f"{rules.words.name(x)} {self.points[x]}" for x in ranks) or "none"
        void = "you must trump if you can" if self.must_trump else "you may play any card"
        beat = _MUST_BEAT[self.must_beat]
        if not (self.beat_partner and has_partners(rules)):
            beat = beat.replace(", even from a partner", "")
        if not self.must_trump and self.must_beat != "never":
            beat += " That holds only when you follow suit."
        if not self.beat_partner and has_partners(rules) and self._has_duties:
            who = "a partner"
            if rules.has_hook("pinochle_teams"):
                who += " whom everyone knows of"
            beat += f" While {who} is winning the trick, you need only follow suit."
        lines = [
            f"Follow suit if you can. If you cannot, {void}." + but_see(rules, "legal_plays"),
            beat,
            "The highest trump wins, or else the highest card of the suit led. "
            "Of two identical cards, the first wins. The winner leads next."
            + but_see(rules, "trick_winner"),
            f"Counters: {counters}. The last trick adds {self.last}."
            + but_see(rules, "card_points", "last_trick_points"),
        ]
        if "auction" in rules.phases:
            lines.insert(0, "The bidder leads to the first trick." + but_see(rules, "leader"))
        return {"Tricks": lines}

    @cached_property
    def _partners(self) -> dict[int, tuple[int, ...]]:
        """Each seat's allies at a table with no teams, where they never change."""
        return {}

    @property
    def _has_duties(self) -> bool:
        return self.must_trump or self.must_beat != "never"

    def _partners_in_trick(self, deal: Deal) -> tuple[int, ...]:
        # Not the hook, for which a house rule may know of a secret partner.
        partners = Tricks.pinochle_allies(self, deal, deal.to_act, deal.rules)
        return tuple([place for place, seat in enumerate(deal.trick_seats) if seat in partners])

    def _partners_then(self, view: View, seat: int, plays: Sequence[Event]) -> _Readings:
        """What `partners` may have been for the seat that followed some plays.

        A view has only the latest facts. If anything has been revealed since, they may be new.
        """
        if self._ignores_partners or not plays:
            return {()}
        is_old = any(x.type == "reveal" and x.seq > plays[-1].seq for x in view.events)
        teams = [_partners_of(seat, view, x) for x in (view.facts, {} if is_old else view.facts)]
        return {tuple(n for n, play in enumerate(plays) if play.seat in team) for team in teams}

    def _must_beat(self, trump_led: bool, playing_trump: bool) -> bool:
        if self.must_beat == "trump":
            return playing_trump
        return trump_led if self.must_beat == "trump_lead" else self.must_beat != "never"

    def _rivals(self, trick: Cards, suit: Suit) -> Cards:
        """The cards that a card of `suit` is bound to beat."""
        if self.must_beat == "led_suit" and suit is trick[0].suit:
            return tuple([card for card in trick if card.suit is suit])
        return trick


def _partners_of(seat: int, deal: Deal | View, facts: Mapping[str, Any]) -> tuple[int, ...]:
    """The other seats of a seat's side or, if the facts put that in a team, of its team."""
    rules = deal.rules
    own = rules.side_of(seat)
    seats = rules.sides[own]
    bidder = None if deal.phase == "auction" else deal.bidder
    for team in rules.hooks.pinochle_teams(deal.dealer, bidder, facts) or ():
        if own in team.sides:
            seats = tuple(x for x in deal.seats_in if rules.side_of(x) in team.sides)
    return tuple(other for other in seats if other != seat)


def _of_suit(hand: Cards, suit: Suit | None) -> list[Card]:
    """One copy of each card of a suit in a sorted hand."""
    cards, last = [], None
    for card in hand:
        if card.suit is suit and card is not last:
            cards.append(card)
            last = card
    return cards
