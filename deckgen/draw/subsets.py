"""The glyphs that a PDF uses, as a small TrueType font. Their numbers follow their order."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

import uharfbuzz

from deckgen.draw.faces import Face

_KEPT_TABLES = {"OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"}
_RIGHTS = slice(8, 10)  # Of the table OS/2.


def embedding_flag(face: uharfbuzz.Face) -> int:
    return int.from_bytes(face.reference_table("OS/2").data[_RIGHTS])


def subset(face: Face, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """The font, and each glyph's number in it. The licence's embedding flag goes along."""
    if "glyf" in face.face.table_tags and not face.face.has_var_data:
        with suppress(RuntimeError, MemoryError):
            return _cut_down(face, glyphs)
    order = sorted({0, *glyphs})
    return _redrawn(face, order), {glyph: place for place, glyph in enumerate(order)}


def _cut_down(face: Face, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    dropped = set(face.face.table_tags) - _KEPT_TABLES
    wanted.drop_table_tag_set.update(int.from_bytes(tag.encode("latin-1")) for tag in dropped)
    plan = uharfbuzz.SubsetPlan(face.face, wanted)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _redrawn(face: Face, glyphs: Sequence[int]) -> bytes:
    """For variable fonts and cubic outlines, which a print shop's PDF cannot hold as such."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    units, outlines, metrics = face.face.upem, {}, {}
    for glyph in glyphs:
        name, pen = f"g{glyph}" if glyph else ".notdef", TTGlyphPen(None)
        face.font.draw_glyph_with_pen(glyph, Cu2QuPen(pen, units / 2000))
        outlines[name] = pen.glyph()
        left = min((x for x, _ in outlines[name].coordinates), default=0)
        metrics[name] = max(face.font.get_glyph_h_advance(glyph), 0), round(left)
    builder = FontBuilder(units)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False  # So that the same build gives the same bytes.
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=units, descent=-units // 4)
    builder.setupNameTable({"familyName": face.family, "styleName": "Regular"})
    builder.setupOS2(fsType=embedding_flag(face.face), xAvgCharWidth=0)
    builder.setupPost(keepGlyphNames=False)
    buffer = BytesIO()
    builder.save(buffer)
    return buffer.getvalue()
