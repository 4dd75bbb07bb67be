"""A phase of a deal, and the list of them that makes a variant."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NoReturn, TypeVar, overload

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.errors import Refusal, plugin_failure
from pinochle_rules.core.text.phrases import quote, suggest
from pinochle_rules.core.text.sentences import Sentence

if TYPE_CHECKING:
    from pinochle_rules.core.deal import Deal
    from pinochle_rules.rules.rules import Rules

P = TypeVar("P", bound="Phase")


class Phase:
    """One part of a deal. It is shared between games, so keep whatever changes in the deal.

    A phase may also have a method `pinochle_describe(rules)` that returns `{heading: [lines]}`.
    `rules.describe()` shows those lines under any heading that no plugin has used, so the phase
    describes itself wherever it is reused.
    """

    name: ClassVar[str]
    """The name that `deal.phase` gives, which no other phase of the deal may have."""
    verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs of its actions. A phase with verbs lasts until it calls `deal.end_phase()`.

    Nobody acts in a phase that has none, and it is over once `start` returns.
    """

    def all_actions(self, rules: Rules) -> Iterable[str]:
        """Every action that this phase can ever offer."""
        return ()

    def start(self, deal: Deal) -> None:
        """Set `deal.to_act`, or do the whole work of a phase that nobody acts in.

        To skip the phase, call `deal.end_phase()`.
        """

    def legal_actions(self, deal: Deal) -> Sequence[str]:
        """What `deal.to_act` may do, as actions or their text, in a fixed order."""
        return ()

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        """A `Refusal` for an action that has one of `verbs`, but is not in `legal_actions`.

        This only explains: it is asked after the action has been refused.
        """
        return None

    def apply(self, deal: Deal, action: Action) -> None:
        """Carry out a legal action, and set `deal.to_act` or end the phase."""

    def prompt(self, deal: Deal) -> str:
        """The sentence that a client shows, to ask the seat to act what to do."""
        return Sentence("ask_anything", "Choose what to do.")

    def label(self, action: Action) -> str:
        """An action in words that fit after "You can't". Clients also show them on a button."""
        return action.replace("_", " ")


class LoadedPhase(Struct, frozen=True):
    """A phase as the referee runs it. A plugin's own comes with checks around its methods."""

    name: str
    verbs: tuple[str, ...]
    phase: Phase
    start: Callable[[Deal], None]
    legal_actions: Callable[[Deal], Sequence[Action]]
    apply: Callable[[Deal, Action], None]
    prompt: Callable[[Deal], str]
    following: LoadedPhase | None
    owner: str
    """The plugin that brought it."""
    where: str
    """How an error names it."""
    is_filtered: bool
    """Whether some hook may offer or forbid an action on any turn of it."""
    quiet_verbs: frozenset[str]
    """The verbs that no hook needs to hear of, as long as nothing has been declared."""

    def fail(self, error: Exception) -> NoReturn:
        """Raise an exception from this phase as a `PluginError` that names its owner."""
        raise plugin_failure(self.owner, self.where, error)


class Phases:
    """The phases of a deal, in order. Its methods leave it as it is, and return a new one.

    `"stock" in phases` says whether there is a phase of that name. `phases["auction"]` finds one by
    its name, and `phases[Auction]` by its class. If two house rules insert beside the same phase,
    the one that is later in the rules file stands nearer to it.
    """

    __slots__ = ("_phases",)

    def __init__(self, *phases: Phase) -> None:
        for phase in phases:
            if not isinstance(phase, Phase) or not hasattr(phase, "name"):
                raise TypeError(f"{phase!r} is not an instance of a Phase that has a name")
            if isinstance(phase.verbs, str):
                mend = f"Write a tuple, with its comma: ({quote(phase.verbs)},)"
                raise TypeError(f"the phase {quote(phase.name)} has text for its verbs. {mend}")
            has_apply = type(phase).apply is not Phase.apply
            if has_apply != bool(phase.verbs):
                raise TypeError(
                    f"the phase {quote(phase.name)} needs both a tuple of verbs and an apply "
                    "method, or if nobody acts in it, neither"
                )
        self._phases = {phase.name: phase for phase in phases}
        if not phases or len(self._phases) < len(phases):
            names = [phase.name for phase in phases]
            raise ValueError(f"a deal needs phases, each with a name of its own, not {names}")

    def __repr__(self) -> str:
        return f"<Phases: {', '.join(self._phases)}>"

    def __iter__(self) -> Iterator[Phase]:
        return iter(self._phases.values())

    def __contains__(self, name: object) -> bool:
        return name in self._phases

    @overload
    def __getitem__(self, name: str) -> Phase: ...
    @overload
    def __getitem__(self, name: type[P]) -> P: ...
    def __getitem__(self, name: str | type[Phase]) -> Phase:
        """A phase by its name, or the first one of a class."""
        if isinstance(name, type):
            for phase in self._phases.values():
                if isinstance(phase, name):
                    return phase
            raise LookupError(f"there is no phase of the class {name.__name__} in {self}")
        if name not in self._phases:
            raise LookupError(f"there is no phase {quote(name)}. {suggest(name, self._phases)}")
        return self._phases[name]

    def replace(self, name: str, *phases: Phase) -> Phases:
        """Put `phases` in the place of the one named. With none, it is taken out."""
        old = self[name]
        replaced: list[Phase] = []
        for phase in self:
            replaced += phases if phase is old else [phase]
        return Phases(*replaced)

    def insert_before(self, name: str, *phases: Phase) -> Phases:
        """Put `phases` just before the one named."""
        return self.replace(name, *phases, self[name])

    def insert_after(self, name: str, *phases: Phase) -> Phases:
        """Put `phases` just after the one named."""
        return self.replace(name, self[name], *phases)
