"""Makes standard output and error safe to print to, wherever they lead."""

import errno
import io
import os
import sys
from typing import Any

from pinochle_rules import PinochleError


class _Pipe(io.FileIO):
    """Once its reader has gone, the command finishes its work unheard, and keeps its status."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            nowhere = os.open(os.devnull, os.O_RDWR)
            os.dup2(nowhere, self.fileno())
            os.dup2(nowhere, 0)  # Nobody is left to play.
            sys.stdin = io.StringIO()  # Or Windows would take that file for a console.
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
                return len(data)
            message = f"The output cannot be written ({error.strerror}). Send it somewhere else."
            raise PinochleError(message, "cannot_save") from None


def make_safe() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before the program started.
            stream = io.TextIOWrapper(io.BytesIO(), "utf-8")
        elif stream is getattr(sys, f"__{name}__") and not stream.isatty():
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            stream = io.TextIOWrapper(pipe, stream.encoding, line_buffering=True)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)
