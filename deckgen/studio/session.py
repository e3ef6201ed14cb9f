"""What the studio was started with, and the job that a query asks of it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlencode

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import (
    language,
)
from deckgen.core.reading import LARGEST_PICTURE, read_bytes
from deckgen.options.files import paths_by_kind
from deckgen.options.merging import NO_OPTIONS
from deckgen.options.table import Options
from deckgen.studio.editions import palette_text, settings_items
from deckgen.studio.job import Job
from deckgen.studio.query import Query, with_values
from deckgen.studio.uploads import Reference, UploadStore
from deckgen.studio.watcher import FileWatcher

# These keys choose what is shown of a job, and leave the job as it is.
_VIEW_KEYS = dict.fromkeys(
    ("part", "view", "vision", "page", "width", "imported", "export", "base_url", "settings")
)


class Session:
    """One run of the studio: the files that it follows, and those that its page has sent."""

    def __init__(self, flags: Options = NO_OPTIONS, settings_file: Path | None = None) -> None:
        self.watcher, self.files = FileWatcher(flags, settings_file), UploadStore(self._on_disk)
        self.instance = secrets.token_hex()  # It lets a page see that the studio was started again.
        self._cached_job = lru_cache(maxsize=2)(self._make_job)
        self.settings_copy = lru_cache(maxsize=1)(self._copy_settings)

    def job(self, query: Query) -> Job:
        """Return the query's job, which the page's four requests about each change share."""
        items = tuple(with_values(query, **_VIEW_KEYS).items(multi=True))
        if query.get("seed", "").lower() == "random":
            return self._make_job(items)  # Each time, it is another.
        return self._cached_job(items, self.watcher.current.version, language.get())

    def forget(self) -> None:
        """Drop every upload, and the jobs that hold some."""
        self.files.clear()
        self._cached_job.cache_clear()
        self.settings_copy.cache_clear()

    def _make_job(self, items: tuple[tuple[str, str], ...], *_cache_key: object) -> Job:
        query = Query(items)
        if query.get("follow") == self.watcher.edition:
            query = with_values(query, palette=None)  # The file is newer than the query's copy.
        return Job(query, self.watcher.current, self.files)

    @property
    def followed_text(self) -> str:
        """The followed colours, as a query can hold them for a bookmark."""
        if not self.watcher.current.palette:
            return ""
        return palette_text(Job(Query(), self.watcher.current, self.files).palette)

    def _copy_settings(self, version: int) -> str:
        """Return the followed settings as a query, which a bookmark takes to other folders."""
        items = []
        with suppress(DeckgenError):  # A file is too large, which the preview says.
            items = list(settings_items(self.watcher.current.settings, _read_or_none, self.files))
        return urlencode([("edition", self.watcher.edition), *items])

    def _on_disk(self, reference: Reference) -> Iterator[bytes]:
        """Yield the settings' files of that kind, and any of that name in the studio's folder."""
        named = paths_by_kind(self.watcher.current.settings).get(reference.option, [])
        listed = [str(path) for path in Path().glob("*.*") if path.name == reference.name]
        return filter(None, map(_read_or_none, [*named, *filter(os.path.isfile, listed)]))


def _read_or_none(path: str) -> bytes | None:
    """Read a file if it can be read. A build that needs it says why it cannot."""
    with suppress(DeckgenError):
        return read_bytes(Path(path), LARGEST_PICTURE)
    return None
