"""Makes a typeface of a user's font files: which face serves each role, and at what size."""

import logging
import re
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import uharfbuzz
from fontTools import ttLib

from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import _
from deckgen.core.notes import Notes, WarningNote
from deckgen.core.reading import MEGABYTE, UserFile
from deckgen.text.fonts import (
    DISPLAY,
    REGULAR,
    STRONG,
    WEIGHTS,
    Face,
    Font,
    bundled_font,
    embedding_flag,
)
from deckgen.text.typeface import ASCENT, CAP_HEIGHT, DESCENT, DIGITS, Typeface
from deckgen.text.words import Words

_MAX_UNPACKED = 128 * MEGABYTE
_UNPACKED_SIZE = slice(16, 20)  # Of a web font's header.
_MAX_FACES = 100
_NORMAL_WIDTH = 5  # Of the nine classes of width.
_OUTLINES = {"glyf", "CFF ", "CFF2"}

_X_HEIGHT = 0.486  # Of the bundled font.
_CAP_HEIGHT_SCALES = (0.6, 1.3)
_X_HEIGHT_SCALES = (0.75, 2.6)  # A school script's small letters can be that small.
_MIN_HEADING_X_HEIGHT = 0.85  # As a share of the bundled font's.
_MAX_REACH = 1.6  # Times the bundled font's reach. Beyond it, text takes much more room.
_LINING_TOLERANCE = 0.15  # Figures whose tops or feet differ by more of their height are old-style.

# Chinese, Japanese and Korean draw one character differently. A collection has a face for each.
_REGIONS = {
    "JP": r"ja\b",
    "KR": r"ko\b",
    "HK": r"zh.*-(HK|MO)|yue",
    "TC": r"zh-(Hant|TW)",
    "SC": r"zh\b",
}
_LETTERS = {"JP": "[\u3040-\u30ff]", "KR": "[\uac00-\ud7af]", "SC": "[\u3400-\u9fff]"}


class FontFile(NamedTuple):
    """One face of a file. A variable one gives every weight from `lightest` to `heaviest`."""

    source: str
    face: uharfbuzz.Face
    family: str
    lightest: int
    heaviest: int
    width_distance: int
    italic: bool

    def nearest(self, weight: int) -> int:
        return min(max(weight, self.lightest), self.heaviest)

    def sort_key(self, weight: int) -> tuple[bool, int, int]:
        return self.italic, self.width_distance, abs(self.nearest(weight) - weight)


@lru_cache(maxsize=24)
def read_font_files(file: UserFile) -> list[FontFile]:
    # A damaged font gets one line of ours, and none of the library's.
    logging.getLogger("fontTools").addHandler(logging.NullHandler())
    try:
        data = _unpack_woff(file.data)
        blob = uharfbuzz.Blob(data)
        count = min(max(uharfbuzz.Face(blob).count, 1), _MAX_FACES)
        return [_read_face(file.name, data, uharfbuzz.Face(blob, index)) for index in range(count)]
    except DeckgenError:
        raise
    except Exception:  # fontTools reads lazily, and a damaged table may raise anything at all.
        cause = _(
            "This is not a font that deckgen reads, or it is damaged. Give a .ttf, .otf, "
            ".ttc, .woff or .woff2 file."
        )
        raise DeckgenError(cause) from None


def _unpack_woff(data: bytes) -> bytes:
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    if int.from_bytes(data[_UNPACKED_SIZE]) > _MAX_UNPACKED:
        most = _MAX_UNPACKED // MEGABYTE
        raise DeckgenError(_("The font unpacks to over {most} MB. Use another.", most=most))
    font, plain = ttLib.TTFont(BytesIO(data), recalcTimestamp=False, recalcBBoxes=False), BytesIO()
    font.flavor = None
    font.save(plain)
    return plain.getvalue()


def _read_face(source: str, data: bytes, face: uharfbuzz.Face) -> FontFile:
    font = ttLib.TTFont(BytesIO(data), fontNumber=face.index, lazy=True)
    # HarfBuzz takes a table that is cut off for an empty one, and would print blanks.
    if any(table.offset + table.length > len(data) for table in font.reader.tables.values()):
        raise ValueError("cut off")
    fs_type = embedding_flag(face)
    # Restricted, unless a looser right is set too; or not in part; or as bitmaps only.
    if fs_type & 0xE == 0x2 or fs_type & 0x300:
        raise DeckgenError(
            _("The font's licence flag forbids embedding it in a PDF. Use another font.")
        )
    if not len(face.unicodes) or _OUTLINES.isdisjoint(face.table_tags):
        raise DeckgenError(_("The font has no outlines for Unicode text. Use another font."))
    family = "".join(filter(str.isprintable, font["name"].getBestFamilyName() or "Unnamed"))[:80]
    width = font["OS/2"].usWidthClass if "OS/2" in font else _NORMAL_WIDTH
    italic = bool(font["head"].macStyle & 2)
    return FontFile(source, face, family, *_weight_range(font), abs(width - _NORMAL_WIDTH), italic)


def _weight_range(font: Any) -> tuple[int, int]:
    if "fvar" in font:
        for axis in font["fvar"].axes:
            if axis.axisTag == "wght":
                return round(axis.minValue), round(axis.maxValue)
    weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
    return weight, weight


def load_typeface(
    body: Sequence[UserFile],
    heading: Sequence[UserFile],
    words: Words,
    texts: str,
    notes: Notes,
    title: str | None,
) -> Typeface:
    """Return a typeface that tries each family in the order given, and last the bundled font."""
    language, region = words.code, _detect_region(words.code, texts)
    for_body = _group_families("font", body, region)
    for_headings = _group_families("heading_font", heading, region)

    def load(role: str) -> list[Font]:
        first = for_headings + for_body if role == DISPLAY else for_body
        last = [] if role == DISPLAY else for_headings
        return [*_rank_fonts(first, role), bundled_font(role), *_rank_fonts(last, role)]

    if region and not re.match(_REGIONS[region], language):  # So that HarfBuzz picks its forms too.
        language = {"JP": "ja", "KR": "ko", "SC": "zh"}[region]
    reach = _measure_reach(Typeface(load, language, Notes(), rtl=words.rtl), texts)
    if sum(reach) > _MAX_REACH * (ASCENT + DESCENT):
        cause = _(
            "this font's small letters are tiny beside its tall ones, so the text is enlarged "
            "and takes much more room. To use it only for titles, give it as the heading font."
        )
        notes.add(WarningNote(cause))
    return Typeface(load, language, notes, title, words.rtl, reach)


def _detect_region(language: str, texts: str) -> str:
    by_code = (region for region, codes in _REGIONS.items() if re.match(codes, language))
    by_letters = (region for region, letters in _LETTERS.items() if re.search(letters, texts))
    return next(by_code, "") or next(by_letters, "")


def _group_families(option: str, files: Sequence[UserFile], region: str) -> list[list[FontFile]]:
    def sort_key(font_file: FontFile) -> tuple[bool, bool, int]:
        words = font_file.family.split()
        return "Mono" in words, region not in words, font_file.width_distance

    families: dict[str, list[FontFile]] = {}
    for file in files:
        with error_context(option, file.name):
            for font_file in sorted(read_font_files(file), key=sort_key):
                families.setdefault(font_file.family, []).append(font_file)
    return list(families.values())


def _rank_fonts(families: Sequence[Sequence[FontFile]], role: str) -> list[Font]:
    """List every face of one family, the nearest in weight first, before any of the next."""
    weight = WEIGHTS[role]
    return [
        _scale_font(_load_face(font_file, font_file.nearest(weight)), role in (REGULAR, STRONG))
        for family in families
        for font_file in sorted(family, key=lambda font_file: font_file.sort_key(weight))
    ]


@lru_cache(maxsize=256)
def _load_face(font_file: FontFile, weight: int) -> Face:
    location = {"wght": float(weight), "wdth": 100.0} if font_file.face.has_var_data else {}
    return Face(font_file.face, font_file.family, weight, location, font_file.source)


def _scale_font(face: Face, for_text: bool) -> Font:
    capital, small = (_height(face, letter) for letter in "Hx")
    scale = 1.0
    if for_text and small:
        scale = _clamp(_X_HEIGHT / small, _X_HEIGHT_SCALES)
    elif capital:
        scale = _clamp(CAP_HEIGHT / capital, _CAP_HEIGHT_SCALES)
    boost = _clamp(_MIN_HEADING_X_HEIGHT * _X_HEIGHT / (scale * small), (1, 2)) if small else 1
    excluded_chars = DIGITS if _is_old_style(face, capital, small) else frozenset()
    return Font(face, round(scale, 3), excluded_chars, round(boost, 3))


def _height(face: Face, letter: str) -> float:
    if letter not in face.characters:
        return 0
    _low, high = face.span(face.font.get_nominal_glyph(ord(letter)))
    return max(high, 0)


def _clamp(scale: float, limits: tuple[float, float]) -> float:
    return min(max(scale, limits[0]), limits[1])


def _is_old_style(face: Face, capital: float, small: float) -> bool:
    """Return whether its figures hang, rise or are as low as small letters, even with `lnum`."""
    glyphs = [face.shape(digit, False, "")[0] for digit in sorted(DIGITS & face.characters)]
    if not glyphs:
        return False
    feet, tops = zip(*(face.span(glyph.number) for glyph in glyphs), strict=True)
    height = max(top - foot for foot, top in zip(feet, tops, strict=True))
    uneven = max(max(tops) - min(tops), max(feet) - min(feet)) > _LINING_TOLERANCE * height
    return bool(uneven or height < min(0.72 * capital, 1.15 * small or capital))


def _measure_reach(typeface: Typeface, texts: str) -> tuple[float, float]:
    """Measure how far words rise and hang, less the rare extremes that would widen every line."""
    rises, drops = [ASCENT], [DESCENT]
    for word in set(texts.split()):
        if typeface.unprintable(word):
            continue
        for run in typeface.runs(word, REGULAR):
            if not run.font.face.source:
                continue
            spans = [(glyph.up, *run.font.face.span(glyph.number)) for glyph in run.glyphs]
            rises.append(run.font.scale * max(up + high for up, _low, high in spans))
            drops.append(-run.font.scale * min(up + low for up, low, _high in spans))
    place = len(rises) * 97 // 100
    return max(sorted(rises)[place], ASCENT), max(sorted(drops)[place], DESCENT)
