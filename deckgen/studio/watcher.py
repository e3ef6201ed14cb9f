"""Keeps up with an edition's files as an editor saves them."""

import hashlib
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import (
    LANGUAGES,
    language,
)
from deckgen.core.notes import Note, Notes, WarningNote
from deckgen.games.table import validate_roles
from deckgen.options.files import paths_by_kind
from deckgen.options.merging import override
from deckgen.options.settings import read_settings
from deckgen.options.table import Options
from deckgen.palette.load import is_palette_path, load_palette
from deckgen.palette.model import Palette
from deckgen.pipeline.palette import validate_palette

_POLL_INTERVAL = 0.2  # Seconds.


class WatchedFiles(NamedTuple):
    """The last good settings and palette, and what is wrong now. `version` counts the changes."""

    settings: Options
    source: str | None = None
    palette: Palette | None = None
    fault: DeckgenError | None = None
    version: int = 0
    warnings: Sequence[Note] = ()


class FileWatcher:
    """Polls the settings file, which may come and go, and its files. `flags` override it."""

    def __init__(self, flags: Options, settings_file: Path | None) -> None:
        self._flags, self._settings_file = flags, settings_file
        self._named: list[str] = []  # By the newest settings, even where those have an error.
        self._version, self._last_good = 0, self._read()
        self._cached = lru_cache(maxsize=len(LANGUAGES))(self._reread)
        self._seen = self._stamps()
        # The same after a restart in the same way, so that a page goes on following.
        started = repr((Path.cwd(), settings_file, flags.palette))
        self.edition = hashlib.sha256(started.encode(errors="replace")).hexdigest()[:8]

    @property
    def current(self) -> WatchedFiles:
        """The files as they were last saved, with their messages in the page's language."""
        return self._cached(self._version, language.get())

    @property
    def paths(self) -> list[str]:
        """The files that are there to follow."""
        return [path for path, stamp in self._seen.items() if stamp]

    def start(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL_INTERVAL)
            self.poll()

    def poll(self) -> None:
        stamps = self._stamps()  # Before reading, so that a save meanwhile is seen next time.
        if stamps != self._seen:
            self._cached(self._version + 1, language.get())
            self._seen = stamps
            self._version += 1

    def _reread(self, version: int, _language: str) -> WatchedFiles:
        try:
            self._last_good = self._read()
        except DeckgenError as error:
            return self._last_good._replace(fault=error, version=version)
        return self._last_good._replace(version=version)

    def _read(self) -> WatchedFiles:
        path = self._settings_file
        notes = Notes()
        in_file = read_settings(path, notes) if path and _stamp(path) else Options()
        settings = override(in_file, self._flags)
        source, settings = settings.palette, replace(settings, palette=None)
        self._named = [source] if source and is_palette_path(source) else []
        if source and _stamp(Path(f"{source}.toml")):
            self._named.append(f"{source}.toml")
        self._named += chain(*paths_by_kind(settings).values())
        palette = None if source is None else validate_roles(load_palette(source, notes))
        if palette:
            validate_palette(palette, Notes())  # The preview warns of the colours as they then are.
        warnings = [note for note in notes if isinstance(note, WarningNote)]
        return WatchedFiles(settings, source, palette, warnings=warnings)

    def _stamps(self) -> dict[str, tuple[int, ...]]:
        paths = filter(None, (self._settings_file, *self._named))
        return {str(path): _stamp(Path(path)) for path in paths}


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.expanduser().stat()
    except (OSError, ValueError, RuntimeError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
