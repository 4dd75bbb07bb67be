"""The shape of the package, where the import contracts cannot see it."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
FILES = [
    file
    for folder in ("core", "variants", "plugins", "src")
    for file in (ROOT / folder).rglob("*.py")
    if ROOT / "src" not in file.parents or file.resolve() == file.absolute()
]


def imports(**options):
    graph = grimp.build_graph("pinochle_rules", cache_dir=None, **options)
    return graph, {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}


def test_no_import_at_run_time_goes_in_a_circle_even_inside_a_function():
    _, imported = imports(exclude_type_checking_imports=True)
    assert len([*TopologicalSorter(imported).static_order()]) == len(imported) > 150


def test_the_one_circle_of_types_is_among_the_classes_that_hooks_are_given():
    graph, imported = imports()
    circle = {x for x, its in imported.items() if any(graph.chain_exists(y, x) for y in its)}
    names = ("deal", "hookspecs", "phases", "rules", "view")
    assert circle == {f"pinochle_rules.core.{name}" for name in names}


def trespasses(source):
    """Each use of `exec`, and each private name of another module that is set, passed or called."""
    nodes = [*ast.walk(ast.parse(source))]
    own = {x.name for x in nodes if isinstance(x, ast.FunctionDef | ast.ClassDef)}
    own |= {getattr(x.target, "id", "") for x in nodes if isinstance(x, ast.AnnAssign)}
    own |= {
        x.attr
        for x in nodes
        if isinstance(x, ast.Attribute)
        and type(x.ctx) is ast.Store
        and ast.unparse(x.value) == "self"
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Name("exec" | "eval" as name)):
                yield name
            case ast.Attribute(ast.Name("self")) | ast.Call(ast.Attribute(ast.Name("self"))):
                pass
            case (
                ast.Attribute(attr=name, ctx=ast.Store() | ast.Del())
                | ast.Call(ast.Attribute(attr=name))
                | ast.keyword(str(name))
                | ast.alias(name)
            ) if name[0] == "_" != name[-1] and name not in own:
                yield name


def test_nothing_is_built_or_changed_through_another_modules_private_names():
    found = {x.name: names for x in FILES if (names := [*trespasses(x.read_text("utf-8"))])}
    assert len(FILES) > 150
    # Those are documented parts of sys and os.
    assert found == {"watchdog.py": ["_current_frames"], "server.py": ["_exit"]}


def test_that_check_finds_each_kind_of_trespass():
    source = "from a import _b\nexec('')\ndeal._log = 1\nDeal(_phase=1)\ngame._set_up()\nx._read"
    assert sorted(trespasses(source)) == ["_b", "_log", "_phase", "_set_up", "exec"]
