"""The shape of the package, where the import contracts cannot see it."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import pinochle_rules

ROOT = Path(__file__).parents[1]
FILES = [
    file
    for folder in ("core", "variants", "plugins", "src")
    for file in (ROOT / folder).rglob("*.py")
    if ROOT / "src" not in file.parents or file.resolve() == file.absolute()
]


def imports(**options):
    graph = grimp.build_graph("pinochle_rules", cache_dir=None, **options)
    return {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}


def test_no_import_at_run_time_goes_in_a_circle_even_inside_a_function():
    imported = imports(exclude_type_checking_imports=True)
    assert len([*TopologicalSorter(imported).static_order()]) == len(imported) > 150


def test_the_top_of_the_package_holds_only_what_users_import():
    loose = {file.name for file in (ROOT / "src" / "pinochle_rules").glob("*.py")}
    assert loose == {"__init__.py", "__main__.py", "files.py", "questions.py", "words.py"}


def test_rules_and_apps_import_nothing_for_types_that_they_may_not_import_at_run_time():
    """The import contracts pass over such imports."""
    every, at_run_time = imports(), imports(exclude_type_checking_imports=True)
    engine = {
        "core",
        "drawing",
        "fileio",
        "game",
        "notes",
        "records",
        "rules",
        "sampling",
        "sheet",
        "tracing",
    }

    def in_engine(module):
        return module.partition(".")[2].partition(".")[0] in engine

    for module in every.keys() - {"pinochle_rules"}:
        if not in_engine(module):
            assert [x for x in every[module] - at_run_time[module] if in_engine(x)] == [], module


def test_an_app_that_only_plays_loads_nothing_that_draws_samples_traces_or_saves():
    script = """if True:
        import sys
        from pinochle_rules import Game, Rules
        game = Game(Rules.load("four_partnership"), seed=1)
        while not game.sheet:
            game.apply(game.view(game.to_act).choices[0].text)
        game.events(0)
        print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    folders = {name.split(".")[1] for name in loaded if name.startswith("pinochle_rules.")}
    assert folders == {
        "core",
        "fileio",
        "game",
        "packaging",
        "questions",
        "rules",
        "variants",
        "words",
    }
    assert "pinochle_rules.fileio.writing" not in loaded


def test_a_name_that_is_imported_on_first_use_is_like_any_other():
    assert {*pinochle_rules.__all__} <= {*dir(pinochle_rules)}
    assert all(getattr(pinochle_rules, name) for name in pinochle_rules.__all__)
    assert not hasattr(pinochle_rules, "Scoresheet")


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
    assert {*found.pop("viewing.py")} <= {*pinochle_rules.View.__annotations__}  # It makes views.
    # Those are documented parts of sys and os.
    assert found == {"watchdog.py": ["_current_frames"], "serving.py": ["_exit"]}


def test_that_check_finds_each_kind_of_trespass():
    source = "from a import _b\nexec('')\ndeal._log = 1\nDeal(_phase=1)\ngame._set_up()\nx._read"
    assert sorted(trespasses(source)) == ["_b", "_log", "_phase", "_set_up", "exec"]
