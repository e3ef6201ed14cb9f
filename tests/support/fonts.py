"""Fonts of odd kinds, made from the bundled one."""

from functools import cache
from io import BytesIO
from pathlib import Path

from fontTools import subset, ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from deckgen.text.fonts import font_file


def made_font(path, stretch=1.0, rights=0, extra="", variable=False, sunk=0):
    """Latin letters only. The `extra` characters look like an H, and the digits are `sunk`."""
    Path(path).write_bytes(_font_bytes(stretch, rights, extra, variable, sunk))
    return path


@cache
def _latin_letters():
    font, saved = ttLib.TTFont(font_file("Regular")), BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    subsetter.populate(unicodes=[*range(0x20, 0x7F), *range(0xC0, 0x180)])
    subsetter.subset(font)
    font.save(saved)
    return saved.getvalue()


@cache
def _font_bytes(stretch, rights, extra, variable, sunk):
    font, saved = ttLib.TTFont(BytesIO(_latin_letters())), BytesIO()
    digits = {font.getBestCmap()[ord(digit)] for digit in "0123456789"}
    outlines = {
        name: font["glyf"][name].getCoordinates(font["glyf"]) for name in font.getGlyphOrder()
    }
    for name, (points, ends, flags) in outlines.items():
        glyph = font["glyf"][name]
        if ends:
            glyph.coordinates, glyph.endPtsOfContours, glyph.flags = points.copy(), ends, flags
            glyph.numberOfContours, glyph.program = len(ends), ttLib.tables.ttProgram.Program()
            glyph.program.fromBytecode(b"")
            glyph.coordinates.scale((stretch, 1))
            glyph.coordinates.translate((0, -sunk if name in digits else 0))
            glyph.coordinates.toInt()
        font["hmtx"][name] = tuple(round(stretch * each) for each in font["hmtx"][name])
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= dict.fromkeys(map(ord, extra), "H")
    font["OS/2"].fsType = rights
    builder = FontBuilder(font=font)
    builder.setupNameTable({"familyName": "Made", "styleName": "Regular"})
    if variable:  # At its heaviest, every letter takes 300 units more room.
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        wider = {
            name: [
                TupleVariation(
                    {"wght": (0, 1, 1)}, [(0, 0)] * (len(points) + 1) + [(300, 0), (0, 0), (0, 0)]
                )
            ]
            for name, (points, _, _) in outlines.items()
        }
        builder.setupGvar(wider)
    font.save(saved)
    return saved.getvalue()
