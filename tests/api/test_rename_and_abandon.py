"""What an app does when a player leaves: seats another, or calls the game off."""

import pickle

import pytest

from helpers import VARIANTS, finish_deal, play, rule, table
from pinochle_rules import Game, IllegalAction, NotationError, RecordError, Rules, View, bots

NAMES = ("Ann", "Bo", "Cy", "Di")


def in_second_deal(name="four_partnership"):
    rules = Rules.load(name)
    finish_deal(game := Game(rules, seed=1, names=NAMES[: rules.players]))
    game.apply(game.legal_actions()[0])
    return game


def copies(game):
    return Game.loads(game.dumps()), game.copy(), pickle.loads(pickle.dumps(game))


def test_a_new_name_is_in_every_view_event_and_copy_and_changes_nothing_else():
    game = in_second_deal()
    before, earlier = game.view(1), game.copy()
    game.rename(1, "Zoë")
    for each in (game, *copies(game)):
        assert each.names == each.view(1).names == ("Ann", "Zoë", "Cy", "Di")
        told = " ".join(event.text for event in each.events(1))
        assert ("Zoë is dealt" in told, "Bo " in told) == (True, False)
        assert (each.view(1).key(), each.history) == (before.key(), earlier.history)
    assert before.names == earlier.names == NAMES
    game.undo()
    assert game.names[1] == game.at(0).names[1] == "Zoë"


def test_a_move_that_the_earlier_player_sent_is_stale():
    game = in_second_deal()
    view = game.view(game.to_act)
    game.rename(view.seat, "Zoë")
    with pytest.raises(IllegalAction, match="moved on"):
        game.apply(view.legal_actions[0], seat=view.seat, revision=view.revision)
    with pytest.raises(IllegalAction, match="moved on"):
        game.rename(view.seat, "Eve", revision=view.revision)


@pytest.mark.parametrize(
    ("seat", "name"), [(4, "Zoë"), (-1, "Zoë"), (None, "Zoë"), (1, None), (1, 7), (1, "\ud800")]
)
def test_a_bad_seat_or_name_changes_nothing(seat, name):
    record = (game := in_second_deal()).dumps()
    with pytest.raises(NotationError):
        game.rename(seat, name)
    assert game.dumps() == record


@pytest.mark.parametrize("name", [*VARIANTS, "check_pinochle", "auction_units"])
def test_an_abandoned_game_is_over_with_no_winners_and_no_payment(name):
    earlier = (game := in_second_deal(name)).copy()
    game.abandon(revision=game.revision)
    sample = game.view(0).sample(1)
    for each in (game, *copies(game), sample, pickle.loads(pickle.dumps(sample))):
        assert (each.is_over, each.winners, each.end_reason) == (True, (), "abandoned")
        assert (each.to_act, each.phase, each.legal_actions()) == (None, None, ())
        assert (each.deal.number, each.sheet, each.ledgers) == (2, earlier.sheet, earlier.ledgers)
        assert (each.final_payments, each.revision) == ((), earlier.revision + 1)
    for view in (game.view(None), View.loads(game.view(0).dumps(), rules=game.rules)):
        assert (view.is_over, view.to_dict()["is_over"], view.winners) == (True, True, ())
        assert view.events[-1].text == "The game is abandoned."
        assert "nobody wins" in str(view)
    assert "nobody wins" in game._repr_html_()
    assert game.at(len(game.history)).view(0).key() == earlier.view(0).key()


@pytest.mark.parametrize(
    "change", [Game.abandon, lambda x: x.forfeit(0), lambda x: x.apply("pass")]
)
def test_a_game_that_is_over_stays_as_it_ended(change):
    (abandoned := in_second_deal()).abandon()
    for game in (abandoned, play(Game(table(game={"max_deals": 1}), seed=1))):
        record = game.dumps()
        with pytest.raises(IllegalAction, match="The game is over"):
            change(game)
        assert game.dumps() == record


def test_a_stale_call_is_refused_and_an_undo_takes_back_the_end_alone():
    earlier = (game := in_second_deal()).copy()
    with pytest.raises(IllegalAction, match="moved on"):
        game.abandon(revision=game.revision - 1)
    game.abandon()
    with pytest.raises(IllegalAction, match="The game is over"):
        game.undo(seat=earlier.history[-1].seat)
    game.undo()
    assert (game.history, game.legal_actions()) == (earlier.history, earlier.legal_actions())
    assert "abandoned" not in game.dumps()
    assert play(game).winners


def test_an_observer_hears_of_it_and_a_bot_has_no_move():
    heard = []
    game = Game(table(house=[rule("log", on_event=lambda event: heard.append(event.type))]))
    game.abandon()
    assert heard[-1] == "abandon"
    with pytest.raises(IllegalAction):
        bots.get("heuristic").choose(game.view(0))


def test_a_record_cannot_be_both_forfeited_and_abandoned():
    (game := in_second_deal()).forfeit(0)
    with pytest.raises(RecordError, match="The game is over"):
        Game.loads(game.dumps().replace("forfeit = 0", "forfeit = 0\nabandoned = true"))


def test_the_commands_tell_of_it_and_may_replace_its_record(run):
    (game := Game(table("two_player"), seed=1)).abandon()
    game.save("off.toml")
    assert "The game was abandoned, and nobody wins." in run("replay off.toml")
    assert "nobody wins" in run("play --resume off.toml")
    assert "Review of" in run("review off.toml --workers 1 --report page.html")
    run("demo two_player --bot random --save off.toml")
    assert Game.load("off.toml").winners
