"""A plugin's name, version and origin, what it declares, and how local code becomes one."""

import importlib
import importlib.util
import inspect
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, is_dataclass
from functools import cached_property
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from os import PathLike
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pinochle_rules.core.errors import PluginError, mistake, plugin_failure
from pinochle_rules.core.text.phrases import printable, quote, suggest

PARTS = (
    "deal",
    "auction",
    "trump",
    "widow",
    "meld",
    "play",
    "score",
    "stakes",
    "ending",
    "stock",
    "other",
)
"""The parts of the game, in the order in which house rules are listed."""
OWN_RULES = "pinochle_rules.plugins.own_rules"
"""The package that makes a house rule of a `[rule.NAME]`."""
_FILE_PREFIX = "_pinochle_file_"


@dataclass(frozen=True)
class Plugin:
    """A variant or a house rule, with what it declares about itself.

    A plugin's module or object may declare `name`, `version`, `fits`, `part`, `keywords`,
    `requires` and `conflicts` as attributes of its own, and a variant declares `is_variant` and
    `traits` too. Each may be left out, and each is read here under the same name. A plugin may also
    have a frozen dataclass named `Options`, which the rules file fills in from `[plugins.NAME]`.

    ```python
    fits = ["auction"]
    conflicts = ["concede"]
    ```
    """

    name: str
    """What rules files call it.

    An installed plugin has the name of its entry point. Any other has the `name` that it declares,
    or by default the name of its module or class.
    """
    origin: str
    """The distribution that it was installed with, or else its file."""
    code: object = field(repr=False, compare=False)
    """The module or object that has the hooks."""
    _installed_version: str | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        for attribute in ("traits", "fits", "requires", "conflicts", "part", "keywords"):
            getattr(self, attribute)  # A mistake in any is raised now.

    @cached_property
    def version(self) -> str | None:
        """The `version` that it declares, or by default that of its distribution.

        It is `None` for local code that declares none.
        """
        version = getattr(self.code, "version", None)
        if version is not None and not callable(version):
            return str(version)
        return self._installed_version or _distribution_version(module_name(self.code))

    @property
    def is_variant(self) -> bool:
        """Whether it is a variant, and not a house rule."""
        return bool(getattr(self.code, "is_variant", False))

    @property
    def heading(self) -> str | None:
        """The table of a rules file that its own is in: `"plugins"`, or `"rule"` for an own rule.

        It is `None` for a variant, whose options stand at the top.
        """
        if self.is_variant:
            return None
        return "rule" if module_name(self.code).startswith(OWN_RULES) else "plugins"

    @property
    def traits(self) -> tuple[str, ...]:
        """Words for what a variant has, such as `"auction"`, which house rules may name in `fits`.

        A variant whose traits depend on its options declares a function `traits(options)`. This
        property then gives the traits of its default options.
        """
        if not callable(getattr(self.code, "traits", None)):
            return self._declared("traits")
        try:
            defaults = getattr(self.code, "Options", lambda: None)()
        except (TypeError, ValueError):  # An option has no default.
            return ()
        return traits_with(self, defaults)

    @property
    def fits(self) -> tuple[str, ...]:
        """The variants that a house rule is for, each by its name or by a trait.

        The rule fits a variant that matches any one of them. By default this is empty, and the rule
        fits every variant.
        """
        return self._declared("fits")

    @property
    def requires(self) -> tuple[str, ...]:
        """The house rules that must be on beside it."""
        return self._declared("requires")

    @property
    def conflicts(self) -> tuple[str, ...]:
        """The plugins that must not be on beside it.

        It is enough for one of the two to declare the conflict. `pinochle check` points out a name
        here that nothing installed has.
        """
        return self._declared("conflicts")

    @property
    def part(self) -> str:
        """The part of the game that it is listed under.

        The parts are `deal`, `auction`, `trump`, `widow`, `meld`, `play`, `score`, `stakes`,
        `ending`, `stock` and `other`, which is the default.
        """
        part = getattr(self.code, "part", "other")
        if part not in PARTS:
            raise mistake(self.name, None, f"has the part {quote(part)}. {suggest(part, PARTS)}")
        return part

    @property
    def keywords(self) -> tuple[str, ...]:
        """Other words that `pinochle list WORD` finds it by."""
        return _names(self.name, "keywords", getattr(self.code, "keywords", ()))

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return " ".join((self.code.__doc__ or "").strip().split("\n\n")[0].split())

    def _declared(self, attribute: str) -> tuple[str, ...]:
        if hasattr(self.code, attribute):
            return _names(self.name, attribute, getattr(self.code, attribute))
        # A slip in the name would leave the declaration out without a word.
        for slip in (attribute[:-1], f"{attribute}_with", attribute.upper()):
            if isinstance(getattr(self.code, slip, None), str | list | tuple):
                words = f"has {slip}, which nothing reads. Name it {attribute}."
                raise mistake(self.name, None, words)
        return ()

    def __reduce__(self) -> tuple[Any, ...]:
        code = _ModuleByName(self.code) if isinstance(self.code, ModuleType) else self.code
        return Plugin, (self.name, self.origin, code, self._installed_version)


def _names(plugin: str, attribute: str, names: object) -> tuple[str, ...]:
    if isinstance(names, str):
        return (names,)
    if not isinstance(names, list | tuple) or not all(isinstance(x, str) for x in names):
        words = f'must give {attribute} as a list of names: ["one", "two"].'
        raise mistake(plugin, None, words)
    return tuple(names)


@dataclass(frozen=True)
class NoOptions:
    pass


def options_class(plugin: Plugin) -> type:
    kind = getattr(plugin.code, "Options", NoOptions)
    if not (isinstance(kind, type) and is_dataclass(kind)):
        words = "must be a dataclass. Put @dataclass(frozen=True) above it."
        raise mistake(plugin.name, "Options", words)
    return kind


def traits_with(variant: Plugin, options: object) -> tuple[str, ...]:
    """A variant's traits under these options, as they may be a function of them."""
    traits = getattr(variant.code, "traits", None)
    if not callable(traits):
        return variant.traits
    try:
        answer = traits(options)
    except Exception as error:
        raise plugin_failure(variant.name, "its traits", error) from error
    return _names(variant.name, "traits", answer)


def says(plugin: Plugin, attribute: str, options: object, *, default: bool) -> bool:
    """A yes or no that a plugin declares, outright or as a function of its options."""
    answer = getattr(plugin.code, attribute, default)
    try:
        return bool(answer(options) if callable(answer) else answer)
    except Exception as error:
        raise plugin_failure(plugin.name, attribute, error) from error


def fits(rule: Plugin, variant: Plugin, traits: Iterable[str] | None = None) -> bool:
    has = {variant.name, *(variant.traits if traits is None else traits)}
    return not rule.fits or not has.isdisjoint(rule.fits)


class _ModuleByName:
    """Modules do not pickle, so this is unpickled as the module, found again."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def __reduce__(self) -> tuple[Any, ...]:
        return _find_module, (self.module.__name__, getattr(self.module, "__file__", None))


def _find_module(name: str, file: str | None) -> ModuleType:
    # A package may be installed at another path on the machine that unpickles it.
    has_file = file is not None and name != "__main__" and Path(file).exists()
    try:
        module = importlib.import_module(name)
    except ImportError as error:
        if file is None:
            raise plugin_failure(name, "its import", error) from error
    else:
        if not has_file or getattr(module, "__file__", None) == file:
            return module
    return load_plugin(str(file))


def passed_in(code: object) -> Plugin:
    """The plugin that a module or object from `plugins=` stands for."""
    if isinstance(code, Plugin):
        return code
    if isinstance(code, PathLike) or inspect.isroutine(code):
        raise PluginError(
            f"{quote(getattr(code, '__name__', code))} is not a plugin. Pass the module or object "
            "that has the hooks, or load_plugin(path), or the name of an installed one.",
            "bad_plugin",
        )
    refuse_class(code)
    module = code if isinstance(code, ModuleType) else sys.modules.get(type(code).__module__)
    file = getattr(module, "__file__", None)
    name = getattr(code, "name", None)
    if not isinstance(name, str):
        name = module_name(code).rpartition(".")[2] if module is code else type(code).__name__
        if name.startswith(_FILE_PREFIX) and file:
            name = Path(file).stem
    return Plugin(name, file or module_name(code), code)


def refuse_class(code: object) -> None:
    if isinstance(code, type):
        raise mistake(code.__name__, None, f"is a class. Give an instance: {code.__name__}().")


class _UncachedLoader(SourceFileLoader):
    """Python's cache of bytecode misses an edit of the same size in the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def load_plugin(path: str | PathLike[str]) -> ModuleType:
    """Run a Python file, and return it as a module to pass in `plugins=`.

    This runs whatever code the file has, so use it only on a file that you trust.
    """
    file = Path(path)
    if file.suffix != ".py" or not file.is_file():
        raise PluginError(
            printable(f"{path} is missing, or is not a Python file. Give the path of a .py file."),
            "no_file",
            file=str(path),
        )
    file = file.resolve()
    # Named by its path, so that a file called random.py hides no other module.
    name = _FILE_PREFIX + sha256(bytes(file)).hexdigest()[:16]
    loader = _UncachedLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module  # Dataclasses and pickle look for it there.
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise plugin_failure(file.stem, "its import", error) from error
    return module


def module_name(code: object) -> str:
    return code.__name__ if isinstance(code, ModuleType) else type(code).__module__


def _distribution_version(module: str) -> str | None:
    package = sys.modules.get(module.partition(".")[0])
    if not (file := getattr(package, "__file__", None)):
        return None
    from importlib.metadata import distributions  # Slow to import, and seldom needed.

    # Only what was installed in the same folder can own it, which saves reading every package.
    path = Path(file)
    top = path.parent if path.stem == "__init__" else path
    for distribution in distributions(path=[str(top.parent)]):
        if any(each.parts[0] == top.name for each in distribution.files or ()):
            return distribution.version
    return None
