"""Opens a user's font file, and says what each of its faces is."""

import logging
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import uharfbuzz
from fontTools import ttLib

from deckgen.core.errors import DeckgenError
from deckgen.core.reading import MEGABYTE
from deckgen.core.supplied import Supplied
from deckgen.draw.subsets import embedding_flag

_LARGEST_UNPACKED = 128 * MEGABYTE
_UNPACKED_SIZE = slice(16, 20)  # Of a web font's header.
_MOST_FACES = 100
_NORMAL_WIDTH = 5  # Of the nine classes of width.
_OUTLINES = {"glyf", "CFF ", "CFF2"}


class Offer(NamedTuple):
    """One face of a file. A variable one gives every weight from `lightest` to `heaviest`."""

    source: str
    face: uharfbuzz.Face
    family: str
    lightest: int
    heaviest: int
    odd_width: int
    italic: bool

    def nearest(self, weight: int) -> int:
        return min(max(weight, self.lightest), self.heaviest)

    def misfit(self, weight: int) -> tuple[bool, int, int]:
        return self.italic, self.odd_width, abs(self.nearest(weight) - weight)


@lru_cache(maxsize=24)
def offers_in(file: Supplied) -> list[Offer]:
    # A damaged font gets one line of ours, and none of the library's.
    logging.getLogger("fontTools").addHandler(logging.NullHandler())
    try:
        data = _unpacked(file.data)
        blob = uharfbuzz.Blob(data)
        count = min(max(uharfbuzz.Face(blob).count, 1), _MOST_FACES)
        return [_offer(file.name, data, uharfbuzz.Face(blob, index)) for index in range(count)]
    except DeckgenError:
        raise
    except Exception:  # fontTools reads lazily, and a damaged table may raise anything at all.
        raise DeckgenError(
            "This is not a font that deckgen reads, or it is damaged. Give a .ttf, .otf, "
            ".ttc, .woff or .woff2 file."
        ) from None


def _unpacked(data: bytes) -> bytes:
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    if int.from_bytes(data[_UNPACKED_SIZE]) > _LARGEST_UNPACKED:
        raise DeckgenError(
            f"The font unpacks to over {_LARGEST_UNPACKED // MEGABYTE} MB. Use another."
        )
    font, plain = ttLib.TTFont(BytesIO(data), recalcTimestamp=False, recalcBBoxes=False), BytesIO()
    font.flavor = None
    font.save(plain)
    return plain.getvalue()


def _offer(source: str, data: bytes, face: uharfbuzz.Face) -> Offer:
    font = ttLib.TTFont(BytesIO(data), fontNumber=face.index, lazy=True)
    # HarfBuzz takes a table that is cut off for an empty one, and would print blanks.
    if any(table.offset + table.length > len(data) for table in font.reader.tables.values()):
        raise ValueError("cut off")
    rights = embedding_flag(face)
    # Restricted, unless a looser right is set too; or not in part; or as bitmaps only.
    if rights & 0xE == 0x2 or rights & 0x300:
        raise DeckgenError(
            "The font's licence flag forbids embedding it in a PDF. Use another font."
        )
    if not len(face.unicodes) or _OUTLINES.isdisjoint(face.table_tags):
        raise DeckgenError("The font has no outlines for Unicode text. Use another font.")
    family = "".join(filter(str.isprintable, font["name"].getBestFamilyName() or "Unnamed"))[:80]
    width = font["OS/2"].usWidthClass if "OS/2" in font else _NORMAL_WIDTH
    italic = bool(font["head"].macStyle & 2)
    return Offer(source, face, family, *_weights(font), abs(width - _NORMAL_WIDTH), italic)


def _weights(font: Any) -> tuple[int, int]:
    if "fvar" in font:
        for axis in font["fvar"].axes:
            if axis.axisTag == "wght":
                return round(axis.minValue), round(axis.maxValue)
    weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
    return weight, weight
