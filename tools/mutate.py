"""Changes the library in one small way at a time, and lists what no test notices.

mutmut passes over decorated functions, and every rule here is a @hookimpl.
"""

import argparse
import ast
import json
import os
import re
import resource
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = ["core/**/*.py", "variants/**/*.py", "src/*/*.py"]
LIBRARY += [
    f"src/*/{folder}/*.py"
    for folder in ("fileio", "game", "records", "rules", "sampling", "tracing")
]
TESTS = ["tests/rules", "tests/house_rules", "tests/api", "tests/test_stored.py"]
TESTS += ["tests/conformance/test_tables.py::test_a_variant_or_preset_keeps_the_laws"]
FLAGS = ["-x", "-q", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-m", "not slow"]
_PAIRS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)]
_PAIRS += [(ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv)]
_PAIRS += [(ast.BitAnd, ast.BitOr), (ast.LShift, ast.RShift), (ast.Break, ast.Continue)]
_PAIRS += [("min", "max"), ("any", "all")]
SWAPS = dict(_PAIRS) | {b: a for a, b in _PAIRS} | {ast.Mod: ast.FloorDiv}


class Mutant(NamedTuple):
    name: str
    file: Path
    lines: range
    """Those of its statement, or of its file if it runs on import."""
    parent: ast.AST
    field: str
    value: object


def changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: object) -> ast.AST:
        vars(twin := copy(node)).update(fields)
        return twin

    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                yield but(ops=[*ops[:place], SWAPS[type(op)](), *ops[place + 1 :]])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield but(op=SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=int(value)):
            yield but(value=not value if isinstance(value, bool) else value + 1)
        case ast.Name(id=name) if name in SWAPS:
            yield but(id=SWAPS[name])
        case ast.Break() | ast.Continue():
            yield SWAPS[type(node)]()
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Expr(ast.Call()) | ast.Raise() | ast.Assign([ast.Attribute() | ast.Subscript()]):
            yield ast.Pass()
        case ast.Return(value) if value is None or getattr(value, "value", ...) is not None:
            yield ast.Return(ast.Constant(None)) if value else ast.Pass()


def mutants(file: Path, tree: ast.Module) -> Iterator[Mutant]:
    def within(parent: ast.AST, where: str, lines: range, in_function: bool) -> Iterator[Mutant]:
        for field, held in ast.iter_fields(parent):
            if field in ("annotation", "returns") and in_function:
                continue
            for node in held if isinstance(held, list) else [held]:
                if not isinstance(node, ast.AST):
                    continue
                runs = in_function or (field == "body" and _runs_each_time(parent))
                own = lines
                if isinstance(node, ast.stmt) and runs:
                    own = range(node.lineno, node.end_lineno + 1)
                for new in changes(node):
                    name = f"{where}: {_short(node)} -> {_short(new)}"
                    new = ast.fix_missing_locations(ast.copy_location(new, node))
                    value = [new if x is node else x for x in held] if held is not node else new
                    yield Mutant(f"{name} @{node.lineno}", file, own, parent, field, value)
                named = isinstance(node, ast.FunctionDef | ast.ClassDef)
                yield from within(node, f"{where}.{node.name}" if named else where, own, runs)

    seen = Counter[str]()
    for each in within(tree, str(file.relative_to(ROOT)), range(10_000), False):
        # Named without its line, so that a result outlives an edit elsewhere in the file.
        name, _, line = each.name.rpartition(" @")
        seen[name] += 1
        yield each._replace(name=f"{name} #{seen[name]} @{line}")


def _runs_each_time(node: ast.AST) -> bool:
    """Only the first test to call a function that is cached would seem to reach it."""
    if not isinstance(node, ast.FunctionDef):
        return False
    return not any(re.match(r"(lru_)?cache\b", ast.unparse(x)) for x in node.decorator_list)


def _short(node: ast.AST) -> str:
    return ast.unparse(node)[:90]


def in_a_fork(work: Callable[[], object], seconds: int) -> object:
    """What `work` returns, or None if it hangs or dies. Each fork imports the package anew."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_AS, (3 << 30,) * 2)
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            with open(writing, "w") as out:  # noqa: PTH123
                json.dump(work(), out)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as answer:  # noqa: PTH123
        text = answer.read()
    os.waitpid(child, 0)
    return json.loads(text or "null")


def survey() -> dict[str, object]:
    """How long each test takes, and for each line the tests that reach it."""
    cover, seconds = coverage.Coverage(data_file=None, config_file=False), {}

    class Listener:
        def pytest_runtest_logstart(self, nodeid):
            cover.switch_context(nodeid)

        def pytest_runtest_logreport(self, report):
            seconds[report.nodeid] = seconds.get(report.nodeid, 0) + report.duration

    cover.start()
    if pytest.main([*FLAGS, *TESTS], [Listener()]):
        return {}
    cover.stop()
    data = cover.get_data()
    ours = [file for file in data.measured_files() if file.startswith(str(ROOT))]
    return {"seconds": seconds, "reach": {x: data.contexts_by_lineno(x) for x in ours}}


def killer(mutant: Mutant, tree: ast.Module, tests: list[str]) -> str:
    """The first of the tests to fail, or "" if none does. It runs in a fork."""
    setattr(mutant.parent, mutant.field, mutant.value)
    get_code, failed = SourceFileLoader.get_code, []

    def mutated(loader: SourceFileLoader, name: str):
        is_ours = Path(loader.path).resolve() == mutant.file
        return compile(tree, loader.path, "exec") if is_ours else get_code(loader, name)

    class Listener:
        def pytest_collection_modifyitems(self, items):
            by_name = {item.nodeid: item for item in items}
            items[:] = [by_name[name] for name in tests if name in by_name]

        def pytest_runtest_logreport(self, report):
            failed.extend([report.nodeid] * report.failed)

    SourceFileLoader.get_code = mutated
    status = pytest.main([*FLAGS, *{name.split("::")[0] for name in tests}], [Listener()])
    return next(iter(failed), "on import" if status else "")


def verdict(mutant: Mutant, tree: ast.Module, seconds: dict[str, float], budget: float) -> str:
    """What kills the mutant, of as many of these tests as start within the budget."""
    starts = accumulate(seconds.values(), initial=0)
    order = [test for test, start in zip(seconds, starts, strict=False) if start < budget]
    # A test that killed a neighbour is the likeliest, and one file is quick to collect.
    first = [x for x in order if x.split("::")[0] == order[0].split("::")[0]][:40]
    for tests in filter(None, [first, [x for x in order if x not in first]]):
        patience = 3 + int(2 * sum(seconds[x] for x in tests))
        result = in_a_fork(partial(killer, mutant, tree, tests), patience)
        if result != "":
            return str(result or "by hanging")
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, the library's")
    parser.add_argument("--results", type=Path, default=Path("mutants.jsonl"))
    parser.add_argument("--only", default="", help="a pattern for the names of mutants to try")
    parser.add_argument("--again", action="store_true", help="try the killed ones again too")
    parser.add_argument("--seconds", type=float, default=20, help="of tests, for one mutant")
    args = parser.parse_args()
    files = [x.resolve() for x in args.files] or sorted(x for y in LIBRARY for x in ROOT.glob(y))
    lines = args.results.read_text().splitlines() if args.results.exists() else []
    known = dict(map(json.loads, lines))
    results = args.results.resolve().open("a", buffering=1)
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for name in ("hypothesis", "jsonschema", "msgspec.inspect", "rich.markdown", "click"):
        import_module(name)  # Once, and not in each fork.
    found = in_a_fork(survey, 600) or sys.exit("The tests fail with no mutant.")
    seconds, totals, ever = found["seconds"], Counter[str](), Counter(known.values())
    for file in files:
        tree, reach = ast.parse(file.read_text()), found["reach"].get(str(file), {})
        kills = defaultdict[str, Counter[str]](Counter)
        for mutant in mutants(file, tree):
            key, near = mutant.name.rpartition(" @")[0], kills[mutant.name.partition(":")[0]]
            if not re.search(args.only, mutant.name):
                continue
            result = known.get(key, "")
            if not result or args.again:
                tests = {
                    x for line, some in reach.items() if int(line) in mutant.lines for x in some
                }
                # What ran as the tests were collected may be what any of them relies on.
                tests = seconds.keys() if "" in tests else tests
                order = sorted(
                    tests, key=lambda x: (x != result, -near[x], seconds[x] / (1 + ever[x]))
                )
                result = verdict(mutant, tree, {x: seconds[x] for x in order}, args.seconds)
                print(json.dumps([key, result]), file=results)
            near[result] += 1
            ever[result] += 1
            totals["killed" if result else "survived"] += 1
            if not result:
                print(mutant.name, flush=True)
    print(dict(totals))


if __name__ == "__main__":
    main()
