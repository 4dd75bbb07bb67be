"""Tells whether a file still says what its module does. A worker is sent the file."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType, ModuleType


def is_stale(module: ModuleType, source: bytes) -> bool:
    """Whether a function or a literal constant differs. No other change is seen."""
    compiler = getattr(type(module.__loader__), "source_to_code", None)
    if compiler is not SourceFileLoader.source_to_code:
        return False  # Another loader, such as pytest's, may have rewritten the code.
    tree, file = ast.parse(source), str(module.__file__)
    written = [*_nested(compile(tree, file, "exec", dont_inherit=True))]
    members = [*vars(module).values()]
    members += [each for kind in members if isinstance(kind, type) for each in vars(kind).values()]
    loaded = [each.__code__ for each in members if isinstance(each, FunctionType)]
    return any(code.co_filename == file and code not in written for code in loaded) or any(
        name not in vars(module) or vars(module)[name] != value for name, value in _constants(tree)
    )


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)


def _constants(tree: ast.Module) -> Iterator[tuple[str, object]]:
    """Names that are set just once, to a literal that cannot be changed in place."""
    names = [each for each in ast.walk(tree) if isinstance(each, ast.Name)]
    settings = Counter(each.id for each in names if not isinstance(each.ctx, ast.Load))
    for line in tree.body:
        match line:
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
            ) if settings[name] == 1:
                with suppress(ValueError, TypeError):
                    hash(literal := ast.literal_eval(value))
                    yield name, literal
