"""The laws of `view.sample`."""

from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from pinochle_rules import Action, Card, Deal, Game, PluginError, RecordError, View
from pinochle_rules.core.hookspecs import ACTING
from pinochle_rules.testing.comparing import all_cards, games_differ, views_differ
from pinochle_rules.testing.player import any_kind
from pinochle_rules.testing.trial import Breach, Trial
from pinochle_rules.variants.common import trump_before

_SEEDS_IN_FOCUS = 12
_SHOWINGS = ("reveal", "receive", "pick_up")


def samples_look_the_same(trial: Trial) -> None:
    """A sample gives its seat the view that it was made from, and can be played on.

    A view that has travelled as JSON must give the same sample. If a view cannot be sampled because
    a plugin does not redraw its secret state, the report says so, and no law is broken.
    """
    random = trial.random("samples")
    for view, seed, sample in _samples(trial):
        if words := views_differ(view, sample.view(view.seat)):
            raise Breach(f"A sample was made for {_who(view)}, and {words}.")
        if seed == 0:
            _check_after_travel(trial, view, sample)
        for _ in range(4):
            if not sample.is_over:
                sample.apply(any_kind(random, sample.legal_actions()))


def _check_after_travel(trial: Trial, view: View, sample: Game) -> None:
    """State that JSON cannot hold breaks no law either, as the view serves in its own process."""
    try:
        again = View.loads(view.dumps(), rules=view.rules).sample(0)
    except (PluginError, RecordError) as error:
        trial.unsampled = f"After view.dumps() and View.loads: {error}"
        return
    if (again.deal.hands, again.deal.piles) != (sample.deal.hands, sample.deal.piles):
        raise Breach(
            f"A view of {_who(view)} gave another sample after view.dumps() and View.loads. "
            "In pinochle_redraw and pinochle_clues, use only the view and deal.shuffled."
        )


def samples_depend_on_the_view(trial: Trial) -> None:
    """Two games that look the same from a seat give it the same sample for a seed."""
    for view, seed, sample in _samples(trial):
        # A sample is such a game.
        if words := games_differ(sample, sample.view(view.seat).sample(seed)):
            raise Breach(
                f"Equal views of {_who(view)} were sampled with one seed, and {words}. "
                "In pinochle_redraw and pinochle_clues, use only the view and deal.shuffled."
            )


def samples_fit_the_play(trial: Trial) -> None:
    """A sample agrees with the cards that its seat saw, the meld, and how each player followed."""
    for view, _, sample in _samples(trial):
        dealt = sample.deal
        if sorted(all_cards(dealt)) != sorted(trial.rules.deck.cards):
            raise Breach(f"A sample for {_who(view)} has other cards than the deck.")
        for seat, hand in enumerate(dealt.hands):
            found = seat != view.seat and _contradiction(trial, view, seat, [*hand])
            if found and all(_is_plain(trial, at) for at in range(found[0], trial.place + 1)):
                raise Breach(
                    f"A sample for {_who(view)} gives seat {seat} {' '.join(hand)}, but "
                    f"{found[1]}. Drop no clue that is true, and in pinochle_redraw move no card "
                    "that the seat could place."
                )


def _samples(trial: Trial) -> Iterator[tuple[View, int, Game]]:
    """Secret state that nothing redraws breaks no law. The report tells of it."""
    for view in trial.views_to_sample():
        for seed in range(_SEEDS_IN_FOCUS if trial.focused else 1):
            try:
                sample = view.sample(seed)
            except PluginError as error:
                if error.code == "no_sample":
                    raise Breach(f"For {_who(view)}: {error}") from None
                if error.code != "secret_state":
                    raise
                trial.unsampled = str(error)
                break
            yield view, seed, sample


def _contradiction(trial: Trial, view: View, seat: int, hand: list[Card]) -> tuple[int, str] | None:
    """Go back through the deal for as long as the seat's hand changed only by its plays."""
    for place in range(trial.place, 0, -1):
        if trial.deal_numbers[place - 1] != view.deal_number:
            break
        before, after = trial.positions[place - 1].deal, trial.positions[place].deal
        if words := _unlike_what_was_shown(trial, place, view, seat, hand):
            return place, words
        action = trial.actions[place - 1]
        played = action.cards if before.to_act == seat and action.verb == "play" else ()
        # Any other action may have moved cards unseen, even if the hand is the same after it.
        is_unchanged = sorted(after.hands[seat] + played) == sorted(before.hands[seat])
        if action.verb != "play" or not is_unchanged:
            break
        hand += played
        if played and not _is_offered(before, action, hand):
            return place, f'with those it could not have made its "{action}"'
    return None


def _is_plain(trial: Trial, place: int) -> bool:
    """Whether no plugin acted on the way to `place`, as one may have moved cards unseen."""
    before, after = trial.positions[place - 1 : place + 1]
    phases = [*dropwhile(lambda each: each.name != before.phase, trial.rules.phases)]
    passed = phases[: len([*takewhile(lambda each: each.name != after.phase, phases)]) + 1]
    if not all(each.__module__.startswith("pinochle_rules.") for each in passed):
        return False
    calls = before.trace(trial.actions[place - 1]).calls
    return not any(x.value for call in calls if call.hook in ACTING for x in call.answers)


def _is_offered(deal: Deal, action: Action, hand: list[Card]) -> bool:
    hands = [*deal.hands]
    hands[deal.to_act] = deal.rules.deck.sort(hand)
    deal.hands = tuple(hands)
    return action in deal.offered()


def _unlike_what_was_shown(
    trial: Trial, place: int, view: View, seat: int, hand: list[Card]
) -> str | None:
    """Hold a hand to what the action before `place` showed of it."""
    rules, deal = trial.rules, trial.positions[place].deal
    if trial.positions[place - 1].phase == deal.phase and trial.actions[place - 1].verb == "play":
        return None
    first, last = (trial.positions[at].view(view.seat) for at in (place - 1, place))
    events = last.events[len(first.events) :]
    is_barred = any((event.type, event.seat) == ("no_meld", seat) for event in events)
    for event in events:
        if event.type == event.phase == "meld" and not is_barred:
            meld, true = (
                rules.count_meld(x, trump_before(last, event.seq)).total
                for x in (hand, deal.hands[seat])
            )
            if meld != true == sum(each.value for each in deal.meld[seat]):
                return f"with the cards that it has played those meld {meld}, not {true}"
        is_shown = event.type in _SHOWINGS and event.seat == seat
        if is_shown and not Counter(event.cards) <= Counter(hand):
            return f'the event "{event.text}" showed otherwise'
    return None


def _who(view: View) -> str:
    return "an onlooker" if view.seat is None else f"seat {view.seat}"
