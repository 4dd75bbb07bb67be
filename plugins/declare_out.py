"""On their turn a player may say `out`. If their total, meld and unrounded counters so far reach
the target they win the game, and if not they lose it.

The deal stops there, and adds nothing to the totals.

It is refused in a game with no target.

On a score sheet: if seat 1 said `out`, give `outcome="stopped"`, `declared=["out 1"]`, and the
`meld` and `counters` so far.
"""

from collections.abc import Generator

from pinochle_rules import (
    Action,
    Deal,
    Line,
    Rules,
    Sentence,
    Standing,
    Tally,
    Verdict,
    hookimpl,
    only,
)

fits = ("stock",)
part = "stock"
keywords = ("claim", "knock")
_CLAIMS = {"out 0": 0, "out 1": 1}


@hookimpl
def pinochle_check_rules(rules: Rules) -> None:
    if rules.goal.target is None:
        raise rules.error(
            ": declare_out needs a target. Give one, or switch it off.", "game.target"
        )


@hookimpl
def pinochle_all_outcomes() -> list[str]:
    return ["stopped"]


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"out": "declare out"}


@hookimpl
def pinochle_all_declarations() -> list[str]:
    return list(_CLAIMS)


@hookimpl
def pinochle_offer() -> list[str]:
    return ["out"]


@hookimpl
@only(verb="out")
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action != "out":
        return None
    deal.announce("out", Sentence("out", "{seat} declares out."), deal.to_act)
    deal.declared += (f"out {deal.to_act}",)
    deal.end("stopped")
    return True


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    claims = _claims(tally)
    if claims and (len(claims) > 1 or tally.outcome != "stopped"):
        text = 'one player declares out, and that ends the deal. Give the outcome "stopped"'
        return Sentence("out_stops", text)
    return None


@hookimpl
def pinochle_bonus(tally: Tally, side: int, standing: Standing, rules: Rules) -> Line | None:
    if side not in _claims(tally):
        return None
    count = _count(rules, tally, side, standing)
    text = "declared out with {count} of {target}"
    return Line(Sentence("declared_out", text, count=count, target=standing.target), 0)


# Wrappers, so that a claim is settled before any other rule can move the target or end the game.
@hookimpl(wrapper=True)
def pinochle_target(standing: Standing) -> Generator[None, int, int | None]:
    target = yield
    return standing.target if _claims(standing.rows[-1].tally) else target


@hookimpl(wrapper=True)
def pinochle_verdict(standing: Standing, rules: Rules) -> Generator[None, Verdict, Verdict]:
    verdict, tally = (yield), standing.rows[-1].tally
    for side in _claims(tally):
        is_out = _count(rules, tally, side, standing) >= (standing.target or 0)
        verdict = Verdict((side if is_out else 1 - side,))
    return verdict


def _claims(tally: Tally) -> list[int]:
    return [_CLAIMS[word] for word in tally.declared if word in _CLAIMS]


def _count(rules: Rules, tally: Tally, side: int, standing: Standing) -> int:
    counters = tally.counters[side]
    is_dropped = rules.hooks.pinochle_drop_meld(tally, side, counters, standing)
    return standing.scores[side] + counters + (0 if is_dropped else tally.meld[side])
