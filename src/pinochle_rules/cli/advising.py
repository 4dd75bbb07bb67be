"""`pinochle advise`."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise

import click
from rich.text import Text

from pinochle_rules import NotationError, PinochleError, Position, Rules, View
from pinochle_rules.bots import advise_position
from pinochle_rules.cli import flags, hints, screen
from pinochle_rules.cli.output import Output, print_json, text

_FIRST_WORD = re.compile(
    r"bid|trump|play|give|bury|meld|call|partner|receive|draw|widow|kitty|turned|shown|\w+:",
    re.IGNORECASE,
)
"""As an argument by itself, it may be the start of a note that wanted quotes."""


@click.command()
@click.argument(
    "notes", nargs=-1, metavar="[ACTION]...", help='What you have seen: pass pass "bid 25"'
)
@click.option(
    "--hand", metavar="CARDS", required=True, help='Your cards as they were dealt: "AS 10S KS ..."'
)
@click.option(
    "--seat",
    metavar="N",
    type=int,
    required=True,
    help="Your seat. They count from 0, in the order of play.",
)
@flags.rules_option
@click.option("--dealer", metavar="N", default=0, help="The seat that dealt.")
@click.option(
    "--scores", metavar="A,B", help="Each side's total before this deal, from seat 0's on."
)
@click.option("--deal", metavar="N", default=1, help="Which deal of the game it is.")
@click.option("--seed", metavar="N", default="0", help="Another seed tries other deals.")
@flags.plugin
@flags.as_json
def advise(
    notes: tuple[str, ...],
    hand: str,
    seat: int,
    rules: str,
    dealer: int,
    scores: str | None,
    deal: int,
    seed: str,
    plugin: tuple[str, ...],
    as_json: bool,
) -> None:
    """Say what to do with a real hand, from what one seat has seen.

    Give each call and card in order, up to your turn. One note may have a whole trick, as in
    "AH 9H JH KH". Note cards that came to you or were turned up as "receive AS KS QS",
    "widow AS KS QS", "turned 9H" or "draw KD". Note a seat's meld as "2: meld KS QS" or
    "2: meld 12", or leave it out. Leave out the cards that others pass or bury unseen.

    The JSON has the `action` to take, and in `actions` all the cards of a pass or a burial. Each
    of `worths` has an `action`, its `points`, `low`, `high`, `is_close` and `wins`. It is empty if
    there is no choice. The JSON also has `reasons`, `verdict`, and in `not_given` a sentence for
    each thing that the notes leave out.
    """
    table = flags.rules_from(rules, plugin)
    totals = None if scores is None else _read_scores(scores, table)
    try:
        position = Position.from_notes(
            table, notes, seat=seat, hand=hand, dealer=dealer, scores=totals, deal=deal, seed=seed
        )
    except NotationError as error:
        if mend := _of_quotes(error, hand, notes):
            error.args = (f"{error} {mend}",)
        raise
    advice = advise_position(position, seed)
    if as_json:
        print_json(
            {
                "action": advice.actions[0],
                "actions": advice.actions,
                "worths": [{"action": x} | asdict(worth) for x, worth in advice.worths.items()],
                "reasons": advice.reasons,
                "verdict": advice.verdict,
                "not_given": position.not_given,
            }
        )
        return
    out = Output(table.words)
    rows = _as_understood(position.views, out)
    out.table([(text(label, "cyan"), value) for label, value in rows])
    out.print()
    hints.tell(advice, position.views[0], out)
    for sentence in position.not_given:
        out.print(text(sentence))
    if len(position.views) > 1:
        out.print(text(f"So the advice rests on {len(position.views)} deals that fit the notes."))


def _as_understood(views: Sequence[View], out: Output) -> list[tuple[str, Text]]:
    """The position, less any row that the deals differ in, as that much is made up."""
    first, *others = (screen.position(view, out) for view in views)
    rows, is_kept = [], True
    for label, value in first:
        if label:  # A row with none goes on from the one above.
            is_kept = all(_row(label, first) == _row(label, each) for each in others)
        if is_kept:
            rows.append((label, value))
    return rows


def _row(label: str, rows: Sequence[tuple[str, Text]]) -> list[str]:
    """All the lines under a label."""
    lines, latest = [], ""
    for each, value in rows:
        if (latest := each or latest) == label:
            lines.append(value.plain)
    return lines


def _of_quotes(error: NotationError, hand: str, notes: Sequence[str]) -> str | None:
    """What to say if the shell seems to have split the hand or a note."""
    if error.code == "bad_hand" and notes and " " not in hand:
        return 'Put the whole hand in quotes, as in --hand "AS KS QS ...".'
    number = error.values.get("note")
    if not isinstance(number, int):
        return None
    # A word that can stand alone, such as "draw", is found out only at the next note.
    for word, after in pairwise(notes[max(number - 2, 0) : number + 1]):
        if _FIRST_WORD.fullmatch(word) and " " not in after:
            return 'Put a note of several words in quotes, as in "bid 25".'
    return None


def _read_scores(given: str, rules: Rules) -> list[int]:
    words, sides = given.replace(",", " ").split(), len(rules.sides)
    if len(words) != sides or not all(re.fullmatch(r"-?[0-9]{1,9}", x) for x in words):
        example = ",".join(str(10 * side) for side in range(sides))
        message = (
            f"--scores needs a whole number for each of the {sides} sides, as in "
            f"--scores {example}."
        )
        raise PinochleError(message, "bad_value")
    return [*map(int, words)]
