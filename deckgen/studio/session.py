"""What the studio was started with, and the job that a query asks of it."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.games.table import palette_file
from deckgen.options.files import options_naming, paths_by_kind
from deckgen.options.layers import given_options, merge_layers
from deckgen.options.settings import DEFAULT_FILE
from deckgen.options.table import SPECS, Layer, parse_layer, stored_in, texts_of
from deckgen.palette.model import Palette
from deckgen.pipeline.palette import choose_palette
from deckgen.pipeline.request import (
    Request,
    Uploads,
    inherited_options,
    make_request,
    random_seed,
)
from deckgen.record.model import Record
from deckgen.record.read import load_record
from deckgen.studio.products import FILES, LOST, WORKSHEETS
from deckgen.studio.query import Query, parse_query, product_of, require_within_limits, with_values
from deckgen.studio.uploads import UploadStore, references_in
from deckgen.studio.watcher import FileWatcher, WatchedFiles

PALETTE_FILE = "palette.toml"  # In a saved edition.
_DEFAULT_CLASS_SIZE = 28  # Worksheets, where there is no class list.
# These keys choose what is shown of a job, and leave the job as it is.
_VIEW_KEYS = dict.fromkeys(("part", "view", "vision", "page", "imported", "export", "base_url"))


class Session:
    """One run of the studio: the files that it follows, and those that its page has sent."""

    def __init__(self, flags: Layer, settings_file: Path | None = None) -> None:
        self.watcher, self.files = FileWatcher(flags, settings_file), UploadStore()
        self.instance = secrets.token_hex()  # It lets a page see that the studio was started again.
        self._cached_job = lru_cache(maxsize=2)(self._make_job)

    def job(self, query: Query) -> "Job":
        """Return the query's job, which the page's four requests about each change share."""
        items = tuple(with_values(query, **_VIEW_KEYS).items(multi=True))
        if query.get("seed", "").strip().lower() == "random":
            return self._make_job(items, 0)  # Each time, it is another.
        return self._cached_job(items, self.watcher.current.version)

    def _make_job(self, items: tuple[tuple[str, str], ...], version: int) -> "Job":
        query = Query(items)
        if query.get("follow") == self.watcher.edition:
            query = with_values(query, palette=None)  # The file is newer than the query's copy.
        return Job(query, self.watcher.current, self.files)

    @property
    def followed_text(self) -> str:
        """The followed colours, as a query can hold them for a bookmark."""
        if not self.watcher.current.palette:
            return ""
        job = Job(Query(), self.watcher.current, self.files)
        lines = palette_file(job.palette).decode().splitlines()
        return "\n".join(line.partition("  # ")[0] for line in lines if line and line[0] != "#")


class Job:
    """What one query asks for. Only its `request` needs every value to be right."""

    def __init__(self, query: Query, followed: WatchedFiles, files: UploadStore) -> None:
        self.query, self.followed, self._files = query, followed, files
        self.product = product = product_of(query)
        settings = _settings_for(query, followed.settings)
        if _has_class(query, settings):
            settings.pop("copies", None)
            query = with_values(query, copies=None)
        flags, self.mistakes = parse_query(query, product.options)
        self.given = given_options(product.command, flags, settings)
        self.options = merge_layers(product.command, self.given, {})

    @cached_property
    def palette(self) -> Palette:
        """The palette that is asked for, playable or not."""
        return choose_palette(self.options, None, self.followed.palette, Notes())

    @cached_property
    def uploads(self) -> Uploads:
        in_use = (name for option in FILES for name in self.file_names(option))
        taken = [DEFAULT_FILE.name, PALETTE_FILE, *in_use]
        files = self._files.user_files(self.query, self.product.options, taken)
        return Uploads(next(iter(files.pop("from_file", ())), None), files, self.followed.palette)

    @cached_property
    def request(self) -> Request:
        self.require_no_mistakes()
        require_within_limits(texts_of(self.given))
        fixed: dict[str, object] = {}
        if self.options["seed"].value.lower() == "random":
            fixed["seed"] = random_seed()  # The page takes it into its URL.
        if self.product is LOST:
            fixed = {"rules": False, "only": self.query.get("lost") or None}
        flags = self.given | parse_layer(fixed)
        return make_request(self.product.command, flags, uploads=self.uploads)

    @cached_property
    def lost_record(self) -> Record | None:
        """The record of lost cards, unless it is missing or broken. The preview then says why."""
        reference = next(references_in(self.query, ["from_file"]), None)
        if reference and self.product is LOST:
            with suppress(DeckgenError):
                return _cached_record(self._files.content(reference))
        return None

    @cached_property
    def printing(self) -> Layer:
        """The given options, over the print options of any lost cards' record."""
        inherited = inherited_options(self.lost_record)
        stored = {name: inherited[name] for name in stored_in("printing") if name in inherited}
        return stored | self.given

    def require_no_mistakes(self, among: Collection[str] | None = None) -> None:
        """Raise the first mistake in those options, or else in any."""
        for option, _, error in self.mistakes:
            if among is None or option in among:
                raise error

    def file_names(self, option: str) -> list[str]:
        """Return the names of the files that the settings give for it."""
        return [Path(path).name for path in paths_by_kind(texts_of(self.options)).get(option, ())]


@lru_cache(maxsize=2)
def _cached_record(data: bytes) -> Record:
    return load_record(data, "", Notes())


def _settings_for(query: Query, settings: Layer) -> Layer:
    """Return the settings over the page's defaults, less those the query clears or replaces."""
    product = product_of(query)
    defaults = {
        "paper": "letter" if query.get("usual_paper") == "letter" and product is not LOST else None,
        "copies": _DEFAULT_CLASS_SIZE if product is WORKSHEETS else None,
    }
    cleared = {name for name in query if not "".join(query.getlist(name)).strip()}
    cleared.add("from_file")
    replaced = {each.option for each in references_in(query, product.options)}
    kept = {
        kind: paths
        for kind, paths in paths_by_kind(texts_of(settings)).items()
        if kind not in replaced
    }
    others = {name: settings[name] for name in settings if not SPECS[name].limit}
    layer = parse_layer(defaults) | others | parse_layer(options_naming(kept))
    return {name: layer[name] for name in layer if name in product.options and name not in cleared}


def _has_class(query: Query, settings: Layer) -> bool:
    uploaded = (each.checksum for each in references_in(query, ["class_list"]))
    return any(uploaded) or "class_list" in settings


def reprint_job(session: Session, data: bytes, query: Query) -> Job:
    record = session.files.hold("from_file", query.get("name", ""), data)
    return session.job(with_values(query, make=LOST.name, file=str(record), lost=query.get("ids")))
