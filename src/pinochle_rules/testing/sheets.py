"""The law of the score sheet, which also takes scoring rules where short games do not go."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pinochle_rules import IllegalAction, PluginError, Row, Rules, ScoreSheet
from pinochle_rules.testing.trial import Breach, Trial

_NEEDED = ("bidder", "bid", "meld", "counters", "buried", "declared", "outcome")
_LONGEST_STREAK = 8


def the_score_sheet_agrees(trial: Trial) -> None:
    """A score sheet scores each deal as the game did, and still does once corrected or saved."""
    sheet = ScoreSheet(trial.rules, scores=trial.opening.scores)
    for game in trial.every():
        for row in game.sheet[len(sheet.rows) :]:
            try:
                entered = sheet.add(**_entry(row))
            except IllegalAction as error:
                mend = (
                    "If the word is meant, return it from pinochle_all_declarations."
                    if error.code == "unknown_declaration"
                    else "Give points in a scoring hook, or else wrap pinochle_check_tally."
                )
                words = f"A score sheet refuses deal {row.number}. {error} {mend}"
                raise Breach(words) from None
            if entered != row:
                raise Breach(
                    f"Deal {row.number} scores {row.points} in the game and {entered.points} on a "
                    "score sheet, or with other lines. Score from a hook's arguments alone."
                )
    _agrees_at_the_end(trial, sheet)
    _enter_carelessly(trial.rules, game.sheet)
    try:
        enter_streaks(trial.rules, game.sheet)
    except PluginError as error:
        words = f"A score sheet was given one deal of this game again and again. {error}"
        raise Breach(words, error.plugin) from None


def _agrees_at_the_end(trial: Trial, sheet: ScoreSheet) -> None:
    view = trial.positions[-1].view(None)
    # A sheet cannot follow deal.end_game, so only an end that it finds itself is held to the game.
    if (sheet.scores, sheet.target) != (view.scores, view.target) or (
        sheet.is_over and not view.winners
    ):
        raise Breach(
            f"The game stands at {view.scores} of {view.target}, and a score sheet at "
            f"{sheet.scores} of {sheet.target}, or is over. Judge from a hook's arguments alone."
        )
    if view.sheet and (trial.focused or not trial.number % 8):
        sheet = ScoreSheet.loads(sheet.dumps(), plugins=trial.rules.all_plugins)
        sheet.replace(1, **_entry(view.sheet[0]))
        if sheet.rows != view.sheet:
            raise Breach(
                "A score sheet was saved, loaded and given its first deal again, and then has "
                "other rows than the game. Score from a hook's arguments alone."
            )


def enter_streaks(rules: Rules, rows: Sequence[Row]) -> None:
    """Random play seldom makes three bids running, so each deal fills a sheet of its own."""
    for row in rows:
        sheet = ScoreSheet(rules)
        with suppress(IllegalAction):
            for _ in range(_LONGEST_STREAK):
                sheet.add(**_entry(row))


def _enter_carelessly(rules: Rules, rows: Sequence[Row]) -> None:
    """A score keeper may leave facts out, or throw a deal in. Rules may refuse that, not fail."""
    sheet = ScoreSheet(rules)
    for entry in ({"outcome": "thrown_in"}, *(_entry(row, _NEEDED) for row in rows)):
        try:
            with suppress(IllegalAction):
                sheet.add(**entry)
        except PluginError as error:
            raise Breach(
                "A score sheet was given a thrown-in deal, and then deals with no trump or "
                f"tricks. {error}. Allow for None in a tally, or else refuse that in "
                "pinochle_check_tally.",
                error.plugin,
            ) from None


def _entry(row: Row, facts: Sequence[str] = (*_NEEDED, "trump", "tricks")) -> dict[str, Any]:
    return {name: getattr(row.tally, name) for name in facts}
