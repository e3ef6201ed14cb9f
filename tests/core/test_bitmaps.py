"""PNGs of every bit depth keep their tones and their transparency."""

import struct
import zlib
from pathlib import Path

import numpy
import pytest

from deckgen.palette.readers.pictures import read_bitmap
from tests.support.pages import sides, where
from tests.support.pictures import embedded, svg

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
# Bit depth, colour type, the clear pixel, the solid pixel, and the colour of the solid one.
# With sixteen bits the two differ only in their low byte, which must be enough.
KINDS = {
    "grey-1": (1, GREY, [1], [0], "#000000"),
    "grey-2": (2, GREY, [2], [1], "#555555"),
    "grey-4": (4, GREY, [9], [5], "#555555"),
    "grey-8": (8, GREY, [9], [0x55], "#555555"),
    "grey-16": (16, GREY, [0x5556], [0x5555], "#555555"),
    "rgb-8": (8, RGB, [1, 2, 3], [0xCC, 0, 0], "#cc0000"),
    "rgb-16": (16, RGB, [0xCC12, 0, 0], [0xCCCC, 0, 0], "#cc0000"),
    "palette-2": (2, PALETTE, [0], [1], "#cc0000"),
    "grey-alpha-16": (16, GREY_ALPHA, [0, 0], [0x5555, 0xFFFF], "#555555"),
    "rgba-16": (16, RGBA, [0, 0, 0, 0], [0xCCCC, 0, 0, 0xFFFF], "#cc0000"),
}


def png(bits, colour_type, clear, solid):
    """A square whose left half is clear. Pillow cannot write most of these."""
    row = "".join(f"{level:0{bits}b}" for level in clear * 32 + solid * 32)
    chunks = {b"IHDR": struct.pack(">IIBBBBB", 64, 64, bits, colour_type, 0, 0, 0)}
    if colour_type == PALETTE:
        chunks |= {b"PLTE": bytes.fromhex("00cc00cc0000"), b"tRNS": b"\0"}
    elif colour_type in (GREY, RGB):
        chunks[b"tRNS"] = numpy.array(clear, ">u2").tobytes()
    chunks[b"IDAT"] = zlib.compress((b"\0" + int(row, 2).to_bytes(len(row) // 8)) * 64)
    chunks[b"IEND"] = b""
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
        for name, body in chunks.items()
    )


def back(make, picture):
    made = make(deck="tip", only="1", card="square", layout="backs", back_picture=picture)
    ((_, image),) = sides(made, "back", 2)
    return image


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "in_svg"), [*((kind, False) for kind in KINDS), ("grey-16", True), ("rgb-16", True)]
)
def test_the_ground_shows_through_the_clear_half(make, kind, in_svg):
    *pixels, colour = KINDS[kind]
    Path("a.png").write_bytes(png(*pixels))
    image = back(make, svg(embedded(png(*pixels))) if in_svg else "a.png")
    ground = back(make, svg('<rect x="30" width="30" height="40"/>'))
    assert (image[20:-20, 20:50] == ground[20:-20, 20:50]).all()
    assert where(image[20:-20, -50:-20], colour, 4).all()


@pytest.mark.parametrize("kind", KINDS)
def test_a_swatch_sheet_gives_only_its_solid_colour(kind):
    *pixels, colour = KINDS[kind]
    assert [swatch.value for swatch in read_bitmap(png(*pixels), "#ffffff")] == [f"{colour}ff"]
