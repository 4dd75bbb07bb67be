"""Up to each limit a file is read, and past it the refusal is quick and small."""

import subprocess
import sys
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from helpers import MELD_TABLES, table
from pinochle_rules import Deck, Game, NotationError, RecordError, Rules, RulesError, ScoreSheet
from pinochle_rules.fileio import limits

START = 'variant = "four_partnership"\n'
CARDS = table().deck.distinct


def melds(hands, kind=None):
    rows = ({"kind": kind or f"k{n}", "value": 1 + n % 7, "cards": x} for n, x in enumerate(hands))
    return {"custom": {f"m{number}": row for number, row in enumerate(rows)}}


def too_large(read, *arguments, **options):
    with pytest.raises((RulesError, RecordError)) as caught:
        read(*arguments, **options)
    assert caught.value.code == "too_large"
    return str(caught.value)


def test_the_size_of_a_rules_file():
    text = START.ljust(1_000_000, "#")
    assert Rules.from_toml(text) == table()
    assert "over 1,000,000 characters" in too_large(Rules.from_toml, text + "#")


def test_the_size_of_any_file(tmp_path, monkeypatch):
    game, path = Game(table(), seed=1), tmp_path / "game.toml"
    monkeypatch.setattr(limits, "FILE_BYTES", len(game.dumps()))
    game.save(path)
    assert Game.load(path).seed == "1"
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES - 1)
    assert "bytes" in too_large(Game.load, path)
    assert "could not be opened again" in too_large(game.dumps)


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "a" + ".a" * depth + " = 1",
        lambda depth: "['a'" + ' . "a"' * depth + "]",
        lambda depth: "a = " + "[" * (depth + 1) + "]" * (depth + 1),
        lambda depth: "a = " + "{a = " * (depth + 1) + "1" + "}" * (depth + 1),
    ],
)
def test_nesting(nested):
    with pytest.raises(RulesError, match='no key or table "a"'):
        Rules.from_toml(START + nested(31))
    assert "nested more than 32 deep" in too_large(Rules.from_toml, START + nested(32))


def test_a_dict_that_holds_itself():
    loop = {}
    loop["custom"] = loop
    assert "nested more than 32 deep" in too_large(table, meld=loop)


def test_the_size_of_a_number():
    assert table(game={"target": 10**18}).goal.target == 10**18
    assert "game.target is further from 0" in too_large(table, game={"target": 10**18 + 1})
    for number in ("9" * 5000, "0x" + "f" * 5000, f"[-{10**19}]"):
        assert "smaller" in too_large(Rules.from_toml, f"{START}name = {number}")
    record = Game(table(), scores=[10**18, 0]).dumps()
    assert "first_scores is further" in too_large(Game.loads, record.replace("[1000", "[10000"))
    assert "could not be opened" in too_large(Game(table(), scores=[10**19, 0]).dumps)


def test_the_chain_of_files(tmp_path):
    (tmp_path / "1.toml").write_text(START)
    for number in range(2, 34):
        (tmp_path / f"{number}.toml").write_text(f"extends = '{number - 1}.toml'")
    assert Rules.load(tmp_path / "32.toml") == table()
    with pytest.raises(RulesError, match="a chain of over 32 files"):
        Rules.load(tmp_path / "33.toml")


def test_the_size_of_a_deck():
    assert [len(Deck("A T K Q J 9 8 7", copies)) for copies in (1, 32)] == [32, 1024]
    for copies in (0, 33, 10**12, "2"):
        with pytest.raises(NotationError, match="from 1 to 32 of each card"):
            Deck("A", copies)


def test_custom_melds():
    assert table(meld=melds(["AS"] * 100)).count_meld("AS", "H").total == 395
    assert "over 100 melds" in too_large(table, meld=melds(["AS"] * 101))
    assert table(deck={"copies": 32}, meld=melds(["AS " * 32])).count_meld("AS " * 32, "H").total
    with pytest.raises(RulesError, match="at most 32 cards"):
        table(meld=melds(["AS " * 33]))
    row = {"kind": "odd", "value": 1, "cards": "AS"}
    assert "m" * 60 in table(meld={"custom": {"m" * 60: row}}).meld_rows
    with pytest.raises(RulesError, match="needs another name"):
        table(meld={"custom": {"m" * 61: row}})


def test_melds_that_are_too_tangled_to_count_are_refused_as_the_rules_load():
    pairs = [" ".join(pair) for pair in combinations(CARDS, 2)]
    words = too_large(table, meld=melds(pairs[::3], "pair"))
    assert "[meld.custom] m" in words
    assert "of the kind pair share cards in too many ways" in words
    assert table(meld=melds(pairs[::3])).count_meld("AS TS", "H").total == 1


def test_a_long_chain_of_melds_needs_no_deep_stack():
    deck = {"copies": 32, "ranks": "A T K Q J 9 8 7"}
    cards = table(deck=deck).deck.distinct
    chain = [
        *cards,
        *(f"{one} {other} " * 16 for one, other in pairwise(cards)),
    ]
    rules = table(deck=deck, meld=melds(chain, "chain"))
    assert len(rules.count_meld(rules.deck.cards, "S").melds) > 1024


@pytest.mark.parametrize("name", MELD_TABLES)
def test_each_shipped_table_takes_a_roundhouse_and_a_deck_of_eight_packs(name):
    house = {"kind": "sequence", "value": 999, "cards": "KS QS KH QH KD QD KC QC"}
    rules = table(deck={"copies": 8}, meld={"table": name, "custom": {"roundhouse": house}})
    assert rules.count_meld(house["cards"], "S").melds[-1].name == "roundhouse"


def test_two_handed_melds_that_can_be_laid_in_too_many_ways():
    long = [" ".join(CARDS[start : start + 10]) for start in range(14)]
    assert "meld m0 " + long[0] in table("two_player", meld=melds(long[:1])).all_actions
    assert "over 50,000 ways" in too_large(table, "two_player", meld=melds(long))


def test_the_deals_of_a_record_and_the_rows_of_a_sheet(monkeypatch):
    monkeypatch.setattr(limits, "DEALS", 3)
    game = Game(table(auction={"all_pass": "redeal"}))
    sheet = ScoreSheet(table())
    game.apply(*["pass"] * 8)
    for _ in range(3):
        sheet.add(outcome="thrown_in")
    for kind, full, key in ((Game, game, "deals"), (ScoreSheet, sheet, "rows")):
        assert kind.loads(text := full.dumps()).dumps() == text
        assert f"has 4 {key}, and a file may have 3" in too_large(kind.loads, f"{text}[[{key}]]")
    game.apply(*["pass"] * 4)
    assert "has 4 deals" in too_large(game.dumps)


PAST_EACH_LIMIT = f"""
import resource
from pinochle_rules import Game, PinochleError, Rules

resource.setrlimit(resource.RLIMIT_AS, (400_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
start, record = {START!r}, Game(Rules.load("two_player")).dumps()
for read, given in [
    (Rules.load, "/dev/zero"),
    (Game.load, "/dev/zero"),
    (Rules.from_toml, start + "".join(f"k{{n}}{{'.a' * 990}} = 1\\n" for n in range(450))),
    (Rules.from_toml, start + "a = " + "[" * 900_000),
    (Rules.from_toml, start + "deck.copies = 1_000_000_000"),
    (Rules.from_toml, start + "auction.maximum = 1_000_000_000_000"),
    (Rules.from_toml, start + "".join(f"[plugins.P{{n}}]\\n" for n in range(50_000))),
    (Rules.from_toml, start + "".join(f"meld.values.M{{n}} = 1\\n" for n in range(40_000))),
    (Rules.from_toml, start + "deck.ranks = '" + "A " * 400_000 + "'"),
    (Rules.load("two_player").deck.read, "ace of spades " * 50_000 + "-" * 100_000 + "x"),
    (Game.loads, record + "[[deals]]\\n" * 200_000),
]:
    try:
        read(given)
    except PinochleError as error:
        print(error.code, len(str(error)) < 400)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps a process as Linux does")
def test_far_past_a_limit_the_refusal_fits_under_a_cap_on_memory_and_time():
    done = subprocess.run([sys.executable, "-c", PAST_EACH_LIMIT], capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout.count(" True\n")) == (0, "", 11)


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text().split("## Limits")[1]
    stated = {name: x for name, x in vars(limits).items() if name.isupper() and name[0] != "_"}
    assert [name for name, most in stated.items() if f"| {most:,} " not in page] == []


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('[[rows]]\noutcome = "thrown_in"\n' * 100_000, "has 100,000 rows"),
        ("rows = [" + '{ outcome = "thrown_in" },' * 100_000 + "]", "over 2,000,000 characters"),
    ],
    ids=["under headings", "inline"],
)
def test_a_sheet_that_is_far_too_long_is_refused_unparsed(monkeypatch, rows, words):
    monkeypatch.setattr("tomli.loads", None)
    with pytest.raises(RecordError, match=words):
        ScoreSheet.loads(f"format = 1\n{rows}")


def test_an_apps_own_data_does_not_count_against_a_record():
    game = Game(table())
    game.meta["log"] = "a" * 2_100_000
    assert Game.loads(game.dumps()).meta == game.meta
