"""The tables under `[plugins]` and `[rule]`, each of which switches a house rule on or off."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from pinochle_rules.core.text.name_spelling import speller
from pinochle_rules.rules.options import Given, Key, convert, problem, respelled, under


def tables_by_name(
    sections: Iterable[Given], heading: str, spell: Callable[[str, str], str]
) -> dict[str, list[Given]]:
    """Each rule's tables, parents first. `spell` takes a file's name and a name that is in it."""
    spelled = []
    for given in sections:
        _refuse_other_shapes(given, heading)
        spelled += respelled([given], (heading,), partial(spell, given.source))
    names = dict.fromkeys(name for _, section in spelled for name in section)
    return {x: respelled(under(spelled, x), (heading, x), speller(["enabled"])) for x in names}


def states(tables: Sequence[Given], key: Key) -> list[bool]:
    """Whether each table has its rule on. A child's switches it on again, unless it says not."""
    given = [Given(source, table.get("enabled", True)) for source, table in tables]
    return [convert(each, bool, (*key, "enabled")) for each in given]


def _refuse_other_shapes(given: Given, heading: str) -> None:
    """Refuse a list of house rules, and `NAME = false`. Each needs advice of its own."""
    if isinstance(given.value, list | tuple):
        words = f"is a list. Write a table for each house rule, as in [{heading}.NAME]."
        raise problem(given.source, (heading,), words, "bad_value")
    if not isinstance(given.value, Mapping):
        return
    for name, value in given.value.items():
        if value is False:
            words = f"must be a table. Write [{heading}.{name}], and under it enabled = false."
            raise problem(given.source, (heading, str(name)), words, "bad_value")
