"""Puts shaped text into a PDF, so that it can still be searched and copied."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import groupby, repeat
from operator import attrgetter
from string import ascii_uppercase

import uharfbuzz
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFString

from deckgen.core.iteration import batches
from deckgen.draw.reportlab_private import Document
from deckgen.text.fonts import Face, Glyph, embedding_flag
from deckgen.text.typeface import TextRun

_EM = 1000  # A PDF measures glyphs in thousandths of the size.
_NO_TEXT = "\N{WORD JOINER}"  # For a glyph that has no letter left to stand for.
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""

_KEPT_TABLES = {"OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"}


class PdfFont:
    """One face in one PDF. A code stands for a glyph together with its text."""

    def __init__(self, face: Face, name: str) -> None:
        self.name, self._face = name, face
        self._codes: dict[tuple[int, str], tuple[str, int]] = {}  # The code, and the glyph's width.
        self._encode = cache(self._encode_glyph)

    def show(self, run: TextRun, size: float) -> str:
        """Return the operators that set the run."""
        parts = [f"/{self.name} {size:.3f} Tf"]
        for has_marks, glyphs in _split_clusters(run):
            operators = self._show_glyphs(glyphs, size, run.rtl)
            if has_marks:  # Readers sort glyphs by place, which would shuffle the marks.
                read = reversed(glyphs) if run.rtl else glyphs
                text = _utf16_hex("".join(glyph.text for glyph in read))
                operators = f"/Span << /ActualText <feff{text}> >> BDC {operators} EMC"
            parts.append(operators)
        return " ".join(parts)

    def _show_glyphs(self, glyphs: Sequence[Glyph], size: float, rtl: bool) -> str:
        parts = []
        for up, level in groupby(glyphs, attrgetter("up")):
            codes = "".join(map(self._encode, level, repeat(rtl)))
            operators = f"[<{codes}>] TJ".replace("<>", " ")
            parts.append(f"{up * size:.3f} Ts {operators} 0 Ts" if up else operators)
        return " ".join(parts)

    def _encode_glyph(self, glyph: Glyph, rtl: bool) -> str:
        number, text, advance, right, _ = glyph
        # Readers turn a right-to-left run round letter by letter, even within one glyph.
        key = number, text[::-1] if rtl else text
        code, width = self._codes.get(key) or self._new_code(key)
        before = round(_EM * right)
        after = round(_EM * advance) - width - before
        return (f">{-before}<" if before else "") + code + (f">{-after}<" if after else "")

    def _new_code(self, key: tuple[int, str]) -> tuple[str, int]:
        width = self._face.font.get_glyph_h_advance(key[0]) / self._face.face.upem
        self._codes[key] = f"{len(self._codes) + 1:04x}", round(_EM * width)
        return self._codes[key]

    def embed(self, document: Document) -> None:
        face, glyphs = self._face, [glyph for glyph, _ in self._codes]
        outlines, numbers = subset(face, glyphs)
        tag = "".join(ascii_uppercase[byte % 26] for byte in hashlib.sha256(outlines).digest()[:6])
        family = "".join(each for each in face.family if each.isascii() and each.isalnum())
        name = f"/{tag}+{family[:30] or 'Font'}-{face.weight}"
        spans = [face.span(glyph) for glyph in glyphs]
        low, high = round(_EM * min(spans)[0]), round(_EM * max(high for _, high in spans))
        widths = [width for _, width in self._codes.values()]
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,  # Its letters are not only Latin ones.
            "FontBBox": PDFArray([-_EM, low, max(widths) + _EM, high]),
            "ItalicAngle": 0,
            "Ascent": 750,
            "Descent": -250,
            "CapHeight": 650,
            "StemV": 80,
            "FontFile2": PDFStream(PDFDictionary({"Length1": len(outlines)}), outlines),
        }
        system = {
            "Registry": PDFString("Adobe"),
            "Ordering": PDFString("Identity"),
            "Supplement": 0,
        }
        order = b"\0\0" + b"".join(numbers[glyph].to_bytes(2) for glyph in glyphs)
        cid_font = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": PDFDictionary(system),
            "FontDescriptor": document.reference(PDFDictionary(descriptor)),
            "W": f"[1 [{' '.join(map(str, widths))}]]",
            "CIDToGIDMap": PDFStream(content=order),
        }
        type0_font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": PDFArray([document.reference(PDFDictionary(cid_font))]),
            "ToUnicode": PDFStream(content=self._to_unicode()),
        }
        document.add_font(self.name, PDFDictionary(type0_font))

    def _to_unicode(self) -> str:
        lines = [
            f"<{code}> <{_utf16_hex(text or _NO_TEXT)}>\n"
            for (_, text), (code, _) in self._codes.items()
        ]
        blocks = (
            f"{len(batch)} beginbfchar\n{''.join(batch)}endbfchar\n"
            for batch in batches(lines, 100)
        )
        return _CMAP.format("".join(blocks))


def _split_clusters(run: TextRun) -> list[tuple[bool, Sequence[Glyph]]]:
    """Split the glyphs into parts, each with whether it is a letter with marks."""
    if all(glyph.text and glyph.advance for glyph in run.glyphs):
        return [(False, run.glyphs)]
    if not run.rtl:
        return [(True, run.glyphs)]
    # Readers turn a longer RTL text round in different ways, so it goes letter by letter.
    letters: list[list[Glyph]] = []
    for glyph in reversed(run.glyphs):
        if letters and not (glyph.text and glyph.advance):
            letters[-1].insert(0, glyph)
        else:
            letters.append([glyph])
    return [(len(letter) > 1, letter) for letter in reversed(letters)]


def _utf16_hex(text: str) -> str:
    return text.encode("utf-16-be").hex()


def subset(face: Face, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """Return a subset font, and each glyph's number in it. The embedding flag is kept."""
    if "glyf" in face.face.table_tags and not face.face.has_var_data:
        with suppress(RuntimeError, MemoryError):
            return _subset_with_harfbuzz(face, glyphs)
    order = sorted({0, *glyphs})
    return _rebuild_as_truetype(face, order), {glyph: place for place, glyph in enumerate(order)}


def _subset_with_harfbuzz(face: Face, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    subset_input = uharfbuzz.SubsetInput()
    subset_input.glyph_set.update(glyphs)
    subset_input.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    dropped = set(face.face.table_tags) - _KEPT_TABLES
    subset_input.drop_table_tag_set.update(int.from_bytes(tag.encode("latin-1")) for tag in dropped)
    plan = uharfbuzz.SubsetPlan(face.face, subset_input)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _rebuild_as_truetype(face: Face, glyphs: Sequence[int]) -> bytes:
    """Redraw variable fonts and cubic outlines, which a print shop's PDF cannot hold as such."""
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
