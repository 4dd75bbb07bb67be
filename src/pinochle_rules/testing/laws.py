"""The laws that every table keeps. Each looks at one trial, and raises `Breach` if it is broken."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import get_type_hints

import msgspec

from pinochle_rules import Action, Choice, Event, Game, IllegalAction, NotationError, Rules, View
from pinochle_rules.testing.comparing import all_cards, games_differ
from pinochle_rules.testing.player import any_kind, by_kind, is_usual, kind, longest_deal
from pinochle_rules.testing.repeating import (
    KEEP_IT_IN_THE_DEAL,
    one_seed_gives_one_game,
    plugins_keep_no_state,
)
from pinochle_rules.testing.samples import (
    samples_depend_on_the_view,
    samples_fit_the_play,
    samples_look_the_same,
)
from pinochle_rules.testing.secrecy import hidden_cards_stay_hidden
from pinochle_rules.testing.shapes import (
    idle_seats_stay_out,
    ledgers_balance,
    secret_facts_stay_secret,
)
from pinochle_rules.testing.sheets import the_score_sheet_agrees
from pinochle_rules.testing.trial import Breach, Trial
from pinochle_rules.words import series

_MOST_IN_FOCUS = 100
_MOST_IN_A_ROW = 200


def cards_are_conserved(trial: Trial) -> None:
    """Each card of the deck is in one hand, pile or trick."""
    deck = sorted(trial.rules.deck.cards)
    for game in trial.every():
        if (cards := sorted(all_cards(game.deal))) != deck:
            lost, extra = Counter(deck) - Counter(cards), Counter(cards) - Counter(deck)
            faults = [
                f"{verb} {series(some.elements())}"
                for verb, some in (("lost", lost), ("gained", extra))
                if some
            ]
            raise Breach(
                f"The deal has {series(faults)}. Move cards with deal.move, and put any that are "
                "out of play in a Pile."
            )


def actions_are_declared(trial: Trial) -> None:
    """Each legal action is in `rules.all_actions`, and is listed once."""
    declared, _ = _declared(trial.rules.all_actions)
    for game in trial.every():
        legal = game.legal_actions()
        if not declared.issuperset(legal):
            action = next(each for each in legal if each not in declared)
            raise Breach(
                f'"{action}" is legal, and is not in rules.all_actions. Return it from '
                "pinochle_all_actions, or from the all_actions of its phase."
            )
        if len(set(legal)) < len(legal):
            raise Breach(f"An action is listed twice in {series(legal)}.")


def nothing_raises(trial: Trial) -> None:
    """Each legal action can be taken, and each view can be made."""
    if trial.number == 0:
        trial.place, trial.then = 0, ()
        _ = trial.rules.describe(), trial.rules.all_actions, trial.rules.all_declarations
        _ = trial.rules.all_facts, trial.rules.all_outcomes, trial.rules.warnings
    random, tried = trial.random("actions"), Counter[str]()
    for game in trial.every():
        game.view(game.to_act)
        # A house rule's own verb is tried each time at first, and then less and less often.
        for name, some in by_kind(x for x in game.legal_actions() if not is_usual(x)).items():
            tried[name] += 1
            if random.random() * tried[name] < 3:
                trial.try_out(random.choice(some))
    if trial.rules.ledgers:
        trial.ended()
    for game in trial.some(one_in=20):
        for seat in (None, *range(trial.rules.players)):
            view = game.view(seat)
            if seat == game.to_act:
                view.to_dict()
        legal = game.legal_actions()
        for action in random.sample(legal, min(len(legal), _MOST_IN_FOCUS if trial.focused else 8)):
            trial.try_out(action)


def someone_can_act(trial: Trial) -> None:
    """Until the game is over, the seat to act has a legal action."""
    # The engine refuses to go to such a position, so this looks down lines that were not played.
    random = trial.random("dead ends")
    for game in trial.some(one_in=40):
        twin = game.copy()
        while not twin.is_over and len(trial.then) < 4:
            trial.then += (any_kind(random, twin.legal_actions()),)
            twin.apply(trial.then[-1])


def games_end(trial: Trial) -> None:
    """Each deal comes to an end, and each hook returns.

    Each deal must end under random play, no seat may be able to repeat one action for ever, and
    each hook must return within 5 seconds.
    """
    _play_on(trial)
    tried = set()
    for game in trial.every():
        for name, some in by_kind(game.legal_actions()).items():
            if (key := (len(game.sheet), game.phase, name)) not in tried:
                tried.add(key)
                _insist(trial, game.copy(), some[0])


def _insist(trial: Trial, game: Game, action: Action) -> None:
    """Chance gets past an action that can be repeated for ever. A stubborn player does not."""
    turn = (game.to_act, len(game.sheet))
    for count in range(1, _MOST_IN_A_ROW + 1):
        trial.then = (action,) * count
        game.apply(action)
        if (game.to_act, len(game.sheet)) != turn or action not in game.legal_actions():
            return
    trial.then = ()
    raise Breach(
        f'Seat {game.to_act} can hold up the game: it has said "{action}" {_MOST_IN_A_ROW} times '
        f'running in the phase "{game.phase}". Once that is taken, stop offering it, pass the '
        "turn with deal.to_act, or call deal.end_phase()."
    )


def _play_on(trial: Trial) -> None:
    game, random = trial.positions[-1].copy(), trial.random("end")
    taken: list[Action] = []
    trial.place, trial.then, done = len(trial.actions), (), len(game.sheet)
    if not (trial.focused or game.deal.actions):
        return
    while not game.is_over and len(game.sheet) == done:
        if len(taken) == longest_deal(trial.rules):
            trial.then = ()  # Those actions would only lengthen the record.
            again = series(dict.fromkeys(f'"{kind(each)}"' for each in taken[-100:]))
            raise Breach(
                f'Deal {done + 1} is still in the phase "{game.phase}" after {len(taken):,} more '
                f"actions, with {again} again and again. A phase must come to deal.end_phase(), "
                "and pinochle_perform must return True only for what it has carried out."
            )
        taken.append(any_kind(random, game.legal_actions()))
        trial.then = tuple(taken)
        game.apply(taken[-1])


def refusals_give_a_reason(trial: Trial) -> None:
    """Any other action is refused with a rule or a plugin named, and changes nothing."""
    random, (_, kinds) = trial.random("refusals"), _declared(trial.rules.all_actions)
    most = _MOST_IN_FOCUS if trial.focused else 3
    for position in trial.some(one_in=30):
        game, legal = position.copy(), position.legal_actions()
        for some in kinds:
            for action in random.sample(some, min(len(some), most)):
                if action not in legal and (fault := _fault_in_refusal(game, action)):
                    raise Breach(f'"{action}" is not legal, and {fault}')
        if game.revision != position.revision or games_differ(game, position):
            raise Breach("An action that was refused has changed the game.")


def copies_and_undo_agree(trial: Trial) -> None:
    """A copy plays on as the game did whatever other copies do, and undo brings it back."""
    random = trial.random("copies")
    for position in trial.some(one_in=60):
        if not (place := trial.place):
            continue
        start = max(place - 3, 0)
        other, game = trial.positions[start].copy(), trial.positions[start].copy()
        other.apply(any_kind(random, other.legal_actions()))
        for action in trial.actions[start:place]:
            if action not in game.legal_actions():
                words = f'A copy was played as the game was, and "{action}" is not legal in it.'
                raise Breach(f"{words} {KEEP_IT_IN_THE_DEAL}")
            game.apply(action)
        _same("A copy was played as the game was", position, game)
        game.undo()
        _same("An action was undone", trial.positions[place - 1], game)


def records_replay(trial: Trial) -> None:
    """The rules read back equal, and a saved game loads as it was."""
    rules = trial.rules
    if trial.number % 8:
        return
    trial.place, trial.then = 0, ()
    again = Rules.from_toml(rules.to_toml(), plugins=rules.all_plugins)
    for key, value in rules.options.items():
        if again.options.get(key) != value:
            raise Breach(
                f"{key} is written as {value!r}, and reads back as {again.options.get(key)!r}. "
                "Options must keep the values that they are given."
            )
    last = len(trial.actions)
    trial.place = last if trial.focused else trial.random("records").randint(last // 2, last)
    game = trial.positions[trial.place]
    loaded = Game.loads(game.dumps(), plugins=rules.all_plugins)
    _same("A game was saved and loaded", game, loaded)


def views_fit_the_schema(trial: Trial) -> None:
    """Each view's JSON fits the published schema."""
    last, random = trial.positions[-1], trial.random("schema")
    # A deal's last view has all of its events.
    for game, following in zip(trial.every(), [*trial.positions[1:], None], strict=False):
        is_last = following is None or len(following.sheet) > len(game.sheet)
        if game is last if trial.focused else random.random() < (0.5 if is_last else 0.002):
            seats = [None, *range(trial.rules.players)]
            for seat in seats if trial.focused else [random.choice(seats)]:
                try:
                    table = game.view(seat).to_dict()
                    msgspec.convert(table, _view_as_json(), dec_hook=lambda kind, x: kind(x))
                except msgspec.ValidationError as error:
                    raise Breach(
                        f"In the JSON of a view: {str(error).replace('`$.', '`')}. Give events and "
                        "the deal's fields the documented types. Anything else belongs in "
                        "pinochle_show."
                    ) from None


@cache
def _view_as_json() -> type:
    """The types that the schema is generated from."""
    types = get_type_hints(View) | {"events": list[Event], "choices": list[Choice]}
    fields = View.json_schema()["$defs"]["View"]["properties"]
    return msgspec.defstruct("View", [(name, types[name]) for name in fields if name in types])


def _same(what: str, one: Game, other: Game) -> None:
    if words := games_differ(one, other):
        raise Breach(f"{what}, and {words}. {KEEP_IT_IN_THE_DEAL}")


@lru_cache(maxsize=1)
def _declared(actions: tuple[Action, ...]) -> tuple[frozenset[Action], list[list[Action]]]:
    return frozenset(actions), list(by_kind(actions).values())


def _fault_in_refusal(game: Game, action: Action) -> str | None:
    try:
        game.apply(action)
    except NotationError:
        return None  # A plugin may declare an action for a card that this deck lacks.
    except IllegalAction as error:
        if error.code == "not_allowed" and not error.plugin:
            return "nothing says why. Give its phase a why_not."
        return None if game.why_not(action) == str(error) else "why_not gives another reason."
    return "it was taken all the same."


# Causes come before their symptoms: a lost card, for one, leaves a seat with nothing to play.
CHECKS: dict[str, Callable[[Trial], None]] = {
    law.__name__: law
    for law in (
        plugins_keep_no_state,
        one_seed_gives_one_game,
        cards_are_conserved,
        idle_seats_stay_out,
        actions_are_declared,
        nothing_raises,
        someone_can_act,
        games_end,
        refusals_give_a_reason,
        secret_facts_stay_secret,
        hidden_cards_stay_hidden,
        ledgers_balance,
        the_score_sheet_agrees,
        copies_and_undo_agree,
        records_replay,
        views_fit_the_schema,
        samples_look_the_same,
        samples_depend_on_the_view,
        samples_fit_the_play,
    )
}
