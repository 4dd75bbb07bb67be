"""Where in a deal a rule is asked, and what is known by then."""

from typing import NamedTuple, TypeAlias

from pinochle_rules import PlayerCall, Rules
from pinochle_rules.plugins.own_rules.mistakes import Mistake
from pinochle_rules.plugins.own_rules.names import OF_A_SEAT, Topic
from pinochle_rules.words import suggest

Place: TypeAlias = tuple[int, int]
"""The position of a phase, and one of the points in it."""
START, FIRST_LEAD, TURN, END = range(4)
# A table may lack one of these. A rule that names it then gets a warning, and no error.
VERBS_OF_PHASES = ("bid", "pass", "trump", "give", "bury", "play", "draw", "meld")
USUAL_VERBS = (*VERBS_OF_PHASES, "concede")
_USUAL = ("auction", "trump", "meld", "first_lead", "tricks")


class Moment(NamedTuple):
    """What a rule knows where it is asked."""

    known: frozenset[Topic]
    of_others: frozenset[Topic]
    """What it knows of other sides."""
    place: Place | None = None
    """None if the deal is over, or the moment never comes at this table."""


def in_the_deal(rules: Rules, place: Place | None, *more: Topic) -> Moment:
    """What a table never has, such as a bid, is known from the start to be nothing."""
    begins = {
        Topic.TABLE: None,
        Topic.BID: with_verb(rules, "bid", TURN),
        Topic.TRUMP: with_verb(rules, "trump", END),
        Topic.MELD: of_phase(rules, "meld", END) or with_verb(rules, "meld", TURN),
        Topic.PLAY: with_verb(rules, "play", TURN),
    }
    public = frozenset(topic for topic, start in begins.items() if not is_before(place, start))
    return Moment(public.union(OF_A_SEAT, more), public, place)


def is_before(one: Place | None, other: Place | None) -> bool:
    return one is not None and other is not None and one < other


def of_phase(rules: Rules, name: str | None, point: int) -> Place | None:
    places = ((number, point) for number, phase in enumerate(rules.phases) if phase.name == name)
    return next(places, None)


def with_verb(rules: Rules, verb: str, point: int) -> Place | None:
    return of_phase(rules, next((x.name for x in rules.phases if verb in x.verbs), None), point)


def of_turn(rules: Rules, at: str | None) -> Place | None:
    if at == "first_lead":
        return with_verb(rules, "play", FIRST_LEAD)
    return of_phase(rules, at, TURN)


def of_call(rules: Rules, call: PlayerCall) -> Place | None:
    """Seats that are asked in turn are asked in a phase that has the call's verb."""
    return with_verb(rules, call.action.split()[0], TURN) or of_turn(rules, call.at)


def of_ending(rules: Rules, at: str) -> Place | None:
    if at.startswith("before "):
        return of_phase(rules, at.removeprefix("before "), START)
    if at in ("first_lead", "trick"):
        return with_verb(rules, "play", START if at == "first_lead" else END)
    return of_phase(rules, at, END) or (with_verb(rules, at, END) if at == "meld" else None)


def as_meant(at: str) -> str:
    """A moment as declarations write it, from a name such as `after_the_meld`."""
    at = at.replace("_the_", "_").removeprefix("after_")
    if at in ("before_first_lead", "before_play"):
        return "first_lead"
    return at.replace("before_", "before ", 1) if at.startswith("before_") else at


def need_moment(rules: Rules, at: str, effect: str) -> None:
    phases = [phase.name for phase in rules.phases]
    turns = [phase.name for phase in rules.phases if phase.verbs]
    before = [f"before {name}" for name in (*phases, *_USUAL) if name != "first_lead"]
    known = {
        "forbid": [*turns, *(name for name in _USUAL if name != "meld")],
        "offer": [*turns, *_USUAL, *before],
        "end": [*phases, *_USUAL, "trick", *before],
    }[effect]
    if at not in known:
        raise Mistake("at", f'is "{at}", which is no moment to {effect} at. {suggest(at, known)}')
