"""The rules of a table as the engine knows them: already loaded, and only to be asked.

These are interfaces. `pinochle_rules.Rules` and `core/host/` implement them, and document each
member, so that the engine imports neither.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Deck
from pinochle_rules.core.errors import PluginError, RulesError
from pinochle_rules.core.log import Pile
from pinochle_rules.core.phases import LoadedPhase, Phase, Phases
from pinochle_rules.core.tally import Fact, Goal, Ledger

if TYPE_CHECKING:
    from pinochle_rules.core.deal import Deal
    from pinochle_rules.core.hookspecs import Hooks

ActionFilter: TypeAlias = Callable[[tuple[Action, ...], "Deal"], tuple[Action, ...]]
"""Takes a phase's actions, adds what plugins offer, and takes out what they forbid."""


class Host(Protocol):
    """What the referee needs of the plugins, besides their hooks."""

    phases: Mapping[str, LoadedPhase]
    action_filter: ActionFilter | None
    perform: Callable[[Action, "Deal"], object] | None
    """Asks the hooks that come before the phase, and says if they left it nothing to do."""
    implemented: frozenset[str]
    """The hooks that some plugin implements. A call of any other can be spared."""

    @property
    def labels(self) -> Mapping[Action, str | None]: ...
    def label(self, phase: Phase, action: Action) -> str: ...
    def narrowed_by(self, deal: "Deal", action: Action) -> str | None: ...
    def not_performed(self, deal: "Deal", action: Action) -> PluginError: ...
    def no_legal_action(self, deal: "Deal") -> PluginError: ...


class ResolvedRules(Protocol):
    """The part of a `Rules` that the layers below it use."""

    name: str
    variant: str
    plugins: tuple[Any, ...]
    all_plugins: tuple[Any, ...]
    options: Mapping[str, Any]
    hooks: "Hooks"
    players: int
    sides: tuple[tuple[int, ...], ...]
    deck: Deck
    hand_size: int
    set_aside: Mapping[Pile, int]
    goal: Goal
    phases: Phases
    ledgers: Mapping[str, Ledger]
    words: Any
    _pile_sizes: tuple[int, ...]
    _meld_table_owner: str

    @property
    def all_facts(self) -> Mapping[str, Fact]: ...
    @property
    def _host(self) -> Host: ...
    @property
    def all_actions(self) -> tuple[Action, ...]: ...
    def error(self, words: str, key: str, *others: str, code: str = ...) -> RulesError: ...
    def hooks_of(self, plugin: str) -> tuple[str, ...]: ...
    def traced(
        self, listener: Callable[[Any], object], *, hooks: Any = None
    ) -> "ResolvedRules": ...
    def has_hook(self, hook: str) -> bool: ...
    def side_of(self, seat: int) -> int: ...
    def seats_in(self, dealer: int) -> tuple[int, ...]: ...
    def card_points(self, trump: str | None = None) -> Mapping[Card, int]: ...
    def to_dict(self) -> dict[str, Any]: ...
