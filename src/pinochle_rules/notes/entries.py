"""What a note can say, and what is wrong with one that does not fit."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.text.phrases import quote
from pinochle_rules.notes.melds import Claim


class Note(NamedTuple):
    number: int
    text: str

    def __str__(self) -> str:
        return f"note {self.number} ({quote(self.text)})"


@dataclass(frozen=True)
class Acted:
    """One action. A note of a whole trick or pass gives several."""

    note: Note
    seat: int | None
    action: Action
    has_verb: bool = True
    """Whether the verb was written. If not, it is a guess, which the turn may correct."""


@dataclass(frozen=True)
class Saw:
    """Cards that were received, drawn or turned up."""

    note: Note
    word: str
    cards: Cards
    seat: int
    """The seat that the note starts with, or else the one whose notes they are."""


@dataclass(frozen=True)
class Melded:
    """All that the notes say of a seat's meld, up to this one."""

    note: Note
    seat: int
    claim: Claim


@dataclass(frozen=True)
class Learned:
    """One of the deal's facts that names a seat, such as the partner."""

    note: Note
    fact: str
    seat: int


Entry: TypeAlias = Acted | Saw | Melded | Learned
Code: TypeAlias = Literal["bad_note", "impossible_note", "missing_note", "no_deal_found"]


class About(IntEnum):
    """What stood in a note's way, from what tells the least to what tells the most."""

    END = 0
    TURN = 1
    NOTE = 2


class Misfit(Exception):
    """Why a note does not fit the deal that was tried."""

    def __init__(
        self, code: Code, cause: str, *, is_sure: bool = False, about: About = About.NOTE
    ) -> None:
        self.code, self.cause, self.about = code, cause, about
        self.is_sure = is_sure
        """Whether other hidden cards would not mend it, if the deal took the same course."""

    def error(self, note: Note | None) -> NotationError:
        """With no note, it is about the end of the notes."""
        if note is None:
            return NotationError(self.cause, self.code, note=None, text=None)
        verdicts = {
            "bad_note": "cannot be read",
            "impossible_note": "does not fit",
            "missing_note": "comes too soon",
            "no_deal_found": "may not fit",
        }
        message = f"Note {note.number} ({quote(note.text)}) {verdicts[self.code]}. {self.cause}"
        return NotationError(message, self.code, note=note.number, text=note.text)
