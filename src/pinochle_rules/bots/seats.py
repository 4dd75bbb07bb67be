"""Seats bots at a game, and has them take their turns."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import TypeAlias

from pinochle_rules import Action, Game, PinochleError, PluginError, View
from pinochle_rules.bots.base import Bot, failure

Maker: TypeAlias = Callable[..., Bot]
"""It is called with `seed=`, as the class of a bot is."""

LONGEST_DEAL = 3000


def seat_bot(maker: Maker, game: Game, seat: int) -> Bot:
    """A bot whose seed follows from the game's, and does not give that away."""
    return make(maker, seed=sha256(f"{game.seed}/{seat}".encode()).hexdigest()[:16])


def make(maker: Maker, **options: object) -> Bot:
    name = getattr(maker, "__name__", "that was given")
    try:
        bot = maker(**options)
        if not isinstance(bot, Bot):
            raise TypeError("It must be a subclass of pinochle_rules.bots.Bot.")
    except PinochleError:
        raise
    except Exception as error:
        raise failure(name, error) from error
    return bot


def turns(game: Game, players: Sequence[Bot | None]) -> Iterator[tuple[int, View, Action]]:
    """Play until the game is over or it is a person's turn, and tell of each turn once taken."""
    done, last = len(game.sheet), game.revision + LONGEST_DEAL
    while (seat := game.to_act) is not None and (bot := players[seat]):
        if len(game.sheet) > done:
            done, last = len(game.sheet), game.revision + LONGEST_DEAL
        if game.revision >= last:
            raise PluginError(
                f'Deal {done + 1} is still in the phase "{game.phase}" after {LONGEST_DEAL:,} '
                "actions. Run pinochle check on these rules to find the cause.",
                "endless_deal",
            )
        action = bot.choose(view := game.view(seat))
        game.apply(action)
        last += action.verb == "bid" and (action.amount or 0) > (view.bid or 0)  # Bids run out.
        yield seat, view, action
