"""The effect that bars an action. A rule that would leave a player no move gives way."""

from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from copy import copy

from pinochle_rules import (
    Action,
    Clue,
    Deal,
    NotationError,
    Rules,
    Standing,
    Tally,
    View,
    hookimpl,
    only,
)
from pinochle_rules.plugins.own_rules import clues, moments
from pinochle_rules.plugins.own_rules.mistakes import Mistake
from pinochle_rules.plugins.own_rules.moments import Moment, Place
from pinochle_rules.plugins.own_rules.names import IN_THE_DEAL, OF_AN_ACTION, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfSeat
from pinochle_rules.words import suggest

_Barred = Mapping[str, frozenset[Action]]
"""The moves that each rule bars, by the rule's name."""
_USUAL_VERBS = ("bid", "pass", "trump", "give", "bury", "play", "draw", "meld", "concede")
# A rule is asked about each action by itself, and the answer goes by all of them and all rules.
_last_turn: ContextVar[tuple[Deal, _Barred] | None] = ContextVar("last_turn", default=None)
_being_tried: ContextVar[_Barred | None] = ContextVar("being_tried", default=None)


class Forbid(OwnRule):
    effect, more_keys, part = "forbid", ("at",), "play"
    knows = IN_THE_DEAL | OF_AN_ACTION
    action: Action
    """A verb alone stands for all its actions. Like the condition, it is set by the check."""

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._verb = _read(options.forbid or "", words=1).verb
        self._at = options.at and moments.as_meant(options.at)
        if self._at is None and "first_lead" in self.when.names_that_must_hold():
            self._at = "first_lead"
        self._goes_by_action = self.reads(*OF_AN_ACTION)
        is_first_lead = self._at == "first_lead"
        phase = "" if is_first_lead else self._at or ""

        @hookimpl
        @only(verb=self._verb, phase=phase, first_lead=is_first_lead)
        def pinochle_forbid(action: Action, deal: Deal) -> str | None:
            return self.says if action in _barred(deal).get(name, ()) else None

        self.pinochle_forbid = pinochle_forbid
        if self._verb in ("bid", "pass", "trump", "play") or self.reads(Topic.HELD, Topic.HAND):
            self.clues = hookimpl(specname="pinochle_clues")(lambda view: self._clues(view))

    def is_of_a_seat(self) -> bool:
        return True

    def concerns(self, action: Action, phase: str | None, is_first_lead: bool) -> bool:
        is_now = is_first_lead if self._at == "first_lead" else self._at in (None, phase)
        return is_now and self.action in (action, action.verb)

    def bars(self, actions: tuple[Action, ...], deal: Deal) -> frozenset[Action]:
        phase, is_first_lead, seat = deal.phase, deal.is_first_lead, OfSeat(deal, deal.to_act)
        asked = [each for each in actions if self.concerns(each, phase, is_first_lead)]
        if not self._goes_by_action:
            return frozenset(asked if asked and self.holds(seat) else ())
        barred = []
        for seat.action in asked:
            if self.holds(seat):
                barred.append(seat.action)
        return frozenset(barred)

    def moment(self, rules: Rules) -> Moment:
        if self._at:
            moments.need_moment(rules, self._at, self.effect)
        self.action = _read(rules.words.read(self.options.forbid or ""))
        verbs = [each.verb for each in rules.all_actions]
        if self._verb not in (*verbs, *_USUAL_VERBS):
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
        if not any(self.action in (each, each.verb) for each in rules.all_actions):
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

    def _clues(self, view: View) -> list[Clue]:
        return clues.of_forbid(self, forbidding_rules(view.rules), view)

    @hookimpl
    def pinochle_check_tally(
        self, tally: Tally, standing: Standing | None, rules: Rules
    ) -> str | None:
        if standing and clues.shows_barred(self, forbidding_rules(rules), rules, standing, tally):
            return self.says
        return None


def _read(text: str, words: int | None = None) -> Action:
    try:
        return Action(*text.split()[:words])
    except NotationError as error:
        raise Mistake("forbid", f": {error}") from None


def forbidding_rules(rules: Rules) -> list[Forbid]:
    return [each.code for each in rules.plugins if isinstance(each.code, Forbid)]


def _barred(deal: Deal) -> _Barred:
    if (tried := _being_tried.get()) is not None:
        return tried
    last = _last_turn.get()
    if last is None or last[0].rules is not deal.rules or last[0] != deal:
        last = copy(deal), _work_out(deal)
        _last_turn.set(last)
    return last[1]


def _work_out(deal: Deal) -> _Barred:
    """Each rule in the file's order holds if, beside those before it, it leaves a move.

    A move is an action of the phase. A word on offer is none, or a player might have to concede.
    """
    offered, verbs = deal.offered(), deal.rules.phases[deal.phase].verbs
    moves = [action for action in offered if action.verb in verbs]
    barred: _Barred = {}
    for rule in forbidding_rules(deal.rules):
        if own := rule.bars(offered, deal):
            with_it = {**barred, rule.name: own}
            if own.isdisjoint(moves) or _leaves_a_move(with_it, moves, deal):
                barred = with_it
    return barred


def _leaves_a_move(barred: _Barred, moves: list[Action], deal: Deal) -> bool:
    every = frozenset().union(*barred.values())
    token = _being_tried.set(barred)
    try:
        forbid = deal.rules.hooks.pinochle_forbid
        return any(not forbid(move, deal) for move in moves if move not in every)
    finally:
        _being_tried.reset(token)
