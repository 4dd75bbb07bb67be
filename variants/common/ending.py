"""The end of the game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Goal, Standing, Verdict, hookimpl


@dataclass(frozen=True, kw_only=True)
class Ending:
    """The `[game]` table: once a side has the target, the highest total wins."""

    target: Annotated[int, Meta(ge=1)] = 150
    """The score that the game is played to."""
    max_deals: Annotated[int, Meta(ge=1)] = 100
    """After so many deals the game ends, whatever the score."""

    @hookimpl
    def pinochle_goal(self) -> Goal:
        return Goal(self.target, self.max_deals)

    @hookimpl
    def pinochle_target(self, standing: Standing) -> int:
        return standing.target

    @hookimpl
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        if max(standing.scores) >= standing.target and len(leaders := standing.leaders()) == 1:
            return Verdict(leaders, "target")
        return Verdict()

    @hookimpl
    def pinochle_describe(self) -> dict[str, list[str]]:
        return {
            "The game": [
                f"The game is to {self.target}, and scores are checked after each deal.",
                self._who_wins(),
                f"After deal {self.max_deals} the game ends regardless, and tied leaders share it.",
            ]
        }

    def _who_wins(self) -> str:
        return "Once a side has the target, the highest total wins. With a tie, play goes on."


@dataclass(frozen=True, kw_only=True)
class BiddingEnding(Ending):
    """The `[game]` table where there is an auction, so that the bidder may go out first."""

    both_out: Literal["bidder", "higher"] = "bidder"
    """Who wins if two sides have the target: the one that made its bid, or the higher."""

    @hookimpl
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        row = standing.rows[-1]
        side = row.tally.bidding_side
        out = side is not None and row.made and standing.scores[side] >= standing.target
        if side is not None and out and self.both_out == "bidder":
            return Verdict((side,), "target")
        return super().pinochle_verdict(standing)

    def _who_wins(self) -> str:
        if self.both_out == "higher":
            return super()._who_wins()
        return (
            "A side that makes its bid and has the target wins, whatever the others have. "
            "Otherwise, once a side has the target, the highest total wins. "
            "With a tie, play goes on."
        )
