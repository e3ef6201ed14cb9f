"""Keeps up with a palette file as an editor saves it."""

import threading
import time
from pathlib import Path
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.games.roles import with_known_roles
from deckgen.palette.load import load_palette, names_a_file
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.pipeline.palette_notes import vet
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
        self._last: SourcedPalette | str = self._read()
        if isinstance(self._last, str):
            raise DeckgenError(self._last)
        self.current = Followed(self._last.palette, "", 0)
        if names_a_file(source):
            threading.Thread(target=self._watch, daemon=True).start()

    def _read(self) -> SourcedPalette | str:
        try:
            sourced = with_known_roles(load_palette(self.source))
            vet(sourced)
        except DeckgenError as error:
            return in_page_words(error)
        return sourced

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
                self.current = Followed(read.palette, "", version + 1)


def _stamp(source: str) -> tuple[int, ...]:
    try:
        status = Path(source).expanduser().stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
