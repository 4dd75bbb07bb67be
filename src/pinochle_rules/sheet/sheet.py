"""The score sheet, and its corrections."""

from collections.abc import Iterable, Mapping
from copy import copy
from os import PathLike
from typing import Any, Unpack, overload

from pinochle_rules.arguments import first_standing, need_rules, read_names
from pinochle_rules.config.files import read_text
from pinochle_rules.config.writing import write_text
from pinochle_rules.core.errors import RecordError, Refusal
from pinochle_rules.core.refusals import game_over
from pinochle_rules.core.tally import Ledger, Outcome, Row
from pinochle_rules.core.words import printable, quote
from pinochle_rules.drawing import html, tables, text
from pinochle_rules.rules import Rules
from pinochle_rules.sheet import file
from pinochle_rules.sheet.entries import DealEntry, arguments, read_change, read_entry, read_tally
from pinochle_rules.sheet.rows import Adjustment, Entry, Page
from pinochle_rules.tracing.trace import Trace, scored_deal, trace_score


class ScoreSheet:
    """Keeps score through the same hooks as a game, so the two always agree.

    Rows are numbered from 1. A call that is refused changes nothing.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        names: Iterable[str] | None = None,
        scores: Iterable[int] | None = None,
    ) -> None:
        need_rules(rules)
        self._rules, self._names = rules, read_names(rules, names)
        self._blank = self._page = Page.blank(first_standing(rules, scores))

    def __repr__(self) -> str:
        return f"<ScoreSheet of {printable(self.rules.name)}: {len(self.rows)} rows, {self.scores}>"

    def __str__(self) -> str:
        return text.of_sheet(self)

    def _repr_html_(self) -> str:
        return html.of_sheet(self)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def rows(self) -> tuple[Row | Adjustment, ...]:
        """Each deal and adjustment. One that stands after the game's end has `is_counted` false."""
        return self._page.rows

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's total."""
        return self._page.standing.scores

    @property
    def target(self) -> int | None:
        return self._page.standing.target

    @property
    def ledgers(self) -> Mapping[str, Ledger]:
        """Each ledger by name, with the payments of each deal and of the game's end."""
        return self._page.ledgers

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won. Empty until the game is over."""
        return self._page.standing.verdict.winners

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def end_reason(self) -> str | None:
        return self._page.standing.verdict.reason

    def add(
        self,
        *,
        bidder: int | None = None,
        bid: int | None = None,
        meld: Iterable[int] | None = None,
        counters: Iterable[int] | None = None,
        tricks: Iterable[int] | None = None,
        buried: int = 0,
        trump: str | None = None,
        declared: Iterable[str] = (),
        outcome: Outcome = "played",
        dealer: int | None = None,
        melds: Iterable[Iterable[str]] | None = None,
        facts: Mapping[str, Any] | None = None,
    ) -> Row:
        """Score one deal. `bidder` is a seat, and the lists go by side.

        `counters` includes the last trick, but not the counters that the bidder `buried`.
        Without `tricks`, a side with counters took one. Without `dealer`, the deal passes on from
        the row before. Without `meld`, it is the sum of the `melds` that are named.
        """
        if self.is_over:
            raise game_over()
        given = DealEntry(bidder=bidder, bid=bid, meld=meld, counters=counters, tricks=tricks)
        given |= DealEntry(buried=buried, trump=trump, declared=declared, outcome=outcome)
        given |= DealEntry(dealer=dealer, melds=melds, facts=facts)
        tally = read_tally(self.rules, given, self._page.next_dealer(self.rules))
        self._page = self._page.plus(self.rules, tally)
        row = self.rows[-1]
        assert isinstance(row, Row)
        return row

    def adjust(self, *, side: int, points: int, reason: str) -> Adjustment:
        """Add a row that gives a side points, or takes them. It may end the game, or reopen it."""
        if self.rows and not self.rows[-1].is_counted:
            raise game_over()
        self._page = self._page.plus(self.rules, read_change(self.rules, side, points, reason))
        row = self.rows[-1]
        assert isinstance(row, Adjustment)
        return row

    def entry(self, number: int) -> dict[str, Any]:
        """The arguments that a row was entered with, to change and to give to `replace`."""
        return arguments(self._page.entries[self._place(number)])

    @overload
    def replace(self, number: int, *, side: int, points: int, reason: str) -> Adjustment: ...
    @overload
    def replace(self, number: int, **entry: Unpack[DealEntry]) -> Row: ...
    def replace(self, number: int, **entry: Any) -> Row | Adjustment:
        """Enter a row again, whole, as for `add` or `adjust`. Later rows are scored again."""
        place, entries = self._place(number), [*self._page.entries]
        entries[place] = read_entry(self.rules, entry, self._page.next_dealer(self.rules, place))
        self._page = self._written(entries)
        return self.rows[place]

    @overload
    def insert(self, number: int, *, side: int, points: int, reason: str) -> Adjustment: ...
    @overload
    def insert(self, number: int, **entry: Unpack[DealEntry]) -> Row: ...
    def insert(self, number: int, **entry: Any) -> Row | Adjustment:
        """Enter a row that was left out, as for `add` or `adjust`, and give it this number.

        Later rows move down, and are scored again.
        """
        place, entries = self._place(number, inserting=True), [*self._page.entries]
        dealer = self._page.next_dealer(self.rules, place)
        entries.insert(place, read_entry(self.rules, entry, dealer))
        self._page = self._written(entries)
        return self.rows[place]

    def remove(self, number: int) -> None:
        """Take out a deal or an adjustment. Later rows move up, and are scored again."""
        entries = [*self._page.entries]
        del entries[self._place(number)]
        self._page = self._written(entries)

    def copy(self) -> "ScoreSheet":
        """A sheet that goes its own way from here."""
        return copy(self)  # Its pages are immutable.

    def trace_score(self, deal: int | None = None) -> Trace:
        """Which plugin said what of the score of a deal, or of the latest."""
        entries = self._page.entries
        deals = [(place, x.tally) for place, x in enumerate(self.rows) if isinstance(x, Row)]
        place, tally = deals[scored_deal(deal, len(self._page.standing.rows))]
        return trace_score(self.rules, self._written(entries[:place]).standing, tally)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each side in each row, as a DataFrame takes them."""
        return tables.flat_rows(self.rows)

    def dumps(self) -> str:
        """The sheet as TOML, with its rules."""
        return file.dumps(self._rules, self._names, self._blank, self._page)

    def save(self, path: str | PathLike[str]) -> None:
        """As `dumps`, to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(cls, text: str, *, plugins: Iterable[object] = ()) -> "ScoreSheet":
        """Score a saved sheet again. `plugins` supplies any that are not installed."""
        return cls._at(*file.loads(text, "score sheet", plugins))

    @classmethod
    def load(cls, path: str | PathLike[str], *, plugins: Iterable[object] = ()) -> "ScoreSheet":
        """As `loads`, from a file."""
        return cls._at(*file.loads(read_text(path, error=RecordError), str(path), plugins))

    @classmethod
    def _at(cls, rules: Rules, names: tuple[str, ...], blank: Page, page: Page) -> "ScoreSheet":
        sheet = cls(rules, names=names, scores=blank.standing.scores)
        sheet._page = page
        return sheet

    def _written(self, entries: Iterable[Entry]) -> Page:
        page = self._blank
        for entry in entries:
            page = page.plus(self.rules, entry)
        return page

    def _place(self, number: int, *, inserting: bool = False) -> int:
        last = len(self.rows) + inserting
        if type(number) is not int or not 1 <= number <= last:
            what = "a new row has a number" if inserting else "the rows run"
            reason = f"{what} from 1 to {last}" if last else "there are none"
            refusal = Refusal("no_row", reason, number=number, rows=len(self.rows))
            raise refusal.error(f"{'insert' if inserting else 'correct'} row {quote(number)}")
        return number - 1
