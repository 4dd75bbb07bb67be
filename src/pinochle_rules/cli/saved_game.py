"""Keeps a game in a file, and never writes over moves that were saved from elsewhere."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from pinochle_rules import Game, PinochleError
from pinochle_rules.fileio.writing import stream_number
from pinochle_rules.files import write_text


class SavedGame:
    """`seen` is what `file` held when the game was loaded from it."""

    def __init__(
        self, game: Game, file: Path | None, seen: bytes, tell: Callable[[str], None]
    ) -> None:
        self.file = file
        self._game, self._seen, self._tell = game, seen, tell
        self._saved = game.dumps() if seen else None

    def save(self) -> bool:
        """Return whether the game is in `file`, which may have had to become a new one."""
        text, cause = self._game.dumps(), None
        if self.file is not None:
            there = contents(self.file)
            if there and there != self._seen:
                if self._is_played_on(self.file):
                    return True
                cause = f"{self.file} has been changed from elsewhere, and is left as it is."
            elif (there and text == self._saved) or self._write(self.file, text):
                return True
            else:
                cause = f"{self.file} cannot be written."
        if not self._write_anew(text):
            return False
        if cause:
            self._tell(f"{cause} This game now goes to {self.file}.")
        return True

    def discard(self) -> None:
        """Remove the file, unless it has been changed from elsewhere."""
        if self.file is not None and contents(self.file) == self._seen:
            with suppress(OSError):
                self.file.unlink()

    def _is_played_on(self, file: Path) -> bool:
        """Whether the file has this game, with all of its moves."""
        with suppress(PinochleError):
            other, ours = Game.load(file, rules=self._game.rules), self._game.history
            return other.seed == self._game.seed and other.history[: len(ours)] == ours
        return False

    def _write(self, file: Path, text: str) -> bool:
        try:
            write_text(file, text)
        except PinochleError:
            return False
        self.file, self._seen, self._saved = file, text.encode(), text
        return True

    def _write_anew(self, text: str) -> bool:
        """Save to a new file in the current folder or, if that fails, in a temporary one."""
        for is_temporary in (False, True):
            with suppress(OSError):
                folder = Path(tempfile.mkdtemp(prefix="pinochle-") if is_temporary else "")
                file = _new_file(folder)
                if self._write(file, text):
                    return True
                file.unlink()
        return False


def contents(file: Path) -> bytes:
    """The bytes of a file. A pipe gives none, as it could not be read again."""
    with suppress(OSError):
        if file.is_file() and stream_number(file) is None:
            return file.read_bytes()
    return b""


def _new_file(folder: Path) -> Path:
    """Make an empty file with a free name, so that another terminal cannot pick the same."""
    for number in count(1):
        file = folder / (f"pinochle-game-{number}.toml" if number > 1 else "pinochle-game.toml")
        with suppress(FileExistsError):
            file.touch(exist_ok=False)
            break
    return file
