"""Plays one trial, and finds the first law that it breaks."""

from collections.abc import Collection
from dataclasses import dataclass
from traceback import walk_tb

from pinochle_rules import PinochleError, PluginError
from pinochle_rules.testing.laws import CHECKS
from pinochle_rules.testing.trial import Breach, Chooser, Script, Trial
from pinochle_rules.testing.watchdog import Hung, is_a_plugins, watchdog

PATIENCE = 5.0
_PATIENCE_AFTER_A_HANG = 0.4


@dataclass(frozen=True)
class Failure:
    """A broken law, and the script that ends where it broke."""

    law: str
    words: str
    plugin: str | None
    trial: Trial
    script: Script
    cause: BaseException | None = None
    in_play: bool = False
    """Whether the game itself could not be played, so that every law would meet this failure."""

    @property
    def hangs(self) -> bool:
        return isinstance(self.cause, Hung)


def judge(
    trial: Trial, choose: Chooser, laws: Collection[str], like: Failure | None = None
) -> Failure | None:
    """A game that cannot be played is a failure, whichever `laws` are asked for.

    `like` is a failure that is being looked for again.
    """
    try:
        with watchdog(_PATIENCE_AFTER_A_HANG if like and like.hangs else PATIENCE):
            unplayable = None
            try:
                trial.play(choose)
            except PluginError as error:
                unplayable = _raised(trial, "nothing_raises", error)
            # What was played before that may show the cause.
            for name, law in CHECKS.items() if trial.positions else ():
                if name in laws and not (unplayable and name == "games_end"):
                    try:
                        law(trial)
                    except Breach as breach:
                        script = trial.script(trial.place, *trial.then)
                        return Failure(name, str(breach), breach.plugin, trial, script)
                    except PinochleError as error:
                        return unplayable or _raised(trial, name, error)
            return unplayable
    except SystemExit as error:
        words = f"It ends the whole program{_where(error)}. Raise no SystemExit in a rule."
        return _caused(trial, "nothing_raises", words, None, error)
    except Hung as hung:
        words = f"A call never returns{_where(hung)}. Look for a loop with no way out."
        return _caused(trial, "games_end", words, None, hung)


def _raised(trial: Trial, law: str, error: PinochleError) -> Failure:
    if error.code == "no_legal_action":
        law = "someone_can_act"
    elif isinstance(error, PluginError) and law != "refusals_give_a_reason":
        law = "nothing_raises"
    # The engine names the variant for a failure in its phase, whoever misled it.
    is_sure = isinstance(error, PluginError) and error.plugin != trial.rules.variant
    plugin = error.plugin if is_sure and len(error.values.get("plugins", ())) < 2 else None
    return _caused(trial, law, str(error), plugin, error)


def _caused(
    trial: Trial, law: str, words: str, plugin: str | None, cause: BaseException
) -> Failure:
    script = trial.script(trial.place, *trial.then)
    return Failure(law, words, plugin, trial, script, cause, in_play=not trial.is_played)


def _where(error: BaseException) -> str:
    for frame, line in walk_tb(error.__traceback__):
        if is_a_plugins(frame):
            return f": {frame.f_code.co_name} ({frame.f_code.co_filename}, line {line})"
    return ""
