"""`pinochle meld`."""

import click
from rich.text import Text

from pinochle_rules import MeldCount, Suit
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import Output, print_json


@click.command()
@click.argument("cards", nargs=-1, required=True, help="As in: AS 10S KS QS JS")
@click.option("--trump", metavar="SUIT", help="A suit, or none. Without it, each is tried.")
@flags.rules_option
@flags.plugin
@flags.as_json
def meld(
    cards: tuple[str, ...], trump: str | None, rules: str, plugin: tuple[str, ...], as_json: bool
) -> None:
    """Count a hand's meld, item by item.

    The JSON has `total` and `melds`. Without --trump, it has one of those for each suit.
    """
    table = flags.rules_from(rules, plugin)
    suits: list[Suit | None] = [*Suit]
    if trump is not None:
        suits = [None if trump.lower() == "none" else Suit(table.words.read(trump))]
    counts = {suit: table.count_meld(cards, suit) for suit in suits}
    if as_json:
        results = {
            suit: {"total": each.total, "melds": each.melds} for suit, each in counts.items()
        }
        print_json(results if trump is None else results[suits[0]])
        return
    out = Output(table.words)
    for suit, count in counts.items():
        _print_meld(out, suit, count)


def _print_meld(out: Output, suit: Suit | None, count: MeldCount) -> None:
    named = out.suit(suit) if suit else "no"
    out.print(Text.assemble("With ", named, " trump: ", (str(count.total), "bold")))
    if count.melds:
        rows = ((out.words.name(x.name), out.cards(x.cards), x.value) for x in count.melds)
        out.table(rows, indent=2)
