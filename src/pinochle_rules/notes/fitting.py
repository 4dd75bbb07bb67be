"""Searches for a real deal that fits some notes, or else for the first note that none fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.errors import PluginError
from pinochle_rules.notes.disproof import disproof, has_plain_clues
from pinochle_rules.notes.entries import About, Acted, Entry, Misfit
from pinochle_rules.notes.guessing import guess_from
from pinochle_rules.notes.knowing import Known
from pinochle_rules.notes.replay import Guess, Replay
from pinochle_rules.notes.start import Start
from pinochle_rules.notes.turns import other_copies

_WORK = 4000
"""About how many actions a search may replay. It is not a time, so that results repeat."""
_WORK_OF_OPENING, _WORK_OF_GUESS, _WORK_OF_FAILED_GUESS = 8, 30, 700
_ROUNDS, _GUESSES = 3, 60
_READINGS = 12
"""How many ways of putting in stars are tried for a note that does not fit."""
_STAR = 'If a card was played or melded from the table, give it a star, as in "KS*".'
_NOT_FOUND = Misfit(
    "no_deal_found",
    "A search found no deal that fits the notes this far, though there may be a rare one. Check "
    "this note. If meld is noted by its total or names, give its cards or leave it out.",
)


class Failure(NamedTuple):
    misfit: Misfit
    at: int
    """The entry that is to blame, or the last that can be. Past the last, it is their end."""
    is_first: bool
    """Whether a real deal fits all the entries before that one."""


def fit(start: Start, entries: Sequence[Entry], seed: str, *, whole: bool) -> Replay:
    """A real deal that fits. Unless the notes are `whole`, they need not end at the seat's turn."""
    while not isinstance(found := search(start, entries, seed, whole=whole), Replay):
        misfit, at, _ = _first_failure(start, entries, seed, found)
        if at == len(entries):
            raise misfit.error(None)
        others = _other_readings(start, entries, at, seed) if _is_of_cards(misfit) else ()
        readings = [*islice(others, _READINGS)]
        for reading in readings:
            if isinstance(search(start, reading[: at + 1], seed, whole=False), Replay):
                entries = reading
                break
        else:
            if readings:
                misfit = Misfit(misfit.code, f"{misfit.cause} {_STAR}")
            raise misfit.error(entries[at].note)
    return found


def _is_of_cards(misfit: Misfit) -> bool:
    return misfit.about == About.NOTE and misfit.code in ("impossible_note", "no_deal_found")


def _other_readings(
    start: Start, entries: Sequence[Entry], at: int, seed: str
) -> Iterator[Sequence[Entry]]:
    """The entries with stars put in, up to `at`, where a card on the table may have been meant.

    First come the notes with a card of the one that fails, singly and then together.
    """
    last = entries[at]
    blamed = {*(last.action.cards if isinstance(last, Acted) else getattr(last, "cards", ()))}
    likely, unlikely = [entries], []
    for each in likely:  # It grows as it goes.
        for cards, reading in _with_one_more_star(start, each, at, seed):
            if blamed.isdisjoint(cards):
                unlikely.append(reading)
            elif reading not in likely:
                likely.append(reading)
                yield reading
    yield from unlikely


def _with_one_more_star(
    start: Start, entries: Sequence[Entry], at: int, seed: str
) -> Iterator[tuple[Cards, Sequence[Entry]]]:
    """Each way to star one entry, with that entry's cards. The latest comes first."""
    taken = Replay(start, entries[: at + 1], Guess(), seed, whole=False).taken
    for place, deal, action in reversed(taken):
        entry = entries[place]
        if isinstance(entry, Acted) and not any(entry.action.stars):
            for other in other_copies(deal, start.seat, action):
                if any(other.stars):  # So no entry is read anew twice, and `fit` comes to an end.
                    starred = replace(entry, action=other)
                    yield other.cards, [*entries[:place], starred, *entries[place + 1 :]]


def _first_failure(start: Start, entries: Sequence[Entry], seed: str, failure: Failure) -> Failure:
    """Whatever fits some notes fits fewer, so the first that fails is found by halving."""
    fitting, count = 0, failure.at  # The last is the likeliest, so it is tried first.
    while not failure.is_first and fitting < failure.at:
        found = search(start, entries[:count], seed, whole=False)
        if isinstance(found, Replay):
            fitting = count
        else:
            failure = found
        count = (fitting + failure.at + 1) // 2
    return failure


def search(start: Start, entries: Sequence[Entry], seed: str, *, whole: bool) -> Replay | Failure:
    return _Search(start, entries, whole).run(seed)


class _Search:
    """Each try replays a random deal, learns from it what the seat saw, and guesses anew."""

    def __init__(self, start: Start, entries: Sequence[Entry], whole: bool) -> None:
        self._start, self._entries, self._whole = start, entries, whole
        self._failures: list[Failure] = []
        self._work = 0

    def run(self, seed: str) -> Replay | Failure:
        while self._work < _WORK:
            replay, failure = self._try(f"{seed}/{self._work}")
            if failure is None:
                return replay
            if failure.misfit.is_sure and not replay.is_by_chance:
                return failure
            self._failures.append(failure)
        return self._verdict()

    def _try(self, seed: str) -> tuple[Replay, Failure | None]:
        replay = self._replay(Guess(), seed)
        for round_ in range(_ROUNDS):
            if replay.is_real or self._is_nothing_new(replay):
                break
            better = self._improved(replay, f"{seed}/{round_}")
            if isinstance(better, Misfit):
                return replay, Failure(better, replay.at - 1, is_first=False)
            replay = better
        if replay.misfit:
            return replay, Failure(replay.misfit, replay.at, replay.is_real)
        return replay, None if replay.is_real else Failure(_NOT_FOUND, replay.at - 1, False)

    def _replay(self, guess: Guess, seed: str) -> Replay:
        replay = Replay(self._start, self._entries, guess, seed, whole=self._whole)
        self._work += _WORK_OF_OPENING + replay.actions
        return replay

    def _is_nothing_new(self, replay: Replay) -> bool:
        """Whether a real deal has already been stopped at the same place, for the same cause."""
        return replay.misfit is not None and any(
            each.is_first and (each.at, each.misfit.cause) == (replay.at, replay.misfit.cause)
            for each in self._failures
        )

    def _improved(self, replay: Replay, seed: str) -> Replay | Misfit:
        """The replay of a guess that is made from the clues of this one."""
        self._work += _WORK_OF_GUESS + 2 * replay.actions
        try:
            known = Known(replay)
        except PluginError:
            if not replay.facts:
                raise
            return _NOT_FOUND  # A noted fact is one that the rule never gives.
        if misfit := disproof(known, self._entries[replay.at - 1].note):
            return misfit
        # No clue says that a deal went on, so a guess may end it early, as with too little meld.
        for number in range(_GUESSES):
            key = f"{seed}/{number}"
            guess = guess_from(known, key, is_strict=has_plain_clues(self._start.rules))
            if guess is None:
                self._work += _WORK_OF_FAILED_GUESS
                break
            better = self._replay(guess, key)
            if better.at >= replay.at or not _may_go_on(better):
                return better
        return _NOT_FOUND

    def _verdict(self) -> Failure:
        """The tries that got furthest decide. The cause is sure only if they all agree on it."""
        furthest = max(each.at for each in self._failures)
        failures = [each for each in self._failures if each.at == furthest]
        is_first = any(each.is_first for each in failures)
        most = max(each.misfit.about for each in failures)
        misfits = [each.misfit for each in failures if each.misfit.about == most]
        misfit = misfits[0]
        if any(each.cause != misfit.cause for each in misfits):
            told = next(each for each in misfits if each is not _NOT_FOUND)
            cause = "A search found no deal that fits, though there may be a rare one. In one: "
            misfit = Misfit("no_deal_found", cause + told.cause)
        return Failure(misfit, furthest, is_first)


def _may_go_on(replay: Replay) -> bool:
    """Whether it stopped where other hidden cards might have let it go on."""
    misfit = replay.misfit
    return misfit is not None and (misfit.code == "no_deal_found" or replay.is_by_chance)
