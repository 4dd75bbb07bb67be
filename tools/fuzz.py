"""Fuzzes one reader with atheris. Only a PinochleError may come out, and what is read must save.

Usage: python tools/fuzz.py READER [libFuzzer's flags]
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris
import tomli
import tomli_w

with atheris.instrument_imports(include=["pinochle_rules"]):
    from pinochle_rules import (
        Card,
        Game,
        PinochleError,
        PluginError,
        Position,
        Rules,
        RulesError,
        ScoreSheet,
        Suit,
        View,
    )
    from pinochle_rules import parse_cards as read_cards
    from pinochle_rules.game import view_json
    from pinochle_rules.plugins.own_rules import building  # noqa: F401 (to instrument it)
    from pinochle_rules.table import editing, messages, sharing, uploads
    from pinochle_rules.table.rulebook import Rulebook
    from pinochle_rules.testing import check_record

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from noting import notes_of  # noqa: E402

STORED = ROOT / "tests" / "stored"
WORDS = "AS 10h q♠ QS* ** ace of spades king play meld bid give trump pass draw run 26 -1 , : |"
WORDS += " a .. - Herz Ober call"
WORDS += " and or not if else in ( ) / % * == < bid meld trump has holds 'run' of_others"
ODD = [True, 0, 1, -1, 2, 7, 33, 10**18, -(10**18), 1.5, float("nan"), "", " ", "7", "\0", "é"]
ODD += [[], [0], [[]], ["AS"], [1, 2, 3], {}, {"a": 1}, [{}], "AS AS AS", "A", "any", "plain"]


def positions() -> list[Game]:
    """A game at the start of each phase, and where a two-handed meld may be laid."""
    found = {}
    for variant in ("two_player", "four_partnership", "binokel", "five_called_partner"):
        game, random = Game(Rules.load(variant), seed=1), Random(1)
        while not game.is_over:
            found.setdefault((variant, game.phase, game.legal_actions()[-1].verb), game.copy())
            game.apply(random.choice(game.legal_actions()))
    return list(found.values())


GAMES = positions()
VIEWS = [game.view(game.to_act) for game in GAMES]
BOOK = Rulebook([])
FIRST_DEALS = {
    name: Game(Rules.load(name), seed=1)
    for name in ("four_partnership", "three_player", "two_player", "four_turned_trump")
}


def cards(text: str) -> None:
    for read in (Card, Suit, GAMES[0].rules.deck.sort):
        with suppress(PinochleError):
            read(text)
    hand = read_cards(text)
    assert read_cards(" ".join(hand)) == hand


def action(text: str) -> None:
    for game in GAMES:
        with suppress(PinochleError):
            game.copy().apply(text)


def typed(text: str) -> None:
    for each in VIEWS:
        with suppress(PinochleError):
            each.read(text)


def notes(text: str) -> None:
    """The first line names a game, whose seat 0 has the notes on the other lines."""
    name, *lines = text.split("\n")
    game = FIRST_DEALS.get(name, FIRST_DEALS["four_partnership"])
    hand = game.events(0)[1].cards
    for each in Position.from_notes(game.rules, lines, seat=0, hand=hand, seed=0).views:
        assert each.to_act == 0


def notes_at(name: str, count: int) -> str:
    game, random = FIRST_DEALS[name].copy(), Random(count)
    while len(game.history) < count or game.to_act != 0:
        game.apply(random.choice(game.legal_actions()[:3]))
    return "\n".join([name, *notes_of(game, 0, random.choice(["cards", "names", "total"]))[1]])


def view(text: str) -> None:
    """The checksum is mended, or no change would get past it."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        (data := json.loads(text)).pop("checksum", None)
        text = json.dumps(data | {"checksum": view_json._checksum(data)})
    View.loads(text, rules=GAMES[0].rules)


def edit(text: str) -> None:
    """It goes as JSON, as a page sends it. That is where half of a surrogate pair is refused."""
    changes = [
        {"key": ["game", "target"], "value": 200},
        {"key": ["auction", "minimum"]},
        {"key": ["plugins", "mercy"], "value": True},
    ]
    body = json.dumps({"rules": text, "changes": changes})
    editing.edited(BOOK, messages.read(body, messages.Edit))


def upload(text: str) -> None:
    uploads.opened(BOOK, text.encode(errors="surrogateescape"))


def link(text: str) -> None:
    shared = sharing.shared(messages.Share(packed=text))
    assert sharing.shared(messages.Share(packed=shared["packed"])) == shared


def rules(text: str) -> None:
    table = Rules.from_toml(text)
    try:
        assert Rules.from_toml(table.to_toml()) == table
        assert table.describe()
        assert all(each.key for each in table.warnings)
        game, random = Game(table, seed=0), Random(0)
        for _ in range(80):
            if not game.is_over:
                game.apply(random.choice(game.legal_actions()))
    except PinochleError as error:
        raise AssertionError("rules that load must play") from error


def expression(text: str) -> None:
    """The text of a condition or an amount, under each effect that knows other names."""
    for rule in (
        {"add": text},
        {"win": True, "when": text},
        {"forbid": "play", "when": text},
        {"offer": "double", "at": "meld", "when": text},
    ):
        table = {"extends": "binokel", "rule": {"own": {"says": "Our own.", **rule}}}
        with suppress(RulesError):
            rules(tomli_w.dumps(table))


def record(text: str) -> None:
    with suppress(PinochleError):
        check_record(text)
    game = Game.loads(text)
    game.view(None).to_dict()
    game.dumps()


def sheet(text: str) -> None:
    ScoreSheet.loads(text).dumps()


READERS = {
    x.__name__: x
    for x in (
        cards,
        action,
        typed,
        expression,
        rules,
        record,
        sheet,
        view,
        edit,
        upload,
        link,
        notes,
    )
}


def samples(reader: str) -> list[bytes]:
    if reader == "view":
        return [each.dumps().encode() for each in VIEWS if each.rules == GAMES[0].rules]
    if reader == "notes":
        return [notes_at(name, count).encode() for name in FIRST_DEALS for count in (1, 8, 16)]
    if reader == "link":
        texts = [each["text"] for each in BOOK.offer["real_tables"]]
        return [sharing.shared(messages.Share(text=x))["packed"].encode() for x in texts]
    if reader in ("cards", "action", "typed"):
        texts = [WORDS, "♠ A K ♥ 10 9", *(str(game.legal_actions()[-1]) for game in GAMES)]
        return [text.encode() for text in texts]
    recipes = Rules.json_schema()["properties"]["rule"]["x-recipes"].values()
    if reader == "expression":
        own = [rule for recipe in recipes for rule in recipe["rules"]["rule"].values()]
        return [str(x[key]).encode() for x in own for key in ("when", "add", "pay") if key in x]
    folder = {"edit": "rules", "upload": "sheet"}.get(reader, reader)
    files = [*STORED.glob(f"*/{folder}*/*.toml")]
    if folder == "rules":
        files += (ROOT / "examples" / "tables").glob("*.toml")
    texts = [recipe["text"].encode() for recipe in recipes if folder == "rules"]
    return [file.read_bytes() for file in sorted(files)] + texts


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Most changes to bytes end at the TOML parser, so half of them change a value or a word."""
    random = Random(seed)
    if random.random() < 0.5:
        return atheris.Mutate(data, longest)
    load, dump = (json.loads, json.dumps) if data[:1] == b"{" else (tomli.loads, tomli_w.dumps)
    try:
        table = load(data.decode())
    except (ValueError, RecursionError):
        words = data.split(b" ")
        words.insert(random.randint(0, len(words)), random.choice(WORDS.split()).encode())
        return b" ".join(words)[:longest]
    if places := [*_places(table)]:
        (holder, key), (other, its) = random.choice(places), random.choice(places)
        value, small = holder[key], random.randint(0, 40)
        del holder[key]
        if random.random() < 0.85:
            value = random.choice(
                [random.choice(ODD), small, value if other is holder else other[its]]
            )
            with suppress(IndexError):
                holder[key] = value
    with suppress(RecursionError, ValueError):  # A table may have been put into itself.
        data = dump(table).encode()[:longest]
    return data


def _places(value: object):
    if isinstance(value, dict | list):
        # A few of a long list, or a record's actions would take nearly every change.
        for key in value if isinstance(value, dict) else range(0, len(value), len(value) // 6 + 1):
            yield value, key
            yield from _places(value[key])


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}The readers are: {', '.join(READERS)}.")
    name, *flags = sys.argv[1:]

    def one(data: bytes) -> None:
        try:
            READERS[name](data.decode(errors="surrogateescape"))
        except PluginError:
            raise  # Shipped rules have failed, and the engine has only dressed that up.
        except PinochleError as error:
            assert not {"\x1b", "\x9b", "\n"} & {*str(error)}  # noqa: PT017

    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples(name)):
            Path(corpus, str(number)).write_bytes(sample)
        usual = ["-max_total_time=120", "-timeout=20", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], corpus, *usual, *flags], one, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
