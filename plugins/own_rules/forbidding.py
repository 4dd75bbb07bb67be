"""The effect that bars an action. A rule that would leave a player no move gives way.

A word that is on offer does not count as a move, so nobody is forced to concede.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from operator import is_
from typing import NamedTuple

from msgspec.structs import astuple

from pinochle_rules import (
    Action,
    Deal,
    NotationError,
    Rules,
    Standing,
    Tally,
    hookimpl,
    only,
)
from pinochle_rules.plugins.own_rules import clues, moments
from pinochle_rules.plugins.own_rules.mistakes import MOST_PER_TURN, Mistake
from pinochle_rules.plugins.own_rules.moments import Moment, Place
from pinochle_rules.plugins.own_rules.names import IN_THE_DEAL, NAMES, OF_AN_ACTION, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.reading import names_in, size_of
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfSeat
from pinochle_rules.plugins.own_rules.terms import Terms, value_if_known
from pinochle_rules.words import suggest

_Barred = Mapping[str, frozenset[Action]]
"""The moves that each rule bars, by the rule's name."""
_OF_THE_ACTION = {name for name, each in NAMES.items() if each.topic in OF_AN_ACTION}


class _Turn(NamedTuple):
    """A rule is asked about one action at a time, but its answer goes by all actions and rules."""

    deal: Deal | None
    barred: _Barred
    is_trial: bool = False
    """Whether other plugins are being asked what they would leave beside these bars."""


_latest = ContextVar("latest", default=_Turn(None, {}))  # noqa: B039 (it is never changed)


class Forbid(OwnRule):
    effect, more_keys, part = "forbid", ("at",), "play"
    knows = IN_THE_DEAL | OF_AN_ACTION
    action: Action
    """A verb alone stands for all its actions. It is set once the table's words are known."""
    forbidding: list["Forbid"]
    """Each such rule at the table, in the file's order."""
    has_other_bars: bool
    """Whether any plugin forbids actions too."""
    words: set[Action]
    """The table's calls."""

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._verb = _read(options.forbid or "", words=1).verb
        self._at = options.at and moments.as_meant(options.at)
        if self._at is None and "first_lead" in self.when.names_that_must_hold():
            self._at = "first_lead"
        self._of_action = [x for x in self.when.musts() if names_in(x) & _OF_THE_ACTION]
        is_first_lead = self._at == "first_lead"
        phase = "" if is_first_lead else self._at or ""

        @hookimpl
        @only(verb=self._verb, phase=phase, first_lead=is_first_lead)
        def pinochle_forbid(action: Action, deal: Deal) -> str | None:
            turn = _latest.get()
            barred = turn.barred if turn.deal is deal else _barred(self.forbidding, deal)
            return self.says if name in barred and action in barred[name] else None

        self.pinochle_forbid = pinochle_forbid
        if self._verb in ("bid", "pass", "trump", "play") or self.reads(Topic.HELD, Topic.HAND):
            self.clues = hookimpl(specname="pinochle_clues")(
                lambda view: clues.of_forbid(self, view)
            )

    def is_of_a_seat(self) -> bool:
        return True

    def is_asked_in(self, phase: str | None, is_first_lead: bool) -> bool:
        return is_first_lead if self._at == "first_lead" else self._at in (None, phase)

    def is_about(self, action: Action) -> bool:
        return self.action in (action, action.verb)

    def prepare(self, rules: Rules, moment: Moment) -> None:
        """Little of a condition need be tried for each action of each turn, so it is split up."""
        super().prepare(rules, moment)
        self.forbidding = [each.code for each in rules.plugins if isinstance(each.code, Forbid)]
        self._refuse_if_too_much(rules)
        terms, parts = Terms(self.when, rules, moment), self.when.musts()
        self.holds_this_turn = terms.all_of([x for x in parts if x not in self._of_action])
        self._holds_for_action = terms.all_of(self._of_action)
        answers = {
            action: value_if_known(self._holds_for_action, action=action)
            for action in filter(self.is_about, rules.all_actions)
        }
        self._always = frozenset(action for action in answers if answers[action])
        self._perhaps = frozenset(action for action in answers if answers[action] is None)
        self.has_other_bars = bool(clues.plugins_with(rules, "pinochle_forbid"))
        self.words = {Action(call.action) for call in rules.all_calls}

    def _refuse_if_too_much(self, rules: Rules) -> None:
        counts = Counter(action.verb for action in rules.all_actions)
        if sum(counts[x._verb] * size_of(*x._of_action) for x in self.forbidding) > MOST_PER_TURN:
            mend = "Shorten the rules that forbid, or lower auction.maximum."
            raise Mistake("when", f"is, with the others, too much to try on each action. {mend}")

    def bars(self, actions: Sequence[Action], seat: OfSeat) -> frozenset[Action]:
        """What it bars in a turn for which the rest of its condition holds."""
        barred = []
        for action in self._perhaps.intersection(actions):
            seat.action = action
            if self._holds_for_action(seat):
                barred.append(action)
        return self._always.intersection(actions).union(barred)

    def moment(self, rules: Rules) -> Moment:
        if self._at:
            moments.need_moment(rules, self._at, self.effect)
        self.action = _read(rules.words.read(self.options.forbid or ""))
        verbs = [each.verb for each in rules.all_actions]
        if self._verb not in (*verbs, *moments.USUAL_VERBS):
            hint = suggest(self._verb, verbs)
            raise Mistake("forbid", f'is "{self._verb}", which this table has no verb for. {hint}')
        alike = [each for each in rules.all_actions if each.verb == self._verb]
        parts = {
            Topic.AMOUNT: any(each.amount is not None for each in alike),
            Topic.CARD: any(each.card for each in alike),
            Topic.SUIT: any(each.card or each.suit for each in alike),
        }
        known = [topic for topic, is_there in parts.items() if is_there or not alike]
        return moments.in_the_deal(rules, self._last_place(rules), *known)

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if not any(map(self.is_about, rules.all_actions)):
            yield "forbid", "is never on offer at this table, so the rule never applies. Check it."
        elif self._at and not self._may_come_at(rules, moments.of_turn(rules, self._at)):
            yield "at", f"is no time to {self._verb} here, so the rule never applies. Take it out."

    def _may_come_at(self, rules: Rules, at: Place | None) -> bool:
        return at is not None and any(x is None or x[0] == at[0] for x in self._places(rules))

    def _places(self, rules: Rules) -> list[Place | None]:
        """Wherever its verb may be on offer. None is a place that is not known."""
        phases = [phase.name for phase in rules.phases if self._verb in phase.verbs]
        calls = [call for call in rules.all_calls if Action(call.action).verb == self._verb]
        places = [moments.of_turn(rules, name) for name in phases]
        return [*places, *(moments.of_call(rules, call) for call in calls)] or [None]

    def _last_place(self, rules: Rules) -> Place | None:
        if self._at:
            return moments.of_turn(rules, self._at)
        places = self._places(rules)
        return None if None in places else max(filter(None, places))

    @hookimpl
    def pinochle_check_tally(
        self, tally: Tally, standing: Standing | None, rules: Rules
    ) -> str | None:
        if standing and clues.shows_barred(self, rules, standing, tally):
            return self.says
        return None


def _read(text: str, words: int | None = None) -> Action:
    try:
        return Action(*text.split()[:words])
    except NotationError as error:
        raise Mistake("forbid", f": {error}") from None


def _barred(forbidding: list[Forbid], deal: Deal) -> _Barred:
    turn = _latest.get()
    if turn.is_trial or (turn.deal and all(map(is_, astuple(turn.deal), astuple(deal)))):
        return turn.barred
    seat, phase, is_lead = OfSeat(deal, deal.to_act), deal.phase, deal.is_first_lead
    holding = [x for x in forbidding if x.is_asked_in(phase, is_lead) and x.holds_this_turn(seat)]
    barred: _Barred = {}
    if holding:
        try:
            barred = _work_out(holding, seat, deal)
        finally:
            _latest.set(turn)
    _latest.set(_Turn(deal, barred))  # A hook is given a copy, which nothing changes.
    return barred


def _work_out(holding: list[Forbid], seat: OfSeat, deal: Deal) -> _Barred:
    """Each rule in the file's order holds if, beside those before it, it leaves a move.

    A move is an action of the phase. A word on offer is none, or a player might have to concede.
    """
    barred: _Barred = {}
    _latest.set(_Turn(None, barred, is_trial=True))
    offered, verbs = deal.offered(), deal.rules.phases[deal.phase].verbs
    for rule in holding:
        with_it = {**barred, rule.name: rule.bars(offered, seat)}
        every = frozenset().union(*with_it.values())
        moves = (x for x in offered if x.verb in verbs and x not in every and x not in rule.words)
        if rule.has_other_bars:
            _latest.set(_Turn(None, with_it, is_trial=True))
            moves = (move for move in moves if not deal.rules.hooks.pinochle_forbid(move, deal))
        if rule.action.verb not in verbs or any(moves):
            barred = with_it
    return barred
