"""The rules of one table, and the last step of loading them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any, get_args

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, CardsLike, Deck, Suit
from pinochle_rules.core.declarations.calling import words_of
from pinochle_rules.core.declarations.ending import all_endings
from pinochle_rules.core.declarations.finding import declarations_of
from pinochle_rules.core.declarations.hooks import hooks_for
from pinochle_rules.core.declarations.kinds import DealEnding, PlayerCall
from pinochle_rules.core.declarations.moments import refuse_impossible
from pinochle_rules.core.dispatch.calls import ARGUMENTS, Listener
from pinochle_rules.core.dispatch.dispatcher import Dispatcher
from pinochle_rules.core.errors import NotationError, PinochleError, RulesError, mistake
from pinochle_rules.core.frozen import Frozen, FrozenDict, fill
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.phases import Phases
from pinochle_rules.core.starting import need_rules
from pinochle_rules.core.tally import Fact, Goal, Ledger, Outcome
from pinochle_rules.core.text.phrases import printable, quote, suggest
from pinochle_rules.core.text.vocabulary import Words
from pinochle_rules.fileio.toml import dump_toml, parse_toml
from pinochle_rules.rules import set_up_hooks
from pinochle_rules.rules.finder import MELD_TABLE, Finder
from pinochle_rules.rules.layers import OWN_KEYS, layers_of_name, layers_of_table
from pinochle_rules.rules.options import Given, flatten
from pinochle_rules.rules.plugin import Plugin, says
from pinochle_rules.rules.scale import Scale, scale_of
from pinochle_rules.rules.selection import select
from pinochle_rules.rules.settings import Settings, read_settings
from pinochle_rules.rules.warnings import RulesWarning, read_warnings

if TYPE_CHECKING:
    from pinochle_rules.drawing.contrast import Contrast
    from pinochle_rules.tracing.tracer import Call


class Rules(Frozen):
    """A variant, its options and its house rules. Make one with `load`, `from_toml` or `from_dict`.

    Rules are immutable and picklable, and any number of games and threads may share them. In a
    notebook, they draw themselves in plain words.

    `count_meld`, `legal_plays`, `trick_winner`, `count_points`, `card_points` and `all_counters`
    answer questions that need no game. They use the same hooks as play does. Hooks that need a
    deal, such as `pinochle_forbid`, have no say in them.

    Attributes:
        name: What the table is called. By default it is the name of the variant.
        variant: The name of the variant, such as `"four_partnership"`.
        options: The value of every option, by a dotted key such as `"auction.minimum"` or
            `"tricks.points.A"`.
        plugins: A `Plugin` for each house rule, in the file's order, after any that it inherits.
            The table's own rules come last.
        all_plugins: The variant's `Plugin`, followed by those of the house rules.
        players: The number of seats.
        sides: The seats of each side, as in `((0, 2), (1, 3))`. A side is the seats that share a
            score for the whole game.
        deck: The `Deck` that is played with.
        hand_size: How many cards are dealt to each seat that is dealt in. It is 0 where the hands
            start empty.
        set_aside: How many cards are dealt to each `Pile`, such as the widow.
        goal: The `Goal`, which has the target that a game starts with and its most deals.
        meld_rows: Each `MeldRow` of the meld table that is worth something, by name.
        ledgers: Each `Ledger` as it stands when a game starts, by name.
        phases: The `Phases` of a deal.
        words: The table's own `Words` for suits, ranks, melds and piles.
        all_calls: Each `PlayerCall` of the table, with its `plugin` filled in.
        hooks: The table's `Hooks`, for a plugin or a phase to ask.
    """

    # Slots are quicker to read, and play reads these on every turn.
    __slots__ = ("__dict__", "__weakref__", "_dispatcher", "deck", "hooks", "players")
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
    all_calls: tuple[PlayerCall, ...]
    hooks: Hooks

    _endings: list[DealEnding]
    _settings: Settings
    _dispatcher: Dispatcher
    _side_of: Mapping[int, int]
    _seats_in: tuple[tuple[int, ...], ...]
    _sides_in: tuple[tuple[int, ...], ...]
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
        finder = Finder(plugins, available)
        return rules_from(layers_of_name(rules, finder), finder)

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
        finder = Finder(plugins, available)
        return rules_from(layers_of_table(Given("rules", table), finder), finder)

    @staticmethod
    def json_schema(*, plugins: Iterable[object] = ()) -> dict[str, Any]:
        """The JSON Schema of a rules file, with all that is shipped, installed or in `plugins`.

        Each house rule has its part of the game as `x-part`, and other words for it as
        `x-keywords`. For a form that writes own rules, `rule` has `x-effects`, the `x-names` of
        conditions, and the cookbook as `x-recipes`.
        """
        from pinochle_rules.rules.schema import rules_schema

        return rules_schema(plugins)

    def __init__(self, settings: Settings, listener: Listener | None = None) -> None:
        """Not for users. Call `load`, `from_toml` or `from_dict`."""
        if not isinstance(settings, Settings):
            raise TypeError("make Rules with Rules.load, Rules.from_toml or Rules.from_dict")
        variant, *house = [each.plugin for each in settings.chosen]
        table = flatten(settings.to_table(none=None))
        fill(
            self,
            name=settings.name,
            variant=variant.name,
            plugins=tuple(house),
            all_plugins=(variant, *house),
            options=FrozenDict({key: x for key, x in table.items() if key not in OWN_KEYS}),
            words=Words({}),  # A set-up hook may count meld before the words are known.
            _settings=settings,
            _points={},
        )
        plugins = {x.name: (x.code, settings.options[x.name]) for x in self.all_plugins}
        declared = {name: declarations_of(name, *plugin) for name, plugin in plugins.items()}
        declarations = [*chain(*declared.values())]
        fill(self, all_calls=tuple(x for x in declarations if isinstance(x, PlayerCall)))
        fill(self, _endings=[x for x in declarations if isinstance(x, DealEnding)])
        built = {name: hooks_for(name, own) for name, own in declared.items()}
        dispatcher = Dispatcher(self, plugins, built, listener, self._with_hooks)
        hooks = dispatcher.hooks
        fill(self, _dispatcher=dispatcher, hooks=hooks)

        # One at a time, as a set-up hook may read what those before it have settled.
        sides = tuple(map(tuple, hooks.pinochle_sides()))
        side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
        fill(self, sides=sides, players=len(side_of), _side_of=side_of)
        fill(self, _seats_in=set_up_hooks.seats_by_dealer(self))
        sides_in = [sorted({side_of[seat] for seat in seats}) for seats in self._seats_in]
        fill(self, _sides_in=tuple(map(tuple, sides_in)))
        fill(self, deck=hooks.pinochle_deck())
        fill(self, set_aside=set_up_hooks.set_aside(self))
        fill(self, hand_size=set_up_hooks.hand_size(self))
        fill(self, goal=hooks.pinochle_goal())
        rows = hooks.pinochle_meld_rows()
        fill(self, meld_rows=FrozenDict({name: row for name, row in rows.items() if row.value}))
        fill(self, ledgers=set_up_hooks.ledgers(self))
        fill(self, phases=dispatcher.load_phases())
        if not self.hand_size:
            set_up_hooks.check_drawn_hands(self)
        fill(self, words=set_up_hooks.words(self, rows))
        hooks.pinochle_check_rules()
        for declaration in declarations:
            refuse_impossible(self, declaration)
        if listener is None:  # Rules that are traced have been checked before.
            settings.refuse_unsavable()
            if len(house) > 1:
                set_up_hooks.check_actions(self)

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        ours, theirs = self._settings, other._settings
        return ours is theirs or (
            self.plugins == other.plugins
            and ours.meld_table.owner == theirs.meld_table.owner
            and ours.saved_table == theirs.saved_table
        )

    def __hash__(self) -> int:
        return hash((self.name, self.variant, self.plugins))

    def _repr_html_(self) -> str:
        from pinochle_rules.drawing import html

        return html.of_markdown(self.describe())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_dict(), self.all_plugins, self._settings.meld_table.owner)

    def to_dict(self) -> dict[str, Any]:
        """The rules file as a dict, with every option spelled out and no `extends`."""
        return self._settings.to_table()

    def to_toml(self) -> str:
        """The rules file as text, with every option spelled out and no `extends`."""
        return dump_toml(self.to_dict())

    def describe(self) -> str:
        """The rules in plain words, as Markdown.

        A line is marked if it differs from the rules that the file extends. Each line names any
        house rule that has a say in it.
        """
        from pinochle_rules.drawing.printed_rules import describe

        # The lines come from hooks, so the rules to compare with must be loaded too.
        variant = _variant_alone(self)
        base, base_name = _extended(self) or (variant, self.variant)
        return describe(self, variant, base, base_name)

    def contrast(self, other: "Rules") -> "Contrast":
        """How the `other` table differs from this one, in plain words and by its options."""
        from pinochle_rules.drawing.contrast import contrast

        need_rules(other)
        return contrast(self, other, _in_usual_words(self), _in_usual_words(other))

    @cached_property
    def scale(self) -> int:
        """It is 10 in a game in tens, where some card is worth 10 or more in a trick, or else 1."""
        return scale_of(self.card_points().values())

    @cached_property
    def warnings(self) -> tuple[RulesWarning, ...]:
        """A `RulesWarning` for each thing that is legal but surely not meant, sorted by key.

        They go by the options' values, whether a file set them or they are defaults.
        """
        return read_warnings(self._settings, self.hooks.pinochle_warnings())

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules can ever offer, in a fixed order."""
        of_phases = map(self._dispatcher.actions_of_phase, self._dispatcher.phases.values())
        return tuple(dict.fromkeys(chain(*of_phases, self._dispatcher.labels)))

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
                hook = "pinochle_all_facts"
                plugins = self._dispatcher.answering(hook)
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
    def all_endings(self) -> tuple[DealEnding, ...]:
        """A `DealEnding` for each way in which a deal can end early, in the order of a deal.

        Those that calls bring are among them, with an `at` such as `"during auction"`. So is each
        outcome that a plugin only lists in `pinochle_all_outcomes`, with no `at`.
        """
        return all_endings(self, self._endings)

    @cached_property
    def all_tricks(self) -> int:
        """How many tricks a deal has. With a stock, that is more than a hand has cards."""
        return (len(self.deck) - self.undealt - self.widow_size) // len(self.seats_in(0))

    @cached_property
    def full_hand(self) -> int:
        """The `hand_size` or, where the hands start empty, how many cards each draws in all.

        Like `all_tricks` and `widow_size`, it is known only once the phases are.
        """
        return self.hand_size or self.all_tricks

    @cached_property
    def undealt(self) -> int:
        """How many cards are left out of each deal. They lie unseen in the pile `undealt`.

        They are no part of `set_aside`, all of which comes into play.
        """
        in_hands = self.hand_size * len(self.seats_in(0))
        return len(self.deck) - in_hands - sum(self.set_aside.values())

    @cached_property
    def widow_size(self) -> int:
        """How many cards the bidder takes and buries.

        With an auction, that is all that is set aside. But where players draw cards, it is the
        `cards` of any phase that has the verb `bury`, and the rest of what is set aside is played.
        """
        verbs = {verb for phase in self.phases for verb in phase.verbs}
        if self.hand_size and "bid" in verbs and "draw" not in verbs:
            return sum(self.set_aside.values())
        return sum(getattr(phase, "cards", 0) for phase in self.phases if "bury" in phase.verbs)

    @cached_property
    def adds_meld(self) -> bool:
        """Whether a plugin may score meld beyond the meld table. A sheet then puts no bound on it.

        A plugin says so with `adds_meld = True`, or with a function of its options. By default, a
        house rule does if it has `pinochle_count_meld` or `pinochle_tally`.
        """
        return self._any_says("adds_meld", "pinochle_count_meld", "pinochle_tally")

    @cached_property
    def reads_melds(self) -> bool:
        """Whether a plugin goes by the names in `tally.melds`. A form then asks for them.

        A plugin says so with `reads_melds = True`, or with a function of its options. By default, a
        house rule does if it has `pinochle_payments`.
        """
        return self._any_says("reads_melds", "pinochle_payments")

    @cached_property
    def reads_dealer(self) -> bool:
        """Whether a plugin's score goes by who dealt. A form then asks that.

        A plugin says so with `reads_dealer = True`, or with a function of its options.
        """
        return self._any_says("reads_dealer")

    def hooks_of(self, plugin: str) -> tuple[str, ...]:
        """The names of the hooks that one plugin has written, given the plugin's name.

        Those that are built from its calls and endings are left out.
        """
        if plugin not in (names := self._dispatcher.names):
            message = f"These rules have no plugin {quote(plugin)}. {suggest(plugin, names)}"
            raise RulesError(message, "unknown_plugin", plugin=plugin)
        return self._dispatcher.written_by(plugin)

    def has_hook(self, hook: str, *, in_house_rule: bool = False) -> bool:
        """Whether the variant or any house rule implements the hook of this name.

        With `in_house_rule`, only a hook that a house rule has written counts.
        """
        if _known(hook) not in self._dispatcher.implemented:
            return False
        return not in_house_rule or any(hook in self.hooks_of(each.name) for each in self.plugins)

    def traced(
        self, listener: "Callable[[Call], object]", *, hooks: Iterable[str] | None = None
    ) -> "Rules":
        """Rules that equal these, and that report their hooks' calls as a game is played.

        Args:
            listener: A function that is handed each `Call` once it has returned. A call that was
                made inside another comes in the `calls` of that one.
            hooks: The names of the hooks to report. By default all are reported.
        """
        from pinochle_rules.tracing.tracer import Tracer

        if hooks is None:
            hooks = ARGUMENTS
        names = [hooks] if isinstance(hooks, str) else hooks
        return Rules(self._settings, Tracer(listener, frozenset(map(_known, names))))

    def side_of(self, seat: int) -> int:
        """The side that a seat scores for."""
        if type(seat) is not int:
            seat = as_int(seat)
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
        by_kind: defaultdict[str, Counter[Card]] = defaultdict(Counter)
        hand: Counter[Card] = Counter()
        for name in names:
            if name not in self.meld_rows:
                message = f"This table has no meld {quote(name)}. {suggest(name, self.meld_rows)}"
                raise RulesError(printable(message), "unknown_meld", name=name)
            row = self.meld_rows[name]
            used = by_kind[row.kind]
            # A meld that may be in several suits goes in the one that its kind has used least.
            used.update(min(row.shapes(Suit.SPADES), key=lambda cards: used[cards[0]]))
            hand |= used
        held = self.deck.sort((hand & Counter(self.deck.cards)).elements())
        counted = {x.name: x.value for x in self.hooks.pinochle_count_meld(held, Suit.SPADES).melds}
        values = [(name, self.meld_rows[name].value) for name in names]
        return sum(min(value, counted.get(name, value)) for name, value in values)

    def legal_plays(
        self,
        hand: CardsLike,
        trick: CardsLike = (),
        *,
        trump: str | None,
        partners: Iterable[int] = (),
    ) -> Cards:
        """The distinct cards of `hand` that may be played to `trick`, the cards played so far.

        `partners` is the positions in `trick`, counted from 0, of the cards that the player's
        partners played. It matters where `tricks.beat_partner` is false.

        ```python
        rules.legal_plays("9H AH", trick="KH 9S", trump="S")  # AH and 9H
        ```
        """
        held, played = self.deck.sort(self._cards(hand)), self._trick(trick, 0)
        self.deck.read(held + played)
        places = tuple(map(as_int, partners)) if isinstance(partners, Iterable) else (None,)
        if not all(type(each) is int and 0 <= each < len(played) for each in places):
            words = "List positions in the trick, counted from 0, as in partners=[0]."
            message = f"A trick of {len(played)} cannot have partners={quote(partners)}. {words}"
            raise NotationError(message, "bad_trick", cards=played)
        return tuple(self.hooks.pinochle_legal_plays(held, played, self._suit(trump), places))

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
        if trump in self._points:
            return self._points[trump]
        suit = self._suit(trump)
        if suit not in self._points:
            points = self.hooks.pinochle_card_points
            self._points[suit] = FrozenDict({x: points(x, suit) for x in self.deck.distinct})
        return self._points[suit]

    def all_counters(self, trump: str | None = None) -> int:
        """What all the tricks of a deal are worth, with the last trick and any buried cards.

        Where cards are left `undealt`, it is the most that they can be worth.
        """
        in_cards = sum(self.card_points(trump).values()) * self.deck.copies
        if self.undealt:
            in_cards -= sum(self._worths(trump)[: self.undealt])
        return in_cards + self.hooks.pinochle_last_trick_points()

    def fewest_counters(self, trump: str | None = None) -> int:
        """The least that they can be worth. It is `all_counters` unless cards are `undealt`."""
        in_cards = sum(self._worths(trump)[: len(self.deck) - self.undealt])
        return in_cards + self.hooks.pinochle_last_trick_points()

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
        return self._settings.error(words, (key, *others), code)

    @cached_property
    def _call_for_word(self) -> Mapping[str, PlayerCall]:
        return {word: call for call in self.all_calls for word in words_of(self, call)}

    def _any_says(self, attribute: str, *hooks: str) -> bool:
        """Whether any plugin declares this, or leaves it out and has one of these hooks."""
        for plugin in self.all_plugins:
            by_hooks = not plugin.is_variant and bool({*hooks} & {*self.hooks_of(plugin.name)})
            if says(plugin, attribute, self._settings.options[plugin.name], default=by_hooks):
                return True
        return False

    def _with_hooks(self, hooks: Hooks) -> "Rules":
        """The same settings with other hooks, for finding the plugin behind an error."""
        twin = object.__new__(Rules)
        fill(twin, **{name: getattr(self, name) for name in Rules.__annotations__})
        fill(twin, hooks=hooks, _points={})
        return twin

    def _worths(self, trump: str | None) -> list[int]:
        """What each card of the deck is worth, the lowest first."""
        return sorted([*self.card_points(trump).values()] * self.deck.copies)

    def _cards(self, cards: CardsLike) -> Cards:
        if self.words and isinstance(cards, Iterable):
            cards = self.words.read(cards if isinstance(cards, str) else " ".join(map(str, cards)))
        return self.deck.read(cards)

    def _suit(self, trump: str | None) -> Suit | None:
        if trump is None or str(trump).lower() == "none":
            return None
        return Suit(self.words.read(trump))

    def _trick(self, trick: CardsLike, fewest: int) -> Cards:
        cards, most = self._cards(trick), len(self._seats_in[0]) - 1 + fewest
        if not fewest <= len(cards) <= most:
            message = f"The trick must have from {fewest} to {most} cards here, not {len(cards)}."
            raise NotationError(message, "bad_trick", cards=cards)
        return cards


def rules_from(layers: Sequence[Given], finder: Finder, *, spelled_out: bool = False) -> Rules:
    """The one way to a `Rules`. Stored rules are `spelled_out`, and give every option."""
    chosen = select(layers, finder)
    settings = read_settings(chosen, finder, spelled_out)
    rules = Rules(settings)
    if settings.scale is None:
        return rules
    # Only the hooks can tell that a house rule has put the table at another scale.
    is_paid = any(ledger.is_score for ledger in rules.ledgers.values())
    scale = Scale(points=rules.scale, total=1 if is_paid else rules.scale)
    if scale == settings.scale:
        return rules
    rescaled = read_settings(chosen, finder, spelled_out, scale)
    return rules if rescaled.to_table() == settings.to_table() else Rules(rescaled)


def stored_rules(table: Given, plugins: Iterable[Plugin], owners: Mapping[str, str]) -> Rules:
    """Rules from what `to_dict` gave, with the plugins at hand and the owners of those named."""
    finder = Finder(available=plugins, owners=owners)
    return rules_from(layers_of_table(table, finder), finder, spelled_out=True)


def _unpickle(table: Mapping[str, Any], plugins: Iterable[Plugin], meld_owner: str) -> Rules:
    return stored_rules(Given("rules", table), plugins, {MELD_TABLE: meld_owner})


def _in_usual_words(rules: Rules) -> Rules:
    if not rules.words or "words" not in (table := rules.to_dict()):
        return rules
    del table["words"]
    return _unpickle(table, rules.all_plugins, rules._settings.meld_table.owner)


def _extended(rules: Rules) -> tuple[Rules, str] | None:
    """The rules that a file extends, and their name there, if they can stand by themselves."""
    *earlier, last = rules._settings.layers
    if earlier:
        with suppress(PinochleError):
            base = rules_from(earlier, Finder(available=rules.all_plugins))
            return base, str(last.value["extends"])
    return None


def _variant_alone(rules: Rules) -> Rules:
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


def _known(hook: str) -> str:
    if hook not in ARGUMENTS:
        message = f"{quote(hook)} is not a hook. {suggest(hook, ARGUMENTS)}"
        raise RulesError(message, "bad_value", hook=hook)
    return hook
