"""The score sheet, and its corrections."""

from collections.abc import Iterable, Mapping
from copy import copy
from os import PathLike
from typing import Any, Unpack, overload

from pinochle_rules.core.errors import RecordError, Refusal
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.refusals import game_over
from pinochle_rules.core.starting import first_standing, need_rules, read_names
from pinochle_rules.core.tally import Ledger, Outcome, Payment, Row
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.drawing import html, plain
from pinochle_rules.fileio.reading import read_text
from pinochle_rules.fileio.writing import write_text
from pinochle_rules.records.flat_rows import flat_rows
from pinochle_rules.records.meta import read_meta
from pinochle_rules.rules.rules import Rules
from pinochle_rules.sheet import file
from pinochle_rules.sheet.entries import DealEntry, arguments, read_change, read_entry
from pinochle_rules.sheet.guesses import plus_without_guessing
from pinochle_rules.sheet.rows import Adjustment, Entry, Page
from pinochle_rules.tracing.trace import Trace, scored_deal, trace_score


class ScoreSheet:
    """Keeps score for a table that plays with real cards.

    It scores through the same hooks as a game, so the two always agree. Rows are numbered from 1,
    and a call that is refused changes nothing. In a notebook, a sheet draws each row with its
    lines. `str(sheet)` is a few lines for a chat.

    Args:
        rules: The `Rules` to score by.
        names: A name for each seat.
        scores: The score that each side starts with. By default it is 0.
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
        self._meta: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<ScoreSheet of {printable(self.rules.name)}: {len(self.rows)} rows, {self.scores}>"

    def __str__(self) -> str:
        return plain.of_sheet(self)

    def _repr_html_(self) -> str:
        return html.of_sheet(self)

    @property
    def rules(self) -> Rules:
        """The rules that the sheet scores by."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat."""
        return self._names

    @property
    def rows(self) -> tuple[Row | Adjustment, ...]:
        """A `Row` for each deal and an `Adjustment` for each adjustment, numbered from 1.

        If a correction leaves a row after the end of the game, its `is_counted` is false.
        """
        return self._page.rows

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's total."""
        return self._page.standing.scores

    @property
    def target(self) -> int | None:
        """The score that the game is played to, or `None`. A house rule may move it."""
        return self._page.standing.target

    @property
    def ledgers(self) -> Mapping[str, Ledger]:
        """Each `Ledger` by name, with the payments of each deal and of the game's end."""
        return self._page.paid.ledgers

    @property
    def final_payments(self) -> tuple[Payment, ...]:
        """Each `Payment` that the end of the game has made. Those of a deal are in its row."""
        return self._page.paid.final_payments

    @property
    def meta(self) -> dict[str, Any]:
        """A dict of your own data, which the sheet's file keeps. It is like `Game.meta`."""
        return self._meta

    @meta.setter
    def meta(self, data: Mapping[str, Any]) -> None:
        self._meta = read_meta(data, "sheet")

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won. It is empty until the game is over."""
        return self._page.standing.verdict.winners

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return bool(self.winners)

    @property
    def end_reason(self) -> str | None:
        """Why the game ended, as `Game.end_reason` gives it, or `None` until it has."""
        return self._page.standing.verdict.reason

    def dealer_due(self, number: int | None = None) -> int | None:
        """The seat whose turn it is to deal at the row `number`, or by default at a new row.

        It is the seat that would deal in a game, or `None` if the rows before it do not tell.
        """
        place = len(self.rows) if number is None else self._place(number, inserting=True)
        first, *others = self._page.due[place]
        return None if others else first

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
        ended_by: str | None = None,
    ) -> Row:
        """Score one deal, and return its `Row`. A deal that is impossible is refused.

        `meld`, `counters`, `tricks` and `melds` have one item for each side. Give 0, or no melds,
        for a side that sat out. No number may be above 1,000,000,000.

        The sheet does not guess. If the score depends on `tricks`, `dealer`, `meld` or `ended_by`,
        and the rest does not tell, the deal is refused with `tricks_needed`, `dealer_needed`,
        `meld_needed` or `ending_needed`.

        Meld that no hands could hold is refused. That is more meld than the whole deck has, more
        than a side would have if each of its hands were the best possible, or a named meld given
        too often. This bound is not exact, so some impossible figures pass. It is not applied where
        `rules.adds_meld` is true, or to the rows of a sheet that is loaded.

        Args:
            bidder: The seat that won the auction. A game with no auction has none.
            bid: That seat's bid. A game with no auction has none.
            meld: Each side's meld. If it is left out, it is the sum of the values of `melds`.
            counters: Each side's points from tricks. Include the last trick, but not `buried`.
            tricks: How many tricks each side took. It is seldom needed, unless a side has no
                counters.
            buried: The counters that the bidder buried.
            trump: The trump suit, for house rules that ask for it. Where `auction.no_trump` is true
                it may be `"none"`, which stands for the fact `no_trump`.
            declared: Words such as `"moon"`, for house rules that ask for them.
                `rules.all_declarations` lists them.
            outcome: How the deal ended: `"played"`, `"conceded"`, `"set"` (without play),
                `"thrown_in"` or `"stopped"` (in mid-play, and not scored). Some rules add `"made"`
                and `"failed"`, for a contract that is settled without counting.
            dealer: The seat that dealt. If it is left out, it is `dealer_due()`, and seat 0 deals
                first. At a table where seats sit out, a row keeps its dealer when earlier rows
                change.
            melds: For each side, the names of its melds, as in `[["run"], ["aces"]]`. They are for
                rules that pay for named melds.
            facts: Facts by name, as in `{"partner": 2}`, for house rules that ask for them.
                `rules.all_facts` lists them.
            ended_by: The name of the rule that ended the deal. It is seldom needed, as the sheet
                tries the test of each ending in `rules.all_endings`. To set a bidder in a way that
                no house rule has, give the variant's name.
        """
        if self.is_over:
            raise game_over()
        given = DealEntry(bidder=bidder, bid=bid, meld=meld, counters=counters, tricks=tricks)
        given |= DealEntry(buried=buried, trump=trump, declared=declared, outcome=outcome)
        given |= DealEntry(dealer=dealer, melds=melds, facts=facts, ended_by=ended_by)
        self._page = self._entered(self._page, given)
        row = self.rows[-1]
        assert isinstance(row, Row)
        return row

    def adjust(self, *, side: int, points: int, reason: str) -> Adjustment:
        """Add a row that gives a side points or takes them away, such as a penalty.

        An adjustment belongs to the deal above it, so it may end the game or reopen it. It changes
        no ledger, except one that is the score. To correct any other ledger, correct the deal's
        row. Before the first deal, an adjustment only moves the score.

        Args:
            side: The side whose score changes.
            points: What is added to its score. A penalty is negative.
            reason: Why, in words, such as `"renege"`.
        """
        if self.rows and not self.rows[-1].is_counted:
            raise game_over()
        self._page = self._page.plus(self.rules, read_change(self.rules, side, points, reason))
        row = self.rows[-1]
        assert isinstance(row, Adjustment)
        return row

    def entry(self, number: int) -> dict[str, Any]:
        """The arguments that a row was entered with, as a dict to change and give to `replace`.

        ```python
        sheet.replace(1, **sheet.entry(1) | {"bid": 30})
        ```
        """
        return arguments(self._page.entries[self._place(number)])

    @overload
    def replace(self, number: int, *, side: int, points: int, reason: str) -> Adjustment: ...
    @overload
    def replace(self, number: int, **entry: Unpack[DealEntry]) -> Row: ...
    def replace(self, number: int, **entry: Any) -> Row | Adjustment:
        """Enter the row `number` again, with the arguments of `add` or of `adjust`.

        Nothing of the old row is kept. Later rows are scored again.
        """
        place, entries = self._place(number), self._page.entries
        page = self._entered(self._written(entries[:place]), entry)
        self._page = self._written(entries[place + 1 :], page)
        return self.rows[place]

    @overload
    def insert(self, number: int, *, side: int, points: int, reason: str) -> Adjustment: ...
    @overload
    def insert(self, number: int, **entry: Unpack[DealEntry]) -> Row: ...
    def insert(self, number: int, **entry: Any) -> Row | Adjustment:
        """Enter a row that was left out, with the arguments of `add` or of `adjust`.

        The new row takes this `number`. Later rows move down, and are scored again.
        """
        place, entries = self._place(number, inserting=True), self._page.entries
        page = self._entered(self._written(entries[:place]), entry)
        self._page = self._written(entries[place:], page)
        return self.rows[place]

    def remove(self, number: int) -> None:
        """Take out a deal or an adjustment. Later rows move up, and are scored again."""
        entries = [*self._page.entries]
        del entries[self._place(number)]
        self._page = self._written(entries)

    def copy(self) -> "ScoreSheet":
        """A separate sheet that starts with the same rows."""
        twin = copy(self)  # Its pages are immutable.
        twin.meta = self._meta
        return twin

    def trace_score(self, deal: int | None = None) -> Trace:
        """Show which plugin answered what as a deal was scored.

        Args:
            deal: Which deal, from 1. Adjustments are not counted. By default it is the latest.
        """
        entries = self._page.entries
        deals = [(place, x.tally) for place, x in enumerate(self.rows) if isinstance(x, Row)]
        place, tally = deals[scored_deal(deal, len(self._page.standing.rows)) - 1]
        return trace_score(self.rules, self._written(entries[:place]).standing, tally)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each side in each row, as in `DataFrame(sheet.to_rows())`.

        The keys are those of `Game.to_rows`. An adjustment has the outcome `"adjustment"`. It has
        its `deal`, `side`, `points`, `total` and `is_counted`, and `None` for the rest.
        """
        return flat_rows(self.rows)

    def dumps(self) -> str:
        """The sheet as TOML, with its rules."""
        return file.dumps(self._rules, self._names, self._blank, self._page, self._meta)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the sheet to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(cls, text: str, *, plugins: Iterable[object] = ()) -> "ScoreSheet":
        """Make a sheet from the text that `dumps` gave. Each row is scored again and checked.

        `plugins` supplies any plugins that the text names and that are not installed.
        """
        return cls._at(*file.loads(text, "score sheet", plugins))

    @classmethod
    def load(cls, path: str | PathLike[str], *, plugins: Iterable[object] = ()) -> "ScoreSheet":
        """Make a sheet from a file that `save` wrote. `plugins` is as for `loads`."""
        return cls._at(*file.loads(read_text(path, error=RecordError), str(path), plugins))

    @classmethod
    def _at(
        cls, rules: Rules, names: tuple[str, ...], blank: Page, page: Page, meta: dict[str, Any]
    ) -> "ScoreSheet":
        sheet = cls(rules, names=names, scores=blank.standing.scores)
        sheet._page, sheet._meta = page, meta
        return sheet

    def _entered(self, page: Page, given: Mapping[str, Any]) -> Page:
        entry = read_entry(self.rules, given, page.dealers, page.standing)
        return plus_without_guessing(self.rules, page, entry, given)

    def _written(self, entries: Iterable[Entry], after: Page | None = None) -> Page:
        page = after or self._blank
        for entry in entries:
            page = page.plus(self.rules, entry)
        return page

    def _place(self, number: int, *, inserting: bool = False) -> int:
        last = len(self.rows) + 1 if inserting else len(self.rows)
        if type(number := as_int(number)) is not int or not 1 <= number <= last:
            what = "a new row has a number" if inserting else "the rows run"
            reason = f"{what} from 1 to {last}" if last else "there are none"
            refusal = Refusal("no_row", reason, number=number, rows=len(self.rows))
            raise refusal.error(f"{'insert' if inserting else 'correct'} row {quote(number)}")
        return number - 1
