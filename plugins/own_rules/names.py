"""The names that an expression may use. `situations.py` has their values."""

from enum import Enum
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["truth", "count", "number", "suit", "rank", "card"] | tuple[str, ...]
"""A count is a number that may stand as a condition, for "any". A tuple lists a fact's words."""


class Topic(Enum):
    """Names that come to be known together. Each value says when, after "It is known"."""

    TABLE = "always"
    BID = "from the auction on"
    TRUMP = "once trump is named"
    MELD = "once the meld is shown"
    PLAY = "once the play has begun"
    ENDING = "once the deal is over"
    RESULT = "once the bid is settled"
    KEPT = "in the score, but not to a rule that loses meld or counters"
    POINTS = "to add, pay and win"
    ACCOUNT = "to a payment to an account"
    HELD = "in the score, and of a seat's own hand"
    HAND = "of a seat's own hand, to forbid, offer and end"
    TURN = "of a seat, to forbid, offer and end"
    AMOUNT = "to a rule that forbids a bid"
    CARD = "to a rule that forbids a card"
    SUIT = "to a rule that forbids a card or a trump"


_PUBLIC = frozenset([Topic.TABLE, Topic.BID, Topic.TRUMP, Topic.MELD, Topic.PLAY])
OF_A_SEAT = frozenset([Topic.HELD, Topic.HAND, Topic.TURN])
OF_AN_ACTION = frozenset([Topic.AMOUNT, Topic.CARD, Topic.SUIT])
IN_THE_DEAL = _PUBLIC | OF_A_SEAT
"""The most that a rule can know in mid-deal."""
AFTER_THE_DEAL = _PUBLIC | {Topic.HELD, Topic.ENDING, Topic.RESULT, Topic.KEPT}


class Name(NamedTuple):
    kind: Kind
    topic: Topic
    words: str
    call: str = ""
    """For a function, an example of its use."""


NAMES = {
    "dealer": Name("truth", Topic.TABLE, "It dealt."),
    "total": Name("number", Topic.TABLE, "Its total before this deal, or for win, after it."),
    "best_other": Name("number", Topic.TABLE, "The highest total of the other sides, likewise."),
    "sets": Name("count", Topic.TABLE, "How often it has been set in this game, likewise."),
    "gains": Name("count", Topic.TABLE, "In how many deals it has scored above 0, likewise."),
    "deal": Name("number", Topic.TABLE, "The number of this deal, from 1."),
    "target": Name("number", Topic.TABLE, "The score that the game is played to."),
    "all_counters": Name("number", Topic.TABLE, "What all the tricks of a deal are worth."),
    "all_tricks": Name("number", Topic.TABLE, "How many tricks a deal has."),
    "said": Name("truth", Topic.TABLE, "Someone has said that word.", "said('moon')"),
    "value": Name("number", Topic.TABLE, "What that meld is worth.", "value('dix')"),
    "min": Name("number", Topic.TABLE, "The smallest.", "min(meld, 50)"),
    "max": Name("number", Topic.TABLE, "The largest.", "max(meld, bid)"),
    "round_up": Name("number", Topic.TABLE, "Up to a multiple.", "round_up(bid / 2, 10)"),
    "round_down": Name("number", Topic.TABLE, "Down to a multiple.", "round_down(counters, 10)"),
    "of_bidder": Name("number", Topic.TABLE, "The same for the bidder's side.", "of_bidder(meld)"),
    "of_others": Name(
        "number", Topic.TABLE, "The highest among its opponents.", "of_others(counters)"
    ),
    "anyone": Name("truth", Topic.TABLE, "It holds for some side.", "anyone(tricks == 0)"),
    "bidder": Name("truth", Topic.BID, "It holds the bid."),
    "defender": Name("truth", Topic.BID, "It plays against the bid."),
    "bid": Name("number", Topic.BID, "The highest bid, or 0 if there is none."),
    "stuck": Name("truth", Topic.BID, "The bid was forced on the dealer."),
    "trump": Name("suit", Topic.TRUMP, "The trump suit: 'S', 'H', 'D', 'C' or 'none'."),
    "meld": Name("count", Topic.MELD, "The meld that its side has shown, even if that is lost."),
    "has": Name("count", Topic.MELD, "How many of that meld its side has shown.", "has('run')"),
    "counters": Name(
        "count",
        Topic.PLAY,
        "Its side's counters. In the score they are rounded, and have any that were buried.",
    ),
    "tricks": Name("count", Topic.PLAY, "How many tricks its side has taken."),
    "played": Name("truth", Topic.ENDING, "The deal was played out."),
    "conceded": Name("truth", Topic.ENDING, "The bidder conceded."),
    "sweep": Name("truth", Topic.ENDING, "It took every trick."),
    "made": Name("truth", Topic.RESULT, "The bid was made, in whatever way."),
    "set": Name("truth", Topic.RESULT, "The bid was lost, in whatever way."),
    "kept_meld": Name("count", Topic.KEPT, "Its meld, or 0 if that was not saved."),
    "points": Name("number", Topic.POINTS, "Its score for the deal. For add, that has no bonus."),
    "account": Name("count", Topic.ACCOUNT, "What was in the account before this deal."),
    "held_meld": Name("count", Topic.HELD, "The meld in its cards, shown or not."),
    "holds": Name(
        "count",
        Topic.HAND,
        "How many it holds of a rank, a suit, some cards or a meld, in any suit or in one.",
        "holds('marriage', 'H')",
    ),
    "bids": Name("count", Topic.TURN, "How many bids have been made."),
    "passes": Name("count", Topic.TURN, "How many players have passed."),
    "calls": Name("count", Topic.TURN, "How often this seat has bid or passed."),
    "first_lead": Name("truth", Topic.TURN, "The first card of the deal is to be played."),
    "led": Name("suit", Topic.TURN, "The suit led to this trick, or 'none' before the lead."),
    "trumped": Name("count", Topic.TURN, "How many plain leads have been trumped in this deal."),
    "amount": Name("number", Topic.AMOUNT, "The amount that would be bid."),
    "card": Name("card", Topic.CARD, "The card that would be played, given or buried."),
    "rank": Name("rank", Topic.CARD, "That card's rank."),
    "suit": Name("suit", Topic.SUIT, "That card's suit, or the suit that would be named."),
}
