"""Says what a seat saw and its notes leave out, and so has been made up in each fitting deal."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pinochle_rules.core.log import PendingEvent
from pinochle_rules.core.text.phrases import series
from pinochle_rules.notes.replay import Replay


def gaps_in(replays: Sequence[Replay]) -> list[str]:
    named = [*_of_cards(replays), *_of_facts(replays)]
    return [*dict.fromkeys([*(named or _of_the_rest(replays)), *_of_meld(replays)])]


def _of_meld(replays: Sequence[Replay]) -> Iterator[str]:
    first = replays[0]
    if not (deal := first.counted):
        return
    others = [
        seat
        for seat in deal.seats_in
        if seat != first.start.seat and not deal.rules.hooks.pinochle_bar_meld(deal, seat)
    ]
    if left_out := [seat for seat in others if seat not in first.goals]:
        example = f'"{left_out[0]}: meld KS QS" or "{left_out[0]}: meld {4 * deal.rules.scale}"'
        yield f"The meld of {_seats(left_out)} was not given. Note it like {example}."
    vague = [
        seat
        for seat in others
        if seat in first.goals and len({x.counted.meld[seat] for x in replays if x.counted}) > 1
    ]
    if vague:
        yield f"The cards in the meld of {_seats(vague)} were not all given."


def _of_cards(replays: Sequence[Replay]) -> Iterator[str]:
    for replay in replays:
        for showing in replay.made_up:
            word = replay.start.rules.words.name(showing.word)
            what = "that were shown" if showing.word == "shown" else f"of the {word}"
            yield f'The cards {what} were not given. Note them like "{word} CARDS".'


def _of_facts(replays: Sequence[Replay]) -> Iterator[str]:
    for name, fact in replays[0].start.rules.all_facts.items():
        values = {str(x.deal.facts.get(name)) for x in replays if x.deal}
        if len(values) > 1:
            mend = f' Note it like "{name} 2".' if fact.kind == "seat" else ""
            yield f"The {fact.label.lower()} was not given.{mend}"


def _of_the_rest(replays: Sequence[Replay]) -> Iterator[str]:
    """Anything else in which the deals differ as the seat saw them, such as who held a dix."""
    told = [[*_told(each)] for each in replays]
    for other in told[1:]:
        if differing := [x for x in (*told[0], *other) if x not in other or x not in told[0]]:
            number = min(number for number, _ in differing)
            when = f"after note {number}" if number else "at the start"
            yield (
                f"The notes leave open what the table saw {when}. If that is who acted, start "
                'the note of the action with its seat, as in "2: pass".'
            )
            return


def _told(replay: Replay) -> Iterator[tuple[int, PendingEvent]]:
    for event, note in replay.seen:
        if type(event) is PendingEvent and event.type not in ("meld", "no_meld"):
            yield note.number if note else 0, replace(event, cards=tuple(sorted(event.cards)))


def _seats(seats: Sequence[int]) -> str:
    return f"{'seats' if seats[1:] else 'seat'} {series(seats)}"
