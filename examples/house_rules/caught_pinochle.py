"""A side that takes the queen of spades and the jack of diamonds in one trick scores 5 more."""

from pinochle_rules import Action, Deal, Fact, Line, Rules, Tally, hookimpl


@hookimpl
def pinochle_all_facts() -> dict[str, Fact]:
    return {"caught": Fact("by_side", "Pinochles caught")}


@hookimpl
def pinochle_after_action(action: Action, deal: Deal, rules: Rules) -> None:
    ends_a_trick = action.verb == "play" and not deal.trick
    if ends_a_trick and {"QS", "JD"} <= set((trick := deal.tricks[-1]).cards):
        caught = [*deal.facts.get("caught", [0] * len(rules.sides))]
        caught[rules.side_of(trick.winner)] += 1
        deal.facts = {**deal.facts, "caught": caught}
        deal.announce("caught", "{seat} catches a pinochle.", trick.winner)


@hookimpl
def pinochle_bonus(tally: Tally, side: int) -> Line | None:
    count = tally.facts["caught"][side] if "caught" in tally.facts else 0
    return Line("caught a pinochle", 5 * count) if count and tally.outcome == "played" else None
