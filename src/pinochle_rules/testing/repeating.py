"""The laws that play a trial again, and find what makes it go otherwise: state, or chance."""

import random as shared_random
from collections.abc import Iterator

from pinochle_rules import Game
from pinochle_rules.testing.attributes import Attributes, attributes, changed
from pinochle_rules.testing.comparing import games_differ
from pinochle_rules.testing.trial import Breach, Trial

KEEP_IT_IN_THE_DEAL = (
    "A plugin is shared between games, and undo cannot take back what it holds. "
    "Keep the value with deal.set_state or, for a score, work it out from standing.rows."
)
_MEND_FOR_CHANCE = "For chance use deal.shuffled, and for memory deal.set_state."
_PLAYINGS_TO_SHOW_CHANCE = 20


def plugins_keep_no_state(trial: Trial) -> None:
    """Play changes nothing that a plugin holds on itself.

    A cache that only fills is allowed. So is anything kept by an observer, which is a plugin whose
    only hook is `pinochle_on_event`.
    """
    # The first playing has filled any cache, so whatever changes in the second is state.
    before, phase, random = None, None, trial.random("state")
    for position, game in _again(trial):
        before = attributes(trial.rules) if before is None else before
        is_new, phase = game.phase != phase, game.phase
        if trial.focused or is_new or position is trial.positions[-1] or random.random() < 0.05:
            _refuse_change(trial, before)
        if _outline(game) != _outline(position):
            _refuse_change(trial, before)
            # State that changed once, in the first playing, makes all later ones agree.
            place = trial.place
            if all(_parts_at(trial) == place for _ in range(_PLAYINGS_TO_SHOW_CHANCE)):
                _refuse_change(trial, trial.attributes_at_first)
            return


def one_seed_gives_one_game(trial: Trial) -> None:
    """The same seed and actions give the same game."""
    random = trial.random("seed")
    for _ in range(_PLAYINGS_TO_SHOW_CHANCE if trial.focused else 1):
        chance = None
        for position, game in _again(trial):
            chance = chance or shared_random.getstate()
            following = trial.positions[trial.place + 1 : trial.place + 2]
            ends_a_deal = not following or following[0].sheet != position.sheet
            if ends_a_deal or random.random() < 0.02 or _outline(game) != _outline(position):
                if shared_random.getstate() != chance:
                    words = "It draws on the random module, which no seed fixes."
                    raise Breach(f"{words} {_MEND_FOR_CHANCE}")
                if found := games_differ(position, game):
                    words = f"The same game was played twice, and {found}."
                    raise Breach(f"{words} {_MEND_FOR_CHANCE}")


def _again(trial: Trial) -> Iterator[tuple[Game, Game]]:
    """Each position of the trial, beside the same of a new playing that no observer hears."""
    game = trial.opening.start(trial.rules).copy()
    for position in trial.every():
        if trial.place:
            game.apply(trial.actions[trial.place - 1])
        yield position, game


def _parts_at(trial: Trial) -> int | None:
    """The place at which a new playing first goes otherwise."""
    parted = (trial.place for one, other in _again(trial) if _outline(one) != _outline(other))
    return next(parted, None)


def _outline(game: Game) -> object:
    """Enough of a position to tell, at little cost, that two games have parted."""
    return game.to_act, game.legal_actions(), game.scores


def _refuse_change(trial: Trial, before: Attributes) -> None:
    for plugin, name in changed(before, attributes(trial.rules)):
        # A plugin that only observes may keep what it likes: it has no say in the game.
        if plugin is None or trial.rules.hooks_of(plugin) != ("pinochle_on_event",):
            words = f"Its attribute {name} changes in play. {KEEP_IT_IN_THE_DEAL}"
            raise Breach(words, plugin)
