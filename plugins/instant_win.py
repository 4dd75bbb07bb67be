"""A sweep or a named meld wins the game, whatever the score.

It does nothing until one of its options is set. A meld or a promise that the table does not have is
refused.

On a score sheet: if a meld won the game, give `outcome="stopped"` and `melds`, with no bidder or
bid.
"""

from collections.abc import Generator
from dataclasses import dataclass

from pinochle_rules import Deal, Name, Row, Rules, Sentence, Standing, Verdict, hookimpl, only
from pinochle_rules.plugins._counts import sweepers
from pinochle_rules.words import series, suggest

part = "ending"
keywords = ("automatic", "outright", "double run", "all the tricks")


@dataclass(frozen=True)
class Options:
    melds: tuple[Name, ...] = ()
    """The melds that win the game as soon as they are shown, such as double_run.

    An example is `["double_run"]`. Showing one stops the deal. It wins only for the side that shows
    it, and not for a called partner. If two sides show one, they share the game.
    """
    sweep: bool = False
    """Whether a side that takes every trick wins the game, with no need to say so first."""
    declared: tuple[Name, ...] = ()
    """The promises that win the game if they are kept, such as moon or durch.

    An example is `["moon"]`. The house rule that offers the promise must be on too.
    """


@hookimpl
def pinochle_describe(rules: Rules, options: Options) -> str:
    ways = [
        options.melds and f"shows {series(map(rules.words.name, options.melds), 'or')} in meld",
        options.sweep and "takes every trick",
        options.declared and f"says {series(options.declared, 'or')} and makes it",
    ]
    if not any(ways):
        return "Nothing wins the game at once."
    return (
        f"A side that {series(filter(None, ways), 'or')} wins the game at once, whatever the score."
    )


@hookimpl
def pinochle_all_outcomes(options: Options) -> list[str]:
    return ["stopped"] if options.melds else []


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    known = {"melds": [*rules.meld_rows], "declared": rules.all_declarations}
    for key, names in known.items():
        for name in [name for name in getattr(options, key) if name not in names]:
            mend = "Give it a value under [meld.values]" if key == "melds" else "Add its house rule"
            words = f': this table has no "{name}". {suggest(name, names)} {mend} to have it.'
            raise rules.error(words, f"plugins.instant_win.{key}")


@hookimpl
def pinochle_warnings(options: Options) -> dict[str, str] | None:
    words = "does nothing until melds, sweep or declared is set. Set one."
    return {"plugins.instant_win": words} if options == Options() else None


# It goes first, so that no other rule sets the bidder.
@hookimpl(tryfirst=True)
@only(phase="meld", option="melds")
def pinochle_phase_ended(deal: Deal, options: Options) -> None:
    for seat, melds in enumerate(deal.meld):
        name = next((each.name for each in melds if each.name in options.melds), None)
        if name is not None:
            text = Sentence("instant_win", "{seat} shows {name}, which ends the game.")
            deal.announce("stopped", text, seat, name=name)
            deal.end("stopped")


@hookimpl
@only(verb="meld", option="melds")
def pinochle_after_action(deal: Deal, options: Options) -> None:
    pinochle_phase_ended(deal, options)


@hookimpl(wrapper=True)
def pinochle_verdict(standing: Standing, options: Options) -> Generator[None, Verdict, Verdict]:
    verdict, sides = (yield), _winners(standing.rows[-1], options)
    return Verdict(sides) if sides else verdict


def _winners(row: Row, options: Options) -> tuple[int, ...]:
    tally = row.tally
    if holders := [side for side, names in enumerate(tally.melds) if {*names} & {*options.melds}]:
        return tuple(holders)
    if row.made and {*tally.declared} & {*options.declared}:
        return tally.team_of(tally.bidding_side)
    return sweepers(tally) if options.sweep else ()
