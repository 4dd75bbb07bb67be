"""The law of hidden cards: play two deals alike that differ in them, and compare the views."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from pinochle_rules import Action, Card, Game, PinochleError, parse_cards
from pinochle_rules.testing.comparing import json_differs, views_differ
from pinochle_rules.testing.player import is_usual
from pinochle_rules.testing.stacking import cut, write
from pinochle_rules.testing.trial import Breach, Trial

_ROUNDS_IN_FOCUS = 8
_SWAPS_TO_TRY = 5
_REPEATS = 6


def hidden_cards_stay_hidden(trial: Trial) -> None:
    """No seat can tell where the cards hidden from it lie, until a rule shows it.

    That holds for the seat's view, for `view.dumps()`, and for the refusals that the seat is given.
    """
    random, last = trial.random("secrecy"), trial.deal_numbers[-1]
    for _ in range(_ROUNDS_IN_FOCUS if trial.focused else 1):
        number = last if trial.focused else random.randint(1, max(last - 1, 1))
        if number > len(trial.opening.deals) or number not in trial.deal_numbers:
            return
        deal = TrialDeal(trial, number, random)
        if len(deal.cards) < len(trial.rules.deck):
            return  # Only a record that has been edited stacks part of a deal.
        deal.compare(deal.reshuffled(), {})
        for places in filter(None, (deal.quiet_swap(), deal.swap_of_a_named_card())):
            deal.compare(*deal.swapped(*places))
    # A few swaps at random would miss a leak of one card, and a replay would then call it mended.
    for places in deal.swaps_of_every_card() if trial.focused else ():
        deal.compare(*deal.swapped(*places))


class TrialDeal:
    """One deal of a trial, and its twins."""

    def __init__(self, trial: Trial, number: int, random: Random) -> None:
        self.trial, self.rules, self.number, self.random = trial, trial.rules, number, random
        self.cards = parse_cards(trial.opening.deals[number - 1].replace("|", " "))
        self.places = [place for place, each in enumerate(trial.deal_numbers) if each == number]
        first = trial.positions[self.places[0]].deal
        self.dealer, self.seats = first.dealer, first.seats_in

    def reshuffled(self) -> list[Card]:
        """All but one hand and the face-up cards dealt anew. It is told apart by the meld."""
        rules, seat = self.rules, self.random.choice(self.seats)
        hidden = [each != seat for each in self.seats for _ in range(rules.hand_size)]
        hidden += [x.seen_by != "all" for x, count in rules.set_aside.items() for _ in range(count)]
        hidden += [True] * rules.undealt
        moved = [card for card, is_hidden in zip(self.cards, hidden, strict=True) if is_hidden]
        self.random.shuffle(moved)
        return [moved.pop() if hidden[place] else card for place, card in enumerate(self.cards)]

    def swapped(self, one: int, other: int) -> tuple[list[Card], dict[str, str]]:
        """The deal with the cards at two places swapped, and each of them by the other."""
        cards = [*self.cards]
        cards[one], cards[other] = cards[other], cards[one]
        return cards, {cards[one]: cards[other], cards[other]: cards[one]}

    def quiet_swap(self) -> tuple[int, int] | None:
        """Two places in the deal whose cards can be swapped with no sign of it until late."""
        random, trial = self.random, self.trial
        late = self.places[-1] if trial.focused else max(random.choices(self.places, k=2))
        pairs = self._unseen_pairs(late)
        for one, other in pairs[:_SWAPS_TO_TRY]:
            twins = dict(self.twins(*self.swapped(one, other), late))
            if late in twins and twins[late].deal.meld == trial.positions[late].deal.meld:
                return one, other
        return pairs[0] if pairs else None

    def swaps_of_every_card(self) -> Iterator[tuple[int, int]]:
        """Each card that is unseen at the end, swapped into two hands: a seat may hold one."""
        size, hands = self.rules.full_hand, defaultdict[int, set[int]](set)
        for one, other in self._unseen_pairs(self.places[-1]):
            moves = ((one, other // size), (other, one // size))
            if any(len(hands[place]) < 2 and hand not in hands[place] for place, hand in moves):
                for place, hand in moves:
                    hands[place].add(hand)
                yield one, other

    def _unseen_pairs(self, late: int) -> list[tuple[int, int]]:
        deal, holders = self.trial.positions[late].deal, len(self.seats)
        hands, size = [deal.hands[seat] for seat in self.seats], self.rules.hand_size
        piles = [cards for pile, cards in deal.piles.items() if pile.seen_by != "all"]
        unseen = []
        for place, card in enumerate(self.cards):
            # A card that was dealt to no hand may since have been drawn into any.
            holder = place // size if place < size * holders else holders
            if any(card in each for each in (*piles, *(hands[holder:][:1] or hands))):
                unseen.append((holder, place, card))
        pairs = [
            (one, other)
            for holder, one, card in unseen
            for other_holder, other, other_card in unseen
            if card != other_card and (holder < other_holder or holder == other_holder == holders)
        ]
        self.random.shuffle(pairs)
        # Cards of one suit can be played alike for longer.
        pairs.sort(key=lambda pair: self.cards[pair[0]].suit is not self.cards[pair[1]].suit)
        return pairs

    def swap_of_a_named_card(self) -> tuple[int, int] | None:
        """The places of a card that a seat named without playing it, and of one in another hand."""
        trial, size = self.trial, self.rules.full_hand
        named = [
            (trial.positions[place].to_act, action)
            for place, action in enumerate(trial.actions)
            if place in self.places and action.cards and action.verb not in ("play", "meld")
        ]
        if not named:
            return None
        seat, action = self.random.choice([x for x in named if not is_usual(x[1])] or named)
        seat = self.seats.index(seat) if seat in self.seats else -1
        places = self.random.sample(range(len(self.cards)), len(self.cards))
        own = [x for x in places if x // size == seat and self.cards[x] in action.cards]
        others = [x for x in places if x // size != seat and self.cards[x] not in action.cards]
        if not (own and others):
            return None
        suit = self.cards[own[0]].suit
        return own[0], max(others[:3], key=lambda place: self.cards[place].suit is suit)

    def compare(self, cards: list[Card], swapped: Mapping[str, str]) -> None:
        alike = [*self._alike(cards, swapped)]
        if not self.trial.focused:
            # JSON is slow to make, and the last has the whole deal's events.
            alike = alike[-1:] + self.trial.random("json").sample(alike, min(len(alike), 2))
        for place, twin, seat in alike:
            game, self.trial.place = self.trial.positions[place], place
            words = json_differs(game.view(seat), twin.view(seat))
            if words and self._repeats_itself(place, seat):
                raise Breach(_leak(seat, swapped, words))

    def _alike(
        self, cards: list[Card], swapped: Mapping[str, str]
    ) -> Iterator[tuple[int, Game, int | None]]:
        """Each place, twin and seat for which the views should be equal. Raises if they are not."""
        trial = self.trial
        seats: list[int | None] = [*range(self.rules.players), None]
        for place, twin in self.twins(cards, swapped, self.places[-1]):
            game, trial.place, trial.then = trial.positions[place], place, ()
            seats = [seat for seat in seats if in_sight(game, seat) == in_sight(twin, seat)]
            if not seats:
                return
            if trial.focused and place < self.places[-1]:
                continue
            for seat in [*seats]:
                if not (words := _differ(game, twin, seat)):
                    yield place, twin, seat
                elif _told(game, seat) != _told(twin, seat):
                    seats.remove(seat)
                elif self._repeats_itself(place, seat):
                    raise Breach(_leak(seat, swapped, words))

    def _repeats_itself(self, place: int, seat: int | None) -> bool:
        """If the very same cards give another view, the fault is chance or state, and no leak."""
        game = self.trial.positions[place]
        twins = (dict(self.twins([*self.cards], {}, place)).get(place) for _ in range(_REPEATS))
        return all(
            twin
            and not (_differ(game, twin, seat) or json_differs(game.view(seat), twin.view(seat)))
            for twin in twins
        )

    def twins(
        self, cards: list[Card], swapped: Mapping[str, str], end: int, seed: str = ""
    ) -> Iterator[tuple[int, Game]]:
        """The deal with other cards, at each place up to `end` that it can follow the trial to."""
        trial, deals = self.trial, [*self.trial.opening.deals]
        deals[self.number - 1] = write(cut(self.rules, cards, self.dealer))
        # A plugin that fails in the twin is another law's affair: no record of the trial shows it.
        with suppress(PinochleError):
            script = replace(trial.opening, deals=tuple(deals), seed=seed or trial.opening.seed)
            twin = script.start(self.rules).copy()
            twin.apply(*trial.actions[: self.places[0]])
            for place in range(self.places[0], end + 1):
                # How a deal ends is public, and so is its score.
                games = (twin, trial.positions[place])
                if any(each.is_over or len(each.sheet) >= self.number for each in games):
                    return
                yield place, twin.copy()
                if place < end:
                    action = trial.actions[place]
                    if action not in twin.legal_actions():
                        action = _in_twin(action, swapped, *games)
                    if action not in twin.legal_actions():
                        return
                    twin.apply(action)


def _in_twin(action: Action, swapped: Mapping[str, str], twin: Game, game: Game) -> Action:
    """The action, with each card that the seat has lost replaced by the one that it got.

    Any other card stays: to call a different one would be a new choice, and no sign of a leak.
    """
    has, had = (each.deal.hand(game.to_act or 0) for each in (twin, game))
    lost = {old: new for old, new in swapped.items() if has.count(old) < had.count(old)}
    return Action(*[lost.get(word, word) for word in action.split()])


def _leak(seat: int | None, swapped: Mapping[str, str], words: str) -> str:
    who = "An onlooker" if seat is None else f"Seat {seat}"
    return (
        f"{who} can tell where {' and '.join(swapped) or 'the cards'} lie. In two deals that "
        f"differ only in cards hidden from it, {words}. If it should not, look at who hears each "
        "event, at the seat of a whisper, which all hear, and at pinochle_show. If it should, "
        'make the type of that event "reveal": that marks an announcement or a whisper as meant, '
        "and changes nothing of who hears it."
    )


def _differ(game: Game, twin: Game, seat: int | None) -> str | None:
    """What a seat can find out, from its view or by trying an action that is forbidden."""
    if (words := views_differ(game.view(seat), twin.view(seat))) or seat != game.to_act:
        return words
    legal = game.legal_actions()
    forbidden = [each for each in game.deal.offered() if each not in legal]
    del forbidden[1:-1]  # To try only the first and the last saves time.
    for action in forbidden:
        ours, theirs = game.refusal(action), twin.refusal(action)
        if str(ours) != str(theirs):
            return f'a refusal is "{ours}" in one and "{theirs}" in the other'
        if ours and theirs and ours.to_dict() != theirs.to_dict():
            return f'the values of the refusal "{ours}" differ'
    return None


def in_sight(game: Game, seat: int | None) -> object:
    """The cards that lie before a seat's eyes, judged without its view."""
    deal = game.deal
    piles = [
        cards
        for pile, cards in deal.piles.items()
        if pile.seen_by == "all" or (pile.seen_by == "owner" and pile.seat == seat is not None)
    ]
    played = deal.tricks[-1].cards if deal.tricks else ()
    return () if seat is None else deal.hand(seat), piles, deal.meld, deal.trick, played


def _told(game: Game, seat: int | None) -> object:
    """What the rules have shown or whispered to a seat on purpose."""
    return [
        (each.cards, each.text)
        for each in game.view(seat).events
        if each.type == "reveal" or (each.private and each.seat == seat)
    ]
