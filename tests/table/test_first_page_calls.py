"""What the first page asks of either host: links, the search, files, and the rules in words."""

import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import EXAMPLES, GAMES, extended, fitting, played_until, table, with_rules
from pinochle_rules import PinochleError, ScoreSheet
from pinochle_rules.table import limits, printed, sharing, uploads
from pinochle_rules.table.messages import Share
from pinochle_rules.table.rulebook import Rulebook

BOOK = Rulebook([])


def packed(text):
    return sharing.shared(Share(text=text))["packed"]


def refusal(job, *given):
    with pytest.raises(PinochleError) as caught:
        job(*given)
    return caught.value


@given(st.text())
def test_any_text_comes_out_of_a_link_as_it_went_in(text):
    assert re.fullmatch(r"[A-Za-z0-9_-]+", packed(text))
    assert sharing.shared(Share(packed=packed(text)))["text"] == text


def test_a_link_that_is_cut_short_anywhere_is_refused():
    whole = packed((EXAMPLES / "tables/star_club.toml").read_text(encoding="utf-8"))
    for cut in [*(whole[:end] for end in range(len(whole))), "é", whole.swapcase()]:
        assert "cut short or damaged" in str(refusal(sharing.shared, Share(packed=cut)))


def test_a_link_holds_no_more_than_can_be_pasted():
    most = "#" * limits.MESSAGE_BYTES
    assert sharing.shared(Share(packed=packed(most)))["text"] == most
    bomb = urlsafe_b64encode(zlib.compress(bytes(10**7))).decode()
    for share in (Share(text=most + "#"), Share(packed=bomb)):
        assert refusal(sharing.shared, share).code == "too_large"


def test_each_real_table_fits_in_a_code_and_a_longer_link_has_none():
    for real in BOOK.offer["real_tables"]:
        assert sharing.qr_code(f"https://example.org/pinochle/#rules={packed(real['text'])}")
    assert sharing.qr_code("x" * 3000) is None


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("we pass three cards", "passing.cards"),
        ("five nines is a misdeal", "plugins.misdeal"),
        ("play to 120", "game.target"),
        ("points to win", "game.target"),
        ("our minimum bid is 20", "auction.minimum"),
        ("targ", "game.target"),
    ],
)
def test_the_form_and_the_command_find_a_rule_by_a_players_words(run, words, key):
    keys = BOOK.search(words, "four_partnership")["keys"]
    assert key in keys
    assert len(keys) <= 4
    assert f" {key.removeprefix('plugins.')} " in run(f"list {words}")


def test_the_search_keeps_to_the_game_or_to_the_recipes():
    assert "passing.cards" not in BOOK.search("we pass three cards", "two_player")["keys"]
    assert BOOK.search("five nines is a misdeal", None) == {"keys": [], "recipes": ["misdeal"]}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "The file is empty."),
        (b"\xef\xbb\xbf \r\n", "The file is empty."),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "The file is not text."),
        (b"Dear Ann,\nthe game is on Friday.", "The file is text of some other kind."),
        (b'extends = "binokel"\ntarget: 5', "The file, line 2: not valid TOML"),
    ],
)
def test_a_file_that_does_not_open_is_called_what_it_is(data, words):
    assert str(refusal(uploads.opened, BOOK, data)).startswith(words)


def test_a_record_or_a_sheet_that_is_cut_off_is_never_taken_for_a_typing_mistake():
    game = played_until(table(), lambda game: game.revision > 9)
    (sheet := ScoreSheet(table())).add(bidder=0, bid=25, meld=[12, 6], counters=[17, 8])
    for text, kind in ((game.dumps(), "a game's record"), (sheet.dumps(), "a score sheet")):
        for end in range(150, text.index("\n[["), 23):
            said = str(refusal(uploads.opened, BOOK, text[:end].encode()))
            assert said.startswith(f"The file is {kind} that is cut off")
        assert "cut off" in str(refusal(uploads.opened, BOOK, text[:-8].encode()))


def shown(node):
    """A tree's title is left out as a tag is, and so is a word that a player says."""
    if isinstance(node, str):
        return node
    return "" if node[0] == "code" else "".join(map(shown, node[1:]))


def test_no_printed_rule_has_a_code_name():
    tables = [with_rules(**{name: {}}) for name in ("shoot_the_moon", "durch", "double_set")]
    tables += [*map(extended, GAMES), table(house=fitting("four_partnership")[:6])]
    for rules in tables:
        assert not re.search(r"_|\bT\b", shown(printed.tree(rules, marks_changes=True)))
    said = shown(printed.tree(tables[0], marks_changes=True))
    assert "But see “Shoot the moon”." in said
    assert "Shoot the moon: Before the first lead" in said
