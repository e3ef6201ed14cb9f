"""A user's fonts. Whatever their kind, the glyphs in use are redrawn as a small TrueType font."""

import hashlib
import logging
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple, cast

from fontTools import ttLib
from fontTools import unicodedata as unicode_scripts
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.supplied import Supplied
from deckgen.draw.fonts import CAP_HEIGHT, Font, Typeface
from deckgen.theme.typefaces import WEIGHTS, bundled_font

# Scripts whose letters stand one after another from left to right, each always in one shape.
_PLAIN_SCRIPTS = (
    "Zyyy Zinh Zzzz Latn Grek Cyrl Armn Geor Hani Hira Kana Bopo Hang Ethi Cher Cans Yiii Tfng Copt"
)
_ALWAYS = "".join(map(chr, range(0x20, 0x7F))) + "·→−×÷“”…"


class _Opened(NamedTuple):
    file: Supplied
    font: Any
    family: str
    weights: tuple[int, int]
    italic: bool

    def misfit(self, weight: int) -> tuple[bool, int]:
        return self.italic, max(self.weights[0] - weight, weight - self.weights[1], 0)


@lru_cache(maxsize=4)
def own_typeface(files: tuple[Supplied, ...], characters: frozenset[str]) -> Typeface:
    """A typeface for those characters. The bundled font supplies any that the user's fonts lack."""
    # A damaged font gets one line of ours, and none of the library's.
    logging.getLogger("fontTools").addHandler(logging.NullHandler())
    wanted = sorted({*_ALWAYS, *(each for each in characters if not needs_shaping(each))})
    # Where one family lacks a character, the next that was given may have it.
    families: defaultdict[str, list[_Opened]] = defaultdict(list)
    for opened in map(_open, files):
        families[opened.family].append(opened)
    fonts = {
        weight: [
            _redrawn(min(family, key=lambda each: each.misfit(number)), number, wanted)
            for family in families.values()
        ]
        for weight, number in WEIGHTS.items()
    }
    return Typeface(lambda weight: [*fonts[weight], bundled_font(weight)])


def needs_shaping(character: str) -> str:
    """The name of the character's script, if it cannot simply be set letter by letter."""
    script = unicode_scripts.script(character)
    if unicodedata.combining(character) and script == "Zinh":
        return "combining accents"
    return "" if script in _PLAIN_SCRIPTS.split() else str(unicode_scripts.script_name(script))


@contextmanager
def _reading(file: Supplied) -> Iterator[None]:
    with blame("font", file.name):
        try:
            yield
        except DeckgenError:
            raise
        except Exception:  # fontTools reads lazily, and a damaged table may raise anything at all.
            raise DeckgenError(
                "This is not a font that deckgen reads, or it is damaged. Give a .ttf, .otf, "
                ".ttc or .woff file."
            ) from None


def _open(file: Supplied) -> _Opened:
    with _reading(file):
        font = ttLib.TTFont(BytesIO(file.data), fontNumber=0, lazy=True)
        rights = font["OS/2"].fsType if "OS/2" in font else 0
        # Restricted, unless a looser right is set too; or not in part; or as bitmaps only.
        if rights & 0xE == 0x2 or rights & 0x300:
            raise DeckgenError(
                "The font's licence flag forbids embedding it in a PDF. Use another font."
            )
        if not font.getBestCmap() or not {"glyf", "CFF ", "CFF2"} & set(font.keys()):
            raise DeckgenError("The font has no outlines for Unicode text. Use another font.")
        return _Opened(file, font, _family(font), _weights(font), bool(font["head"].macStyle & 2))


def _family(font: Any) -> str:
    name = font["name"].getBestFamilyName() or "Unnamed"
    return "".join(filter(str.isprintable, name))[:80]


def _weights(font: Any) -> tuple[int, int]:
    """The lightest and the heaviest that the font can give."""
    if "fvar" in font:
        for axis in font["fvar"].axes:
            if axis.axisTag == "wght":
                return round(axis.minValue), round(axis.maxValue)
    weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
    return weight, weight


def _redrawn(opened: _Opened, weight: int, characters: Sequence[str]) -> Font:
    file, font, family, (lightest, heaviest), _ = opened
    with _reading(file):
        weight = min(max(weight, lightest), heaviest)
        glyphs = font.getGlyphSet(location={"wght": weight} if lightest < heaviest else None)
        names, units = font.getBestCmap(), font["head"].unitsPerEm
        present = {each: glyphs[names[ord(each)]] for each in characters if ord(each) in names}
        digest = hashlib.sha256(f"{file.checksum}{weight}{characters!a}".encode()).hexdigest()[:12]
        plain = "".join(each for each in family if each.isascii() and each.isalnum())[:30]
        name = f"{plain or 'Font'}-{weight}-{digest}"
        # A font of one weight serves for all three, and a PDF takes only one font of each name.
        if name not in pdfmetrics.getRegisteredFontNames():
            outlines = BytesIO(_true_type(name, present, glyphs, units))
            pdfmetrics.registerFont(TTFont(name, outlines, asciiReadable=False))
        spans = {
            each: _span(present[each], glyphs, units) for each in "H0123456789" if each in present
        }
        scale = (
            min(max(CAP_HEIGHT / spans["H"][1], 0.75), 1.3)
            if spans.get("H", (0, 0))[1] > 0
            else 0.9
        )
        middles = {each: scale * (low + high) / 2 for each, (low, high) in spans.items()}
        return Font(
            cast(TTFont, pdfmetrics.getFont(name)), family, weight, round(scale, 3), middles
        )


def _span(glyph: Any, glyphs: Any, units: int) -> tuple[float, float]:
    bounds = BoundsPen(glyphs)
    glyph.draw(bounds)
    _, low, _, high = bounds.bounds or (0, 0, 0, 0)
    return low / units, high / units


def _true_type(name: str, present: dict[str, Any], glyphs: Any, units: int) -> bytes:
    outlines, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": units // 2}
    for character, glyph in present.items():
        recording, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
        glyph.draw(recording)
        recording.replay(Cu2QuPen(pen, units / 2000))
        outlines[f"u{ord(character):04X}"], widths[f"u{ord(character):04X}"] = (
            pen.glyph(),
            round(glyph.width),
        )
    builder = FontBuilder(units)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False  # So that the same build gives the same bytes.
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(each): f"u{ord(each):04X}" for each in present})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {each: (widths[each], getattr(outlines[each], "xMin", 0)) for each in outlines}
    )
    builder.setupHorizontalHeader(ascent=units, descent=-units // 4)
    builder.setupNameTable(
        {"familyName": name, "styleName": "Regular", "psName": name, "fullName": name}
    )
    builder.setupOS2(fsType=0, sTypoAscender=units * 3 // 4, sTypoDescender=-units // 4)
    builder.setupPost()
    buffer = BytesIO()
    builder.save(buffer)
    return buffer.getvalue()
