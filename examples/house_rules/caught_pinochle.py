"""A side that takes the queen of spades and the jack of diamonds in one trick scores 5 more."""

from pinochle_rules import Action, Deal, Line, Rules, Tally, hookimpl


@hookimpl
def pinochle_all_declarations(rules: Rules) -> list[str]:
    return [f"caught {side}" for side in range(len(rules.sides))]


@hookimpl
def pinochle_after_action(action: Action, deal: Deal, rules: Rules) -> None:
    ends_a_trick = action.verb == "play" and not deal.trick
    if ends_a_trick and {"QS", "JD"} <= set((trick := deal.tricks[-1]).cards):
        deal.declared += (f"caught {rules.side_of(trick.winner)}",)
        deal.announce("caught", "{seat} catches a pinochle.", trick.winner)


@hookimpl
def pinochle_bonus(tally: Tally, side: int) -> Line | None:
    count = tally.declared.count(f"caught {side}")
    return Line("caught a pinochle", 5 * count) if count and tally.outcome == "played" else None
