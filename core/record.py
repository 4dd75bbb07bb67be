"""Writes a game as TOML, and replays that into a game again."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError, RulesError
from pinochle_rules.core.files import parse_toml
from pinochle_rules.core.options import Given
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.rules_file import Loader
from pinochle_rules.core.shuffle import parse_piles, write_piles
from pinochle_rules.core.words import printable, quote

if TYPE_CHECKING:
    from pinochle_rules.core.game import Game

FORMAT = 1


class _Plugin(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    version: str | None = None


class _Deal(Struct, forbid_unknown_fields=True, omit_defaults=True):
    cards: str
    actions: list[Any]
    scores: list[int] | None = None
    totals: list[int] | None = None


class _Record(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: int
    seed: str
    revision: int
    first_dealer: int
    first_scores: list[int]
    names: list[str]
    stacked: list[str] = []
    forfeit: int | None = None
    plugins: list[_Plugin]
    rules: dict[str, Any]
    deals: list[Any]


def dumps(game: "Game") -> str:
    import tomli_w  # Many programs never save a game.

    table = to_table(game)
    # One at a time, or tomli_w would write a short deal inline and a long one as a table.
    deals = [f"\n[[deals]]\n{tomli_w.dumps(deal)}" for deal in table.pop("deals")]
    return tomli_w.dumps(table) + "".join(deals)


def to_table(game: "Game") -> dict[str, Any]:
    played = game._played()
    first = played[0].opening
    deals = [
        _Deal(write_piles(first.shuffler.piles(opening.number)), [*map(str, actions)])
        for opening, actions in played
    ]
    for deal, row in zip(deals, game.sheet, strict=False):
        deal.scores, deal.totals = list(row.points), list(row.totals)
    record = _Record(
        format=FORMAT,
        seed=game.seed,
        revision=game.revision,
        first_dealer=first.dealer,
        first_scores=list(first.standing.scores),
        names=list(game.names),
        stacked=[write_piles(piles) for piles in first.shuffler.stacked],
        forfeit=game._forfeit,
        plugins=[_Plugin(each.name, each.version) for each in game.rules.all_plugins],
        rules=game.rules.to_dict(),
        deals=deals,
    )
    table: dict[str, Any] = msgspec.to_builtins(record, enc_hook=str)
    return table


def loads(game: "Game", text: str, source: str, plugins: Iterable[object]) -> "Game":
    """Replay the text of a record into `game`, which has not been set up."""
    table = parse_toml(text, source, RecordError)
    version = table.get("format")
    if type(version) is not int or version != FORMAT:
        words = (
            f"is not a game record, which starts with format = {FORMAT}."
            if type(version) is not int
            else f"has format {quote(version)}, and this version of pinochle-rules reads "
            f"format {FORMAT}. A later version may read it."
        )
        raise _damaged(source, words, "bad_format", format=version)
    record = _convert(table, _Record, source)
    try:
        rules = Rules(Loader(plugins, switch_on=False).read(Given(source, record.rules)))
    except RulesError as error:
        raise RecordError(str(error), error.code, plugin=error.plugin, **error.values) from None
    listed = [plugin.name for plugin in record.plugins]
    used = [plugin.name for plugin in rules.all_plugins]
    if listed != used:
        words = f"lists the plugins {listed}, but its rules use {used}. Make the two agree."
        raise _damaged(source, words, "bad_record")
    replay(game, rules, table, source)
    game._observe()
    return game


def replay(game: "Game", rules: Rules, table: dict[str, Any], source: str) -> "Game":
    record = _convert(table, _Record, source)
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
            _replay_deal(game, number, _convert(deal, _Deal, place, deal=number), place)
        if record.forfeit is not None:
            game.forfeit(record.forfeit)
    except (NotationError, IllegalAction) as error:
        raise _damaged(source, str(error), "bad_record") from None
    if len(record.deals) < game._deal.number:
        number = len(record.deals) + 1
        words = "is missing, so the record has been cut short. Use a whole copy."
        raise _damaged(f"{source}, deal {number}", words, "missing_deal", deal=number)
    if record.revision < game.revision:
        words = f"revision is {record.revision}, but must be at least {game.revision}."
        raise _damaged(source, words, "bad_record")
    game._revision = record.revision
    return game


def _replay_deal(game: "Game", number: int, deal: _Deal, place: str) -> None:
    if game._deal.number < number:
        cause = "the game is over" if game.is_over else f"deal {number - 1} is not finished"
        raise _damaged(place, f"cannot follow, as {cause}.", "extra_deal", deal=number)
    _check_cards(game, number, deal, place)

    for count, action in enumerate(deal.actions, 1):
        try:
            if game._deal.number > number:
                raise IllegalAction("The deal is already over.", "wrong_phase")
            game.apply(action)
        except (NotationError, IllegalAction) as error:
            raise _damaged(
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
        raise _damaged(place, words, "wrong_scores", deal=number)


def _check_cards(game: "Game", number: int, deal: _Deal, place: str) -> None:
    dealt = write_piles(game._deal._opening.shuffler.piles(number))
    try:
        written = write_piles(parse_piles(deal.cards))
    except NotationError as error:
        raise _damaged(place, str(error), "wrong_cards", deal=number) from None
    if written != dealt:
        words = f"its cards are not those that the seed deals, which are {dealt}."
        raise _damaged(place, words, "wrong_cards", deal=number)


def _convert(table: object, kind: Any, place: str, **values: Any) -> Any:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        words = f"{str(error).replace('`$.', '`')}. Mend that key, or use an undamaged copy."
        raise _damaged(place, words, "bad_record", **values) from None


def _damaged(place: str, words: str, code: str, **values: Any) -> RecordError:
    return RecordError(printable(f"{place}: {words}"), code, **values)
