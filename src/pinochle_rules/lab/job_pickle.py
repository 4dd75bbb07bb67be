"""Sends a job to other processes, with the source of the local files that it needs.

cloudpickle cannot send such a file by value if it has a Struct, a cached function or a lock.
"""

import pickle
import site
import sys
import sysconfig
from functools import lru_cache
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from pinochle_rules import PinochleError, Plugin, __version__
from pinochle_rules.lab.staleness import is_stale
from pinochle_rules.words import printable

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_OPENING = Lock()
_AT_HOME: dict[str, object] = {}
"""The jobs that this process has sent, which its own threads need not unpack."""


class _Stale(Exception):
    pass


class _Source(NamedTuple):
    module: str
    file: str
    code: bytes


class PickledJob(NamedTuple):
    """Only text and bytes, so that nothing of the user's runs before a worker opens it."""

    key: str
    version: str
    sources: tuple[_Source, ...]
    contents: bytes | str
    """The pickled job, or why it cannot be sent."""

    @classmethod
    def of(cls, job: object) -> "PickledJob":
        packer = _Packer(buffer := BytesIO())
        contents: bytes | str
        try:
            packer.dump(job)
            contents = buffer.getvalue()
        except _Stale as stale:
            contents = (
                f"{stale} is not as it was loaded, and workers would play other rules than these. "
                "Keep each version in a file of its own and load it again, or else use one worker."
            )
        except Exception as error:
            contents = _unsendable(error)
        pickled = cls(token_hex(16), __version__, tuple(packer.sources.values()), contents)
        _AT_HOME[pickled.key] = job
        return pickled

    def open(self) -> Any:
        if job := _AT_HOME.get(self.key):
            return job
        with _OPENING:
            return _unpack(self)

    def discard(self) -> None:
        del _AT_HOME[self.key]


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes each local file whose module, class or function is pickled by its name."""

    def __init__(self, buffer: BytesIO) -> None:
        super().__init__(buffer)
        self.sources: dict[str, _Source] = {}
        self._seen: set[ModuleType] = set()

    def reducer_override(self, thing: object) -> Any:
        self._note(thing.code if isinstance(thing, Plugin) else thing)
        return super().reducer_override(thing)

    def _note(self, thing: object) -> None:
        if isinstance(thing, type | FunctionType):
            thing = sys.modules.get(thing.__module__)
        if not isinstance(thing, ModuleType) or thing in self._seen:
            return
        self._seen.add(thing)
        name, file = thing.__name__, getattr(thing, "__file__", None) or ""
        # A package must be installed on the workers, and cloudpickle sees to the main script.
        is_lone = "." not in name and name != "__main__" and not hasattr(thing, "__path__")
        if is_lone and file.endswith(".py") and not file.startswith(_LIBRARIES):
            self.sources[name] = _Source(name, file, Path(file).read_bytes())
            if is_stale(thing, self.sources[name].code):
                raise _Stale(file)
            for each in [*vars(thing).values()]:
                self._note(each)


class _Importer(MetaPathFinder, SourceLoader):  # type: ignore[misc]
    """Imports the files of a job as if they lay at their own paths."""

    def __init__(self, sources: tuple[_Source, ...]) -> None:
        self._sources = {each.module: each for each in sources}

    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        source = self._sources.get(fullname)
        return spec_from_file_location(fullname, source.file, loader=self) if source else None

    def get_filename(self, fullname: str) -> str:
        return self._sources[fullname].file

    def get_data(self, path: str) -> bytes:
        return next(each.code for each in self._sources.values() if each.file == path)


@lru_cache(maxsize=4)
def _unpack(pickled: PickledJob) -> Any:
    if pickled.version != __version__:
        raise PinochleError(
            f"A worker has pinochle-rules {__version__}, and this process has {pickled.version}. "
            "Install one version on both.",
            "worker_failed",
        )
    if isinstance(pickled.contents, str):
        raise PinochleError(printable(pickled.contents), "worker_failed")
    # A worker may outlive many runs, and a file may have been edited between them.
    for each in pickled.sources:
        sys.modules.pop(each.module, None)
    sys.meta_path.insert(0, importer := _Importer(pickled.sources))
    try:
        job = pickle.loads(pickled.contents)
    except Exception as error:
        raise PinochleError(printable(_unsendable(error)), "worker_failed") from error
    finally:
        sys.meta_path.remove(importer)
    return job


def _unsendable(error: Exception) -> str:
    return (
        f"The rules, bots and measures cannot all be sent to a worker ({type(error).__name__}: "
        f"{error}). Put each in a file and install what it imports on the workers, or else use "
        "one worker."
    )
