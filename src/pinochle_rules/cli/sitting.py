"""One person's sitting at a game against bots: the prompt, and what may be typed at it."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches

from pinochle_rules import Action, Game, IllegalAction, NotationError, Suit, View, bots, parse_cards
from pinochle_rules.bots.offers import is_familiar
from pinochle_rules.bots.seats import seat_bot, turns
from pinochle_rules.cli import hints, screen, story
from pinochle_rules.cli.output import Output, text
from pinochle_rules.words import series

SEAT = 0
_COMMANDS = ("hint", "undo", "rules", "help", "quit")
_HELP = (
    ("AS, 10h, q♠", "A card. To pass or bury several, type them on one line."),
    ("26, pass", "A bid, or a pass"),
    ("hearts, h", "A suit for trump"),
    ("marriage, kc qc", "A meld, by name or cards. A card with * is on the table."),
    ("3", "The choice with that number. Legal cards have one below."),
    ("Enter", "The only choice, if there is just one"),
    ("hint", "What the search bot would do, and what the best choices are worth"),
    ("undo", "Take back your last move"),
    ("rules", "This table's rules"),
    ("quit", "Save the game and leave, as Ctrl-C and Ctrl-D do"),
)
_REPLIES_A_SCREEN = 3
"""After so many the table is drawn again, so that it never scrolls out of sight."""


class Sitting:
    def __init__(self, game: Game, players: Sequence[bots.Bot | None], out: Output) -> None:
        self._game, self._players, self._out = game, players, out
        self._news = screen.News(game, SEAT, out)
        self._warned: tuple[int, Action] | None = None
        self._seed = seat_bot(lambda seed: bots.get("search", seed=seed), game, SEAT).seed

    def play(self, keep: Callable[[], object]) -> None:
        """Until the game is over or the person quits. `keep` is called before their turns."""
        if sys.stdin.isatty() and self._out.fancy:
            with suppress(ImportError):
                import readline  # noqa: F401 (it gives `input` line editing)
        self._greet()
        while True:
            for _ in turns(self._game, self._players):
                pass
            self._news.tell()
            if self._game.is_over:
                story.tell_result(self._game, self._out)
                return
            keep()
            if not self._take_turn(self._game.view(SEAT)):
                return

    def _greet(self) -> None:
        game, rules = self._game, self._game.rules
        partners = [game.names[x] for x in rules.sides[rules.side_of(SEAT)] if x != SEAT]
        with_whom = f", and play with {series(partners)}" if partners else ""
        self._out.print(text(f"{rules.name}. You are {game.names[SEAT]}{with_whom}.", "bold"))
        if rules.plugins:
            self._out.print(text(f"House rules: {series(x.name for x in rules.plugins)}."))
        self._out.print(
            text(f"Type a card, a bid or a number, or {series(_COMMANDS, 'or')}.", "dim")
        )

    def _take_turn(self, view: View) -> bool:
        """Ask until the game has changed. Return False if the person quits."""
        replies = _REPLIES_A_SCREEN
        while self._game.revision == view.revision:
            if replies >= _REPLIES_A_SCREEN:
                screen.draw(view, self._out)
                replies = 0
            line = input("> ").strip().removeprefix("\ufeff")
            if not sys.stdin.isatty():
                self._out.print(text(line))  # As a terminal would echo it.
            if line.lower() in ("quit", "q", "exit"):
                return False
            replies += self._answer(line, view)
        return True

    def _answer(self, line: str, view: View) -> int:
        """Return how many replies that counts as."""
        out = self._out
        match line.lower():
            case "help" | "?":
                rows = [(x if out.symbols else x.replace("♠", "s"), y) for x, y in _HELP]
                if (own := out.words.say("AS")) != "AS":
                    rows.insert(0, (own, "A card, in this table's own words"))
                out.table((text(x, "bold"), y) for x, y in rows)
                for told in self._game.rules.describe().splitlines():
                    if any(f"`{verb}" in told for verb in screen.house_verbs(view)):
                        out.markdown(f"{told}\n")
                return _REPLIES_A_SCREEN
            case "rules":
                out.markdown(self._game.rules.describe())
                return _REPLIES_A_SCREEN
            case "hint":
                hints.tell(bots.advise(view, seed=self._seed), view, out)
                return 2
        try:
            if line.lower() == "undo":
                self._undo()
            elif line or len(view.legal_actions) == 1:
                self._apply(view.read(line))
            else:
                return _REPLIES_A_SCREEN
        except IllegalAction as error:
            out.print(text(out.words.say(str(error)), "red"))
        except NotationError as error:
            out.print(text(_mend(line, view) or out.words.say(str(error)), "red"))
        return 1

    def _apply(self, actions: Sequence[Action]) -> None:
        trial = self._game.copy()
        trial.apply(*actions, seat=SEAT)
        # There is no undo once the game is over, and "out" is easily taken for "quit".
        last = (self._game.revision, actions[-1])
        if trial.is_over and not is_familiar(actions[-1]) and self._warned != last:
            self._warned = last
            self._out.print(
                text(f'"{actions[-1]}" ends the game. Type it again to do so.', "yellow")
            )
        else:
            self._game.apply(*actions, seat=SEAT)

    def _undo(self) -> None:
        self._game.undo(seat=SEAT)
        self._out.print(text("Your last move is taken back.", "yellow"))
        self._news.start_over()


def _mend(line: str, view: View) -> str | None:
    """For a line that starts with no legal verb, of which the game would say too much."""
    verbs = [*dict.fromkeys(each.verb for each in view.legal_actions)]
    first = line.split()[0].lower()
    if first in verbs or first.isdecimal():
        return None
    with suppress(NotationError):
        parse_cards(view.rules.words.read(first).replace("*", ""))
        return None
    words = view.rules.words
    own = [*map(words.name, (*view.hand, *Suit))] if words else []
    known = {each.lower(): each for each in (*_COMMANDS, *verbs, *own)}
    typed = "-".join(line.lower().split()) if own else first
    close = [known[each] for each in get_close_matches(typed[:40], known, 1, 0.7)]
    hint = f'Did you mean "{close[0]}"?' if close else 'Type "help" to see what is.'
    return f'"{line[:40]}" is not a choice here. {hint}'
