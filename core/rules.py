"""The rules of one table."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import chain, pairwise
from os import PathLike
from types import MappingProxyType
from typing import Any

from pinochle_rules.core.actions import Action
from pinochle_rules.core.adaptor import ARGUMENTS, is_vouched_for
from pinochle_rules.core.blame import owner_of, raise_from_phase
from pinochle_rules.core.cards import Card, Cards, CardsLike, Deck, Suit
from pinochle_rules.core.clashes import refuse_shared_actions
from pinochle_rules.core.compose import Screen
from pinochle_rules.core.describe import describe
from pinochle_rules.core.dispatch import Dispatch
from pinochle_rules.core.errors import NotationError, RulesError
from pinochle_rules.core.files import dump_toml, parse_toml
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.options import Given, flatten, problem, to_table
from pinochle_rules.core.phases import Phase, Phases, refuse_slips
from pinochle_rules.core.plugins import Plugin
from pinochle_rules.core.rules_file import Loader, Resolved
from pinochle_rules.core.tally import Goal
from pinochle_rules.core.tracer import Call, Tracer
from pinochle_rules.core.words import printable, quote, suggest


class Rules(Frozen):
    """A variant, its options and its house rules. Make one with `load`, `from_toml` or `from_dict`.

    It is immutable, picklable, and safe to share between games and threads.
    """

    name: str
    variant: str
    plugins: tuple[Plugin, ...]
    """The house rules, in order."""
    all_plugins: tuple[Plugin, ...]
    """The variant, and then the house rules."""
    options: Mapping[str, Any]
    """Every option by its dotted key, such as "auction.minimum"."""
    players: int
    sides: tuple[tuple[int, ...], ...]
    deck: Deck
    hand_size: int
    set_aside: Mapping[Pile, int]
    goal: Goal
    meld_rows: Mapping[str, MeldRow]
    phases: Phases
    hooks: Hooks

    _resolved: Resolved
    _dispatch: Dispatch
    _screen: Screen | None
    _answered: frozenset[str]
    _foreign: frozenset[str]
    """The phases whose work is audited: all but the shipped variants' own."""
    _performed: bool
    """Whether a plugin may have to carry out an action, or to follow it up."""
    _side_of: Mapping[int, int]
    _next_phase: Mapping[str, Phase]
    _points: dict[str | None, Mapping[Card, int]]

    @classmethod
    def load(
        cls,
        rules: str | PathLike[str],
        *,
        plugins: Iterable[object] = (),
        available: Iterable[object] = (),
    ) -> "Rules":
        """Load a variant or a preset by name, or a TOML file by path.

        `plugins` are switched on. Those that are `available` stay off unless the rules name them.
        """
        if not isinstance(rules, str | PathLike):
            message = f"{quote(rules)} is not a name or a path. For a dict, use Rules.from_dict."
            raise RulesError(message, "bad_value")
        return cls(Loader(plugins, available).load(rules))

    @classmethod
    def from_toml(
        cls, text: str, *, plugins: Iterable[object] = (), available: Iterable[object] = ()
    ) -> "Rules":
        """Read the text of a rules file. No file is read, whatever the text says."""
        return cls.from_dict(
            parse_toml(text, "rules", RulesError), plugins=plugins, available=available
        )

    @classmethod
    def from_dict(
        cls,
        table: Mapping[str, Any],
        *,
        plugins: Iterable[object] = (),
        available: Iterable[object] = (),
    ) -> "Rules":
        """Read a dict with the shape of a rules file."""
        return cls(Loader(plugins, available).read(Given("rules", table)))

    @staticmethod
    def json_schema(*, plugins: Iterable[object] = ()) -> dict[str, Any]:
        """The JSON Schema of a rules file, with all that is shipped, installed or in `plugins`."""
        from pinochle_rules.core.schemas import of_rules_files

        return of_rules_files(plugins)

    def __init__(self, resolved: Resolved, _tracer: Tracer | None = None) -> None:
        if not isinstance(resolved, Resolved):
            raise TypeError("make Rules with Rules.load, Rules.from_toml or Rules.from_dict")
        variant, *plugins = [plugin for plugin, _ in resolved.plugins]
        fill(self, _resolved=resolved, name=resolved.name, variant=variant.name, _points={})
        options = {key: value for key, value in flatten(self.to_dict()).items() if "." in key}
        fill(self, options=MappingProxyType(options))
        fill(self, plugins=tuple(plugins), all_plugins=(variant, *plugins))

        dispatch = Dispatch(self, resolved.plugins, _tracer)
        fill(self, **dispatch.resolve())
        hooks = self.hooks
        answered = frozenset(filter(dispatch.answering, ARGUMENTS))
        fill(self, _dispatch=dispatch, _answered=answered)

        # One step at a time, as each hook may ask the rules for what the last one settled.
        fill(self, sides=tuple(map(tuple, hooks.pinochle_sides())))
        side_of = {seat: side for side, seats in enumerate(self.sides) for seat in seats}
        fill(self, players=len(side_of), _side_of=side_of)
        fill(self, deck=hooks.pinochle_deck())
        aside = dict(chain(*(each.items() for each in reversed(hooks.pinochle_set_aside()))))
        fill(self, set_aside=MappingProxyType(aside), hand_size=self._hand_size(aside))
        fill(self, goal=hooks.pinochle_goal())
        rows = {name: row for name, row in hooks.pinochle_meld_rows().items() if row.value}
        fill(self, meld_rows=MappingProxyType(rows))
        fill(self, phases=hooks.pinochle_phases())
        fill(self, _next_phase={one.name: other for one, other in pairwise(self.phases)})
        foreign = frozenset(phase.name for phase in self.phases if not is_vouched_for(phase))
        performing = answered & {"pinochle_offer", "pinochle_perform", "pinochle_after_action"}
        fill(self, _foreign=foreign, _performed=bool(performing))
        for phase in filter(lambda each: each.name in foreign, self.phases):
            try:
                refuse_slips(phase)
            except TypeError as error:
                raise_from_phase(self, phase, error)
        hooks.pinochle_check_rules()
        if len(plugins) > 1 and _tracer is None:  # Rules that are traced have been loaded before.
            self._check_actions()

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or (self.plugins, self.to_dict()) == (other.plugins, other.to_dict())

    def __hash__(self) -> int:
        return hash((self.name, self.variant, self.plugins))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_dict(), self.all_plugins)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    def to_dict(self) -> dict[str, Any]:
        """The rules file with every option spelled out, and nothing left to `extends`."""
        (_, options), *plugins = self._resolved.plugins
        table = {"name": self.name, "variant": self.variant, **to_table(options or {})}
        if plugins:
            table["plugins"] = {plugin.name: to_table(own or {}) for plugin, own in plugins}
        return table

    def to_toml(self) -> str:
        return dump_toml(self.to_dict())

    def describe(self) -> str:
        """The rules in plain words, as Markdown. What differs from the variant's own is marked."""
        return describe(self, Rules.load(self.variant, plugins=self.all_plugins[:1]))

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules can ever offer, in a fixed order."""
        return tuple(dict.fromkeys(chain(*map(self._actions_of, self.phases), self._labels)))

    @cached_property
    def all_declarations(self) -> tuple[str, ...]:
        """Every word that a deal or a row of a score sheet may have in `declared`."""
        return tuple(sorted({*chain(*self.hooks.pinochle_all_declarations())}))

    def hooks_of(self, plugin: str) -> tuple[str, ...]:
        """The names of the hooks that the variant or a house rule implements."""
        if plugin not in (names := self._dispatch.parts):
            message = f"These rules have no plugin {quote(plugin)}. {suggest(plugin, names)}"
            raise RulesError(message, "unknown_plugin", plugin=plugin)
        return tuple(hook for hook in ARGUMENTS if plugin in self._dispatch.answering(hook))

    def traced(
        self, listener: Callable[[Call], object], *, hooks: Iterable[str] | None = None
    ) -> "Rules":
        """Equal rules that tell `listener` of each call of a hook, or of the `hooks` named."""
        chosen = frozenset(
            ARGUMENTS if hooks is None else [hooks] if isinstance(hooks, str) else hooks
        )
        for name in sorted(chosen - ARGUMENTS.keys()):
            message = f"{quote(name)} is not a hook. {suggest(name, ARGUMENTS)}"
            raise RulesError(message, "bad_value", hook=name)
        return Rules(self._resolved, Tracer(listener, chosen))

    def side_of(self, seat: int) -> int:
        """The side that a seat scores for."""
        if type(seat) is not int or seat not in self._side_of:
            raise NotationError(
                f"There is no seat {printable(repr(seat))}. "
                f"A seat is an int from 0 to {self.players - 1}.",
                "bad_seat",
                seat=seat,
            )
        return self._side_of[seat]

    def count_meld(self, hand: CardsLike, trump: str | None) -> MeldCount:
        """The best meld in a hand."""
        return self.hooks.pinochle_count_meld(self.deck.sort(self.deck.read(hand)), _suit(trump))

    def legal_plays(self, hand: CardsLike, trick: CardsLike = (), *, trump: str | None) -> Cards:
        """The distinct cards of a hand that may be played to a trick."""
        held, played = self.deck.read(hand), self._trick(trick, 0, self.players - 1)
        self.deck.read(held + played)
        return tuple(self.hooks.pinochle_legal_plays(self.deck.sort(held), played, _suit(trump)))

    def trick_winner(self, trick: CardsLike, trump: str | None) -> int:
        """The place in a trick of the card that heads it, from 0."""
        return self.hooks.pinochle_trick_winner(self._trick(trick, 1, self.players), _suit(trump))

    def count_points(self, cards: CardsLike, trump: str | None = None) -> int:
        """What cards are worth in tricks, with nothing for the last trick."""
        return sum(map(self.card_points(trump).__getitem__, self.deck.read(cards)))

    def card_points(self, trump: str | None = None) -> Mapping[Card, int]:
        """What each card of the deck is worth in a trick."""
        if trump not in self._points and (trump := _suit(trump)) not in self._points:
            points = self.hooks.pinochle_card_points
            table = {card: points(card, _suit(trump)) for card in self.deck.distinct}
            self._points[trump] = MappingProxyType(table)
        return self._points[trump]

    def error(self, words: str, key: str, *others: str, code: str = "bad_value") -> RulesError:
        """An error to raise for options that cannot be played.

        `words` follow the name of a key, which is the first of those given that a file has set.
        Start them with a colon if they are a sentence of their own.
        """
        sources = self._resolved.sources
        key = next((each for each in (key, *others) if each in sources), key)
        return problem(sources.get(key, self._resolved.source), tuple(key.split(".")), words, code)

    @cached_property
    def _labels(self) -> dict[Action, str | None]:
        """The actions that plugins declare, each with its label if it has one."""
        answers: list[Any] = self.hooks.pinochle_all_actions()
        return dict(chain(*(each.items() for each in sorted(answers, key=list))))

    def _label(self, phase: Phase, action: Action) -> str:
        return self._labels.get(action) or phase.label(action)

    def _actions_of(self, phase: Phase) -> list[Action]:
        try:
            return list(map(Action, phase.all_actions(self)))
        except Exception as error:
            raise_from_phase(self, phase, error)

    def _check_actions(self) -> None:
        declared = {
            each.name: list(chain(*self._dispatch.alone(each.name, "pinochle_all_actions")()))
            for each in self.plugins
        }
        verbs = {action.verb for actions in declared.values() for action in actions}
        in_phases: dict[str, list[Action]] = {}
        for phase in self.phases:
            if phase.name in self._foreign and verbs.intersection(phase.verbs):
                in_phases.setdefault(owner_of(self, phase), []).extend(self._actions_of(phase))
        refuse_shared_actions(self._resolved.house, declared, in_phases)

    def _hand_size(self, aside: Mapping[Pile, int]) -> int:
        count = sum(aside.values())
        size, spare = divmod(len(self.deck) - count, self.players)
        if size < 1 or spare:
            less = f", less {count} set aside," if count else ""
            # The core knows no key by name, but a pile is sized by a table that is named after it.
            tables = (*(pile.name for pile in aside), "deck")
            keys = [key for table in tables for key in self.options if table in key.split(".")]
            raise self.error(
                f": {len(self.deck)} cards{less} do not make {self.players} equal hands. "
                f"Change the deck{' or the number set aside' if count else ''}.",
                *(keys or ["deck"]),
            )
        return size

    def _trick(self, trick: CardsLike, fewest: int, most: int) -> Cards:
        cards = self.deck.read(trick)
        if not fewest <= len(cards) <= most:
            message = f"The trick must have from {fewest} to {most} cards here, not {len(cards)}."
            raise NotationError(message, "bad_trick", cards=cards)
        return cards


def _suit(trump: str | None) -> Suit | None:
    return None if trump is None else Suit(trump)


def _unpickle(table: Mapping[str, Any], plugins: Iterable[Plugin]) -> Rules:
    return Rules.from_dict(table, plugins=plugins)
