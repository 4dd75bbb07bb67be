"""What the table refuses to take on. Each limit is far above what a family needs."""

from collections.abc import Sequence

from pinochle_rules import PinochleError, Rules, RulesError
from pinochle_rules.words import printable

MESSAGE_BYTES = 32_768
FILE_BYTES = 1_000_000
"""For a record or a score sheet. The longest game that the limits on rules allow has less."""
PAGES_A_LINK = 30
SECONDS_TO_EDIT = 1
"""After that no further change of one request is begun."""
SHEET_ROWS = 300
GAMES_A_TABLE = 100
NUMBER = 10**9

_NAME = 24
_WORDS = 80
_DECK, _DEALS, _BIDS, _CUSTOM_MELDS = 128, 200, 1000, 12


def check_size(data: str | bytes, most: int, what: str = "A message") -> None:
    if len(data if isinstance(data, bytes) else data.encode()) > most:
        message = f"{what} may have at most {most:,} bytes here. Use a shorter one."
        raise PinochleError(message, "too_large")


def check_rules_size(text: str | bytes) -> None:
    check_size(text, MESSAGE_BYTES, "A rules file")


def check_rules(rules: Rules) -> None:
    """Refuse rules whose every move would be slow, or whose numbers a page would round."""
    check_words("The table's name", rules.name)
    for key, value in rules.options.items():
        _at_most(NUMBER, abs(value) if isinstance(value, int) else 0, "in any number", key)
    bids = [x for phase in rules.phases if "bid" in phase.verbs for x in phase.all_actions(rules)]
    custom = {key.split(".")[2] for key in rules.options if key.startswith("meld.custom.")}
    _at_most(_DECK, len(rules.deck), "cards in a deck", "deck.copies")
    _at_most(_DEALS, rules.goal.max_deals, "deals in a game", "game.max_deals")
    # With no maximum, the bids go up to all that the deck holds, which in Binokel is a great deal.
    most = _BIDS * (2 if rules.options.get("auction.maximum") == "none" else 1)
    _at_most(most, len(bids), "bids to choose from", "auction.maximum")
    _at_most(_CUSTOM_MELDS, len(custom), "custom melds", "meld.custom")


def _at_most(most: int, count: int, what: str, key: str) -> None:
    if count > most:
        message = f"The table allows at most {most:,} {what}. Lower {key}."
        raise RulesError(printable(message), "too_large", key=key)


def check_rows(count: int) -> None:
    if count > SHEET_ROWS:
        message = f"A sheet has at most {SHEET_ROWS} rows here. Start another."
        raise PinochleError(message, "too_large")


def read_names(rules: Rules, typed: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in typed]
    if len(names) != rules.players:
        message = f"These rules are for {rules.players} players, not {len(names)}."
        raise PinochleError(message, "bad_names")
    for number, name in enumerate(names, 1):
        check_words(f"The name of player {number}", name, _NAME)
        if names.count(name) > 1:
            raise PinochleError(f'Two players are called "{name}". Rename one.', "bad_names")
    return names


def check_words(what: str, words: str, most: int = _WORDS) -> None:
    if not words.strip() or len(words) > most or printable(words) != words:
        message = f"{what} must be from 1 to {most} characters that can be printed."
        raise PinochleError(message, "bad_name")
