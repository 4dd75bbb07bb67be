"""What a check reached, and which hooks it never heard from."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from pinochle_rules import Call, PinochleError, Rules, Suit, catalogue
from pinochle_rules.questions import sweepers
from pinochle_rules.testing.player import by_kind, is_usual, kind
from pinochle_rules.testing.sheets import enter_streaks
from pinochle_rules.testing.stacking import can_be_held
from pinochle_rules.testing.trial import Trial
from pinochle_rules.words import printable, series

# These have nothing to say in a sound game.
_QUIET_HOOKS = (
    "pinochle_check_rules",
    "pinochle_check_tally",
    "pinochle_on_event",
    "pinochle_warnings",
)
# An own rule's other hooks only serve its effect.
_EFFECTS = tuple(
    f"pinochle_{name}"
    for name in (
        *("drop_meld", "drop_counters", "bid_made", "base_score", "multiplier", "bonus"),
        *("payments", "verdict", "forbid"),
    )
)
_OUTCOMES = {"set": "set without play", "thrown_in": "thrown in"} | {
    x: f"{x} with no count" for x in ("made", "failed")
}
_LISTS = ("describe", "all_actions", "all_declarations", "all_facts", "all_outcomes")


@dataclass(frozen=True)
class Report:
    """What a check covered. Print it for a summary."""

    laws: tuple[str, ...]
    """The names of the laws that were tried."""
    games: int
    """How many games were played."""
    actions: int
    """How many actions were taken in those games."""
    deals: Mapping[str, int]
    """How many deals ended in each way, such as "made", "set" or "conceded"."""
    sweeps: int
    """In how many deals one side or team took every trick."""
    endings: Mapping[str, int]
    """How many games ended for each reason."""
    melds: Mapping[str, int]
    """How often each meld that the deck can supply was scored."""
    verbs: Mapping[str, int]
    """How often each of the house rules' own verbs was taken."""
    silent_hooks: Mapping[str, tuple[str, ...]]
    """By plugin, the hooks that never answered or changed anything, and so went untested."""
    unknown_conflicts: Mapping[str, tuple[str, ...]]
    """By plugin, the names in its `conflicts` that nothing installed has. They may be misspelt."""
    unsampled: str | None
    """Why some views could not be sampled: a plugin has secret state, and does not redraw it."""
    unreached_endings: Mapping[str, tuple[str, ...]]
    """By plugin, the outcomes that it declares and never ended a deal with."""
    unlisted_endings: Mapping[str, tuple[str, ...]]
    """By plugin, the outcomes that it ended a deal with and does not declare."""
    idle_rules: tuple[str, ...] = ()
    """The table's own rules that never changed a score or barred an action."""

    def __str__(self) -> str:
        unseen = [name for name, count in self.melds.items() if not count]
        lines = [
            f"{self.games:,} games, {sum(self.deals.values()):,} deals, {self.actions:,} actions.",
            f"Deals: {_counts(self.deals)}. Sweeps: {self.sweeps}.",
            f"Games ended by: {_counts(self.endings)}.",
            f"Melds scored: {len(self.melds) - len(unseen)} of {len(self.melds)}"
            + (f", but not {series(unseen, 'or')}." if unseen else "."),
        ]
        if taken := {name: count for name, count in self.verbs.items() if count}:
            lines.append(f"House rules' verbs taken: {_counts(taken)}.")
        if untaken := [name for name in self.verbs if name not in taken]:
            lines.append(f"Never taken: {series(untaken)}.")
        if self.idle_rules:
            lines.append(f"Never applied in these games: {series(self.idle_rules)}.")
        for plugin, hooks in self.silent_hooks.items():
            lines.append(f"Never answered in {plugin}: {series(hooks)}.")
        for plugin, outcomes in self.unreached_endings.items():
            lines.append(f"Never ended by {plugin} as {series(outcomes, 'or')}.")
        for plugin, outcomes in self.unlisted_endings.items():
            lines.append(
                f"Not declared: {plugin} ends deals as {series(outcomes)}. Give it a DealEnding, "
                "so that a score keeper is offered that."
            )
        for plugin, names in self.unknown_conflicts.items():
            lines.append(
                f"Not installed, so check the spelling in {plugin}'s conflicts: {series(names)}."
            )
        if self.unsampled:
            lines.append(f"Not sampled. {self.unsampled}")
        return "\n".join(map(printable, lines))


class Coverage:
    """Gathers a report, one trial at a time."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._games = self._actions = self._sweeps = 0
        self._deals, self._endings, self._melds, self._verbs = (Counter[str]() for _ in range(4))
        own = [x for x in rules.all_plugins if not x.is_variant or x.origin != "pinochle-rules"]
        self._silent = [
            (plugin.name, hook)
            for plugin in own
            for hook in rules.hooks_of(plugin.name)
            if (hook in _EFFECTS if plugin.heading == "rule" else hook not in _QUIET_HOOKS)
        ]
        self._ended: set[tuple[str, str]] = set()
        self._unsampled: str | None = None
        self._listening: tuple[set[str], Rules] | None = None

    def add(self, trial: Trial) -> None:
        game = trial.positions[-1]
        self._games += 1
        self._unsampled = self._unsampled or trial.unsampled
        self._actions += len(trial.actions)
        self._endings.update(filter(None, [game.end_reason]))
        self._verbs.update(kind(each) for each in trial.actions if not is_usual(each))
        for row in game.sheet:
            outcome: str = row.tally.outcome
            if outcome == "played":
                outcome = {True: "made", False: "set", None: "played out"}[row.made]
            else:
                outcome = _OUTCOMES.get(outcome, outcome)
            self._deals[outcome] += 1
            self._sweeps += bool(sweepers(self._rules, row.tally))
            if row.tally.ended_by:
                self._ended.add((row.tally.ended_by, row.tally.outcome))
        for last in dict(zip(trial.deal_numbers, trial.positions, strict=True)).values():
            self._melds.update(meld.name for melds in last.deal.meld for meld in melds)
        if self._silent:
            # Whatever goes wrong here is for a law to find, and that law may not have been asked.
            with suppress(PinochleError):
                self._listen(trial)

    def report(self, laws: tuple[str, ...]) -> Report:
        rules = self._rules
        melds = {
            name: self._melds[name]
            for name, row in rules.meld_rows.items()
            if can_be_held(rules, row.shapes(Suit.SPADES)[0])
        }
        verbs = {kind(x): self._verbs[kind(x)] for x in rules.all_actions if not is_usual(x)}
        silent = {
            name: tuple(hook for plugin, hook in self._silent if plugin == name)
            for name, _ in self._silent
        }
        idle = [x.name for x in rules.plugins if x.heading == "rule" and x.name in silent]
        declared: set[tuple[str, str]] = {(x.plugin, x.outcome) for x in rules.all_endings}
        return Report(
            laws,
            self._games,
            self._actions,
            dict(self._deals.most_common()),
            self._sweeps,
            dict(self._endings.most_common()),
            melds,
            verbs,
            {name: hooks for name, hooks in silent.items() if name not in idle},
            _unknown_conflicts(rules),
            self._unsampled,
            _by_plugin(declared - self._ended),
            _by_plugin(self._ended - declared),
            tuple(idle),
        )

    def _listen(self, trial: Trial) -> None:
        """Play the trial again, tracing only the hooks that have yet to answer."""
        hooks = {hook for _, hook in self._silent}
        if self._listening is None or self._listening[0] != hooks:
            traced = self._rules.traced(self._hear, hooks=hooks)
            for name in _LISTS:
                getattr(traced.hooks, f"pinochle_{name}")()
            self._listening = hooks, traced
        game = trial.opening.start(self._listening[1]).copy()
        random = trial.random("why not")
        kinds = by_kind(self._rules.all_actions) if "pinochle_why_not" in hooks else {}
        for action in trial.actions:
            if kinds:
                game.why_not(random.choice(random.choice(list(kinds.values()))))
            if hooks & {"pinochle_show", "pinochle_allies"}:
                for seat in (None, *range(self._rules.players)):
                    game.view(seat)
            if hooks & {"pinochle_clues", "pinochle_redraw"} and random.random() < 0.05:
                with suppress(PinochleError):
                    game.view(None).sample(0)
            game.apply(action)
        enter_streaks(game.rules, game.sheet)
        for row in game.sheet:
            sweepers(game.rules, row.tally)
        if "pinochle_final_payments" in hooks and not game.is_over:
            game.forfeit(0)

    def _hear(self, call: Call) -> None:
        for answer in call.answers:
            if answer.value is not None and (answer.plugin, call.hook) in self._silent:
                self._silent.remove((answer.plugin, call.hook))
        for inner in call.calls:
            self._hear(inner)


def _by_plugin(endings: set[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    groups = groupby(sorted(endings), key=itemgetter(0))
    return {plugin: tuple(outcome for _, outcome in own) for plugin, own in groups}


def _unknown_conflicts(rules: Rules) -> dict[str, tuple[str, ...]]:
    wary = [each for each in rules.all_plugins if each.conflicts]
    known = {each.name for each in catalogue()} if wary else set()
    unknown = {each.name: tuple(x for x in each.conflicts if x not in known) for each in wary}
    return {name: names for name, names in unknown.items() if names}


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items()) or "none"
