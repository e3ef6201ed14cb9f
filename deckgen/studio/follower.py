"""Keeps up with a palette file as an editor saves it."""

import threading
import time
from pathlib import Path
from typing import NamedTuple

from deckgen.commands.palette import playable_palette
from deckgen.core.errors import DeckgenError
from deckgen.palette.load import names_a_file
from deckgen.palette.model import Palette
from deckgen.studio.wording import in_page_words

_EVERY = 0.2  # Seconds.


class Followed(NamedTuple):
    """The last good palette, and what is wrong with the file now. `version` counts the changes."""

    palette: Palette
    error: str
    version: int


class Follower:
    """A thread of its own reads the file, so that no request ever does."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._last: Palette | str = self._read()
        if isinstance(self._last, str):
            raise DeckgenError(self._last)
        self.current = Followed(self._last, "", 0)
        if names_a_file(source):
            threading.Thread(target=self._watch, daemon=True).start()

    def _read(self) -> Palette | str:
        try:
            return playable_palette(self.source)
        except DeckgenError as error:
            return in_page_words(error)

    def _watch(self) -> None:
        stamp = None
        while True:
            time.sleep(_EVERY)
            earlier, stamp = stamp, _stamp(self.source)
            read = self._last if stamp == earlier else self._read()
            if read == self._last:
                continue
            self._last = read
            palette, _, version = self.current
            if isinstance(read, str):
                self.current = Followed(palette, read, version + 1)
            else:
                self.current = Followed(read, "", version + 1)


def _stamp(source: str) -> tuple[int, ...]:
    try:
        status = Path(source).expanduser().stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
