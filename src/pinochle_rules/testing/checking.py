"""Runs the laws over many games, and tells of the first that breaks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType

from pinochle_rules import Game, PinochleError, RecordError, Rules
from pinochle_rules.core.integers import as_int
from pinochle_rules.testing import records, shrink
from pinochle_rules.testing.judge import Failure, judge
from pinochle_rules.testing.laws import CHECKS
from pinochle_rules.testing.plan import Plan
from pinochle_rules.testing.report import Coverage, Report
from pinochle_rules.testing.trial import Trial
from pinochle_rules.words import printable, respell, series, suggest

LAWS: Mapping[str, str] = MappingProxyType(
    {name: (law.__doc__ or "").partition("\n\n")[0] for name, law in CHECKS.items()}
)
"""The name of each law, and one sentence that says what must hold."""
_STATE, _CHANCE = "plugins_keep_no_state", "one_seed_gives_one_game"
# The cards dealt by default, so that a check with a bigger deck takes about as long.
_CARDS_TO_DEAL = 144 * 48


class BrokenLaw(AssertionError):
    """The `AssertionError` for a broken law. Print it for the whole story.

    Attributes:
        law: The name of the law, as in `LAWS`.
        plugins: The names of those at fault: one house rule, several that clash, or else the
            variant.
        reason: What went wrong, and often how to mend it.
        record: The record of a short game that shows it, for `check_record` or `pinochle replay`.
    """

    def __init__(self, law: str, plugins: Sequence[str], reason: str, record: str) -> None:
        super().__init__(law, plugins, reason, record)
        self.law, self.plugins, self.reason, self.record = law, tuple(plugins), reason, record

    @property
    def headline(self) -> str:
        """One sentence that names the law and the plugins at fault."""
        names = series(f'"{name}"' for name in self.plugins)
        who = f"Plugin {names} breaks" if len(self.plugins) == 1 else f"Together, {names} break"
        return printable(f"{who} the law {self.law}.")

    def __str__(self) -> str:
        advice = "To see it again, save this record and give it to pinochle replay:"
        lines = (self.headline, self.reason, "", advice, "", *self.record.split("\n"))
        return "\n".join(map(printable, lines))


def check(
    rules: Rules | str,
    *,
    seed: int | str = 0,
    games: int | None = None,
    laws: Iterable[str] = LAWS,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Play short games, hold each to the laws, and return a `Report` of what they covered.

    Args:
        rules: The table to check, or its name or path.
        seed: It fixes the games that are played.
        games: How many to play. The default is 144, or fewer with a deck of over 48 cards.
        laws: The names of the laws to try.
        progress: It is called as `progress(done, total)` after each game.

    Raises:
        BrokenLaw: For the first law that a game breaks.
    """
    __tracebackhide__ = True
    run = Run(rules, seed, games, laws)
    coverage = Coverage(run.rules)

    def passed(trial: Trial) -> None:
        coverage.add(trial)
        if progress:
            progress(trial.number + 1, run.games)

    if failure := run.search(run.rules, passed):
        raise run.explain(failure) from failure.cause
    return coverage.report(run.laws)


def check_record(
    record: str, *, plugins: Iterable[object] = ()
) -> tuple[Game | None, BrokenLaw | None]:
    """Play the record of a `BrokenLaw` again, to see whether its law is still broken.

    It returns a pair. The first is the game as far as it goes, or None if it cannot start. The
    second is the `BrokenLaw`, or None if the law now holds.

    Args:
        record: The text of the record. Its `# law:` line names the law to try.
        plugins: Any plugins of the record that are not installed.

    Raises:
        RecordError: If the record names no known law, or the rules no longer allow its game.
    """
    law = records.law_named_in(record)
    if law is None:
        raise RecordError('The record names no law. Start it with "# law: NAME".', "no_law")
    if (law := respell(law, LAWS)) not in LAWS:
        message = printable(f'The record names "{law}", which is no law. {suggest(law, LAWS)}')
        raise RecordError(message, "unknown_law", name=law)
    plugins = list(plugins)
    rules, script = records.read(record, plugins)
    for focused in (True, False):
        trial = Trial(rules, script, focused=focused)
        if failure := judge(trial, script.chooser(), [law]):
            break
    game = trial.positions[-1] if trial.positions else None
    if failure is None and len(trial.actions) < len(script.actions):
        try:
            Game.loads(record, plugins=plugins)
        except RecordError as error:
            message = f"The rules no longer allow this game, so run the check again. {error}"
            raise RecordError(message, error.code, plugin=error.plugin, **error.values) from None
    return game, _broken_law(failure, record) if failure else None


class Run:
    """The games and the laws of one check."""

    def __init__(
        self, rules: Rules | str, seed: int | str, games: int | None, laws: Iterable[str]
    ) -> None:
        self.rules = rules if isinstance(rules, Rules) else Rules.load(rules)
        self.seed = printable(str(seed))
        self.games = (
            max(_CARDS_TO_DEAL // max(len(self.rules.deck), 48), 9)
            if games is None
            else as_int(games)
        )
        self.laws = tuple(respell(law, LAWS) for law in ([laws] if isinstance(laws, str) else laws))
        if type(self.games) is not int or self.games < 1 or not self.laws:
            raise PinochleError("A check needs at least one game and one law.", "bad_value")
        for law in self.laws:
            if law not in LAWS:
                message = printable(f'There is no law "{law}". {suggest(law, LAWS)}')
                raise PinochleError(message, "unknown_law", name=law)

    def search(
        self,
        rules: Rules,
        passed: Callable[[Trial], None] | None = None,
        like: Failure | None = None,
    ) -> Failure | None:
        """The first failure. Given one that it is to be `like`, only that law is tried."""
        plan, numbers = Plan(rules, self.seed), range(self.games)
        for number in [like.trial.number, *numbers] if like else numbers:
            script, choose = plan.game(number)
            trial = Trial(rules, script, number=number)
            if failure := judge(trial, choose, [like.law] if like else self.laws, like):
                return failure
            if passed:
                passed(trial)
        return None

    def explain(self, failure: Failure) -> BrokenLaw:
        # Chance can break any law, and the record of that would seldom show it again.
        if _CHANCE in self.laws and failure.law not in (_CHANCE, _STATE) and not failure.hangs:
            trial = Trial(
                failure.trial.rules, failure.script, number=failure.trial.number, focused=True
            )
            cause = judge(trial, failure.script.chooser(), [_CHANCE])
            failure = cause if cause and cause.law == _CHANCE else failure
        # State that changes only once would be searched for in vain, without each rule in turn.
        if failure.plugin is None or failure.law != _STATE:
            first = failure
            failure = shrink.fewest_plugins(failure, lambda rest: self.search(rest, like=first))
        failure = shrink.shortest(failure)
        return _broken_law(failure, records.write(failure))


def _broken_law(failure: Failure, record: str) -> BrokenLaw:
    rules = failure.trial.rules
    required = {name for plugin in rules.all_plugins for name in plugin.requires}
    names = [plugin.name for plugin in rules.plugins]
    left = [name for name in names if name not in required] or names or [rules.variant]
    return BrokenLaw(
        failure.law, [failure.plugin] if failure.plugin else left, failure.words, record
    )
