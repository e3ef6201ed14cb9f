"""The typeface, its measures, and which characters it can print."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.lengths import POINT

REGULAR = "Regular"
HEAVY = "Bold"
DISPLAY = "Black"

_CAP_HEIGHT = 0.65  # Of capitals and digits, as a share of the size.


class Type(NamedTuple):
    """How text is set. The size is in points; all measures are in millimetres."""

    size: float
    colour: str
    weight: str = REGULAR

    @property
    def cap_height(self) -> float:
        return _CAP_HEIGHT * self.size * POINT

    def width(self, text: str) -> float:
        return _width(text, self.weight) * self.size

    def fitted(self, text: str, width: float) -> "Type":
        """The same type, smaller if the text needs that to fit."""
        return self._replace(size=self.size * min(1, width / max(self.width(text), 0.01)))


def font_file(weight: str) -> Traversable:
    return files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"


@cache
def font(weight: str) -> TTFont:
    # Without asciiReadable, only the glyphs in use are embedded.
    loaded = TTFont(f"SourceSansPro-{weight}", str(font_file(weight)), asciiReadable=False)
    pdfmetrics.registerFont(loaded)
    return loaded


def unprintable(text: str) -> list[str]:
    """The characters that would come out as boxes. All weights hold the same ones."""
    glyphs = font(REGULAR).face.charToGlyph
    return [
        character
        for character in dict.fromkeys(text)
        if ord(character) not in glyphs or character < " "
    ]


def describe(characters: list[str]) -> str:
    names = [f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in characters[:3]]
    return ", ".join(names) + (f" and {len(characters) - 3} more" if characters[3:] else "")


def require_printable(text: str) -> None:
    if missing := unprintable(text):
        raise DeckgenError(
            f"The font cannot print {describe(missing)} in {quote(text)}. Use other characters."
        )


@lru_cache(maxsize=4096)
def _width(text: str, weight: str) -> float:
    # All text is measured before it is set, so nothing gets past this check.
    require_printable(text)
    return font(weight).stringWidth(text, POINT)
