"""Draws what one seat knows: the news since its last turn, and then the table."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from pinochle_rules import Card, Choice, Event, Game, View
from pinochle_rules.bots.offers import is_familiar
from pinochle_rules.cli import story
from pinochle_rules.cli.output import Output, text
from pinochle_rules.game.menu import Menu
from pinochle_rules.words import series

_LABELS = 8
_WIDEST = 80
_GAP = Text("   ")


class News:
    """Tells one seat of each event once."""

    def __init__(self, game: Game, seat: int, out: Output) -> None:
        self._game, self._seat, self._out = game, seat, out
        self.start_over()

    def start_over(self) -> None:
        """Pass over all that has happened, or tell a deal from its start if no card is played."""
        view = self._game.view(self._seat)
        is_fresh = not (view.tricks or view.trick)
        self._told = view.events[0].seq - 1 if is_fresh else view.events[-1].seq
        self._trick = [(played.seat, played.card) for played in view.trick]
        self._deal = view.deal_number

    def tell(self) -> None:
        events = self._game.events(self._seat, since=self._told)
        self._told = events[-1].seq if events else self._told
        for kind, group in groupby(events, key=_kind):
            run = list(group)
            if kind == "deal":
                self._trick, self._deal = [], run[-1].amount or self._deal
                self._out.print()
                self._out.print(text(run[-1].text, "bold"))
            elif kind == "play":
                self._trick += [(x.seat, x.cards[0]) for x in run if x.seat is not None and x.cards]
            elif kind == "trick":
                won = text(f"{self._name(run[0].seat)} takes it for {run[0].amount}.", "green")
                self._out.print(_GAP.join([*_plays(self._out, self._game.names, self._trick), won]))
                self._trick = []
            elif kind == "meld":
                self._melds(run)
            elif kind == "score" and self._deal <= len(self._game.sheet):
                story.tell_score(self._game, self._game.sheet[self._deal - 1], self._out, indent=0)
            elif kind == "ledger":
                for event in run:
                    self._prose([event])
            elif kind != "unsaid":
                self._prose(run)

    def _prose(self, events: Sequence[Event]) -> None:
        sentences = []
        for _, group in groupby(events, key=lambda event: event.text):
            first, *more = group
            if more and first.type == "bury" and not first.cards:
                sentences.append(text(f"{self._name(first.seat)} buries {len(more) + 1} cards."))
            else:
                sentences += [story.sentence(each, self._out) for each in (first, *more)]
        self._out.print(Text(" ").join(sentences))

    def _melds(self, events: Sequence[Event]) -> None:
        rows, name = [], self._out.words.name
        for seat, group in groupby(events, key=lambda event: event.seat):
            own = list(group)
            melds = [
                Text.assemble(text(f"{name(x.name or '')} "), self._out.cards(x.cards)) for x in own
            ]
            total = sum(each.amount or 0 for each in own)
            rows.append((f"{self._name(seat)} melds {total}:", Text(", ").join(melds)))
        self._out.table(rows)

    def _name(self, seat: int | None) -> str:
        return "" if seat is None else self._game.names[seat]


def _kind(event: Event) -> str:
    if event.type in ("deal", "hand", "score", "win") and event.phase is None:
        return "unsaid" if event.type in ("hand", "win") else event.type
    if event.type == "give":
        return "unsaid"  # The cards are told of once, as they are received.
    return event.type if event.type in ("play", "trick", "meld", "ledger") else "prose"


def _plays(out: Output, names: Sequence[str], plays: Iterable[tuple[int, Card]]) -> list[Text]:
    return [Text.assemble(text(names[seat]), " ", out.cards([card])) for seat, card in plays]


def draw(view: View, out: Output) -> None:
    """The score, the bid, trump, the trick, the hand and the choices."""
    width = min(out.width, _WIDEST)
    title = f" Deal {view.deal_number}, {view.phase} ".replace("_", " ")
    line = "─" if out.symbols else "-"
    out.print(text(f"{line * 2}{title}".ljust(width, line), "cyan"))
    held = _cards_to_part_with(view)
    rows = [*_facts(view, out, width - _LABELS), *_hand(view, held, out, width - _LABELS)]
    rows += _wrapped("Or" if held else "Choose", _others(view, held, out), width - _LABELS)
    out.table((text(label.ljust(_LABELS - 2), "cyan"), value) for label, value in rows)
    out.print(text(view.prompt or "", "bold"))


def position(view: View, out: Output) -> list[tuple[str, Text]]:
    """The table as a seat saw it, in labelled rows, with nothing to choose from."""
    held = (("Hand", view.hand), ("Melded", view.pile("table", view.seat)))
    rows = [*_facts(view, out, min(out.width, _WIDEST) - 2 * _LABELS)]
    return rows + [(label, out.cards(cards)) for label, cards in held if cards]


def _facts(view: View, out: Output, width: int) -> Iterator[tuple[str, Text]]:
    names, called = view.names, out.words.name
    sides = [series(names[seat] for seat in seats) for seats in view.sides]
    scores = [
        Text.assemble(text(x), " ", (str(y), "bold"))
        for x, y in zip(sides, view.scores, strict=True)
    ]
    last = view.rules.options.get("game.max_deals", view.rules.goal.max_deals)
    goal = f"game is {last} deals" if view.target is None else f"game is {view.target}"
    yield from _wrapped("Score", [*scores, text(goal, "dim")], width)
    for name, ledger in view.ledgers.items():
        held = [] if ledger.is_score else [*zip(sides, ledger.sides, strict=True)]
        items = [text(f"{x} {y}") for x, y in (*held, *ledger.accounts.items())]
        yield from _wrapped(name.replace("_", " ").capitalize(), items, width)
    if any("bid" in phase.verbs for phase in view.rules.phases):
        bid = "none yet" if view.bidder is None else f"{view.bid} by {names[view.bidder]}"
        is_open = view.passed and any(each.verb in ("bid", "pass") for each in view.legal_actions)
        passed = (
            [text(f"passed: {series(names[x] for x in view.passed)}", "dim")] if is_open else []
        )
        yield "Bid", _GAP.join([text(bid), *passed])
    is_settled = view.tricks or view.phase == "tricks" or view.facts.get("no_trump")
    trump = [out.suit(view.trump) if view.trump else text("none" if is_settled else "none yet")]
    if turned := view.pile("turned"):
        trump.append(Text.assemble(f"{called('turned')} ", out.cards(turned)))
    trump += [
        text(f"{called(x.name)} {x.size}") for x in view.piles if x.name == "stock" and x.size
    ]
    yield "Trump", _GAP.join(trump)

    if any(view.meld) or view.tricks:
        meld = [sum(x.value for seat in seats for x in view.meld[seat]) for seats in view.sides]
        taken = [sum(x.points for x in view.tricks if x.winner in seats) for seats in view.sides]
        sides_in = sorted({*map(view.rules.side_of, view.seats_in)})
        for label, figures in (("Meld", meld), ("Taken", taken)):
            items = [text(f"{sides[side]} {figures[side]}") for side in sides_in]
            yield from _wrapped(label, items, width)
    for pile in view.piles:
        is_own_meld = (pile.name, pile.seat) == ("table", view.seat)
        if pile.cards and pile.name != "turned" and not is_own_meld:
            owner = "" if pile.seat is None else f"{names[pile.seat]} "
            yield called(pile.name).capitalize(), Text.assemble(text(owner), out.cards(pile.cards))
    notes = [f'"{each}" is declared' for each in view.declared]
    notes += [f"{names[x]} sits out" for x in range(len(names)) if x not in view.seats_in]
    notes += [_fact(view, name, x) for name, x in view.facts.items() if name != "no_trump"]
    if view.allies and view.rules.has_hook("pinochle_teams"):
        notes.append(f"with you: {series(names[seat] for seat in view.allies)}")
    notes += [f"{x}: {json.dumps(y, ensure_ascii=False)}" for x, y in view.shown.items()]
    if notes:
        yield from _wrapped("Also", map(text, notes), width)
    trick = _plays(out, names, [(played.seat, played.card) for played in view.trick])
    if trick or view.tricks or any(each.verb == "play" for each in view.legal_actions):
        yield from _wrapped("Trick", trick or [text("no card yet", "dim")], width)


def _fact(view: View, name: str, value: Any) -> str:
    fact = view.rules.all_facts[name]
    if fact.kind in ("seat", "side"):
        seats = [value] if fact.kind == "seat" else view.sides[value]
        value = series(view.names[seat] for seat in seats)
    elif fact.kind in ("suit", "card"):
        value = view.rules.words.name(value)
    elif fact.kind == "flag":
        value = "yes" if value else "no"
    return f"{fact.label}: {value}"


def house_verbs(view: View) -> set[str]:
    """The verbs on offer that a house rule has brought."""
    return {action.verb for action in view.legal_actions if not is_familiar(action)}


def _cards_to_part_with(view: View) -> list[Choice]:
    """The choices that are shown under the hand. Cards that are only to be named are not."""
    cards = Menu(view.legal_actions).cards
    held = (*view.hand, *view.pile("table", view.seat))
    if all(action.card in held for action in cards):
        return [choice for choice in view.choices if choice.text in cards]
    return []


def _hand(view: View, choices: list[Choice], out: Output, width: int) -> Iterator[tuple[str, Text]]:
    """A card that may be chosen has its number under it, and any other is dim."""
    legal = {(each.cards[0], each.stars[0]): each for each in choices}
    laid = view.pile("table", view.seat)
    starred = [(card, laid[: place + 1].count(card)) for place, card in enumerate(laid)]
    starred.sort(key=lambda each: view.rules.deck.order[each[0]])
    for label, held in (("Hand", [(card, 0) for card in view.hand]), ("Melded", starred)):
        lines = [(Text(), Text())]
        for place, (card, stars) in enumerate(held):
            choice = legal.get((card, stars))
            face = out.cards([card]) + "*" * stars
            if legal and not choice:
                face.stylize("not bold dim")
            gap = "  " if place and held[place - 1][0].suit is not card.suit else " "
            if len(lines[-1][0]) + len(gap + face.plain) > width:
                lines.append((Text(), Text()))
            faces, marks = lines[-1]
            gap = gap if faces else ""
            mark = str(choice.number or "^") if choice else ""
            faces.append_text(Text(gap) + face)
            marks.append(gap + mark.ljust(len(face)), "green")
        for number, (faces, marks) in enumerate(lines if held else []):
            yield "" if number else label, faces
            if marks.plain.strip():
                yield "", marks


def _others(view: View, under_hand: list[Choice], out: Output) -> Iterator[Text]:
    menu = Menu(view.legal_actions)
    choices = {choice.text: choice for choice in view.choices}
    if not under_hand:
        for action in menu.cards:
            yield Text.assemble(_number(choices[action]), out.cards(action.cards))
    for action in menu.others:
        told = Text.assemble(_number(choices[action]), words_for(choices[action], out))
        if action in menu.amounts and len(menu.amounts) > 1:
            told += text(f" (or type any {action.verb} up to {menu.amounts[-1].amount})", "dim")
        yield told
    if house_verbs(view):
        yield text('("help" explains)', "dim")


def _number(choice: Choice) -> tuple[str, str]:
    return f"{choice.number} " if choice.number else "", "green"


def words_for(choice: Choice, out: Output) -> Text:
    """A choice as it may be typed, with its cards or its suit in colour."""
    if choice.verb == "trump" and choice.suit:
        return out.suit(choice.suit)
    if choice.suit and choice.text == f"{choice.verb} {choice.suit}":
        return Text.assemble(text(choice.verb), " ", out.suit(choice.suit))
    if not choice.cards:
        return text(choice.text)
    faces = [out.cards([x]) + "*" * y for x, y in zip(choice.cards, choice.stars, strict=True)]
    start = out.words.say(" ".join(choice.text.split()[: -len(faces)])).replace("_", " ")
    return Text(" ").join([text(start), *faces])


def _wrapped(label: str, items: Iterable[Text], width: int) -> Iterator[tuple[str, Text]]:
    """Rows of whole items."""
    lines: list[Text] = []
    for item in items:
        if lines and len(lines[-1]) + len(_GAP) + len(item) <= width:
            lines[-1] = _GAP.join([lines[-1], item])
        else:
            lines.append(item)
    for number, line in enumerate(lines):
        yield "" if number else label, line
