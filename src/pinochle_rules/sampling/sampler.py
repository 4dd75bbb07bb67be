"""Builds deals from one view: all that the seat knows as it is, and all else drawn anew."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pinochle_rules.core.cards import Card
from pinochle_rules.core.deal import Deal, begin_turn, copy_with_past
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.log import Log, Place, entries, log_of
from pinochle_rules.core.shuffle import Shuffler
from pinochle_rules.core.sight import allies_of, name_of, shown_to
from pinochle_rules.core.text.phrases import quote, series
from pinochle_rules.rules.plugin import module_name
from pinochle_rules.sampling.blank import blank_deal, hidden_from, put_cards, with_actions
from pinochle_rules.sampling.knowledge import Knowledge
from pinochle_rules.sampling.past import with_past
from pinochle_rules.sampling.redeal import Redealer

if TYPE_CHECKING:
    from pinochle_rules.game.game import View


class Sampler:
    """Works out once what a view tells, for any number of samples."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._blank = blank_deal(view)
        self._dealer = Redealer(*hidden_from(view, self._blank), Knowledge(view))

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
        shuffler = Shuffler(rules, key)
        opening = replace(blank._opening, shuffler=shuffler, sample=_Draw(self, seed))
        deal = copy_with_past(blank, opening, blank._log)
        put_cards(deal, hidden)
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
        """The name of any field of the view that would be different with these hidden cards."""
        view = self._view
        if view.to_act is not None:
            is_own_turn = view.seat == view.to_act
            if not deal._legal or (is_own_turn and deal._legal != view.legal_actions):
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
        who = f"Plugin {quote(plugin)}" if plugin else "A plugin"
        return PluginError(
            f"{who} keeps secret state of the "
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

    def draw(self) -> Deal:
        return self.sampler.deal(self.seed)

    def log_for(self, deal: Deal, seat: object) -> Log:
        if seat == self.sampler._view.seat:
            return deal._log
        since_sampled = entries(deal._log)[len(self._past) :]
        return log_of([*self._past, *since_sampled])

    @cached_property
    def _past(self) -> list[object]:
        view = self.sampler._view
        return [*with_actions(with_past(view._seen, self.draw(), f"past/{self.seed}"), view.rules)]
