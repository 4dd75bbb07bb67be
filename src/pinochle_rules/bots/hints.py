"""A hint: what `search` would do, why, and what it makes of the best few choices."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pinochle_rules import Action, PluginError, View
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.card_sets import SET_VERBS
from pinochle_rules.bots.effects import sample_of
from pinochle_rules.bots.heuristic_bot import HeuristicBot
from pinochle_rules.bots.offers import is_familiar
from pinochle_rules.bots.reasons import reasons_for
from pinochle_rules.bots.search_bot import SearchBot
from pinochle_rules.bots.worth import Worth

_Verdict: TypeAlias = Literal["clear", "even", "toss_up", "doubtful"]
_RIVALS = 2
"""How many other choices are shown, unless a reason speaks of one more."""
_VERDICTS = {
    "clear": "The hint is clearly the best of these.",
    "even": "Another choice comes out just as well.",
    "toss_up": "It is a toss-up: any gap may be luck.",
    "doubtful": "The hint is the bot's choice, though a longer look favours another.",
}


@dataclass(frozen=True)
class Advice:
    """What `advise` says of a turn."""

    actions: tuple[Action, ...]
    """What to do: one action, or one for each card of a pass or a burial."""
    reasons: tuple[str, ...]
    """Sentences in the table's own words. There is at least one, and its wording may change."""
    worths: Mapping[Action, Worth]
    """The first of `actions`, and then the best few of the other choices.

    A card to pass or bury is valued as if the usual cards went with it. Beside a jump bid is the
    lowest bid. It is empty if there is no choice, or if no samples were played out.
    """
    verdict: Literal["clear", "even", "toss_up", "doubtful"] | None
    """How the hint compares with the others in `worths`, or `None` if there are none.

    It is `"clear"` if the hint is surely the best, `"even"` if another has the very same figures,
    `"toss_up"` if the samples cannot tell it from another, and `"doubtful"` if another is surely
    better. Only cards to pass or bury can be doubtful: any other hint gives way to the better one.
    """

    @property
    def verdict_text(self) -> str | None:
        """The `verdict` as a sentence."""
        return _VERDICTS[self.verdict] if self.verdict else None


def advise(view: View, seed: int | str | None = None, *, quick: bool = False) -> Advice:
    """Say what the `search` bot would do on this turn, and why. It goes by the view alone.

    If `evaluate` finds another choice clearly better, that is the advice, unless cards are to be
    passed or buried.

    Args:
        view: The view of the seat to act.
        seed: The bot's seed. The same view and seed give the same advice.
        quick: Whether to ask `heuristic` in its place. That is far faster, and gives no `worths`.

    Raises:
        IllegalAction: It is not that seat's turn (`out_of_turn`).
    """
    bot = HeuristicBot(seed) if quick else SearchBot(seed)
    actions = whole_turn(bot, view)
    worths: Mapping[Action, Worth] = {}
    if not quick and len(view.legal_actions) > 1:
        with suppress(PluginError):  # A house rule allows no sample.
            worths = bot.evaluate(view)
    return advice_from(view, actions, worths)


def whole_turn(bot: Bot, view: View, first: Action | None = None) -> tuple[Action, ...]:
    """A bot's choice, or else `first`, and with it the other cards of a pass or a burial."""
    actions = [first or bot.choose(view)]
    if view.at_once > 1 and actions[0].verb in SET_VERBS:
        game = sample_of(view, bot.seed)
        while view.at_once > 1:
            game.apply(actions[-1])
            view = game.view(view.seat)
            action = bot.choose(view)
            if action.verb not in SET_VERBS:  # A rule lets a player stop short.
                break
            actions.append(action)
    return tuple(actions)


def advice_from(view: View, actions: Sequence[Action], worths: Mapping[Action, Worth]) -> Advice:
    """`worths` has every legal action, the best first, as `evaluate` gives them. Or it has none."""
    # The worth of one card says too little of a whole pass or burial to overrule it.
    if worths and not worths[actions[0]].is_close and actions[0].verb not in SET_VERBS:
        best = next((each for each in worths if worths[each].is_close), actions[0])
        actions = whole_turn(HeuristicBot(0), view, best)
    hint, reasons, rivals = actions[0], reasons_for(view, actions), _rivals(actions, worths)
    if not rivals:
        return Advice(tuple(actions), tuple(reasons), {}, None)
    own, needed = worths[hint], {rivals[0]}
    lowest = _lowest_bid(worths)
    is_jump = hint.verb == "bid" and hint != lowest
    if lowest and is_jump:
        needed.add(lowest)
    richest = max(rivals, key=lambda each: worths[each].points)
    lead = round(own.points, 1) - round(worths[richest].points, 1)
    if lead < 0 and _wins_more(own, worths[richest]):
        needed.add(richest)
        reasons.append("It gives up points for a better chance of winning the game.")
    elif lead > 0 and (is_jump or not is_familiar(hint)):
        reasons.append(f"Played out by the bot, it beats the next best choice by {lead:.1f}.")
    spare = [each for each in rivals if each not in needed][: max(_RIVALS - len(needed), 0)]
    shown = {each: worths[each] for each in rivals if each in needed or each in spare}
    verdict = _verdict(own, [*shown.values()])
    return Advice(tuple(actions), tuple(reasons), {hint: own} | shown, verdict)


def _rivals(actions: Sequence[Action], worths: Mapping[Action, Worth]) -> list[Action]:
    """The choices to set beside the hint, the best first."""
    others = [each for each in worths if each not in actions]
    if not others:
        return []
    # Bids a step apart differ mostly by luck, so the lowest stands for all but a clear best.
    bids = {_lowest_bid(worths)}
    if not worths[actions[0]].is_close:
        bids.add(others[0])
    return [each for each in others if each.verb != "bid" or each in bids] or others[:1]


def _lowest_bid(worths: Mapping[Action, Worth]) -> Action | None:
    bids = [each for each in worths if each.verb == "bid"]
    return min(bids, key=lambda each: each.amount or 0, default=None)


def _wins_more(own: Worth, other: Worth) -> bool:
    """Whether that is sure, or at least shows in whole per cent."""
    if own.wins is None or other.wins is None or own.wins <= other.wins:
        return False
    return not other.is_close or round(own.wins, 2) > round(other.wins, 2)


def _verdict(own: Worth, rivals: Sequence[Worth]) -> _Verdict:
    close = [each for each in rivals if each.is_close]
    if not own.is_close:
        return "doubtful" if close else "toss_up"
    if not close:
        return "clear"
    is_even = all((each.points, each.wins) == (own.points, own.wins) for each in close)
    return "even" if is_even else "toss_up"
