"""Writes a game as TOML, and replays that again."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct

from pinochle_rules.core import history, referee
from pinochle_rules.core.deal import Deal, Opening
from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError
from pinochle_rules.core.referee import EarlyEnd
from pinochle_rules.core.refusals import admit
from pinochle_rules.core.starting import first_opening, parse_piles, read_names
from pinochle_rules.core.text.phrases import quote
from pinochle_rules.records import saving
from pinochle_rules.records.meta import read_meta
from pinochle_rules.records.owners import SavedPlugin, saved_meld_owner, saved_plugins
from pinochle_rules.records.saving import SavedLedger, convert, damaged
from pinochle_rules.rules.rules import Rules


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
    abandoned: bool = False
    plugins: list[SavedPlugin]
    meld_table_owner: str | None = None
    ledgers: dict[str, SavedLedger] = {}
    meta: dict[str, Any] = {}
    rules: dict[str, Any]
    deals: list[Any]


def dumps(
    deal: Deal, names: tuple[str, ...], revision: int, early_end: EarlyEnd | None, meta: object
) -> str:
    """The record of a game that has come to `deal`."""
    played = [*history.latest_first(deal)][::-1]
    rules, first = deal.rules, played[0].opening
    if first.sample:
        message = "A sample has no past, so it has no record. Save the game that it came from."
        raise RecordError(message, "no_record")
    deals = [_Deal(_cards(each.opening), [*map(str, each.actions)]) for each in played]
    for saved, row in zip(deals, deal.standing.rows, strict=False):
        saved.scores, saved.totals = list(row.points), list(row.totals)
    record = _Record(
        format=saving.FORMAT,
        seed=first.shuffler.seed,
        revision=revision,
        first_dealer=first.dealer,
        first_scores=list(first.scores),
        names=list(names),
        stacked=[write_piles(piles) for piles in first.shuffler.stacked],
        forfeit=early_end if isinstance(early_end, int) else None,
        abandoned=early_end == "abandoned",
        plugins=saved_plugins(rules),
        meld_table_owner=saved_meld_owner(rules),
        ledgers=saving.saved_ledgers(deal.standing.ledgers),
        meta=read_meta(meta),
        rules=rules._settings.saved_table,
        deals=deals,
    )
    return saving.write(record, "deals")


def loads(
    text: str, source: str, plugins: Iterable[object], shared: Rules | None
) -> tuple[Deal, tuple[str, ...], int, EarlyEnd | None, dict[str, Any]]:
    """Replay a record, and give back the deal, the names, the revision, any early end and meta."""
    record = saving.read(text, source, _Record, "deals")
    deal, names = saving.replayed(record, source, plugins, partial(_replay, record, source), shared)
    early_end: EarlyEnd | None = "abandoned" if record.abandoned else record.forfeit
    return deal, names, record.revision, early_end, record.meta


def _replay(record: _Record, source: str, rules: Rules) -> tuple[Deal, tuple[str, ...]]:
    try:
        start = record.seed, record.first_dealer, record.stacked, record.first_scores
        opening, names = first_opening(rules, *start), read_names(rules, record.names)
        deal = referee.deal_next(referee.open_deal(opening, ()))
        openings: dict[int, Opening] = {}
        least = 0  # The lowest revision that the record can have.
        for number, table in enumerate(record.deals, 1):
            place = f"{source}, deal {number}"
            saved = convert(table, _Deal, place, deal=number)
            # Deals in which nobody acts have run on ahead.
            ahead = islice(history.latest_first(deal), deal.number - len(openings))
            openings |= {played.opening.number: played.opening for played in ahead}
            if number in openings:
                _check_cards(_cards(openings[number]), saved.cards, number, place)
            deal = _replay_deal(deal, number, saved, place)
            least += len(saved.actions)
        if record.forfeit is not None:
            deal = referee.end_early(deal, record.forfeit)
            least += 1
        if record.abandoned:
            deal = referee.end_early(deal, "abandoned")
            least += 1
    except (NotationError, IllegalAction) as error:
        raise damaged(source, str(error), "bad_record") from None
    if (number := len(record.deals) + 1) <= deal.number:
        words = "is missing. The record has been cut short, or its rules changed. Use a whole copy."
        raise damaged(f"{source}, deal {number}", words, "missing_deal", deal=number)
    if record.revision < least:
        words = f"revision is {record.revision}, but must be at least {least}."
        raise damaged(source, words, "bad_record")
    saving.check_ledgers(record.ledgers, deal.standing.ledgers, source)
    return deal, names


def write_piles(piles: Iterable[Iterable[str]]) -> str:
    return " | ".join(" ".join(pile) for pile in piles).rstrip(" |")


def _cards(opening: Opening) -> str:
    seats_in = opening.rules.seats_in(opening.dealer)
    return write_piles(opening.shuffler.piles(opening.number, seats_in))


def _replay_deal(deal: Deal, number: int, saved: _Deal, place: str) -> Deal:
    if deal.number < number:
        cause = "the game is over" if deal._finished else f"deal {number - 1} is not finished"
        raise damaged(place, f"cannot follow, as {cause}.", "extra_deal", deal=number)

    for count, action in enumerate(saved.actions, 1):
        try:
            if deal.number > number:
                raise IllegalAction("The deal is already over.", "wrong_phase")
            deal = referee.deal_next(referee.step(deal, admit(deal, action)))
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

    rows = deal.standing.rows[number - 1 : number]
    replayed = (list(rows[0].points), list(rows[0].totals)) if rows else (None, None)
    if (saved.scores, saved.totals) != replayed:
        found = "scores {} and totals {}".format(*replayed) if rows else "an unfinished deal"
        written = "no scores" if saved.scores is None else f"scores {saved.scores}"
        words = (
            f"has {written} and totals {saved.totals or 'none'}, but its {len(saved.actions)} "
            f"actions give {found}. The record or a plugin has changed since it was saved."
        )
        raise damaged(place, words, "wrong_scores", deal=number)
    return deal


def _check_cards(dealt: str, saved: str, number: int, place: str) -> None:
    try:
        is_same = saved == dealt or write_piles(parse_piles(saved)) == dealt
    except NotationError as error:
        raise damaged(place, str(error), "wrong_cards", deal=number) from None
    if not is_same:
        words = f"its cards are not those that the seed deals, which are {dealt}. Put those back."
        raise damaged(place, words, "wrong_cards", deal=number)
