"""Takes one guess at the hidden cards through the referee, note by note."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.log import PendingEvent, PhaseStart, Pile, Seen
from pinochle_rules.core.referee import step
from pinochle_rules.core.sight import log_seen_by
from pinochle_rules.core.text.phrases import so_many
from pinochle_rules.notes import turns
from pinochle_rules.notes.entries import About, Acted, Entry, Learned, Melded, Misfit, Note, Saw
from pinochle_rules.notes.forcing import cards_for, forced, forced_to_show, hidden_cards, swaps
from pinochle_rules.notes.meld_checks import goal_for
from pinochle_rules.notes.melds import Goal
from pinochle_rules.notes.parting import Turn, check_parting
from pinochle_rules.notes.showings import Showing, showings_in
from pinochle_rules.notes.start import Start

MELD = "meld"
"""The phase in which every hand is counted."""
_LONGEST = 2000
"""In actions. A house rule may give the other seats no end of unseen ones."""


class Guess(NamedTuple):
    """The piles as they were dealt, and the card of each unseen action by its place in the deal."""

    dealt: Sequence[Cards] = ()
    unseen: Mapping[int, Card] = {}


class _NotesEnd(Exception):
    """The notes stop short of some cards that were seen, and are allowed to."""


class Replay:
    """Where the guess hinders a note, the hidden cards are forced, and it is no longer `is_real`.

    Unless the notes are `whole`, they may stop anywhere.
    """

    def __init__(
        self, start: Start, entries: Sequence[Entry], guess: Guess, seed: str, *, whole: bool
    ) -> None:
        self.start, self.entries, self._guess, self._whole = start, entries, guess, whole
        self._seat, self._seed, self._random = start.seat, seed, Random(seed).random
        self.deal: Deal | None = None
        self.at = 0
        """How many entries have been passed."""
        self.actions = 0
        self.taken: list[Turn] = []
        self.is_real = True
        self.misfit: Misfit | None = None
        self.seen: list[tuple[Seen, Note | None]] = []
        """The seat's log, with the latest note at each entry."""
        self.goals: dict[int, tuple[Goal, Note]] = {}
        self.facts: dict[str, int] = {}
        self.made_up: list[Showing] = []
        self.counted: Deal | None = None
        """The deal just after the meld was counted."""
        self._handed: defaultdict[tuple[str, int], list[Card]] = defaultdict(list)
        """By phase and seat, the cards that are noted for unseen actions. They may come to us."""
        self._is_unseen: dict[tuple[str, str], bool] = {}
        try:
            self._run()
        except Misfit as misfit:
            self.misfit = misfit
        except _NotesEnd:
            pass

    @property
    def is_by_chance(self) -> bool:
        """Whether the table was told something that another guess might not have led to."""
        events = [each for each, _ in self.seen if type(each) is PendingEvent]
        # What is revealed of a pile, such as the widow, is noted or else is left out of the clues.
        return any(x.type == "reveal" and not (x.cards and x.name) for x in events)

    def _run(self) -> None:
        deal = self._open()
        while self.actions < _LONGEST:
            entry = self._entry(self.at)
            if isinstance(entry, Melded) and self.counted:
                self._check_meld(self.counted, entry)
            elif isinstance(entry, Learned) and entry.fact in deal.all_facts:
                self.facts[entry.fact] = entry.seat
                self.is_real &= deal.all_facts[entry.fact] == entry.seat
                self.at += 1
            elif isinstance(entry, Acted) and self._is_old_news(deal, entry.action):
                self.at += 1
            elif deal._finished:
                return self._check_end(deal)
            elif unseen := self._unseen_actions(deal, entry):
                deal = self._act_unseen(deal, unseen)
            elif entry is None:
                return self._check_end(deal)
            else:
                deal = self._act(deal, entry)
        raise Misfit("no_deal_found", f"The deal goes on for over {_LONGEST:,} actions.")

    def _entry(self, at: int) -> Entry | None:
        return self.entries[at] if at < len(self.entries) else None

    def _is_old_news(self, deal: Deal, action: Action) -> bool:
        """Whether a note only says what a turned card has made trump."""
        is_named = "trump" in deal.rules._dispatcher.verbs
        return action.verb == "trump" and not is_named and action.suit is deal.trump

    def _check_end(self, deal: Deal) -> None:
        is_past = self.at < len(self.entries)
        if deal._finished and (is_past or self._whole):
            last = self.seen[-1][1]
            when = f"with {last}" if last else "as it is dealt"
            mend = "the notes after that" if is_past else "that note, and ask about a turn of yours"
            if self._may_have_gone_on(deal):
                cause = (
                    f"Each deal that was tried is over {when}, though a rare one may go on. If "
                    f"yours did, note the cards of the meld. If not, leave out {mend}."
                )
                raise Misfit("no_deal_found", cause, about=About.END)
            cause = f"The deal is over {when}. Leave out {mend}."
            raise Misfit("impossible_note", cause, about=About.END)
        if self._whole and deal.to_act != self._seat:
            cause = (
                f"The notes stop at the turn of seat {deal.to_act}, and you are seat {self._seat}. "
                f"{turns.asked(deal)} Add what was done up to your turn, or check the seat and "
                "the dealer."
            )
            raise Misfit("missing_note", cause, about=About.TURN)

    def _may_have_gone_on(self, deal: Deal) -> bool:
        """Whether a rule may have ended the deal because of cards that the notes leave open."""
        if deal.outcome in ("played", "conceded", "thrown_in"):
            return False
        if self.counted:
            return not {*deal.seats_in} <= {*self.goals, self._seat}
        return deal.bidder != self._seat

    def _open(self) -> Deal:
        dealt = self.start.deal_out(self._seed, self._guess.dealt)
        deal, seen, showings = self._opened(dealt)
        for place, showing in enumerate(showings):
            wanted = self._wanted(showing, place)
            for one, other in zip(showing.cards, wanted or (), strict=False):
                for swapped in swaps(dealt, self._seat, one, other) if one != other else ():
                    if other in self._cards_shown(self._opened(swapped)[2], place):
                        dealt = swapped
                        break
            deal, seen, showings = self._opened(dealt)
            if wanted and self._cards_shown(showings, place) != sorted(wanted):
                cause = (
                    "That card cannot have been turned up with this hand. Check both, and the "
                    "dealer. If it was dealt to you, give it in the hand too."
                )
                raise Misfit("impossible_note", cause)
        return self._keep(deal, seen, showings, 0)

    def _opened(self, dealt: Sequence[Cards]) -> tuple[Deal, Sequence[Seen], list[Showing]]:
        deal = self.start.open(self._seed, dealt)
        seen = log_seen_by(self._seat, deal._log)
        return deal, seen, showings_in(seen, self._seat, is_opening=True)

    def _cards_shown(self, showings: Sequence[Showing], place: int) -> list[Card]:
        return sorted(showings[place].cards) if place < len(showings) else []

    def _unseen_actions(self, deal: Deal, entry: Entry | None) -> list[Action]:
        """The choices of the seat to act, if it is to pass or bury a card that goes unseen."""
        actions = [each for each in deal._legal if each.card]
        if deal.to_act == self._seat or not actions:
            return []
        kind = deal.phase, actions[0].verb
        if kind not in self._is_unseen:
            self._is_unseen[kind] = turns.is_unseen(deal, self._seat, actions[0])
        if not self._is_unseen[kind]:
            return []
        # The seat may have done something else in plain sight, such as concede.
        if isinstance(entry, Acted) and entry.action in deal._legal and not entry.action.cards:
            return []
        return actions

    def _act_unseen(self, deal: Deal, actions: Sequence[Action]) -> Deal:
        entry, used = self._entry(self.at), 0
        if isinstance(entry, Acted) and turns.is_note_of(deal, self._seat, entry, actions[0]):
            handed = self._handed[deal.phase, deal.to_act]
            handed += entry.action.cards
            if lack := turns.none_left(deal, handed, hidden_cards(deal, self._seat)):
                raise lack
            used = 1
        guessed = [x for x in actions if x.card == self._guess.unseen.get(self.actions)]
        return self._step(deal, (guessed or [self._any(actions)])[0], used, is_unseen=True)

    def _any(self, actions: Sequence[Action]) -> Action:
        return actions[int(self._random() * len(actions))]

    def _act(self, deal: Deal, entry: Entry) -> Deal:
        check_parting(deal, self._seat, self.entries, self.at, self.taken)
        if isinstance(entry, Saw) and entry.word in deal._legal:
            return self._step(deal, Action(entry.word), 0)  # "draw KS" is the action too.
        if not isinstance(entry, Acted):
            what = {Saw: "No cards are shown to you", Melded: "No meld has been shown"}
            cause = (
                f"{what.get(type(entry), 'That is not known')} at that point: it is the turn of "
                f"seat {deal.to_act}. {turns.asked(deal)} Move the note, or add what came first."
            )
            raise Misfit("impossible_note", cause, about=About.TURN)
        if entry.seat not in (None, deal.to_act):
            cause = (
                f"It is the turn of seat {deal.to_act}, and not of seat {entry.seat}. "
                "Check the dealer, and that no note is missing."
            )
            raise Misfit("impossible_note", cause, about=About.TURN)
        action = turns.meant(deal, self._seat, entry)
        self.taken.append(Turn(self.at, deal, action))
        if action in deal._legal:
            return self._step(deal, action, 1)
        cards = None if deal.to_act == self._seat else cards_for(deal, self._seat, action)
        if cards is None:
            raise turns.why_not(deal, self._seat, action)
        wanted = [(deal.to_act, depth, card) for depth, card in enumerate(cards)]
        deal = self._step(forced(deal, self._seat, wanted), action, 1)
        self.is_real = False
        return deal

    def _step(self, before: Deal, action: Action, used: int, *, is_unseen: bool = False) -> Deal:
        """Take an action that stands for `used` entries, and have it show the cards noted."""
        deal, seen, showings = self._stepped(before, action)
        is_forced = False
        for place, showing in enumerate(showings):
            wanted = self._wanted(showing, used + place)
            if wanted is None or sorted(wanted) == sorted(showing.cards):
                continue
            is_free = is_unseen or before.to_act == self._seat
            held = [] if is_free else cards_for(before, self._seat, action) or []
            if lack := turns.none_left(before, [*held, *wanted], hidden_cards(before, self._seat)):
                raise self._blaming(used + place, lack)
            before, last = forced_to_show(before, self._seat, showing, wanted, held)
            if is_unseen:
                same = [each for each in before._legal if each.verb == action.verb]
                action = Action(action.verb, last) if last else self._any(same)
            is_forced = True
            deal, seen, again = self._stepped(before, action)
            if self._cards_shown(again, place) != sorted(wanted):
                cause = "Those cards cannot be shown at that point."
                raise self._blaming(used + place, Misfit("impossible_note", cause))
        self.is_real &= not is_forced
        self.actions += 1
        return self._keep(deal, seen, showings_in(seen, self._seat), used)

    def _stepped(self, before: Deal, action: Action) -> tuple[Deal, Sequence[Seen], list[Showing]]:
        deal = step(before, action)
        seen = log_seen_by(self._seat, deal._log, before._log)
        return deal, seen, showings_in(seen, self._seat)

    def _blaming(self, ahead: int, misfit: Misfit) -> Misfit:
        """Put a misfit down to the note of the cards, if they have one, and not to the action."""
        if self._is_noted(ahead):
            self.at += ahead
        return misfit

    def _is_noted(self, ahead: int) -> bool:
        return isinstance(self._entry(self.at + ahead), Saw)

    def _wanted(self, showing: Showing, ahead: int) -> Cards | None:
        """The cards that the notes give for a showing. `ahead` entries come before its note."""
        entry, count = self._entry(self.at + ahead), len(showing.cards)
        if isinstance(entry, Saw):
            if len(entry.cards) == count or showing.is_of_any_size:
                return entry.cards
            cause = f"You see {so_many(count, 'card')} at that point, not {len(entry.cards)}."
            misfit = Misfit("impossible_note", f"{cause} Give them all in one note.", is_sure=True)
            raise self._blaming(ahead, misfit)
        if not showing.is_needed:
            return None
        if self.deal and isinstance(pile := showing.source, Pile) and pile.seat is not None:
            handed = self._handed[self.deal.phase, pile.seat]
            if len(handed) == count:
                return tuple(handed)
        if entry is None and not self._whole:
            raise _NotesEnd
        self.at = min(self.at + ahead, len(self.entries))
        what = "are turned up" if showing.source is None else "come to your hand"
        where = "before it" if entry else "at the end"
        example = " ".join([showing.word, *["CARD"] * count])
        cause = f'The notes leave out the cards that {what}. Add the note "{example}" {where}.'
        raise Misfit("missing_note", cause, is_sure=True)

    def _keep(
        self, deal: Deal, seen: Sequence[Seen], showings: Sequence[Showing], used: int
    ) -> Deal:
        self.at += used
        for showing in showings:
            if self._is_noted(0):
                self.at += 1
            elif not showing.is_needed:
                self.made_up.append(showing)
        events = [each for each in seen if type(each) is PendingEvent]
        if self.taken and self.taken[-1].action.verb == "meld":
            events = [each for each in events if each.type != "meld"]  # That one has its note.
        for event in events:
            self.at += _repeats(self._entry(self.at), event)
        note = self.entries[self.at - 1].note if self.at else None
        self.seen += [(each, note) for each in seen]
        if PhaseStart(MELD) in seen:
            self.counted = deal
        self.deal = deal
        return deal

    def _check_meld(self, deal: Deal, entry: Melded) -> None:
        goal = goal_for(entry, deal, self._seat)
        self.goals[entry.seat] = goal, entry.note
        self.is_real &= goal.is_met_by(deal.meld[entry.seat], deal.hands[entry.seat])
        self.at += 1


def _repeats(entry: Entry | None, event: PendingEvent) -> bool:
    """Whether a note only says what the seat could foresee, such as the last card that it draws."""
    if isinstance(entry, Acted):  # A dix may score by itself, as it is turned up or exchanged.
        action = entry.action
        is_meld = action.verb == event.type == "meld" and not action.name
        return is_meld and action.cards == event.cards and entry.seat in (None, event.seat)
    if not isinstance(entry, Saw) or sorted(entry.cards) != sorted(event.cards):
        return False
    # The same cards in an event of another kind are other copies, or are on their way back.
    if entry.word == "draw":
        return event.type == "draw"
    if entry.word == "receive" and event.seat != entry.seat:
        return False
    return event.type not in ("play", "trick", "meld", "give")
