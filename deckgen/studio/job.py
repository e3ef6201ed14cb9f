"""What one query asks for: its options over the followed settings, and its files."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from deckgen.commands.lessons import column_choice
from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.core.reading import UserFile, read_bytes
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
from deckgen.studio.class_table import SAVED_FILE, ClassTable
from deckgen.studio.editions import PALETTE_FILE
from deckgen.studio.products import FIELDS, FILES, LOST, WORKSHEETS
from deckgen.studio.query import (
    Mistake,
    Query,
    parse_query,
    product_of,
    require_within_limits,
    with_values,
)
from deckgen.studio.spare_line import parse_line
from deckgen.studio.uploads import LIMITS, UploadStore, references_in
from deckgen.studio.watcher import WatchedFiles

_DEFAULT_CLASS_SIZE = 28  # Worksheets, where there is no class list.
# What the browser suggests, below the settings: its country's paper, its language, a kept offset.
_USUAL = {"usual_paper": "paper", "usual_lang": "lang", "usual_offset": "back_offset"}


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
        self.has_line = product is LOST and bool(query.get("line", "").strip())
        if self.has_line:
            try:
                flags |= parse_line(query["line"])
            except DeckgenError as error:
                self.mistakes.append(Mistake("line", "", error))
        self.given = given_options(product.command, flags, settings)
        if self.given.get("layout") == SPECS["layout"].parse("fold"):  # The offset is hidden then.
            self.mistakes = [each for each in self.mistakes if each.option != "back_offset"]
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
        if self.class_table and self.class_table.is_edited:
            edited = self.class_table.as_csv(self.options["difficulty"].value)
            files["class_list"] = [UserFile(SAVED_FILE, edited)]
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
        if self.class_table and self.class_table.is_edited:  # It has but two, plain columns.
            flags = {name: flags[name] for name in flags if not name.endswith("_column")}
        return make_request(self.product.command, flags, uploads=self.uploads)

    @cached_property
    def class_table(self) -> ClassTable | None:
        """The class, unless there is none or it cannot be read. The preview then says why."""
        if self.product is not WORKSHEETS:
            return None
        reference = next(references_in(self.query, ["class_list"]), None)
        choice = column_choice(self.options, self.options["lang"].value)
        with suppress(DeckgenError):
            if reference and reference.checksum:
                return ClassTable(self._files.content(reference), choice, self.query)
            if path := self.options["class_list"].value:
                return ClassTable(read_bytes(Path(path), LIMITS["class_list"]), choice, self.query)
        return None

    @property
    def has_lost_deck(self) -> bool:
        return bool(self.request.record or self.has_line)

    @property
    def overrides(self) -> list[str]:
        """The fields and kinds of file for which the page sets the followed files aside."""
        settings, query = self.followed.settings, self.query
        fields = [
            name
            for name in FIELDS
            if name in query and name in self.product.options
            if (name in settings and settings[name].value != self.options[name].value)
            or (name == "colour" and self.followed.palette and "palette" not in query)
        ]
        named = paths_by_kind(texts_of(settings))
        replaced = (each.option for each in references_in(query, self.product.options))
        return [*fields, *dict.fromkeys(kind for kind in replaced if named.get(kind))]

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
    suggested = Query((name, query.get(key, "")) for key, name in _USUAL.items())
    defaults, _ = parse_query(suggested, product.options)
    if product is WORKSHEETS:
        defaults |= parse_layer({"copies": _DEFAULT_CLASS_SIZE})
    if product is LOST and any(references_in(query, ["from_file"])):
        defaults = {name: defaults[name] for name in defaults if name == "back_offset"}
    cleared = {name for name in query if not "".join(query.getlist(name)).strip()}
    cleared.add("from_file")
    replaced = {each.option for each in references_in(query, product.options)}
    kept = {
        kind: paths
        for kind, paths in paths_by_kind(texts_of(settings)).items()
        if kind not in replaced
    }
    others = {name: settings[name] for name in settings if not SPECS[name].limit}
    layer = defaults | others | parse_layer(options_naming(kept))
    return {name: layer[name] for name in layer if name in product.options and name not in cleared}


def _has_class(query: Query, settings: Layer) -> bool:
    uploaded = (each.checksum for each in references_in(query, ["class_list"]))
    return any(uploaded) or "class_list" in settings
