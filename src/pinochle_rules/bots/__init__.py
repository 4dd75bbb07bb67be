"""Players for empty seats. A bot sees only its seat's view, and its seed fixes its choices.

A plugin can advise `heuristic` and `search` where trying an action would not show its worth, as
with a signal that changes no score. It defines a plain function `advice_for_bots(view, action)`,
which is not a hook and needs no decorator. The function returns the legal action to take in place
of `action`, or `None` to leave the choice to the bot.

- It is asked about each action that the bot is considering, often many times, so it must keep no
  state. It finds the plugin's options in `view.rules.options`, as `"plugins.PLUGIN.OPTION"`.
- If it answers for one of the plugin's own actions, the bots do not try that action in samples.
  They take it when the advice on a usual action names it.
- While a bot plays a sample out, the function is asked only if a plugin's own action is on offer or
  something has been declared.
- If several plugins answer, the one that was loaded last is followed.
- If it raises an exception or returns an action that is not legal, the bot raises a `PluginError`
  with the code `bad_advice`.
"""

from pinochle_rules.bots.appraisal import Appraisal, appraise
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.hints import Advice, advise
from pinochle_rules.bots.positions import advise_position
from pinochle_rules.bots.registry import available, get
from pinochle_rules.bots.worth import Worth

__all__ = [
    "Advice",
    "Appraisal",
    "Bot",
    "Worth",
    "advise",
    "advise_position",
    "appraise",
    "available",
    "get",
]
