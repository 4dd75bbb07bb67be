"""The lab's three questions: what a table is like, what a change does, and which bot is better."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TypeAlias, TypeVar

from pinochle_rules import PinochleError, Rules, RulesError, bots
from pinochle_rules.bots.registry import find, name_of
from pinochle_rules.bots.seats import Maker
from pinochle_rules.core.integers import as_int
from pinochle_rules.lab.comparison import Comparison
from pinochle_rules.lab.estimates import FEWEST_TRIALS, Difference
from pinochle_rules.lab.jobs import Games, Job, Mirrors
from pinochle_rules.lab.measures import Measure, label_of
from pinochle_rules.lab.results import Match, Simulation
from pinochle_rules.lab.running import trials
from pinochle_rules.lab.totals import Totals

Progress: TypeAlias = Callable[[int, int], object]
R = TypeVar("R", Simulation, Comparison, Match)


class Interrupted(KeyboardInterrupt):
    """The `KeyboardInterrupt` that is raised when Ctrl-C stops a run after some deals are done.

    Attributes:
        partial: The `Simulation`, `Comparison` or `Match` of the deals that were finished.
    """

    def __init__(self, partial: Simulation | Comparison | Match) -> None:
        super().__init__()
        self.partial = partial


def simulate(
    rules: Rules,
    *,
    deals: int = 1000,
    seed: int | str = 0,
    bot: str | Maker = "heuristic",
    measures: Mapping[str, Measure] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Have bots play whole games under one set of rules, and measure the deals.

    Args:
        rules: The rules to play.
        deals: How many deals to measure. The last game is cut off when there are that many, and any
            game after 100 deals.
        seed: Game `n`, counted from 0, is dealt with the seed `"SEED/n"`.
        bot: The bot for every seat. It is a name, a class, or a function that takes `seed=`, such
            as `partial(bots.get, "search", effort=500)`.
        measures: Measures of your own, by name. Each is a function that is given a `PlayedDeal`. It
            returns a number, a bool, or `None` to leave that deal out.
        workers: How many processes play. The default is one for each core, and 1 plays in your own
            process. With an `executor`, it is how many batches of games that can play at once. The
            result is the same however the work is shared.
        executor: Any `concurrent.futures` executor, to play on in place of local processes.
            The standard process pool needs `if __name__ == "__main__":` in your script.
        progress: It is called as `progress(done, deals)` at the start and after each game.

    Raises:
        Interrupted: Ctrl-C stopped the run. The exception has the result so far.
        PinochleError: With the code `worker_failed`, the workers or their scheduler are lost. If
            any deal was finished, `values["partial"]` is the result so far.
    """
    job = Games((_table(rules),), _maker(bot), _measures(measures), deals, str(seed))

    def result(totals: Totals) -> Simulation:
        return _simulation(totals, 0, job, bot)

    return _run(job, deals, workers, executor, progress, result)


def compare(
    a: Rules,
    b: Rules,
    *,
    deals: int = 1000,
    seed: int | str = 0,
    bot: str | Maker = "heuristic",
    measures: Mapping[str, Measure] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play each game under two sets of rules, and measure how `b` differs from `a`.

    Both tables get the same cards if their decks and their ways of dealing are alike. Only the
    deals that both games reach are compared. The other arguments are those of `simulate`.
    """
    job = Games((_table(a), _table(b)), _maker(bot), _measures(measures), deals, str(seed))

    def result(totals: Totals) -> Comparison:
        differences = totals.differences()
        first, second = (_simulation(totals, table, job, bot) for table in (0, 1))
        verdict = _verdict(differences, totals.games)
        changes, in_words = a.contrast(b)
        return Comparison(first, second, changes, differences, verdict, in_words)

    return _run(job, deals, workers, executor, progress, result)


def match(
    rules: Rules,
    bot: str | Maker,
    against: str | Maker,
    *,
    deals: int = 1000,
    seed: int | str = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Match:
    """Measure how many points a deal `bot` gains on `against`.

    The first deal of each game is played once for each side, with `bot` on that side and `against`
    on all the others. Both bots then hold the same cards, so most luck cancels. Each bot is given
    as for `simulate`, and the other arguments are the same too.
    """
    job = Mirrors(_table(rules), _maker(bot), _maker(against), str(seed))
    one, other = _name(bot), _name(against)

    def result(totals: Totals) -> Match:
        if "points" not in totals.sums:
            raise PinochleError("No deal was scored, so there is nothing to compare.", "bad_value")
        gain = totals.sums["points"].difference("Gain in points a deal", is_share=False)
        verdicts = {"higher": f"{one} is ahead of {other}.", "lower": f"{one} is behind {other}."}
        verdict = verdicts.get(gain.direction, f"No clear difference between {one} and {other}.")
        own, theirs = totals.estimates(1), totals.estimates(0)
        return Match(rules.name, one, other, job.seed, totals.deals, gain, own, theirs, verdict)

    return _run(job, deals, workers, executor, progress, result)


def _run(
    job: Job,
    deals: int,
    workers: int | None,
    executor: Executor | None,
    progress: Progress | None,
    result: Callable[[Totals], R],
) -> R:
    deals, workers = as_int(deals), as_int(workers)
    for name, count in (("deals", deals), ("workers", 1 if workers is None else workers)):
        if type(count) is not int or count < 1:
            message = f"{name} must be a whole number from 1 up, not {count!r}."
            raise PinochleError(message, "bad_value", key=name, value=count)
    totals = Totals()
    try:
        if progress:
            progress(0, deals)
        with closing(trials(job, deals, workers, executor)) as played:
            for trial in played:
                totals = totals.plus(trial, deals)
                if progress:
                    progress(totals.deals, deals)
    except KeyboardInterrupt:
        if not totals.deals:
            raise
        raise Interrupted(result(totals)) from None
    except PinochleError as error:
        if error.code == "worker_failed" and totals.deals:
            error.values["partial"] = result(totals)
        raise
    return result(totals)


def _simulation(totals: Totals, table: int, job: Games, bot: str | Maker) -> Simulation:
    return Simulation(
        job.tables[table].name,
        _name(bot),
        job.seed,
        totals.deals,
        totals.games,
        totals.estimates(table),
        dict(sorted(totals.bids[table].items())),
    )


def _verdict(differences: Mapping[str, Difference], games: int) -> str:
    if games < FEWEST_TRIALS:
        return f"No clear difference: it takes at least {FEWEST_TRIALS} games to tell."
    clear = sum(each.direction != "unclear" for each in differences.values())
    if not clear:
        return "No clear difference. More deals might show a small one."
    return f"B clearly differs from A in {clear} of {len(differences)} measures."


def _table(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise RulesError(f"{rules!r} is not a Rules. Use Rules.load first.", "bad_value")
    return rules


def _measures(measures: Mapping[str, Measure] | None) -> dict[str, Measure]:
    if not isinstance(measures or {}, Mapping):
        message = 'measures takes a dict of functions, as in measures={"sweeps": is_sweep}.'
        raise PinochleError(message, "bad_value")
    for name in measures or {}:
        if not isinstance(name, str) or label_of(name) != name:
            message = f"A measure of your own needs a name of its own, as text, and not {name!r}."
            raise PinochleError(message, "bad_value", name=name)
    return dict(measures or {})


def _maker(bot: str | Maker) -> Maker:
    if isinstance(bot, str):
        return find(bot)
    if not callable(bot):
        message = "Give the lab a bot's name or its class, as it needs a new one for each seat."
        raise PinochleError(message, "bad_value")
    return bot


def _name(bot: str | Maker) -> str:
    if isinstance(bot, partial):
        name = _name(bot.args[0] if bot.func is bots.get and bot.args else bot.func)
        options = ", ".join(f"{key} {value}" for key, value in bot.keywords.items())
        return f"{name} ({options})" if options else name
    return bot if isinstance(bot, str) else name_of(bot)
