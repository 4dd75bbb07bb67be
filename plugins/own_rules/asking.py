"""The effect that asks a score keeper for something."""

from collections.abc import Generator

from pinochle_rules import Fact, Rules, Sentence, Standing, Tally, hookimpl
from pinochle_rules.plugins._stakes import is_name
from pinochle_rules.plugins.own_rules.losing import Lose
from pinochle_rules.plugins.own_rules.mistakes import Mistake
from pinochle_rules.plugins.own_rules.names import NAMES
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.reading import is_read_as_a_name
from pinochle_rules.plugins.own_rules.rule import OwnRule


class Ask(OwnRule):
    effect, more_keys, part = "ask", ("counted",), "score"
    knows = frozenset()

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        if options.when is not None:
            raise Mistake("when", "does not go with ask. Put it in a rule that reads the answer.")
        if name in NAMES or not is_name(name) or not is_read_as_a_name(name):
            raise Mistake(None, "is read by its name, and that one cannot serve. Choose another.")

    @hookimpl
    def pinochle_all_facts(self) -> dict[str, Fact]:
        assert self.options.ask
        label = self.name.replace("_", " ").capitalize()
        fact = Fact(self.options.ask, label, stops_count=self.options.counted is False)
        return {self.name: fact}

    # It goes first, as the other rules' checks read the facts.
    @hookimpl(specname="pinochle_check_rules", tryfirst=True)
    def check_name(self, rules: Rules) -> None:
        if sum(self.name in facts for facts in rules.hooks.pinochle_all_facts()) > 1:
            words = "has the name of something that this table asks already. Rename the rule."
            raise rules.error(words, self.key(None), code="bad_rule")

    @hookimpl
    def pinochle_check_tally(self, tally: Tally) -> str | None:
        """Any answer stops the count, even a no."""
        if self.options.counted is False and tally.facts.get(self.name) is False:
            text = "a deal that is counted has no answer for {name}. Leave that out"
            return Sentence("answer_stops_count", text, name=self.name)
        return None

    @hookimpl(wrapper=True)
    def pinochle_drop_meld(
        self, tally: Tally, side: int, counters: int, standing: Standing, rules: Rules
    ) -> Generator[None, list[str], list[str]]:
        """With no count, meld is kept as with no play, unless an own rule loses it."""
        reasons = yield
        is_uncounted = self.options.counted is False and self.name in tally.facts
        if not is_uncounted or tally.outcome != "played":
            return reasons
        own = [each.code.says for each in rules.plugins if isinstance(each.code, Lose)]
        unplayed = tally.replace(outcome="set")
        others = rules.hooks.pinochle_drop_meld(unplayed, side, counters, standing)
        return [x for x in reasons if x in own] + [x for x in others if x not in own]
