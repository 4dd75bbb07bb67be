"""The laws for seats that sit out, secret facts and ledgers."""

from collections.abc import Iterator

from pinochle_rules import Game, Ledger, View
from pinochle_rules.testing.comparing import views_differ
from pinochle_rules.testing.secrecy import TrialDeal, in_sight
from pinochle_rules.testing.trial import Breach, Trial

_TWINS, _TWINS_IN_FOCUS = 12, 120


def idle_seats_stay_out(trial: Trial) -> None:
    """A seat that sits out never acts, holds and melds nothing, and sees what an onlooker does."""
    rules = trial.rules
    if len(rules.seats_in(0)) == rules.players:
        return
    for game, following in zip(trial.every(), [*trial.positions[1:], None], strict=False):
        deal, idle = game.deal, [x for x in range(rules.players) if x not in game.deal.seats_in]
        # Events stay in a view, so the last of a phase has them all.
        is_last = following is None or following.phase != game.phase
        for seat in idle:
            fault = None
            if game.to_act == seat:
                fault = "is to act. Pass the turn with deal.left_of, which goes past it"
            elif deal.hands[seat] or deal.meld[seat]:
                fault = "has cards or meld. Give them only to deal.seats_in"
            elif is_last and _cards_seen(game.view(seat)) != _cards_seen(game.view(None)):
                fault = "sees cards that an onlooker does not. Whisper only to deal.seats_in"
            if fault:
                raise Breach(f"Seat {seat} sits out deal {deal.number}, and {fault}.")


def _cards_seen(view: View) -> object:
    return [pile.cards for pile in view.piles], [event.cards for event in view.events]


def secret_facts_stay_secret(trial: Trial) -> None:
    """A seat that is not told a secret fact, such as who is the partner, cannot tell it.

    No seat may be shown an ally that the secret fact makes false.
    """
    if not trial.rules.all_facts:
        return
    kept = (place for place, game in enumerate(trial.positions) if _secrets(game))
    place = next(kept, None)
    if place is None or (number := trial.deal_numbers[place]) > len(trial.opening.deals):
        return
    if not trial.rules.has_hook("pinochle_redraw"):
        trial.place, trial.then = place, ()
        raise Breach("A sample would lack deal.secret_facts. Make them up in pinochle_redraw.")
    _allies_are_true(trial, place)
    deal = TrialDeal(trial, number, trial.random("secret facts"))
    for twins in _twins(trial, deal, place) if len(deal.cards) == len(trial.rules.deck) else ():
        seats: list[int | None] = [*range(trial.rules.players), None]
        for at, twin in twins:
            game, trial.place, trial.then = trial.positions[at], at, ()
            if at < place:
                continue
            seats = [seat for seat in seats if _given(game, seat) == _given(twin, seat)]
            if not seats or _secrets(game) == _secrets(twin):
                break
            for seat in seats:
                if words := views_differ(game.view(seat), twin.view(seat)):
                    who = "An onlooker" if seat is None else f"Seat {seat}"
                    raise Breach(
                        f"{who} can tell {_secrets(game)} from {_secrets(twin)}: {words}. Look at "
                        "pinochle_allies, pinochle_show and the seat of a whisper, which all hear. "
                        'If the seat should know, whisper to it, or announce a "reveal".'
                    )


def _allies_are_true(trial: Trial, place: int) -> None:
    """Teams that come from the public facts alone may take a secret for the lack of a fact."""
    trial.place, trial.then = place, ()
    game, rules = trial.positions[place], trial.rules
    deal = game.deal
    for team in rules.hooks.pinochle_teams(deal.dealer, deal.bidder, deal.all_facts) or ():
        seats = [seat for seat in deal.seats_in if rules.side_of(seat) in team.sides]
        for seat in seats:
            if false := [ally for ally in game.view(seat).allies if ally not in seats]:
                raise Breach(
                    f"Seat {seat} is told that seat {false[0]} is an ally, which is false with "
                    f"{_secrets(game)}. In pinochle_teams, return None until the teams are known."
                )


def _twins(trial: Trial, deal: TrialDeal, place: int) -> Iterator[Iterator[tuple[int, Game]]]:
    """The deal with other luck, with two cards swapped, and with another choice made in secret."""
    random, end = deal.random, deal.places[-1]
    named = {card for action in trial.actions[deal.places[0] : place] for card in action.cards}
    places = range(len(deal.cards))
    likely = [at for at in places if deal.cards[at] in named]
    for count in range(_TWINS_IN_FOCUS if trial.focused else _TWINS):
        if count % 4 == 3:
            yield deal.twins([*deal.cards], {}, end, seed=f"twin {count}")
        else:
            one = random.choice(likely if likely and count % 4 else places)
            yield deal.twins(*deal.swapped(one, random.choice(places)), end)
    if place > deal.places[0]:
        before = trial.positions[place - 1]
        for action in random.sample(legal := before.legal_actions(), min(len(legal), 3)):
            (twin := before.copy()).apply(action)
            if twin.view(None).events == trial.positions[place].view(None).events:
                yield iter([(place, twin)])


def _secrets(game: Game) -> dict[str, object]:
    deal = game.deal
    return {name: x for name, x in deal.secret_facts.items() if name not in deal.facts}


def _given(game: Game, seat: int | None) -> object:
    """What a seat has by right: its cards, its own actions, and all that is meant to tell it."""
    # What it overhears of a reveal that is whispered to another is not meant for it.
    whispered = {
        event.seq for event in game.all_events(since=game.view(None).events[0].seq) if event.private
    }
    told = [
        (x.type, x.cards, x.text)
        for x in game.view(seat).events
        if x.private or (x.type == "reveal" and x.seq not in whispered)
    ]
    return in_sight(game, seat), told, [action for by, action in game.deal.actions if by == seat]


def ledgers_balance(trial: Trial) -> None:
    """What one side or account gains in a ledger another loses, unless `is_zero_sum` is false."""
    first = trial.rules.ledgers
    for game in _to_the_end(trial) if first else ():
        for name, ledger in game.ledgers.items():
            start = (
                Ledger(trial.opening.scores, first[name].accounts)
                if ledger.is_score
                else first[name]
            )
            if ledger.is_zero_sum and (gain := _sum(ledger) - _sum(start)):
                raise Breach(
                    f"The ledger {name} is out by {gain}. Give each Payment a `by`, or if it may "
                    "come from nobody, make the ledger with is_zero_sum=False."
                )


def _to_the_end(trial: Trial) -> Iterator[Game]:
    yield from trial.every()
    yield trial.ended()


def _sum(ledger: Ledger) -> int:
    return sum(ledger.sides) + sum(ledger.accounts.values())
