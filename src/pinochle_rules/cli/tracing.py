"""Finds the decision or the score that `--trace` asks for."""

import re

from pinochle_rules import Action, Game, NotationError, ScoreSheet, Trace
from pinochle_rules.cli.output import Output, text
from pinochle_rules.words import series

_FORMS = 'Write 3 for the score of deal 3, 3:14 for its 14th action, or "3:play QS".'


def trace(game: Game | ScoreSheet, wanted: str) -> Trace:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?::\s*(?:(\d{1,9})|(\S.*?))\s*)?", wanted)
    if not match:
        raise NotationError(f'--trace "{wanted}" is not a place in a game. {_FORMS}', "bad_trace")
    number = int(match[1])
    if match[2] is None and match[3] is None:
        return game.trace_score(number)
    if isinstance(game, ScoreSheet):
        message = (
            f"A score sheet has no actions. Write --trace {number} for the score of that deal."
        )
        raise NotationError(message, "bad_trace")

    game, actions = _back_to(game, number)
    if match[2] is not None:
        # In a deal that is not finished, the decision that is waiting counts too.
        place, most = int(match[2]) - 1, len(actions) + (len(game.deal.actions) == len(actions))
        if not 0 <= place < most:
            message = f"Deal {number} has no action {match[2]}. Give a number from 1 to {most}."
            raise NotationError(message, "bad_trace")
    elif (action := Action(match[3])) in actions:
        place = actions.index(action)
    elif len(game.deal.actions) == len(actions):
        return game.trace(action)  # The game stops here, so this is what the action would do.
    else:
        alike = dict.fromkeys(f'"{each}"' for each in actions if each.verb == action.verb)
        hint = f"It has {series(alike)}." if alike else "Look at the deal without --trace."
        raise NotationError(f'Deal {number} has no action "{action}". {hint}', "bad_trace")
    while len(game.deal.actions) > place:
        game.undo()
    return game.trace(actions[place] if place < len(actions) else None)


def tell(traced: Trace, out: Output) -> None:
    question, *lines, result = str(traced).splitlines()
    out.print(text(question, "bold"))
    for line in lines:
        words = line.lstrip()
        style = "cyan" if words.startswith("pinochle_") else "" if words.endswith("]") else "dim"
        out.print(text(words, style), indent=len(line) - len(words))
    out.print(text(result, "bold"))


def _back_to(game: Game, number: int) -> tuple[Game, list[Action]]:
    """A copy of the game at the last decision of a deal, and all the actions of that deal."""
    if not 1 <= number <= game.deal.number:
        message = f"The game has no deal {number}. Give a number from 1 to {game.deal.number}."
        raise NotationError(message, "bad_trace")
    actions = [turn.action for turn in game.history if turn.deal == number]
    if not actions and (game.is_over or game.deal.number > number):
        raise NotationError(f"Nobody acted in deal {number}. {_FORMS}", "bad_trace")
    game = game.copy()
    while game.is_over or game.deal.number > number:
        game.undo()
    return game, actions
