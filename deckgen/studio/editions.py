"""An edition's settings and files, as a query that a bookmark can hold, and as a zip."""

import json
import posixpath
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import (
    N_,
    _,
)
from deckgen.core.notes import Fix, Notes, key_of
from deckgen.core.picture_metadata import without_metadata
from deckgen.core.reading import MEGABYTE, check_size, decode, to_nfc
from deckgen.games.table import palette_file
from deckgen.options.files import OPTION_OF, PLACE_OF, RECORDED_KINDS, options_naming, paths_by_kind
from deckgen.options.merging import resolve
from deckgen.options.settings import DEFAULT_FILE, FORMAT, parse_settings
from deckgen.options.table import Options, non_default, texts_of
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names, with_defaults
from deckgen.pipeline.palette import choose_palette
from deckgen.pipeline.request import Request
from deckgen.studio.products import FIELDS
from deckgen.studio.query import Query, palette_in, parse_query
from deckgen.studio.uploads import UploadStore

PALETTE_FILE = "palette.toml"
LARGEST_EDITION, MOST_ENTRIES = 100 * MEGABYTE, 200  # The size counts both packed and unpacked.

_HEADER = "# Run deckgen build in this folder to print the edition, or deckgen studio to change it."


def palette_text(palette: Palette) -> str:
    """Return a palette's file without its comments, for a query to hold."""
    lines = palette_file(palette).decode().splitlines()
    return "\n".join(line.partition("  # ")[0] for line in lines if line and line[0] != "#")


def settings_items(
    settings: Options, read: Callable[[str], bytes | None], store: UploadStore
) -> Iterator[tuple[str, str]]:
    """Yield the settings as a query's items. The store then holds each file that `read` finds."""
    texts = texts_of(
        replace(settings, figure=None) if paths_by_kind(settings)["figure"] else settings
    )
    for name in [name for name in FIELDS if name in texts]:
        for value in texts[name] if isinstance(texts[name], tuple) else [texts[name]]:
            yield name, str(value).lower() if isinstance(value, bool) else str(value)
    for kind, paths in paths_by_kind(settings).items():
        for path in paths:
            if (data := read(path)) is not None:
                yield "file", str(store.hold(kind, path, data))


def open_edition(data: bytes, store: UploadStore, notes: Notes) -> Query:
    """Return the query for a saved edition's zip. Nothing is written, and no path is opened."""
    files = _unzip(data)
    found = [name for name in files if posixpath.basename(name) == DEFAULT_FILE.name]
    if not found:
        raise DeckgenError(
            _(
                "This zip is no edition, as it has no deckgen.toml. "
                "Give one that “Save this edition” made."
            )
        )
    settings_path = min(found, key=len)

    def entry_for(path: str) -> str:
        relative = path.replace("\\", "/")
        return to_nfc(
            posixpath.normpath(posixpath.join(posixpath.dirname(settings_path), relative))
        )

    def read(path: str) -> bytes:
        if entry_for(path) not in files:
            raise DeckgenError(
                _("The edition lacks its file {file}. Add it to the zip.", file=quote(path))
            )
        return files[entry_for(path)]

    with error_context(place=DEFAULT_FILE.name):
        text = decode(check_size(files[settings_path], MEGABYTE), DEFAULT_FILE.name, notes)
        settings = parse_settings(text)
    query = Query(list(settings_items(settings, read, store)))
    if source := query.get("palette"):
        for path in (source, f"{source}.toml"):
            if entry_for(path) in files:
                query.pop("palette", None)
                items = _palette_items(palette_in(read(path), path, notes))
                query = Query([*items, *query.items(multi=True)])
    return query


def _palette_items(palette: Palette) -> list[tuple[str, str]]:
    """Return the palette as the page's controls would have made it, so that it can be changed."""
    names = [("colour_name", f"{slot}={name}") for slot, name in palette.names.items()]
    ways = []
    for name in built_in_names():
        changes = palette.colours.items() - with_defaults(built_in(name)).colours.items()
        for colours in (changes, palette.colours.items()):
            items = [("palette", name), *(("colour", "=".join(each)) for each in sorted(colours))]
            items += names * (palette.names != built_in(name).names)
            items += [("symbols", str(palette.symbols).lower())] * (
                palette.symbols != built_in(name).symbols
            )
            options = resolve("build", parse_query(Query(items), FIELDS)[0])
            if choose_palette(options, None, None, Notes()) == with_defaults(palette):
                ways.append(items)
    return min(
        ways, key=len, default=[("palette", palette_text(replace(palette, names={}))), *names]
    )


def _unzip(data: bytes) -> dict[str, bytes]:
    damaged = suppress(BadZipFile, EOFError, RuntimeError, ValueError, OSError, zlib.error)
    with damaged, ZipFile(BytesIO(data)) as archive:
        entries = archive.infolist()
        unpacked = sum(entry.file_size for entry in entries)
        if len(entries) > MOST_ENTRIES or unpacked > LARGEST_EDITION:
            cause = N_(
                "The zip holds over {count} files, or over {size} MB. "
                "Leave out what the edition does not use."
            )
            raise DeckgenError(_(cause, count=MOST_ENTRIES, size=LARGEST_EDITION // MEGABYTE))
        # Other methods unpack a whole chunk at once, whatever size the entry declares.
        if all(entry.compress_type <= ZIP_DEFLATED for entry in entries):
            return {_name_of(each): archive.open(each).read(each.file_size) for each in entries}
    raise DeckgenError(_("This is no zip, or it is damaged or locked. Save the edition again."))


def _name_of(entry: ZipInfo) -> str:
    """`zip` and macOS write UTF-8 without saying so, and macOS writes the accents apart."""
    with suppress(UnicodeError):
        return to_nfc(entry.filename.encode("cp437").decode())
    return to_nfc(entry.filename)


def edition_zip(request: Request) -> bytes:
    """Zip a folder in which `deckgen build` writes the same bytes as the request gives."""
    given = replace(
        request.given, colour=None, colour_name=None, picture=None, palette=PALETTE_FILE
    )
    given = replace(given, back_offset=None)  # It belongs to the printer.
    settings = {"format": FORMAT, **non_default(given, "build")}
    files = {PALETTE_FILE: palette_file(request.palette)}
    # Under the names that the record has, since the record is part of the PDF.
    for kind in RECORDED_KINDS:
        for name, original in request.files[kind]:
            data = without_metadata(original) if kind in ("logo", "figure", *PLACE_OF) else original
            if files.setdefault(name, data) != data:
                fix = Fix(OPTION_OF[kind], kind="a differently named")
                cause = _("Two different files are called {name}.", name=quote(name))
                raise DeckgenError(cause, fix.option, [fix])
    names = {kind: [each.name for each in request.files[kind]] for kind in RECORDED_KINDS}
    settings |= options_naming(names)
    lines = (f"{key_of(name)} = {_to_toml(value)}" for name, value in settings.items())
    return zip_files(
        "edition", {DEFAULT_FILE.name: "\n".join((_HEADER, *lines, "")).encode(), **files}
    )


def _to_toml(value: object) -> str:
    """Format as JSON, which TOML reads. Escape what is invisible, so that it reads back intact."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)


def zip_files(folder: str, files: Mapping[str, bytes]) -> bytes:
    """Zip the files without dates, so that the same files give the same zip."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(f"{folder}/{name}")
            entry.create_system = 3  # Unix, whose file modes these are. Windows would write 0.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()
