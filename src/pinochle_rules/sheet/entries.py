"""Reads what a score keeper enters, and refuses what cannot be."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal, TypeAlias, TypedDict, cast

from msgspec import Struct, structs

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.errors import IllegalAction, Refusal
from pinochle_rules.core.facts import MOST, read_facts
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.starting import by_side, is_text, listed
from pinochle_rules.core.tally import Outcome, Standing, Tally
from pinochle_rules.core.text.name_spelling import speller
from pinochle_rules.core.text.phrases import quote, suggest
from pinochle_rules.core.text.sentences import code_of
from pinochle_rules.fileio.value_spelling import as_meant
from pinochle_rules.rules.rules import Rules
from pinochle_rules.sheet.endings import may_end_a_deal, objections, possible_owners

Source: TypeAlias = Literal["entered", "typed", "saved"]
"""Where a row comes from: a call, a file that gives no scores for it, or a file that does."""


class DealEntry(TypedDict, total=False):
    """The arguments of `ScoreSheet.add`."""

    bidder: int | None
    bid: int | None
    meld: Iterable[int] | None
    counters: Iterable[int] | None
    tricks: Iterable[int] | None
    buried: int
    trump: str | None
    declared: Iterable[str]
    outcome: Outcome
    dealer: int | None
    melds: Iterable[Iterable[str]] | None
    facts: Mapping[str, Any] | None
    ended_by: str | None


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """The arguments of `ScoreSheet.adjust`."""

    side: int
    points: int
    reason: str


def read_entry(
    rules: Rules,
    given: Mapping[str, Any],
    dealers: Sequence[int],
    standing: Standing,
    source: Source = "entered",
) -> Tally | Change:
    """The arguments of either `add` or `adjust`. `dealers` are those who may be due to deal."""
    if given.keys().isdisjoint(Change.__struct_fields__):
        tally = _read_tally(rules, cast(DealEntry, given), dealers)
        _refuse_impossible(rules, as_scored(rules, tally, dealers[0], standing), standing, source)
        return tally
    if given.keys() != set(Change.__struct_fields__):
        raise TypeError("an adjustment takes side, points and reason, and nothing else")
    return read_change(rules, **given)


def arguments(entry: Tally | Change) -> dict[str, Any]:
    """What `read_entry` reads as this entry."""
    if isinstance(entry, Change):
        return structs.asdict(entry)
    given = {name: getattr(entry, name) for name in DealEntry.__annotations__}
    for name in ("dealer", "melds", "facts", "ended_by"):
        if given[name] in (None, (), {}):
            del given[name]
    return given if entry.tricks_counted else given | {"tricks": None}


def _read_tally(rules: Rules, given: DealEntry, dealers: Sequence[int]) -> Tally:
    for name in given:
        if name not in (known := DealEntry.__annotations__):
            raise TypeError(f"a deal has no {quote(name)}. {suggest(name, known)}")
    bidder, bid = as_int(given.get("bidder")), given.get("bid")
    outcome = as_meant(given.get("outcome", "played"), Outcome)
    if outcome not in (outcomes := rules.all_outcomes):
        raise _impossible(f"there is no outcome {quote(outcome)}. {suggest(outcome, outcomes)}")
    trump, tricks = given.get("trump"), given.get("tricks")
    facts = _facts(rules, given.get("facts"))
    if isinstance(trump, str) and trump.lower() == "none":
        if "no_trump" not in rules.all_facts:
            raise _impossible("trump must be a suit, unless auction.no_trump is true. Give one")
        trump, facts = None, _facts(rules, {**facts, "no_trump": True})
    counters = _by_side(rules, "counters", given.get("counters"))
    took = [min(points, 1) for points in counters] if tricks is None else tricks
    dealer, melds = as_int(given.get("dealer")), _melds(rules, given.get("melds"))
    seats_in = rules.seats_in(dealers[0] if dealer is None else dealer)
    if dealer is None and len(seats_in) < rules.players:
        if len(dealers) > 1:
            raise dealer_needed()
        dealer = dealers[0]  # Kept, so that who sat out does not change with earlier rows.
    meld = given.get("meld")
    if meld is None and melds:
        meld = [sum(rules.meld_rows[name].value for name in names) for names in melds]
    tally = Tally(
        outcome=outcome,
        bidder=bidder,
        bidding_side=None if bidder is None else rules.side_of(bidder),
        bid=None if bid is None else _count("bid", bid),
        trump=None if trump is None else Suit(rules.words.read(trump)),
        meld=_by_side(rules, "meld", meld),
        counters=counters,
        tricks=_by_side(rules, "tricks", took),
        tricks_counted=tricks is not None,
        buried=_count("buried", given.get("buried", 0)),
        declared=_declared(rules, given.get("declared", ())),
        facts=facts,
        dealer=dealer,
        melds=melds,
        ended_by=_ended_by(rules, given.get("ended_by"), outcome),
    )
    _refuse_play_by_those_out(rules, tally, seats_in)
    for side, names in enumerate(melds):
        if names and not tally.meld[side]:
            raise _impossible(
                f"side {side} has melds by name, and a meld of 0. Give what they score"
            )
    return tally


def _refuse_impossible(rules: Rules, tally: Tally, standing: Standing, source: Source) -> None:
    """Earlier releases took some rows that are refused today. Those must open, to be corrected."""

    def against(row: Tally) -> list[Refusal]:
        found = objections(rules, row, standing)
        if source != "entered":
            found = [each for each in found if each.code != "too_much_meld"]
        if source == "saved":
            found = [x for x in found if not (code_of(x.reason) or "").startswith("ending_")]
        return found

    found = against(tally)
    if found and (source != "saved" or against(tally.replace(ended_by=None))):
        error = found[0].error("score that deal")
        error.args = (rules.words.say(str(error)),)
        raise error


def dealer_needed() -> IllegalAction:
    reason = "the score depends on who dealt, and the row before does not tell. Give the dealer"
    return Refusal("dealer_needed", reason).error("score that deal")


def as_scored(rules: Rules, entry: Tally, next_dealer: int, standing: Standing) -> Tally:
    """An entry with its dealer, each side's melds and its ending's owner, as a game's tally has."""
    dealer = next_dealer if entry.dealer is None else entry.dealer
    tally = entry.replace(dealer=dealer, melds=entry.melds or ((),) * len(rules.sides))
    return tally.replace(ended_by=possible_owners(rules, tally, standing)[0])


def _ended_by(rules: Rules, given: object, outcome: str) -> str | None:
    if given is None:
        return None
    if outcome == "played":
        raise _impossible("a deal that is played out was ended by no rule. Give its outcome too")
    owners = [each.plugin for each in rules.all_endings if each.outcome == outcome]
    owners += [each.name for each in rules.all_plugins if may_end_a_deal(rules, each.name)]
    name = speller(owners)(given) if isinstance(given, str) else given
    if name not in owners:
        words = f"no rule {quote(given)} can end a deal as {quote(outcome)} here."
        raise _impossible(f"{words} {suggest(given, owners)}")
    return str(name)


def _refuse_play_by_those_out(rules: Rules, tally: Tally, seats_in: tuple[int, ...]) -> None:
    def refusal(seat: int, mend: str) -> IllegalAction:
        reason = f"seat {seat} sits out when seat {tally.dealer} deals. {mend}, or another dealer"
        return Refusal("sat_out", reason, seat=seat, dealer=tally.dealer).error("score that deal")

    if tally.bidder is not None and tally.bidder not in seats_in:
        raise refusal(tally.bidder, "Give another bidder")
    for side, seats in enumerate(rules.sides):
        if any(seat in seats_in for seat in seats):
            continue
        for what in ("melds", "meld", "counters", "tricks"):
            figures = getattr(tally, what)
            if figures and figures[side]:
                raise refusal(seats[0], f"Give it no {what}")


def _facts(rules: Rules, facts: object) -> Mapping[str, Any]:
    if isinstance(facts, Mapping):
        spell = speller(rules.all_facts)
        facts = {name if spell(name) in facts else spell(name): x for name, x in facts.items()}
    try:
        return read_facts(rules, {} if facts is None else facts)
    except ValueError as error:
        raise Refusal("bad_fact", str(error)).error("score that deal") from None


def _melds(rules: Rules, melds: object) -> tuple[tuple[str, ...], ...]:
    if melds is None:
        return ()
    lists, count = [*map(listed, listed(melds) or ())], len(rules.sides)
    if len(lists) != count or not all(x is not None and all(map(is_text, x)) for x in lists):
        example = [["run"], *[[]] * (count - 1)]
        raise _impossible(f"melds must be a list of names for each side, as in {example}")
    spell, known = speller(rules.meld_rows), rules.meld_rows
    read = tuple(tuple(spell(rules.words.read(name)) for name in x or ()) for x in lists)
    for name in chain(*read):
        if name not in known:
            hint = suggest(name, [rules.words.get(each, each) for each in known])
            reason = f"this table has no meld {quote(name)}. {hint}"
            raise Refusal("unknown_meld", reason, name=name).error("score that deal")
    return read if any(read) else ()


def read_change(rules: Rules, side: int, points: int, reason: str) -> Change:
    side, points = as_int(side), as_int(points)
    if type(side) is not int or not 0 <= side < len(rules.sides):
        words = f"a side is a number from 0 to {len(rules.sides) - 1}, not {quote(side)}"
    elif type(points) is not int or abs(points) > MOST:
        words = f"points is a whole number within {MOST:,} of 0, not {quote(points)}"
    elif not is_text(reason) or not reason.strip():
        words = 'it needs a reason in words, such as "renege"'
    else:
        return Change(side, points, str(reason))
    raise Refusal("bad_row", words).error("adjust the score")


def _declared(rules: Rules, declared: object) -> tuple[str, ...]:
    words = listed(declared)
    if words is None or not all(map(is_text, words)):
        raise _impossible('declared must be a list of words, as in ["moon"]')
    known = rules.all_declarations
    words = tuple(map(speller(known), words))
    for word in words:
        if word not in known:
            reason = f"no house rule here declares {quote(word)}. {_in_its_place(rules, word)}"
            raise Refusal("unknown_declaration", reason, word=word).error("score that deal")
    return words


def _in_its_place(rules: Rules, word: str) -> str:
    """What to give for a word that is not declared, which may be the action of a call."""
    for call in rules.all_calls:
        if call.action == word and call.word(0) != call.word(1):
            return f"Add the seat that said it, as in {quote(call.word(0))}."
        if call.action == word and call.ends and not call.word(0):
            return f'Give the outcome "{call.ends}" in its place.'
    return suggest(word, rules.all_declarations)


def _by_side(rules: Rules, what: str, values: Iterable[int] | None) -> tuple[int, ...]:
    if values is None:
        return (0,) * len(rules.sides)
    return tuple(_count(what, each) for each in by_side(rules, what, values, IllegalAction))


def _count(what: str, value: int) -> int:
    if type(value := as_int(value)) is not int or not 0 <= value <= MOST:
        raise _impossible(f"{what} takes whole numbers from 0 to {MOST:,}, not {quote(value)}")
    return value


def _impossible(reason: str) -> IllegalAction:
    return Refusal("bad_row", reason).error("score that deal")
