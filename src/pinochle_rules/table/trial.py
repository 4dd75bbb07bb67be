"""Tries rules on one deal, with the table's own rules and without them. Nothing is kept."""

from msgspec.structs import asdict

from pinochle_rules import PinochleError, Rules, ScoreSheet
from pinochle_rules.table import messages
from pinochle_rules.table.messages import Json
from pinochle_rules.table.rulebook import Rulebook


def tried(book: Rulebook, trial: messages.Trial) -> Json:
    rules, entry = book.read(trial.rules), asdict(trial.deal)
    plain = book.read({key: each for key, each in rules.to_dict().items() if key != "rule"})
    return {
        "with": _scored(rules, entry, trial.scores),
        "without": _scored(plain, _known_to(plain, entry), trial.scores),
    }


def _known_to(rules: Rules, entry: Json) -> Json:
    """The deal, less what only the own rules could be told of it."""
    names = [each.name for each in rules.all_plugins]
    facts = entry["facts"] or {}
    return entry | {
        "declared": [word for word in entry["declared"] if word in rules.all_declarations],
        "facts": {name: facts[name] for name in facts if name in rules.all_facts},
        "ended_by": entry["ended_by"] if entry["ended_by"] in names else None,
    }


def _scored(rules: Rules, entry: Json, scores: list[int] | None) -> Json:
    # After a renege, say, one set of rules counts the cards and the other does not.
    facts = entry["facts"] or {}
    if any(fact.stops_count and name in facts for name, fact in rules.all_facts.items()):
        entry = entry | {"counters": None, "tricks": None, "buried": 0}
    try:
        sheet = ScoreSheet(rules, scores=scores)
        row = sheet.add(**entry)
    except PinochleError as error:
        return {"refusal": messages.told(error)}
    return {
        "row": row.to_dict(),
        "ledgers": sheet.ledgers,
        "winners": sheet.winners,
        "end_reason": sheet.end_reason,
        "final_payments": sheet.final_payments,
    }


def samples(rules: Rules) -> Json:
    """Likely deals to start from: one in which the bid is `made`, and one in which it is `set`."""
    return {"made": _sample(rules, percent=60), "set": _sample(rules, percent=30)}


def _sample(rules: Rules, percent: int) -> Json:
    """The first player bids, and that side takes `percent` of the counters."""
    dealer, scale, total = rules.players - 1, rules.scale, rules.all_counters("H")
    bidder, *rest = rules.seats_in(dealer)
    own = rules.side_of(bidder)
    others = sorted({*map(rules.side_of, rest)} - {own})
    bids = [x.amount for x in rules.all_actions if x.verb == "bid" and x.amount is not None]
    meld, counters = [0] * len(rules.sides), [0] * len(rules.sides)

    def part(whole: int, hundredths: int) -> int:
        return whole * hundredths // (100 * scale) * scale

    usual = max([total, *bids[:1]])
    for side in others:
        meld[side] = part(usual, 40)
        counters[side] = part(total, (100 - percent) // len(others))
    meld[own], counters[own] = part(usual, 60), total - sum(counters)
    deal: Json = {"dealer": dealer, "trump": "H", "meld": meld, "counters": counters, "buried": 0}
    if bids:
        in_reach = max((bid for bid in bids if bid <= meld[own] + total), default=bids[0])
        deal |= {"bidder": bidder, "bid": bids[0] if percent > 50 else in_reach}
    # Some tables need a seat named, such as a called partner's, and at some only the bidder melds.
    seats = {name: rest[0] for name, fact in rules.all_facts.items() if fact.kind == "seat"}
    own_meld = [each if side == own else 0 for side, each in enumerate(meld)]
    tries = [
        deal | {"facts": facts, "meld": shown}
        for shown in (meld, own_meld)
        for facts in ({}, seats)
    ]
    return next((each for each in tries if "row" in _scored(rules, each, None)), deal)
