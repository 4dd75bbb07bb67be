"""What the notes tell of the hidden cards, with nothing that a replay has made up."""

from collections import Counter

from msgspec.structs import replace

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.log import PendingEvent, PhaseStart, Seen
from pinochle_rules.core.sight import Clue
from pinochle_rules.core.starting import read_names
from pinochle_rules.game.game import View
from pinochle_rules.game.viewing import first_look, view_of
from pinochle_rules.notes.entries import Note
from pinochle_rules.notes.forcing import hidden_places
from pinochle_rules.notes.melds import Goal
from pinochle_rules.notes.replay import MELD, Replay
from pinochle_rules.sampling.knowledge import Knowledge
from pinochle_rules.sampling.redeal import Redealer


def view_after(replay: Replay, seen: tuple[Seen, ...] | None = None) -> View:
    """The seat's view at the end of a replay, with `seen` for its log if that is given."""
    assert replay.deal
    look = first_look(View, replay.deal, replay.start.seat, read_names(replay.deal.rules, None))
    return view_of(look if seen is None else replace(look, seen=seen), replay.actions)


class Known:
    """The sampler's knowledge, from the view at the end of a replay."""

    def __init__(self, replay: Replay) -> None:
        assert replay.deal
        self.deal = replay.deal
        self.seen = _without_made_up(replay)
        self.notes: list[Note | None] = [None]
        """The note that led to each event, by its `seq`."""
        self.goals: dict[int, tuple[Clue, Goal]] = {}
        self._meld_notes = {seat: note for seat, (_, note) in replay.goals.items()}
        for entry, note in replay.seen:
            if type(entry) is PendingEvent:
                self.notes.append(note)
            elif entry == PhaseStart(MELD):
                self._add_goals(replay, len(self.notes))
        view = view_after(replay, self.seen)
        view = replace(view, facts=_facts(replay, view), allies=())
        places = hidden_places(self.deal, replay.start.seat)
        self.knowledge = Knowledge(view, [clue for clue, _ in self.goals.values()])
        self.hidden = Counter(card for cards in places.values() for card in cards)
        sizes = {place: len(cards) for place, cards in places.items()}
        self.dealer = Redealer(self.hidden, sizes, self.knowledge)

    def cards_at(self, seq: int) -> Cards:
        events = [each for each in self.seen if type(each) is PendingEvent]
        return events[seq - 1].cards if seq <= len(events) else ()

    def note_of(self, clue: Clue) -> Note | None:
        if self.is_of_meld(clue):
            return self._meld_notes[clue.seat]
        return self.notes[min(clue.seq, len(self.notes) - 1)]

    def is_of_meld(self, clue: Clue) -> bool:
        return clue.seat in self.goals and self.goals[clue.seat][0] is clue

    def _add_goals(self, replay: Replay, seq: int) -> None:
        hooks, rules = self.deal.rules.hooks, self.deal.rules
        for seat, (goal, _) in replay.goals.items():
            # A seat that shows no meld may yet have some, if a rule bars it or hides it.
            may_hide = rules.has_hook("pinochle_hide_meld") and not goal.total
            assert replay.counted
            if not (may_hide or hooks.pinochle_bar_meld(replay.counted, seat)):
                self.goals[seat] = _clue(goal, seat, seq), goal


def _clue(goal: Goal, seat: int, seq: int) -> Clue:
    def allows(hand: Cards) -> bool:
        return not goal.is_whole or sum([x.value for x in goal.melds_in(hand)]) <= goal.total

    # By the table's count more cards never meld less, but by a house rule's they may.
    if goal.rules.has_hook("pinochle_count_meld", in_house_rule=True):
        return Clue(seat, seq, goal.cards, whole=allows)
    return Clue(seat, seq, goal.cards, allows)


def _without_made_up(replay: Replay) -> tuple[Seen, ...]:
    """The seat's log, as if no seat had melded and no cards were shown but those noted.

    Events are blanked and not dropped, so that each keeps its number.
    """
    made_up = {id(each.event) for each in replay.made_up}
    seen: list[Seen] = []
    phase = None
    for entry, _ in replay.seen:
        if type(entry) is PhaseStart:
            phase = entry.phase
        elif type(entry) is PendingEvent:
            is_meld = entry.type == "meld" and phase == MELD
            if is_meld or id(entry) in made_up:
                entry = PendingEvent("blank", "", entry.seat)
        seen.append(entry)
    if replay.counted:
        # They go within a phase, where the clues look for them, even if the deal is over.
        end = seen.index(PhaseStart(None)) if PhaseStart(None) in seen else len(seen)
        seen[end:end] = [PendingEvent("no_meld", "", seat) for seat in replay.counted.seats_in]
    return tuple(seen)


def _facts(replay: Replay, view: View) -> FrozenDict[str, object]:
    """A fact that names a seat may hang on the hidden cards, so it counts only if it is noted."""
    kinds = view.rules.all_facts
    kept = {name: value for name, value in view.facts.items() if kinds[name].kind != "seat"}
    return FrozenDict(kept | replay.facts)
