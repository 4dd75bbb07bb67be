"""The smallest app: you take seat 0 in the terminal, and bots take the rest.

python game_loop.py [RULES]
"""

import sys

from pinochle_rules import Game, IllegalAction, NotationError, Rules, RulesError, bots

YOU = 0


def play(rules: Rules) -> None:
    game, bot, told = Game(rules), bots.get("heuristic"), 0
    while True:
        for event in game.events(YOU, since=told):
            print(event.text)
            told = event.seq
        if game.to_act is None:
            return
        view = game.view(game.to_act)
        if view.seat != YOU:
            game.apply(bot.choose(view))
            continue
        try:
            game.apply(*view.read(input(f"\n{view}\n> ")))
        except (IllegalAction, NotationError) as error:
            print(error)


if __name__ == "__main__":
    try:
        play(Rules.load(sys.argv[1] if sys.argv[1:] else "four_partnership"))
    except RulesError as error:
        sys.exit(str(error))
    except (EOFError, KeyboardInterrupt):
        print()
