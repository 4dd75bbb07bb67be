"""Saves a file whole or not at all."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.text.phrases import printable

_SECONDS_A_SAVE = 2
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
# On Windows a draft would keep its folder's permissions, and so be hidden from other users.
_FOLDER_MODE = 0o777 if sys.platform == "win32" else 0o700


def write_text(
    path: str | os.PathLike[str], text: str, *, error: type[PinochleError] = PinochleError
) -> None:
    """Save text as UTF-8. A failure leaves the old file whole, and is raised as `error`.

    The text is written beside the file, flushed to the disk, and then renamed. A read-only file is
    not replaced. A stream such as `/dev/stdout` is added to.
    """
    try:
        file, data = Path(path), text.encode()
        if (number := stream_number(file)) is not None:
            # Opened by its name, it would be cut short if it leads to a file.
            with open(number, "wb", closefd=False) as opened:
                opened.write(data)
        elif file.exists() and not file.is_file():
            file.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(file)), data)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        message = f"{path}: cannot be written ({cause}). Choose another path."
        raise error(printable(message), "cannot_save", file=str(path)) from None


def stream_number(path: Path) -> int | None:
    """The file descriptor that a path such as `/dev/stdout` stands for, or else None."""
    name = path.as_posix()
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", name):
        return int(numbered[1])
    return {"/dev/stdout": 1, "/dev/stderr": 2}.get(name)


def _replace(target: Path, data: bytes) -> None:
    mode = target.stat().st_mode if target.exists() else None
    # A rename would replace even a read-only file, and os.access says yes to root.
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")
    with _draft_folder(target) as folder:
        draft = folder / os.urandom(8).hex()
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())  # Or a power cut could leave the new name empty.
        if mode is not None:
            draft.chmod(mode)
        _rename(draft, target)


def _flush_to_disk(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network drive cannot do it.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


@contextmanager
def _draft_folder(target: Path) -> Iterator[Path]:
    """A folder to write the draft in. If a killed save leaves it behind, the next one clears it."""
    import shutil  # It is slow to import, and many programs save nothing.

    folder = target.parent / f".pinochle-{crc32(os.fsencode(target.name)):08x}"
    while True:
        with suppress(FileExistsError):
            folder.mkdir(_FOLDER_MODE)
            break
        time.sleep(0.01)  # Another save may be under way.
        with suppress(FileNotFoundError):
            if abs(time.time() - folder.lstat().st_mtime) > _SECONDS_A_SAVE:
                shutil.rmtree(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
