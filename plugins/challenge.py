"""After the meld, the defenders give up or make the bidder play, which may double the stake.

Each defender in turn may `challenge` or `give_up`. The first challenge starts the play. If all give
up, the bid is made with no play: the bidder's side scores its meld or the bid, whichever is more,
and the other sides score their meld.

Where the bidder may concede at the first lead, that choice comes before the defenders are asked,
and not afterwards. A Durch is played with no challenge.

On a score sheet: if the defenders gave up, give `outcome="made"` and `meld`. If a defender
challenged where `give_up = false`, give `declared=["challenge"]`.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import (
    Action,
    Deal,
    Line,
    Phase,
    Phases,
    Refusal,
    Rules,
    Sentence,
    Tally,
    hookimpl,
    only,
)
from pinochle_rules.variants.common import bidder_of

fits = ("auction",)
part = "play"
keywords = ("lay down", "kontra", "surrender")
_PLAY_ON, _CONCEDE, _CHALLENGE, _GIVE_UP = map(Action, ("pass", "concede", "challenge", "give_up"))


@dataclass(frozen=True)
class Options:
    give_up: bool = True
    """Whether the bid is made with no play if nobody challenges. If not, the deal is played.

    With `false`, each defender may `challenge` or `pass`, and a challenge only multiplies the score
    by `times`.
    """
    times: Annotated[int, Meta(ge=1)] = 1
    """How many times its score the bidder's side wins or loses in play after a challenge."""


@dataclass(frozen=True)
class _Challenging(Phase):
    name = "challenge"
    verbs = ("challenge", "give_up", "pass")

    give_up: bool

    def all_actions(self, rules: Rules) -> Sequence[Action]:
        return (_CHALLENGE, _GIVE_UP, _PLAY_ON) if self.give_up else (_CHALLENGE, _PLAY_ON)

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)
        if deal.declared:  # A contract such as a Durch is always played.
            deal.end_phase()
        elif _CONCEDE not in deal.rules.all_actions:
            self._ask_next(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        if deal.to_act == deal.bidder:  # The rule that has `concede` carries it out.
            return (_PLAY_ON, _CONCEDE)
        return (_CHALLENGE, _GIVE_UP) if self.give_up else (_PLAY_ON, _CHALLENGE)

    def why_not(self, deal: Deal, action: Action) -> Refusal:
        text = "it is not one of your choices. {prompt}"
        return Refusal("forbidden", Sentence("not_a_choice", text, prompt=self.prompt(deal)))

    def apply(self, deal: Deal, action: Action) -> None:
        if action == _CHALLENGE:
            if not self.give_up:
                deal.declared += ("challenge",)
            deal.announce("challenge", Sentence("challenge", "{seat} challenges."), deal.to_act)
            deal.end_phase()
            return
        if action == _GIVE_UP:
            deal.announce("give_up", Sentence("give_up", "{seat} gives up."), deal.to_act)
        else:
            deal.announce("play_on", Sentence("play_on", "{seat} plays on."), deal.to_act)
        self._ask_next(deal)

    def prompt(self, deal: Deal) -> str:
        if deal.to_act == deal.bidder:
            return Sentence("ask_play_on", "Play on, or concede.")
        if self.give_up:
            return Sentence("ask_give_up", "Challenge the bidder to play, or give up.")
        return Sentence("ask_challenge", "Play on, or challenge.")

    def label(self, action: Action) -> str:
        return "play on" if action == _PLAY_ON else super().label(action)

    def _ask_next(self, deal: Deal) -> None:
        bidder, seat = bidder_of(deal), deal.left_of(deal.to_act)
        # Only as far as everyone knows, so a secret partner is asked too.
        teams = deal.rules.hooks.pinochle_teams(deal.dealer, bidder, deal.facts) or ()
        own = deal.rules.side_of(bidder)
        with_bidder = next((team.sides for team in teams if own in team.sides), (own,))
        while seat != bidder and deal.rules.side_of(seat) in with_bidder:
            seat = deal.left_of(seat)
        deal.to_act = seat
        if seat == bidder:
            deal.end("made") if self.give_up else deal.end_phase()


@hookimpl
def pinochle_describe(options: Options) -> str:
    choice = (
        "or `give_up`. If all give up, the bid is made with no play: the bidder's side scores its "
        "meld or the bid, whichever is more, and the others their meld"
        if options.give_up
        else "or play on"
    )
    text = (
        "After the meld, and the bidder's last chance to concede, each defender in turn may "
        f"`challenge` {choice}."
    )
    if (times := options.times) > 1:
        text += f" After a challenge the bidder's side wins or loses {times} times its score."
    return text


@hookimpl(wrapper=True)
def pinochle_phases(options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.insert_before("tricks", _Challenging(options.give_up))


@hookimpl
def pinochle_warnings(options: Options) -> dict[str, str] | None:
    words = "is 1, so a challenge changes nothing. Raise it, or set give_up to true."
    return {"plugins.challenge.times": words} if options == Options(give_up=False) else None


@hookimpl
def pinochle_all_declarations(options: Options) -> list[str]:
    return [] if options.give_up else ["challenge"]


@hookimpl
def pinochle_all_outcomes(options: Options) -> list[str]:
    return ["made"] if options.give_up else []


@hookimpl
@only(first_lead=True, verb="concede")
def pinochle_forbid() -> str:
    return Sentence("challenge_is_past", "the time for that was before the defenders were asked")


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    is_unplayed = "challenge" in tally.declared and tally.outcome != "played"
    reason = Sentence("challenge_is_played", "after a challenge, the deal is played out")
    return reason if is_unplayed else None


@hookimpl
def pinochle_base_score(tally: Tally, side: int, meld: int) -> list[Line] | None:
    is_given_up = tally.outcome == "made" and not tally.declared and side == tally.bidding_side
    if is_given_up and meld < (bid := tally.bid or 0):
        return [Line(Sentence("defenders_gave_up", "the bid, as the defenders gave up"), bid)]
    return None


@hookimpl
def pinochle_multiplier(tally: Tally, side: int, options: Options) -> tuple[str, int] | None:
    # Where the defenders may give up, only a challenge leads to play.
    is_challenged = tally.outcome == "played" and (options.give_up or "challenge" in tally.declared)
    if is_challenged and side == tally.bidding_side and options.times > 1:
        return Sentence("challenged", "challenged"), options.times
    return None
