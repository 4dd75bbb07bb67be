"""Tells a game between bots in German, from the codes and values in its JSON alone.

python in_german.py [RULES]
"""

import sys
from pathlib import Path
from typing import Any

import tomli

from pinochle_rules import Game, Rules, RulesError, bots

GERMAN = tomli.loads(Path(__file__).with_name("german.toml").read_text(encoding="utf-8"))


class Teller:
    """Takes what `to_dict()` gives, as a client in any programming language would."""

    def __init__(self, view: dict[str, Any]) -> None:
        self.names, self.sides = view["names"], view["sides"]

    def say(self, told: dict[str, Any]) -> str:
        """An event, a line of the score, a payment, or a sentence inside another."""
        text: str = GERMAN["sentences"][told["code"]]
        blanks = {key: x for key, x in told["values"].items() if f"{{{key}}}" in text}
        return text.format_map({key: self.word(key, value) for key, value in blanks.items()})

    def prompt(self, view: dict[str, Any]) -> str:
        return self.say({"code": view["prompt_code"], "values": view["prompt_values"]})

    def refusal(self, error: dict[str, Any]) -> str:
        """A rule's refusal has a sentence as its reason. Any other goes by its own code."""
        return f"Das geht nicht: {self.say(error['values'].get('reason', error))}"

    def choice(self, choice: dict[str, Any]) -> str:
        parts = [key for key in ("verb", "name", "amount", "suit", "cards") if choice[key]]
        return " ".join(self.word(key, choice[key]) for key in parts)

    def word(self, key: str, value: Any) -> str:
        match key, value:
            case "seat" | "to_act", int():
                return str(self.names[value])
            case "side", int():
                return " und ".join(self.names[seat] for seat in self.sides[value])
            case _, int():
                return str(value)
            case _, list():
                return ", ".join(self.word(key, each) for each in value) or "nichts"
            case _, {"points": points}:
                return f"{self.say(value)}: {points}"
            case _, {"code": _}:
                return self.say(value)
            case "card" | "cards" | "best" | "copy" | "other" | "shapes", _:
                return f"{GERMAN['suits'][value[1]]}-{GERMAN['ranks'][value[0]]}{value[2:]}"
            case "suit" | "led", _:
                return str(GERMAN["suits"][value])
        return str(GERMAN["verbs" if key == "verb" else "names"].get(value, value))


def tell(rules: Rules) -> None:
    names = [f"Spieler {seat + 1}" for seat in range(rules.players)]
    game, bot = Game(rules, names=names), bots.get("heuristic")
    while game.to_act is not None:
        game.apply(bot.choose(game.view(game.to_act)))
    teller = Teller(game.view(0).to_dict())
    for event in game.events(0):
        print(teller.say(event.to_dict()))


if __name__ == "__main__":
    try:
        tell(Rules.load(sys.argv[1] if sys.argv[1:] else "four_partnership"))
    except RulesError as error:
        sys.exit(str(error))
