"""What every own rule has, whatever its effect."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from pinochle_rules import Rules, hookimpl
from pinochle_rules.plugins.own_rules import facts, never
from pinochle_rules.plugins.own_rules.mistakes import Mistake
from pinochle_rules.plugins.own_rules.moments import Moment
from pinochle_rules.plugins.own_rules.names import AFTER_THE_DEAL, NAMES, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.reading import Expression
from pinochle_rules.plugins.own_rules.terms import Terms, Value


class OwnRule:
    """The code of one `[rule.NAME]`. A subclass has the hooks or the declarations of an effect."""

    effect: ClassVar[str]
    """The key that gives its effect."""
    more_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that may go with that one."""
    has_amount: ClassVar[bool] = False
    knows: ClassVar[frozenset[Topic]] = AFTER_THE_DEAL
    """The most that it can know, at any table and moment."""
    sure: ClassVar[Mapping[str, object]] = {}
    """The names that have the same value whenever it is asked."""
    holds: Value
    """The condition. It and the amount need the table's names, and are set by `prepare`."""
    amount: Value

    def __init__(self, name: str, options: Options) -> None:
        self.name, self.options, self.Options = name, options, Options
        self.says = self.__doc__ = " ".join(options.says.split())
        self.when = Expression("when", True if options.when is None else options.when)
        self.names = set(self.when.names)
        if self.has_amount:
            self._amount = Expression(self.effect, getattr(options, self.effect))
            self.names |= self._amount.names
        self.reads_melds = "has" in self.names
        self.reads_dealer = not self.names.isdisjoint(["dealer", "stuck"])
        for hook in facts.hooks_for(self.names, is_of_a_seat=self.is_of_a_seat()):
            setattr(self, hook.__name__, hook)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.options)

    def reads(self, *topics: Topic) -> bool:
        return any(NAMES[name].topic in topics for name in self.names if name in NAMES)

    def is_of_a_seat(self) -> bool:
        """Whether it is asked about a seat in mid-deal, and not about a side in a tally."""
        return False

    def moment(self, rules: Rules) -> Moment:
        """What is known where it is asked. This also refuses what the table cannot have."""
        return Moment(self.knows, self.knows)

    def prepare(self, rules: Rules, moment: Moment) -> None:
        self.holds = Terms(self.when, rules, moment).condition(self.when.tree)
        if self.has_amount:
            self.amount = Terms(self._amount, rules, moment).amount()

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        """A key and a warning, for each thing that is legal and surely not meant."""
        if not never.can_hold(self.when, rules, self.moment(rules), self.sure):
            yield "when", "can never hold at this table, so the rule never applies. Check it."

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        try:
            self.prepare(rules, self.moment(rules))
        except Mistake as mistake:
            key = self.key(mistake.key)
            raise rules.error(mistake.words, key, code="bad_rule") from None

    @hookimpl
    def pinochle_warnings(self, rules: Rules) -> dict[str, str]:
        return {self.key(key): words for key, words in self.doubts(rules)}

    def key(self, key: str | None) -> str:
        return f"rule.{self.name}.{key}" if key else f"rule.{self.name}"
