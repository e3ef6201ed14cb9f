"""What one query asks for: its options over the followed settings, and its files."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import (
    language,
)
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import UserFile, read_bytes
from deckgen.options.files import OPTION_OF, options_naming, paths_by_kind
from deckgen.options.merging import NO_OPTIONS, given_options, overlay, resolve
from deckgen.options.parsers import FIGURES
from deckgen.options.settings import DEFAULT_FILE
from deckgen.options.table import Options, given_in, subset
from deckgen.palette.model import Palette
from deckgen.pipeline.lessons import class_choice
from deckgen.pipeline.palette import choose_palette
from deckgen.pipeline.request import (
    Request,
    make_request,
    random_seed,
)
from deckgen.record.model import Record
from deckgen.record.read import load_record
from deckgen.studio.class_table import SAVED_FILE, ClassTable
from deckgen.studio.editions import PALETTE_FILE
from deckgen.studio.products import FIELDS, FILES, LOST, WORKSHEETS
from deckgen.studio.query import (
    Mistake,
    Query,
    parse_query,
    product_of,
    require_within_limits,
)
from deckgen.studio.spare_line import parse_line, require_same_code
from deckgen.studio.uploads import LIMITS, UploadStore, references_in
from deckgen.studio.watcher import WatchedFiles

_DEFAULT_CLASS_SIZE = 28  # Worksheets, where there is no class list.
# What the browser suggests, below the settings: its country's paper, its language, a kept offset.
_USUAL = {"usual_paper": "paper", "usual_lang": "lang", "usual_offset": "back_offset"}


class Job:
    """What one query asks for. Only its `request` needs every value to be right."""

    def __init__(self, query: Query, followed: WatchedFiles, files: UploadStore) -> None:
        self.query, self.followed, self._files = query, followed, files
        self.product = product_of(query)
        self.has_line = self.product is LOST and bool(query.get("line", "").strip())
        self.record, self._notes = self._open_record()
        flags, self.mistakes = self._parse_flags()
        settings = _settings_for(query, followed.settings)
        self.given = given_options(self.product.command, flags, settings)
        if (
            any(each.checksum for each in references_in(query, ["class_list"]))
            or settings.class_list
        ):
            self.given = replace(self.given, copies=None)
            self._ignore_mistakes("copies")
        recorded = self.record.options if self.record else NO_OPTIONS
        self.options = resolve(self.product.command, self.given, recorded)
        if self.options.layout == "fold":
            self._ignore_mistakes("back_offset")

    def _open_record(self) -> tuple[Record | None, tuple[Note, ...]]:
        """Return the record of lost cards with its notes, unless it is missing or broken."""
        reference = next(references_in(self.query, ["from_file"]), None)
        if reference and self.product is LOST:
            with suppress(DeckgenError):  # `request` says why.
                file = UserFile(reference.name, self._files.content(reference))
                return _cached_record(file, language.get())
        return None, ()

    def _parse_flags(self) -> tuple[Options, list[Mistake]]:
        flags, mistakes = parse_query(self.query, self.product.options)
        if self.has_line:
            try:
                flags = overlay(flags, parse_line(self.query["line"]))
            except DeckgenError as error:
                mistakes.append(Mistake("line", "", error))
        if self.product is LOST:
            flags = replace(flags, rules=False, only=self.query.get("lost") or None)
        return flags, mistakes

    def _ignore_mistakes(self, option: str) -> None:
        """Forget the mistakes in a field that the page hides."""
        self.mistakes = [each for each in self.mistakes if each.option != option]

    @cached_property
    def palette(self) -> Palette:
        """The palette that is asked for, playable or not."""
        return choose_palette(self.options, None, self.followed.palette, Notes())

    @cached_property
    def uploads(self) -> dict[str, list[UserFile]]:
        in_use = (name for option in FILES for name in self.file_names(option))
        taken = [DEFAULT_FILE.name, PALETTE_FILE, *in_use]
        files = self._files.user_files(self.query, self.product.options, taken)
        if table := self._table_to_print:
            files["class_list"] = [UserFile(SAVED_FILE, table.as_csv())]
        return files

    @cached_property
    def request(self) -> Request:
        self.require_no_mistakes()
        require_within_limits(given_in(self.given))
        if not self.record and (broken := self.uploads.get("from_file")):
            _cached_record(broken[0], language.get())
        changes: dict[str, Any] = {}
        if self.options.seed.lower() == "random" and self.product is not LOST:
            changes["seed"] = random_seed()  # The page takes it into its URL.
        if table := self._table_to_print:
            changes |= table.saved_options()
        options, given = replace(self.options, **changes), replace(self.given, **changes)
        notes = Notes(*self._notes)
        request = make_request(
            options, given, self.record, notes, self.uploads, self.followed.palette
        )
        # A bookmark of release 1.3 has its lost cards, and no field for the code.
        if self.has_line and ("code" in self.query or "lost" not in self.query):
            require_same_code(request, self.query.get("code", ""))
        return request

    @cached_property
    def class_table(self) -> ClassTable | None:
        """The class, unless there is none or it cannot be read. The preview then says why."""
        if self.product is not WORKSHEETS:
            return None
        reference = next(references_in(self.query, ["class_list"]), None)
        with suppress(DeckgenError):
            if reference and reference.checksum:
                return self.table_of(self._files.content(reference))
            if path := self.options.class_list:
                return self.table_of(read_bytes(Path(path), LIMITS["class_list"]))
        return None

    @property
    def _table_to_print(self) -> ClassTable | None:
        """The class, unless it is a followed file that can be printed as it is."""
        table = self.class_table
        is_upload = any(references_in(self.query, ["class_list"]))
        return table if table and (is_upload or table.differs_from_file) else None

    def table_of(self, data: bytes) -> ClassTable:
        return ClassTable(data, class_choice(self.options, self.options.lang), self.query)

    @property
    def has_lost_deck(self) -> bool:
        return bool(self.request.record or self.has_line)

    @property
    def overrides(self) -> list[str]:
        """The fields and kinds of file for which the page sets the followed files aside."""
        settings, query = given_in(self.followed.settings), self.query
        fields = [
            name
            for name in FIELDS
            if name in query and name in self.product.options
            if (name in settings and settings[name] != getattr(self.options, name))
            or (name in ("palette", "colour") and self.followed.palette)
            or (name in ("palette", "colour") and settings and "edition" in query)
        ]
        named = paths_by_kind(self.followed.settings)
        replaced = (each.option for each in references_in(query, self.product.options))
        return [*fields, *dict.fromkeys(kind for kind in replaced if named.get(kind))]

    def require_no_mistakes(self, among: Collection[str] | None = None) -> None:
        """Raise the first mistake in those options, or else in any."""
        for option, _, error in self.mistakes:
            if among is None or option in among:
                raise error

    def file_names(self, option: str) -> list[str]:
        """Return the names of the files that the settings give for it."""
        return [Path(path).name for path in paths_by_kind(self.options).get(option, ())]


@lru_cache(maxsize=2)
def _cached_record(file: UserFile, language: str) -> tuple[Record, tuple[Note, ...]]:
    notes = Notes()
    return load_record(file.data, file.name, notes), tuple(notes)


def _settings_for(query: Query, settings: Options) -> Options:
    """Return the settings over the page's defaults, less those the query clears or replaces."""
    product = product_of(query)
    suggested = Query((name, query.get(key, "")) for key, name in _USUAL.items())
    defaults, _ = parse_query(suggested, product.options)
    if product is LOST and any(references_in(query, ["from_file"])):
        defaults = subset(defaults, ["back_offset"])
    replaced = {each.option for each in references_in(query, product.options)}
    kept = {kind: paths for kind, paths in paths_by_kind(settings).items() if kind not in replaced}
    values = {"copies": _DEFAULT_CLASS_SIZE, **given_in(defaults), **given_in(settings)}
    built_in = settings.figure if settings.figure in FIGURES and "figure" not in replaced else None
    values |= dict.fromkeys(OPTION_OF.values()) | {"figure": built_in} | options_naming(kept)
    cleared = {name for name in query if not "".join(query.getlist(name)).strip()}
    return subset(Options(**values), {*product.options} - cleared - {"from_file"})
