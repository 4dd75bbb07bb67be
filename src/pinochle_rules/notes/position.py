"""`Position`: a turn of a real deal, from one seat's notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.starting import read_seed
from pinochle_rules.game.game import View
from pinochle_rules.notes.fitting import fit, search
from pinochle_rules.notes.gaps import gaps_in
from pinochle_rules.notes.knowing import view_after
from pinochle_rules.notes.reading import read_notes
from pinochle_rules.notes.replay import Replay
from pinochle_rules.notes.start import Start
from pinochle_rules.rules.rules import Rules

_DEALS = 8
_FAILURES = 2
"""Where fitting deals are rare, fewer must do."""
_MOST_NOTES = 500


@dataclass(frozen=True)
class Position:
    """One seat's turn in a deal that was played with real cards. Get one from `from_notes`."""

    views: tuple[View, ...]
    """The seat's view, for any bot to choose from.

    If the notes leave out something that the seat saw, there are up to 8, from as many deals that
    fit. Each has that part made up, so ask about them all.
    """
    not_given: tuple[str, ...]
    """A sentence for each thing that the notes leave out, such as another seat's meld."""

    @classmethod
    def from_notes(
        cls,
        rules: Rules,
        notes: Iterable[str] = (),
        *,
        seat: int,
        hand: str | Iterable[str],
        dealer: int = 0,
        scores: Iterable[int] | None = None,
        deal: int = 1,
        seed: int | str | None = None,
    ) -> "Position":
        """Find deals that fit what a seat has seen, and replay them through the referee.

        Args:
            rules: The `Rules` of the table.
            notes: What the seat has seen, in order, up to a turn of its own. Each is a text such
                as `"bid 25"`, `"receive AS KS QS"`, `"2: meld 12"` or `"AH 9H JH KH"`.
            seat: The seat whose notes they are.
            hand: Its cards as they were dealt.
            dealer: The seat that dealt.
            scores: Each side's total before this deal. By default it is 0.
            deal: The number of this deal in the game. The earlier ones stand on the sheet as
                thrown in.
            seed: A number or text. The same notes and seed give the same views.

        Raises:
            NotationError: A note cannot be read (`bad_note`), no deal fits it (`impossible_note`),
                one is left out (`missing_note`), or the search gave up (`no_deal_found`). The
                values `note` and `text` are the number and text of the first such note, or `None`
                if the fault is at the end.
        """
        start, seed = Start(rules, seat, hand, dealer, scores, deal), read_seed(seed)
        entries, unreadable = read_notes(_listed(notes), rules, start.seat)
        replays = [fit(start, entries, seed, whole=not unreadable)]
        if unreadable:
            raise unreadable
        entries, failures = [*replays[0].entries], 0  # They now have any stars that were wanting.
        while len(replays) < _DEALS and failures < _FAILURES:
            found = search(start, entries, f"{seed}/{len(replays)}/{failures}", whole=True)
            if isinstance(found, Replay):
                replays.append(found)
            else:
                failures += 1
        not_given = gaps_in(replays)
        return cls(tuple(map(view_after, replays if not_given else replays[:1])), tuple(not_given))


def _listed(notes: Iterable[str]) -> list[str]:
    is_list = isinstance(notes, Iterable) and not isinstance(notes, str)
    texts = [*islice(notes, _MOST_NOTES + 1)] if is_list else []
    if not is_list or not all(isinstance(each, str) for each in texts):
        message = 'notes must be a list of texts, as in ["pass", "bid 25"].'
        raise NotationError(message, "bad_note", note=None, text=None)
    if len(texts) > _MOST_NOTES:
        message = f"There are over {_MOST_NOTES} notes. Give those of one deal."
        raise NotationError(message, "bad_note", note=None, text=None)
    return texts
