"""Makes a failure small: the fewest house rules, and then the fewest deals and actions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from pinochle_rules import Action, PinochleError, Rules
from pinochle_rules.testing.judge import Failure, judge
from pinochle_rules.testing.stacking import dealt_by
from pinochle_rules.testing.trial import Script, Trial

_MOST_TRIES = 80
_MOST_TRIES_AFTER_A_HANG = 15


def fewest_plugins(failure: Failure, search: Callable[[Rules], Failure | None]) -> Failure:
    """Leave out each house rule without which `search` still finds the law broken."""
    for plugin in failure.trial.rules.plugins:
        if plugin.name == failure.plugin:
            continue
        rules = failure.trial.rules
        table = rules.to_dict()
        del table[plugin.heading or ""][plugin.name]
        try:
            rest = Rules.from_dict(table, plugins=[x for x in rules.all_plugins if x != plugin])
        except PinochleError:
            continue  # Another plugin requires it, or the options do.
        found = search(rest)
        if found and found.law == failure.law and failure.plugin in (None, found.plugin):
            failure = found
    return failure


def shortest(failure: Failure) -> Failure:
    """The same failure with the shortest script found. Each that is kept has failed in a trial."""
    best = _again(failure, failure.script)
    if best is None:
        return replace(failure, script=failure.trial.script(None, *_unplayed(failure)))
    tries, tried = _MOST_TRIES_AFTER_A_HANG if best.hangs else _MOST_TRIES, {best.script}
    while tries > 0:
        for script in islice((x for x in _simpler(best) if x not in tried), tries):
            tries -= 1
            tried.add(script)
            if (found := _again(best, script)) and _size(found.script) < _size(best.script):
                best = found
                break
        else:
            break
    return best


def _unplayed(failure: Failure) -> tuple[Action, ...]:
    """The action that a trial could not get past, if that is how it failed."""
    played = tuple(failure.trial.actions)
    actions = failure.script.actions
    return actions[len(played) :] if actions[: len(played)] == played else ()


def _again(failure: Failure, script: Script) -> Failure | None:
    trial = Trial(failure.trial.rules, script, focused=True)
    found = judge(trial, script.chooser(), [failure.law], failure)
    return found if found and (found.law, found.hangs) == (failure.law, failure.hangs) else None


def _size(script: Script) -> tuple[int, ...]:
    return len(script.actions), len(script.deals), any(script.scores)


def _simpler(failure: Failure) -> Iterator[Script]:
    script, trial = failure.script, failure.trial
    actions = script.actions
    numbers = trial.deal_numbers[: len(actions) + 1]
    # From the start of a later deal, with the scores as they stood.
    for number in sorted(set(numbers) - {1}, reverse=True):
        game = trial.positions[start := numbers.index(number)]
        dealer, deals = game.deal.dealer, script.deals[number - 1 :]
        if deals:
            deals = (dealt_by(trial.rules, deals[0], dealer), *deals[1:])
        yield Script(script.seed, dealer, game.scores, deals, actions[start:])
    yield replace(script, deals=script.deals[: max(numbers, default=1)])
    yield replace(script, scores=(0,) * len(script.scores))
    yield from _short_auctions(failure)
    for count in (0, 1, 2, 4, 8, 16, 32, len(actions) // 2):
        yield replace(script, actions=actions[:count])
    for size in (8, 4, 2, 1):
        for start in range(0, len(actions), size):
            yield replace(script, actions=actions[:start] + actions[start + size :])


def _short_auctions(failure: Failure) -> Iterator[Script]:
    """The first auction with only its winning bid, and before that with the lowest."""
    script, positions = failure.script, failure.trial.positions
    count = next((n for n, game in enumerate(positions) if game.phase != "auction"), 0)
    deal = positions[count].deal if count else None
    if deal is None or deal.number > 1 or deal.bid is None:
        return
    seats = sorted(deal.seats_in, key=lambda seat: seat <= script.dealer)
    lowest = [each for each in positions[0].legal_actions() if each.verb == "bid"][:1]
    for bid in (*lowest, Action("bid", deal.bid)):
        calls = [bid if seat == deal.bidder else Action("pass") for seat in seats]
        yield replace(script, actions=(*calls, *script.actions[count:]))
