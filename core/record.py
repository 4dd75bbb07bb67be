"""Writes a game as TOML, and replays that into a game again."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from pinochle_rules.core import history, saving
from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.saving import SavedPlugin, convert, damaged
from pinochle_rules.core.shuffle import parse_piles, write_piles
from pinochle_rules.core.words import quote

if TYPE_CHECKING:
    from pinochle_rules.core.game import Game


class _Deal(Struct, forbid_unknown_fields=True, omit_defaults=True):
    cards: str
    actions: list[Any]
    scores: list[int] | None = None
    totals: list[int] | None = None


class _Record(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: int
    seed: str | int
    revision: int
    first_dealer: int
    first_scores: list[int]
    names: list[str]
    stacked: list[str] = []
    forfeit: int | None = None
    plugins: list[SavedPlugin]
    rules: dict[str, Any]
    deals: list[Any]


def dumps(game: "Game") -> str:
    return saving.write(_record(game), "deals")


def to_table(game: "Game") -> dict[str, Any]:
    return dict(msgspec.to_builtins(_record(game), enc_hook=str))


def _record(game: "Game") -> _Record:
    played = history.deals(game._deal)
    first = played[0].opening
    if first.sampled:
        message = "A sample has no past, so it has no record. Save the game that it came from."
        raise RecordError(message, "no_record")
    deals = [
        _Deal(write_piles(first.shuffler.piles(each.opening.number)), [*map(str, each.actions)])
        for each in played
    ]
    for deal, row in zip(deals, game.sheet, strict=False):
        deal.scores, deal.totals = list(row.points), list(row.totals)
    return _Record(
        format=saving.FORMAT,
        seed=game.seed,
        revision=game.revision,
        first_dealer=first.dealer,
        first_scores=list(first.scores),
        names=list(game.names),
        stacked=[write_piles(piles) for piles in first.shuffler.stacked],
        forfeit=game._forfeit,
        plugins=saving.saved_plugins(game.rules),
        rules=game.rules.to_dict(),
        deals=deals,
    )


def loads(game: "Game", text: str, source: str, plugins: Iterable[object]) -> "Game":
    """Replay the text of a record into `game`, which has not been set up."""
    record = saving.read(text, source, _Record, "deals")
    _replay(game, saving.read_rules(record.rules, record.plugins, source, plugins), record, source)
    game._observe()
    return game


def from_table(game: "Game", rules: Rules, table: dict[str, Any]) -> None:
    _replay(game, rules, convert(table, _Record, "pickled game"), "pickled game")


def _replay(game: "Game", rules: Rules, record: _Record, source: str) -> None:
    try:
        game._set_up(
            rules,
            record.seed,
            record.first_dealer,
            record.stacked,
            record.first_scores,
            record.names,
        )
        for number, deal in enumerate(record.deals, 1):
            place = f"{source}, deal {number}"
            _replay_deal(game, number, convert(deal, _Deal, place, deal=number), place)
        if record.forfeit is not None:
            game.forfeit(record.forfeit)
    except (NotationError, IllegalAction) as error:
        raise damaged(source, str(error), "bad_record") from None
    if len(record.deals) < game._deal.number:
        number = len(record.deals) + 1
        words = "is missing. The record has been cut short, or its rules changed. Use a whole copy."
        raise damaged(f"{source}, deal {number}", words, "missing_deal", deal=number)
    if record.revision < game.revision:
        words = f"revision is {record.revision}, but must be at least {game.revision}."
        raise damaged(source, words, "bad_record")
    game._revision = record.revision


def _replay_deal(game: "Game", number: int, deal: _Deal, place: str) -> None:
    if game._deal.number < number:
        cause = "the game is over" if game.is_over else f"deal {number - 1} is not finished"
        raise damaged(place, f"cannot follow, as {cause}.", "extra_deal", deal=number)
    _check_cards(game, number, deal, place)

    for count, action in enumerate(deal.actions, 1):
        try:
            if game._deal.number > number:
                raise IllegalAction("The deal is already over.", "wrong_phase")
            game.apply(action)
        except (NotationError, IllegalAction) as error:
            raise damaged(
                f"{place}, action {count} ({quote(action)})",
                str(error),
                "bad_action",
                plugin=error.plugin,
                deal=number,
                number=count,
                action=action,
                rule=error.code,
            ) from None

    rows = game.sheet[number - 1 : number]
    replayed = (list(rows[0].points), list(rows[0].totals)) if rows else (None, None)
    if (deal.scores, deal.totals) != replayed:
        found = "scores {} and totals {}".format(*replayed) if rows else "an unfinished deal"
        written = "no scores" if deal.scores is None else f"scores {deal.scores}"
        words = (
            f"has {written} and totals {deal.totals or 'none'}, but its {len(deal.actions)} "
            f"actions give {found}. The record or a plugin has changed since it was saved."
        )
        raise damaged(place, words, "wrong_scores", deal=number)


def _check_cards(game: "Game", number: int, deal: _Deal, place: str) -> None:
    dealt = write_piles(game._deal._opening.shuffler.piles(number))
    if deal.cards == dealt:
        return
    try:
        written = write_piles(parse_piles(deal.cards))
    except NotationError as error:
        raise damaged(place, str(error), "wrong_cards", deal=number) from None
    if written != dealt:
        words = f"its cards are not those that the seed deals, which are {dealt}. Put those back."
        raise damaged(place, words, "wrong_cards", deal=number)
