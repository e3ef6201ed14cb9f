"""Font faces as HarfBuzz shapes them, and the bundled family. Measures are shares of the size."""

import re
import unicodedata
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import uharfbuzz

# Old-style figures would make the card 11 read as II.
_FEATURES = {"lnum": True, "onum": False}
_CONTROLS = frozenset(map(chr, range(ord(" "))))
_ACCENT = re.compile("[\u0300-\u0314\u0323-\u0333]")  # Those that stand above or below a letter.
# What type is for. The first two are sized by their small letters, and the others by capitals.
REGULAR = "Regular"
STRONG = "Strong"  # Bold words in a text.
IDS = "Quiet"  # Ids.
HEAVY = "Bold"  # Other labels.
DISPLAY = "Black"  # Titles, headings and numerals.
_FS_TYPE = slice(8, 10)  # Of the table OS/2.

FAMILY = "Source Sans Pro"
WEIGHTS = {REGULAR: 400, STRONG: 700, IDS: 400, HEAVY: 700, DISPLAY: 900}
STYLES = {400: "Regular", 700: "Bold", 900: "Black"}


class Glyph(NamedTuple):
    """A shaped glyph, and the `text` that it stands for. A mark is moved by `right` and `up`."""

    number: int
    text: str
    advance: float
    right: float = 0
    up: float = 0


class Face:
    """A face, at a `location` on a variable font's axes. `source` names the user's file."""

    def __init__(
        self,
        face: uharfbuzz.Face,
        family: str,
        weight: int,
        location: dict[str, float] | None = None,
        source: str = "",
    ) -> None:
        self.face, self.family, self.weight, self.source = face, family, weight, source
        self.location = location or {}
        self.font = uharfbuzz.Font(face)
        self.font.set_variations(self.location)
        self.shape = lru_cache(maxsize=512)(self._shape)
        self._glyph = lru_cache(maxsize=1024)(self._make_glyph)  # A language has few letters.
        self.span = lru_cache(maxsize=1024)(self._span)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.face.unicodes)) - _CONTROLS

    @property
    def has_colour(self) -> bool:
        return not {"COLR", "SVG ", "CBDT", "sbix"}.isdisjoint(self.face.table_tags)

    def has(self, character: str) -> bool:
        """Return whether it can be set. HarfBuzz composes accented letters, and makes any space."""
        if character in self.characters or unicodedata.category(character) == "Cf":
            return True
        if unicodedata.category(character) == "Zs":
            return " " in self.characters
        if "\ufe00" <= character <= "\ufe0f":  # These only choose among a letter's forms.
            return True
        return self.characters.issuperset(unicodedata.normalize("NFD", character))

    def _span(self, glyph: int) -> tuple[float, float]:
        extents, units = self.font.get_glyph_extents(glyph), self.face.upem
        if not extents:
            return 0, 0
        return (extents.y_bearing + extents.height) / units, extents.y_bearing / units

    def _shape(self, text: str, rtl: bool, language: str) -> tuple[Glyph, ...]:
        """Return the glyphs from left to right, for text of one script and one direction."""
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language or "und"  # Left unset, it would come from the machine's locale.
        buffer.guess_segment_properties()
        uharfbuzz.shape(self.font, buffer, _FEATURES)
        infos = buffer.glyph_infos
        parts = _split_text(text, [info.cluster for info in infos], rtl)
        glyphs = [
            self._glyph(info.codepoint, part, at.position)
            for info, at, part in zip(infos, buffer.glyph_positions, parts, strict=True)
        ]
        if not rtl and _ACCENT.search(text):
            glyphs[1:] = map(self._centre_accent, glyphs, glyphs[1:])
        return tuple(glyphs)

    def _make_glyph(self, number: int, text: str, position: tuple[int, int, int, int]) -> Glyph:
        right, up, advance, _ = (units / self.face.upem for units in position)
        return Glyph(number, text, advance, right, up)

    def _centre_accent(self, letter: Glyph, accent: Glyph) -> Glyph:
        """Centre an accent over its letter if the font does not place it, as on Yoruba's ọ́."""
        is_placed = accent.advance or accent.right or accent.up
        if is_placed or not (_ACCENT.fullmatch(accent.text) and letter.advance):
            return accent
        middles = [self._middle(glyph.number) for glyph in (letter, accent)]
        return accent._replace(right=middles[0] - letter.advance - middles[1])

    def _middle(self, glyph: int) -> float:
        extents = self.font.get_glyph_extents(glyph)
        return float(extents.x_bearing + extents.width / 2) / self.face.upem if extents else 0


def _split_text(text: str, clusters: list[int], rtl: bool) -> list[str]:
    """Split the text among its glyphs, so that reading them in order gives it back."""
    if len(clusters) == len(text):
        return list(reversed(text) if rtl else text)
    if rtl:
        return _split_text(text, clusters[::-1], False)[::-1]
    # In a cluster, each glyph takes one letter, and the last takes all that are left.
    parts, place = [], 0
    for cluster, following in pairwise([*clusters, len(text)]):
        if following != cluster:
            end = following
        else:
            end = min(place + 1, next((each for each in clusters if each > cluster), len(text)))
        parts.append(text[place:end])
        place = end
    return parts


class Font(NamedTuple):
    """A face at the `scale` that matches it to the bundled one. It never sets `excluded_chars`.

    `boost` enlarges a heading whose small letters would be smaller than those of the text.
    """

    face: Face
    scale: float = 1.0
    excluded_chars: frozenset[str] = frozenset()
    boost: float = 1.0

    def supports(self, letters: str) -> bool:
        return self.excluded_chars.isdisjoint(letters) and all(map(self.face.has, letters))


def embedding_flag(face: uharfbuzz.Face) -> int:
    return int.from_bytes(face.reference_table("OS/2").data[_FS_TYPE])


def font_file(style: str) -> Path:
    return Path(font_source_sans_pro.__file__).parent / "files" / f"SourceSansPro-{style}.ttf"


def bundled_font(role: str) -> Font:
    return Font(_bundled_face(WEIGHTS[role]))


@cache
def _bundled_face(weight: int) -> Face:
    return Face(uharfbuzz.Face(font_file(STYLES[weight]).read_bytes()), FAMILY, weight)
