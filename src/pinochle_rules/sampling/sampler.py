"""Builds deals from one view: all that the seat knows as it is, and all else drawn anew."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import chain, islice, takewhile
from operator import sub
from random import Random
from typing import Any, cast

from msgspec.structs import replace

from pinochle_rules.config.plugin import module_name
from pinochle_rules.core.actions import Action, is_name, likeliest
from pinochle_rules.core.cards import Card
from pinochle_rules.core.deal import (
    Deal,
    Opening,
    begin_turn,
    copy_with_past,
    mark_finished,
    new_deal,
)
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.log import Log, PendingEvent, PhaseStart, Place, Seen, entries
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.shuffle import Shuffler
from pinochle_rules.core.tally import Standing, Verdict
from pinochle_rules.core.view import View, allies_of, name_of, shown_to
from pinochle_rules.sampling.knowledge import Knowledge
from pinochle_rules.sampling.past import with_past
from pinochle_rules.sampling.redeal import Redealer
from pinochle_rules.text.phrases import quote, series

_UNSEEN = Action("unseen")


class Sampler:
    """Works out once what a view tells, for any number of samples."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._blank = _blank_deal(view)
        self._dealer = Redealer(*_hidden(view, self._blank), Knowledge(view))

    def __reduce__(self) -> tuple[Any, ...]:
        return Sampler, (self._view,)

    def deal(self, seed: str) -> Deal:
        # Not the seed itself, or a sample with the game's seed would know the deals to come.
        key, fault = f"sample/{seed}", None
        # Of Random, only `random` gives the same numbers on every Python.
        for attempt, hidden in enumerate(self._dealer.deals(Random(key).random)):
            deal = self._filled(hidden, seed, f"{key}/{attempt}")
            if not (fault := self._difference(deal)):
                return deal
        raise self._no_sample(fault)

    def _filled(self, hidden: Mapping[Place, list[Card]], seed: str, key: str) -> Deal:
        view, rules, blank = self._view, self._view.rules, self._blank
        shuffler = Shuffler(rules.deck, rules._pile_sizes, key)
        opening = replace(blank._opening, shuffler=shuffler, resample=_Draw(self, seed))
        deal = copy_with_past(blank, opening, blank._log)
        _put(deal, hidden)
        rules.hooks.pinochle_redraw(deal, view)
        deal = copy_with_past(deal, opening, blank._log)  # What the hook did was not seen.
        for name, is_for_game in view._state.secrets.items():
            drawn = [value for kind, value in deal._state.items() if name_of(kind) == name]
            if not drawn:
                raise self._secret(*name)
            deal.set_state(drawn[0], for_game=is_for_game)
        if not deal._finished:
            try:
                begin_turn(deal)
            except Exception as error:
                deal._phase.fail(error)
        return deal

    def _difference(self, deal: Deal) -> str | None:
        """The part of the view, if any, that a plugin makes otherwise from these cards."""
        view = self._view
        if view.to_act is not None and (
            deal._legal != view.legal_actions if view.seat == view.to_act else not deal._legal
        ):
            return "legal_actions"
        if shown_to(deal, view.seat) != view.shown:
            return "shown"
        if deal.facts != view.facts:
            return "facts"
        return None if allies_of(deal, view.seat) == view.allies else "allies"

    def _secret(self, module: str, kind: str) -> PluginError:
        plugins = self._view.rules.all_plugins
        owners = [each.name for each in plugins if module_name(each.code) == module]
        plugin = owners[0] if len(owners) == 1 else None
        return PluginError(
            f"{f'Plugin {quote(plugin)}' if plugin else 'A plugin'} keeps secret state of the "
            f"class {kind}, so no sample can be made. Set a value of that class in "
            "pinochle_redraw or, if every seat could work it out, keep it with public=True, in "
            "a dataclass of plain values.",
            "secret_state",
            plugin=plugin,
            state=kind,
        )

    def _no_sample(self, fault: str | None) -> PluginError:
        names = [each.name for each in self._view.rules.plugins] or [self._view.rules.variant]
        cause = (
            f"Each that was tried changed view.{fault}. Say in pinochle_clues or pinochle_redraw "
            "what that tells of the hidden cards and state."
            if fault
            else "None fits the cards seen and the clues. Move cards with deal.move, and wrap "
            "pinochle_clues to drop any clue that the rule makes untrue."
        )
        return PluginError(
            f"No sample can be made, because of {series(map(quote, names), 'or')}. {cause}",
            "no_sample",
            plugin=names[0] if len(names) == 1 else None,
            plugins=tuple(names),
        )


class _Draw:
    """Draws one sample again, and works out its past when that is first asked for."""

    def __init__(self, sampler: Sampler, seed: str) -> None:
        self.sampler, self.seed = sampler, seed

    def __reduce__(self) -> tuple[Any, ...]:
        return _Draw, (self.sampler, self.seed)

    def __call__(self) -> Deal:
        return self.sampler.deal(self.seed)

    @cached_property
    def past(self) -> list[object]:
        view = self.sampler._view
        return [*_with_actions(with_past(view._seen, self(), f"past/{self.seed}"), view.rules)]


def log_for(deal: Deal, seat: object = ...) -> Log:
    """The log to take a seat's events from, or everyone's. A sample's own has only one seat's."""
    draw = deal._opening.resample
    if not isinstance(draw, _Draw) or seat == draw.sampler._view.seat:
        return deal._log
    whole = (*draw.past, *entries(deal._log)[len(draw.past) :])
    return reduce(lambda log, entry: (log, entry), whole, cast(Log, None))


def any_deal(view: View) -> Deal:
    """A deal to try a seat's own move on. Its hidden cards lie anywhere, so it is quick to make."""
    deal = _blank_deal(view)
    cards, sizes = _hidden(view, deal)
    top = cards.elements()
    _put(deal, {place: [*islice(top, size)] for place, size in sizes.items()})
    with suppress(PluginError):  # It may have wanted cards that fit the play.
        view.rules.hooks.pinochle_redraw(deal, view)
    return deal


def _hidden(view: View, blank: Deal) -> tuple[Counter[Card], dict[Place, int]]:
    """The cards that the seat cannot see, and the size of each place that they lie in."""
    sizes: dict[Place, int] = {x: size for x, size in enumerate(view.hand_sizes) if x != view.seat}
    for pile, seen in zip(view._piles, view.piles, strict=True):
        if seen.cards is None:
            sizes[pile] = seen.size
    taken = [each.cards for each in view.tricks]
    in_sight = chain(view.hand, blank.trick, *blank.piles.values(), *taken)
    return Counter(view.rules.deck.cards) - Counter(in_sight), sizes


def _put(deal: Deal, hidden: Mapping[Place, list[Card]]) -> None:
    hands, piles = [*deal.hands], {**deal.piles}
    for place, cards in hidden.items():
        if isinstance(place, int):
            hands[place] = deal.rules.deck.sort(cards)
        else:
            piles[place] = tuple(cards)
    deal.hands, deal.piles = tuple(hands), FrozenDict(piles)


def _blank_deal(view: View) -> Deal:
    """The deal with nothing in the hidden hands and piles."""
    rules, phase, actions = view.rules, "", 0
    log: Log = None
    for entry in _with_actions(view._seen, rules):
        log, actions = (log, entry), actions + (type(entry) is tuple)
        phase = (type(entry) is PhaseStart and entry.phase) or phase
    is_scored = len(view.sheet) >= view.deal_number
    opening = Opening(
        rules,
        Shuffler(rules.deck, rules._pile_sizes, ""),
        view.deal_number,
        view.dealer,
        tuple(map(sub, view.scores, view.sheet[-1].points)) if is_scored else view.scores,
        view.target,
        view.ledgers,
        view._state.of_game,
        earlier_events=view._earlier_events,
        earlier_actions=actions,
    )
    verdict = Verdict(view.winners, view.end_reason)
    deal = new_deal(
        opening,
        rules._host.phases[phase],
        view._state.of_deal,
        standing=Standing(view.scores, view.target, view.sheet, verdict, view.ledgers),
        to_act=view.seats_in[0] if view.to_act is None else view.to_act,
        hands=tuple((*view.hand,) if seat == view.seat else () for seat in range(rules.players)),
        piles={pile: seen.cards or () for pile, seen in zip(view._piles, view.piles, strict=True)},
        meld=view.meld,
        bidder=view.bidder,
        bid=view.bid,
        passed=view.passed,
        trump=view.trump,
        trick=tuple(each.card for each in view.trick),
        trick_seats=tuple(each.seat for each in view.trick),
        tricks=view.tricks,
        declared=view.declared,
        facts=view.facts,
        outcome=view.sheet[-1].tally.outcome if is_scored else None,
    )
    if view.to_act is None:
        mark_finished(deal)
    return copy_with_past(deal, opening, log)


def _with_actions(seen: Sequence[Seen], rules: ResolvedRules) -> Iterator[object]:
    """The entries of the log, with each action of another seat as far as its events tell."""
    verbs = {
        *chain(*(phase.verbs for phase in rules.phases)),
        *(x.verb for x in rules._host.labels),
    }
    for place, entry in enumerate(seen):
        if type(entry) is not int:
            yield entry
            continue
        turn = takewhile(lambda each: type(each) not in (int, tuple), seen[place + 1 :])
        told = (x for x in turn if type(x) is PendingEvent and x.seat == entry and x.type in verbs)
        if (note := next(told, None)) is None:
            yield entry, _UNSEEN
            continue
        name = note.name if note.name and is_name(note.name) else None
        readings = (
            (name, note.amount, note.suit, *note.cards),
            (name, *note.cards),
            (note.amount,),
            note.cards,
        )
        yield entry, likeliest(note.type, readings, lambda: rules.all_actions)
