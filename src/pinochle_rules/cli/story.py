"""Tells a game deal by deal, from its events."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from pinochle_rules import Adjustment, Event, Game, Payment, Row, Rules, ScoreSheet
from pinochle_rules.cli.output import Output, text
from pinochle_rules.words import series

_HEADINGS = {
    **dict.fromkeys(("hand", "sit_out"), "Hands"),
    **dict.fromkeys(("bid", "pass", "second_round", "contract", "thrown_in"), "Auction"),
    "trump": "Trump",
    **dict.fromkeys(("give", "receive"), "Pass"),
    **dict.fromkeys(("meld", "no_meld"), "Meld"),
    "play": "Tricks",
    **dict.fromkeys(("score", "ledger"), "Score"),
    **dict.fromkeys(("forfeit", "abandon", "win"), "End"),
}
_ENDINGS = {
    "max_deals": "The limit on deals was reached.",
    "target": "",
    "forfeit": "",
}


def tell(game: Game, out: Output) -> None:
    """Tell all of a game, hidden cards included."""
    rules = game.rules
    goal = rules.goal
    deals_due = rules.options.get("game.max_deals", goal.max_deals)  # A tie may add one.
    length = f"{deals_due} deals" if goal.target is None else f"to {goal.target}"
    out.print(text(f"{rules.name}, {length} (seed {game.seed})", "bold"))
    if rules.plugins:
        out.print(text(f"House rules: {series(plugin.name for plugin in rules.plugins)}"))
    deals: list[list[Event]] = []
    for event in game.all_events():
        if event.type == "deal" and event.phase is None:
            deals.append([])
        deals[-1].append(event)
    for number, events in enumerate(deals):
        _Deal(game, out, game.sheet[number] if number < len(game.sheet) else None).tell(events)
    tell_result(game, out)


def tell_sheet(sheet: ScoreSheet, out: Output) -> None:
    goal = "" if sheet.target is None else f", to {sheet.target}"
    out.print(text(f"Score sheet: {sheet.rules.name}{goal}", "bold"))
    for row in sheet.rows:
        trump = row.tally.trump if isinstance(row, Row) else None
        heading = f"Row {row.number}" + (f", {out.words.name(trump)} trump" if trump else "")
        if isinstance(row, Row) and row.tally.facts.get("no_trump"):
            heading += ", no trump"
        if not row.is_counted:
            heading += " (after the end)"
        out.print()
        out.print(text(heading, "bold reverse"))
        tell_score(sheet, row, out, indent=2)
        _tell_payments(sheet, row.payments if isinstance(row, Row) else (), out)
    if sheet.final_payments:
        out.print()
        out.print(text("For the game", "bold reverse"))
        _tell_payments(sheet, sheet.final_payments, out)
    tell_result(sheet, out)


def _tell_payments(sheet: ScoreSheet, payments: Sequence[Payment], out: Output) -> None:
    def name(who: int | str | None) -> str:
        return _side(sheet, who) if isinstance(who, int) else f"the {who}".replace("_", " ")

    for each in payments:
        to, by = (each.to, each.by) if each.amount > 0 else (each.by, each.to)
        if to is None or by is None:
            moved = f"{name(each.to)} {'lost' if to is None else 'earned'}"
        else:
            moved = f"{name(by)} paid {name(to)}"
        told = f"{moved} {abs(each.amount)} in {each.ledger}: {out.words.say(each.label)}."
        out.print(text(told[0].upper() + told[1:]), indent=2)


def tell_result(game: Game | ScoreSheet, out: Output) -> None:
    out.print()
    if game.is_over and not game.winners:
        out.print(text("The game was abandoned, and nobody wins.", "bold"))
    elif game.is_over:
        winners = series(_side(game, side) for side in game.winners)
        why = _ENDINGS.get(game.end_reason or "", f"It ended by the rule {game.end_reason}.")
        if game.target is None and game.end_reason == "max_deals":
            why = "Every deal has been played."
        out.print(text(f"The game goes to {winners}. {why}".strip(), "bold green"))
    else:
        seat = game.to_act if isinstance(game, Game) else None
        who = "" if seat is None else f": {game.names[seat]} is to act"
        out.print(text(f"The game is not over{who}.", "bold"))
    out.table(((_side(game, side), total) for side, total in enumerate(game.scores)), indent=2)
    for name, ledger in game.ledgers.items():
        sides = [] if ledger.is_score else [(_side(game, x), y) for x, y in enumerate(ledger.sides)]
        if rows := [
            *sides,
            *[(f"The {x}".replace("_", " "), y) for x, y in ledger.accounts.items()],
        ]:
            out.print(text(_title(name), "bold"))
            out.table(rows, indent=2)


class _Deal:
    def __init__(self, game: Game, out: Output, row: Row | None) -> None:
        self.game, self.out, self.row = game, out, row

    def tell(self, events: Sequence[Event]) -> None:
        opening, *rest = events
        self.seats_in = self.game.rules.seats_in(opening.seat or 0)
        self.out.print()
        self.out.print(text(opening.text, "bold reverse"))
        for heading, group in groupby(
            _under_headings(rest, self.game.rules), key=lambda pair: pair[0]
        ):
            told = [event for _, event in group if event.type != "win"]
            if not told:
                continue
            self.out.print(text(heading, "bold cyan"), indent=2)
            sections = {
                "Hands": self._hands,
                "Meld": self._meld,
                "Tricks": self._tricks,
                "Score": self._score,
            }
            sections.get(heading, self._prose)(told)

    def _prose(self, events: Sequence[Event]) -> None:
        """Events as running text. A pass or a burial is told once, and not card by card."""
        sentences = []
        for (kind, _), group in groupby(events, key=lambda event: (event.type, event.seat)):
            run = list(group)
            if kind in ("give", "bury"):
                cards = self.out.cards(card for event in run for card in event.cards)
                verb = " gives " if kind == "give" else " buries "
                sentences.append(Text.assemble(self._name(run[0]), verb, cards, "."))
            elif kind != "receive":
                sentences += [sentence(each, self.out) for each in run]
        if sentences:
            self.out.print(Text(" ").join(sentences), indent=4)

    def _hands(self, events: Sequence[Event]) -> None:
        hands = [event for event in events if event.type == "hand"]
        self.out.table(((self._name(each), self.out.cards(each.cards)) for each in hands), indent=4)
        self._prose([event for event in events if event.type != "hand"])

    def _meld(self, events: Sequence[Event]) -> None:
        rows: list[tuple[Text | str | int, ...]] = []
        barred = [event.seat for event in events if event.type == "no_meld"]
        for seat in [seat for seat in self.seats_in if seat not in barred]:
            name = self.game.names[seat]
            own = [event for event in events if event.type == "meld" and event.seat == seat]
            for event in own:
                label = self.out.words.name(event.name or "")
                who = name if event is own[0] else ""
                rows.append((who, label, self.out.cards(event.cards), event.amount or 0))
            if not own:
                rows.append((name, text("nothing", "dim"), "", 0))
        if rows:
            self.out.table(rows, indent=4)
        self._prose([event for event in events if event.type != "meld"])

    def _tricks(self, events: Sequence[Event]) -> None:
        number, width = 1, max(len(text(name)) for name in self.game.names)
        plays: list[Text] = []
        notes: list[Text] = []
        for kind, group in groupby(events, key=lambda event: event.type):
            run = list(group)
            if kind == "play":
                for event in run:
                    name = self._name(event)
                    name.pad_left(width - len(name))
                    plays.append(Text.assemble(name, " ", self.out.cards(event.cards)))
            elif kind == "trick":
                won = Text.assemble(
                    self._name(run[0]), f" takes it for {run[0].amount}", style="green"
                )
                self.out.print(Text("  ").join([Text(f"{number:2}"), *plays, Text(), won]), 4)
                number, plays = number + 1, []
            else:
                told = Text(" ").join(sentence(each, self.out) for each in run)
                told.style = "dim" if kind == "draw" else "yellow"
                notes.append(told)
            # What happens in mid-trick is told under that trick.
            while notes and not plays:
                self.out.print(notes.pop(0), indent=8)
        if plays:
            self.out.print(Text("  ").join([Text(f"{number:2}"), *plays]), indent=4)
        for note in notes:
            self.out.print(note, indent=8)

    def _score(self, events: Sequence[Event]) -> None:
        row = self.row
        if row is None:  # A plugin's own event may have this type too.
            self._prose(events)
            return
        tell_score(self.game, row, self.out, indent=4)
        for event in [event for event in events if event.type != "score"]:
            self._prose([event])

    def _name(self, event: Event) -> Text:
        return text("" if event.seat is None else self.game.names[event.seat])


def tell_score(game: Game | ScoreSheet, row: Row | Adjustment, out: Output, indent: int) -> None:
    if isinstance(row, Row) and (side := row.tally.bidding_side) is not None:
        tally = row.tally
        result = "made" if row.made else "not made"
        buried = f" The counters include {tally.buried} buried." if tally.buried else ""
        who = series(_side(game, each) for each in tally.team_of(side))
        told = f"The bid of {tally.bid} by {who} is {result}.{buried}"
        out.print(text(told, "green" if row.made else "red"), indent)
    rows: list[tuple[Text | str | int, ...]] = []
    what = "this deal" if isinstance(row, Row) else "this row"
    for side, lines in enumerate(row.lines):
        name = _side(game, side)
        for line in lines:
            rows.append((name, out.words.say(line.label), line.points, ""))
            name = ""
        points = Text(f"{row.points[side]:+}", "bold", justify="right")
        rows.append((name, text(what, "bold"), points, f"total {row.totals[side]}"))
    out.table(rows, indent)


def sentence(event: Event, out: Output) -> Text:
    """An event's own sentence, with its cards and its suit in colour."""
    told = text(event.text)
    parts = [(out.words.say(" ".join(event.cards)), out.cards(event.cards))]
    if event.suit:
        parts.append((out.words.name(event.suit), out.suit(event.suit)))
    for plain, fancy in parts:
        if plain and (start := told.plain.rfind(plain)) >= 0:
            before, _, after = told.divide([start, start + len(plain)])
            told = Text.assemble(before, fancy, after)
    return told


def _under_headings(events: Sequence[Event], rules: Rules) -> Iterator[tuple[str, Event]]:
    """Once the tricks have started, all that happens before the score is told among them."""
    piles = {x.name: _title(rules.words.name(x.name)) for x in rules.set_aside}
    phases = {word: _title(x.name) for x in rules.phases for word in (x.name, *x.verbs)}
    # All that happens in a phase that the usual games lack is told under its name.
    usual = {*_HEADINGS, "bury"}
    own = {x.name: _title(x.name) for x in rules.phases if x.verbs and x.verbs[0] not in usual}
    heading, pile = "Hands", "House rule"
    for event in events:
        if event.type in ("reveal", "take") and event.name in piles:
            following = pile = piles[event.name]
        elif event.phase in own:
            following = own[event.phase]
        elif event.type == "bury":
            following = pile
        else:
            unknown = "Auction" if heading == "Auction" else "House rule"
            following = _HEADINGS.get(event.type) or phases.get(event.type, unknown)
        if heading != "Tricks" or following in ("Score", "End"):
            heading = following
        yield heading, event


def _title(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _side(game: Game | ScoreSheet, side: int) -> str:
    return series(game.names[seat] for seat in game.rules.sides[side])
