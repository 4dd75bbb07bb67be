"""One pytest test a law."""

from collections.abc import Callable

from pinochle_rules import Rules
from pinochle_rules.packaging.extras import missing
from pinochle_rules.testing.checking import LAWS, Run


def law_tests(
    *tables: Rules | str, seed: int | str = 0, games: int | None = None
) -> Callable[..., None]:
    """Make a pytest test for each law at each table. It needs the `testing` extra.

    Give it a name that starts with `test_`, as in `test_laws = law_tests(rules)`. Each table is a
    `Rules`, a name or a path. `seed` and `games` are as for `check`.
    """
    try:
        import pytest
    except ModuleNotFoundError as error:
        raise missing(error, "testing") from None
    if not tables:
        raise TypeError("law_tests needs the rules to test, as in law_tests(rules).")

    @pytest.mark.parametrize("law", LAWS)
    @pytest.mark.parametrize("table", tables, ids=lambda each: getattr(each, "name", str(each)))
    def test_laws(table: Rules | str, law: str) -> None:
        __tracebackhide__ = True
        run = Run(table, seed, games, [law])
        if failure := run.search(run.rules):
            # That law's own test plays the same games, so it fails, and one fault is told once.
            if failure.law != law and failure.in_play:
                pytest.skip(f"cannot be judged while {failure.law} is broken")
            raise run.explain(failure) from failure.cause

    return test_laws
