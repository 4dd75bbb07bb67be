"""The rules of one table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import chain
from os import PathLike
from typing import Any, get_args

import msgspec

from pinochle_rules.config.catalogue import DISTRIBUTION, owner_of
from pinochle_rules.config.clashes import refuse_shared_actions
from pinochle_rules.config.describe import describe
from pinochle_rules.config.files import dump_toml, parse_toml
from pinochle_rules.config.loader import MELD_TABLE, OWN_KEYS, Loader, TableConfig
from pinochle_rules.config.options import Given, flatten
from pinochle_rules.config.plugin import Plugin
from pinochle_rules.config.scale import Scale, scale_of
from pinochle_rules.config.table_words import Words, read_words
from pinochle_rules.config.warnings import RulesWarning, read_warnings
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, CardsLike, Deck, Suit
from pinochle_rules.core.errors import NotationError, PinochleError, RulesError, mistake
from pinochle_rules.core.frozen import EMPTY, Frozen, FrozenDict, fill
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.host.calls import ARGUMENTS
from pinochle_rules.core.host.host import PluginHost
from pinochle_rules.core.host.register import is_shipped_variant
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.phases import Phases
from pinochle_rules.core.tally import Fact, Goal, Ledger, Outcome
from pinochle_rules.drawing import html
from pinochle_rules.text.phrases import printable, quote, series, suggest
from pinochle_rules.tracing.tracer import Call, Tracer


class Rules(Frozen):
    """A variant, its options and its house rules. Make one with `load`, `from_toml` or `from_dict`.

    Rules are immutable and picklable, and any number of games and threads may share them. In a
    notebook, they draw themselves in plain words.

    `count_meld`, `legal_plays`, `trick_winner`, `count_points` and `card_points` answer questions
    that need no game. They use the same hooks as play does. Hooks that need a deal, such as
    `pinochle_forbid`, have no say in them.

    Attributes:
        name: What the table is called. By default it is the name of the variant.
        variant: The name of the variant, such as `"four_partnership"`.
        options: The value of every option, by a dotted key such as `"auction.minimum"` or
            `"tricks.points.A"`.
        plugins: A `Plugin` for each house rule, in the file's order, after any that it inherits.
        all_plugins: The variant's `Plugin`, followed by those of the house rules.
        players: The number of seats.
        sides: The seats of each side, as in `((0, 2), (1, 3))`. A side is the seats that share a
            score for the whole game.
        deck: The `Deck` that is played with.
        hand_size: How many cards are dealt to each seat that is dealt in. A deal has that many
            tricks, or `len(rules.deck) // 2` with a stock.
        set_aside: How many cards are dealt to each `Pile`, such as the widow.
        goal: The `Goal`, which has the target that a game starts with and its most deals.
        meld_rows: Each `MeldRow` of the meld table that is worth something, by name.
        ledgers: Each `Ledger` as it stands when a game starts, by name.
        phases: The `Phases` of a deal.
        words: The table's own `Words` for suits, ranks, melds and piles.
        hooks: The table's `Hooks`, for a plugin or a phase to ask.
    """

    # Slots are quicker to read, and play reads these on every turn.
    __slots__ = ("__dict__", "__weakref__", "_host", "deck", "hooks", "players")
    name: str
    variant: str
    plugins: tuple[Plugin, ...]
    all_plugins: tuple[Plugin, ...]
    options: Mapping[str, Any]
    players: int
    sides: tuple[tuple[int, ...], ...]
    deck: Deck
    hand_size: int
    set_aside: Mapping[Pile, int]
    goal: Goal
    meld_rows: Mapping[str, MeldRow]
    ledgers: Mapping[str, Ledger]
    phases: Phases
    words: Words
    hooks: Hooks

    _config: TableConfig
    _host: PluginHost
    _meld_table_owner: str
    _side_of: Mapping[int, int]
    _seats_in: tuple[tuple[int, ...], ...]
    _pile_sizes: tuple[int, ...]
    """The most cards that each seat is dealt, and then the number that are set aside."""
    _points: dict[str | None, Mapping[Card, int]]

    @classmethod
    def load(
        cls,
        rules: str | PathLike[str],
        *,
        plugins: Iterable[object] = (),
        available: Iterable[object] = (),
    ) -> "Rules":
        """Load a variant or a preset by its name, or a rules file by its path.

        Args:
            rules: A name such as `"four_partnership"`, or the path of a TOML file.
            plugins: House rules to switch on. Each is a module, an object, or the name of one that
                is shipped or installed.
            available: Plugins that stay off unless the rules name them, as installed ones do.
        """
        if not isinstance(rules, str | PathLike):
            message = f"{quote(rules)} is not a name or a path. For a dict, use Rules.from_dict."
            raise RulesError(message, "bad_value")
        loader = Loader(plugins, available)
        return rules_from(loader, loader.load(rules))

    @classmethod
    def from_toml(
        cls, text: str, *, plugins: Iterable[object] = (), available: Iterable[object] = ()
    ) -> "Rules":
        """Read the text of a rules file. No file is read, whatever the text says.

        `plugins` and `available` are as for `load`.
        """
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
        """Read a dict that has the shape of a rules file. No file is read.

        `plugins` and `available` are as for `load`.

        ```python
        Rules.from_dict({"variant": "three_player", "plugins": {"concede": {"bonus": 5}}})
        ```
        """
        loader = Loader(plugins, available)
        return rules_from(loader, loader.read(Given("rules", table)))

    @staticmethod
    def json_schema(*, plugins: Iterable[object] = ()) -> dict[str, Any]:
        """The JSON Schema of a rules file, with all that is shipped, installed or in `plugins`.

        Each house rule has its part of the game as `x-part`, and other words for it as
        `x-keywords`.
        """
        from pinochle_rules.config.schemas import rules_schema  # Few programs need it.

        return rules_schema(plugins)

    def __init__(self, config: TableConfig, tracer: Tracer | None = None) -> None:
        if not isinstance(config, TableConfig):
            raise TypeError("make Rules with Rules.load, Rules.from_toml or Rules.from_dict")
        variant, *house = [plugin for plugin, _ in config.plugins]
        options = {
            k: x for k, x in flatten(config.to_table(none=None)).items() if k not in OWN_KEYS
        }
        fill(self, name=config.name, variant=variant.name, options=FrozenDict(options))
        fill(self, plugins=tuple(house), all_plugins=(variant, *house), _config=config, _points={})
        fill(self, _meld_table_owner=config.meld_table_owner)
        plugins = {plugin.name: (plugin.code, own) for plugin, own in config.plugins}
        fill(self, words=Words({}))  # A set-up hook may count meld before the words are known.
        host = PluginHost(self, plugins, tracer, self._with_hooks)
        fill(self, _host=host, hooks=host.hooks)
        # A set-up hook may read what earlier ones settled, and may keep these very rules.
        for settings in self._set_up():
            fill(self, **settings)
        self.hooks.pinochle_check_rules()
        if tracer is None:  # Rules that are traced have been loaded before.
            config.refuse_unsavable()
            if len(house) > 1:
                self._refuse_shared_actions()

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        if (self.plugins, self._meld_table_owner) != (other.plugins, other._meld_table_owner):
            return False
        return self is other or self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.name, self.variant, self.plugins))

    def _repr_html_(self) -> str:
        return html.of_markdown(self.describe())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_dict(), self.all_plugins, self._meld_table_owner)

    def to_dict(self) -> dict[str, Any]:
        """The rules file as a dict, with every option spelled out and no `extends`."""
        return self._config.to_table()

    def to_toml(self) -> str:
        """The rules file as text, with every option spelled out and no `extends`."""
        return dump_toml(self.to_dict())

    def describe(self) -> str:
        """The rules in plain words, as Markdown.

        A line is marked if it differs from the rules that the file extends. Each line names any
        house rule that has a say in it.
        """
        variant = variant_alone(self)
        base = _extended(self._config, self.all_plugins) or (variant, self.variant)
        return describe(self, variant, *base, self._config.sources)

    @cached_property
    def scale(self) -> int:
        """It is 10 in a game in tens, where some card is worth 10 or more in a trick, or else 1."""
        return scale_of(self.card_points().values())

    @cached_property
    def warnings(self) -> tuple[RulesWarning, ...]:
        """A `RulesWarning` for each thing that is legal but surely not meant, sorted by key.

        They go by the options' values, whether a file set them or they are defaults.
        """
        return read_warnings(self._config, self.hooks.pinochle_warnings())

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules can ever offer, in a fixed order."""
        of_phases = map(self._host.actions_of_phase, self._host.phases.values())
        return tuple(dict.fromkeys(chain(*of_phases, self._host.labels)))

    @cached_property
    def all_declarations(self) -> tuple[str, ...]:
        """Every word that a deal or a row of a score sheet may have in `declared`."""
        return tuple(sorted({*chain(*self.hooks.pinochle_all_declarations())}))

    @cached_property
    def all_facts(self) -> Mapping[str, Fact]:
        """Each `Fact` that a deal or a row of a score sheet may have, by name."""
        facts: dict[str, Fact] = {}
        for name, fact in chain(*(each.items() for each in self.hooks.pinochle_all_facts())):
            if facts.setdefault(name, fact).kind != fact.kind:
                plugins = self._host.answering(hook := "pinochle_all_facts")
                words = f"gives {quote(name)} another type than a plugin beside it. Rename one."
                raise mistake(plugins[-1], hook, words)
        return FrozenDict(sorted(facts.items()))

    @cached_property
    def all_outcomes(self) -> tuple[Outcome, ...]:
        """Every outcome that a row of a score sheet may have.

        `"made"` and `"failed"` are among them only if a plugin lists them in
        `pinochle_all_outcomes`.
        """
        absent = {"made", "failed"}.difference(*self.hooks.pinochle_all_outcomes())
        return tuple(outcome for outcome in get_args(Outcome) if outcome not in absent)

    @cached_property
    def _digest(self) -> str:
        """The same for equal rules in any process, wherever their plugins' files lie."""
        shipped = [name for name, owner in self._owners.items() if owner == DISTRIBUTION]
        table = [[each.name for each in self.plugins], shipped, self.to_dict()]
        return sha256(msgspec.json.encode(table, enc_hook=str, order="sorted")).hexdigest()[:16]

    @cached_property
    def _owners(self) -> dict[str, str]:
        """Whose each plugin is, by its name, and whose the meld table is."""
        owners = {each.name: owner_of(each) for each in self.all_plugins}
        return owners | {MELD_TABLE: self._meld_table_owner}

    @cached_property
    def _table(self) -> dict[str, Any]:
        """As `to_dict`, for a record or a sheet, which only reads it and may be saved often."""
        return self.to_dict()

    @cached_property
    def _spelled_out(self) -> str:
        """As they read in a record, to compare with one. Unlike ==, repr tells 1 from true."""
        return repr(parse_toml(self.to_toml(), "rules", RulesError))

    def hooks_of(self, plugin: str) -> tuple[str, ...]:
        """The names of the hooks that one plugin implements, given the plugin's name."""
        if plugin not in (names := self._host.names):
            message = f"These rules have no plugin {quote(plugin)}. {suggest(plugin, names)}"
            raise RulesError(message, "unknown_plugin", plugin=plugin)
        return tuple(hook for hook in ARGUMENTS if plugin in self._host.answering(hook))

    def has_hook(self, hook: str) -> bool:
        """Whether the variant or any house rule implements the hook of this name."""
        return _known(hook) in self._host.implemented

    def traced(
        self, listener: Callable[[Call], object], *, hooks: Iterable[str] | None = None
    ) -> "Rules":
        """Rules that equal these, and that report their hooks' calls as a game is played.

        Args:
            listener: A function that is handed each `Call` once it has returned. A call that was
                made inside another comes in the `calls` of that one.
            hooks: The names of the hooks to report. By default all are reported.
        """
        names = ARGUMENTS if hooks is None else [hooks] if isinstance(hooks, str) else hooks
        return Rules(self._config, Tracer(listener, frozenset(map(_known, names))))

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

    def seats_in(self, dealer: int) -> tuple[int, ...]:
        """The seats that are dealt in when the seat `dealer` deals."""
        self.side_of(dealer)
        return self._seats_in[dealer]

    def count_meld(self, hand: CardsLike, trump: str | None) -> MeldCount:
        """The best meld in `hand` under `trump`, as a `MeldCount` with its `total` and `melds`."""
        return self.hooks.pinochle_count_meld(self.deck.sort(self._cards(hand)), self._suit(trump))

    def count_named(self, names: Iterable[str]) -> int:
        """What the melds of these names come to, in a hand with the fewest cards that make them.

        That is the sum of their values, unless one takes cards from another, as a run does from a
        roundhouse.
        """
        names = [*names]
        for name in [name for name in names if name not in self.meld_rows]:
            message = f"This table has no meld {quote(name)}. {suggest(name, self.meld_rows)}"
            raise RulesError(printable(message), "unknown_meld", name=name)
        by_kind, hand = defaultdict[str, Counter[Card]](Counter), Counter[Card]()
        for row in map(self.meld_rows.__getitem__, names):
            used = by_kind[row.kind]
            used.update(min(row.shapes(Suit.SPADES), key=lambda cards: used[cards[0]]))
            hand |= used
        held = self.deck.sort((hand & Counter(self.deck.cards)).elements())
        counted = {x.name: x.value for x in self.hooks.pinochle_count_meld(held, Suit.SPADES).melds}
        values = [(name, self.meld_rows[name].value) for name in names]
        return sum(min(value, counted.get(name, value)) for name, value in values)

    def legal_plays(self, hand: CardsLike, trick: CardsLike = (), *, trump: str | None) -> Cards:
        """The distinct cards of `hand` that may be played to `trick`, the cards played so far.

        ```python
        rules.legal_plays("9H AH", trick="KH 9S", trump="S")  # AH and 9H
        ```
        """
        held, played = self.deck.sort(self._cards(hand)), self._trick(trick, 0)
        self.deck.read(held + played)
        return tuple(self.hooks.pinochle_legal_plays(held, played, self._suit(trump)))

    def trick_winner(self, trick: CardsLike, trump: str | None) -> int:
        """The position in `trick` of the card that heads it, counted from 0.

        ```python
        rules.trick_winner("KH 9S AH", trump="S")  # 1
        ```
        """
        return self.hooks.pinochle_trick_winner(self._trick(trick, 1), self._suit(trump))

    def count_points(self, cards: CardsLike, trump: str | None = None) -> int:
        """What `cards` are worth in tricks, with nothing added for the last trick."""
        return sum(map(self.card_points(trump).__getitem__, self._cards(cards)))

    def card_points(self, trump: str | None = None) -> Mapping[Card, int]:
        """What each card of the deck is worth in a trick."""
        if trump not in self._points and (trump := self._suit(trump)) not in self._points:
            points = self.hooks.pinochle_card_points
            table = {card: points(card, self._suit(trump)) for card in self.deck.distinct}
            self._points[trump] = FrozenDict(table)
        return self._points[trump]

    def error(self, words: str, key: str, *others: str, code: str = "bad_value") -> RulesError:
        """Make the error that a plugin raises for options that cannot be played.

        ```python
        raise rules.error("must be odd.", "plugins.my_rule.bonus")
        ```

        Args:
            words: What is wrong. These words follow the name of the key in the message, so start
                them with a colon if they are a sentence of their own.
            key: The dotted key of the option at fault.
            *others: Other keys that may be at fault. The message names the first of all the keys
                that a file has set, or else `key`.
            code: The error's code.
        """
        return self._config.error(words, (key, *others), code)

    def _set_up(self) -> Iterator[dict[str, object]]:
        """What each set-up hook settles, in the order in which they are asked."""
        hooks = self.hooks
        sides = tuple(map(tuple, hooks.pinochle_sides()))
        side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
        yield {"sides": sides, "players": len(side_of), "_side_of": side_of}
        yield {"_seats_in": self._seats_by_dealer()}
        yield {"deck": hooks.pinochle_deck()}
        aside = FrozenDict(chain(*(each.items() for each in reversed(hooks.pinochle_set_aside()))))
        size = self._hand_size(aside)
        sizes = (*[size] * self.players, sum(aside.values()))
        yield {"set_aside": aside, "hand_size": size, "_pile_sizes": sizes}
        yield {"goal": hooks.pinochle_goal()}
        rows = hooks.pinochle_meld_rows()
        yield {"meld_rows": FrozenDict({name: row for name, row in rows.items() if row.value})}
        yield {"ledgers": self._ledgers()}
        yield {"phases": self._host.load_phases()}
        words = dict(chain(*(each.items() for each in reversed(hooks.pinochle_words()))))
        actions = self._host.labels if words else ()
        verbs = chain(*(phase.verbs for phase in self.phases), (each.verb for each in actions))
        yield {"words": read_words(words, (*rows, *verbs), self._bad_word)}

    def _seats_by_dealer(self) -> tuple[tuple[int, ...], ...]:
        seats = range(self.players)
        out = [{*chain(*self.hooks.pinochle_sitting_out(dealer))} for dealer in seats]
        counts = sorted({self.players - len(each) for each in out})
        if len(counts) > 1 or counts[0] < 2:
            words = (
                f"leaves {series(counts, 'or')} seats in. Leave as many each deal, and at least 2."
            )
            plugin = self._host.answering(hook := "pinochle_sitting_out")[-1]
            raise mistake(plugin, hook, words, "bad_answer")
        return tuple(tuple(seat for seat in seats if seat not in each) for each in out)

    def _ledgers(self) -> Mapping[str, Ledger]:
        """Plugins that name one ledger share it, and it has what any of them asks for."""
        ledgers: dict[str, Ledger] = {}
        for name, new in chain(*(each.items() for each in self.hooks.pinochle_ledgers())):
            old = ledgers.get(name, Ledger((0,) * len(self.sides)))
            ledgers[name] = Ledger(
                old.sides if any(old.sides) else new.sides or old.sides,
                FrozenDict(sorted({**new.accounts, **old.accounts}.items())),
                old.is_score or new.is_score,
                old.is_zero_sum and new.is_zero_sum,
            )
        if len(scores := sorted(name for name, x in ledgers.items() if x.is_score)) > 1:
            words = f": the ledgers {series(scores)} cannot all be the score. Choose one."
            raise self.error(words, "plugins")
        return FrozenDict(sorted(ledgers.items())) or EMPTY

    def _bad_word(self, name: str, words: str) -> RulesError:
        keys = [x for x in self.options if x.startswith("words.") and x.endswith(f".{name}")]
        return self.error(words, *keys, f"words.{name}")

    def _with_hooks(self, hooks: Hooks) -> "Rules":
        """The same settings with other hooks, for finding the plugin behind an error."""
        twin = object.__new__(Rules)
        fill(twin, **{name: getattr(self, name) for name in Rules.__annotations__})
        fill(twin, hooks=hooks, _points={})
        return twin

    def _hand_size(self, aside: Mapping[Pile, int]) -> int:
        count, hands = sum(aside.values()), len(self._seats_in[0])
        size, spare = divmod(len(self.deck) - count, hands)
        if size < 1 or spare:
            less = f", less {count} set aside," if count else ""
            # No key is known by name here, but a pile is sized by a table that is named after it.
            tables = (*(pile.name for pile in aside), "deck", "seats")
            keys = [key for table in tables for key in self.options if table in key.split(".")]
            # What a preset has set was in order until this file changed something.
            keys.sort(key=lambda key: self._config.sources.get(key) != self._config.source)
            raise self.error(
                f": {len(self.deck)} cards{less} do not make {hands} equal hands. "
                f"Change the deck{' or the number set aside' if count else ''}.",
                *(keys or ["deck"]),
            )
        return size

    def _refuse_shared_actions(self) -> None:
        declared = {each.name: self._host.actions_of_plugin(each.name) for each in self.plugins}
        verbs = {action.verb for actions in declared.values() for action in actions}
        in_phases: dict[str, list[Action]] = {}
        for each in self._host.phases.values():
            if not is_shipped_variant(each.phase) and verbs.intersection(each.verbs):
                in_phases.setdefault(each.owner, []).extend(self._host.actions_of_phase(each))
        refuse_shared_actions(self._config.house, declared, in_phases)

    def _cards(self, cards: CardsLike) -> Cards:
        if self.words and isinstance(cards, Iterable):
            cards = self.words.read(cards if isinstance(cards, str) else " ".join(map(str, cards)))
        return self.deck.read(cards)

    def _suit(self, trump: str | None) -> Suit | None:
        return None if trump is None else Suit(self.words.read(trump))

    def _trick(self, trick: CardsLike, fewest: int) -> Cards:
        cards, most = self._cards(trick), len(self._seats_in[0]) - 1 + fewest
        if not fewest <= len(cards) <= most:
            message = f"The trick must have from {fewest} to {most} cards here, not {len(cards)}."
            raise NotationError(message, "bad_trick", cards=cards)
        return cards


def rules_from(loader: Loader, config: TableConfig) -> Rules:
    """The loader knows only the variant's counters. Hooks may put the table at another scale."""
    rules = Rules(config)
    if config.scale is None:
        return rules
    is_paid = any(ledger.is_score for ledger in rules.ledgers.values())
    scale = Scale(points=rules.scale, total=1 if is_paid else rules.scale)
    if scale == config.scale:
        return rules
    rescaled = loader.resolve(config.layers, scale)
    return rules if rescaled.to_table() == config.to_table() else Rules(rescaled)


def _extended(config: TableConfig, plugins: Iterable[Plugin]) -> tuple[Rules, str] | None:
    """The rules that a file extends, and their name there, if they can stand by themselves."""
    *earlier, last = config.layers
    if earlier:
        with suppress(PinochleError):
            loader = Loader((), plugins)
            return rules_from(loader, loader.resolve(earlier)), str(last.value["extends"])
    return None


def variant_alone(rules: Rules) -> Rules:
    """The variant with only the options that it requires. If it cannot stand alone, `rules`."""
    own, table = rules.to_dict(), {"variant": rules.variant}
    while True:
        try:
            return Rules.from_dict(table, plugins=rules.all_plugins[:1])
        except RulesError as error:
            key = error.values.get("key", "").partition(".")[0]
            if error.code != "missing_key" or key in table:
                return rules
            table[key] = own[key]


def _unpickle(table: Mapping[str, Any], plugins: Iterable[Plugin], meld_owner: str) -> Rules:
    loader = Loader(plugins, spelled_out=True, owners={MELD_TABLE: meld_owner})
    return Rules(loader.read(Given("rules", table)))


def _known(hook: str) -> str:
    if hook not in ARGUMENTS:
        message = f"{quote(hook)} is not a hook. {suggest(hook, ARGUMENTS)}"
        raise RulesError(message, "bad_value", hook=hook)
    return hook
