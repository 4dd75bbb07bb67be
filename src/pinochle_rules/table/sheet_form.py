"""What a score keeper is to be asked under a table's rules."""

from collections.abc import Iterator
from contextlib import suppress

from pinochle_rules import DealEnding, Game, PinochleError, Refusal, Rules, Standing, Suit
from pinochle_rules.table.messages import Json
from pinochle_rules.table.outlook import has_burial, tally_of


def form(rules: Rules) -> Json:
    # A word that always ends a deal names that ending. Any other is a box to tick.
    last_words = {x.after for x in rules.all_endings if x.after and x.at and not x.when}
    trumps = {suit.value: suit for suit in Suit} | {"none": None}
    return {
        "has_auction": any("bid" in phase.verbs for phase in rules.phases),
        "bids": [
            each.amount
            for each in rules.all_actions
            if each.verb == "bid" and each.amount is not None
        ],
        "has_buried": has_burial(rules),
        "declarations": rules.all_declarations,
        "declared_in_play": [word for word in rules.all_declarations if word not in last_words],
        "endings": [*_endings(rules, last_words)],
        "has_dealer": rules.reads_dealer or _seats_go_by_dealer(rules),
        "seats_in": [*map(rules.seats_in, range(rules.players))],
        "melders": [_melders(rules, bidder) for bidder in range(rules.players)],
        "has_melds": rules.reads_melds,
        "melds_add_up": "meld" not in rules.phases,
        "melds": {name: row.value for name, row in rules.meld_rows.items()},
        "meld_kinds": {
            kind: [name for name, row in rules.meld_rows.items() if row.kind == kind and row.value]
            for kind in dict.fromkeys(row.kind for row in rules.meld_rows.values())
        },
        "counters": {name: rules.all_counters(trump) for name, trump in trumps.items()},
        "fewest_counters": {name: rules.fewest_counters(trump) for name, trump in trumps.items()},
        "tricks": rules.all_tricks,
        "cards": rules.deck.distinct,
        "copies": rules.deck.copies,
        "hand_size": rules.full_hand,
    }


def _seats_go_by_dealer(rules: Rules) -> bool:
    if len(rules.seats_in(0)) < rules.players:
        return True
    teams = (rules.hooks.pinochle_teams(dealer, 0, {}) for dealer in range(rules.players))
    return len({tuple(each or ()) for each in teams}) > 1


def _melders(rules: Rules, bidder: int) -> list[int]:
    """The seats that may meld under a bidder. In doubt, a seat may."""
    seats = [*range(rules.players)]
    if not rules.has_hook("pinochle_bar_meld"):
        return seats
    with suppress(PinochleError):  # A rule may fail on a deal that is made up.
        seats = [x for x in seats if x == bidder or _takes_meld(rules, bidder, rules.side_of(x))]
        # A sheet knows only sides, so a deal tells of partners. No observer may hear of that deal.
        is_one_side = len(seats) > 1 and {*seats} == {*rules.sides[rules.side_of(bidder)]}
        if is_one_side and not rules.has_hook("pinochle_on_event"):
            deal = Game(rules, seed=0).deal
            deal.bidder = bidder
            seats = [x for x in seats if x == bidder or not rules.hooks.pinochle_bar_meld(deal, x)]
    return seats


def _takes_meld(rules: Rules, bidder: int, side: int) -> bool:
    """Whether a sheet objects to some meld of a side no more than if it were the bidder's."""
    sides = range(len(rules.sides))
    standing = Standing((0,) * len(sides), rules.goal.target, ledgers=rules.ledgers)
    bid = next((each.amount for each in rules.all_actions if each.verb == "bid"), None)

    def objections(holder: int, amount: int) -> set[object]:
        meld = tuple(amount if each == holder else 0 for each in sides)
        tally = tally_of(rules, bidder=bidder, bid=bid, meld=meld)
        found = rules.hooks.pinochle_check_tally(tally, standing)
        return {(each.plugin, each.code) for each in found if isinstance(each, Refusal)}

    own, values = rules.side_of(bidder), {row.value or 1 for row in rules.meld_rows.values()}
    return any(objections(side, x) <= objections(own, x) | objections(own, 0) for x in values)


def _endings(rules: Rules, last_words: set[str]) -> Iterator[Json]:
    """Each way in which a deal can end here, with the rules that can bring it about."""
    yield {"outcome": "played", "word": None, "has_trump": True, "has_meld": True, "rules": {}}
    for outcome in rules.all_outcomes:
        by_word: dict[str, list[DealEnding]] = {}
        for ending in rules.all_endings:
            if ending.outcome == outcome:
                word = ending.after if ending.after in last_words else ""
                by_word.setdefault(word or "", []).append(ending)
        for word, endings in sorted(by_word.items()):
            names = dict.fromkeys(each.plugin for each in endings)
            by_rule = {x: _asked_for([each for each in endings if each.plugin == x]) for x in names}
            yield {
                "outcome": outcome,
                "word": word or None,
                **_asked_for(endings),
                "rules": by_rule,
            }


def _asked_for(endings: list[DealEnding]) -> Json:
    """What a row may have that ended in any of these ways."""
    scored = [each for each in endings if each.outcome != "thrown_in"]
    return {
        "has_trump": any(each.has_trump is not False for each in scored),
        "has_meld": any(each.has_meld is not False for each in scored),
    }
