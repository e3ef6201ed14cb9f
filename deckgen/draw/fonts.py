"""A typeface, its measures, and which characters it can print."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.lengths import POINT

REGULAR = "Regular"
HEAVY = "Bold"
DISPLAY = "Black"


class Typeface:
    """Three weights that hold the same characters. Each is loaded when it is first used."""

    cap_height = 0.65  # Of capitals and digits, as a share of the size.

    def __init__(self, load: Callable[[str], TTFont]) -> None:
        self.font = cache(load)
        self.width = lru_cache(maxsize=4096)(self._width)

    def unprintable(self, text: str) -> list[str]:
        """The characters that would come out as boxes."""
        glyphs = self.font(REGULAR).face.charToGlyph
        return [each for each in dict.fromkeys(text) if ord(each) not in glyphs or each < " "]

    def require_printable(self, text: str) -> None:
        if missing := self.unprintable(text):
            raise DeckgenError(
                f"The font cannot print {describe(missing)} in {quote(text)}. Use other characters."
            )

    def _width(self, text: str, weight: str) -> float:
        # All text is measured before it is set, so nothing gets past this check.
        self.require_printable(text)
        return self.font(weight).stringWidth(text, POINT)


class Type(NamedTuple):
    """How text is set. The size is in points; all measures are in millimetres."""

    typeface: Typeface
    size: float
    colour: str
    weight: str = REGULAR

    @property
    def cap_height(self) -> float:
        return self.typeface.cap_height * self.size * POINT

    def width(self, text: str) -> float:
        return self.typeface.width(text, self.weight) * self.size

    def fitted(self, text: str, width: float) -> "Type":
        """The same type, smaller if the text needs that to fit."""
        return self._replace(size=self.size * min(1, width / max(self.width(text), 0.01)))


def describe(characters: list[str]) -> str:
    names = [f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in characters[:3]]
    return ", ".join(names) + (f" and {len(characters) - 3} more" if characters[3:] else "")
