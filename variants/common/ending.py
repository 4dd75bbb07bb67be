"""The end of the game."""

from dataclasses import dataclass
from operator import sub
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Goal, Rules, Standing, Verdict, hookimpl
from pinochle_rules.variants.common.describing import but_see


def sides_out_by_bidding(standing: Standing) -> tuple[int, ...]:
    """The sides that made their bid in the latest deal and have reached the target.

    That is one side or none, unless several sides played the bid as a team. Then it is those of
    them with the highest total.
    """
    row, scores = standing.rows[-1], standing.scores
    if not row.made or standing.target is None:
        return ()
    team = row.tally.team_of(row.tally.bidding_side)
    top = max([standing.target, *(scores[side] for side in team)])
    return tuple(side for side in team if scores[side] == top)


_TARGET_WORDS = {"x-keywords": ["play to", "game to", "points to win"]}


@dataclass(frozen=True, kw_only=True)
class Ending:
    """The `[game]` table with no auction. Once a side has the target, the highest total wins."""

    target: Annotated[int, Meta(ge=1, extra_json_schema=_TARGET_WORDS)] | Literal["none"] = 150
    """The score that the game is played to. With "none", the game is `max_deals` deals.

    Totals are checked after each deal. If the leaders are tied at or above the target, play goes
    on.
    """
    max_deals: Annotated[int, Meta(ge=1)] = 100
    """After this fixed number of deals, or hands, the game ends, whatever the score.

    The highest total then wins, and tied leaders share the game. A deal that is thrown in counts.
    """

    @hookimpl
    def pinochle_goal(self) -> Goal:
        return Goal(None if self.target == "none" else self.target, self.max_deals)

    @hookimpl
    def pinochle_target(self, standing: Standing) -> int | None:
        return standing.target

    @hookimpl
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        is_out = standing.target is not None and max(standing.scores) >= standing.target
        leaders = standing.leaders()
        return Verdict(leaders, "target") if is_out and len(leaders) == 1 else Verdict()

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        unless = but_see(rules, "verdict", "target")
        if self.target == "none":
            length = f"There is no target. The game ends after deal {self.max_deals}."
            winner = "The highest total wins, and tied leaders share it." + unless
            return {"The game": [length, winner]}
        return {
            "The game": [
                f"The game is to {self.target}, and scores are checked after each deal.",
                self._who_wins() + unless,
                f"After deal {self.max_deals} the game ends regardless, and tied leaders share it."
                + but_see(rules, "goal"),
            ]
        }

    def _who_wins(self) -> str:
        return "Once a side has the target, the highest total wins. With a tie, play goes on."


@dataclass(frozen=True, kw_only=True)
class BiddingEnding(Ending):
    """The `[game]` table where there is an auction, so that the bidder may go out first."""

    both_out: Literal["bidder", "higher", "extra_deal"] = "bidder"
    """If both reach the target: the bidder goes out first, the higher wins, or play goes on.

    - `"bidder"`: a side that has just made its bid and has the target wins, whatever the others
      have. If there is no such side, the highest total wins.
    - `"higher"`: the highest total wins, whoever bid.
    - `"extra_deal"`: one more deal is played, and then the highest total wins.
    """

    @hookimpl
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        if self.both_out == "bidder" and (sides := sides_out_by_bidding(standing)):
            return Verdict(sides, "target")
        if self.both_out == "extra_deal" and standing.target is not None:
            before = map(sub, standing.scores, standing.rows[-1].points)
            if sum(score >= standing.target for score in before) > 1:
                leaders = standing.leaders()
                return Verdict(leaders, "target") if len(leaders) == 1 else Verdict()
            if sum(score >= standing.target for score in standing.scores) > 1:
                return Verdict()
        return super().pinochle_verdict(standing)

    def _who_wins(self) -> str:
        if self.both_out == "higher":
            return super()._who_wins()
        if self.both_out == "extra_deal":
            return (
                "A side that alone has the target wins. If two have it, one more deal is played, "
                "and then the highest total wins. With a tie, play goes on."
            )
        return (
            "A side that makes its bid and has the target wins, whatever the others have. "
            "Otherwise, once a side has the target, the highest total wins. "
            "With a tie, play goes on."
        )
