"""The table of formats, and telling which one a file has."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.file_types import binary_kind, is_bitmap
from deckgen.core.i18n import N_, _
from deckgen.palette.model import Swatch
from deckgen.palette.readers import adobe, lists, pictures, spreadsheets, stylesheets, tokens


class PaletteReader(NamedTuple):
    """A text format. `pattern` detects it in a file that has none of the endings."""

    endings: tuple[str, ...]
    pattern: str
    read: Callable[[str], Iterator[Swatch | str]]


_BY_SIGNATURE = {
    b"ASEF": adobe.read_ase,
    b"PK\x03\x04": tokens.read_procreate,
}
_WITHOUT_SIGNATURE = {".aco": adobe.read_aco, ".act": adobe.read_act}
_TEXT = (
    PaletteReader((".gpl",), r"(?i)\A\s*gimp palette", lists.read_gimp),
    PaletteReader((".pal",), r"\A\s*JASC-PAL", lists.read_jasc),
    PaletteReader((".svg",), pictures.SVG, pictures.read_svg),
    PaletteReader(
        (".json", ".tokens", ".sketchpalette"), r'\A\s*+(\[\s*+["{\[]|\{\s*+")', tokens.read_json
    ),
    PaletteReader(
        (".css", ".scss", ".less"),
        r"(?m)(?<![\w-])--\w[\w-]*+[ \t]*+:|^[ \t]*+[$@][\w-]++[ \t]*+:",
        stylesheets.read_stylesheet,
    ),
    PaletteReader((".csv", ".tsv"), spreadsheets.HEADER, spreadsheets.read_spreadsheet),
    PaletteReader((".hex",), r"(?!)", lists.read_hex),
)
ENDINGS = (
    ".toml",
    *(ending for reader in _TEXT for ending in reader.endings),
    ".txt",
    ".ase",
    *_WITHOUT_SIGNATURE,
    ".swatches",
    ".png",
    ".jpg",
)


def binary_entries(data: bytes, ending: str, background: str) -> Iterator[Swatch | str] | None:
    """Read the entries of a file in a binary format, or return None for one that may be text."""
    if is_bitmap(data):
        return pictures.read_bitmap(data, background)
    for signature, read in _BY_SIGNATURE.items():
        if data.startswith(signature):
            return read(data)
    if ending in _WITHOUT_SIGNATURE:
        return _WITHOUT_SIGNATURE[ending](data)
    if kind := binary_kind(data):
        raise _unreadable(kind)
    if ending in (".ase", ".png", ".jpg", ".jpeg", ".swatches") or data.startswith(b"RIFF"):
        raise _unreadable(_("a damaged file, or another program's own"))
    return None


def text_entries(text: str, ending: str) -> Iterator[Swatch | str]:
    by_content = [reader for reader in _TEXT if re.search(reader.pattern, text[:100_000])]
    if text.lstrip().startswith("<") and not re.search(pictures.SVG, text[:100_000]):
        raise _unreadable(_("a web page or other XML"))
    if "\0" in text:
        raise _unreadable(_("a damaged file, or another program's own"))
    by_ending = [reader for reader in _TEXT if ending in reader.endings]
    readers = by_ending or by_content
    return readers[0].read(text) if readers else lists.read_list(text)


def _unreadable(kind: str) -> DeckgenError:
    cause = N_("This seems to be {kind}. Export the colours as: {endings}.")
    return DeckgenError(_(cause, kind=kind, endings=", ".join(ENDINGS)))
