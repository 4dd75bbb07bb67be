"""Stops a hook that never returns."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_TICKS = 10
_NO_PLUGINS = ("pinochle_rules", "pluggy", "msgspec")


class Hung(BaseException):
    """Raised inside a call that has gone on too long. `except Exception` must not catch it."""


@contextmanager
def watchdog(patience: float) -> Iterator[None]:
    """Raise `Hung` in this thread if one call of a plugin's code lasts `patience` seconds.

    A signal would work only in the main thread, and not on Windows.
    """
    thread, done, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def throw() -> None:
        # Never taken back by passing NULL: Python 3.11 then spins under coverage or a debugger.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Hung))

    def watch() -> None:
        # Ticks are counted and no clock is read, so a machine that sleeps raises no alarm.
        last, ticks = None, 0
        while not done.wait(patience / _TICKS):
            call = _call_out(sys._current_frames().get(thread))
            last, ticks = call, ticks + 1 if call is not None and call is last else 0
            with lock:
                if ticks >= _TICKS and not done.is_set():
                    throw()

    with suppress(RuntimeError):  # A browser has no threads, so nothing stops a hang there.
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        with lock:  # A throw that is under way lands here, and not in the caller's later work.
            pass


def is_a_plugins(frame: FrameType) -> bool:
    """Whether code is neither the engine's nor the standard library's, which may be slow."""
    module = frame.f_globals.get("__name__", "")
    package = module.partition(".")[0]
    is_ours = package in _NO_PLUGINS and not module.startswith("pinochle_rules.plugins.")
    return not (is_ours or package in sys.stdlib_module_names)


def _call_out(frame: FrameType | None) -> FrameType | None:
    """The outermost frame of a plugin that a law has led to, unless a debugger has stopped it."""
    called = None
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        if module.startswith(("bdb", "_pydev")):
            return None
        if module.startswith(f"{__package__}."):
            break
        called, frame = frame if is_a_plugins(frame) else called, frame.f_back
    return called
