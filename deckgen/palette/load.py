"""Turns whatever a user gives as a palette into one."""

import os
import re
from dataclasses import replace
from pathlib import Path

from deckgen.core.colours import WHITE
from deckgen.core.errors import DeckgenError, error_context, unknown_name
from deckgen.core.file_types import is_bitmap
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes
from deckgen.core.reading import LARGEST_PICTURE, MEGABYTE, check_size, decode, read_bytes
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names, read_toml

LARGEST_FILE = MEGABYTE

_TOML_LINE = re.compile(r"""^[ \t]*(\[\w+\][ \t]*$|[\w.]+[ \t]*=[ \t]*["'{])""", re.M)


def load_palette(source: str, notes: Notes, background: str = WHITE) -> Palette:
    """Load a built-in name, a file, a typed list or a palette site's URL."""
    source = source.strip()
    if source.lower() in built_in_names():
        return built_in(source.lower())
    if is_palette_path(source):
        with error_context(place=source):
            data = read_bytes(Path(source), LARGEST_PICTURE)
        return read_palette(data, source, notes, background)
    if not re.search(r"[\s,;#/]", source):
        if os.path.isfile(f"{source}.toml"):  # noqa: PTH113  Path's own raises on a long name.
            return load_palette(f"{source}.toml", notes, background)
        valid = [*built_in_names(), _("a file"), _("a list of five colours")]
        raise unknown_name(N_("palette"), source, valid)
    return read_palette(source.encode(errors="replace"), "", notes, background)


def is_palette_path(source: str) -> bool:
    if re.search(r"https?:|\.co/", source, re.I):
        return os.path.isfile(source)  # noqa: PTH113  Path's own raises on a long name.
    looks_like_one = re.search(r"[^\s,;]\.[a-z]{2,13}$", source, re.I)
    return bool(looks_like_one) or os.path.isfile(os.path.expanduser(source))  # noqa: PTH111, PTH113


def read_palette(data: bytes, name: str, notes: Notes, background: str = WHITE) -> Palette:
    """Read a palette from a file's content. `name` is a hint and a label; nothing is opened.

    Where there are colours to choose from, they are chosen to show on `background`.
    """
    ending = Path(name).suffix.lower()
    with error_context(place=name):
        check_size(data, LARGEST_PICTURE if is_bitmap(data) else LARGEST_FILE)
        if not data.strip():
            raise DeckgenError(_("The palette is empty. Give it five colours."))
        try:
            palette = _parse(data, ending, name, background, notes)
        except RecursionError:
            cause = _("The file is nested too deeply. Export it more plainly.")
            raise DeckgenError(cause) from None
    places = {role: f"{name} {place}".strip() for role, place in palette.places.items()}
    return replace(palette, places=places)


def _parse(data: bytes, ending: str, name: str, background: str, notes: Notes) -> Palette:
    if ending == ".toml":
        return read_toml(decode(data, name, notes))
    # The readers and their libraries are slow to import, and most builds do without them.
    from deckgen.palette.importing import import_swatches
    from deckgen.palette.readers.table import ENDINGS, binary_entries, text_entries

    if entries := binary_entries(data, ending, background):
        return import_swatches(entries, background, typed=False, may_be_short=False, notes=notes)
    text = decode(data, name or _("the palette"), notes)
    if ending not in ENDINGS and not text.lstrip().startswith("<") and _TOML_LINE.search(text):
        return read_toml(text)
    typed = not name and "\n" not in text.strip() and "--" not in text
    may_be_short = "colorhunt.co/" in text.lower()
    return import_swatches(text_entries(text, ending), background, typed, may_be_short, notes)
